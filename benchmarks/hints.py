"""Whether a hint's unit is honest, and how long the expert takes.

At positions from the expert's own games, the best move and one other are each played out to the
end of the hole, many times, by experts. Every rollout redeals the cards that the player has not
seen, and both moves get the same deal. The mean difference should be the predicted loss.
"""

import random
import statistics
import time
from collections.abc import Iterator

from measure import heading, row, run_parts

import golfcli
from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.training import weights_for
from golfcli.coach.advice import ranked_moves
from golfcli.engine.game import GameState
from golfcli.engine.moves import OVER
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter

POSITIONS = 3000
ROLLOUTS = 12
BANDS = ((0, 0.5), (0.5, 1.5), (1.5, 4), (4, 99))


class Laboratory:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._game = GameState(model.variant, 2)
        self._views = [View(self._game, seat) for seat in range(2)]
        self._expert = Expert(model)
        self._rng = random.Random(1)
        self.slowest_hint = 0.0

    def _set_up(self, number: int, history: list[int]) -> None:
        self._game.start(1, number)
        self._game.deal()
        for move in history:
            self._game.play(move)

    def _play_out(self) -> Iterator[int]:
        while self._game.hole.phase != OVER:
            move = self._expert.choose(self._views[self._game.hole.seat])
            self._game.play(move)
            yield move

    def _rollout(self, number: int, history: list[int], move: int, deal: int) -> int:
        self._set_up(number, history)
        hole, seat = self._game.hole, self._game.hole.seat
        places = [(hole.stock.cards, index) for index in range(hole.stock.size)]
        for hand in hole.hands:
            places += [
                (hand.cards, at) for at in range(len(hand.cards)) if hand.unseen_by(seat) >> at & 1
            ]
        cards = [pile[index] for pile, index in places]
        random.Random(deal).shuffle(cards)
        for (pile, index), card in zip(places, cards, strict=True):
            pile[index] = card
        self._game.play(move)
        list(self._play_out())
        return self._game.scorecard.scores[seat] - self._game.scorecard.scores[1 - seat]

    def trial(self, number: int) -> tuple[float, float]:
        """The predicted loss of some worse move, and its loss in rollouts."""
        self._set_up(number, [])
        whole = list(self._play_out())
        history = whole[: self._rng.randrange(len(whole))]
        self._set_up(number, history)
        start = time.perf_counter()
        best, *others = ranked_moves(self._model, self._views[self._game.hole.seat])
        self.slowest_hint = max(self.slowest_hint, time.perf_counter() - start)
        other = self._rng.choice(others or [best])
        deals = range(number * ROLLOUTS, (number + 1) * ROLLOUTS)
        margins = [
            [self._rollout(number, history, each.move, deal) for deal in deals]
            for each in (other, best)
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
        laboratory = Laboratory(weights_for(variant, 2, Reporter()).model(variant))
        trials = [laboratory.trial(number) for number in range(POSITIONS)]
        bands = [band([each for each in trials if low < each[0] <= high]) for low, high in BANDS]
        row(f"`{name}`", *bands, f"{laboratory.slowest_hint * 1000:.1f} ms")


if __name__ == "__main__":
    run_parts(honesty)
