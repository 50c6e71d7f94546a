"""Scores explained, and the running scorecard."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64
from rich.cells import cell_len
from rich.text import Text

from golfcli.display.cards import Panel, draw_panels, marks_for, match_letter
from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import MAX_HOLES, GameRules, Rules
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.standings import Standings, standings_of
from golfcli.notation.explanation import Explanation
from golfcli.notation.spreadsheet import DASH
from golfcli.words import YOU, counted, listed, printable

TOTAL_HEADINGS = {"points": "Total", "holes-won": "Won", "holes-lost": "Lost"}
_TIE_BREAKS = {
    "closer": "A tie goes to whoever closed the last hole.",
    "not-closer": "A tie goes against whoever closed the last hole.",
    "countback": "It was broken by countback, from the last hole.",
    "play-off": "It was broken by a play-off.",
}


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


def scorecard(screen: Screen, standings: Standings) -> Lines:
    """Players down the side and holes along the top. Early holes fold into one column to fit."""
    holes, heading = len(standings.holes), TOTAL_HEADINGS[standings.rules.count]
    if screen.sentences:
        played, is_points = counted(holes, "hole"), standings.rules.count == "points"
        figure = "total" if is_points else f"number of holes {heading.lower()}"
        return [
            Text(f"After {played}, the {figure} for {who} is {standings.totals[side.seats[0]]}.")
            for side in standings.sides
            for who in [named(standings, side.seats)]
        ]
    rows = list(_rows(standings))
    cell = 2 + max(len(str(each or 0)) for row in rows for each in [holes, *row.scores])
    widest = max(cell_len(label) for label in ["Hole", *(row.label for row in rows)])
    room = max(1, (screen.width - min(20, widest) - 7) // cell)
    folded = 0 if holes <= room else holes - max(1, room - 2)
    early = [f"1-{folded}"] if folded else []
    table = columns("Hole", *early, *map(str, range(folded + 1, holes + 1)), heading)
    for label, seat, scores, is_side in rows:
        cells = [Text(str(sum(score or 0 for score in scores[:folded])))] if folded else []
        cells += [
            Text(DASH if score is None else str(score), "green" * (is_side and seat in winners))
            for score, winners in list(zip(scores, standings.hole_winners, strict=True))[folded:]
        ]
        leads = holes > 0 and standings.places[seat] == 1
        total = Text(str(standings.totals[seat]) * is_side, "bold green" if leads else "bold")
        is_gone = seat in (*standings.out, *standings.left) and not leads
        table.add_row(Text(label), *cells, total, style="dim" * is_gone)
    return screen.render(table)


class _CardRow(NamedTuple):
    label: str
    seat: int
    scores: list[int | None]
    is_side: bool


def _rows(standings: Standings) -> Iterator[_CardRow]:
    """A team's row has its players' under it."""
    for number, (seats, scores) in enumerate(standings.sides, 1):
        label = f"Team {number}" if seats[1:] else named(standings, seats)
        yield _CardRow(label, seats[0], scores, True)
        for seat in seats if seats[1:] else []:
            own = [hole[seat] for hole in standings.holes]
            yield _CardRow(f"  {named(standings, [seat])}", seat, own, False)


def named(standings: Standings, seats: Collection[int]) -> str:
    """Partners stand together, as in "Ann and Cy, and Bob and Di"."""
    sides = [side.seats for side in standings.sides if side.seats[0] in seats]
    if len(sides) > 1 and standings.rules.teams:
        return ", and ".join(named(standings, side) for side in sides)
    return listed(printable(standings.names[seat]) for seat in seats)


def are_out(standings: Standings, seats: Sequence[int]) -> str:
    is_one = not seats[1:] and standings.names[seats[0]] != YOU
    return f"{named(standings, seats)} {'is' if is_one else 'are'} out."


def who_plays_on(standings: Standings) -> Iterator[str]:
    """Who is out, and who is in a play-off."""
    if out := [seat for seat in standings.out if seat not in standings.tied]:
        yield are_out(standings, out)
    if standings.play_off:
        yield f"{named(standings, standings.play_off)} are tied, and have a play-off."


def absences(standings: Standings) -> list[str]:
    """Why some seats are not dealt in."""
    left = [f"{named(standings, standings.left)} left the game."] if standings.left else []
    return [*left, *who_plays_on(standings)]


def game_over(card: Scorecard, standings: Standings) -> str:
    said = f"Game over. {verdict(standings)}"
    if card.stopped_at_max_holes():
        said += f" No game goes past {MAX_HOLES:,} holes, so this one ends here."
    return said


def verdict(standings: Standings) -> str:
    winners, rules = standings.winners, standings.rules
    is_shared = sum(side.seats[0] in winners for side in standings.sides) > 1
    outcome = f"{named(standings, winners)} {'shared the win' if is_shared else 'won'}"
    total = standings.totals[winners[0]]
    figure = counted(total, "hole") + " lost" * (rules.count == "holes-lost")
    said = f"{outcome} with {total if rules.count == 'points' else figure}"
    if beaten := [seat for seat in standings.tied if seat not in winners]:
        return f"{said}, after a tie with {named(standings, beaten)}. {_TIE_BREAKS[rules.tie]}"
    return f"{said}."


def hole_verdict(rules: Rules, explanations: Sequence[Explanation]) -> str:
    """Who won a hole that stands alone, with no rule of the game but its teams."""
    game = GameRules(holes=1, teams=rules.game.teams, team_score=rules.game.team_score)
    card = Scorecard(replace(rules, game=game), len(explanations))
    card.add_hole(vec[i64]([each.total for each in explanations]), 0, NOBODY)
    return verdict(standings_of(card, [each.name for each in explanations]))
