"""The expert's strength, as Markdown tables. Name parts to run only those."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, stdev

from measure import built_ins, heading, row, run_parts

import golfcli
from golfcli.bots.base import Bot
from golfcli.bots.expert.bot import Expert, PointsExpert
from golfcli.bots.expert.cache import learned_model
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.shipped import nearest_parent
from golfcli.bots.expert.training import first_model
from golfcli.bots.greedy import Greedy
from golfcli.bots.names import TOP_LEVEL
from golfcli.engine.bits import bits_of
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter
from golfcli.simulation.batch import Arena, play_samples
from golfcli.simulation.estimates import Interval, Sums, student_quantile
from golfcli.simulation.figures import Figures
from golfcli.simulation.plan import Lineup, Plan
from golfcli.simulation.runner import RunResult
from golfcli.words import counted

SEED = 2026
_GAMES_ALONE = 40
_TEAM_SAMPLES = 600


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
    mean, low, high = interval["mean"], interval["low"], interval["high"]
    assert low is not None
    assert high is not None
    return f"{mean:{form}} ± {(high - low) / 2:{form}}"


def duel(variant: Variant, bots: list[Bot], samples: int, digits: int = 1) -> tuple[str, str]:
    """The first bot's margin over the rest, and its share of the games."""
    sums, products = play_samples([Arena(variant, bots, len(bots))], SEED, 0, samples)
    plan = Plan((Lineup(variant.rules, ("greedy",) * len(bots)),), samples, SEED)
    figures = Figures(RunResult(plan, Sums(samples, sums, products, [[]])))
    margin = figures.score(list(range(1, len(bots)))) - figures.score([0])
    return shown(margin.interval(), f".{digits}f"), shown(
        figures.win_rate(0).share_interval(), ".1%"
    )


def lead_and_wins(report: golfcli.Report) -> tuple[str, str]:
    (margin,) = report["margins"]
    lead = "behind by " * (margin["better"] != "expert") + shown(margin["points_per_hole"], ".1f")
    return lead, f"{report['players'][0]['win_rate']['mean']:.0%}"


def against_greedy(name: str, players: int) -> tuple[str, str]:
    rules = golfcli.load_rules(name)
    games = 3000 if players == 2 and name in ("classic", "9card") else 600
    report = golfcli.simulate(["expert", *["greedy"] * (players - 1)], rules, games, SEED)
    alone = golfcli.simulate(["expert"] * players, rules, _GAMES_ALONE, SEED)
    lead, wins = lead_and_wins(report)
    if capped := report["capped_holes"] + alone["capped_holes"]:
        lead += f"; the turn limit stopped {capped} holes"
    return lead, wins


def _built_in_row(name: str) -> list[str]:
    return [f"`{name}`", *against_greedy(name, 2), *against_greedy(name, 4)]


def built_in_rules() -> None:
    heading("Rules", "Lead, two players", "Games won", "Lead, four players", "Games won")
    with ProcessPoolExecutor() as pool:
        for cells in pool.map(_built_in_row, built_ins()):
            row(*cells)


def _house_row(path: Path) -> list[str]:
    variant = Variant(golfcli.load_rules(path))
    parent = nearest_parent(variant.rules, 2)
    assert parent is not None
    unlearned, _ = duel(variant, [Expert(first_model(variant, 2, parent)), Greedy(variant)], 100)
    start = time.process_time()
    learned_model(variant, 2, Reporter())
    seconds = f"{time.process_time() - start:.1f}"
    lead, _ = against_greedy(str(path), 2)
    return [f"`{path.stem}`", f"`{parent.rules.name}`", unlearned, seconds, lead]


def house_rules() -> None:
    heading("Rules", "Starts from", "Lead before learning", "Seconds to learn", "Lead after")
    with ProcessPoolExecutor() as pool:
        for cells in pool.map(_house_row, sorted(Path(__file__).parent.glob("*-rules/*.yaml"))):
            row(*cells)


def model_for(name: str) -> Model:
    variant = Variant(golfcli.load_rules(name))
    return learned_model(variant, 2, Reporter())


def levels() -> None:
    names = [f"expert:{level}" for level in range(1, TOP_LEVEL + 1)]
    heading("Points a hole ahead of `greedy`", *(f"`{name}`" for name in ["casual", *names]))
    for rules in "classic", "6card", "cambio":
        reports = [
            golfcli.simulate([bot, "greedy"], rules, 800, SEED) for bot in ["casual", *names]
        ]
        scores = [
            [each["score_per_hole"]["mean"] for each in report["players"]] for report in reports
        ]
        row(f"`{rules}`", *(f"{greedy - own:.1f}" for own, greedy in scores))


def standings() -> None:
    """The two differ only on the last hole, so the rotations cancel all other luck."""
    heading("Against an expert that ignores the totals", "Points a hole ahead", "Games won")
    for name, holes, samples in (
        ("classic", 9, 3000),
        ("classic", 1, 15000),
        ("6card-knock", 3, 8000),
    ):
        variant = Variant(golfcli.load_rules(name, {"game": {"holes": holes}}))
        model = learned_model(variant, 2, Reporter())
        result = duel(variant, [Expert(model), PointsExpert(model)], samples, digits=2)
        row(f"`{name}`, {counted(holes, 'hole')}", *result)


class Loner(Bot):
    """An expert that learned the rules without their teams, and takes everybody for an opponent."""

    def __init__(self, variant: Variant, players: int) -> None:
        self._expert = PointsExpert(learned_model(variant, players, Reporter()))
        self._game = GameState(variant, players)

    def choose(self, view: View) -> Move:
        return self._expert.choose(View(view.sample(0, self._game), view.seat))


def _team_duel(name: str, team_score: str) -> tuple[str, str]:
    teams = {"game": {"teams": 2, "team_score": team_score}}
    variant, alone = Variant(golfcli.load_rules(name, teams)), Variant(golfcli.load_rules(name))
    partner = PointsExpert(learned_model(variant, 4, Reporter()))
    arena, leads = Arena(variant, [partner, Loner(alone, 4)] * 2, 2), []

    def note_lead() -> None:
        scores, seat = arena.game.settlement.scores, arena.rotation
        leads.append(int(arena.game.scorecard.sides.lead(scores, seat)))

    arena.after_hole = note_lead
    sums, products = play_samples([arena], SEED, 0, _TEAM_SAMPLES)
    plan = Plan((Lineup(variant.rules, ("greedy",) * 4),), _TEAM_SAMPLES, SEED)
    figures = Figures(RunResult(plan, Sums(_TEAM_SAMPLES, sums, products, [[]])))
    size = len(leads) // _TEAM_SAMPLES
    means = [fmean(leads[start : start + size]) for start in range(0, len(leads), size)]
    mean, reach = fmean(means), student_quantile(len(means) - 1) * stdev(means) / len(means) ** 0.5
    lead: Interval = {"mean": mean, "low": mean - reach, "high": mean + reach}
    return shown(lead, ".2f"), shown(figures.win_rate(0).share_interval(), ".1%")


def partners() -> None:
    """Neither team looks at the totals, so they differ only in knowing of their partners."""
    heading(
        "Two partners against two who do not know it", "Team's points a hole ahead", "Games won"
    )
    cases = [(name, score) for name in ("classic", "cambio") for score in ("sum", "best")]
    with ProcessPoolExecutor() as pool:
        results = pool.map(_team_duel, *zip(*cases, strict=True))
        for (name, score), cells in zip(cases, results, strict=True):
            row(f"`{name}`, `team_score: {score}`", *cells)


def other_opponents() -> None:
    opponents: dict[str, Callable[[Variant], Bot]] = {
        "takes at 1": lambda variant: Greedy(variant, take_at=1),
        "takes at 5, swaps above 2": lambda variant: Greedy(variant, take_at=5, swap_above=2),
        "takes at 2, swaps above 4": lambda variant: Greedy(variant, take_at=2, swap_above=4),
        "rushes to close": Rusher,
    }
    heading("Points a hole ahead of one that", *opponents)
    for name in "classic", "9card", "4card", "6card-knock", "12card":
        model = model_for(name)
        variant, expert = model.variant, Expert(model)
        row(
            f"`{name}`",
            *(duel(variant, [expert, make(variant)], 200)[0] for make in opponents.values()),
        )


if __name__ == "__main__":
    run_parts(
        built_in_rules,
        house_rules,
        other_opponents,
        levels,
        standings,
        partners,
    )
