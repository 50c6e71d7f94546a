"""golf in a real pseudo-terminal, read through a screen emulator."""

import os
import time

import pytest

from support import GOLF, WINDOWS

if not WINDOWS:
    import pexpect
    import pyte


class Terminal:
    def __init__(self, *arguments, rows=24, columns=80, program=GOLF, **environment):
        if WINDOWS:
            pytest.skip("needs a pseudo-terminal")
        self.screen = pyte.HistoryScreen(columns, rows, history=10_000)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            program,
            [str(each) for each in arguments],
            dimensions=(rows, columns),
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def scrollback(self):
        width = range(self.screen.columns)
        return "\n".join("".join(line[x].data for x in width) for line in self.screen.history.top)

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.03)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def wait_for(self, wanted, seconds=60):
        deadline = time.monotonic() + seconds
        while self._read() or wanted not in self.text:
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{self.text}"
        return self.text

    def type(self, line, then):
        self.child.send(line + "\r")
        return self.wait_for(then)

    def exit_status(self):
        deadline = time.monotonic() + 60
        while self._read() or self.child.isalive():
            assert time.monotonic() < deadline, self.text
        self._read()
        return self.child.exitstatus
