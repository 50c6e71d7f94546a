"""The physical cards of a hole: what each is, and who has seen it.

Layouts, piles and events refer to a card by its serial, which is its place in the shuffled deck.
So what is known of a card follows it wherever it goes. A reshuffle gives its cards new serials,
because nobody can follow a card through one.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.engine.aliases import EVERYONE, REFEREE, Card, Seat, SeatMask, Serial
from golfcli.engine.bits import filled, has
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.rng import Rng

# Two serials mean that there is no card: one in a hand or on a pile, and one in a cell.
NO_SERIAL: Final = 0
GAP_SERIAL: Final = 1
FIRST_SERIAL: Final = 2

# A slot packs the card, the seats that have seen it, the card that it was kept over, and the
# shuffle that it came from.
_CARD_MASK: Final = 0xFFF
_SEEN_SHIFT: Final = 12
_KEPT_OVER_SHIFT: Final = 32
_SHUFFLE_SHIFT: Final = 44
_UNSEEN: Final = 1 << (_SEEN_SHIFT + REFEREE)


def _seen_bit(viewer: Seat) -> i64:
    return 1 << (_SEEN_SHIFT + viewer)


def _known(slot: i64, seen_bit: i64) -> Card:
    # HIDDEN is 0, and a product is faster than a branch that cannot be predicted.
    return (slot & _CARD_MASK) * i64(slot & seen_bit != 0)


def _slots_of(deck: vec[i64]) -> vec[i64]:
    no_cards = [HIDDEN | (EVERYONE << _SEEN_SHIFT), GAP | (EVERYONE << _SEEN_SHIFT)]
    return vec[i64](no_cards + [int(card | _UNSEEN) for card in deck])


class DealtCards:
    """The stock is the serials not yet drawn. Shuffle 0 is the deal, and 1 the first reshuffle."""

    def __init__(self, deck: vec[i64], faces: i64) -> None:
        """`deck` is the largest that will be used."""
        self.deck = deck
        self._unshuffled = _slots_of(deck)
        self._slots = self._unshuffled[:]
        self.count: i64 = FIRST_SERIAL
        self.stock_top: Serial = FIRST_SERIAL
        self.reshuffles: i64 = 0
        self._copies: Final = filled(faces)
        self._pool: Final = filled(len(deck))

    def use_deck(self, deck: vec[i64]) -> None:
        if len(deck) != len(self.deck):
            self.deck, self._unshuffled = deck, _slots_of(deck)

    def begin(self) -> None:
        """Begin a hole with the whole deck in the stock."""
        self._slots = self._unshuffled[:]
        self.count = len(self._slots)
        self.stock_top = FIRST_SERIAL
        self.reshuffles = 0

    def stack(self, deck: list[int]) -> None:
        """Put the whole deck in this order."""
        for index, card in enumerate(deck):
            self._slots[FIRST_SERIAL + index] = card | _UNSEEN

    def add(self, card: Card, shuffle: i64) -> None:
        """Put a card under the stock."""
        self._add_slot(card | _UNSEEN | (shuffle << _SHUFFLE_SHIFT))

    def _add_slot(self, slot: i64) -> None:
        if self.count == len(self._slots):
            self._slots = append(self._slots, 0)
        self._slots[self.count] = slot
        self.count += 1

    def copy_from(self, other: "DealtCards") -> None:
        self.count = FIRST_SERIAL
        for serial in range(FIRST_SERIAL, other.count):
            self._add_slot(other._slots[serial])
        self.stock_top = other.stock_top
        self.reshuffles = other.reshuffles

    def shuffle_stock(self, rng: Rng, kept_on_top: i64) -> None:
        rng.shuffle(self._slots, self.stock_top + kept_on_top, self.count)

    def stock_size(self) -> i64:
        return self.count - self.stock_top

    def draw(self) -> Serial:
        self.stock_top += 1
        return self.stock_top - 1

    def bury(self) -> None:
        """Move the stock's top card to its bottom."""
        buried = self._slots[self.stock_top]
        for serial in range(self.stock_top, self.count - 1):
            self._slots[serial] = self._slots[serial + 1]
        self._slots[self.count - 1] = buried

    def card(self, serial: Serial) -> Card:
        return self._slots[serial] & _CARD_MASK

    def shuffle_of(self, serial: Serial) -> i64:
        return self._slots[serial] >> _SHUFFLE_SHIFT

    def seen_by(self, serial: Serial) -> SeatMask:
        return (self._slots[serial] >> _SEEN_SHIFT) & EVERYONE

    def show(self, serial: Serial, seats: SeatMask) -> SeatMask:
        """Returns all who have now seen the card."""
        slot = self._slots[serial] | (seats << _SEEN_SHIFT)
        self._slots[serial] = slot
        return (slot >> _SEEN_SHIFT) & EVERYONE

    def kept_over(self, serial: Serial) -> Card:
        """The lowest card that a player threw away while knowingly keeping this one, or HIDDEN."""
        return (self._slots[serial] >> _KEPT_OVER_SHIFT) & _CARD_MASK

    def set_kept_over(self, serial: Serial, card: Card) -> None:
        self._slots[serial] ^= (self.kept_over(serial) ^ card) << _KEPT_OVER_SHIFT

    def exchange(self, one: Serial, other: Serial) -> None:
        """Exchange the cards of two serials. Only for a copy in which moves are tried out."""
        difference = self.card(one) ^ self.card(other)
        self._slots[one] ^= difference
        self._slots[other] ^= difference

    def known_to(self, viewer: Seat, serial: Serial) -> Card:
        """The card, or HIDDEN if the viewer has not seen it."""
        return _known(self._slots[serial], _seen_bit(viewer))

    def read(self, viewer: Seat, serials: vec[i64], count: i64, into: vec[i64]) -> i64:
        """`known_to` for several cards at once. Returns a bit for each that is not known."""
        slots, seen_bit = self._slots, _seen_bit(viewer)
        unknown: i64 = 0
        while count > 0:
            count -= 1
            card = _known(slots[serials[count]], seen_bit)
            unknown = (unknown << 1) | i64(card == HIDDEN)
            into[count] = card
        return unknown

    def update(self, viewer: Seat, serials: vec[i64], count: i64, cards: vec[i64]) -> i64:
        """Like `read`, but it returns a bit for each card that differs from what was there."""
        slots, seen_bit = self._slots, _seen_bit(viewer)
        changed: i64 = 0
        while count > 0:
            count -= 1
            card = _known(slots[serials[count]], seen_bit)
            changed = (changed << 1) | i64(card != cards[count])
            cards[count] = card
        return changed

    def unseen(self, viewer: Seat, shuffle: i64) -> vec[i64]:
        """A shuffle's cards that the viewer has not seen. They are sorted, to give nothing away."""
        return self._pool[: self._gather(viewer, shuffle)]

    def resample(self, viewer: Seat, rng: Rng) -> None:
        """Deal the viewer's unseen cards again. Each shuffle keeps its own cards, since those of
        a reshuffle are known from the pile, though their order is not."""
        for shuffle in range(self.reshuffles + 1):
            left = self._gather(viewer, shuffle)
            rng.shuffle(self._pool, 0, left)
            for serial in range(FIRST_SERIAL, self.count):
                if self._is_unseen(serial, viewer, shuffle):
                    left -= 1
                    self._slots[serial] = (self._slots[serial] & ~_CARD_MASK) | self._pool[left]

    def _is_unseen(self, serial: Serial, viewer: Seat, shuffle: i64) -> bool:
        return self.shuffle_of(serial) == shuffle and not has(self.seen_by(serial), viewer)

    def _gather(self, viewer: Seat, shuffle: i64) -> i64:
        """Sort the unseen cards into `_pool` by counting them. Returns how many there are."""
        for serial in range(FIRST_SERIAL, self.count):
            if self._is_unseen(serial, viewer, shuffle):
                self._copies[self.card(serial)] += 1
        size: i64 = 0
        for card in range(len(self._copies)):
            while self._copies[card]:
                self._copies[card] -= 1
                self._pool[size] = card
                size += 1
        return size
