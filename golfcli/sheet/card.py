"""The running card, and what stands under it."""

from collections.abc import Iterator

from rich.text import Text

from golfcli.display.charts import line_chart
from golfcli.display.scores import game_over, named, scorecard, who_plays_on
from golfcli.display.screen import Lines, Screen
from golfcli.engine.bits import has
from golfcli.engine.standings import Standings
from golfcli.sheet.tally import Tally
from golfcli.words import counted, listed, printable


def card(screen: Screen, tally: Tally, shown_before: Tally | None = None) -> Lines:
    """Notes on players that were under the card `shown_before` are not repeated."""
    standings = tally.standings()
    lines = scorecard(screen, standings)
    if tally.is_over and tally.holes_played > 1 and screen.is_terminal and not screen.sentences:
        leaders_first = sorted(standings.sides, key=lambda side: standings.places[side.seats[0]])
        series = {
            named(standings, seats): [totals[seats[0]] for totals in tally.running_totals]
            for seats, _ in leaders_first
        }
        chart = line_chart(screen, series, "Start", "End")
        lines = [Text("Running totals", "bold"), *chart, Text(), *lines]
    said = list(about_players(shown_before)) if shown_before else []
    notes = [each for each in about_players(tally) if each not in said]
    for sentences in *notes, _status(tally, standings):
        lines += screen.wrapped(sentences)
    return lines


def uncounted(tally: Tally) -> str:
    """Why some holes on the sheet are not in its totals, if any are not."""
    later = len(tally.sheet.holes) - tally.holes_played
    if tally.is_over:
        return f"{counted(later, 'later hole')} will not count." if later else ""
    return "The later holes count once this one is complete." if later > 1 else ""


def about_players(tally: Tally) -> Iterator[str]:
    """Why a total is not the sum of its row."""
    uncounted_seats = tally.uncounted_seats()
    for seat, (player, charge) in enumerate(zip(tally.sheet.players, tally.charges, strict=True)):
        facts = {
            f"joined with {player.start}": player.start is not None,
            f"has a handicap of {player.handicap}": player.handicap != 0,
            f"is charged {charge} for missed holes": charge != 0,
            "has left": has(tally.card.left, seat),
            "was not dealt into some holes, whose scores do not count": seat in uncounted_seats,
        }
        if any(facts.values()):
            yield f"{printable(player.name)} {listed(fact for fact in facts if facts[fact])}."


def _status(tally: Tally, standings: Standings) -> str:
    if tally.is_over:
        return f"{game_over(tally.card, standings)} {uncounted(tally)}"
    sheet, number = tally.sheet, tally.open_hole
    names = [printable(name) for name in sheet.names]
    length = f" of {sheet.planned_holes}" * bool(sheet.planned_holes and not tally.card.tied)
    deal = f"Hole {number}{length}: {names[tally.dealer()]} deals."
    status = " ".join([*who_plays_on(standings), deal])
    if entries := sheet.hole(number).entries:
        entered = listed(
            f"{names[seat]} {entry.score if entry else 'sits out'}"
            for seat, entry in sorted(entries.items())
        )
        status += f" Entered: {entered}." + ("" if tally.waiting_for() else " Who closed?")
    return f"{status} {uncounted(tally)}"
