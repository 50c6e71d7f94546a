"""How long work tells a person how it is going, without knowing about terminals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Reporter:
    """This one says nothing."""

    def note(self, text: str) -> None:
        pass

    def warn(self, text: str) -> None:
        pass

    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        """Yield a function that takes how much of `total` is done."""
        yield lambda done: None
