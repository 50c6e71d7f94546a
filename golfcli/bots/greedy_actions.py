"""How the baseline plays powers and snaps. Ties go to the first seat from its own, then the lowest
cell. It leaves its partners' cards alone."""

from mypy_extensions import i64

from golfcli.bots.rating import NO_GAIN, Rater
from golfcli.engine.aliases import Cell, CellMask, Place, Seat
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import PASS, Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, cell_at, place_of, seat_at
from golfcli.engine.steps import Step, is_look
from golfcli.engine.view import View


def power_move(rater: Rater, view: View) -> Move:
    step = view.power_step()
    if step is Step.DRAW:
        return move_of(Verb.DRAW)
    return _look(rater, view) if is_look(step) else _pick(rater, view)


def _unless_partner(view: View, seat: Seat, cells: CellMask) -> CellMask:
    if has(view.partners(view.seat), seat):
        return 0
    return cells


def _look(rater: Rater, view: View) -> Move:
    seat, first = view.seat, PASS
    for _ in range(view.seat_count()):
        cells = _unless_partner(view, seat, view.allowed_in(Verb.LOOK, seat))
        if cells and first.verb is Verb.PASS:
            first = move_of(Verb.LOOK, lowest_bit(cells), seat)
        while cells:
            if rater.card(view, seat, lowest_bit(cells)) == HIDDEN:
                return move_of(Verb.LOOK, lowest_bit(cells), seat)
            cells &= cells - 1
        seat = view.left_of(seat)
    power = view.power()
    return first if power is not None and power.ends_in_trade else PASS


def _pick(rater: Rater, view: View) -> Move:
    rater.rate(view, view.seat)
    best, cells = PASS, view.allowed_in(Verb.PICK, view.seat)
    most: i64 = 0
    while cells:
        cell = lowest_bit(cells)
        gain = _best_counterpart(rater, view, place_of(view.seat, cell))[0]
        if gain > most:
            most, best = gain, move_of(Verb.PICK, cell, view.seat)
        cells &= cells - 1
    return best


def trade(rater: Rater, view: View) -> Move:
    rater.rate(view, view.seat)
    other = _best_counterpart(rater, view, view.target())[1]
    if other == NOWHERE:
        # It has taken over from somebody who began a trade with a partner, or within a layout.
        return view.legal_moves()[0]
    return move_of(Verb.TRADE, cell_at(other), seat_at(other))


def _best_counterpart(rater: Rater, view: View, picked: Place) -> tuple[i64, Place]:
    most: i64 = NO_GAIN
    best: Place = NOWHERE
    seat = view.seat
    for _ in range(view.seat_count()):
        cells = _unless_partner(view, seat, view.counterparts(picked, seat))
        while cells and seat != seat_at(picked):
            other = place_of(seat, lowest_bit(cells))
            gain = _gain_at(rater, view, picked, other) + _gain_at(rater, view, other, picked)
            if gain > most:
                most, best = gain, other
            cells &= cells - 1
        seat = view.left_of(seat)
    return most, best


def _gain_at(rater: Rater, view: View, place: Place, source: Place) -> i64:
    """What the own layout gains when one place gets the card from another."""
    if seat_at(place) != view.seat:
        return 0
    return rater.best_gain(rater.card(view, seat_at(source), cell_at(source)), 1 << cell_at(place))


def snap(rater: Rater, view: View) -> Move:
    best, seat = PASS, view.seat
    most: i64 = 0
    for _ in range(view.seat_count()):
        cells = _seen_matches(rater, view, seat)
        while cells:
            cell = lowest_bit(cells)
            rater.rate(view, view.seat)
            gain = _gain_by_snapping(rater, view, seat, cell)
            if gain > most:
                most, best = gain, move_of(Verb.SNAP, cell, seat)
            cells &= cells - 1
        seat = view.left_of(seat)
    return best


def _gain_by_snapping(rater: Rater, view: View, owner: Seat, cell: Cell) -> i64:
    if owner == view.seat:
        return rater.gain_without(cell)
    if view.swappable(view.seat) == 0:
        return 0
    return rater.gain_without(_highest_rated(rater, view))


def give(rater: Rater, view: View) -> Move:
    if view.swappable(view.seat) == 0:
        return PASS
    return move_of(Verb.GIVE, _highest_rated(rater, view))


def _seen_matches(rater: Rater, view: View, seat: Seat) -> CellMask:
    cells = _unless_partner(view, seat, view.snap_matches(seat))
    if cells == 0:
        return 0
    for cell in range(view.size(seat)):
        cells &= ~(i64(rater.card(view, seat, cell) == HIDDEN) << cell)
    return cells & view.allowed_in(Verb.SNAP, seat)


def _highest_rated(rater: Rater, view: View) -> Cell:
    """The card to give away."""
    cells = view.swappable(view.seat)
    best = lowest_bit(cells)
    most: i64 = NO_GAIN
    while cells:
        worth = rater.worth(rater.card(view, view.seat, lowest_bit(cells)))
        if worth > most:
            most, best = worth, lowest_bit(cells)
        cells &= cells - 1
    return best


def mark_or_swap(rater: Rater, view: View, cell: Cell) -> Move:
    """Swap into this cell, but first mark every other seen card of its rank."""
    variant, outgoing = view.variant, rater.card(view, view.seat, cell)
    others = view.allowed(Verb.WITH) & ~(1 << cell)
    while others and variant.value[outgoing] > 0:
        other = lowest_bit(others)
        if variant.rank[rater.card(view, view.seat, other)] == variant.rank[outgoing]:
            return move_of(Verb.WITH, other)
        others &= others - 1
    return swap(view, cell)


def swap(view: View, cell: Cell) -> Move:
    """Face up only where it must be."""
    if view.procedure.must_swap_up(False) and view.phase() is Phase.HOLDING_TAKEN:
        return move_of(Verb.SWAP_UP, cell)
    return move_of(Verb.SWAP, cell)
