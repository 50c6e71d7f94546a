"""Talking to the person who runs golf, on stderr."""

import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from textwrap import TextWrapper
from typing import TYPE_CHECKING, TextIO, TypeVar

from typer import Abort

from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.words import GLUE, as_sentence, glue_commands, listed, shown_path

if TYPE_CHECKING:
    from rich.progress import Progress

_Answer = TypeVar("_Answer")
_SECONDS_BETWEEN_FRAMES = 0.1
_WARNINGS_KEPT = 5


class ConsoleReporter(Reporter):
    def __init__(self, animates: bool = True) -> None:
        # Kept for a screen that is about to hide them.
        self.warnings: list[str] = []
        self._animates = animates
        self._bars: Progress | None = None

    def note(self, text: str) -> None:
        if self._bars:
            self._bars.console.print(text, soft_wrap=True)
        else:
            tell(text)

    def warn(self, text: str) -> None:
        self.warnings = [*self.warnings[-_WARNINGS_KEPT + 1 :], text]
        self.note(f"golf: warning: {text}")

    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        """One inside another gets a second bar."""
        if not (self._animates and sys.stderr.isatty()):
            if title:
                self.note(f"{title}.")
            yield lambda done: None
            return
        outer = self._bars
        bars = self._bars = outer or _progress_bars()
        task, drawn_at = bars.add_task(title or "Playing", total=total), 0.0

        def show(done: int) -> None:
            nonlocal drawn_at
            if time.monotonic() - drawn_at > _SECONDS_BETWEEN_FRAMES:
                drawn_at = time.monotonic()
                bars.update(task, completed=done, refresh=True)

        try:
            with nullcontext() if outer else bars:
                yield show
        finally:
            bars.remove_task(task)
            self._bars = outer


def _progress_bars() -> "Progress":
    from rich import progress

    from golfcli.display.screen import Screen

    # Drawn from this thread alone, because workers are forked while a bar is up.
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Screen(sys.stderr).console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


def is_interactive() -> bool:
    return sys.stdin.isatty()


def ask(
    question: str,
    read: Callable[[str], _Answer],
    editor: bool = False,
    completions: Iterable[str] = (),
    begun: str | None = None,
) -> _Answer:
    """Ask at a terminal until `read` raises no `InputError` at the answer. Ctrl-D aborts.

    The line editor does not suit a screen reader. Only it has `completions`, and a line `begun`,
    which a refused answer then replaces.
    """
    above, _, prompt = _wrapped(question).rpartition("\n")
    print(above, end="\n" * bool(above), file=sys.stderr)
    while True:
        if editor:
            from golfcli.display.line_editor import LineEditor

            answer = LineEditor().read(prompt, lambda _: completions, begun=begun or "")
        else:
            print(prompt, end="", file=sys.stderr, flush=True)
            answer = sys.stdin.readline() or None
        if answer is None:
            raise Abort
        try:
            return read(answer.strip())
        except InputError as error:
            tell(as_sentence(str(error)))
            begun = None if begun is None else answer


def choose(question: str, choices: Sequence[str]) -> str:
    """The first letters of a choice will do, and an empty choice is Enter."""

    def read(typed: str) -> str:
        begun = [each for each in choices if typed and each.startswith(typed.lower())]
        if typed not in choices and len(begun) != 1:
            raise InputError(f"type {listed([each or 'Enter' for each in choices], 'or')}")
        return typed if typed in choices else begun[0]

    listing = f" [{'/'.join(choices)}]" * all(choices)
    return ask(f"{question}{listing}: ", read)


def confirm(question: str) -> bool:
    """Ask on a terminal. Anywhere else the answer is no."""
    return is_interactive() and choose(f"{question} [y/N]", ["yes", "no", ""]) == "yes"


def tell(text: str) -> None:
    print(_wrapped(text), file=sys.stderr, flush=True)


def _wrapped(text: str) -> str:
    """Left to itself, a terminal would break a line in the middle of a word."""
    if not sys.stderr.isatty():
        return text
    width = max(20, shutil.get_terminal_size().columns)
    wrapper = TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    lines = [wrapper.fill(glue_commands(line, width)) for line in text.split("\n")]
    # A question's last space stands before its answer.
    return "\n".join(lines).replace(GLUE, " ") + " " * text.endswith(" ")


def require_writable(path: Path, force: bool) -> None:
    from golfcli.files import holds_something, refuse_dash

    refuse_dash(path)
    shown = shown_path(path)
    if path.is_dir():
        raise InputError(f"{shown} is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {shown}: there is no folder {shown_path(path.parent)}")
    if holds_something(path) and not force and not confirm(f"{shown} exists. Overwrite it?"):
        raise InputError(
            f"{shown} exists, and was left alone. Choose another name, or add --force."
        )


@contextmanager
def stdout_for_record(record: Path | None, has_other_use: bool) -> Iterator[TextIO | None]:
    """With `--record -` the record has stdout to itself, and all else goes to stderr."""
    from golfcli.files import is_dash

    if not is_dash(record):
        yield None
        return
    if has_other_use:
        raise InputError("--record - needs stdout to itself. Give a file's name.")
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield stdout


def print_json(data: object) -> None:
    import json

    print(json.dumps(data, indent=2))


def text_width() -> int:
    return max(20, min(80, shutil.get_terminal_size().columns))
