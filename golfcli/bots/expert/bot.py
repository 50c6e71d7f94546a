"""The expert at the table."""

from typing import Final

from golfcli.bots.base import Bot
from golfcli.bots.expert.endgame import Endgame, risk_matters
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.moves import Move
from golfcli.engine.view import View


class PointsExpert(Bot):
    """It plays every hole for its margin, whatever the totals."""

    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._judge: Judge | None = None

    def judge_for(self, view: View) -> Judge:
        judge = self._judge = self._judge or Judge(self._model, view)
        return judge

    def choose(self, view: View) -> Move:
        judge = self.judge_for(view)
        judge.read(view)
        return judge.choose()


class Expert(PointsExpert):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._endgame: Endgame | None = None

    def choose(self, view: View) -> Move:
        judge = self.judge_for(view)
        judge.read(view)
        if not risk_matters(judge.table):
            return judge.choose()
        judge.weigh_all()
        endgame = self._endgame = self._endgame or Endgame(judge)
        return judge.moves[endgame.best()]
