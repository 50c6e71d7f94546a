"""The expert at the table."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.base import Bot
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.learned_judge import LearnedJudge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.playout_judge import PlayoutJudge
from golfcli.bots.greedy import KNOCK_BY_TURN, Greedy
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.view import View


def judge_for(model: Model, view: View, effort: i64 = 1) -> Judge:
    """`effort` multiplies the holes that are played out, where the rules need that."""
    if model.is_learned:
        return LearnedJudge(model, view)
    return PlayoutJudge(view, model.holes * effort)


class Expert(Bot):
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._greedy: Final = Greedy(model.variant)
        # By seat. A judge is slow to make, and follows one view.
        self._judges: Final[dict[int, Judge]] = {}

    def choose(self, view: View) -> Move:
        if not self._model.is_learned and _needs_no_playouts(view):
            return self._greedy.choose(view)
        judge = self._judges.get(view.seat)
        if judge is None or judge.view is not view:
            judge = judge_for(self._model, view)
            self._judges[view.seat] = judge
        return judge.choose()


def _needs_no_playouts(view: View) -> bool:
    """A snap is seldom in doubt. And playouts would put off a knock for ever, since in each of
    them greedy makes it later."""
    return view.phase() is Phase.SNAP or view.turns_taken(view.seat) + 1 >= KNOCK_BY_TURN
