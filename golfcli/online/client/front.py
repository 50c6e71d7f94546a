"""What a front must do besides, at a table where things happen while nobody types."""

from abc import abstractmethod

from rich.text import Text

from golfcli.table.table import Front


class LiveFront(Front):
    """Its `ask` and `ask_in_lobby` raise `PromptInterruptedError` when a message comes first."""

    @abstractmethod
    def ask_in_lobby(self) -> str | None: ...

    def hear(self, said: Text) -> None:
        """Chat, or a notice from the host."""
        self.show(self.screen.wrapped(said, 2))

    def leave_lobby(self) -> None:
        """Called if the visit ends before any game."""
