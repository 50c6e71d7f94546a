"""What a person's judged games say of them: their habits, their level and their bests."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import median_low
from typing import TypedDict

from golfcli.bots.names import BOTS, TOP_LEVEL, strength
from golfcli.coach.mistakes import MistakeKind
from golfcli.history.analysis import Slip
from golfcli.history.career import Appearance

_HOLES_FOR_A_LEVEL = 6


class HabitExample(TypedDict):
    game: int
    hole: int
    turn: int
    layout: str
    what: str
    loss: float


class Habit(TypedDict):
    kind: str
    description: str
    count: int
    loss_per_hole: float
    recent_loss_per_hole: float
    example: HabitExample
    command: str


class Bests(TypedDict):
    """Under one rule set. `game` is the lowest score in a game, of `holes` holes."""

    rules: str
    hole: int | None
    game: int | None
    holes: int | None
    loss_per_hole: float | None
    wins_in_a_row: int
    strongest_bot_beaten: str | None


def habits(name: str, games: Sequence[Appearance]) -> list[Habit]:
    """The one that has cost most of late is first. A slip that two habits could explain is put down
    to the one that could explain more."""
    every = [(game, slip) for game in games for slip in game.play.slips]
    could_explain: defaultdict[str, float] = defaultdict(float)
    for game, slip in every:
        for kind in slip.kinds:
            could_explain[kind] += game.weight * slip.loss
    by_kind: defaultdict[str, list[tuple[Appearance, Slip]]] = defaultdict(list)
    for game, slip in every:
        by_kind[max(slip.kinds, key=could_explain.__getitem__)].append((game, slip))
    holes = sum(game.play.holes for game in games)
    recent_holes = sum(game.weight * game.play.holes for game in games)
    found: list[Habit] = []
    for kind, slips in by_kind.items():
        game, slip = max(slips, key=lambda each: (each[1].is_clear, each[0].weight * each[1].loss))
        recent = sum(game.weight * slip.loss for game, slip in slips)
        drill = ["golf", "drill", "--kind", MistakeKind[kind].typed]
        drill += ["--"] * name.startswith("-") + [name]
        found.append(
            {
                "kind": kind.lower(),
                "description": f"you {MistakeKind[kind].value}",
                "count": len(slips),
                "loss_per_hole": round(sum(slip.loss for _, slip in slips) / holes, 6),
                "recent_loss_per_hole": round(recent / recent_holes, 6),
                "example": {
                    "game": game.number,
                    "hole": slip.hole,
                    "turn": slip.turn,
                    "layout": slip.layout,
                    "what": slip.deed,
                    "loss": round(slip.loss, 2),
                },
                "command": shlex.join(drill),
            }
        )
    return sorted(found, key=lambda habit: -habit["recent_loss_per_hole"])


def level(games: Sequence[Appearance]) -> int | None:
    """The expert's level that gives away as much, of late, or 0 for none. The levels lie evenly
    between the lowest one's loss and the expert's, which is nothing."""
    beginners = sum(game.weight * game.play.beginners_loss for game in games)
    if sum(game.play.holes for game in games) < _HOLES_FOR_A_LEVEL or not beginners:
        return None
    share = sum(game.weight * game.play.loss for game in games) / beginners
    return max(0, round(TOP_LEVEL - (TOP_LEVEL - 1) * share))


def bests(rules: str, games: Sequence[Appearance]) -> Bests:
    """A game that is shorter than most sets no record, since luck counts for more in it."""
    usual = median_low(game.result.holes[game.seat] for game in games)
    full = [game for game in games if game.result.holes[game.seat] >= max(1, usual)]
    scores = [(game.result.points[game.seat], game.result.holes[game.seat]) for game in full]
    points, holes = min(scores, key=lambda each: each[0] / each[1], default=(None, None))
    lowest = [low for game in games if (low := game.result.best_holes[game.seat]) is not None]
    losses = [game.play.loss / game.play.holes for game in full if game.play.holes >= max(1, usual)]
    wins = [game.seat in game.result.winners for game in games]
    beaten = [
        game.result.players[seat]
        for game in games
        for seat in game.result.opponents(game.seat)
        if game.play.holes and game.result.places[game.seat] < game.result.places[seat]
    ]
    return {
        "rules": rules,
        "hole": min(lowest, default=None),
        "game": points,
        "holes": holes,
        "loss_per_hole": round(min(losses), 2) if losses else None,
        "wins_in_a_row": max((len(list(run)) for won, run in groupby(wins) if won), default=0),
        "strongest_bot_beaten": max(filter(BOTS.__contains__, beaten), key=strength, default=None),
    }
