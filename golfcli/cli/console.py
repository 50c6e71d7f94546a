"""Talking to the person who runs golf, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.words import printable

_SECONDS_BETWEEN_FRAMES = 0.1


class ConsoleReporter(Reporter):
    def __init__(self, animates: bool = True) -> None:
        self._animates = animates

    def note(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def warn(self, text: str) -> None:
        self.note(f"golf: warning: {text}")

    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        if not (self._animates and sys.stderr.isatty()):
            if title:
                self.note(f"{title}.")
            yield lambda done: None
            return
        from rich import progress

        from golfcli.display.screen import Screen

        # Drawn from this thread alone, because workers are forked while the bar is up.
        bar = progress.Progress(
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
        task, drawn_at = bar.add_task(title or "Playing", total=total), 0.0

        def show(done: int) -> None:
            nonlocal drawn_at
            if time.monotonic() - drawn_at > _SECONDS_BETWEEN_FRAMES:
                drawn_at = time.monotonic()
                bar.update(task, completed=done, refresh=True)

        with bar:
            yield show


def is_interactive() -> bool:
    return sys.stdin.isatty()


def confirm(question: str) -> bool:
    """Ask on a terminal. Anywhere else the answer is no."""
    if not is_interactive():
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def require_writable(path: Path, force: bool) -> None:
    from golfcli.files import holds_something

    shown = printable(str(path))
    if path.is_dir():
        raise InputError(f"{shown} is a folder. Give a file's name.")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {shown}: there is no folder {printable(str(path.parent))}")
    if holds_something(path) and not force and not confirm(f"{shown} exists. Overwrite it?"):
        raise InputError(
            f"{shown} exists, and was left alone. Choose another name, or add --force."
        )


def print_json(data: object) -> None:
    import json

    print(json.dumps(data, indent=2))
