"""Scores explained, and the running scorecard."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from golfcli.display.cards import Panel, draw_panels, marks_for, match_letter
from golfcli.display.screen import Lines, Screen, columns
from golfcli.notation.explanation import Explanation
from golfcli.words import counted, listed, printable


def panel_of(explanation: Explanation, width: int) -> Panel:
    return Panel(explanation.cards, width, explanation.name, marks=marks_for(explanation.matches))


def itemised(screen: Screen, explanation: Explanation, width: int) -> Lines:
    """The grid, then one row for each item, and their sum."""
    table = columns("", "", "", left=2)

    def cards(cells: Sequence[int]) -> Text:
        return Text(" ").join(screen.card(explanation.cards[cell]) for cell in cells)

    for index, match in enumerate(explanation.matches):
        notes = [("wild", match.wild), ("bonus", match.points != 0 and not match.replaces_values)]
        notes.append((f"{match.opponents:+} for each opponent", match.opponents != 0))
        noted = ", ".join(note for note, holds in notes if holds)
        label = Text.assemble((f"{match_letter(index)} ", "green"), printable(match.pattern))
        table.add_row(
            label, cards(match.cells) + (f" ({noted})" if noted else ""), str(match.points)
        )
    for cell, points in explanation.values.items():
        table.add_row(f"  cell {cell + 1}", cards([cell]), str(points))
    if explanation.hidden:
        table.add_row("  hidden", counted(explanation.hidden, "card"), "0")
    for reason, points in explanation.adjustments:
        table.add_row("  adjusted", reason, f"{points:+}")
    table.add_row("Total", "", str(explanation.total), style="bold")
    return [*draw_panels(screen, [panel_of(explanation, width)]), *screen.render(table)]


def summed(screen: Screen, explanation: Explanation) -> Lines:
    """The same items on one line."""
    items = [(match.points, printable(match.pattern)) for match in explanation.matches]
    items += [(points, "") for points in explanation.values.values()]
    items += [(points, reason) for reason, points in explanation.adjustments]
    plus, minus, equals = (
        (" plus ", " minus ", " is ") if screen.sentences else (" + ", " - ", " = ")
    )
    line = Text.assemble((printable(explanation.name), "bold"), " scored ")
    for index, (points, reason) in enumerate(items or [(0, "")]):
        line += f"{minus if points < 0 else plus}{abs(points)}" if index else str(points)
        line.append(f" ({reason})" if reason else "", "green")
    line.append(f"{equals}{explanation.total}", "bold")
    return screen.wrapped(line, 2)


class Standings(NamedTuple):
    """`holes` has each finished hole's scores by seat."""

    names: Sequence[str]
    holes: Sequence[Sequence[int]]
    totals: Sequence[int]


def scorecard(screen: Screen, standings: Standings) -> Lines:
    """Players down the side and holes along the top. Early holes fold into one column to fit."""
    names = [printable(name) for name in standings.names]
    holes, totals = standings.holes, standings.totals
    if screen.sentences:
        played = counted(len(holes), "hole")
        said = zip(names, totals, strict=True)
        return [Text(f"After {played}, the total for {name} is {total}.") for name, total in said]
    cell = 2 + max(
        len(str(number)) for number in [len(holes), *(s for hole in holes for s in hole)]
    )
    room = max(1, (screen.width - min(20, max(map(cell_len, [*names, "Hole"]))) - 7) // cell)
    folded = 0 if len(holes) <= room else len(holes) - max(1, room - 2)
    early = [f"1-{folded}"] if folded else []
    table = columns("Hole", *early, *map(str, range(folded + 1, len(holes) + 1)), "Total")
    for seat, name in enumerate(names):
        row = [Text(str(sum(hole[seat] for hole in holes[:folded])))] if folded else []
        row += [
            Text(str(hole[seat]), "green" if hole[seat] == min(hole) else "")
            for hole in holes[folded:]
        ]
        leads = bool(holes) and totals[seat] == min(totals)
        table.add_row(Text(name), *row, Text(str(totals[seat]), "bold green" if leads else "bold"))
    return screen.render(table)


def verdict(standings: Standings) -> str:
    lowest = min(standings.totals)
    winners = [
        printable(n)
        for n, total in zip(standings.names, standings.totals, strict=True)
        if total == lowest
    ]
    return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'} with {lowest}."
