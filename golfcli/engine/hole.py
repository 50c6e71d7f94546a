"""The state of one hole. `legality` says what may be done to it, and `play` does it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, REFEREE, Cell, CellMask, Seat, SeatMask, Serial
from golfcli.engine.bits import filled
from golfcli.engine.dealt import NO_SERIAL, DealtCards
from golfcli.engine.events import EventLog, EventType, packed
from golfcli.engine.hands import Hand, Pile
from golfcli.engine.phases import Phase
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.variant import Variant


class Hole:
    def __init__(self, variant: Variant, players: i64, deck_size: i64) -> None:
        self.variant: Final = variant
        self.procedure: Final = variant.procedure
        self.players: Final = players
        self.cards: Final = DealtCards(deck_size, len(variant.value))
        self.hands: Final = vec[Hand]([Hand() for _ in range(players)])
        self.discards: Final = Pile(deck_size)
        self.events: Final = EventLog()
        self.holding: Serial = NO_SERIAL
        self.phase = Phase.OVER
        self.dealer: Seat = 0
        # Who must move now, and whose turn it is. In the setup it is nobody's.
        self.to_move: Seat = 0
        self.on_turn: Seat = NOBODY
        self.closer: Seat = NOBODY
        self.last_closer: Seat = NOBODY
        self.turns: i64 = 0
        self.move_count: i64 = 0
        self._layout: Final = filled(MAX_CELLS)

    def copy_from(self, other: "Hole") -> None:
        """Become a hole of the same rules and players. Only one longer than any that this object
        has held needs memory."""
        self.cards.copy_from(other.cards)
        for seat in range(self.players):
            self.hands[seat].copy_from(other.hands[seat])
        self.discards.copy_from(other.discards)
        self.events.copy_from(other.events)
        self.holding = other.holding
        self.phase = other.phase
        self.dealer = other.dealer
        self.to_move = other.to_move
        self.on_turn = other.on_turn
        self.closer = other.closer
        self.last_closer = other.last_closer
        self.turns = other.turns
        self.move_count = other.move_count

    def announce(self, what: EventType, seat: Seat) -> None:
        """Log an event that has no card."""
        self.events.add(packed(what, seat, 0, 0, 0))

    def show(self, what: EventType, seat: Seat, cell: Cell, serial: Serial, to: SeatMask) -> None:
        """Show a card and log the event. Its audience is all who have now seen that card."""
        self.cards.show(serial, to)
        self.events.add(packed(what, seat, cell, serial, self.cards.seen_by(serial)))

    def read_layout(self, viewer: Seat, seat: Seat, into: vec[i64]) -> CellMask:
        """Copy a layout's cards as the viewer knows them, and return its unknown cells."""
        hand = self.hands[seat]
        return self.cards.read(viewer, hand.serials, hand.size, into)

    def unseen_by_owner(self, seat: Seat) -> CellMask:
        return self.read_layout(seat, seat, self._layout)

    def removable(self, seat: Seat) -> tuple[CellMask, i64]:
        """The cells of the face-up matches that the rules remove, and a bit for each pattern."""
        cells: CellMask = 0
        patterns: i64 = 0
        self.read_layout(REFEREE, seat, self._layout)
        face_down = self.hands[seat].face_down
        for spot in self.variant.removing_spots:
            if spot.mask & face_down == 0 and spot.is_natural(self._layout):
                cells |= spot.mask
                patterns |= 1 << spot.pattern.index
        return cells, patterns

    def left_of(self, seat: Seat) -> Seat:
        if seat + 1 == self.players:
            return 0
        return seat + 1

    def has_last_turn(self, seat: Seat, after: Seat, closer: Seat) -> bool:
        """Whether a seat still has a turn to come after another's, given who has closed."""
        if not self.procedure.has_last_turn:
            return False
        waiting = self.left_of(after)
        while waiting != seat and waiting != closer:
            waiting = self.left_of(waiting)
        return waiting != closer

    def hit_turn_limit(self) -> bool:
        return self.closer == NOBODY and self.turns >= self.procedure.turn_limit * self.players

    def is_out_of_cards(self) -> bool:
        """Whether no turn can start, for lack of a stock."""
        return self.procedure.ends_on_empty_stock and self.cards.stock_size() == 0
