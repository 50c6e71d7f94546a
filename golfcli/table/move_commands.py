"""The commands that make moves."""

import re
import time
from collections.abc import Iterator, Sequence

from golfcli.coach.advice import Option, matters, ranked_moves
from golfcli.display import coaching
from golfcli.engine.moves import PASS, Move, Verb, move_of
from golfcli.engine.phases import is_setup
from golfcli.engine.places import place_of
from golfcli.engine.rules import MAX_CELLS
from golfcli.errors import IllegalMoveError, InputError
from golfcli.table import typed_moves
from golfcli.table.client import Client
from golfcli.table.registry import Registry, nothing_more
from golfcli.words import listed, quoted

MOVE_COMMANDS = Registry[Client]({})
command = MOVE_COMMANDS.command
_SEEING = (Verb.PEEK, Verb.LOOK)


def _cells(client: Client, text: str, most: int, needed_by: str = "") -> list[int]:
    words = [word for word in re.split(r"[\s,]+", text) if word not in ("", "and", "card", "cards")]
    count = client.mover().size(client.session.to_move)
    for word in words:
        if not word.isdecimal() or not 1 <= int(word[:9]) <= count:
            raise InputError(f"there is no card {quoted(word)}: your cards are 1 to {count}")
    if len(words) > most:
        raise InputError("give only one card here" if most else "that move takes no number")
    if needed_by and not words:
        raise InputError(f"say which card, as in '{needed_by} 3'")
    return [int(word) - 1 for word in words]


def _on_cells(verb: Verb, cells: list[int]) -> list[Move]:
    return [move_of(verb, cell) for cell in cells]


def _swaps(client: Client, text: str, needed_by: str = "", must_lie_up: bool = False) -> list[Move]:
    cell, is_up = re.subn(r"(?i)\s*(face[ -]?)?up?$", "", text)
    most = MAX_CELLS if client.session.variant.procedure.swaps_many else 1
    cells = _cells(client, cell, most, needed_by or ("take" if is_up else ""))
    swap = Verb.SWAP_UP if is_up or must_lie_up else Verb.SWAP
    return _on_cells(Verb.WITH, cells[:-1]) + _on_cells(swap, cells[-1:])


def _play(client: Client, moves: list[Move]) -> None:
    if client.options.tutor and not client.snaps_together and not _passes_the_tutor(client, moves):
        client.say("Taken back.")
        return
    session, seat = client.session, client.session.to_move
    judged = list(_judged(client, moves)) if _is_commented_on(client) else []
    session.submit(seat, *moves)
    if judged:
        costliest = max(judged, key=lambda each: each[0].loss)
        client.say(coaching.comment(*costliest, seat, session.names))
    seen = [place_of(move.owner(seat), move.cell) for move in moves if move.verb in _SEEING]
    if seen and session.variant.procedure.has_actions and not session.is_between_holes:
        client.front.show_privately(client, seat, seen)


def _judged(client: Client, moves: list[Move]) -> Iterator[tuple[Option, Option]]:
    """Each move, with the best one in its place."""
    for view, move in client.session.rehearse(client.session.to_move, moves):
        options = ranked_moves(client.learner.model(), view)
        yield next(option for option in options if option.move is move), options[0]


def _is_commented_on(client: Client) -> bool:
    session = client.session
    # At a shared keyboard, a comment could give private cards away to the next person.
    if client.learner.is_learning or session.has_secrets or is_setup(session.onlooker.phase()):
        return False
    return client.options.is_practice or client.guide is not None


def _passes_the_tutor(client: Client, moves: list[Move]) -> bool:
    for played, best in _judged(client, moves):
        if matters(client.learner.model(), played.loss) and not played.is_for_game:
            warning = coaching.warning(played, best, client.session.to_move, client.session.names)
            if not client.front.confirm(f"Tutor: {warning} Play it anyway?", unattended=True):
                return False
    return True


@command("draw", Verb.DRAW)
def _draw(client: Client, rest: str) -> None:
    """Draw the top card of the stock."""
    nothing_more("draw", rest)
    _play(client, [move_of(Verb.DRAW)])
    client.drawn_at = time.monotonic()


@command("take [N]", Verb.TAKE)
def _take(client: Client, rest: str) -> None:
    """Take the top discard, and with N swap it for that card."""
    must_lie_up = client.session.variant.procedure.must_swap_up(is_drawn=False)
    _play(client, [move_of(Verb.TAKE), *_swaps(client, rest, must_lie_up=must_lie_up)])


@command("swap N [up]", Verb.SWAP, Verb.SWAP_UP)
def _swap(client: Client, rest: str) -> None:
    """Swap the card in hand for card N. N alone does the same."""
    _play(client, _swaps(client, rest, "swap"))


@command("discard [N]", Verb.DISCARD)
def _discard(client: Client, rest: str) -> None:
    """Discard the drawn card, and with N flip that card."""
    _play(client, [move_of(Verb.DISCARD), *_on_cells(Verb.FLIP, _cells(client, rest, 1))])


@command("flip N...", Verb.FLIP)
def _flip(client: Client, rest: str) -> None:
    """Turn up face-down cards. N alone does the same."""
    _play(client, _on_cells(Verb.FLIP, _cells(client, rest, MAX_CELLS, "flip")))


@command("peek N...", Verb.PEEK)
def _peek(client: Client, rest: str) -> None:
    """Look privately at your opening cards."""
    _play(client, _on_cells(Verb.PEEK, _cells(client, rest, MAX_CELLS, "peek")))


@command("knock", Verb.KNOCK)
def _knock(client: Client, rest: str) -> None:
    """Close the hole."""
    nothing_more("knock", rest)
    _play(client, [move_of(Verb.KNOCK)])


@command("pass", Verb.PASS)
def _pass(client: Client, rest: str) -> None:
    """Go without the flip, knock, power, snap or gift on offer, or pass a turn."""
    nothing_more("pass", rest)
    _play(client, [PASS])


@command("with N...", Verb.WITH)
def _with(client: Client, rest: str) -> None:
    """Mark cards as matching the one that you swap. 'swap 1 3' does both."""
    _play(client, _on_cells(Verb.WITH, _cells(client, rest, MAX_CELLS, "with")))


@command("look [NAME] N", Verb.LOOK)
def _look(client: Client, rest: str) -> None:
    """Use a power to see a face-down card. pass lets a power go."""
    _play(client, typed_moves.looks(client.mover(), client.session.names, rest))


@command("trade N NAME N", Verb.PICK, Verb.TRADE)
def _trade(client: Client, rest: str) -> None:
    """Use a power to exchange two cards."""
    _play(client, typed_moves.trade(client.mover(), client.session.names, rest))


@command("pick [NAME] N", Verb.PICK)
def _pick(client: Client, rest: str) -> None:
    """Choose only the first card of a trade."""
    _play(client, [typed_moves.one_move(Verb.PICK, client.mover(), client.session.names, rest)])


@command("snap [NAME] N", Verb.SNAP)
def _snap(client: Client, rest: str) -> None:
    """Throw a card that matches the discard. Enter passes."""
    _play(client, [typed_moves.one_move(Verb.SNAP, client.mover(), client.session.names, rest)])


@command("give N", Verb.GIVE)
def _give(client: Client, rest: str) -> None:
    """Give one of your cards for the one that you snapped."""
    _play(client, _on_cells(Verb.GIVE, _cells(client, rest, 1, "give")))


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
