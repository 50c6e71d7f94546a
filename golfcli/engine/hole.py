"""The state of one hole. `legality` says what may be done to it, and `play` does it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import (
    EVERYONE,
    NOBODY,
    REFEREE,
    Card,
    Cell,
    CellMask,
    Place,
    Seat,
    SeatMask,
    Serial,
)
from golfcli.engine.bits import count_bits, filled, has, lowest_bit
from golfcli.engine.dealt import NO_SERIAL, DealtCards
from golfcli.engine.events import EventLog, EventType
from golfcli.engine.hands import Hand, Pile
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, Places
from golfcli.engine.powers import NO_POWER
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.steps import Step
from golfcli.engine.variant import Variant


class Hole:
    """It has a hand for every seat. That of a seat which is not dealt in has no cells."""

    def __init__(self, variant: Variant, totals: vec[i64]) -> None:
        """`totals` is the scorecard's own array, since it can decide who starts."""
        players: i64 = len(totals)
        deck = variant.deck_for(players)
        self.totals: Final = totals
        self.variant: Final = variant
        self.procedure: Final = variant.procedure
        self.players: Final = players
        self.dealt_in: SeatMask = (1 << players) - 1
        self.seat_count = players
        self.cards: Final = DealtCards(deck, len(variant.value))
        self.hands: Final = vec[Hand]([Hand() for _ in range(players)])
        self.discards: Final = Pile(len(deck))
        self.events: Final = EventLog()
        self.holding: Serial = NO_SERIAL
        self.phase = Phase.OVER
        self.dealer: Seat = 0
        # Who must move now, and whose turn it is. In a setup before play it is nobody's.
        self.to_move: Seat = 0
        self.on_turn: Seat = NOBODY
        self.closer: Seat = NOBODY
        self.last_closer: Seat = NOBODY
        self.last_winners: SeatMask = 0
        # The cells that the player in the setup has flipped or peeked at so far.
        self.opened: CellMask = 0
        # The power in play, the step that it has reached, and the cards that it has looked at.
        self.power: i64 = NO_POWER
        self.step: i64 = 0
        self.looked: Final = Places()
        # The cells named by `with`.
        self.marked: Final = Places()
        # The card picked for a trade, or the gap that waits to be given a card.
        self.target: Place = NOWHERE
        # At a chance to snap: who has passed or missed, and whether the player to move has hit.
        self.answered: SeatMask = 0
        self.has_hit = False
        self.turns: i64 = 0
        self.move_count: i64 = 0
        # Rises with any change to a layout or to who has seen it. It is no part of the game.
        self.revision: i64 = 0
        self._layout: Final = filled(MAX_CELLS)

    def deal_in(self, seats: SeatMask) -> None:
        """Choose who plays, and so the deck."""
        if seats != self.dealt_in:
            self.dealt_in, self.seat_count = seats, count_bits(seats)
            self.cards.use_deck(self.variant.deck_for(self.seat_count))
            for seat in range(self.players):
                self.hands[seat].clear()

    def copy_from(self, other: "Hole") -> None:
        """Copy the state of a hole that has the same rules, and no more seats. It allocates only
        if that hole has more events than this object has ever held."""
        self.deal_in(other.dealt_in)
        self.cards.copy_from(other.cards)
        for seat in range(other.players):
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
        self.last_winners = other.last_winners
        self.opened = other.opened
        self.power = other.power
        self.step = other.step
        self.looked.copy_from(other.looked)
        self.marked.copy_from(other.marked)
        self.target = other.target
        self.answered = other.answered
        self.has_hit = other.has_hit
        self.turns = other.turns
        self.move_count = other.move_count
        self.revision += 1

    def announce(self, what: EventType, seat: Seat) -> None:
        """Log an event that has no card."""
        self.events.log(what, seat, 0, 0, 0)

    def show(self, what: EventType, seat: Seat, cell: Cell, serial: Serial, to: SeatMask) -> None:
        """Show a cell's card and log the event. Its audience is all who have now seen it."""
        self.revision += 1
        self.events.log(what, seat, cell, serial, self.cards.show(serial, to))

    def show_held(self, what: EventType, seat: Seat, to: SeatMask) -> None:
        self.events.log(what, seat, 0, self.holding, self.cards.show(self.holding, to))

    def show_only(self, what: EventType, seat: Seat, cell: Cell, to: Seat) -> None:
        """Show one seat the card in a cell. Others who know it learn nothing from the event."""
        serial = self.hands[seat].serials[cell]
        self.revision += 1
        self.cards.show(serial, 1 << to)
        self.events.log(what, seat, cell, serial, (1 << to) | (1 << REFEREE))

    def touch(self, what: EventType, seat: Seat, cell: Cell) -> None:
        """Log an event that has a cell, but shows no card."""
        self.revision += 1
        self.events.log(what, seat, cell, 0, 0)

    def shed(self, what: EventType, seat: Seat, cell: Cell) -> None:
        """Put a layout's card on the pile, and leave a gap."""
        serial = self.hands[seat].lift(cell)
        self.discards.push(serial)
        self.show(what, seat, cell, serial, EVERYONE)

    def card_at(self, seat: Seat, cell: Cell) -> Card:
        return self.cards.card(self.hands[seat].serials[cell])

    def top_discard(self) -> Card:
        return self.cards.card(self.discards.top())

    def unlocked(self, seat: Seat) -> CellMask:
        """The cards that can be swapped, looked at, traded, snapped or given."""
        if seat == self.closer and self.procedure.locks_closer:
            return 0
        hand = self.hands[seat]
        return self.procedure.swappable(hand.present, hand.face_down)

    def free_cell(self, seat: Seat) -> Cell:
        """The lowest gap, else a new cell after the last. In a full layout it is NOWHERE."""
        cell = lowest_bit(~self.hands[seat].present)
        if cell < self.variant.capacity:
            return cell
        return NOWHERE

    def power_step(self) -> Step:
        """The step that the power in play has reached."""
        return self.procedure.powers[self.power].steps[self.step]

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
        hand = self.hands[seat]
        has_grown = hand.present >> self.variant.cells != 0
        for spot in self.variant.removing_spots:
            is_barred = spot.mask & hand.face_down != 0 or (has_grown and spot.is_whole_layout)
            if not is_barred and spot.is_natural(self._layout):
                cells |= spot.mask
                patterns |= 1 << spot.pattern.index
        return cells, patterns

    def left_of(self, seat: Seat) -> Seat:
        """The next seat that is dealt in."""
        while True:
            seat += 1
            if seat == self.players:
                seat = 0
            if has(self.dealt_in, seat):
                return seat

    def has_last_turn(self, seat: Seat, after: Seat, closer: Seat) -> bool:
        """Whether a seat still has a turn to come after another's, given who has closed."""
        if not self.procedure.has_last_turn:
            return False
        waiting = self.left_of(after)
        while waiting != seat and waiting != closer:
            waiting = self.left_of(waiting)
        return waiting != closer

    def hit_turn_limit(self) -> bool:
        return self.closer == NOBODY and self.turns >= self.procedure.turn_limit * self.seat_count

    def is_out_of_cards(self) -> bool:
        """Whether no turn can start, for lack of a stock."""
        if self.cards.stock_size():
            return False
        return self.procedure.ends_on_empty_stock or self.discards.size < 2
