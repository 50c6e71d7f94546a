"""What happened in a hole. Everybody learns of each event, but only its audience sees its card."""

from enum import IntEnum
from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, Seat, SeatMask
from golfcli.engine.bits import filled, has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.dealt import DealtCards
from golfcli.engine.moves import MOVES, Move


class EventType(IntEnum):
    # The event's seat is the dealer.
    DEALT = 0
    # Just before the draw that needs it.
    RESHUFFLED = 1
    # The events up to the next MOVED are this move's effects.
    MOVED = 2

    # These have a card.
    DREW = 3
    TOOK = 4
    DISCARDED = 5

    # These have a card and a cell, and their seat is the cell's owner.
    FLIPPED = 6
    PEEKED = 7
    SWAPPED_OUT = 8
    PLACED = 9
    REMOVED = 10
    REVEALED = 11

    CLOSED = 12
    # A player's setup counts as a turn here.
    TURN_ENDED = 13
    HOLE_ENDED = 14

    # These have a card and a cell too.
    LOOKED = 15
    SNAPPED = 16
    # Shown to all by a missed snap or a wrong claim. The card stays where it is, face down or up.
    EXPOSED = 17
    # The held card, after a wrong claim.
    KEPT = 18
    PENALIZED = 19
    # At the end of the hole: a card that cannot stay, and the one that takes its cell.
    WITHDRAWN = 20
    REDRAWN = 21

    # These have a cell, but show no card. A trade has an event for each of its two cells.
    TRADED = 22
    GAVE = 23
    RECEIVED = 24

    SNAP_OFFERED = 25
    SNAPPING_ENDED = 26
    # In place of a turn.
    PASSED = 27


class Event:
    """An event as one viewer saw it. `card` is HIDDEN if it has none, or the viewer saw none."""

    def __init__(
        self, what: EventType, seat: Seat, cell: Cell, card: Card, move: Move | None
    ) -> None:
        self.type: Final = what
        self.seat: Final = seat
        self.cell: Final = cell
        self.card: Final = card
        self.move: Final = move


_TYPES: Final = tuple(EventType)
_TYPE_MASK: Final = 0xFF
_SEAT_SHIFT: Final = 8
_CELL_SHIFT: Final = 12
_AUDIENCE_SHIFT: Final = 16
_SUBJECT_SHIFT: Final = 36
# More than most holes need, so that the log seldom has to grow.
_USUAL_EVENTS: Final = 256


def packed(what: EventType, seat: Seat, cell: Cell, subject: i64, audience: SeatMask) -> i64:
    """An event as one integer. The subject is a card's serial, or for MOVED a move's code."""
    event: i64 = what
    event |= (seat << _SEAT_SHIFT) | (cell << _CELL_SHIFT)
    return event | (audience << _AUDIENCE_SHIFT) | (subject << _SUBJECT_SHIFT)


def _is_move(event: i64) -> bool:
    moved: i64 = EventType.MOVED
    return event & _TYPE_MASK == moved


class EventLog:
    def __init__(self) -> None:
        self._events = filled(_USUAL_EVENTS)
        self.count: i64 = 0
        # A simulation that nobody reads the events of turns this off.
        self.is_kept = True

    def log(self, what: EventType, seat: Seat, cell: Cell, subject: i64, to: SeatMask) -> None:
        if self.is_kept:
            self.add(packed(what, seat, cell, subject, to))

    def add(self, event: i64) -> None:
        if self.count == len(self._events):
            self._events = append(self._events, 0)
        self._events[self.count] = event
        self.count += 1

    def copy_from(self, other: "EventLog") -> None:
        self.count = 0
        for index in range(other.count):
            self.add(other._events[index])

    def as_packed(self) -> list[int]:
        return [self._events[index] for index in range(self.count)]

    def index_of_latest(self, moves: i64) -> i64:
        """The index of the event at which the last so many moves begin."""
        index = self.count
        while moves > 0:
            index -= 1
            if _is_move(self._events[index]):
                moves -= 1
        return index

    def read(self, start: i64, viewer: Seat, cards: DealtCards) -> list[Event]:
        events: list[Event] = []
        for index in range(start, self.count):
            event = self._events[index]
            subject = event >> _SUBJECT_SHIFT
            sees_card = has(event, _AUDIENCE_SHIFT + viewer)
            events.append(
                Event(
                    _TYPES[event & _TYPE_MASK],
                    (event >> _SEAT_SHIFT) & 0xF,
                    (event >> _CELL_SHIFT) & 0xF,
                    cards.card(subject) if sees_card else HIDDEN,
                    MOVES[subject] if _is_move(event) else None,
                )
            )
        return events
