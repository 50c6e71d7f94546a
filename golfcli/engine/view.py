"""What one seat knows. Bots and boards get a view, never the game."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import HOLDING_TAKEN

# A view from this seat shows what an onlooker knows.
ONLOOKER: Final = 16


class View:
    """A live window: it follows the game as moves are made."""

    def __init__(self, game: GameState, seat: i64) -> None:
        self.seat: Final = seat
        self.players: Final = game.players
        self.variant: Final = game.variant
        self.procedure: Final = game.hole.procedure
        self.deck: Final = game.deck
        self._game: Final = game
        self._hole: Final = game.hole

    def card(self, seat: i64, cell: i64) -> i64:
        hand = self._hole.hands[seat]
        return hand.cards[cell] if has(hand.seen_by[cell], self.seat) else HIDDEN

    def read_layout(self, seat: i64, into: vec[i64]) -> i64:
        """Copy a layout as this seat knows it, and return the mask of its unknown cells."""
        hand = self._hole.hands[seat]
        unknown: i64 = 0
        for cell in range(self.variant.cells):
            seen = (hand.seen_by[cell] >> self.seat) & 1
            into[cell] = hand.cards[cell] * seen  # HIDDEN is 0
            unknown |= (1 - seen) << cell
        return unknown

    def layout(self, seat: i64) -> list[int]:
        return [self.card(seat, cell) for cell in range(self.variant.cells)]

    def face_down(self, seat: i64) -> i64:
        return self._hole.hands[seat].face_down

    def unseen_by_owner(self, seat: i64) -> i64:
        return self._hole.hands[seat].unseen_by(seat)

    def swapped_in(self, seat: i64) -> i64:
        return self._hole.hands[seat].swapped_in

    def turns_taken(self, seat: i64) -> i64:
        return self._hole.hands[seat].turns

    def holding(self) -> i64:
        """The card in the hand of the player to move, if this seat can see it."""
        hole = self._hole
        return hole.holding if hole.seat == self.seat or hole.phase == HOLDING_TAKEN else HIDDEN

    def top_discard(self) -> i64:
        return self._hole.discards.top()

    def discard_count(self) -> i64:
        return self._hole.discards.size

    def discard_at(self, index: i64) -> i64:
        """A card of the discard pile, counted from the bottom."""
        return self._hole.discards.cards[index] if index < self._hole.discards.size else HIDDEN

    def discards(self) -> list[int]:
        return self._hole.discards.bottom_up()

    def stock_size(self) -> i64:
        return self._hole.stock.size

    def phase(self) -> i64:
        return self._hole.phase

    def to_move(self) -> i64:
        return self._hole.seat

    def dealer(self) -> i64:
        return self._hole.dealer

    def closer(self) -> i64:
        return self._hole.closer

    def left_of(self, seat: i64) -> i64:
        return self._hole.left_of(seat)

    def allowed(self, kind: i64) -> i64:
        """The cells open to the player to move for this kind of move, or 1 if it needs none."""
        return self._hole.allowed(kind)

    def swappable(self, seat: i64) -> i64:
        return self._hole.swappable(seat)

    def legal_moves(self) -> list[int]:
        return self._hole.legal_moves()

    def move_count(self) -> i64:
        return self._hole.move_count

    def moves_since(self, start: i64) -> list[tuple[int, int]]:
        return self._hole.moves_since(start)

    def hole_number(self) -> i64:
        return self._game.hole_number

    def totals(self) -> list[int]:
        return [int(total) for total in self._game.scorecard.totals]

    def last_scores(self) -> list[int]:
        """The scores of the hole that ended last."""
        return [int(score) for score in self._game.scorecard.scores]
