"""How `greedy` and `casual` end a long hole: they get rid of face-down cards at any cost.

Otherwise they would wait for a better card, and at a full table there may be none left to come.
"""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.rating import Rater
from golfcli.engine.aliases import NOBODY, Card, Cell, CellMask
from golfcli.engine.bits import count_bits, has, lowest_bit
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.moves import PASS, Move, Verb, move_of
from golfcli.engine.phases import Phase, is_holding
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.steps import is_trade
from golfcli.engine.view import View

CLOSE_FROM_TURN: Final = 30


def is_due(view: View) -> bool:
    # Few holes get past this first test, which is the cheaper.
    if view.turns_by_all() < CLOSE_FROM_TURN - 1:
        return False
    turns_begun = view.turns_taken(view.seat) + i64(view.on_turn() == view.seat)
    return turns_begun >= CLOSE_FROM_TURN and view.closer() == NOBODY


def toward_the_close(rater: Rater, view: View) -> Move | None:
    """None where the usual move will do, as a knock or a flip does."""
    procedure, phase = view.procedure, view.phase()
    needs_cards_up = procedure.closes_face_up or procedure.knock_max_hidden < MAX_CELLS
    if view.allowed(Verb.KNOCK) or not needs_cards_up:
        return None
    face_down = view.face_down(view.seat)
    if phase is Phase.TURN_START:
        return _start_turn(view, face_down)
    if is_holding(phase):
        return _use_held_card(rater, view, face_down)
    if phase is Phase.POWER and is_trade(view.power_step()):
        return _pick(view, face_down)
    if phase is Phase.TRADING and seat_at(view.target()) == view.seat:
        return _trade_for_face_up(view, cell_at(view.target()))
    if phase is Phase.SNAP:
        return _snap(view, face_down)
    return None


def _start_turn(view: View, face_down: CellMask) -> Move:
    procedure = view.procedure
    if view.allowed(Verb.FLIP):
        return move_of(Verb.FLIP, lowest_bit(face_down))
    only_taken_lies_up = procedure.may_swap_up(False) and not procedure.may_swap_up(True)
    takes = face_down != 0 and only_taken_lies_up and view.allowed(Verb.TAKE) != 0
    return move_of(Verb.TAKE if takes else Verb.DRAW)


def _use_held_card(rater: Rater, view: View, face_down: CellMask) -> Move | None:
    procedure, cells = view.procedure, face_down & ~view.marked_cells()
    rater.rate(view, view.seat)
    if cells and (view.allowed(Verb.SWAP_UP) or not procedure.places_face_down):
        rater.best_gain(view.holding(), cells)
        return move_of(Verb.SWAP_UP if procedure.places_face_down else Verb.SWAP, rater.best_cell)
    if procedure.flips_after_discard(face_down) == 0 or view.marked_cells():
        if claim := _claim(view, face_down):
            return claim
        # A card must be known before it can be snapped or claimed.
        unseen = cells & view.unseen_by_owner(view.seat) & view.allowed(Verb.SWAP)
        if unseen and view.variant.has_gaps:
            return move_of(Verb.SWAP, lowest_bit(unseen))
    return move_of(Verb.DISCARD) if view.allowed(Verb.DISCARD) else None


def _claim(view: View, face_down: CellMask) -> Move | None:
    """Shed a face-down card with another of its rank. With no pair, keep a card that makes one."""
    if not view.procedure.swaps_many:
        return None
    marked, swappable = view.marked_cells(), view.allowed(Verb.SWAP)
    cells = marked or face_down
    while cells:
        cell = lowest_bit(cells)
        twins = _of_rank(view, view.card(view.seat, cell)) & swappable & ~(1 << cell)
        if twins:
            return move_of(Verb.SWAP, lowest_bit(twins)) if marked else move_of(Verb.WITH, cell)
        cells &= cells - 1
    matching = _of_rank(view, view.holding())
    others = face_down & swappable & ~matching
    if matching and others:
        return move_of(Verb.SWAP, lowest_bit(others))
    return None


def _of_rank(view: View, card: Card) -> CellMask:
    """The own cards that are known to be of this known card's rank."""
    rank = view.variant.rank
    cells: CellMask = 0
    for cell in range(view.size(view.seat)):
        if card >= FIRST_CARD and rank[view.card(view.seat, cell)] == rank[card]:
            cells |= 1 << cell
    return cells


def _pick(view: View, face_down: CellMask) -> Move:
    cells = view.allowed_in(Verb.PICK, view.seat) & face_down
    while cells:
        if _trade_for_face_up(view, lowest_bit(cells)):
            return move_of(Verb.PICK, lowest_bit(cells), view.seat)
        cells &= cells - 1
    return PASS


def _trade_for_face_up(view: View, cell: Cell) -> Move | None:
    """Only with an opponent who is no nearer to the close, so that two never undo each other."""
    picked, hidden = place_of(view.seat, cell), count_bits(view.face_down(view.seat))
    for seat in range(view.players):
        if has(view.opponents(view.seat), seat) and count_bits(view.face_down(seat)) >= hidden:
            cells = view.counterparts(picked, seat) & ~view.face_down(seat)
            if cells:
                return move_of(Verb.TRADE, lowest_bit(cells), seat)
    return None


def _snap(view: View, face_down: CellMask) -> Move:
    """Another's card is left alone, since a gift would set that player back."""
    cells = view.snap_matches(view.seat) & view.allowed_in(Verb.SNAP, view.seat) & face_down
    return move_of(Verb.SNAP, lowest_bit(cells), view.seat) if cells else PASS
