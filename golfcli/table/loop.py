"""The client's loop: take in what has happened, let bots move, and run what people type."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from golfcli.bots.background import BackgroundLearner
from golfcli.errors import InputError, PromptInterruptedError, TooLateError
from golfcli.table.client import Client, PlayOptions
from golfcli.table.commands import COMMANDS
from golfcli.table.fronts.base import Front
from golfcli.table.move_commands import answer_as, pass_for
from golfcli.table.parsing import as_command, named_snapper, resolve
from golfcli.table.registry import first_word
from golfcli.table.session import Session
from golfcli.words import is_yes

# Nobody sees a card, decides and types in less.
_SECONDS_TO_SEE_A_CARD = 0.75


def play_games(first: Session, front: Front, options: PlayOptions) -> None:
    """Play from a lobby or a game, through any rematches, until the people leave."""
    session: Session | None = first
    with closing(BackgroundLearner(first.variant, len(first.names), front.reporter)) as learner:
        while session:
            learner.reset(session.variant, len(session.names))
            client = Client(session, front, learner, options)
            try:
                _welcome(client)
                play(client)
            finally:
                with suppress(OSError):
                    front.finish(client)
            session = None if client.has_quit else session.next_game()
            options = replace(options, is_guided=False)


def _welcome(client: Client) -> None:
    session, options = client.session, client.options
    if options.tutor:
        client.learner.model()
    if client.front.has_keyboard and session.people:
        # A host's bots have started a learner already.
        if session.allows_hints and not session.host:
            client.learner.start()
        if session.variant.procedure.has_secrets and not (
            options.from_memory or session.holes_played
        ):
            whose = "The host's " * session.is_guest
            client.say(f"Cards that you have seen stay in sight. {whose}--memory hides them.")


def play(client: Client) -> None:
    """Play until the game or the input ends, or in practice the hole."""
    session = client.session
    try:
        for seat, name in session.bots.items():
            client.bot(name, seat)
        if client.options.is_guided and not session.is_over:
            client.start_guide()
        while True:
            client.catch_up()
            if client.has_quit or session.has_ended:
                return
            client.show_dealt_peeks()
            client.end_guide_if_due()
            if not (client.has_quit or session.receive()):
                with suppress(PromptInterruptedError):
                    _step(client)
    finally:
        client.close_bots()


def _step(client: Client) -> None:
    session, front = client.session, client.front
    stays = front.has_keyboard or (front.reads_past_the_end and session.people)
    if (session.is_over and not stays) or (session.is_between_holes and client.options.is_practice):
        client.has_quit = True
    elif session.awaits_move and (bot := client.bot_for(session.to_move)):
        front.before_bot_moves(client)
        with _unasked(client):
            client.let_move(bot)
    elif client.passes_unasked():
        with _unasked(client):
            pass_for(client, client.snappers(), by_bot=True)
    elif session.awaits_deal and not (front.pauses and session.holes_played):
        with _unasked(client):
            session.deal()
    elif (line := front.ask(client)) is None:
        client.has_quit = True
    else:
        try:
            _run(client, as_command(line))
        except InputError as error:
            front.refuse(error)


@contextmanager
def _unasked(client: Client) -> Iterator[None]:
    """For a request that nobody typed. If it comes too late for the host, nobody need know."""
    try:
        yield
    except TooLateError:
        pass
    except InputError as error:
        client.front.refuse(error)


def _run(client: Client, line: str) -> None:
    session, has_keyboard = client.session, client.front.has_keyboard
    if session.is_over:
        line = _after_the_game(client, line)
    if has_keyboard and session.awaits_deal and _means_go_on(client, line):
        with _unasked(client):
            session.deal()
    elif not line:
        if has_keyboard and session.awaits_snap:
            pass_for(client, client.snappers())
    elif named := named_snapper(client, line):
        answer_as(client, *named)
    else:
        command, rest = resolve(client, line)
        # d both draws and discards, so one too many would throw the new card away.
        is_hasty = has_keyboard and time.monotonic() - client.drawn_at < _SECONDS_TO_SEE_A_CARD
        if command.name == "discard" and line.lower() == "d" and is_hasty:
            raise InputError("that second d came before you saw the card, so you still hold it")
        command.run(client, rest)


def _means_go_on(client: Client, line: str) -> bool:
    """Between holes, Enter deals the next one. So does a move, which is then not played."""
    if not line or line[0].isdecimal() or line.lower() in ("n", "next", "y", "yes"):
        return True
    with suppress(InputError):
        command, _ = resolve(client, line, checks_policy=False)
        return bool(command.verbs) or command.name == "auto"
    return False


def _after_the_game(client: Client, line: str) -> str:
    """Yes is a rematch. Enter leaves, and so does a script that still has moves in it."""
    session, answer = client.session, line.lower()
    if is_yes(answer):
        return "rematch"
    if answer in ("n", "no"):
        return "no" if session.has_undo_vote else "quit"
    if client.front.has_keyboard:
        return line or ("" if session.is_ready else "quit")
    command = COMMANDS.exactly(first_word(line)[0])
    return "quit" if line and (command is None or command.needs_turn) else line
