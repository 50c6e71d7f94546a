"""Layouts in which a pattern matches, found from the rules alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.spots import NO_KEY, Spot
from golfcli.engine.variant import Variant


def matching_cards(variant: Variant, pattern: int, deck: Counter[int]) -> Iterator[dict[int, int]]:
    """Ways to make a match from this deck, each as cell to card. Natural ones come first."""
    spots = {
        spot.size: spot for spot in reversed(list(variant.spots)) if spot.pattern.index == pattern
    }
    for spot in spots.values():
        by_key: dict[int, list[int]] = defaultdict(list)
        for card in deck:
            if spot.pattern.key[card] != NO_KEY:
                by_key[spot.pattern.key[card]].append(card)
        wilds = [card for card in deck if variant.wild[card] and spot.pattern.takes_wilds]
        middle = spot.pattern.key_count // 2
        for stand_ins in [], wilds:
            for key in sorted(range(spot.pattern.key_count), key=lambda each: abs(each - middle)):
                if cards := _fill(spot, key, by_key, stand_ins, deck.copy()):
                    yield cards


def _fill(
    spot: Spot, first_key: int, by_key: dict[int, list[int]], wilds: list[int], left: Counter[int]
) -> dict[int, int] | None:
    step = int(spot.pattern.is_run)
    if step and not spot.has_run(first_key, step):
        return None

    def take(choices: list[int]) -> int:
        card = max(choices, key=left.__getitem__, default=HIDDEN)
        left[card] -= 1
        return card if left[card] >= 0 else HIDDEN

    keys = list(spot.pattern.exact_keys) or [first_key + step * at for at in range(spot.size)]
    cards = [take(by_key[key]) for key in keys]
    if not any(cards):
        return None
    cards = [card or take(wilds) for card in cards]
    return dict(zip(spot.cells, cards, strict=True)) if all(cards) else None


def can_match(variant: Variant, pattern: int) -> bool:
    return any(matching_cards(variant, pattern, _largest_deck(variant)))


def some_matches(variant: Variant, pattern: int) -> dict[int, list[int]]:
    """The cards of one match, in cell order, for each size that the largest deck can make."""
    found: dict[int, list[int]] = {}
    for match in matching_cards(variant, pattern, _largest_deck(variant)):
        found.setdefault(len(match), list(match.values()))
    return found


def _largest_deck(variant: Variant) -> Counter[int]:
    return Counter(variant.pack.cards(variant.rules.deck.packs_for(variant.rules.players.max)))


def example_layout(variant: Variant, pattern: int) -> list[int] | None:
    """A whole layout that uses the pattern, with as few other matches as is easy to find."""
    scorer, deck = Scorer(variant), _largest_deck(variant)
    for attempt, match in enumerate(matching_cards(variant, pattern, deck)):
        layout = [match.get(cell, HIDDEN) for cell in range(variant.cells)]
        _fill_around(layout, deck - Counter(match.values()), scorer)
        scorer.score_cards(layout)
        if scorer.patterns_used() >> pattern & 1:
            return layout
        if attempt > 20:
            break
    return None


def _fill_around(layout: list[int], left: Counter[int], scorer: Scorer) -> None:
    variant = scorer.variant
    for cell in [cell for cell, card in enumerate(layout) if card < FIRST_CARD]:
        ranks = Counter(variant.rank[card] for card in layout)
        # Stepping through the pack by a large stride gives varied ranks and suits.
        choices = sorted(
            +left, key=lambda card: (ranks[variant.rank[card]], (card * 23 + cell * 7) % 53)
        )
        layout[cell] = min(choices[:12], key=lambda card: _matches_with(layout, cell, card, scorer))
        left[layout[cell]] -= 1


def _matches_with(layout: list[int], cell: int, card: int, scorer: Scorer) -> int:
    scorer.score_cards([*layout[:cell], card, *layout[cell + 1 :]])
    return len(scorer.matches_used()) + scorer.variant.wild[card]
