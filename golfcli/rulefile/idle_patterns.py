"""Patterns that can match, and yet never change a score."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, islice, product

from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.spots import NO_KEY, Spot
from golfcli.engine.variant import Variant

# A pattern with more ways to match than this is given the benefit of the doubt.
_MOST_TRIALS = 3000


def patterns_that_override(variant: Variant, name: str) -> list[str] | None:
    """None if the pattern changes some score. Else the patterns that count in its place, if any.

    Each of its natural matches is scored alone, with the pattern and without. A pattern that
    others merely equal still gets what it asks for, as eight of a kind does from two fours.
    """
    rules, index = variant.rules, list(variant.rules.patterns).index(name)
    if rules.patterns[name].remove or rules.patterns[name].sweep is not None:
        return None
    others = {key: pattern for key, pattern in rules.patterns.items() if key != name}
    with_it, without = Scorer(variant), Scorer(Variant(replace(rules, patterns=others)))
    alone = Scorer(Variant(replace(rules, patterns={name: rules.patterns[name]})))
    layouts = _matches(variant, index)
    in_its_place: dict[str, None] = {}
    trials = 0
    for layout in islice(layouts, _MOST_TRIALS):
        trials += 1
        scores = with_it.score_cards(layout), without.score_cards(layout)
        if scores[0] != scores[1] or with_it.opponents != without.opponents:
            return None
        if without.matches_used() and alone.score_cards(layout) == scores[0]:
            return None
        in_its_place |= dict.fromkeys(match.pattern for match in without.matches_used())
    # With nothing in its place, a wild card could still make it count.
    is_certain = 0 < trials < _MOST_TRIALS and (in_its_place or not rules.wild)
    return list(in_its_place) if is_certain else None


def _matches(variant: Variant, pattern: int) -> Iterator[list[int]]:
    unlike = {
        (variant.value[card], *(each.key[card] for each in variant.patterns)): card
        for card in range(FIRST_CARD, len(variant.pack.faces))
    }
    by_key: dict[int, list[int]] = {}
    for card in unlike.values():
        by_key.setdefault(variant.patterns[pattern].key[card], []).append(card)
    by_key.pop(NO_KEY, None)
    for spot in variant.spots:
        if spot.pattern.index == pattern:
            for cards in _fillings(spot, by_key):
                by_cell = dict(zip(spot.cells, cards, strict=True))
                yield [by_cell.get(cell, HIDDEN) for cell in range(variant.cells)]


def _fillings(spot: Spot, by_key: dict[int, list[int]]) -> Iterator[tuple[int, ...]]:
    if spot.pattern.is_exact:
        yield from product(*(by_key.get(key, []) for key in spot.pattern.exact_keys))
        return
    for first, cards in by_key.items():
        if spot.pattern.is_run:
            yield from product(*(by_key.get(first + step, []) for step in range(spot.size)))
        else:
            yield from combinations_with_replacement(cards, spot.size)
