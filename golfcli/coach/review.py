"""A finished hole, judged decision by decision, with its result split into luck and play."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Option, ranked_moves
from golfcli.engine import moves
from golfcli.engine.game import GameState, Listener
from golfcli.engine.view import View


class Decision(NamedTuple):
    turn: int
    card: str
    played: Option
    best: Option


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
        return sum(decision.played.loss for decision in self.decisions)

    @property
    def luck(self) -> float:
        return self.margin - self.own_play - self.others_play

    def costliest(self, count: int = 3) -> list[Decision]:
        ordered = sorted(self.decisions, key=lambda decision: -decision.played.loss)
        return [decision for decision in ordered[:count] if decision.played.loss >= 0.1]


class Reviewer(Listener):
    """Judges each move from what its player could see. `seats` has the hole that ended last."""

    def __init__(self, model: Model, only_hole: int | None = None) -> None:
        self.seats: list[SeatReview] = []
        self._model = model
        self._only_hole = only_hole
        self._current: list[SeatReview] = []
        self._before_draw = 0.0

    def dealt(self, game: GameState) -> None:
        is_wanted = self._only_hole in (None, game.hole_number)
        self._current = [SeatReview() for _ in range(game.players if is_wanted else 0)]

    def before_move(self, game: GameState, move: int) -> None:
        if not self._current:
            return
        view = View(game, game.hole.seat)
        options = ranked_moves(self._model, view)
        played = next(option for option in options if option.move == move)
        review = self._current[view.seat]
        if view.phase() == moves.HOLDING_DRAWN:
            review.draws += options[0].margin - self._before_draw
        self._before_draw = played.margin
        names = game.variant.pack.names
        card = {
            moves.TURN_START: names[view.top_discard()],
            moves.HOLDING_DRAWN: names[view.holding()],
            moves.HOLDING_TAKEN: names[view.holding()],
        }.get(view.phase(), "")
        is_setup = view.phase() in (moves.SETUP_FLIP, moves.SETUP_PEEK)
        turn = 0 if is_setup else view.turns_taken(view.seat) + 1
        review.decisions.append(Decision(turn, card, played, options[0]))

    def scored(self, game: GameState) -> None:
        scores, others = [int(score) for score in game.scorecard.scores], int(game.players) - 1
        all_play = sum(review.own_play for review in self._current)
        for score, review in zip(scores, self._current, strict=False):
            review.margin = score - (sum(scores) - score) / others
            review.others_play = -(all_play - review.own_play) / others
        self.seats = self._current or self.seats
