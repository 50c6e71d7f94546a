"""Random rule files that use every key, rich in matches, wild cards and overlaps."""

import random

from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.phases import Phase
from golfcli.engine.seating import deck_shortage, player_counts
from golfcli.engine.variant import Variant
from golfcli.errors import RuleError
from golfcli.rulefile.loader import load, load_data
from support import BUILT_INS, scaled

_SHAPES = ["row", "column", "diagonal", "adjacent", "block", "any", "columns", "layout", "cells"]
_FIRST = [
    "left-of-dealer",
    "dealer",
    "matches-discard",
    "highest-showing",
    "last-closer",
    "last-winner",
    "left-of-closer",
    "highest-total",
]


def _pattern(rng, cells, names):
    pattern = {"shape": rng.sample(_SHAPES, rng.choice([1, 1, 2]))}
    shapes = set(pattern["shape"])
    if shapes & {"any", "columns"} or (shapes & {"row", "column"} and rng.random() < 0.3):
        pattern["size"] = rng.choice([1, 2, 2, 2, 3])
    if "cells" in shapes:
        pattern["cells"] = [rng.sample(range(1, cells + 1), rng.randint(1, 2)) for _ in range(3)]
    pattern["match"] = rng.choice(["rank", "rank", "rank", "value", "suit", "run"])
    worth = rng.choice(["score"] * 6 + ["bonus", "remove", "opponents"] * 2 + ["sweep"])
    points = [0, -5, 3, "minus-value"] if worth == "score" else [-7, 4, 0]
    pattern[worth] = True if worth == "remove" else rng.choice(points)
    if worth not in ("remove", "sweep") and rng.random() < 0.3:
        pattern["opponents"] = rng.choice([10, -2])
    pattern["share"] = "any" not in shapes and rng.random() < 0.3
    for key in "only", "except":
        if rng.random() < 0.2:
            pattern[key] = rng.sample(names, 2)
    if rng.random() < 0.15:
        ranks = [name for name in names if name not in ("red 3", "2S")]
        pattern |= {"cards": rng.choices(ranks[:3], k=2), "match": "rank", "only": [], "except": []}
        pattern |= {"shape": "adjacent", "size": None, "cells": []}
    return pattern


def _steps(rng):
    if rng.random() < 0.25:
        return ["draw"] * rng.randint(1, 3)
    looks = rng.choices(["look-own", "look-other", "look-any"], k=rng.randint(0, 2))
    return [*looks, rng.choice(["trade", "trade-any", "exchange", "look-any"])]


def _add_actions(rules, rng, names):
    """Powers, snaps, claims and redraws, each in some of the rules."""
    cards = rng.sample([*names, "9"], rng.choice([0, 0, 2, 4, 6]))
    rules["turn"]["swap_many"] = rng.choice(["never", "discard", "keep"])
    rules["turn"]["powers_from"] = rng.choice(["stock", "any-discard"])
    rules["end"]["redraw"] = rng.sample(names, rng.choice([0, 0, 2]))
    rules |= {
        "powers": {
            f"w{n}": {"cards": cards[n : n + 2], "do": _steps(rng), "free": rng.random() < 0.4}
            for n in range(0, len(cards), 2)
        },
        "snap": {
            "cards": rng.choice(["never", "own", "any"]),
            "match": rng.choice(["rank", "value"]),
            "once": rng.random() < 0.5,
            "penalty": rng.choice([0, 1, 1, 4]),
            "again": rng.random() < 0.5,
            "give": rng.choice(["must", "may"]),
            "order": rng.choice(["turn", "fastest"]),
        },
    }
    layout = rules["layout"]
    layout["max_cards"] = rng.choice([16, layout["rows"] * layout["columns"] + rng.randint(0, 2)])


def _closer_change(rng):
    changes = [{"multiply": 2}, {"add": 5}, {"set": "highest"}, {"add": "lowest", "opponents": 3}]
    return rng.choice([None, *changes])


def random_game(rng, limit):
    """The keys of the game above the hole. `limit` is the one for a count of points."""
    count = rng.choice(["points", "points", "holes-won", "holes-lost"])
    game = {
        "teams": rng.choice([None, None, None, 2, 2, 3]),
        "team_score": rng.choice(["sum", "best"]),
        "count": count,
        "tie": rng.choice(["share", "closer", "not-closer", "countback", "play-off"]),
    }
    if count != "holes-won" and rng.random() < 0.6:
        game |= {"holes": 3, "at_limit": "out", "limit": limit if count == "points" else 1}
    return game


def _attempt(rng):
    rows, columns = rng.choice([(1, 2), (2, 2), (2, 2), (2, 3), (2, 3), (3, 2), (3, 3), (1, 4)])
    has_numbers = rng.random() < 0.3
    names = (
        ["-2", "0", "1", "2", "3", "JK"] if has_numbers else ["A", "2", "red 3", "2S", "K", "JK"]
    )
    deck = {
        "packs": rng.randint(1, 2),
        "jokers": rng.choice([0, 2]),
        "empty": rng.choice(["reshuffle"] * 3 + ["end"]),
    }
    if has_numbers:
        deck["cards"] = {number: rng.randint(2, 5) for number in (-2, 0, 1, 2, 3, 9)}
        if rng.random() < 0.5:
            deck["cards"]["Peek"], names[-2] = 3, "Peek"
    cell_list = rng.sample(range(1, rows * columns + 1), min(3, rows * columns))
    rules = {
        "name": "generated",
        "deck": deck,
        "layout": {"rows": rows, "columns": columns},
        "setup": {
            "flip": rng.randint(0, 2),
            "flip_where": rng.choice(["any", "one-column", "apart", "one-per-row", cell_list]),
            "peek": rng.randint(0, 2),
            "peek_where": rng.choice(["nearest", "any", cell_list]),
            "first": rng.choice(_FIRST),
            "when": rng.choice(["before-play", "first-turn"]),
            "discard": rng.random() < 0.8,
            "discard_except": rng.sample(names, rng.choice([0, 0, 3])),
        },
        "turn": {
            "flip_after_discard": rng.choice(["never", "optional", "always", "unless-last"]),
            "flip_instead": rng.random() < 0.3,
            "place": rng.choice(["face-up", "face-down", "either", "taken-up", "as-replaced"]),
            "pass": rng.random() < 0.3,
            "lock_face_up": rng.random() < 0.3,
            "take": rng.random() < 0.9,
            "take_except": rng.sample(names, rng.choice([0, 0, 2])),
        },
        "end": {
            "all_face_up": rng.random() < 0.7,
            "knock": rng.choice(["never", "instead-of-turn", "after-turn"]),
            "knock_max_hidden": rng.choice([None, None, 0, 2]),
            "last_turn": rng.random() < 0.8,
            "reveal": rng.choice(["after-last-turn", "before-last-turn", "after-own-turn"]),
            "knock_from_turn": rng.choice([1, 1, 3]),
            "lock_closer": rng.random() < 0.4,
            "turn_limit": rng.choice([3, 30]),
        },
        "values": {name: rng.randint(-5, 12) for name in rng.sample(names, 2)},
        "wild": rng.sample(names, rng.choice([0, 1, 2])),
        "patterns": {
            f"p{n}": _pattern(rng, rows * columns, names) for n in range(rng.randint(1, 3))
        },
        "closer": {"if_lowest": _closer_change(rng), "if_not_lowest": _closer_change(rng)},
        "hole": {
            "resets": rng.choice([{}, {10: 0}]),
            "tied": rng.choice([0, 5]),
            "lowest": rng.choice([0, -2, {"set": 0}]),
        },
        "game": {"holes": 2, "resets": {20: 0}, "resets_each": rng.choice([None, 1])},
    }
    if rng.random() < 0.5:
        _add_actions(rules, rng, names)
    rules["closer"]["at_most"] = rng.choice([None, None, 8])
    rules["game"] |= random_game(rng, limit=15)
    return rules


def random_rules(rng):
    """Valid rules, and a number of players that they can serve."""
    while True:
        try:
            rules = load_data(_attempt(rng), "generated")
        except RuleError:
            continue
        counts = [n for n in player_counts(rules)[:3] if not deck_shortage(rules, n)]
        return rules, rng.choice(counts[:1] if rules.game.teams else counts)


CASES = [*BUILT_INS, *range(max(20, scaled(70)))]


def rules_for(case):
    """Two holes of a built-in for three players, or the generated rules with this number."""
    if case in BUILT_INS:
        return load(case, ["game.holes=2", "game.deals_each=none"]), 3
    return random_rules(random.Random(case))


def random_positions(case, count):
    """One game of random moves, yielded at some of its positions. Each is the same object."""
    (rules, players), rng = rules_for(case), random.Random(3)
    game = GameState(Variant(rules), players)
    game.start(7)
    while count and not game.scorecard.over:
        if game.hole.phase is Phase.OVER:
            game.deal()
        elif rng.random() < 0.75:
            game.play(rng.choice(legal_moves(game.hole)))
        else:
            count -= 1
            yield game
