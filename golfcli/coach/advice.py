"""The legal moves of a position, ranked. Only the seat's own view is used."""

from typing import NamedTuple

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.standings import Standings
from golfcli.coach.reasons import Reasons
from golfcli.engine.moves import Move, Verb
from golfcli.engine.view import View

# Two losses closer than this are shown as equal.
EQUAL = 0.005


class Option(NamedTuple):
    """`margin` is the hole's expected score less the others' mean. `loss` is against the best.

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
        return f"in cell {self.then.cell + 1} it {self.effect}" if self.then else self.effect


def ranked_moves(model: Model, view: View) -> list[Option]:
    judge = Judge(model, view)
    best = judge.weigh(view)
    standings, reasons = Standings(judge), Reasons(view, judge)
    least, for_game = judge.values[judge.best], judge.moves[standings.best()]
    aim = "gambles" if standings.lead() < 0 else "plays safe"
    options = []
    for move, margin in zip(judge.moves, judge.values, strict=False):
        loss = margin - least if margin - least >= EQUAL else 0.0
        is_for_game = move is for_game and loss > 0
        effect = reasons.of(move)
        if is_for_game:
            effect += f"; with these totals it is the best for winning the game, as it {aim}"
        then = judge.swap_after_taking() if move.verb is Verb.TAKE else None
        options.append(Option(move, margin, loss, effect, then, is_for_game))
    return sorted(options, key=lambda option: (option.move is not best, round(option.margin, 6)))


def matters(model: Model, points: float) -> bool:
    """About two points or more with playing cards, and in step with the values of other decks."""
    return points >= model.kinds.scale / 2
