"""Scores explained, and the running scorecard."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from golfcli.display.cards import Panel, draw_panels, marks_for, match_letter
from golfcli.display.screen import Lines, Screen, columns
from golfcli.notation.explanation import Explanation
from golfcli.notation.spreadsheet import DASH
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
        table.add_row(f"  card {cell + 1}", cards([cell]), str(points))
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
    """`holes` has each finished hole's scores by seat, with None for a seat that missed it.
    The seats that have `left` cannot win."""

    names: Sequence[str]
    holes: Sequence[Sequence[int | None]]
    totals: Sequence[int]
    left: Sequence[int] = ()

    def places(self) -> list[int]:
        """From 1, and the same for tied seats. Those who left come after all who stayed."""
        keys = [(seat in self.left, total) for seat, total in enumerate(self.totals)]
        return [1 + sum(other < key for other in keys) for key in keys]

    def leaders(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places()) if place == 1]


def scorecard(screen: Screen, standings: Standings) -> Lines:
    """Players down the side and holes along the top. Early holes fold into one column to fit."""
    names = [printable(name) for name in standings.names]
    holes, totals = standings.holes, standings.totals
    if screen.sentences:
        played = counted(len(holes), "hole")
        said = zip(names, totals, strict=True)
        return [Text(f"After {played}, the total for {name} is {total}.") for name, total in said]
    cell = 2 + max(
        len(str(number)) for number in [len(holes), *(s or 0 for hole in holes for s in hole)]
    )
    room = max(1, (screen.width - min(20, max(map(cell_len, [*names, "Hole"]))) - 7) // cell)
    folded = 0 if len(holes) <= room else len(holes) - max(1, room - 2)
    early = [f"1-{folded}"] if folded else []
    table = columns("Hole", *early, *map(str, range(folded + 1, len(holes) + 1)), "Total")
    for seat, name in enumerate(names):
        row = [Text(str(sum(hole[seat] or 0 for hole in holes[:folded])))] if folded else []
        row += [_score(hole, seat) for hole in holes[folded:]]
        leads = bool(holes) and seat in standings.leaders()
        table.add_row(Text(name), *row, Text(str(totals[seat]), "bold green" if leads else "bold"))
    return screen.render(table)


def _score(hole: Sequence[int | None], seat: int) -> Text:
    if hole[seat] is None:
        return Text(DASH)
    is_lowest = hole[seat] == min(score for score in hole if score is not None)
    return Text(str(hole[seat]), "green" if is_lowest else "")


def verdict(standings: Standings) -> str:
    leaders = standings.leaders()
    winners = [printable(standings.names[seat]) for seat in leaders]
    lowest = standings.totals[leaders[0]]
    return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'} with {lowest}."
