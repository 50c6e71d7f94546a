"""Whether a hint's losses come true, how large its own error is, and how long it takes."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measure import heading, row, run_parts

import golfcli
from golfcli.bots.base import play_out
from golfcli.bots.expert.bot import PointsExpert
from golfcli.bots.expert.cache import learned_model
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.training import Goal, train
from golfcli.coach.advice import Adviser, Option
from golfcli.coach.plans import Planner
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter

HOLES = 600
MADE_UP = [
    f"{Path(__file__).parent}/power-rules/{name}.yaml" for name in ("barter", "lantern", "smuggler")
]


def model_of(name: str, players: int) -> Model:
    variant = Variant(golfcli.load_rules(name))
    return learned_model(variant, players, Reporter())


def choices(model: Model, players: int, holes: int) -> Iterator[tuple[GameState, list[Option]]]:
    """Each position of the expert's own holes that has more than one move."""
    game = GameState(model.variant, players)
    adviser = Adviser(model, View(game, 0))
    for number in range(holes):
        game.start(1, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            options = adviser.ranked(View(game, game.hole.to_move))
            if options[1:]:
                yield game, options
            game.play(min(options, key=lambda option: option.margin).move)


def margin_after(game: GameState, move: Move, expert: PointsExpert) -> float:
    seat, trial = game.hole.to_move, game.copy()
    trial.play(move)
    play_out(trial, expert)
    return trial.scorecard.sides.margins(list(map(float, trial.settlement.scores)))[seat]


def share_that_comes_true(model: Model, players: int) -> list[str]:
    rng, expert = random.Random(1), PointsExpert(model)
    # By size of loss, and by hole, since the trials of one hole share its cards.
    said: list[defaultdict[int, float]] = [defaultdict(float), defaultdict(float)]
    came: list[defaultdict[int, float]] = [defaultdict(float), defaultdict(float)]
    for game, (best, *others) in choices(model, players, HOLES):
        other = rng.choice(others)
        if not other.is_equal and rng.random() < 0.5 / players:
            loss = other.loss - best.loss
            gap = margin_after(game, other.move, expert) - margin_after(game, best.move, expert)
            said[loss >= 3][game.number] += loss
            came[loss >= 3][game.number] += gap
    return [ratio(*each) for each in zip(came, said, strict=True)]


def ratio(came: dict[int, float], said: dict[int, float]) -> str:
    share = sum(came.values()) / sum(said.values())
    spread = sum((came[hole] - share * said[hole]) ** 2 for hole in said) ** 0.5
    return f"{share:.2f} ± {1.96 * spread / sum(said.values()):.2f}"


def honesty() -> None:
    sizes = "under 3", "3 or more"
    heading("Share of a loss that comes true", *(f"{n} players, {s}" for n in "24" for s in sizes))
    for name in "classic", "12card", "4card", "4card-actions", "4card-numbers", "cambio", *MADE_UP:
        shares = [share_that_comes_true(model_of(name, players), players) for players in (2, 4)]
        row(f"`{Path(name).stem}`", *shares[0], *shares[1])


def error() -> None:
    """A second expert learns 20,000 holes from nothing, and judges the first one's advice."""
    bands = (0.1, 0.4), (0.4, 1), (1, 2), (2, 4)
    heading("Order reversed, at a loss of", *(f"{low} to {high}" for low, high in bands))
    for name in "classic", "4card", "cambio":
        model = model_of(name, 2)
        variant = model.variant
        second = train(variant, 2, Goal(holes=20_000), None, lambda step: None).model(variant, 2)
        adviser, reversals = Adviser(second, View(GameState(variant, 2), 0)), defaultdict(list)
        for game, options in choices(model, 2, 200):
            values = {o.move: o.margin for o in adviser.ranked(View(game, game.hole.to_move))}
            best = min(options, key=lambda option: option.margin)
            for option in options:
                for band in (each for each in bands if each[0] <= option.loss < each[1]):
                    reversals[band].append(values[option.move] < values[best.move])
        row(f"`{name}`", *(f"{statistics.mean(reversals[band]):.1%}" for band in bands))


def reasons() -> None:
    heading("Reasons that say golf cannot tell why", "Best moves", "All moves")
    for name in "classic", "9card", "12card", "4card", "cambio":
        model = model_of(name, 2)
        hints = [
            ["cannot tell" in each.effect for each in Planner(model, View(game, seat)).options]
            for game, _ in choices(model, 2, 50)
            for seat in [game.hole.to_move]
        ]
        shares = [each[0] for each in hints], [flag for each in hints for flag in each]
        row(f"`{name}`", *(f"{statistics.mean(each):.1%}" for each in shares))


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
        model = learned_model(variant, players, Reporter())
        game, times = GameState(variant, players), []
        game.start(1)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            start = time.perf_counter()
            planner = Planner(model, View(game, game.hole.to_move))
            planner.hints()
            times.append(time.perf_counter() - start)
            game.play(planner.options[0].move)
        row(f"`{name}`, {players} players, {variant.cells} cells", f"{max(times) * 1000:.0f} ms")


if __name__ == "__main__":
    run_parts(honesty, error, reasons, slowest)
