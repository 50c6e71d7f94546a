"""What a command works with: the session, its bots, the front that shows it, and the options."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.base import Bot
from golfcli.bots.expert.model import Model
from golfcli.coach.review import Reviewer
from golfcli.coach.verdict import verdicts
from golfcli.display import reviews
from golfcli.display.screen import Lines, Screen
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.table.board import Board
from golfcli.table.guide import FAREWELL, Guide, introduction
from golfcli.table.journal import PlayedTurn, finished_turns, recent_turns
from golfcli.table.narration import told
from golfcli.table.registry import Registry
from golfcli.table.session import Session
from golfcli.words import quoted


class Front(ABC):
    """One way of talking to the people at the table."""

    screen: Screen
    # Whether it waits after each hole, so that the result can be read.
    pauses = False
    # Whether it takes commands after the game, such as review.
    reads_past_the_end = True
    # Whether people answer as they are asked, which a script cannot.
    has_keyboard = False

    @abstractmethod
    def ask(self, table: "Table") -> str | None:
        """The next command line, or None at the end of input."""

    @abstractmethod
    def show(self, lines: Lines) -> None: ...

    @abstractmethod
    def refuse(self, error: InputError) -> None: ...

    @abstractmethod
    def confirm(self, question: str, unattended: bool) -> bool:
        """Ask yes or no. `unattended` is the answer where nobody can be asked."""

    def wait_for_enter(self, read: Callable[[], str | None]) -> bool:
        """False if the person leaves instead. Any other text is refused and the question is asked
        again, since whoever typed it may not be the one who is to see the next screen."""
        while answer := read():
            if answer.strip().lower() in ("q", "quit"):
                return False
            refusal = f"{quoted(answer)} was not played. Press Enter alone, or type quit."
            self.screen.show(self.screen.wrapped(refusal))
        return answer is not None

    def show_board(self, table: "Table") -> None:
        self.show(table.board().whole())

    def show_page(self, lines: Lines) -> None:
        """Something to read before going on."""
        self.show(lines)

    def show_hint(self, forms: Sequence[Lines]) -> None:
        """The whole hint comes first, and then ever shorter forms of it."""
        self.show(forms[0])

    def show_review(self, table: "Table", review: Reviewer) -> None:
        found = verdicts(review)
        for verdict in found:
            self.show([*reviews.overview(self.screen, verdict), Text()])
        for verdict in found:
            self.show(reviews.hole_review(self.screen, verdict, len(review.holes)))

    def before_bot_moves(self, table: "Table") -> None:  # noqa: B027
        """A chance to let people keep up."""

    def confide(self, table: "Table", seat: int, places: Sequence[int]) -> None:  # noqa: B027
        """Show one person the face-down cards in these places, before play goes on."""

    def catch_up(self, table: "Table") -> None:  # noqa: B027 - only some fronts narrate
        """Called after every change to the game."""

    def finish(self, table: "Table") -> None:  # noqa: B027
        """Called once, when play stops for any reason."""


@dataclass
class Table:
    session: Session
    front: Front
    reporter: Reporter
    learner: BackgroundLearner
    commands: Registry["Table"]
    from_memory: bool = False
    tutor: bool = False
    # Practice is the rest of one hole, tried again from a review.
    is_practice: bool = False
    guide: Guide | None = None
    has_quit: bool = False
    wants_rematch: bool = False
    # When a person last drew a card, by the monotonic clock.
    drawn_at: float = field(default=-math.inf, repr=False)
    # By seat: the bots that play, and those that play for people until the hole ends.
    bots: dict[int, Bot] = field(default_factory=dict)
    stand_ins: dict[int, Bot] = field(default_factory=dict)
    # The files that `save` has written.
    copies: set[Path] = field(default_factory=set)
    _last_hole_opened: int = field(default=0, repr=False)

    def model(self) -> Model:
        return self.learner.model()

    def start_guide(self) -> None:
        """For this hole, or between holes for the next."""
        self.guide = Guide(len(self.session.scores) + 1)
        paragraphs = introduction(self.session.variant.rules)
        self.front.show_page(self.front.screen.wrapped("\n\n".join(paragraphs)))

    def advice(self) -> list[Text]:
        if self.guide is None:
            return []
        return list(
            self.guide.advice(self.mover(), self.session.names, *self.learner.model_at_hand())
        )

    def end_guide_if_due(self) -> None:
        if self.guide and len(self.session.scores) >= self.guide.hole:
            self.guide = None
            self.say(FAREWELL)

    def between_holes_question(self) -> str:
        if self.is_practice:
            return "Enter for the review"
        if self.session.is_over:
            return "Type review or rematch, or Enter to leave"
        return "Enter for the next hole, or review"

    def start_bots(self) -> None:
        for seat, bot in self.bots.items():
            self.start_bot(bot, seat)

    def start_bot(self, bot: Bot, seat: int) -> None:
        bot.start_game(self.session.views[seat], self.session.seed, self.session.number)

    def play(self, *moves: Move, by_bot: bool = False) -> None:
        """Move for the seat whose move it is."""
        session = self.session
        session.submit(session.to_move, *moves, by_bot=by_bot)
        if session.is_between_holes:
            for seat, bot in self.bots.items():
                bot.end_hole(session.views[seat])

    def let_move(self, bot: Bot) -> Move:
        move = bot.choose(self.mover())
        self.play(move, by_bot=True)
        return move

    def bot_for(self, seat: int) -> Bot | None:
        return self.bots.get(seat) or self.stand_ins.get(seat)

    def show_dealt_peeks(self) -> None:
        """Once a hole, under rules by which a player may have to act before their first turn."""
        session, procedure = self.session, self.session.variant.procedure
        is_new = session.onlooker.move_count() == 0 and session.hole_number > self._last_hole_opened
        if is_new and procedure.has_actions and procedure.dealt_peeks:
            self._last_hole_opened = session.hole_number
            # The first to move comes last, and so keeps the keyboard.
            for seat in sorted(session.people, key=lambda each: each == session.to_move):
                if not self.has_quit:
                    self.front.confide(self, seat, self.known_places(seat))

    def known_places(self, seat: int) -> list[int]:
        """The face-down cards that a seat has seen."""
        view = self.session.views[seat]
        return [
            place_of(owner, cell)
            for owner in range(view.players)
            for cell in bits_of(view.face_down(owner))
            if view.card(owner, cell) != HIDDEN
        ]

    @property
    def snaps_together(self) -> bool:
        """Whether the people at a shared keyboard are being asked for a snap."""
        session = self.session
        is_shared = self.front.has_keyboard and len(session.people) > 1
        return is_shared and session.awaits_move and session.onlooker.phase() is Phase.SNAP

    def mover(self) -> View:
        return self.session.views[self.session.to_move]

    def viewer(self) -> View:
        """The view of the seat whose private cards may be shown now."""
        session = self.session
        if self.snaps_together:
            return session.onlooker
        if session.to_move in session.people and session.awaits_move:
            return self.mover()
        return session.views[session.people[0]] if len(session.people) == 1 else session.onlooker

    def board(self, marked: Collection[int] = ()) -> Board:
        screen, names = self.front.screen, self.session.names
        return Board(screen, self.viewer(), names, self.from_memory, marked=marked)

    def turns(self, start: int = 0) -> list[PlayedTurn]:
        """This hole's finished turns as they may be told now, from the event numbered `start`."""
        return finished_turns(self._listener(), start)

    def recent_turns(self) -> list[PlayedTurn]:
        return recent_turns(self._listener())

    def _listener(self) -> View:
        return self.session.onlooker if self.from_memory else self.viewer()

    def tell(self, turn: PlayedTurn) -> Text:
        return told(self.front.screen, self.session.onlooker, turn, self.session.names)

    def warn(self, text: str) -> None:
        # A front that redraws would wipe a warning on stderr before it could be read.
        if self.front.pauses:
            self.say(Text(f"Warning: {text}", "bold red"))
        else:
            self.reporter.warn(text)

    def say(self, text: Text | str) -> None:
        self.front.show(self.front.screen.wrapped(text, 2))
