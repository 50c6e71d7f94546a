"""The deck, split into the cards that a message names and the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence

from golfcli.engine.cards import GAP_NAME, HIDDEN_NAME, Pack
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.cards import split_name, spoken
from golfcli.notation.fitting import Fitter
from golfcli.notation.stack import cards_from_deck
from golfcli.positions.turn_reader import ParsedTurn


class NamedCards:
    """`by_name` has a card for each time that a name is given. A rank alone gets a free suit."""

    def __init__(self, message: ParsedTurn, variant: Variant, players: Sequence[str]) -> None:
        pack, deck = variant.pack, Counter(variant.deck_for(message.players))
        names = list(_names_in(message, Fitter(variant, in_play=True), players))
        cards = cards_from_deck(names, variant, message.players)
        if surplus := Counter(cards) - deck:
            raise InputError(_too_many(min(surplus), names, deck, pack, message.players))
        self.never_seen = sorted((deck - Counter(cards)).elements())
        self.by_name: dict[str, list[int]] = {}
        self.shown_as = list(pack.names)
        for name, card in zip(names, cards, strict=True):
            self.by_name.setdefault(name, []).append(card)
            self.shown_as[card] = min(self.shown_as[card], name, key=len)


def _too_many(card: int, names: list[str], deck: Counter[int], pack: Pack, players: int) -> str:
    """It blames the card if that was given too often with its suit, and else its rank."""
    face = pack.faces[card]
    name = face.name if names.count(face.name) > deck[card] else face.rank
    given = sum(name in (each, split_name(each)[0]) for each in names)
    held = sum(deck[each] for each in pack.called(name))
    return (
        f"the {spoken(name)} appears {given} times, but the deck for {players} players has {held}"
    )


def _names_in(message: ParsedTurn, fitter: Fitter, players: Sequence[str]) -> Iterator[str]:
    places = [
        *(
            (who, [cell.name for cell in each])
            for who, each in zip(players, message.layouts, strict=True)
        ),
        ("the discards", message.discards),
        ("the card in hand", [message.holding] if message.holding else []),
        *(("'reshuffles'", each) for each in message.reshuffles),
    ]
    for index, (place, names) in enumerate(places):
        for name in names:
            try:
                fitter.require_card(name)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if name not in (HIDDEN_NAME, GAP_NAME):
                yield name
            elif index >= len(players):
                raise InputError(f"{place}: only a layout can have '{name}'")
