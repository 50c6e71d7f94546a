"""What `golf play` does around a game: opening it, choosing a front, and keeping it."""

import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from golfcli.bots.names import BOTS, EXPERT, PROGRAM_PREFIX, is_bot
from golfcli.bots.roster import check_bot, make_bot
from golfcli.cli.console import confirm, is_interactive, require_writable
from golfcli.display.screen import Screen
from golfcli.engine.rng import fresh_seed
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating
from golfcli.errors import InputError
from golfcli.files import is_dash, is_same, replace_file
from golfcli.notation.stack import read_stack
from golfcli.notation.text import open_input, read_lines
from golfcli.progress import Reporter
from golfcli.records import saves
from golfcli.records.reader import last_game
from golfcli.records.writer import header, line_of
from golfcli.rulefile import locate
from golfcli.table.loop import play_on
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.streams import JsonFront, ScriptFront, SpokenFront
from golfcli.table.table import Front, Table
from golfcli.words import nearest, printable, quoted


class Opening(NamedTuple):
    """A session, and for a resumed one its file and the games that stand before it there.

    `is_settled` is for a game that is over and whole, whose file need not be written.
    """

    session: RecordedSession
    path: Path | None = None
    earlier: saves.EarlierGames | None = None
    is_settled: bool = False


class Keeping(NamedTuple):
    """`record` is the file that was asked for. `stdout` is given if that is `-`."""

    record: Path | None
    force: bool
    stdout: TextIO | None


def new_game(
    rules: Rules, players: list[str], seed: int | None, deck: str | None, reporter: Reporter
) -> Opening:
    check_seating(rules, len(players))
    for name in players:
        if not is_bot(name):
            _question_a_name(name, reporter)
    session = RecordedSession(
        [line_of(header(rules, players, fresh_seed() if seed is None else seed))]
    )
    try:
        session.deal(read_stack(deck, session.variant, len(players)) if deck else None)
    except InputError as error:
        raise InputError(f"--deck: {error}") from None
    if seed is None:
        reporter.note(f"Seed {session.seed}.")
    return Opening(session)


def _question_a_name(name: str, reporter: Reporter) -> None:
    if name.lower().startswith(f"{EXPERT}:"):
        check_bot(name)
    if name.islower() and (bot := nearest(name, BOTS, cutoff=0.8)):
        reporter.warn(f"{quoted(name)} sits as a person. The bot is spelled {bot}.")
    elif locate.could_name_rules(name):
        option = printable(shlex.join(["--rules", name]))
        reporter.warn(f"{quoted(name)} sits as a person. To play by those rules, use {option}")


def resumed(path: Path, allowed: Sequence[str], reporter: Reporter) -> Opening:
    """`allowed` has the programs that the command line names."""
    earlier = saves.EarlierGames()
    replay = last_game(path, reporter.warn, earlier.add)
    session = RecordedSession(replay.whole_lines())
    for player in session.players:
        # A record from elsewhere could name any command, so ask before running it.
        is_foreign = player.startswith(PROGRAM_PREFIX) and not saves.was_played_here(path)
        if is_foreign and player not in allowed and not confirm(f"Run {quoted(player, 500)}?"):
            raise InputError(
                f"this game runs a program. To allow that, add {printable(shlex.quote(player))} "
                "to the command."
            )
    return Opening(session, path, earlier, replay.is_finished)


def rematch(
    last: Opening, rules: Rules, seed: int | None, keeping: Keeping, reporter: Reporter
) -> Opening:
    next_seed = None if seed is None else last.session.seed + 1
    session = new_game(rules, last.session.players, next_seed, None, Reporter()).session
    if seed is None:
        reporter.note(f"Seed {session.seed}.")
    return following(last, session, keeping)


def following(last: Opening, session: RecordedSession, keeping: Keeping) -> Opening:
    """A rematch follows the last game in a record that was asked for, or else has its own file."""
    if not keeping.record or is_a_stream(keeping.record):
        return Opening(session)
    is_same_file = last.path is not None and is_same(last.path, keeping.record)
    earlier = (last.earlier if is_same_file else None) or saves.EarlierGames()
    earlier.add(last.session.lines)
    return Opening(session, keeping.record, earlier)


def front_for(
    session: RecordedSession, script: Path | None, as_json: bool, plain: bool, pace: float
) -> Front:
    screen = Screen(sentences=plain)
    if script is None and is_interactive() and not as_json and session.people:
        if not screen.console.is_terminal:
            return SpokenFront(screen)
        from golfcli.table.terminal import TerminalFront

        return TerminalFront(screen, pace)
    script = None if is_dash(script) else script
    lines = read_lines(open_input(script) if script else sys.stdin.buffer)
    source = str(script or "stdin")
    if as_json:
        return JsonFront(Screen(sys.stderr), lines, source)
    return ScriptFront(screen, lines, source)


def is_a_stream(record: Path) -> bool:
    return is_dash(record) or (record.exists() and not record.is_file() and not record.is_dir())


def save_file_for(
    opening: Opening, keeping: Keeping, warn: Callable[[str], None]
) -> saves.SaveFile:
    record = keeping.record
    if record and not is_a_stream(record) and not (opening.path and is_same(record, opening.path)):
        require_writable(record, keeping.force)
        return saves.SaveFile(record, warn)
    save_file = saves.SaveFile(opening.path, warn, opening.earlier)
    if opening.is_settled:
        save_file.holds(opening.session.lines)
    return save_file


def play_and_save(
    table: Table, opening: Opening, keeping: Keeping, timeout: float, is_guided: bool
) -> None:
    session = opening.session
    for player in filter(is_bot, session.players):
        check_bot(player)
    session.save_file = save_file_for(opening, keeping, table.warn)
    try:
        if table.tutor:
            table.model()
        for seat, player in enumerate(session.players):
            if is_bot(player):
                table.bots[seat] = make_bot(player, session.variant, table.model, timeout)
        table.start_bots()
        session.save()
        if table.front.has_keyboard:
            table.learner.start()
        if is_guided and not session.is_over:
            table.start_guide()
        play_on(table)
    finally:
        for bot in table.bots.values():
            bot.close()
        session.close()
        with suppress(OSError):
            table.front.finish(table)
            _say_goodbye(table)
        write_to_stream(session, keeping)


def write_to_stream(session: RecordedSession, keeping: Keeping) -> None:
    """A pipe or a device cannot be rewritten after an undo, so it gets the record at the end."""
    if keeping.stdout:
        keeping.stdout.buffer.write(saves.as_bytes(session.lines))
    elif keeping.record and is_a_stream(keeping.record):
        replace_file(keeping.record, saves.as_bytes(session.lines))


def _say_goodbye(table: Table) -> None:
    session = table.session
    if not (session.save_file and session.save_file.is_current):
        table.reporter.warn("this game is not saved")
    elif not session.is_over:
        table.reporter.note("The game is saved. 'golf play --resume' goes on from this move.")
    elif is_interactive() and session.people and not table.wants_rematch:
        table.reporter.note("'golf games' lists your games, and 'golf stats' shows your progress.")
