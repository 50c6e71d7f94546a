"""How long work tells a person how it is going, without knowing about terminals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# Puts a question to a person, and returns whichever of the choices they give.
Ask = Callable[[str, Sequence[str]], str]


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
