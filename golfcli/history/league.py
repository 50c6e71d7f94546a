"""A league table over finished games and sheets, with a rating."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain
from math import inf
from typing import NamedTuple, TypedDict

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from golfcli.bots.seats import shown_names
from golfcli.history.selection import usual_spellings
from golfcli.library.results import GameResult, as_number
from golfcli.words import name_key

# The model's skill starts at 25. This puts it on a scale that reads like a chess rating.
_FIRST_RATING, _POINTS_FOR_A_UNIT_OF_SKILL = 1500, 20


class LeagueRow(TypedDict):
    name: str
    games: int
    wins: float
    holes: int
    score_per_hole: float | None
    rating: float
    best: int | None


def _score(row: LeagueRow) -> float:
    return inf if row["score_per_hole"] is None else row["score_per_hole"]


ORDERS: dict[str, Callable[[LeagueRow], tuple[float, ...]]] = {
    "wins": lambda row: (-row["wins"], _score(row)),
    "rating": lambda row: (-row["rating"],),
    "score": lambda row: (_score(row), -row["wins"]),
}


class League(NamedTuple):
    """`ratings` has each player's at the start and after each game, or None before they came."""

    rows: list[LeagueRow]
    places: list[int]
    ratings: dict[str, list[float | None]]


def league(results: Sequence[GameResult], order: str) -> League:
    """`results` are in date order."""
    tables = [(result, _names(result)) for result in results]
    spellings = usual_spellings(name for _, names in tables for name in names.values())
    seats: dict[str, list[tuple[GameResult, int]]] = defaultdict(list)
    places = []
    for result, names in tables:
        for seat, name in names.items():
            seats[spellings[name_key(name)]].append((result, seat))
        sides = ([seat for seat in side if seat in names] for side in result.sides)
        places.append(
            {
                tuple(spellings[name_key(names[seat])] for seat in side): result.places[side[0]]
                for side in sides
                if side
            }
        )
    ratings = _ratings(places)
    rows = [_row(name, seats[name], ratings[name][-1] or 0) for name in sorted(seats, key=name_key)]
    rows.sort(key=ORDERS[order])
    keys = list(map(ORDERS[order], rows))
    return League(rows, [keys.index(key) + 1 for key in keys], ratings)


def _names(result: GameResult) -> dict[int, str]:
    """The first bot of a kind keeps its plain name, so that it is one row at any size of table."""
    names: dict[int, str] = {}
    keys = []
    for seat, player in enumerate(result.players):
        name = player if seat in result.people else shown_names([player])[0]
        keys.append(name_key(name))
        if result.took_part(seat):
            names[seat] = name if keys.count(keys[-1]) == 1 else f"{name} {keys.count(keys[-1])}"
    return names


def _ratings(games: Sequence[dict[tuple[str, ...], int]]) -> dict[str, list[float | None]]:
    """From the sides' places in each game."""
    model = BradleyTerryFull()
    skills: defaultdict[str, BradleyTerryFullRating] = defaultdict(model.rating)
    ratings: dict[str, list[float | None]] = {}
    for number, places in enumerate(games):
        teams = [[skills[name] for name in side] for side in places]
        rated = model.rate(teams, ranks=list(places.values())) if teams[1:] else teams
        for name, skill in zip(chain(*places), chain(*rated), strict=True):
            skills[name] = skill
            history = ratings.setdefault(name, [*[None] * number, _FIRST_RATING])
            history += [history[-1]] * (number + 1 - len(history))
            history.append(
                round(_FIRST_RATING + _POINTS_FOR_A_UNIT_OF_SKILL * (skill.mu - model.mu), 1)
            )
    return {
        name: each + [each[-1]] * (len(games) + 1 - len(each)) for name, each in ratings.items()
    }


def _row(name: str, seats: list[tuple[GameResult, int]], rating: float) -> LeagueRow:
    holes = sum(result.holes[seat] for result, seat in seats)
    points = sum(result.points[seat] for result, seat in seats)
    # The total of somebody who left early is no final total.
    totals = [
        result.totals[seat]
        for result, seat in seats
        if result.counts_points and seat not in result.left
    ]
    return {
        "name": name,
        "games": len(seats),
        "wins": as_number(sum((result.win(seat) for result, seat in seats), Fraction())),
        "holes": holes,
        "score_per_hole": round(points / holes, 6) if holes else None,
        "rating": rating,
        "best": min(totals, default=None),
    }
