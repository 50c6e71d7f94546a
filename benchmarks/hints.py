"""Whether a hint's unit is honest, and how long the expert takes.

At positions from the expert's own games, the best move and one other are each played out to the
end of the hole, many times, by experts. Every rollout redeals the cards that the player has not
seen, and both moves get the same deal. The mean difference should be the predicted loss.
"""

import random
import statistics
import time

from measure import heading, row, run_parts

import golfcli
from golfcli.bots.base import play_out
from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.training import weights_for
from golfcli.coach.advice import ranked_moves
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter

POSITIONS = 3000
ROLLOUTS = 12
BANDS = ((0, 0.5), (0.5, 1.5), (1.5, 4), (4, 99))


class Trials:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._game, self._trial = GameState(model.variant, 2), GameState(model.variant, 2)
        self._views = [View(self._game, seat) for seat in range(2)]
        self._expert = Expert(model)
        self._rng = random.Random(1)
        self.slowest_hint = 0.0

    def _position(self, number: int) -> View:
        """A random moment of one of the expert's own holes."""
        game, moments = self._game, []
        game.start(1, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            moments.append(game.copy())
            game.play(self._expert.choose(self._views[game.hole.to_move]))
        game.copy_from(self._rng.choice(moments))
        return self._views[game.hole.to_move]

    def _rollout(self, view: View, move: Move, deal: int) -> int:
        game = view.sample(deal, into=self._trial)
        game.play(move)
        play_out(game, self._expert)
        return game.settlement.scores[view.seat] - game.settlement.scores[1 - view.seat]

    def trial(self, number: int) -> tuple[float, float]:
        """The predicted loss of some worse move, and its loss in rollouts."""
        view, start = self._position(number), time.perf_counter()
        best, *others = ranked_moves(self._model, view)
        self.slowest_hint = max(self.slowest_hint, time.perf_counter() - start)
        other = self._rng.choice(others or [best])
        deals = range(number * ROLLOUTS, (number + 1) * ROLLOUTS)
        margins = [
            [self._rollout(view, each.move, deal) for deal in deals] for each in (other, best)
        ]
        return other.loss, statistics.mean(margins[0]) - statistics.mean(margins[1])


def band(trials: list[tuple[float, float]]) -> str:
    predicted, measured = zip(*trials, strict=True)
    error = 1.96 * statistics.stdev(m - p for p, m in trials) / len(trials) ** 0.5
    return f"{statistics.mean(predicted):.2f} / {statistics.mean(measured):.2f} ± {error:.2f}"


def honesty() -> None:
    heading(
        "Predicted / measured loss", "under 0.5", "0.5 to 1.5", "1.5 to 4", "over 4", "Slowest hint"
    )
    for name in "classic", "9card", "6card-knock", "12card":
        variant = Variant(golfcli.load_rules(name))
        runner = Trials(weights_for(variant, 2, Reporter()).model(variant))
        trials = [runner.trial(number) for number in range(POSITIONS)]
        bands = [band([each for each in trials if low < each[0] <= high]) for low, high in BANDS]
        row(f"`{name}`", *bands, f"{runner.slowest_hint * 1000:.1f} ms")


if __name__ == "__main__":
    run_parts(honesty)
