"""What `golf rules check` warns of: rules that work, but probably not as meant."""

from collections import Counter
from collections.abc import Iterator

from golfcli.engine.rules import MAX_HOLES, Rules
from golfcli.engine.seating import deck_shortage
from golfcli.engine.variant import Variant
from golfcli.rulefile.examples import matching_cards
from golfcli.words import quoted


def warnings(rules: Rules) -> Iterator[str]:
    for players in range(rules.players.min, rules.players.max + 1):
        if shortage := deck_shortage(rules, players):
            yield f"players.max is {rules.players.max}, but {shortage}"
            break
    variant = Variant(rules)
    deck = Counter(variant.pack.cards(rules.deck.packs_for(rules.players.max)))
    for index, name in enumerate(rules.patterns):
        if next(matching_cards(variant, index, deck), None) is None:
            yield f"the pattern {quoted(name)} can never match with the cards in this deck"
    if rules.end.knock_max_hidden is not None and rules.end.knock == "never":
        yield "end.knock_max_hidden does nothing, because end.knock is never"
    if (rules.game.holes_for(rules.players.min) or 0) > MAX_HOLES:
        yield f"every game ends after {MAX_HOLES:,} holes"
