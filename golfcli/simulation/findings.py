"""Whether rules are fair, in a few sentences: seats, skill, length, and what never comes up."""

import math
from collections.abc import Collection, Iterator, Mapping

from golfcli.simulation import batch
from golfcli.simulation.figures import Figures
from golfcli.simulation.occurrences import watched
from golfcli.words import counted, listed, printable

# What people take, roughly. The sentence says so.
_SECONDS_A_TURN = 10
_SECONDS_TO_DEAL_AND_SCORE = 60
# By how far the stronger bot's wins are from chance to certainty.
_SKILL = {
    0.6: "Skill decides most games",
    0.3: "Skill counts for a lot",
    0.0: "Skill counts a little",
}
_PLAYERS = {
    "random": "a player who moves at random",
    "casual": "a careless player",
    "greedy": "a careful player",
    "expert": "an expert",
}
_RARER_THAN_ONE_IN = 200
_LEAST_SAMPLES = 30
# For a figure that is clearly lower than under the first rule set, and clearly higher.
_CHANGES = {
    "score_per_hole": ("scores are lower", "scores are higher"),
    "turns_per_hole": ("a hole is shorter", "a hole is longer"),
    "holes_per_game": ("a game has fewer holes", "a game has more holes"),
    "closer_lowest": ("the closer is lowest less often", "the closer is lowest more often"),
    "skill_win_rate": ("skill wins fewer games", "skill wins more games"),
}


def never_came_up(table: Figures, seen: Collection[str]) -> dict[str, str]:
    """By key, in words."""
    patterns = [name for name, share in table.patterns().items() if not share.value]
    rules = {key: each.words for key, each in watched(table.rules).items() if key not in seen}
    return {f"patterns.{name}": f"the pattern {printable(name)}" for name in patterns} | rules


def findings(table: Figures, skill: Figures, unused: Mapping[str, str]) -> list[str]:
    return [_seats(table), _skill(skill), _length(table), " ".join(_unused(table, unused))]


def _seats(table: Figures) -> str:
    players = len(table.names)
    edges = [table.position_edge(position) for position in range(players)]
    best = max(range(players), key=lambda position: edges[position].value)
    if table.samples < _LEAST_SAMPLES:
        return "There were too few games to tell whether a seat has an edge."
    if not edges[best].is_clear_among(players - 1):
        most = max(each.interval()["high"] or 0 for each in edges)
        bound = math.ceil(10 * most + 0.01) / 10
        return f"No seat has a clear edge: none gains as much as {bound} points a hole."
    who = {0: "The player on the dealer's left", players - 1: "The dealer"}
    edge = (
        f"{who.get(best, f'The player {best + 1} seats after the dealer')} has an edge of "
        f"{edges[best].value:.{1 if edges[best].value >= 0.1 else 2}f} points a hole."
    )
    return f"{edge} {_evening_out(table)}"


def _evening_out(table: Figures) -> str:
    """The deal goes round, so whole rounds of it give everybody each seat equally often."""
    players, game = len(table.names), table.rules.game
    holes, played = game.holes_for(players), table.holes_per_game().value
    if holes and holes % players == 0 and played == holes:
        return f"Your {holes} holes even that out, since everybody deals equally often."
    usual = round(played)
    even = sorted({max(1, usual // players) * players, -(-usual // players) * players})
    wins = max((table.win_rate(seat) for seat in range(players)), key=lambda each: each.value)
    cost = ""
    if (wins - table.constant(table.by_chance)).is_clear_among(players - 1):
        cost = f", so one seat wins {wins.value:.0%} of games in place of {table.by_chance:.0%}"
    if played == holes:
        why = f"In {counted(usual, 'hole')} the deal does not go round evenly"
    else:
        why = "A game can end before the deal has gone round"
    return f"{why}{cost}. A game of {listed(even, 'or')} holes would even it out."


def _skill(skill: Figures) -> str:
    wins, chance = skill.win_rate(0), skill.by_chance
    stronger, weaker = (
        f"{_PLAYERS[name]} ({name})" if name in _PLAYERS else printable(name)
        for name in skill.names[:2]
    )
    others = " in every other seat" * (len(skill.names) > 2)
    result = (
        f"{stronger} wins {wins.value:.0%} of games against {weaker}{others}, where chance alone "
        f"would give {chance:.0%}"
    )
    share, interval = (wins.value - chance) / (1 - chance), wins.share_interval()
    verdict = "Skill made no clear difference"
    if (interval["low"] or 0) > chance:
        verdict = next(words for least, words in _SKILL.items() if share >= least)
    # The two usual bots differ only by slips, so they say nothing of deeper play.
    deeper = " For what deeper play is worth, add --stronger expert." * (skill.names[0] == "greedy")
    return f"{verdict}: {result}.{deeper}"


def _length(table: Figures) -> str:
    holes, turns = table.holes_per_game().value, table.turns().value
    minutes = holes * (turns * _SECONDS_A_TURN + _SECONDS_TO_DEAL_AND_SCORE) / 60
    rounded = max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5)
    about = "" if holes == round(holes) else "about "
    said = (
        f"A game takes about {counted(rounded, 'minute')}, at {_SECONDS_A_TURN} seconds a turn: "
        f"{about}{counted(round(holes), 'hole')}, of {turns / len(table.names):.0f} turns each."
    )
    if (unclosed := 1 - table.count(batch.CLOSED) / table.count(batch.HOLES)) >= 0.05:
        said += f" Nobody closes {unclosed:.0%} of the holes."
    return said


def _unused(table: Figures, unused: Mapping[str, str]) -> Iterator[str]:
    holes, players = table.count(batch.HOLES), len(table.names)
    if unused:
        yield f"In {counted(holes, 'hole')}, this never came up: {listed(unused.values())}."
    else:
        yield "No rule was found that never comes up."
    for name, share in table.patterns().items():
        if 0 < share.value * players < 1 / _RARER_THAN_ONE_IN:
            one_in = int(float(f"{1 / (share.value * players):.2g}"))
            yield f"The pattern {printable(name)} is made about once in {one_in:,} holes."


def difference(first: str, clear: Mapping[str, float]) -> str:
    """`clear` has the figures that differ clearly from those under the first rule set."""
    changes = [words[clear[key] > 0] for key, words in _CHANGES.items() if key in clear]
    if not changes:
        return f"Scores, length and skill are not clearly different from {printable(first)}."
    return f"Compared with {printable(first)}, {listed(changes)}."
