"""A game of two cards each, in which an untrained expert's figures can be worked by hand."""

from support import write

_RULES = """
layout: {rows: 1, columns: 2}
deck: {cards: {1: 4, 9: 4}}
setup: {flip: 1}
turn: {flip_after_discard: never}
game: {holes: 1}
"""
# Each has a 9 up and a 1 down. Ann draws a 1, and either gains 8 with it or, for a loss of 6,
# closes with 10. Bob passes up the 1 that she throws, for a loss of 2.7, and also has 10.
BLUNDER = "1\n1\ndraw\nswap 2\ndraw\ndiscard\n"


def tiny_game():
    rules = write("tiny.yaml", _RULES)
    return "Ann", "Bob", "-r", rules, "--deck", "9 1  9 1  9  1 9 1"
