"""The scoring rules written out as plainly as possible, with no thought for speed.

Cards are names here, and None is a gap or a card that is not known.
"""

from itertools import combinations, product
from typing import NamedTuple

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Match(NamedTuple):
    name: str
    cells: frozenset
    natural: bool
    score: int | None
    bonus: int
    opponents: int
    share: bool


def rank(card):
    return card[:-1] if card[-1] in "SHDC" else card


def names(card):
    if rank(card) == card:
        return [card]
    return [card, ("red " if card[-1] in "HD" else "black ") + rank(card), rank(card)]


def value(card, rules):
    for name in names(card):
        if name in rules.values:
            return rules.values[name]
    usual = {"A": 1, "J": 10, "Q": 10, "K": 10, "JK": -2, "Peek": 0}
    return usual[rank(card)] if rank(card) in usual else int(rank(card))


def is_among(card, listed):
    return any(name in listed for name in names(card))


def fits(cells, shape, pattern, rules):
    height, width = rules.layout.rows, rules.layout.columns
    rows, columns = [c // width for c in cells], [c % width for c in cells]
    tall, wide, size = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1, len(cells)
    places = list(zip(rows, columns, strict=True))
    return {
        "row": tall == 1 and wide == size == (pattern.size or width),
        "column": wide == 1 and tall == size == (pattern.size or height),
        "diagonal": size == height
        and any(all(c == at(r) for r, c in places) for at in (int, lambda r: width - 1 - r)),
        "adjacent": size == 2 and tall * wide == 2,
        "block": size == 4 and tall == wide == 2,
        "any": size == pattern.size,
        "columns": len(set(columns)) == pattern.size and size == height * len(set(columns)),
        "layout": size == height * width,
        "cells": any({c + 1 for c in cells} == set(listed) for listed in pattern.cells),
    }[shape]


def agree(cards, match, rules):
    if match == "rank":
        return len({rank(card) for card in cards}) == 1
    if match == "value":
        return len({value(card, rules) for card in cards}) == 1
    if any(card == "JK" for card in cards):
        return False
    if match == "run" and any(rank(card) == card and card.isalpha() for card in cards):
        return False
    if match == "suit":
        return all(card[-1] == cards[0][-1] in "SHDC" for card in cards)
    order = [int(card) if rules.deck.cards else RANKS.index(rank(card)) for card in cards]
    return any(order == [order[0] + step * n for n in range(len(order))] for step in (1, -1))


def pack(rules):
    usual = [rank + suit for rank in RANKS for suit in "SHDC"]
    return [*(map(str, rules.deck.cards) if rules.deck.cards else usual), "JK"]


def could_agree(cards, stand_ins, pattern, rules):
    """Whether the cards at the places `stand_ins` can be replaced so that all agree."""
    selves = [card for place, card in enumerate(cards) if place not in stand_ins]
    if pattern.cards:
        return sorted(map(rank, cards)) == sorted(pattern.cards)
    if pattern.match != "run":
        return agree(selves, pattern.match, rules)
    ranks = list({rank(card): card for card in pack(rules) if card != "Peek"}.values())
    runs = [ranks[start : start + len(cards)] for start in range(len(ranks) - len(cards) + 1)]
    return any(
        agree([run[n] if n in stand_ins else card for n, card in enumerate(cards)], "run", rules)
        for rising in runs
        for run in (rising, rising[::-1])
    )


def match_at(name, cells, layout, rules):
    pattern, cards = rules.patterns[name], [layout[cell] for cell in cells]
    if None in cards:
        return None
    takes_wilds = not (pattern.remove or pattern.cards or pattern.sweep is not None)
    wilds = [n for n, card in enumerate(cards) if is_among(card, rules.wild) and takes_wilds]
    ways = []
    for count in range(min(len(wilds), len(cards) - 1) + 1):
        for stand_ins in combinations(wilds, count):
            selves = [card for place, card in enumerate(cards) if place not in stand_ins]
            allowed = all(
                (not pattern.only or is_among(card, pattern.only))
                and not is_among(card, pattern.except_)
                for card in selves
            )
            if allowed and could_agree(cards, stand_ins, pattern, rules):
                ways.append((count == 0, max(value(card, rules) for card in selves)))
    if not ways:
        return None
    natural, top = max(ways)
    score = (
        0 if pattern.remove else min(0, -top) if pattern.score == "minus-value" else pattern.score
    )
    share = pattern.share or pattern.remove or pattern.sweep is not None
    return Match(
        name, frozenset(cells), natural, score, pattern.bonus or 0, pattern.opponents or 0, share
    )


def all_matches(layout, rules):
    sets = [c for size in range(1, len(layout) + 1) for c in combinations(range(len(layout)), size)]
    found = [
        match_at(name, cells, layout, rules)
        for (name, pattern), cells in product(rules.patterns.items(), sets)
        if any(fits(cells, shape, pattern, rules) for shape in pattern.shape)
    ]
    return [match for match in found if match]


def clash(one, other):
    both_score = one.score is not None and other.score is not None
    competes = (one.name == other.name or both_score) and not (one.share or other.share)
    return competes and bool(one.cells & other.cells)


def choices(matches):
    if not matches:
        yield []
        return
    for rest in choices(matches[1:]):
        yield rest
        if not any(clash(matches[0], other) for other in rest):
            yield [matches[0], *rest]


def best_score(layout, matches, rules):
    """The score, and the points for opponents."""
    results = []
    for chosen in choices(matches):
        left_out = [match for match in matches if match.natural and match not in chosen]
        if all(any(clash(match, other) for other in chosen) for match in left_out):
            covered = {cell for match in chosen if match.score is not None for cell in match.cells}
            points = sum(
                value(card, rules)
                for cell, card in enumerate(layout)
                if card and cell not in covered
            )
            points += sum((match.score or 0) + match.bonus for match in chosen)
            results.append((points, -sum(match.opponents for match in chosen)))
    points, opponents = min(results)
    return points, -opponents
