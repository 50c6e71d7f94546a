"""What `golf play` does around a game: opening it, choosing a front, and keeping it."""

import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from golfcli.bots.names import BOTS, EXPERT, PROGRAM_PREFIX, is_bot
from golfcli.bots.roster import check_bot, make_bot
from golfcli.cli.console import confirm, is_interactive, require_writable
from golfcli.display.screen import Screen
from golfcli.engine.rng import fresh_seed
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating
from golfcli.errors import InputError
from golfcli.notation.stack import read_stack
from golfcli.notation.text import open_input, read_lines
from golfcli.progress import Reporter
from golfcli.records import saves
from golfcli.records.reader import file_lines, read_games
from golfcli.records.writer import header, line_of
from golfcli.table.loop import play_on
from golfcli.table.session import Session
from golfcli.table.streams import JsonFront, ScriptFront, SpokenFront
from golfcli.table.table import Front, Table
from golfcli.words import counted, nearest, printable, quoted


class Opening(NamedTuple):
    """A session, and for a resumed one its file and the games that stand before it there."""

    session: Session
    path: Path | None = None
    earlier: str = ""


def new_game(
    rules: Rules, players: list[str], seed: int | None, deck: str | None, reporter: Reporter
) -> Opening:
    check_seating(rules, len(players))
    for name in players:
        if not is_bot(name) and name.lower().startswith(f"{EXPERT}:"):
            check_bot(name)
        if not is_bot(name) and name.islower() and (bot := nearest(name, BOTS, cutoff=0.8)):
            reporter.warn(f"{quoted(name)} sits as a person. The bot is spelled {bot}.")
    session = Session([line_of(header(rules, players, fresh_seed() if seed is None else seed))])
    try:
        session.deal(read_stack(deck, session.variant, len(players)) if deck else None)
    except InputError as error:
        raise InputError(f"--deck: {error}") from None
    if seed is None:
        reporter.note(f"Seed {session.seed}.")
    return Opening(session)


def resumed(arguments: Sequence[str], reporter: Reporter) -> Opening:
    files = [each for each in arguments if not each.startswith(PROGRAM_PREFIX)]
    if len(files) > 1:
        raise InputError("--resume takes one file. The players are those of the saved game.")
    waiting = [Path(files[0])] if files else saves.unfinished_games()
    if not waiting:
        raise InputError("there is no unfinished game to resume. Start one with 'golf play'.")
    path = waiting[0]
    earlier: list[str] = []
    last: list[str] = []
    for replay in read_games(file_lines(path), str(path), warn=reporter.warn):
        earlier += last
        last = replay.whole_lines()
    session = Session(last)
    for player in session.players:
        # A record from elsewhere could name any command, so ask before running it.
        is_foreign = player.startswith(PROGRAM_PREFIX) and not saves.was_played_here(path)
        if is_foreign and player not in arguments and not confirm(f"Run {quoted(player, 500)}?"):
            raise InputError(
                f"this game runs a program. To allow that, add {printable(shlex.quote(player))} "
                "to the command."
            )
    if len(waiting) > 1:
        reporter.note(
            f"Resuming the latest of {counted(len(waiting), 'unfinished game')}. The next is "
            f"{printable(str(waiting[1]))}"
        )
    return Opening(session, path, saves.as_bytes(earlier).decode())


def front_for(session: Session, script: Path | None, as_json: bool, plain: bool) -> Front:
    screen = Screen(sentences=plain)
    if script is None and is_interactive() and not as_json and session.people:
        if not screen.console.is_terminal:
            return SpokenFront(screen)
        from golfcli.table.terminal import TerminalFront

        return TerminalFront(screen)
    lines = read_lines(open_input(script) if script else sys.stdin.buffer)
    source = str(script or "stdin")
    return JsonFront(lines, source) if as_json else ScriptFront(screen, lines, source)


def play_and_save(
    table: Table, opening: Opening, record: Path | None, force: bool, timeout: float
) -> None:
    session = opening.session
    for player in filter(is_bot, session.players):
        check_bot(player)
    if record and opening.path and record.resolve() == opening.path.resolve():
        record = None
    if record:
        require_writable(record, force)
    # A pipe or a device cannot be rewritten after an undo, so it gets the record at the end.
    stream = record if record and record.exists() and not record.is_file() else None
    path = opening.path if stream or not record else record
    session.save_file = saves.SaveFile(
        path, table.warn, opening.earlier if path == opening.path else ""
    )
    try:
        if table.tutor:
            table.model()
        for seat, player in enumerate(session.players):
            if is_bot(player):
                table.bots[seat] = make_bot(player, session.variant, table.model, timeout)
        table.start_bots()
        session.save()
        play_on(table)
    finally:
        for bot in table.bots.values():
            bot.close()
        session.close()
        if stream:
            stream.write_bytes(saves.as_bytes(session.lines))
        with suppress(OSError):
            table.front.finish(table)
            _say_goodbye(table)


def _say_goodbye(table: Table) -> None:
    session = table.session
    if not (session.save_file and session.save_file.is_current):
        table.reporter.warn("this game is not saved")
    elif not session.is_over:
        table.reporter.note("The game is saved. 'golf play --resume' goes on from this move.")
    elif is_interactive() and session.people:
        table.reporter.note("'golf replay --review' goes over the game.")
