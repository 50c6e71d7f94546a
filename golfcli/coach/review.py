"""Finished holes, judged decision by decision, with each result split into luck and play."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple, Self

from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Adviser, Option
from golfcli.coach.mistakes import MistakeKind, kind_of
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.cards import HIDDEN
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.settlement import margin_of
from golfcli.engine.view import View
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay


class Decision(NamedTuple):
    """`card` was on offer or in hand. The record's first `lines` lines lead up to the move.

    `random_loss` is the mean loss of all the legal moves.
    """

    seat: int
    hole: int
    turn: int
    card: str
    played: Option
    best: Option
    kind: MistakeKind
    random_loss: float
    is_auto: bool
    lines: int

    @property
    def loss(self) -> float:
        """Points given up to win the game are no mistake."""
        return 0.0 if self.played.is_for_game else self.played.loss


@dataclass
class SeatReview:
    """One hole. Each figure is in points against the mean of the other players; lower is better.

    `margin` is the sum of `own_play`, `others_play` and `luck`. `draws` is the part of luck
    that came from the stock: each drawn card's worth less the mean draw's.
    """

    decisions: list[Decision] = field(default_factory=list)
    draws: float = 0.0
    margin: float = 0.0
    others_play: float = 0.0
    # The lowest of the others' totals after the hole, less the seat's own.
    lead: int = 0

    @property
    def own_play(self) -> float:
        return sum(decision.loss for decision in self.decisions)

    @property
    def luck(self) -> float:
        return self.margin - self.own_play - self.others_play

    def costliest(self, count: int = 3) -> list[Decision]:
        ordered = sorted(self.decisions, key=lambda decision: -decision.loss)
        return [decision for decision in ordered[:count] if decision.loss >= 0.1]


class Reviewer:
    """Follows a replay from its start, and judges each move from what its player could see.

    `holes` has a review of each seat for each finished hole. To save time, give `only_seats`:
    their decisions are then judged without reasons, and luck is not known.
    """

    def __init__(
        self, model: Model, replay: Replay, only_seats: Collection[int] | None = None
    ) -> None:
        game = replay.game
        self.holes: list[list[SeatReview]] = []
        self.replay = replay
        self.model = model
        self._seats = range(game.players) if only_seats is None else only_seats
        self._table = View(game, ONLOOKER)
        # The game as it stood before the latest move, which is known only once it is made.
        self._before = game.copy()
        self._views = [View(self._before, seat) for seat in range(game.players)]
        self._adviser = Adviser(model, self._views[0], explains=only_seats is None)
        self._current: list[SeatReview] = []
        self._lines = 0
        replay.observers.append(self._follow)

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
        elif self._before.hole.to_move in self._seats:
            self._judge(self._views[self._before.hole.to_move])
        if table.phase() is Phase.OVER:
            self._sum_up()
        else:
            self._before.copy_from(self.replay.game)
            # Observers are called before the replay keeps the line.
            self._lines = len(self.replay.lines) + 1

    def _judge(self, view: View) -> None:
        review, number, phase = self._current[view.seat], view.move_count(), view.phase()
        options = self._adviser.ranked(view)
        move, best = self._table.events_since_move(number)[0].move, options[0]
        played = next(option for option in options if option.move is move)
        if phase is Phase.HOLDING_DRAWN and not view.marked():
            review.draws += best.margin - review.decisions[-1].played.margin
        card = view.top_discard() if phase is Phase.TURN_START else view.holding()
        review.decisions.append(
            Decision(
                view.seat,
                view.hole_number(),
                0 if is_setup(phase) else view.turns_taken(view.seat) + 1,
                "" if card == HIDDEN else view.variant.pack.names[card],
                played,
                best,
                kind_of(view, played.move, best.move),
                fmean(option.loss for option in options),
                number in self.replay.auto_moves,
                self._lines,
            )
        )

    def _sum_up(self) -> None:
        scores, totals = self.replay.scores[-1], list(self._table.scorecard.totals)
        others = len(scores) - 1
        all_play = sum(review.own_play for review in self._current)
        for seat, review in enumerate(self._current):
            review.margin = margin_of(scores, seat)
            review.others_play = -(all_play - review.own_play) / others
            review.lead = min(totals[:seat] + totals[seat + 1 :]) - totals[seat]
        self.holes.append(self._current)
