"""A power, from the card that fires it to its last step."""

from golfcli.engine.aliases import Card, Cell, Seat
from golfcli.engine.bits import has
from golfcli.engine.events import EventType
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, cell_at, place_of, seat_at
from golfcli.engine.powers import NO_POWER
from golfcli.engine.targets import step_has_target


def fire(hole: Hole, card: Card) -> bool:
    """Begin a card's power, in place of any that is in play. False if it has none."""
    power = hole.procedure.power_of[card]
    if power == NO_POWER:
        return False
    end(hole)
    hole.power = power
    return True


def offer_step(hole: Hole) -> bool:
    """Go to the first step, from the present one on, that has a target. False if none has."""
    hole.phase = Phase.POWER
    while hole.step < len(hole.procedure.powers[hole.power].steps):
        if step_has_target(hole):
            return True
        hole.step += 1
    return False


def end(hole: Hole) -> None:
    hole.power = NO_POWER
    hole.step = 0
    hole.looked.size = 0


def look(hole: Hole, owner: Seat, cell: Cell) -> None:
    hole.show_only(EventType.LOOKED, owner, cell, hole.to_move)
    hole.looked.add(place_of(owner, cell))


def pick(hole: Hole, owner: Seat, cell: Cell) -> None:
    hole.target = place_of(owner, cell)
    hole.phase = Phase.TRADING


def trade(hole: Hole, owner: Seat, cell: Cell) -> None:
    picked_seat, picked_cell = seat_at(hole.target), cell_at(hole.target)
    first, second = hole.hands[picked_seat], hole.hands[owner]
    first_is_down, second_is_down = has(first.face_down, picked_cell), has(second.face_down, cell)
    picked = first.lift(picked_cell)
    first.lay(picked_cell, second.lift(cell), second_is_down)
    second.lay(cell, picked, first_is_down)
    hole.touch(EventType.TRADED, picked_seat, picked_cell)
    hole.touch(EventType.TRADED, owner, cell)
    hole.target = NOWHERE
