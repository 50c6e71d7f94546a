"""Which front `golf host` and `golf join` talk through."""

import sys
from collections.abc import Iterable
from pathlib import Path

from golfcli.cli.console import is_interactive
from golfcli.display.screen import Screen
from golfcli.files import is_dash
from golfcli.notation.text import open_input, read_lines
from golfcli.online.client.front import LiveFront
from golfcli.online.client.streams import LiveJsonFront, LiveScriptFront, LiveSpokenFront
from golfcli.online.client.visit import Visit
from golfcli.online.invitation import Links


class FrontChoice:
    """It is made before connecting, so that a script that cannot be read costs nobody a seat."""

    def __init__(self, script: Path | None, as_json: bool, plain: bool, reads_input: bool) -> None:
        self.screen = Screen(sys.stderr) if as_json else Screen(sentences=plain)
        self._as_json = as_json
        self.has_keyboard = reads_input and script is None and is_interactive() and not as_json
        self.draws_table = self.has_keyboard and self.screen.console.is_terminal
        self._source = "stdin" if script is None or is_dash(script) else str(script)
        self._lines: Iterable[str] = ()
        if script and not is_dash(script):
            self._lines = read_lines(open_input(script))
        elif reads_input:
            # Python cannot exit while another thread waits on the buffered stdin.
            self._lines = read_lines(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))

    def front(self, visit: Visit, links: Links | None = None) -> LiveFront:
        if self.draws_table:
            from golfcli.online.client.terminal import LiveTerminalFront

            return LiveTerminalFront(self.screen, visit, links)
        if self.has_keyboard:
            return LiveSpokenFront(self.screen, self._lines, visit)
        kind = LiveJsonFront if self._as_json else LiveScriptFront
        return kind(self.screen, self._lines, self._source, visit)
