"""The errors that golf reports to a person, each with its exit status."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from golfcli.rulefile.nodes import Mistake

# The exit status after Ctrl-C.
INTERRUPTED = 130


class GolfError(Exception):
    """A failure whose message says what went wrong and what to try."""

    exit_code = 1


class InputError(GolfError):
    """Bad usage or bad input."""

    exit_code = 2


class RuleError(InputError):
    """Rules that cannot be used. The message has one line for each mistake."""

    def __init__(self, message: str, mistakes: "Sequence[Mistake]" = ()) -> None:
        super().__init__(message)
        self.mistakes = mistakes


class MisfitError(InputError):
    """A layout that these rules cannot hold. Other rules might."""


class PositionError(InputError):
    """A position that no game could reach. `needs` is the protocol's key that it lacks, if any."""

    def __init__(self, message: str, needs: str = "") -> None:
        super().__init__(message)
        self.needs = needs


class IllegalMoveError(InputError):
    """A move that the rules forbid now. The game is unchanged."""


class TooLateError(IllegalMoveError):
    """A request about a position that a hosted game has left."""


class BotError(GolfError):
    """An outside bot broke the protocol."""


class PromptInterruptedError(Exception):
    """A wait for input was cut short, by a message from the host or the end of a countdown."""
