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
from golfcli.identity import new_identity
from golfcli.library.index import Library, SavedGame, is_indexed
from golfcli.notation.stack import read_stack
from golfcli.notation.text import open_input, read_lines
from golfcli.progress import Reporter
from golfcli.records import saves
from golfcli.records.reader import game_lines, last_game, read_games
from golfcli.records.writer import header, line_of
from golfcli.rulefile import locate
from golfcli.table.loop import play_on
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.streams import JsonFront, ScriptFront, SpokenFront
from golfcli.table.table import Front, Table
from golfcli.words import nearest, printable, quoted


class Opening(NamedTuple):
    """A session, and for a resumed one golf's own file of it and the user's.

    `is_settled` is for a game whose files need not be written until it changes.
    """

    session: RecordedSession
    own: Path | None = None
    copy: saves.RecordFile | None = None
    is_settled: bool = False


class Keeping(NamedTuple):
    """`record` is the file that was asked for. `stdout` is given if that is `-`."""

    record: Path | None
    force: bool
    stdout: TextIO | None
    is_private: bool = False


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
    session.identify(new_identity())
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


def resumed(
    source: SavedGame | Path, library: Library, allowed: Sequence[str], reporter: Reporter
) -> Opening:
    """A file that is named is opened as it is. `allowed` has the programs that may be run."""
    path, earlier = source if isinstance(source, Path) else source.path, saves.EarlierGames()
    replay = last_game(path, reporter.warn, earlier.add)
    if isinstance(source, SavedGame) and replay.identity(path).id != source.identity.id:
        replay = next(read_games(game_lines(path, [source.position]), str(path)))
    identity, shelf = replay.identity(path), library.records
    session = RecordedSession(replay.whole_lines())
    session.identify(identity)
    known = shelf.own_files(identity.id)
    if not any(each.result.players == session.players for each in known):
        _ask_before_running(session.players, allowed)
    named = None if is_indexed(path) else saves.RecordFile(path, earlier)
    later = shelf.current(identity.id) if known else None
    if later and later.freshness > (identity.stamp, len(session.lines)):
        reporter.warn(
            f"{printable(str(later.path))} has this game as it was later. That file is kept, but a "
            "move made here is what will count."
        )
        return Opening(session, None, named, is_settled=len(replay.lines) == len(session.lines))
    copies = (_copy_of(identity.id, copy) for each in known for copy in each.copies)
    alone = (each.path for each in known if not any(game_lines(each.path, [each.position], False)))
    behind = None if named else next(copies, None)
    return Opening(session, next(alone, None), named or behind, replay.is_finished and not behind)


def _ask_before_running(players: Sequence[str], allowed: Sequence[str]) -> None:
    """A record from elsewhere could name any command."""
    for player in players:
        is_unknown = player.startswith(PROGRAM_PREFIX) and player not in allowed
        if is_unknown and not confirm(f"Run {quoted(player, 500)}?"):
            raise InputError(
                f"this game runs a program. To allow that, add {printable(shlex.quote(player))} "
                "to the command."
            )


def _copy_of(game_id: str, path: Path) -> saves.RecordFile | None:
    """The file that --record named stays in force, unless it has gone on to another game."""
    earlier = saves.EarlierGames()
    with suppress(InputError):
        if last_game(path, None, earlier.add).identity(path).id == game_id:
            return saves.RecordFile(path, earlier)
    return saves.RecordFile(path) if path.parent.is_dir() and not path.exists() else None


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
    is_same_file = last.copy and is_same(last.copy.path, keeping.record)
    earlier = (last.copy.earlier if last.copy and is_same_file else None) or saves.EarlierGames()
    earlier.add(last.session.lines)
    return Opening(session, None, saves.RecordFile(keeping.record, earlier))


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


def start_saving(opening: Opening, keeping: Keeping, warn: Callable[[str], None]) -> None:
    session, own, copy, is_settled = opening
    record, own = keeping.record, own or saves.fresh_save()
    is_kept = record and any(is_same(record, each) for each in (own, copy.path if copy else own))
    if record and not (is_kept or is_a_stream(record)):
        require_writable(record, keeping.force)
        copy, is_settled = saves.RecordFile(record), False
    if copy:
        copy.is_private = keeping.is_private
    session.save_file = saves.SaveFile(own, copy, warn)
    if not is_settled:
        session.save_file.write(session.lines)


def play_and_save(
    table: Table, opening: Opening, keeping: Keeping, timeout: float, is_guided: bool
) -> None:
    session = opening.session
    for player in filter(is_bot, session.players):
        check_bot(player)
    start_saving(opening, keeping, table.warn)
    before = session.identity if opening.own or opening.copy else None
    try:
        if table.tutor:
            table.model()
        for seat, player in enumerate(session.players):
            if is_bot(player):
                table.bots[seat] = make_bot(player, session.variant, table.model, timeout)
        table.start_bots()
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
            _say_goodbye(table, is_unchanged=session.identity == before)
        write_to_stream(session, keeping)


def write_to_stream(session: RecordedSession, keeping: Keeping) -> None:
    """A pipe or a device cannot be rewritten after an undo, so it gets the record at the end."""
    if keeping.stdout:
        keeping.stdout.buffer.write(saves.as_bytes(session.lines))
    elif keeping.record and is_a_stream(keeping.record):
        replace_file(keeping.record, saves.as_bytes(session.lines))


def _say_goodbye(table: Table, is_unchanged: bool) -> None:
    session = table.session
    if not (session.save_file and session.save_file.is_current):
        table.reporter.warn("this game is not saved")
    elif is_unchanged and not session.is_over:
        table.reporter.note("No move was made, and the game is saved as it was.")
    elif not session.is_over:
        table.reporter.note("The game is saved. 'golf play --resume' goes on from this move.")
    elif is_interactive() and session.people and not table.wants_rematch:
        table.reporter.note("'golf games' lists your games, and 'golf stats' shows your progress.")
