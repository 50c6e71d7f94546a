"""The legal moves of a position, ranked. Only the seat's own view is used."""

from typing import NamedTuple

from golfcli.bots.expert.endgame import Endgame
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.coach.reasons import Reasons
from golfcli.engine.moves import Move, Verb
from golfcli.engine.view import View

# Two losses closer than this are shown as equal.
EQUAL = 0.005


class Option(NamedTuple):
    """`margin` is the side's expected score less the other sides' mean. `loss` is against the best.

    For a take, `then` is the swap that follows, and `effect` is that swap's. `is_for_game` marks a
    move that loses points, yet is the most likely to win the game.
    """

    move: Move
    margin: float
    loss: float
    effect: str
    then: Move | None
    is_for_game: bool = False

    @property
    def reason(self) -> str:
        return f"for card {self.then.cell + 1} it {self.effect}" if self.then else self.effect


class Adviser:
    """For any seat of a game. `explains` adds the reasons, which take most of the time."""

    def __init__(self, model: Model, view: View, explains: bool = True) -> None:
        self.judge = Judge(model, view)
        self._standings = Endgame(self.judge)
        self._explains = explains

    def ranked(self, view: View) -> list[Option]:
        judge = self.judge
        best = judge.weigh(view)
        least, for_game = judge.values[judge.best], judge.moves[self._standings.best()]
        options = []
        for move, margin in zip(judge.moves, judge.values, strict=False):
            loss = margin - least if margin - least >= EQUAL else 0.0
            options.append(Option(move, margin, loss, "", None, move is for_game and loss > 0))
        if self._explains:
            reasons = Reasons(view, judge)
            options = [self._explained(option, reasons) for option in options]
        return sorted(
            options, key=lambda option: (option.move is not best, round(option.margin, 6))
        )

    def _explained(self, option: Option, reasons: Reasons) -> Option:
        effect = reasons.of(option.move)
        if option.is_for_game:
            aim = "gambles" if self._standings.lead() < 0 else "plays safe"
            totals = "with these totals " * self.judge.table.view.scorecard.adds_points()
            effect += f"; {totals}it is the best for winning the game, as it {aim}"
        then = self.judge.swap_after_taking() if option.move.verb is Verb.TAKE else None
        return option._replace(effect=effect, then=then)


def ranked_moves(model: Model, view: View) -> list[Option]:
    return Adviser(model, view).ranked(view)


def matters(model: Model, points: float) -> bool:
    """Whether a loss is worth a warning: about two points with playing cards, scaled for others."""
    return points >= model.kinds.scale / 2


def is_mistake(model: Model, points: float) -> bool:
    """About a point or more. A smaller loss may be only the expert's own error."""
    return matters(model, 2 * points)
