"""What becomes of inherited rules about cards when a later file changes the pack."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from golfcli.engine.cards import JOKER, Pack, usual_value
from golfcli.engine.rules import Rules
from golfcli.rulefile.layers import Layers


def without_departed_cards(rules: Rules, layers: Layers) -> Rules:
    """Drop what was said of cards that a later file took out of the pack."""
    held = Pack(rules.deck).aliases

    def stays(card: str, *path: str) -> bool:
        change = layers.origins.get(("deck", "jokers" if card == JOKER else "cards"))
        return card in held or change is None or layers.origins[*path, card].layer >= change.layer

    def staying(cards: tuple[str, ...], *path: str) -> tuple[str, ...]:
        return tuple(card for card in cards if stays(card, *path))

    powers = {
        name: replace(power, cards=cards)
        for name, power in rules.powers.items()
        if (cards := staying(power.cards, "powers", name, "cards")) or not power.cards
    }
    return replace(
        rules,
        values={
            card: points
            for card, points in rules.values.items()
            if card == JOKER or stays(card, "values")
        },
        wild=staying(rules.wild, "wild"),
        setup=replace(
            rules.setup,
            discard_except=staying(rules.setup.discard_except, "setup", "discard_except"),
        ),
        turn=replace(
            rules.turn, take_except=staying(rules.turn.take_except, "turn", "take_except")
        ),
        end=replace(rules.end, redraw=staying(rules.end.redraw, "end", "redraw")),
        powers=powers,
    )


class Provenance(NamedTuple):
    """`own_keys` are those that a file sets itself. `foreign_values` are those that a deck of
    numbers has from a file that meant them for playing cards."""

    own_keys: Collection[str]
    foreign_values: Mapping[str, int]


def provenance(rules: Rules, layers: Layers, own_layers: int) -> Provenance:
    """The top `own_layers` are the file and the changes to it."""
    own = {
        ".".join(path)
        for path, origin in layers.origins.items()
        if origin.layer > layers.count - own_layers
    }
    return Provenance(own, _values_from_another_deck(rules, layers))


def _values_from_another_deck(rules: Rules, layers: Layers) -> dict[str, int]:
    if rules.deck.cards is None:
        return {}
    first_with_numbers = min(
        layers.origins["deck", "cards", str(card)].layer for card in rules.deck.cards
    )
    return {
        card: points
        for card, points in rules.values.items()
        if card != JOKER
        and points != usual_value(card)
        and layers.origins["values", card].layer < first_with_numbers
    }
