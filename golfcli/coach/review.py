"""A finished hole, judged decision by decision, with its result split into luck and play."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Option, ranked_moves
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.cards import HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.view import View


class Decision(NamedTuple):
    turn: int
    card: str
    played: Option
    best: Option
    seat: int = 0


@dataclass
class SeatReview:
    """Each figure is in points against the mean of the other players; lower is better.

    `margin` is the sum of `own_play`, `others_play` and `luck`. `draws` is the part of luck
    that came from the stock: each drawn card's worth less the mean draw's.
    """

    decisions: list[Decision] = field(default_factory=list)
    draws: float = 0.0
    margin: float = 0.0
    others_play: float = 0.0

    @property
    def own_play(self) -> float:
        return sum(decision.played.loss for decision in self._judged())

    def _judged(self) -> list[Decision]:
        """Points given up to win the game are no mistake."""
        return [decision for decision in self.decisions if not decision.played.is_for_game]

    @property
    def luck(self) -> float:
        return self.margin - self.own_play - self.others_play

    def costliest(self, count: int = 3) -> list[Decision]:
        ordered = sorted(self._judged(), key=lambda decision: -decision.played.loss)
        return [decision for decision in ordered[:count] if decision.played.loss >= 0.1]


class Reviewer:
    """Judges each move from what its player could see. `seats` has the hole that ended last."""

    def __init__(self, model: Model, game: GameState, only_hole: int | None = None) -> None:
        self.seats: list[SeatReview] = []
        self._model = model
        self._only_hole = only_hole
        self._views = [View(game, seat) for seat in range(game.players)]
        self._table = View(game, ONLOOKER)
        self._current: list[SeatReview] = []
        # The decision that each legal move would be, judged before one of them is made.
        self._choices: dict[Move, Decision] = {}
        self._before_draw = 0.0

    def follow(self) -> None:
        """Call this after every deal and every move."""
        table = self._table
        if self._only_hole not in (None, table.hole_number()):
            return
        if table.move_count() == 0:
            self._current = [SeatReview() for _ in self._views]
        else:
            moved = table.events_since_move(table.move_count() - 1)[0]
            assert moved.move is not None
            self._current[moved.seat].decisions.append(self._choices[moved.move])
            self._before_draw = self._choices[moved.move].played.margin
        if table.phase() is Phase.OVER:
            self._sum_up()
        else:
            self._judge(self._views[table.to_move()])

    def _judge(self, view: View) -> None:
        options, phase = ranked_moves(self._model, view), view.phase()
        if phase is Phase.HOLDING_DRAWN:
            self._current[view.seat].draws += options[0].margin - self._before_draw
        card = view.top_discard() if phase is Phase.TURN_START else view.holding()
        name = "" if card == HIDDEN else view.variant.pack.names[card]
        turn = 0 if is_setup(phase) else view.turns_taken(view.seat) + 1
        self._choices = {
            each.move: Decision(turn, name, each, options[0], view.seat) for each in options
        }

    def _sum_up(self) -> None:
        scores = [int(score) for score in self._table.settlement.scores]
        others = len(scores) - 1
        all_play = sum(review.own_play for review in self._current)
        for score, review in zip(scores, self._current, strict=True):
            review.margin = score - (sum(scores) - score) / others
            review.others_play = -(all_play - review.own_play) / others
        self.seats = self._current
