"""The legal moves of a position, ranked. Only the seat's own view is used."""

from typing import NamedTuple

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.coach.reasons import Reasons
from golfcli.engine.view import View


class Option(NamedTuple):
    """`margin` is the hole's expected score less the others' mean. `loss` is against the best."""

    move: int
    margin: float
    loss: float
    reason: str


def ranked_moves(model: Model, view: View) -> list[Option]:
    judge = Judge(model, view)
    best = judge.weigh(judge.impatience())
    least = judge.values[judge.best]
    weighed = [(judge.moves[index], judge.values[index]) for index in range(judge.count)]
    weighed.sort(key=lambda pair: (pair[0] != best, round(pair[1], 6)))
    reasons = Reasons(view, judge)
    return [
        Option(move, value, max(0.0, value - least), reasons.of(move)) for move, value in weighed
    ]


def is_costly(model: Model, option: Option) -> bool:
    """About two points with playing cards, and in step with the values under other rules."""
    return option.loss >= model.scale / 2
