"""What one seat knows. Bots, boards, narration and records get a view, never the game."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine import legality, opening, snapping, targets
from golfcli.engine.aliases import Card, Cell, CellMask, Place, Seat, SeatMask
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.dealt import FIRST_SERIAL
from golfcli.engine.events import Event
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.powers import ResolvedPower
from golfcli.engine.steps import Step


class View:
    """It follows the game as moves are made. The seat may also be ONLOOKER or REFEREE.

    A card that the seat has not seen is HIDDEN. All else here is known to everybody.
    """

    def __init__(self, game: GameState, seat: Seat) -> None:
        self.seat: Final = seat
        self.players: Final = game.players
        self.variant: Final = game.variant
        self.procedure: Final = game.variant.procedure
        self.scorecard: Final = game.scorecard
        self.settlement: Final = game.settlement
        self._game: Final = game
        self._hole: Final = game.hole
        self._cards: Final = game.hole.cards

    def sample(self, seed: int, into: GameState | None = None) -> GameState:
        """A game that this seat cannot tell from the real one, to try moves in."""
        game = into or GameState(self.variant, self.players)
        game.copy_from(self._game)
        game.resample(self.seat, seed)
        return game

    # Who plays this hole. `players` counts the seats, dealt in or not.

    def dealt_in(self) -> SeatMask:
        return self._hole.dealt_in

    def seats(self) -> list[int]:
        return bits_of(self._hole.dealt_in)

    def seats_by_side(self) -> list[int]:
        """With partners together."""
        sides: int = self.scorecard.sides.count
        return sorted(self.seats(), key=lambda seat: seat % sides)

    def seat_count(self) -> i64:
        return self._hole.seat_count

    def opponents(self, seat: Seat) -> SeatMask:
        return self._hole.dealt_in & ~self.scorecard.sides.of(seat)

    def partners(self, seat: Seat) -> SeatMask:
        return self.scorecard.sides.of(seat) & ~(1 << seat)

    # Layouts

    def size(self, seat: Seat) -> i64:
        return self._hole.hands[seat].size

    def card(self, seat: Seat, cell: Cell) -> Card:
        return self._cards.known_to(self.seat, self._hole.hands[seat].serials[cell])

    def layout(self, seat: Seat) -> list[int]:
        return [self.card(seat, cell) for cell in range(self.size(seat))]

    def read_layout(self, seat: Seat, into: vec[i64]) -> CellMask:
        """Copy a layout's cards without allocating, and return its unknown cells."""
        return self._hole.read_layout(self.seat, seat, into)

    def update_layout(self, seat: Seat, cards: vec[i64]) -> CellMask:
        """Bring a copy of a layout up to date, and return the cells that changed."""
        hand = self._hole.hands[seat]
        return self._cards.update(self.seat, hand.serials, hand.size, cards)

    def revision(self) -> i64:
        """While this stays the same, so do all layouts as this view shows them."""
        return self._hole.revision

    def face_down(self, seat: Seat) -> CellMask:
        return self._hole.hands[seat].face_down

    def seen_by(self, seat: Seat, cell: Cell) -> SeatMask:
        """The players who have seen the card in a cell."""
        seen = self._cards.seen_by(self._hole.hands[seat].serials[cell])
        return seen & ((1 << self.players) - 1)

    def unseen_by_owner(self, seat: Seat) -> CellMask:
        return self._hole.unseen_by_owner(seat)

    def swapped_in(self, seat: Seat) -> CellMask:
        return self._hole.hands[seat].swapped_in

    def kept_over(self, seat: Seat, cell: Cell) -> Card:
        """The lowest card that a player threw away while knowingly keeping this one, or HIDDEN."""
        return self._cards.kept_over(self._hole.hands[seat].serials[cell])

    def shuffle_of(self, seat: Seat, cell: Cell) -> i64:
        """Which shuffle the card in a cell came from: 0 is the deal, 1 the first reshuffle."""
        return self._cards.shuffle_of(self._hole.hands[seat].serials[cell])

    # The other cards

    def deck(self) -> vec[i64]:
        return self._cards.deck

    def holding(self) -> Card:
        """The card in the hand of the player whose turn it is."""
        return self._cards.known_to(self.seat, self._hole.holding)

    def top_discard(self) -> Card:
        return self._hole.top_discard()

    def discard_count(self) -> i64:
        return self._hole.discards.size

    def discard_at(self, index: i64) -> Card:
        """A card of the discard pile, counted from the bottom."""
        discards = self._hole.discards
        if index >= discards.size:
            return HIDDEN
        return self._cards.card(discards.serials[index])

    def discards(self) -> list[int]:
        return [self.discard_at(index) for index in range(self.discard_count())]

    def stock_size(self) -> i64:
        return self._cards.stock_size()

    def reshuffles(self) -> i64:
        return self._cards.reshuffles

    def shuffled(self, shuffle: i64) -> list[int]:
        """A shuffle's cards, in the order in which they are dealt and drawn."""
        cards = self._cards
        return [
            cards.known_to(self.seat, serial)
            for serial in range(FIRST_SERIAL, cards.count)
            if cards.shuffle_of(serial) == shuffle
        ]

    def unseen(self, shuffle: i64) -> list[int]:
        """A shuffle's cards that this seat has yet to see, sorted."""
        return [int(card) for card in self._cards.unseen(self.seat, shuffle)]

    # The state of play

    def hole_number(self) -> i64:
        return self._game.hole_number

    def phase(self) -> Phase:
        return self._hole.phase

    def to_move(self) -> Seat:
        return self._hole.to_move

    def on_turn(self) -> Seat:
        """Whose turn it is, though another may be snapping. In a setup before play, NOBODY's."""
        return self._hole.on_turn

    def dealer(self) -> Seat:
        return self._hole.dealer

    def closer(self) -> Seat:
        return self._hole.closer

    def last_closer(self) -> Seat:
        """Who closed the hole before this one."""
        return self._hole.last_closer

    def last_winners(self) -> SeatMask:
        return self._hole.last_winners

    def turns_taken(self, seat: Seat) -> i64:
        return self._hole.hands[seat].turns

    def turns_by_all(self) -> i64:
        return self._hole.turns

    def hit_turn_limit(self) -> bool:
        return self._hole.hit_turn_limit()

    def left_of(self, seat: Seat) -> Seat:
        return self._hole.left_of(seat)

    # The turn in progress

    def opened(self) -> CellMask:
        """The cells that the player in the setup has flipped or peeked at so far."""
        return self._hole.opened

    def power(self) -> ResolvedPower | None:
        return self.procedure.power_at(self._hole.power)

    def step_number(self) -> i64:
        """How many of the power's steps are done or skipped."""
        return self._hole.step

    def power_step(self) -> Step:
        return self._hole.power_step()

    def looked(self) -> list[int]:
        """The places that the power has looked at."""
        return self._hole.looked.as_list()

    def marked(self) -> list[int]:
        """The places named by `with`, in order."""
        return self._hole.marked.as_list()

    def marked_cells(self) -> CellMask:
        return self._hole.marked.cells_of(self._hole.to_move)

    def target(self) -> Place:
        """The card picked for a trade, the gap that waits for a gift, or NOWHERE."""
        return self._hole.target

    def answered(self) -> SeatMask:
        """Who has passed or missed at this chance to snap."""
        return self._hole.answered

    def has_hit(self) -> bool:
        """Whether the player to move has made a hit at this chance to snap."""
        return self._hole.has_hit

    def snap_penalty(self, seat: Seat) -> i64:
        return snapping.penalty(self._hole, seat)

    def is_race(self) -> bool:
        return snapping.is_race(self._hole)

    def may_answer(self, seat: Seat) -> bool:
        return snapping.may_answer(self._hole, seat)

    # What the player to move may do, and what would follow

    def allowed(self, verb: Verb) -> CellMask:
        """A mask of the mover's own cells that a verb is legal for, or 1 if it is legal and names
        none."""
        return legality.allowed(self._hole, verb, self._hole.to_move)

    def allowed_in(self, verb: Verb, owner: Seat) -> CellMask:
        """A mask of the cells of any seat's layout that a verb such as look is legal for."""
        return legality.allowed(self._hole, verb, owner)

    def power_in_hand(self) -> ResolvedPower | None:
        """The power that a discard of the drawn card would fire, if this seat can see the card."""
        if self.allowed(Verb.DISCARD) and self.holding() != HIDDEN:
            return self.procedure.power_for(self.holding())
        return None

    def snap_matches(self, owner: Seat) -> CellMask:
        """The cells of a layout that this seat knows to match the top discard."""
        hand, key = self._hole.hands[owner], self.procedure.snap_key
        wanted = key[self.top_discard()]
        cells: CellMask = 0
        for cell in range(hand.size):
            cells |= i64(key[self._cards.known_to(self.seat, hand.serials[cell])] == wanted) << cell
        return cells

    def counterparts(self, picked: Place, owner: Seat) -> CellMask:
        """The cells of a seat's layout that a card could be traded with, once picked."""
        return targets.counterparts(self._hole, picked, owner, 0)

    def is_legal(self, move: Move) -> bool:
        return legality.is_legal(self._hole, move)

    def legal_moves(self) -> list[Move]:
        return legality.legal_moves(self._hole)

    def swappable(self, seat: Seat) -> CellMask:
        return self._hole.unlocked(seat)

    def setup_moves_left(self) -> i64:
        """How many more flips, or peeks, this part of the mover's setup needs."""
        hole = self._hole
        if hole.phase is Phase.SETUP_FLIP:
            return opening.flips_left(hole)
        return opening.peeks_left(hole)

    def offers_knock_after_turn(self, face_down: CellMask) -> bool:
        return legality.offers_knock_after_turn(self._hole, face_down)

    def has_last_turn(self, seat: Seat, after: Seat, closer: Seat) -> bool:
        return self._hole.has_last_turn(seat, after, closer)

    # What has happened in this hole

    def move_count(self) -> i64:
        return self._hole.move_count

    def event_count(self) -> i64:
        return self._hole.events.count

    def events(self, start: i64 = 0) -> list[Event]:
        """The events from the one numbered `start` on, as this seat saw them at the time."""
        return self._hole.events.read(start, self.seat, self._cards)

    def events_since_move(self, number: i64) -> list[Event]:
        """The events from the move with this number on. Moves count from 0."""
        return self.events(self._hole.events.index_of_latest(self._hole.move_count - number))
