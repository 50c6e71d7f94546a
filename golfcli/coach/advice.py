"""The legal moves of a position, ranked. Only the seat's own view is used."""

from typing import NamedTuple

from golfcli.bots.expert.bot import judge_for
from golfcli.bots.expert.model import Model
from golfcli.coach.reasons import Reasons
from golfcli.engine.moves import Move, Verb
from golfcli.engine.view import View

# A person waits for one answer, and the expert must give thousands.
_EFFORT = 8


class Option(NamedTuple):
    """`margin` is the hole's expected score less the others' mean. `loss` is against the best.

    For a take, `then` is the swap that follows, and `effect` is that swap's.
    """

    move: Move
    margin: float
    loss: float
    effect: str
    then: Move | None

    @property
    def reason(self) -> str:
        return f"in cell {self.then.cell + 1} it {self.effect}" if self.then else self.effect


def ranked_moves(model: Model, view: View) -> list[Option]:
    judge = judge_for(model, view, _EFFORT)
    best = judge.choose()
    least, reasons = judge.values[judge.best], Reasons(view, judge)
    options = [
        Option(
            move,
            value,
            max(0.0, value - least),
            reasons.of(move),
            judge.swap_after_taking() if move.verb is Verb.TAKE else None,
        )
        for move, value in zip(judge.moves, judge.values, strict=False)
    ]
    return sorted(options, key=lambda option: (option.move is not best, round(option.margin, 6)))


def matters(model: Model, points: float) -> bool:
    """About two points or more with playing cards, and in step with the values of other decks."""
    return points >= model.scale / 2
