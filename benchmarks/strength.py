"""The expert's strength, as Markdown tables. Name parts to run only those."""

import os
import time
from collections.abc import Callable
from itertools import filterfalse
from pathlib import Path

from measure import built_ins, heading, row, run_parts

import golfcli
from golfcli.bots.base import Bot
from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.model import can_learn
from golfcli.bots.expert.training import weights_for
from golfcli.bots.greedy import Greedy
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter
from golfcli.simulation.batch import Arena, play_samples
from golfcli.simulation.estimates import Interval
from golfcli.simulation.figures import Figures
from golfcli.simulation.plan import Lineup, Plan
from golfcli.simulation.runner import Outcome
from golfcli.simulation.tally import Tally

SEED = 2026
HEADINGS = ("Learning", "Points a hole ahead", "Games won", "Capped holes", "Capped in self-play")


class Rusher(Bot):
    """Closes as soon as it can: it knocks once it has seen its cards, and fills hidden cells."""

    def __init__(self, variant: Variant) -> None:
        self._greedy = Greedy(variant)

    def choose(self, view: View) -> Move:
        unseen, rater = view.unseen_by_owner(view.seat), self._greedy.rater
        if view.allowed(Verb.KNOCK) and not unseen:
            return move_of(Verb.KNOCK)
        if cells := view.allowed(Verb.SWAP) & unseen:
            rater.rate(view, view.seat)
            may_flip = view.allowed(Verb.DISCARD) and view.procedure.flips_after_discard(unseen)
            if rater.best_gain(view.holding(), cells) > 0 or not may_flip:
                return move_of(Verb.SWAP, rater.best_cell)
            return move_of(Verb.DISCARD)
        if cells := view.allowed(Verb.FLIP):
            return move_of(Verb.FLIP, bits_of(cells)[0])
        return self._greedy.choose(view)


def shown(interval: Interval, form: str) -> str:
    return f"{interval['mean']:{form}} ({interval['low']:{form}} to {interval['high']:{form}})"


def duel(variant: Variant, bots: list[Bot], samples: int) -> tuple[str, str]:
    """The first bot's margin over the rest, and its share of the games."""
    sums, products = play_samples([Arena(variant, bots, len(bots))], SEED, 0, samples)
    plan = Plan((Lineup(variant.rules, ("greedy",) * len(bots)),), samples, SEED)
    figures = Figures(Outcome(plan, Tally(samples, sums, products, [[]])))
    margin = figures.score(list(range(1, len(bots)))) - figures.score([0])
    return shown(margin.interval(), ".2f"), shown(figures.win_rate(0).share_interval(), ".0%")


def lead_and_wins(report: golfcli.Report) -> tuple[str, str]:
    (margin,) = report["margins"]
    lead = "behind by " * (margin["better"] != "expert") + shown(margin["points_per_hole"], ".2f")
    return lead, shown(report["players"][0]["win_rate"], ".0%")


def against_greedy(name: str, players: int, games: int) -> None:
    rules = golfcli.load_rules(name)
    start = time.perf_counter()
    weights = weights_for(Variant(rules), players, Reporter())
    learning = f"{weights.holes:,} holes, {time.perf_counter() - start:.0f} s"
    jobs = os.cpu_count() or 1
    report = golfcli.simulate(["expert", *["greedy"] * (players - 1)], rules, games, SEED, jobs)
    alone = golfcli.simulate(["expert"] * players, rules, 600, SEED, jobs)
    row(
        f"`{rules.name}`",
        learning,
        *lead_and_wins(report),
        *(f"{each['capped_holes']} of {each['holes']:,}" for each in (report, alone)),
    )


def is_learned(name: str) -> bool:
    return can_learn(Variant(golfcli.load_rules(name)))


def two_players() -> None:
    heading("Two players", *HEADINGS)
    for name in filter(is_learned, built_ins()):
        against_greedy(name, 2, 3000 if name in ("classic", "9card") else 600)


def four_players() -> None:
    heading("Four players", *HEADINGS)
    for name in filter(is_learned, built_ins()):
        against_greedy(name, 4, 600)


def power_games() -> None:
    heading("Power games", "Points a hole ahead", "Games won", "Holes a second")
    for name in filterfalse(is_learned, built_ins()):
        start = time.perf_counter()
        report = golfcli.simulate(["expert", "greedy"], name, 100, SEED)
        rate = report["holes"] / (time.perf_counter() - start)
        row(f"`{name}`", *lead_and_wins(report), f"{rate:.0f}")


def house_rules() -> None:
    heading("House rules", *HEADINGS)
    for path in sorted(Path(__file__).with_name("house-rules").glob("*.yaml")):
        against_greedy(str(path), 2, 600)


def other_opponents() -> None:
    opponents: dict[str, Callable[[Variant], Bot]] = {
        "takes at 1": lambda variant: Greedy(variant, take_at=1),
        "takes at 5, swaps above 2": lambda variant: Greedy(variant, take_at=5, swap_above=2),
        "takes at 2, swaps above 4": lambda variant: Greedy(variant, take_at=2, swap_above=4),
        "rushes to close": Rusher,
    }
    heading("Points a hole ahead of one that", *opponents)
    for name in "classic", "9card", "4card", "6card-knock", "12card":
        variant = Variant(golfcli.load_rules(name))
        expert = Expert(weights_for(variant, 2, Reporter()).model(variant))
        row(
            f"`{name}`",
            *(duel(variant, [expert, make(variant)], 200)[0] for make in opponents.values()),
        )


if __name__ == "__main__":
    run_parts(two_players, four_players, power_games, house_rules, other_opponents)
