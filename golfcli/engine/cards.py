"""A pack of cards. In play a card is a small integer, its index in `Pack.faces`."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from golfcli.engine.rules import Deck

HIDDEN: Final = 0
GAP: Final = 1
FIRST_CARD: Final = 2

HIDDEN_NAME: Final = "?"
GAP_NAME: Final = "."
JOKER: Final = "JK"
RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("S", "H", "D", "C")
COLOURS: Final = {"S": "black", "H": "red", "D": "red", "C": "black"}
_USUAL_VALUES: Final = {"A": 1, "J": 10, "Q": 10, "K": 10, JOKER: -2, HIDDEN_NAME: 0, GAP_NAME: 0}


class Face(NamedTuple):
    """What is printed on a card. `order` is its place in a run, if it has one."""

    rank: str
    suit: str = ""
    order: int | None = None
    copies: int = 0

    @property
    def name(self) -> str:
        return self.rank + self.suit

    @property
    def aliases(self) -> tuple[str, ...]:
        """The names by which a rule can mean this card, the most specific first."""
        if not self.suit:
            return (self.rank,)
        return (self.name, f"{COLOURS[self.suit]} {self.rank}", self.rank)

    def is_among(self, names: Iterable[str]) -> bool:
        return any(name in self.aliases for name in names)

    def value(self, values: Mapping[str, int]) -> int:
        for alias in self.aliases:
            if alias in values:
                return values[alias]
        return usual_value(self.rank)


def usual_value(rank: str) -> int:
    if rank in _USUAL_VALUES:
        return _USUAL_VALUES[rank]
    return 0 if rank[0].isalpha() else int(rank)


class Pack:
    """One pack: its faces, with `HIDDEN` and `GAP` in front of the real cards."""

    def __init__(self, deck: Deck) -> None:
        self.has_suits = deck.cards is None
        self.faces = [Face(HIDDEN_NAME), Face(GAP_NAME)]
        self.named = deck.named_cards
        if deck.cards is None:
            for order, rank in enumerate(RANKS):
                self.faces += [Face(rank, suit, order, 1) for suit in SUITS]
        else:
            held = {card: copies for card, copies in deck.cards.items() if copies}
            numbers = sorted(card for card in held if isinstance(card, int))
            self.faces += [Face(str(number), "", number, held[number]) for number in numbers]
            self.faces += [Face(name, copies=held[name]) for name in self.named]
        if deck.jokers:
            self.faces.append(Face(JOKER, copies=deck.jokers))
        self.names = [face.name for face in self.faces]
        self.by_name = {name: card for card, name in enumerate(self.names)}
        self.aliases = {alias for face in self.faces for alias in face.aliases}
        self.size = sum(face.copies for face in self.faces)
        self.ranks = list(dict.fromkeys(face.rank for face in self.faces[FIRST_CARD:]))

    def cards(self, packs: int = 1) -> list[int]:
        """Every card of that many packs, in a fixed order."""
        return [card for card, face in enumerate(self.faces) for _ in range(face.copies * packs)]

    def called(self, alias: str) -> list[int]:
        """The cards that a name such as `K`, `red K` or `KH` means."""
        return [card for card, face in enumerate(self.faces) if alias in face.aliases]

    def spell(self, cards: Iterable[int]) -> list[str]:
        return [self.names[card] for card in cards]
