"""The running card, and what stands under it."""

from collections.abc import Iterator

from rich.text import Text

from golfcli.display.charts import line_chart
from golfcli.display.scores import scorecard, verdict
from golfcli.display.screen import Lines, Screen
from golfcli.sheet.tally import Tally
from golfcli.words import counted, listed, printable


def card(screen: Screen, tally: Tally, shown_before: Tally | None = None) -> Lines:
    """Notes on players that were under the card `shown_before` are not repeated."""
    lines = scorecard(screen, tally.standings())
    if tally.is_over and tally.holes_played > 1 and screen.is_terminal and not screen.sentences:
        series = dict(zip(tally.sheet.names, zip(*tally.running_totals, strict=True), strict=True))
        leaders_first = sorted(series, key=lambda name: series[name][-1])
        chart = line_chart(screen, {name: series[name] for name in leaders_first}, "Start", "End")
        lines = [Text("Running totals", "bold"), *chart, Text(), *lines]
    said = list(about_players(shown_before)) if shown_before else []
    for sentences in *(each for each in about_players(tally) if each not in said), _status(tally):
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
    for player, charge in zip(tally.sheet.players, tally.charges, strict=True):
        facts = {
            f"joined with {player.start}": player.start is not None,
            f"has a handicap of {player.handicap}": player.handicap != 0,
            f"is charged {charge} for missed holes": charge != 0,
            "has left": not player.is_at(tally.open_hole),
        }
        if any(facts.values()):
            yield f"{printable(player.name)} {listed(fact for fact in facts if facts[fact])}."


def _status(tally: Tally) -> str:
    if tally.is_over:
        return f"Game over. {verdict(tally.standings())} {uncounted(tally)}"
    sheet, number = tally.sheet, tally.open_hole
    names = [printable(name) for name in sheet.names]
    length = f" of {sheet.planned_holes}" if sheet.planned_holes else ""
    status = f"Hole {number}{length}: {names[tally.dealer()]} deals."
    if entries := sheet.hole(number).entries:
        entered = listed(
            f"{names[seat]} {entry.score if entry else 'sits out'}"
            for seat, entry in sorted(entries.items())
        )
        status += f" Entered: {entered}." + ("" if sheet.waiting_for(number) else " Who closed?")
    return f"{status} {uncounted(tally)}"
