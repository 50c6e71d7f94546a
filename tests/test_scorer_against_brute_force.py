import random

import pytest
from support import scaled
from support.brute_force import all_matches, best_score
from support.generated import random_rules

from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant


def likely_cards(variant, rng):
    """A few neighbouring ranks and the wild cards, so that matches are common."""
    pack = variant.pack
    start = rng.choice([0, 0, len(pack.ranks) - 4])
    cards = [
        card for rank in pack.ranks[start : start + rng.randint(1, 4)] for card in pack.called(rank)
    ]
    wilds = [card for card in range(len(pack.faces)) if variant.wild[card]]
    return cards * 3 + wilds * 2 + [0, 1]


@pytest.mark.parametrize("seed", range(8))
def test_the_scorer_agrees_with_brute_force(seed):
    rng, overlapping = random.Random(seed), 0
    for _ in range(max(15, scaled(40))):
        rules, _ = random_rules(rng)
        variant = Variant(rules)
        scorer = Scorer(variant)
        for _ in range(6):
            cards = rng.choices(likely_cards(variant, rng), k=variant.cells)
            names = [variant.pack.names[card] if card >= FIRST_CARD else None for card in cards]
            matches = all_matches(names, rules)
            if len(matches) <= 14:
                found = scorer.score_cards(cards), scorer.opponents
                assert found == best_score(names, matches, rules), (rules, names)
                overlapping += len(matches) > len(scorer.matches_used())
    assert overlapping


@pytest.mark.parametrize("seed", range(4))
def test_trying_a_swap_equals_scoring_afresh(seed):
    rng = random.Random(seed)
    for _ in range(scaled(100)):
        variant = Variant(random_rules(rng)[0])
        scorer, afresh, likely = Scorer(variant), Scorer(variant), likely_cards(variant, rng)
        cards = rng.choices(likely, k=variant.cells)
        scorer.score_cards(cards)
        for cell in range(variant.cells):
            card = rng.choice([each for each in likely if each >= FIRST_CARD])
            tried = scorer.try_swap(cell, card, scorer.may_match(card)), scorer.swap_opponents
            swapped = [*cards[:cell], card, *cards[cell + 1 :]]
            assert tried == (afresh.score_cards(swapped), afresh.opponents)
