"""The cells that the last round has changed, or that its powers and snaps have touched."""

from golfcli.engine.events import EventType
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.view import View
from golfcli.notation.drawn import CHOSEN_SIGN, LOOKED_SIGN, TRADED_SIGN
from golfcli.table.journal import recent_turns

# A sign is about a card, so it goes when the card does.
_SIGN_AFTER = {
    EventType.LOOKED: LOOKED_SIGN,
    EventType.TRADED: TRADED_SIGN,
    EventType.RECEIVED: TRADED_SIGN,
    EventType.SWAPPED_OUT: "",
    EventType.SNAPPED: "",
    EventType.GAVE: "",
    EventType.REMOVED: "",
}
_CHANGES = (
    *(EventType.FLIPPED, EventType.PLACED, EventType.KEPT, EventType.PENALIZED),
    *(EventType.TRADED, EventType.GAVE, EventType.RECEIVED, EventType.SNAPPED, EventType.REMOVED),
)


def changed_places(view: View) -> set[int]:
    events = (event for turn in recent_turns(view) for event in turn.events)
    return {place_of(event.seat, event.cell) for event in events if event.type in _CHANGES}


def signs_by_place(view: View) -> dict[int, str]:
    if not view.procedure.has_actions:
        return {}
    signs = {
        place_of(event.seat, event.cell): _SIGN_AFTER[event.type]
        for turn in recent_turns(view)
        for event in turn.events
        if event.type in _SIGN_AFTER
    }
    signs |= dict.fromkeys(view.looked(), LOOKED_SIGN)
    chosen = [view.target()] if view.phase() is Phase.TRADING else view.marked()
    signs |= dict.fromkeys(chosen, CHOSEN_SIGN)
    return {place: sign for place, sign in signs.items() if sign}
