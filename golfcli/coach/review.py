"""Finished holes, judged decision by decision, with each result split into luck and play."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple, Self

from golfcli.bots.base import Dice
from golfcli.bots.expert.levels import rough_choice
from golfcli.bots.expert.model import Model
from golfcli.bots.seats import shown_names
from golfcli.coach.advice import Adviser, Option
from golfcli.coach.mistakes import Diagnosis
from golfcli.engine import snapping
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import Event
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.settlement import scores_or_none
from golfcli.engine.view import View
from golfcli.positions.layouts import written_layout
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay


class Decision(NamedTuple):
    """`card` was on offer or in hand, and `layout` the seat's own. The record's first `lines`
    lines lead up to the move.

    `random_loss` is the mean loss of all the legal moves, and `beginners_loss` that of the move
    that the expert's lowest level would make. Only a move that gave points away is explained.
    """

    seat: int
    hole: int
    turn: int
    card: str
    layout: str
    played: Option
    best: Option
    random_loss: float
    beginners_loss: float
    is_auto: bool
    lines: int

    @property
    def loss(self) -> float:
        return self.played.given_away

    @property
    def mistake(self) -> Diagnosis:
        assert self.played.mistake is not None
        return self.played.mistake


@dataclass
class SeatReview:
    """One hole. Each figure is in points of the side's margin, so lower is better.

    `margin` is the sum of `own_play`, `others_play` and `luck`. `draws` is the part of luck
    that came from the stock: each drawn card's worth less the mean draw's.
    """

    decisions: list[Decision] = field(default_factory=list)
    draws: float = 0.0
    margin: float = 0.0
    others_play: float = 0.0
    # What the other players gave away, on average.
    others_loss: float = 0.0
    # After the hole: how much better the total is than the best-placed other side's.
    lead: int = 0
    is_dealt_in: bool = False

    @property
    def own_play(self) -> float:
        return sum(decision.loss for decision in self.decisions)

    @property
    def luck(self) -> float:
        return self.margin - self.own_play - self.others_play

    def costliest(self, count: int = 3) -> list[Decision]:
        ordered = sorted(self.decisions, key=lambda decision: -decision.loss)
        return [decision for decision in ordered[:count] if decision.loss]


class Reviewer:
    """Follows a replay from its start, and judges each move from what its player could see.

    `holes` has a review of each seat for each finished hole. To save time, give `only_seats`:
    just their decisions are then judged, and luck is not known.
    """

    def __init__(
        self, model: Model, replay: Replay, only_seats: Collection[int] | None = None
    ) -> None:
        self.holes: list[list[SeatReview]] = []
        self.replay = replay
        self.model = model
        self._only_seats = only_seats
        self._current: list[SeatReview] = []
        self._lines = 0
        self._dice = Dice()
        self._dice.start_game(replay.seed, replay.number)
        self._take_seats()
        replay.observers.append(self._follow)
        replay.change_observers.append(lambda _: self._take_seats())

    def _take_seats(self) -> None:
        """At the start, and after each change to the table, which may have added a seat."""
        game = self.replay.game
        self._table = View(game, ONLOOKER)
        # The game as it stood before the latest move, which is known only once it is made.
        self._before = game.copy()
        self._views = [View(self._before, seat) for seat in range(game.players)]
        self._adviser = Adviser(self.model, self._views[0], shown_names(self.replay.players))
        for hole in *self.holes, self._current:
            hole += [SeatReview() for _ in range(len(hole), game.players)]

    @classmethod
    def of(
        cls, model: Model, lines: Iterable[str], only_seats: Collection[int] | None = None
    ) -> Self:
        """The review of one game's record."""
        made: list[Self] = []
        next(read_games(lines, on_start=lambda replay: made.append(cls(model, replay, only_seats))))
        return made[0]

    def _follow(self) -> None:
        table = self._table
        if table.move_count() == 0:
            self._current = [SeatReview() for _ in self._views]
        else:
            moved = table.events_since_move(table.move_count() - 1)[0]
            snapping.cut_in(self._before.hole, moved.seat)
            if self._only_seats is None or moved.seat in self._only_seats:
                self._judge(self._views[moved.seat], moved)
        if table.phase() is Phase.OVER:
            self._sum_up()
        else:
            self._before.copy_from(self.replay.game)
            # Observers are called before the replay keeps the line.
            self._lines = len(self.replay.lines) + 1

    def _judge(self, view: View, moved: Event) -> None:
        review, number, phase = self._current[view.seat], view.move_count(), view.phase()
        adviser = self._adviser
        options = {option.move: option for option in adviser.ranked(view)}
        assert moved.move is not None
        played, best = options[moved.move], next(iter(options.values()))
        if played.given_away:
            played, best = adviser.explained(played), adviser.with_its_swap(best)
        if phase is Phase.HOLDING_DRAWN and not view.marked():
            least = min(option.margin for option in options.values())
            review.draws += least - review.decisions[-1].played.margin
        card = view.top_discard() if phase is Phase.TURN_START else view.holding()
        review.decisions.append(
            Decision(
                view.seat,
                view.hole_number(),
                0 if is_setup(phase) else view.turns_taken(view.seat) + 1,
                "" if card == HIDDEN else view.variant.pack.names[card],
                written_layout(view, view.seat, view.layout(view.seat)),
                played,
                best,
                fmean(option.given_away for option in options.values()),
                options[rough_choice(adviser.judge, view, self._dice, 1.0)].given_away,
                number in self.replay.auto_moves,
                self._lines,
            )
        )

    def _sum_up(self) -> None:
        card, seats = self._table.scorecard, self._table.seats()
        margins = card.sides.margins(scores_or_none(self._table.settlement.scores))
        for seat, review in enumerate(self._current):
            review.margin, review.lead = margins[seat], card.lead(seat)
            review.is_dealt_in = seat in seats
            for other in [each for each in seats if each != seat and review.is_dealt_in]:
                loss = self._current[other].own_play
                review.others_play += loss * card.sides.weight(seat, other, self._table.dealt_in())
                review.others_loss += loss / (len(seats) - 1)
        self.holes.append(self._current)
