"""Talking to the person who runs golf, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.words import printable

if TYPE_CHECKING:
    from rich.progress import Progress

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
            print(text, file=sys.stderr, flush=True)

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


def confirm(question: str) -> bool:
    """Ask on a terminal. Anywhere else the answer is no."""
    return is_interactive() and typer.confirm(question, err=True)


def ask(question: str, choices: Sequence[str]) -> str:
    """At a terminal. The first letters of a choice will do, and an empty choice is Enter."""
    *above, last = question.split("\n")
    for line in above:
        print(line, file=sys.stderr)
    listing = f" [{'/'.join(choices)}]" * all(choices)
    while True:
        typed = typer.prompt(last + listing, default="", show_default=False, err=True).strip()
        begun = [each for each in choices if typed and each.startswith(typed.lower())]
        if typed in choices or len(begun) == 1:
            return typed if typed in choices else begun[0]


def require_writable(path: Path, force: bool) -> None:
    from golfcli.files import holds_something, refuse_dash

    refuse_dash(path)
    shown = printable(str(path))
    if path.is_dir():
        raise InputError(f"{shown} is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {shown}: there is no folder {printable(str(path.parent))}")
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
