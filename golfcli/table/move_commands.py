"""The commands that make moves."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import wraps

from golfcli.coach.advice import Option, matters, ranked_moves
from golfcli.display import coaching
from golfcli.engine.moves import PASS, Move, Verb
from golfcli.engine.phases import is_setup
from golfcli.engine.places import place_of
from golfcli.errors import IllegalMoveError, InputError
from golfcli.table import typed_moves
from golfcli.table.client import Client
from golfcli.table.move_words import MOVE_WORDS, MoveReader
from golfcli.table.registry import Registry
from golfcli.words import listed

MOVE_COMMANDS = Registry[Client]({})
_SEEING = (Verb.PEEK, Verb.LOOK)


def _play(client: Client, moves: list[Move]) -> None:
    if client.options.tutor and not client.snaps_together and not _passes_the_tutor(client, moves):
        client.say("Taken back.")
        return
    session, seat = client.session, client.session.to_move
    judged = list(_judged(client, moves)) if _is_commented_on(client) else []
    session.submit(seat, *moves)
    if moves[0].verb is Verb.DRAW:
        client.drawn_at = time.monotonic()
    if judged:
        costliest = max(judged, key=lambda each: (each[0].given_away, each[0] is not each[1]))
        client.say(coaching.comment(*costliest, seat, session.names))
    seen = [place_of(move.owner(seat), move.cell) for move in moves if move.verb in _SEEING]
    if seen and session.variant.procedure.has_actions and not session.is_between_holes:
        client.front.show_privately(client, seat, seen)


def _judged(client: Client, moves: list[Move]) -> Iterator[tuple[Option, Option]]:
    """Each move, with the best one in its place."""
    for view, move in client.session.rehearse(client.session.to_move, moves):
        options = ranked_moves(client.learner.model(), view, client.session.names)
        yield next(option for option in options if option.move is move), options[0]


def _is_commented_on(client: Client) -> bool:
    session = client.session
    # At a shared keyboard, a comment could give private cards away to the next person.
    if client.learner.is_learning or session.has_secrets or is_setup(session.onlooker.phase()):
        return False
    return client.options.is_practice or client.guide is not None


def _passes_the_tutor(client: Client, moves: list[Move]) -> bool:
    for played, best in _judged(client, moves):
        if matters(client.learner.model(), played.given_away):
            warning = coaching.warning(played, best, client.session.to_move, client.session.names)
            if not client.front.confirm(f"Tutor: {warning} Play it anyway?", unattended=True):
                return False
    return True


def _player_of(read: MoveReader) -> Callable[[Client, str], None]:
    @wraps(read)
    def run(client: Client, rest: str) -> None:
        _play(client, read(client.mover(), client.session.names, rest))

    return run


for _usage, _verbs, _read in MOVE_WORDS.values():
    MOVE_COMMANDS.command(_usage, *_verbs)(_player_of(_read))


def answer_as(client: Client, seat: int, text: str) -> None:
    """Act on what follows a person's name: a snap, a pass, or nothing, which shows their cards."""
    session, text = client.session, text.strip(" \t:,")
    if not text:
        if client.options.from_memory:
            raise InputError("this game is played from memory, so the cards stay hidden")
        client.front.show_privately(client, seat, client.known_places(seat))
        return
    asked, position = client.snappers(), session.position
    if seat not in asked:
        others = listed([session.names[each] for each in asked], "or")
        raise IllegalMoveError(f"{session.names[seat]} cannot snap now: only {others} can")
    move = PASS
    if not "pass".startswith(text.lower()):
        cards = re.sub(r"(?i)^snaps?\b", "", text)
        move = typed_moves.one_move(Verb.SNAP, session.views[seat], session.names, cards)
    # This goes first, so that a slip is refused before anybody's chance is passed.
    session.submit(seat, move)
    if session.position == position:
        pass_for(client, asked[: asked.index(seat)])


def pass_for(client: Client, seats: Sequence[int], by_bot: bool = False) -> None:
    """The last seat goes first, so that the game moves on only once all have answered."""
    position = client.session.position
    for seat in reversed(seats):
        if client.session.position == position:
            client.session.submit(seat, PASS, by_bot=by_bot)
