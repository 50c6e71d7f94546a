"""One person's finished games and sheets, and whether their play is improving."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean, variance
from typing import Literal, TypedDict

from golfcli.bots.seats import shown_names
from golfcli.errors import InputError
from golfcli.history.career import Appearance, Career
from golfcli.history.form import Bests, Habit, bests, habits, level
from golfcli.history.selection import Selection, usual_spellings
from golfcli.library.results import as_number
from golfcli.progress import Reporter
from golfcli.simulation.estimates import student_quantile
from golfcli.words import name_key

GAMES_FOR_A_TREND = 6


class WinCount(TypedDict):
    name: str
    games: int
    wins: float


class Trend(TypedDict):
    """Under one rule set, since what can be given away depends on the rules.

    `earlier` and `later` are the means of the first and the last half of the games.
    """

    rules: str
    loss_per_hole: list[float]
    earlier: float | None
    later: float | None
    direction: Literal["improving", "worsening", "unclear", "too few games"]


class Stats(TypedDict):
    name: str
    games: int
    wins: float
    holes: int
    score_per_hole: float | None
    loss_per_hole: float | None
    by_opponent: list[WinCount]
    by_rules: list[WinCount]
    trend: Trend | None
    mistakes: list[Habit]
    level: int | None
    bests: list[Bests]


def stats_for(name: str | None, selection: Selection, reporter: Reporter) -> Stats:
    career = Career(name, "golf stats", reporter)
    if career.doubt:
        raise InputError(career.doubt)
    games = career.appearances(selection, only_finished=True)
    holes = sum(game.result.holes[game.seat] for game in games)
    own_holes = sum(game.play.holes for game in games)
    by_rules = _grouped(games, lambda game: [game.result.rules])
    return {
        "name": career.name,
        "games": len(games),
        "wins": _wins(games),
        "holes": holes,
        "score_per_hole": _ratio(sum(game.result.points[game.seat] for game in games), holes),
        "loss_per_hole": _ratio(sum(game.play.loss for game in games), own_holes),
        "by_opponent": _win_counts(_grouped(games, _opponents)),
        "by_rules": _win_counts(by_rules),
        "trend": _trend([game for game in games if game.play.holes]),
        "mistakes": habits(career.name, games),
        "level": level(games),
        "bests": [bests(rules, group) for rules, group in by_rules.items()],
    }


def _ratio(points: float, holes: int) -> float | None:
    return round(points / holes, 6) if holes else None


def _wins(games: Iterable[Appearance]) -> float:
    return as_number(sum((game.result.win(game.seat) for game in games), Fraction()))


def _opponents(game: Appearance) -> list[str]:
    """Several bots of one kind are one opponent."""
    others = [game.result.players[seat] for seat in game.result.opponents(game.seat)]
    return shown_names(list(dict.fromkeys(others)))


def _grouped(
    games: Sequence[Appearance], names_of: Callable[[Appearance], list[str]]
) -> dict[str, list[Appearance]]:
    """The largest group first."""
    spellings = usual_spellings(name for game in games for name in names_of(game))
    groups: dict[str, list[Appearance]] = defaultdict(list)
    for game in games:
        for name in names_of(game):
            groups[spellings[name_key(name)]].append(game)
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))


def _win_counts(groups: dict[str, list[Appearance]]) -> list[WinCount]:
    return [
        {"name": name, "games": len(each), "wins": _wins(each)} for name, each in groups.items()
    ]


def _trend(games: Sequence[Appearance]) -> Trend | None:
    if not games:
        return None
    ((rules, _),) = Counter(game.result.rules for game in reversed(games)).most_common(1)
    losses = [
        round(game.play.loss / game.play.holes, 2) for game in games if game.result.rules == rules
    ]
    trend = Trend(
        rules=rules, loss_per_hole=losses, earlier=None, later=None, direction="too few games"
    )
    if len(losses) >= GAMES_FOR_A_TREND:
        half = len(losses) // 2
        first, last = losses[:half], losses[-half:]
        trend["earlier"], trend["later"] = round(fmean(first), 2), round(fmean(last), 2)
        change = fmean(last) - fmean(first)
        noise = student_quantile(2 * half - 2) * sqrt((variance(first) + variance(last)) / half)
        trend["direction"] = (
            "improving" if change < -noise else "worsening" if change > noise else "unclear"
        )
    return trend
