"""The running card, and what stands under it."""

from collections.abc import Iterator

from golfcli.display.scores import scorecard, verdict
from golfcli.display.screen import Lines, Screen
from golfcli.sheet.tally import Tally
from golfcli.words import counted, listed, printable


def card(screen: Screen, tally: Tally) -> Lines:
    lines = scorecard(screen, tally.standings())
    for sentences in *about_players(tally), _status(tally):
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
