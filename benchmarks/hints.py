"""Whether a hint's unit is honest, and how long the expert takes.

At positions from the expert's own games, the best move and one other are each played out to the
end of the hole, many times, by experts. Every rollout redeals the cards that the player has not
seen, and both moves get the same deal. The mean difference should be the predicted loss.
"""

import random
import statistics
import time
from typing import NamedTuple

from measure import heading, row, run_parts

import golfcli
from golfcli.bots.base import play_out
from golfcli.bots.expert.bot import PointsExpert
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.training import weights_for
from golfcli.coach.advice import ranked_moves
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter

POSITIONS = 200
ROLLOUTS = 250


class Trial(NamedTuple):
    """`error` is a predicted loss less the measured one, and `noise` the variance of the latter."""

    error: float
    noise: float


class Trials:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._game, self._trial = GameState(model.variant, 2), GameState(model.variant, 2)
        self._views = [View(self._game, seat) for seat in range(2)]
        self._expert = PointsExpert(model)
        self._rng = random.Random(1)

    def _position(self, number: int) -> View:
        """A random moment of one of the expert's own holes, at which there is a choice."""
        game, moments = self._game, []
        game.start(1, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            view = self._views[game.hole.to_move]
            if len(view.legal_moves()) > 1:
                moments.append(game.copy())
            game.play(self._expert.choose(view))
        game.copy_from(self._rng.choice(moments))
        return self._views[game.hole.to_move]

    def _rollout(self, view: View, move: Move, deal: int) -> int:
        game = view.sample(deal, into=self._trial)
        game.play(move)
        play_out(game, self._expert)
        return game.settlement.scores[view.seat] - game.settlement.scores[1 - view.seat]

    def trial(self, number: int) -> Trial:
        view = self._position(number)
        best, *others = ranked_moves(self._model, view)
        other = self._rng.choice(others)
        losses = [
            self._rollout(view, other.move, deal) - self._rollout(view, best.move, deal)
            for deal in range(number * ROLLOUTS, (number + 1) * ROLLOUTS)
        ]
        return Trial(other.loss - statistics.mean(losses), statistics.variance(losses) / ROLLOUTS)


def with_interval(samples: list[float]) -> tuple[float, float, float]:
    mean, reach = statistics.mean(samples), 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
    return mean, mean - reach, mean + reach


def honesty() -> None:
    heading("A hint's error", "Root mean square", "Lean")
    for name in "classic", "9card", "6card-knock", "12card", "cambio":
        variant = Variant(golfcli.load_rules(name))
        runner = Trials(weights_for(variant, 2, Reporter()).model(variant))
        trials = [runner.trial(number) for number in range(POSITIONS)]
        squares = with_interval([each.error**2 - each.noise for each in trials])
        row(
            f"`{name}`",
            "{:.2f} ({:.2f} to {:.2f})".format(*(max(0, each) ** 0.5 for each in squares)),
            "{:+.2f} ({:+.2f} to {:+.2f})".format(*with_interval([each.error for each in trials])),
        )


def slowest() -> None:
    """A hint does all that the expert's move does, and more."""
    heading("Over the moves of one hole", "Slowest hint")
    crowd = {"players": {"max": 16}, "deck": {"packs": 8}, "layout": {"rows": 4, "columns": 4}}
    for name, changes, players in (
        ("classic", {}, 2),
        ("12card", {}, 8),
        ("cambio", {}, 6),
        ("classic", crowd, 16),
    ):
        variant = Variant(golfcli.load_rules(name, changes | {"game": {"holes": 1}}))
        model = weights_for(variant, players, Reporter()).model(variant)
        game, times = GameState(variant, players), []
        game.start(1)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            start = time.perf_counter()
            best = ranked_moves(model, View(game, game.hole.to_move))[0]
            times.append(time.perf_counter() - start)
            game.play(best.move)
        row(f"`{name}`, {players} players, {variant.cells} cells", f"{max(times) * 1000:.0f} ms")


if __name__ == "__main__":
    run_parts(honesty, slowest)
