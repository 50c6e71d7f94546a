"""Results as rows of a spreadsheet: one figure a row."""

from collections.abc import Iterator

from golfcli.simulation.comparison import Comparison
from golfcli.simulation.estimates import Interval
from golfcli.simulation.report import Report


def _ends(interval: Interval | None) -> list[object]:
    return [interval["mean"], interval["low"], interval["high"]] if interval else [None] * 3


def report_rows(report: Report) -> Iterator[list[object]]:
    yield ["figure", "of", "value", "low", "high"]
    for figure, value in report.items():
        if isinstance(value, str | int | float):
            yield [figure, None, value, None, None]
    for player in report["players"]:
        yield ["score_per_hole", player["name"], *_ends(player["score_per_hole"])]
        yield ["win_rate", player["name"], *_ends(player["win_rate"])]
    for margin in report["margins"]:
        yield [
            "margin",
            f"{margin['better']} over {margin['worse']}",
            *_ends(margin["points_per_hole"]),
        ]
    for position in report["positions"]:
        yield ["position_score", position["from_dealer"], *_ends(position["score_per_hole"])]
        yield ["position_edge", position["from_dealer"], *_ends(position["edge"])]
    yield ["score_spread", None, *_ends(report["score_spread"])]
    yield ["closer_lowest", None, *_ends(report["closer_lowest"])]
    yield ["closer_tied", None, *_ends(report["closer_tied"])]
    for name, share in report["patterns"].items():
        yield ["pattern", name, *_ends(share)]
    for score, holes in report["histogram"].items():
        yield ["histogram", int(score), holes, None, None]


def comparison_rows(comparison: Comparison) -> Iterator[list[object]]:
    yield [
        "figure",
        "rules",
        "value",
        "low",
        "high",
        "difference",
        "difference_low",
        "difference_high",
    ]
    for figure, value in comparison.items():
        if isinstance(value, str | int):
            yield [figure, None, value, *[None] * 5]
    for row in comparison["figures"]:
        for rules, each, gap in zip(
            comparison["rules"], row["values"], row["differences"], strict=True
        ):
            yield [row["key"], rules, *_ends(each), *_ends(gap)]
