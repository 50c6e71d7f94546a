"""A small bot for golf's protocol. Try it: golf simulate 'run:python3 examples/bot.py' greedy

golf writes one JSON object a line. Answer each `turn`, and nothing else, with one of its legal
moves. Print anything else to stderr.
"""

import json
import sys
from typing import Any

UNSEEN = 6  # what this bot guesses that a face-down card is worth


def choose(turn: dict[str, Any], seat: int, values: dict[str, int]) -> str:
    legal: list[str] = turn["legal"]
    mine = [values.get(card, UNSEEN) for card in turn["layouts"][seat]]
    if "knock" in legal and "?" not in turn["layouts"][seat]:
        return "knock"
    if "take" in legal and values[turn["discards"][-1]] <= max(mine) - 4:
        return "take"
    # Cells count from 1. Swap out the highest card, unless the one in hand is no better.
    if swaps := [int(move.split()[1]) for move in legal if move.startswith("swap")]:
        cell = max(swaps, key=lambda number: mine[number - 1])
        is_better = values[turn["holding"]] < mine[cell - 1]
        return f"swap {cell}" if is_better or "discard" not in legal else "discard"
    return "pass" if legal[0] == "knock" else legal[0]


for line in sys.stdin:  # the end of input means quit
    message = json.loads(line)
    if message["type"] == "start":  # opens every game
        start = message
    elif message["type"] == "turn":
        print(choose(message, start["seat"], start["values"]), flush=True)
