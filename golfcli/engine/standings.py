"""How a game stands, as plain data with the players' names, for all that shows or keeps it."""

from collections.abc import Sequence
from typing import NamedTuple

from golfcli.engine.bits import bits_of
from golfcli.engine.rules import GameRules
from golfcli.engine.scorecard import Scorecard


class SideScores(NamedTuple):
    """`scores` is by hole, with None for one that the side did not play."""

    seats: list[int]
    scores: list[int | None]


class Standings(NamedTuple):
    """`holes`, `totals` and `places` are by seat. The lists after them are of seats."""

    rules: GameRules
    names: Sequence[str]
    sides: list[SideScores]
    holes: list[list[int | None]]
    totals: list[int]
    places: list[int]
    hole_winners: list[list[int]]
    out: list[int]
    left: list[int]
    # Once the game has ended: who was placed first, and who is in a play-off or has won.
    tied: list[int]
    play_off: list[int]
    winners: list[int]
    # None if only a limit ends the game.
    last_hole: int | None


def standings_of(card: Scorecard, names: Sequence[str]) -> Standings:
    sides, seats = card.sides, range(card.players)
    return Standings(
        card.rules.game,
        names,
        [
            SideScores(bits_of(sides.of(side)), card.side_scores(side))
            for side in range(sides.count)
        ],
        card.scores(),
        list(card.totals),
        card.places(),
        card.hole_winners(),
        [seat for seat in seats if card.out_after[seat]],
        bits_of(card.left),
        bits_of(card.tied),
        bits_of(card.dealt_in) if card.is_play_off() else [],
        card.winners(),
        card.last_hole() if card.planned_holes else None,
    )
