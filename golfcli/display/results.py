"""Simulations and comparisons as tables, with their findings in words."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.rules import MAX_HOLES
from golfcli.simulation.comparison import Comparison, Difference, Row, position_name
from golfcli.simulation.estimates import Interval
from golfcli.simulation.report import Margin, Report
from golfcli.words import counted, printable

_BARS = 14
_LABEL_WIDTH = 32
_FIGURE_WIDTH = 16
_PARTIAL = Text("PARTIAL: stopped early, so these are the games played so far.", "bold")


def _number(value: float, is_share: bool, sign: str = "") -> str:
    return f"{value:{sign}.1%}" if is_share else f"{value:{sign}.2f}"


def _ends(interval: Interval, is_share: bool = False, sign: str = "") -> str:
    low, high = interval["low"], interval["high"]
    if low is None or high is None:
        return "too few games"
    return f"{_number(low, is_share, sign)} to {_number(high, is_share, sign)}"


def _estimate(interval: Interval, is_share: bool = False, sign: str = "") -> Text:
    mean = _number(interval["mean"], is_share, sign)
    return Text.assemble(mean, (f" ({_ends(interval, is_share, sign)})", "dim"))


def show_simulation(screen: Screen, report: Report) -> None:
    title = (
        f"{printable(report['rules'])}: {counted(report['games'], 'game')}, "
        f"{counted(report['holes'], 'hole')}, seed {report['seed']}. Intervals are 95%."
    )
    players = columns("Player", "Points a hole", "Games won")
    for player in report["players"]:
        name = Text(printable(player["name"]))
        players.add_row(
            name, _estimate(player["score_per_hole"]), _estimate(player["win_rate"], True)
        )
    positions = columns("Position", "Points a hole", "Edge over the others")
    for each in report["positions"]:
        name = Text(position_name(each["from_dealer"], len(report["positions"])))
        positions.add_row(
            name, _estimate(each["score_per_hole"]), _estimate(each["edge"], sign="+")
        )
    parts = [
        [*([_PARTIAL] if report["partial"] else []), *screen.wrapped(title)],
        screen.render(players),
        [line for margin in report["margins"] for line in screen.wrapped(_margin(margin), 2)],
        screen.render(positions),
        [line for fact in _facts(report) for line in screen.wrapped(fact, 2)],
        _histogram(screen, report),
    ]
    screen.show([line for part in parts if part for line in (Text(), *part)][1:])


def _margin(margin: Margin) -> str:
    better, worse, gap = (
        printable(margin["better"]),
        printable(margin["worse"]),
        margin["points_per_hole"],
    )
    finding = "clear of the noise" if margin["clear"] else "within the noise, so play more games"
    return f"{better} beats {worse} by {gap['mean']:.2f} points a hole ({_ends(gap)}): {finding}."


def _facts(report: Report) -> Iterator[Text]:
    yield Text(f"A hole takes {report['turns_per_hole']:.1f} turns, counting every player's.")
    lowest, tied = report["closer_lowest"], report["closer_tied"]
    if lowest and tied:
        ties = f" of closed holes, and ties for lowest in {tied['mean']:.1%}."
        yield Text.assemble("The closer is lowest in ", _estimate(lowest, True), ties)
    for name, share in report["patterns"].items():
        yield Text.assemble(
            f"The pattern {printable(name)} fires in ", _estimate(share, True), " of layouts."
        )
    if capped := report["capped_holes"]:
        share_capped = f"{counted(capped, 'hole')} ({capped / report['holes']:.1%})"
        yield Text(f"The turn limit stopped {share_capped} that nobody closed.", "bold")
    else:
        yield Text("The turn limit stopped no hole.")
    if games := report["capped_games"]:
        yield Text(f"{counted(games, 'game')} ended only by reaching {MAX_HOLES:,} holes.", "bold")


def _histogram(screen: Screen, report: Report) -> Lines:
    scores = {int(score): holes for score, holes in report["histogram"].items()}
    rough = (max(scores) - min(scores)) / _BARS
    step = next(s for power in range(20) for base in (1, 2, 5) if (s := base * 10**power) >= rough)
    bins: Counter[int] = Counter()
    for score, holes in scores.items():
        bins[score // step] += holes
    labels = {
        each: f"{each * step} to {each * step + step - 1}" if step > 1 else str(each)
        for each in range(min(bins), max(bins) + 1)
    }
    indent = max(map(len, labels.values()))
    longest = max(5, min(50, screen.width - indent - 9))
    lines = [
        Text.assemble("Scores for a hole: standard deviation ", _estimate(report["score_spread"]))
    ]
    for each, label in labels.items():
        bar = screen.symbol("█", "#") * round(longest * bins[each] / max(bins.values()))
        lines.append(
            Text.assemble(f"{label:>{indent}} {bins[each] / bins.total():6.1%} ", (bar, "cyan"))
        )
    return lines


def show_comparison(screen: Screen, comparison: Comparison) -> None:
    names = [printable(name) for name in comparison["rules"]]
    title = (
        f"{counted(comparison['games'], 'game')} of {comparison['players']} "
        f"{printable(comparison['bot'])} players under each, seed {comparison['seed']}. "
        "Intervals are 95%."
    )
    lines = [*([_PARTIAL] if comparison["partial"] else []), *screen.wrapped(title)]
    across = max(1, (screen.width - _LABEL_WIDTH) // max(_FIGURE_WIDTH, *map(len, names)) - 1)
    for start in range(1, len(names), across):
        shown = [0, *range(start, min(start + across, len(names)))]
        table = columns(" ", *(names[index] for index in shown))
        for row in comparison["figures"]:
            values = [row["values"][index] for index in shown]
            differences = [row["differences"][index] for index in shown]
            table.add_row(
                Text(printable(row["label"])), *(_brief(screen, each, row) for each in values)
            )
            if any(each and (each["mean"] or each["high"]) for each in differences):
                table.add_row("  difference", *(_brief(screen, each, row) for each in differences))
        lines += [Text(), *screen.render(table)]
    note = f"Each difference is from {names[0]}. * marks one that is clear of the noise."
    screen.show([*lines, Text(), *screen.wrapped(note)])


def _brief(screen: Screen, figure: Interval | Difference | None, row: Row) -> Text:
    """A figure and the longer arm of its interval."""
    if figure is None:
        return Text()
    mean, low, high = figure["mean"], figure["low"], figure["high"]
    reach = (
        "?"
        if low is None or high is None
        else _number(max(mean - low, high - mean), row["is_share"])
    )
    is_clear = dict(figure).get("clear")
    return Text.assemble(
        ("* " if is_clear else "", "bold"),
        (
            _number(mean, row["is_share"], "" if is_clear is None else "+"),
            "bold" if is_clear else "",
        ),
        (f" {screen.symbol('±', '+/-')}{reach}", "dim"),
    )
