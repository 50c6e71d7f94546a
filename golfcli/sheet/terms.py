"""What a sheet says besides its entries, as one number for each player. JSON and CSV both keep
it in this form."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from golfcli.errors import InputError
from golfcli.notation.changes import MAX_SCORE
from golfcli.sheet.model import Deal, Player, Sheet

# Each term's key in JSON, and the label of its row in CSV.
LABELS = {
    "handicap": "Handicap",
    "start": "Joined with",
    "first_hole": "Joined at hole",
    "last_hole": "Left after hole",
    "dealt": "Dealer of hole",
    "length": "Holes in the game",
    "ended": "Ended after hole",
}
# Those that are the same for every player.
GAME_TERMS = ("length", "ended")
Terms = Mapping[str, Sequence[object]]
_LEAST = {"first_hole": 1, "last_hole": 0, "dealt": 1, "length": 1, "ended": 1}


def terms_of(sheet: Sheet) -> Terms:
    """Only those that the sheet uses."""
    players, deal = sheet.players, sheet.named_deal
    seats = range(len(players))
    terms: Terms = {
        "handicap": [player.handicap or None for player in players],
        "start": [player.start for player in players],
        "first_hole": [None if each.start is None else each.first_hole for each in players],
        "last_hole": [player.last_hole for player in players],
        "dealt": [deal.hole if deal and deal.seat == seat else None for seat in seats],
        "length": [sheet.length for _ in seats],
        "ended": [sheet.ended_after for _ in seats],
    }
    return {key: row for key, row in terms.items() if any(each is not None for each in row)}


def with_terms(sheet: Sheet, terms: Terms) -> Sheet:
    given: dict[str, dict[int, int]] = {key: {} for key in LABELS}
    for key in terms.keys() & LABELS.keys():
        for seat, number in enumerate(terms[key]):
            if number is None:
                continue
            if (
                not isinstance(number, int)
                or not _LEAST.get(key, -MAX_SCORE) <= number <= MAX_SCORE
            ):
                raise InputError(f"'{LABELS[key]}' cannot be {number!r}")
            given[key][seat] = number
    players = tuple(
        Player(
            player.name,
            given["handicap"].get(seat, 0),
            given["start"].get(seat),
            given["first_hole"].get(seat, 1),
            given["last_hole"].get(seat, player.last_hole),
        )
        for seat, player in enumerate(sheet.players)
    )
    if all(player.last_hole is not None for player in players):
        raise InputError("every player has left")
    deals = [Deal(hole, seat) for seat, hole in given["dealt"].items() if seat < len(players)]
    return replace(
        sheet,
        players=players,
        length=max(given["length"].values(), default=None),
        ended_after=max(given["ended"].values(), default=None),
        named_deal=max(deals, default=sheet.named_deal),
    )
