"""Layouts in which a pattern matches, found from the rules alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.spots import NO_KEY, Spot
from golfcli.engine.tables import Tables


def matching_cards(tables: Tables, pattern: int, deck: Counter[int]) -> Iterator[dict[int, int]]:
    """Ways to make a match from this deck, each as cell to card. Natural ones come first."""
    spots = {
        spot.size: spot for spot in reversed(list(tables.spots)) if spot.terms.index == pattern
    }
    for spot in spots.values():
        by_key: dict[int, list[int]] = defaultdict(list)
        for card in deck:
            if spot.terms.key[card] != NO_KEY:
                by_key[spot.terms.key[card]].append(card)
        wilds = [card for card in deck if tables.wild[card] and not spot.terms.removes]
        middle = spot.terms.key_count // 2
        for stand_ins in [], wilds:
            for key in sorted(range(spot.terms.key_count), key=lambda each: abs(each - middle)):
                if cards := _fill(spot, key, by_key, stand_ins, deck.copy()):
                    yield cards


def _fill(
    spot: Spot, first_key: int, by_key: dict[int, list[int]], wilds: list[int], left: Counter[int]
) -> dict[int, int] | None:
    step = int(spot.terms.is_run)
    if step and not spot.has_run(first_key, step):
        return None

    def take(choices: list[int]) -> int:
        card = max(choices, key=left.__getitem__, default=HIDDEN)
        left[card] -= 1
        return card if left[card] >= 0 else HIDDEN

    cards = [take(by_key[first_key + step * place]) for place in range(spot.size)]
    if not any(cards):
        return None
    cards = [card or take(wilds) for card in cards]
    return dict(zip(spot.cells, cards, strict=True)) if all(cards) else None


def example_layout(tables: Tables, pattern: int) -> list[int] | None:
    """A whole layout that uses the pattern, with as few other matches as is easy to find."""
    rules, scorer = tables.rules, Scorer(tables)
    deck = Counter(tables.pack.cards(rules.deck.packs_for(rules.players.max)))
    for attempt, match in enumerate(matching_cards(tables, pattern, deck)):
        layout = [match.get(cell, HIDDEN) for cell in range(tables.cells)]
        _fill_around(layout, deck - Counter(match.values()), scorer)
        scorer.score_cards(layout)
        if scorer.patterns_used() >> pattern & 1:
            return layout
        if attempt > 20:
            break
    return None


def _fill_around(layout: list[int], left: Counter[int], scorer: Scorer) -> None:
    tables = scorer.tables
    for cell in [cell for cell, card in enumerate(layout) if card < FIRST_CARD]:
        ranks = Counter(tables.rank[card] for card in layout)
        # Stepping through the pack by a large stride gives varied ranks and suits.
        choices = sorted(
            +left, key=lambda card: (ranks[tables.rank[card]], (card * 23 + cell * 7) % 53)
        )
        layout[cell] = min(choices[:12], key=lambda card: _matches_with(layout, cell, card, scorer))
        left[layout[cell]] -= 1


def _matches_with(layout: list[int], cell: int, card: int, scorer: Scorer) -> int:
    scorer.score_cards([*layout[:cell], card, *layout[cell + 1 :]])
    return len(scorer.matches_used()) + scorer.tables.wild[card]
