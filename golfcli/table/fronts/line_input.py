"""Lines from a pipe, a file or a plain terminal, read in a thread so that a wait can end."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future

from golfcli.errors import InputError


class LineInput:
    """It reads a line only when asked for one. None is the end of input."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._next: Future[str | None] | None = None

    def has_line(self, wakeup: threading.Event) -> bool:
        """If not, `wakeup` is set when it has."""
        self._wakeup = wakeup
        if self._next is None:
            self._next = Future()
            threading.Thread(target=self._read, args=[self._next], daemon=True).start()
        return self._next.done()

    def _read(self, line: Future[str | None]) -> None:
        try:
            line.set_result(next(self._lines, None))
        except (InputError, OSError) as error:
            line.set_exception(error)
        self._wakeup.set()

    def peek(self) -> str | None:
        assert self._next is not None
        return self._next.result()

    def take(self) -> str | None:
        wakeup = threading.Event()
        while not self.has_line(wakeup):
            wait_for(wakeup)
        line, self._next = self.peek(), None
        return line


def wait_for(wakeup: threading.Event) -> None:
    """It may return early. On Windows, Ctrl-C cannot end a wait that has no time limit."""
    wakeup.wait(1)
    wakeup.clear()
