"""The expert at the table."""

from typing import Final

from golfcli.bots.base import Bot
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.moves import Move
from golfcli.engine.view import View


class Expert(Bot):
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        # By seat. A judge is slow to make, and follows one view.
        self._judges: Final[dict[int, Judge]] = {}

    def choose(self, view: View) -> Move:
        judge = self._judges.get(view.seat)
        if judge is None or judge.view is not view:
            judge = Judge(self._model, view)
            self._judges[view.seat] = judge
        return judge.weigh(judge.impatience())
