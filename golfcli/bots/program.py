"""A child process that is spoken to line by line, can be timed out, and is never left behind."""

import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

from golfcli.bots.process_tree import ProcessTree
from golfcli.errors import InputError
from golfcli.notation.text import MAX_LINE, cause
from golfcli.words import quoted

_SECONDS_TO_QUIT = 1.0


class ProgramError(Exception):
    """The message completes a sentence that begins with the program's name."""


def split_command(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        # On Windows a backslash parts folders, and an apostrophe within a word is a letter.
        words.escape = ""
        words.quotes = "\"'" if re.search(r"(^|\s)'", text) else '"'
    try:
        command = list(words)
    except ValueError as error:
        raise InputError(f"cannot split the command {quoted(text)}: {cause(error)}") from None
    if not command:
        raise InputError("run: needs a command, as in 'run:python3 bot.py'")
    return command


def require_program(command: list[str]) -> None:
    if shutil.which(command[0]) is None:
        hint = "Is it executable, and does it need ./ or an interpreter in front?"
        raise InputError(f"cannot run {quoted(command[0])}: no such program. {hint}")


class Program:
    def __init__(self, command: list[str], timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._tree: ProcessTree | None = None
        self._deadline: float | None = None
        self._timed_out = False
        self._closed = threading.Event()
        self._unread = b""

    def exchange(self, line: str, expects_answer: bool) -> str:
        process = (self._tree or self._start()).root
        assert process.stdin is not None
        self._deadline = time.monotonic() + self._timeout
        try:
            unsent = line.encode() + b"\n"
            while unsent:
                unsent = unsent[process.stdin.write(unsent) :]
            return self._read_answer(process) if expects_answer else ""
        except (OSError, EOFError):
            raise ProgramError(self._why_it_stopped(process)) from None
        finally:
            self._deadline = None

    def _start(self) -> ProcessTree:
        try:
            self._tree = ProcessTree(self._command)
        except OSError as error:
            raise ProgramError(f"could not be started: {cause(error)}") from None
        threading.Thread(target=self._watch, args=[self._tree], daemon=True).start()
        return self._tree

    def _read_answer(self, process: "subprocess.Popen[bytes]") -> str:
        assert process.stdout is not None
        if self._unread.strip():
            extra = self._unread.strip().splitlines()[0].decode(errors="replace")
            raise ProgramError(f"wrote {quoted(extra)} when it was not asked for a move")
        received = b""
        while b"\n" not in received and len(received) <= MAX_LINE:
            chunk = process.stdout.read(MAX_LINE)
            if not chunk:
                raise EOFError
            received += chunk
        answer, _, self._unread = received.partition(b"\n")
        if len(answer) > MAX_LINE:
            raise ProgramError(f"wrote a line over {MAX_LINE // 1024} KB")
        return answer.decode(errors="replace").strip()

    def _why_it_stopped(self, process: "subprocess.Popen[bytes]") -> str:
        if self._timed_out:
            return f"timed out: silent for {self._timeout:g} s. Does it flush its output?"
        with suppress(subprocess.TimeoutExpired):
            return f"exited with status {process.wait(_SECONDS_TO_QUIT)}"
        return "closed its input or output"

    def _watch(self, tree: ProcessTree) -> None:
        """Killing the program is what ends a blocked read or write, on every system."""
        while not self._closed.wait(min(0.1, self._timeout / 4)):
            deadline = self._deadline
            if deadline is not None and time.monotonic() > deadline:
                self._timed_out = True
                tree.kill()

    def close(self) -> None:
        if self._tree is None or self._closed.is_set():
            return
        process = self._tree.root
        self._closed.set()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(_SECONDS_TO_QUIT)
        finally:
            self._tree.kill()
            process.stdout.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_QUIT)
