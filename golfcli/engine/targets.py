"""The cards that a power or a snap may name, and why not the others. See `refusals`."""

from golfcli.engine.aliases import CellMask, Place, Seat
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.refusals import during, not_now, only, refuse, unlocked_cards
from golfcli.engine.steps import Step, is_look, is_trade


def power_draw(hole: Hole, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.POWER or hole.power_step() is not Step.DRAW:
        return not_now(hole, asked)
    return 1 if hole.cards.stock_size() else refuse(hole, asked, "the stock is empty")


def looks(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.POWER or not is_look(hole.power_step()):
        return not_now(hole, asked)
    step = hole.power_step()
    if step is Step.LOOK_OWN and owner != hole.to_move:
        return refuse(hole, asked, "this look is at one of your own cards")
    if step is Step.LOOK_OTHER and owner == hole.to_move:
        return refuse(hole, asked, "this look is at another player's card")
    cells = unlocked_cards(hole, owner, asked)
    if cells:
        cells &= only(hole, hole.hands[owner].face_down, asked, "card {cell} is already face up")
    reason = "this power has already looked at card {cell}"
    return cells & only(hole, ~hole.looked.cells_of(owner), asked, reason)


def picks(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.POWER or not is_trade(hole.power_step()):
        return not_now(hole, asked)
    if hole.power_step() is Step.TRADE and owner != hole.to_move:
        return refuse(hole, asked, "this trade begins with one of your own cards")
    cells = unlocked_cards(hole, owner, asked)
    tradeable: CellMask = 0
    while cells:
        if _has_counterpart(hole, place_of(owner, lowest_bit(cells))):
            tradeable |= cells & -cells
        cells &= cells - 1
    return only(hole, tradeable, asked, "the trade must include each card that you looked at")


def trades(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    return (
        counterparts(hole, hole.target, owner, asked) if during(hole, Phase.TRADING, asked) else 0
    )


def counterparts(hole: Hole, picked: Place, owner: Seat, asked: CellMask) -> CellMask:
    """The cells of `owner`'s that a picked card can be traded with."""
    if owner == seat_at(picked) and hole.power_step() is not Step.EXCHANGE:
        return refuse(hole, asked, "a trade is between two players' layouts")
    cells = unlocked_cards(hole, owner, asked)
    if owner == seat_at(picked):
        cells &= only(
            hole, ~(1 << cell_at(picked)), asked, "card {cell} is the one that you picked"
        )
    if hole.procedure.powers[hole.power].is_free:
        return cells
    for index in range(hole.looked.size):
        looked = hole.looked.items[index]
        if looked != picked:
            required: CellMask = 0
            if seat_at(looked) == owner:
                required = 1 << cell_at(looked)
            reason = "the trade must include each card that you looked at"
            cells &= only(hole, required, asked, reason)
    return cells


def _has_counterpart(hole: Hole, picked: Place) -> bool:
    for owner in range(hole.players):
        if counterparts(hole, picked, owner, 0):
            return True
    return False


def snaps(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    if hole.phase is not Phase.SNAP:
        return not_now(hole, asked)
    if owner != hole.to_move:
        if not hole.procedure.snaps_others:
            return refuse(hole, asked, "these rules let you snap only your own cards")
        if not may_snap(hole, hole.to_move):
            return refuse(hole, asked, "you have no card to give for another player's")
    return unlocked_cards(hole, owner, asked)


def may_snap(hole: Hole, seat: Seat) -> bool:
    """A snap needs an unlocked card of one's own, to throw or give, unless giving is optional."""
    if hole.procedure.must_give or not hole.procedure.snaps_others:
        return hole.unlocked(seat) != 0
    for owner in range(hole.players):
        if hole.unlocked(owner):
            return has(hole.dealt_in, seat)
    return False


def gifts(hole: Hole, owner: Seat, asked: CellMask) -> CellMask:
    return unlocked_cards(hole, owner, asked) if during(hole, Phase.GIVING, asked) else 0


def step_has_target(hole: Hole) -> bool:
    """Whether the power's step offers any move but a pass."""
    for owner in range(hole.players):
        if looks(hole, owner, 0) or picks(hole, owner, 0):
            return True
    return power_draw(hole, 0) != 0
