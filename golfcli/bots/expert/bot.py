"""The expert at the table."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.base import Bot
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.engine.view import View


class Expert(Bot):
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._judges: Final[dict[View, Judge]] = {}

    def choose(self, view: View) -> i64:
        judge = self._judges.get(view)
        if judge is None:
            judge = Judge(self._model, view)
            self._judges[view] = judge
        return judge.weigh(judge.impatience())
