"""What `golf play`, `host` and `join` share: checking the players, and choosing the front."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from golfcli.bots.names import BOTS, EXPERT, is_bot
from golfcli.bots.roster import check_bot
from golfcli.cli.console import ConsoleReporter, is_interactive
from golfcli.display.screen import Screen
from golfcli.files import is_dash
from golfcli.notation.text import open_input, read_lines
from golfcli.progress import Reporter
from golfcli.rulefile import locate
from golfcli.table.fronts.base import Front
from golfcli.table.fronts.streams import JsonFront, PlainFront, ScriptFront
from golfcli.words import nearest, printable, quoted


def check_players(names: Iterable[str], reporter: Reporter) -> None:
    """Refuse a bot that cannot play, and warn of a person's name that may be a slip."""
    for name in names:
        if is_bot(name) or name.lower().startswith(f"{EXPERT}:"):
            check_bot(name)
        elif name.islower() and (bot := nearest(name, BOTS, cutoff=0.8)):
            reporter.warn(f"{quoted(name)} sits as a person. The bot is spelled {bot}.")
        elif locate.could_name_rules(name):
            option = printable(shlex.join(["--rules", name]))
            reporter.warn(f"{quoted(name)} sits as a person. To play by those rules, use {option}")


def chosen_front(
    script: Path | None,
    as_json: bool,
    plain: bool,
    has_people: bool,
    reporter: ConsoleReporter,
    pace: float = 0,
) -> Front:
    screen = Screen(sys.stderr) if as_json else Screen(sentences=plain)
    has_keyboard = has_people and script is None and is_interactive() and not as_json
    if has_keyboard and screen.console.is_terminal:
        from golfcli.table.fronts.terminal import TerminalFront

        front = TerminalFront(screen, reporter, pace)
        # The table is about to cover them.
        for warning in reporter.warnings:
            front.warn(warning)
        return front
    source = "stdin"
    lines: Iterable[str] = ()
    if script and not is_dash(script):
        source, lines = str(script), read_lines(open_input(script))
    elif has_people:
        # Python cannot exit while another thread waits on the buffered stdin.
        lines = read_lines(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    if has_keyboard:
        return PlainFront(screen, reporter, lines)
    return (JsonFront if as_json else ScriptFront)(screen, reporter, lines, source)
