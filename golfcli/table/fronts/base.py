"""What the loop and the commands need of a front."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from rich.text import Text

from golfcli.coach.review import Reviewer
from golfcli.coach.verdict import verdicts
from golfcli.display import reviews
from golfcli.display.screen import Lines, Screen
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.table.client import Client
from golfcli.words import quoted

CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Front(ABC):
    # Whether it redraws the screen, and so must wait after a hole for the result to be read.
    pauses = False
    # Whether it takes commands after the game, such as review.
    reads_past_the_end = True
    # Whether people answer as they are asked, which a script cannot.
    has_keyboard = False

    def __init__(self, screen: Screen, reporter: Reporter) -> None:
        self.screen = screen
        self.reporter = reporter

    @abstractmethod
    def ask(self, client: Client) -> str | None:
        """The next line, or None at the end of input. It raises `PromptInterruptedError` if the
        client is interrupted first."""

    @abstractmethod
    def refuse(self, error: InputError) -> None: ...

    @abstractmethod
    def confirm(self, question: str, unattended: bool) -> bool:
        """Ask yes or no. `unattended` is the answer where nobody can be asked."""

    @abstractmethod
    def show_privately(self, client: Client, seat: int, places: Sequence[int]) -> None:
        """Show one person the face-down cards in these places, before play goes on."""

    @abstractmethod
    def finish(self, client: Client) -> None:
        """Called when play leaves a game or a lobby, for any reason."""

    def catch_up(self, client: Client) -> None:  # noqa: B027
        """Called after every change to the game."""

    def before_bot_moves(self, client: Client) -> None:  # noqa: B027
        """A chance to let people keep up."""

    def show(self, lines: Lines) -> None:
        self.screen.show(lines)

    def hear(self, said: Text) -> None:
        """Chat, or a notice from the host."""
        self.show(self.screen.wrapped(said, 2))

    def warn(self, text: str) -> None:
        self.reporter.warn(text)

    def show_board(self, client: Client) -> None:
        self.show(client.board().whole())

    def show_page(self, lines: Lines) -> None:
        """Something to read before going on."""
        self.show(lines)

    def show_hint(self, forms: Sequence[Lines]) -> None:
        """The whole hint comes first, and then ever shorter forms of it."""
        self.show(forms[0])

    def show_review(self, client: Client, review: Reviewer) -> None:
        found = verdicts(review)
        for verdict in found:
            self.show([*reviews.overview(self.screen, verdict), Text()])
        for verdict in found:
            self.show(reviews.hole_review(self.screen, verdict, len(review.holes)))

    def wait_for_enter(self, read: Callable[[], str | None]) -> bool:
        """False if the person leaves instead. Any other text is refused and the question is asked
        again, since whoever typed it may not be the one who is to see the next screen."""
        while answer := read():
            if answer.strip().lower() in ("q", "quit"):
                return False
            refusal = f"{quoted(answer)} was not played. Press Enter alone, or type quit."
            self.screen.show(self.screen.wrapped(refusal))
        return answer is not None
