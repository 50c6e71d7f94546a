"""The result of a simulation as plain data: what `--json` prints and `simulate` returns."""

from collections import Counter
from itertools import combinations
from typing import TypedDict

from golfcli.simulation import batch
from golfcli.simulation.estimates import Interval, is_clear
from golfcli.simulation.figures import Figures
from golfcli.simulation.runner import RunResult


class PlayerResult(TypedDict):
    name: str
    score_per_hole: Interval
    win_rate: Interval
    histogram: dict[str, int]


class Margin(TypedDict):
    better: str
    worse: str
    points_per_hole: Interval
    clear: bool


class PositionResult(TypedDict):
    from_dealer: int
    score_per_hole: Interval
    edge: Interval


class TurnOrderResult(TypedDict):
    """`order` is 1 for whoever had the hole's first turn."""

    order: int
    score_per_hole: Interval
    edge: Interval


class Report(TypedDict):
    rules: str
    seed: int
    partial: bool
    samples: int
    games: int
    holes: int
    capped_holes: int
    capped_games: int
    turns_per_hole: float
    players: list[PlayerResult]
    margins: list[Margin]
    score_spread: Interval
    histogram: dict[str, int]
    positions: list[PositionResult]
    closer_lowest: Interval | None
    closer_tied: Interval | None
    patterns: dict[str, Interval]
    turn_order: list[TurnOrderResult]
    by_chance: dict[str, float]


def report(outcome: RunResult) -> Report:
    figures = Figures(outcome)
    lowest, tied = figures.closer(batch.CLOSER_LOWEST), figures.closer(batch.CLOSER_TIED)
    return {
        "rules": figures.rules.name,
        "seed": outcome.plan.seed,
        "partial": outcome.is_partial,
        "samples": outcome.tally.samples,
        "games": figures.count(batch.GAMES),
        "holes": figures.count(batch.HOLES),
        "capped_holes": figures.count(batch.CAPPED_HOLES),
        "capped_games": figures.count(batch.CAPPED_GAMES),
        "turns_per_hole": figures.turns().interval()["mean"],
        "players": [
            {
                "name": name,
                "score_per_hole": figures.score([player]).interval(),
                "win_rate": figures.win_rate(player).share_interval(),
                "histogram": histogram_data(figures.histograms[player]),
            }
            for player, name in enumerate(figures.names)
        ],
        "margins": _margins(figures),
        "score_spread": figures.spread().interval(),
        "histogram": histogram_data(figures.histogram()),
        "positions": [
            {
                "from_dealer": position + 1,
                "score_per_hole": figures.position_score(position).interval(),
                "edge": figures.position_edge(position).interval(),
            }
            for position in range(len(figures.players))
        ],
        "closer_lowest": lowest.share_interval() if lowest else None,
        "closer_tied": tied.share_interval() if tied else None,
        "patterns": {name: share.share_interval() for name, share in figures.patterns().items()},
        "turn_order": [
            {
                "order": position + 1,
                "score_per_hole": figures.position_score(position, from_first=True).interval(),
                "edge": figures.position_edge(position, from_first=True).interval(),
            }
            for position in range(len(figures.players))
        ],
        "by_chance": {"win_rate": figures.by_chance},
    }


def histogram_data(histogram: Counter[int]) -> dict[str, int]:
    return {str(score): holes for score, holes in sorted(histogram.items())}


def _margins(figures: Figures) -> list[Margin]:
    kinds = [
        [index for index, player in enumerate(figures.players) if player == kind]
        for kind in dict.fromkeys(figures.players)
    ]
    kinds.sort(key=lambda players: figures.score(players).value)
    margins: list[Margin] = []
    for better, worse in combinations(kinds, 2):
        gap = (figures.score(worse) - figures.score(better)).interval()
        margins.append(
            {
                "better": figures.names[better[0]],
                "worse": figures.names[worse[0]],
                "points_per_hole": gap,
                "clear": is_clear(gap),
            }
        )
    return margins
