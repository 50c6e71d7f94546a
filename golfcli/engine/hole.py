"""One hole's state machine, from the deal to the last turn."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.engine.bits import count_bits, filled, has, lowest_bit
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.hands import EVERYONE, Hand, Pile
from golfcli.engine.moves import (
    AFTER_DISCARD,
    AFTER_TURN,
    DISCARD,
    DRAW,
    FLIP,
    HOLDING_DRAWN,
    HOLDING_TAKEN,
    KINDS,
    KNOCK,
    NOBODY,
    OVER,
    PASS,
    PEEK,
    SETUP_FLIP,
    SETUP_PEEK,
    SWAP,
    SWAP_UP,
    TAKE,
    TURN_START,
    cell_of,
    kind_of,
)
from golfcli.engine.procedure import Procedure
from golfcli.engine.variant import Variant


class Hole:
    def __init__(self, variant: Variant, players: i64, deck_size: i64) -> None:
        self.variant: Final = variant
        self.procedure: Final = Procedure(variant.rules)
        self.players: Final = players
        self.hands: Final = vec[Hand]([Hand(variant.cells) for _ in range(players)])
        self.stock: Final = Pile(deck_size)
        self.discards: Final = Pile(deck_size)
        self.phase: i64 = OVER
        self.dealer: i64 = 0
        self.seat: i64 = 0
        self.holding: i64 = HIDDEN
        self.closer: i64 = NOBODY
        self.turns: i64 = 0
        self.hit_turn_limit = False
        self.move_count: i64 = 0
        self._history = filled(0)
        self._last_closer: i64 = NOBODY
        self._setup_moves: i64 = 0

    def deal(self, order: vec[i64], dealer: i64, last_closer: i64) -> None:
        """Deal `order`: each seat's cells, the first discard, then the stock from its top."""
        cells = self.variant.cells
        for seat in range(self.players):
            hand = self.hands[seat]
            for cell in range(cells):
                hand.cards[cell] = order[seat * cells + cell]
                hand.seen_by[cell] = ((self.procedure.dealt_peeks >> cell) & 1) << seat
            hand.present = self.variant.all_cells
            hand.face_down = self.variant.all_cells
            hand.swapped_in = 0
            hand.turns = 0
            hand.patterns_removed = 0
        self.discards.size = 0
        self.discards.push(order[self.players * cells])
        self._stack(order, self.players * cells + 1, len(order))
        self.dealer = dealer
        self.seat = self.left_of(dealer)
        self.holding = HIDDEN
        self.closer = NOBODY
        self.turns = 0
        self.hit_turn_limit = False
        self.move_count = 0
        self._last_closer = last_closer
        self._setup_moves = 0
        self._continue_setup()

    def _stack(self, top_first: vec[i64], start: i64, stop: i64) -> None:
        stock = self.stock.cards
        for index in range(start, stop):
            stock[stop - 1 - index] = top_first[index]
        self.stock.size = stop - start

    def restock(self, top_first: vec[i64]) -> None:
        """Make a new stock of all discards but the top one, given in their new order."""
        top = self.discards.top()
        self.discards.size = 0
        self.discards.push(top)
        self._stack(top_first, 0, len(top_first))

    def left_of(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.players else 0

    def moves_since(self, start: i64) -> list[tuple[int, int]]:
        """The (seat, move) pairs of this hole, from the one numbered `start` on."""
        return [
            (int(item >> 8), int(item & 0xFF)) for item in self._history[start : self.move_count]
        ]

    # What is legal

    def allowed(self, kind: i64) -> i64:
        """The one legality check: the cells open to this kind of move, or 1 if it needs none."""
        phase = self.phase
        if phase == TURN_START:
            if kind == DRAW:
                return 1
            if kind == TAKE:
                return 1 if self.swappable(self.seat) else 0
            if kind == FLIP and self.procedure.flips_instead:
                return self.hands[self.seat].face_down
            return 1 if kind == KNOCK and self.procedure.knocks_instead and self._may_knock() else 0
        if phase == HOLDING_DRAWN:
            return self.swappable(self.seat) if kind == SWAP else 1 if kind == DISCARD else 0
        if phase == HOLDING_TAKEN:
            swaps = kind == SWAP or (kind == SWAP_UP and self.procedure.places_face_down)
            return self.swappable(self.seat) if swaps else 0
        if phase == AFTER_DISCARD:
            face_down = self.hands[self.seat].face_down
            if kind == FLIP:
                return face_down
            may_pass = kind == PASS and count_bits(face_down) <= self.procedure.pass_max_hidden
            return 1 if may_pass else 0
        if phase == SETUP_FLIP:
            return self._setup_flips() if kind == FLIP else 0
        if phase == SETUP_PEEK:
            return self.hands[self.seat].unseen_by(self.seat) if kind == PEEK else 0
        return 1 if phase == AFTER_TURN and (kind == KNOCK or kind == PASS) else 0

    def is_legal(self, move: i64) -> bool:
        return has(self.allowed(kind_of(move)), cell_of(move))

    def legal_moves(self) -> list[int]:
        moves: list[int] = []
        for kind in KINDS:
            cells = self.allowed(kind)
            while cells:
                moves.append(kind + lowest_bit(cells))
                cells &= cells - 1
        return moves

    def swappable(self, seat: i64) -> i64:
        hand = self.hands[seat]
        return hand.face_down if self.procedure.locks_face_up else hand.present

    def _may_knock(self) -> bool:
        hidden = count_bits(self.hands[self.seat].face_down)
        return self.closer == NOBODY and hidden <= self.procedure.knock_max_hidden

    def _setup_flips(self) -> i64:
        face_down = self.hands[self.seat].face_down
        face_up = self.variant.all_cells & ~face_down
        if face_up == 0 or not (self.procedure.flips_in_one_column or self.procedure.flips_apart):
            return face_down
        started: i64 = 0
        for column in range(self.variant.columns):
            if face_up & (self.variant.first_column << column):
                started |= self.variant.first_column << column
        return face_down & (~started if self.procedure.flips_apart else started)

    # Making a move

    def apply(self, move: i64) -> None:
        """Make a legal move. A draw needs a card in the stock."""
        self._note(move)
        kind = kind_of(move)
        if kind == DRAW:
            self.holding = self.stock.pop()
            self.phase = HOLDING_DRAWN
        elif kind == SWAP or kind == SWAP_UP:
            self._swap(cell_of(move), kind == SWAP_UP or not self.procedure.places_face_down)
        elif kind == FLIP:
            self.hands[self.seat].turn_up(cell_of(move))
            if self.phase == SETUP_FLIP:
                self._after_setup_move()
            else:
                self._end_turn(False)
        elif kind == TAKE:
            self.holding = self.discards.pop()
            self.phase = HOLDING_TAKEN
        elif kind == DISCARD:
            self._discard()
        elif kind == PEEK:
            self.hands[self.seat].seen_by[cell_of(move)] |= 1 << self.seat
            self._after_setup_move()
        elif self.phase == AFTER_TURN:
            self._pass_turn(kind == KNOCK)
        else:
            self._end_turn(kind == KNOCK)

    def _note(self, move: i64) -> None:
        if self.move_count == len(self._history):
            self._history = append(self._history, 0)
        self._history[self.move_count] = (self.seat << 8) | move
        self.move_count += 1

    def _swap(self, cell: i64, face_up: bool) -> None:
        hand = self.hands[self.seat]
        self.discards.push(hand.cards[cell])
        hand.cards[cell] = self.holding
        hand.swapped_in |= 1 << cell
        if face_up:
            hand.turn_up(cell)
        else:
            hand.face_down |= 1 << cell
            hand.seen_by[cell] = EVERYONE if self.phase == HOLDING_TAKEN else 1 << self.seat
        self.holding = HIDDEN
        self._end_turn(False)

    def _discard(self) -> None:
        self.discards.push(self.holding)
        self.holding = HIDDEN
        if self.procedure.flips_after_discard and self.hands[self.seat].face_down:
            self.phase = AFTER_DISCARD
        else:
            self._end_turn(False)

    # Setup

    def _after_setup_move(self) -> None:
        self._setup_moves += 1
        self._continue_setup()

    def _continue_setup(self) -> None:
        flips = self.procedure.setup_flips
        while self._setup_moves == flips + self.procedure.chosen_peeks:
            if self.seat == self.dealer:
                self._begin_turn(self._first_player())
                return
            self.seat = self.left_of(self.seat)
            self._setup_moves = 0
        self.phase = SETUP_FLIP if self._setup_moves < flips else SETUP_PEEK

    def _first_player(self) -> i64:
        if self.procedure.last_closer_starts and self._last_closer != NOBODY:
            return self._last_closer
        first = self.left_of(self.dealer)
        if self.procedure.highest_starts or self.procedure.matching_starts:
            seat = first
            while seat != self.dealer:
                seat = self.left_of(seat)
                if self._claim_to_start(seat) > self._claim_to_start(first):
                    first = seat
        return first

    def _claim_to_start(self, seat: i64) -> i64:
        hand = self.hands[seat]
        claim: i64 = 0
        for cell in range(self.variant.cells):
            if not has(hand.face_down, cell):
                if self.procedure.highest_starts:
                    claim += self.variant.value[hand.cards[cell]]
                elif self.variant.rank[hand.cards[cell]] == self.variant.rank[self.discards.top()]:
                    claim = 1
        return claim

    # Between turns

    def _end_turn(self, knocked: bool) -> None:
        hand = self.hands[self.seat]
        if len(self.variant.removing_spots):
            self._remove_matches(hand)
        closes = knocked or (self.procedure.closes_face_up and hand.face_down == 0)
        if not closes and self.procedure.knocks_after and self._may_knock():
            self.phase = AFTER_TURN
        else:
            self._pass_turn(closes)

    def _remove_matches(self, hand: Hand) -> None:
        leaving: i64 = 0
        for spot in self.variant.removing_spots:
            if spot.mask & hand.face_down == 0 and spot.is_natural(hand.cards):
                leaving |= spot.mask
                hand.patterns_removed |= 1 << spot.pattern.index
        hand.present &= ~leaving
        while leaving:
            cell = lowest_bit(leaving)
            self.discards.push(hand.cards[cell])
            hand.cards[cell] = GAP
            leaving &= leaving - 1

    def _pass_turn(self, closes: bool) -> None:
        self.hands[self.seat].turns += 1
        self.turns += 1
        following = self.left_of(self.seat)
        if closes and self.closer == NOBODY:
            self.closer = self.seat
            if self.procedure.reveals_on_closing:
                self._reveal()
        if self.closer == NOBODY:
            self.hit_turn_limit = self.turns == self.procedure.turn_limit * self.players
            ends = self.hit_turn_limit
        else:
            ends = following == self.closer or not self.procedure.has_last_turn
        if ends:
            self._finish()
        else:
            self._begin_turn(following)

    def _begin_turn(self, seat: i64) -> None:
        if self.stock.size == 0 and self.procedure.ends_on_empty_stock:
            self._finish()
        else:
            self.seat = seat
            self.phase = TURN_START

    def _finish(self) -> None:
        self._reveal()
        self.phase = OVER

    def _reveal(self) -> None:
        for hand in self.hands:
            while hand.face_down:
                hand.turn_up(lowest_bit(hand.face_down))
