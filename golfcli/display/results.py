"""Simulations and comparisons as tables, with their findings in words."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from golfcli.bots.names import LEVELS
from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.simulation.comparison import Comparison, FigureRow, PairedDifference
from golfcli.simulation.estimates import Interval, is_clear
from golfcli.simulation.report import Margin, Report
from golfcli.words import counted, listed, printable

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


def show_simulation(screen: Screen, report: Report, rules: Rules) -> None:
    title = (
        f"{printable(report['rules'])}: {counted(report['games'], 'game')}, "
        f"{counted(report['holes'], 'hole')}, seed {report['seed']}. Intervals are 95%."
    )
    positions = columns("Position", "Points a hole", "Edge over the others")
    for each in report["turn_order"]:
        name = Text(_in_order(each["order"], len(report["turn_order"])))
        positions.add_row(
            name, _estimate(each["score_per_hole"]), _estimate(each["edge"], sign="+")
        )
    parts = [
        [*([_PARTIAL] if report["partial"] else []), *screen.wrapped(title)],
        _players(screen, report, rules),
        [line for margin in report["margins"] for line in screen.wrapped(_margin(margin), 2)],
        [*screen.render(positions), *screen.wrapped(_going_first(report, rules), 2)],
        [line for fact in _facts(report) for line in screen.wrapped(fact, 2)],
        _histogram(screen, report),
    ]
    screen.show([line for part in parts if part for line in (Text(), *part)][1:])


def _players(screen: Screen, report: Report, rules: Rules) -> Lines:
    """With one kind of bot nothing is rotated, so each row is a seat."""
    players = report["players"]
    are_seats = not report["margins"]
    table = columns("Seat" if are_seats else "Player", "Points a hole", "Games won")
    for seat, player in enumerate(players, 1):
        name = printable(player["name"])
        table.add_row(
            Text(f"{name} in seat {seat}" if are_seats else name),
            _estimate(player["score_per_hole"]),
            _estimate(player["win_rate"], True),
        )
    note = f"Chance alone would win {report['by_chance']['win_rate']:.1%} of the games."
    holes = rules.game.holes_for(len(players))
    if teams := rules.game.teams:
        note += f" Rows that are {teams} apart are partners, and each has the team's wins."
    if are_seats:
        note += " These rows are seats, and the last seat deals first."
        if holes is None or rules.game.limit is not None:
            note += " A game can end before the deal has gone round, so the seats are not alike."
        elif holes % len(players):
            note += f" With {counted(holes, 'deal')} among {len(players)}, the seats are not alike."
    return [*screen.render(table), *screen.wrapped(note, 2)]


def _in_order(order: int, players: int) -> str:
    return "first" if order == 1 else "last" if order == players else f"{order - 1} after the first"


def _going_first(report: Report, rules: Rules) -> str:
    edge = report["turn_order"][0]["edge"]
    size = f"{abs(edge['mean']):.2f} points a hole"
    if not is_clear(edge):
        return f"Going first makes no clear difference: its edge is {_ends(edge, sign='+')}."
    verdict = f"Going first is {'an advantage' if edge['mean'] > 0 else 'a disadvantage'}: {size}."
    if rules.setup.first_depends_on_cards:
        verdict += " That includes the cards that can make a player go first."
    elif (
        rules.setup.first in ("last-winner", "left-of-closer", "highest-total")
        and report["margins"]
    ):
        verdict += " That includes the skill that makes a player go first."
    return verdict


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
        f"{printable(comparison['bot'])} players{' under each' * (len(names) > 1)}, "
        f"seed {comparison['seed']}. "
        "Intervals are 95%."
    )
    lines = [_PARTIAL] if comparison["partial"] else []
    for index, (name, said) in enumerate(zip(names, comparison["findings"], strict=True)):
        lines += screen.wrapped(Text(f"{name}, with {comparison['players']} players:", "bold"))
        # Of many rule sets, the later ones get only how they differ, and what never comes up.
        for sentence in [said[0], said[-1]] if index and len(names) > 2 else said:
            lines += screen.wrapped(f"- {sentence}", 2)
        lines.append(Text())
    lines += screen.wrapped(title)
    across = max(1, (screen.width - _LABEL_WIDTH) // max(_FIGURE_WIDTH, *map(len, names)) - 1)
    for start in range(1, max(2, len(names)), across):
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
    lines.append(Text())
    screen.show([*lines, *(line for note in _notes(comparison) for line in screen.wrapped(note))])


def _notes(comparison: Comparison) -> Iterator[Text]:
    shares = [f"{share:.1%}" for share in comparison["skill_by_chance"]]
    chance = listed(shares) + ", in that order," if len(set(shares)) > 1 else shares[0]
    is_alone = len(comparison["rules"]) == 1
    if not is_alone:
        yield Text(
            f"Each difference is from {printable(comparison['rules'][0])}. * marks one that is "
            "clear of the noise, allowing for the number of rows."
        )
    yield Text(f"In the test of skill, chance alone would win {chance} of the games.")
    bots_by_keys: dict[str, list[str]] = {}
    for bot, keys in comparison["ignored"].items():
        bots_by_keys.setdefault(printable(listed(keys)), []).append(bot)
    for ignored, bots in bots_by_keys.items():
        remedy = "" if set(bots) & set(LEVELS) else " Try --bot expert --stronger expert."
        yield Text(
            f"The rules {'use' if is_alone else 'differ in'} {ignored}, which {listed(bots)} "
            f"{'ignores' if len(bots) == 1 else 'ignore'}. A player who adapts could change these "
            f"figures, even in sign.{remedy}",
            "bold",
        )


def _brief(screen: Screen, figure: Interval | PairedDifference | None, row: FigureRow) -> Text:
    """A figure and the longer arm of its interval."""
    if figure is None:
        return Text()
    mean, low, high = figure["mean"], figure["low"], figure["high"]
    reach = (
        "?"
        if low is None or high is None
        else _number(max(mean - low, high - mean), row["is_share"])
    )
    is_starred = dict(figure).get("clear")
    return Text.assemble(
        ("* " if is_starred else "", "bold"),
        (
            _number(mean, row["is_share"], "" if is_starred is None else "+"),
            "bold" if is_starred else "",
        ),
        (f" {screen.symbol('±', '+/-')}{reach}", "dim"),
    )
