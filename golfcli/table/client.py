"""What a command works with: one game's session, its bots, the front, and the options."""

import math
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.base import Bot
from golfcli.bots.names import DEFAULT_TIMEOUT
from golfcli.bots.roster import make_bot
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.places import place_of
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.table.board import Board
from golfcli.table.journal import PlayedTurn
from golfcli.table.lessons import FAREWELL, Guide, introduction
from golfcli.table.narration import told
from golfcli.table.session import Session
from golfcli.table.snap_answers import void_notice

if TYPE_CHECKING:
    from golfcli.table.fronts.base import Front

DEFAULT_SNAP_TIME = 5.0


@dataclass
class PlayOptions:
    from_memory: bool = False
    tutor: bool = False
    # Whether to stop at every chance to snap, and otherwise how long a countdown is.
    asks_every_snap: bool = False
    snap_time: float = DEFAULT_SNAP_TIME
    bot_timeout: float = DEFAULT_TIMEOUT
    # The rest of one hole, tried again from a review.
    is_practice: bool = False
    # Whether to begin with a guided hole, and what to say after it.
    is_guided: bool = False
    farewell: str = FAREWELL


@dataclass
class Client:
    session: Session
    front: "Front"
    learner: BackgroundLearner
    options: PlayOptions
    guide: Guide | None = None
    has_quit: bool = False
    # By seat, the bots that play for people until the hole ends.
    on_auto: dict[int, str] = field(default_factory=dict)
    # The files that `save` has written.
    copies: set[Path] = field(default_factory=set)
    # By `time.monotonic`: when a person last drew a card, and when the snap countdown ends.
    drawn_at: float = -math.inf
    countdown_ends: float | None = None
    # By seat and name, made when they are first needed.
    _bots: dict[tuple[int, str], Bot] = field(default_factory=dict)
    _countdown_position: str = ""
    _last_hole_opened: int = 0

    def __post_init__(self) -> None:
        self._holes_ended, self._undos = self.session.holes_played, self.session.undos
        self._seats = len(self.session.names)
        self.session.listener = self

    def catch_up(self) -> None:
        """Tell the front and the bots what has changed. It is harmless to call it again."""
        session = self.session
        if not session.has_begun:
            return
        self.front.catch_up(self)
        while session.void_snaps:
            self.say(void_notice(session.names[session.void_snaps.pop(0)]))
        if len(session.names) != self._seats:
            # A bot is made for a table of one size.
            self._seats = len(session.names)
            self.close_bots()
            self.learner.reset(session.variant, self._seats)
        if session.undos != self._undos:
            self.on_auto.clear()
            for (seat, _), bot in self._bots.items():
                self._start_game(bot, seat)
        elif session.is_between_holes:
            self.on_auto.clear()
            for seat, name in session.bots.items():
                if session.holes_played > self._holes_ended:
                    self.bot(name, seat).end_hole(session.views[seat])
        self._holes_ended, self._undos = session.holes_played, session.undos

    def hear(self, said: Text) -> None:
        self.front.hear(said)

    def warn(self, text: str) -> None:
        self.front.warn(text)

    def say(self, text: Text | str) -> None:
        self.front.show(self.front.screen.wrapped(text, 2))

    def require_real_game(self) -> None:
        if self.options.is_practice:
            raise InputError("this is practice from a review, which quit goes back to")

    # Bots

    def bot(self, name: str, seat: int) -> Bot:
        if (seat, name) not in self._bots:
            session, timeout = self.session, self.options.bot_timeout
            made = make_bot(name, session.variant, self.learner.model, timeout, session.is_hosted)
            # It is kept before it starts, so that it is closed even if that fails.
            self._bots[seat, name] = made
            self._start_game(made, seat)
        return self._bots[seat, name]

    def close_bots(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    def _start_game(self, bot: Bot, seat: int) -> None:
        bot.start_game(self.session.views[seat], self.session.seed, self.session.number)

    def bot_for(self, seat: int) -> str | None:
        return self.session.bots.get(seat) or self.on_auto.get(seat)

    def let_move(self, name: str) -> None:
        seat = self.session.to_move
        self.session.submit(seat, self.bot(name, seat).choose(self.mover()), by_bot=True)

    # The guided hole

    def start_guide(self) -> None:
        """For this hole, or between holes for the next."""
        self.guide = Guide(self.session.holes_played + 1)
        paragraphs = introduction(self.session.variant.rules)
        self.front.show_page(self.front.screen.wrapped("\n\n".join(paragraphs)))

    def advice(self) -> list[Text]:
        if self.guide is None:
            return []
        model, is_rough = self.learner.model_at_hand()
        return list(self.guide.advice(self.mover(), self.session.names, model, is_rough))

    def end_guide_if_due(self) -> None:
        if self.guide and self.session.holes_played >= self.guide.hole:
            self.guide = None
            self.say(self.options.farewell)

    # Snaps

    def snappers(self) -> list[int]:
        """The people here who have yet to answer a chance to snap, in order."""
        return [seat for seat in self.session.asked_seats() if not self.bot_for(seat)]

    @property
    def snaps_together(self) -> bool:
        """Whether people who share the screen are being asked for a snap."""
        session = self.session
        return self.front.has_keyboard and len(session.people_in_play) > 1 and session.awaits_snap

    def passes_unasked(self) -> bool:
        """Whether to pass at this chance to snap without asking, or because time is up."""
        session = self.session
        if not (self.front.has_keyboard and session.awaits_snap) or self.options.asks_every_snap:
            self.countdown_ends = None
            return False
        if len(session.people_in_play) == 1 and not self.options.from_memory:
            view = self.mover()
            snaps = (move for move in view.legal_moves() if move.seat != NOBODY)
            return not any(has(view.snap_matches(move.seat), move.cell) for move in snaps)
        # Being stopped only for a match would tell the others, or jog a memory. A host has its own
        # countdown.
        if not session.is_hosted and self._countdown_position != session.position:
            self._countdown_position = session.position
            self.countdown_ends = time.monotonic() + self.options.snap_time
        return self._is_time_up()

    def hold_countdown(self) -> None:
        self.countdown_ends = None

    def _is_time_up(self) -> bool:
        return self.countdown_ends is not None and time.monotonic() >= self.countdown_ends

    def seconds_left(self) -> float | None:
        deadline = self.countdown_ends or self.session.deadline
        return None if deadline is None else max(0.0, deadline - time.monotonic())

    def is_interrupted(self) -> bool:
        """Whether a front should stop waiting for a line."""
        return self.session.has_news() or self._is_time_up()

    # What may be shown

    def show_dealt_peeks(self) -> None:
        """Once a hole, under rules by which a player may have to act before their first turn."""
        session, procedure = self.session, self.session.variant.procedure
        is_new = session.onlooker.move_count() == 0 and session.hole_number > self._last_hole_opened
        if is_new and procedure.has_actions and procedure.dealt_peeks:
            self._last_hole_opened = session.hole_number
            # The first to move comes last, and so keeps the keyboard.
            for seat in sorted(session.people_in_play, key=lambda each: each == session.to_move):
                if not self.has_quit:
                    self.front.show_privately(self, seat, self.known_places(seat))

    def known_places(self, seat: int) -> list[int]:
        """The face-down cards that a seat has seen."""
        view = self.session.views[seat]
        return [
            place_of(owner, cell)
            for owner in range(view.players)
            for cell in bits_of(view.face_down(owner))
            if view.card(owner, cell) != HIDDEN
        ]

    def mover(self) -> View:
        return self.session.views[self.session.to_move]

    def viewer(self) -> View:
        """The view of the seat whose private cards may be shown now."""
        session = self.session
        if self.snaps_together:
            return session.onlooker
        seats = session.people_in_play or session.people
        if session.to_move in session.people_in_play and session.awaits_move:
            return self.mover()
        return session.views[seats[0]] if len(seats) == 1 else session.onlooker

    def narrated_view(self) -> View:
        """The view from which past turns are told. From memory, no private card is named again."""
        return self.session.onlooker if self.options.from_memory else self.viewer()

    def board(self, view: View | None = None, marked: Collection[int] = ()) -> Board:
        screen, names, from_memory = self.front.screen, self.session.names, self.options.from_memory
        return Board(screen, view or self.viewer(), names, from_memory, marked=marked)

    def tell(self, turn: PlayedTurn) -> Text:
        return told(self.front.screen, self.session.onlooker, turn, self.session.names)
