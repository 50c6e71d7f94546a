"""The round of a game: deal, let bots move, and run what people type."""

import time

from golfcli.engine.phases import Phase
from golfcli.errors import InputError
from golfcli.table import shared_snap
from golfcli.table.commands import COMMANDS, resolve
from golfcli.table.registry import first_word, without_comment
from golfcli.table.table import Table

AFTER_THE_GAME = ("review", "rematch", "scores", "board", "log", "save", "rules", "help", "undo")
# Nobody sees a card, decides and types in less.
_SECONDS_TO_SEE_A_CARD = 0.75


def play_on(table: Table) -> None:
    """Play until the game or the input ends, or in practice the hole."""
    session, front = table.session, table.front
    while not table.has_quit:
        front.catch_up(table)
        table.show_dealt_peeks()
        table.end_guide_if_due()
        if table.has_quit or (table.is_practice and session.is_between_holes):
            return
        if session.is_over:
            if not (session.people and front.reads_past_the_end and _one_more_command(table)):
                return
        elif session.is_between_holes:
            table.stand_ins.clear()
            if not (front.pauses and session.scores and session.people) or _is_ready(table):
                session.deal()
        elif bot := table.bot_for(session.to_move):
            front.before_bot_moves(table)
            table.let_move(bot)
        elif line := _next_line(table):
            run_line(table, line)


def _next_line(table: Table) -> str | None:
    line = table.front.ask(table)
    table.has_quit |= line is None
    if line is None:
        return None
    if table.front.has_keyboard and table.session.onlooker.phase() is Phase.SNAP:
        line = line.strip() or "pass"
    return without_comment(line)


def run_line(table: Table, line: str) -> None:
    try:
        if not (table.snaps_together and shared_snap.answer_by_name(table, line)):
            command, rest = resolve(table, line)
            if command.name == "discard" and line.lower() == "d":
                _refuse_a_doubled_key(table)
            command.run(table, rest)
    except InputError as error:
        table.front.refuse(error)


def _refuse_a_doubled_key(table: Table) -> None:
    """d both draws and discards, so one too many would throw the new card away."""
    if table.front.has_keyboard and time.monotonic() - table.drawn_at < _SECONDS_TO_SEE_A_CARD:
        raise InputError("that second d came before you saw the card, so you still hold it")


def _is_ready(table: Table) -> bool:
    """Between holes, Enter deals the next one. So does a move, which is then not played."""
    line = _next_line(table)
    if not line:
        return line is not None
    try:
        command, _ = resolve(table, line)
    except InputError:
        if line[0].isdecimal() or line.lower() in ("n", "next", "y", "yes"):
            return True
    else:
        if command.verbs or command.name == "auto":
            return True
    run_line(table, line)
    return False


def _one_more_command(table: Table) -> bool:
    """After the game. Enter ends it for a person, and any line but a look at it for a script."""
    line, has_keyboard = _next_line(table), table.front.has_keyboard
    if not line:
        return line is not None and not has_keyboard
    if has_keyboard:
        line = {"y": "rematch", "yes": "rematch", "n": "quit", "no": "quit"}.get(line.lower(), line)
    else:
        command = COMMANDS.exactly(first_word(line)[0])
        if command is None or command.name not in AFTER_THE_GAME:
            return False
    run_line(table, line)
    return True
