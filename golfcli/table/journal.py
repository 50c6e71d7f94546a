"""A hole's events, gathered into turns so that they can be told."""

from typing import NamedTuple

from golfcli.engine.events import Event, EventType
from golfcli.engine.view import View

_OPENS_A_PART = (EventType.MOVED, EventType.RESHUFFLED, EventType.CLOSED)
_ENDS_A_PART = (EventType.TURN_ENDED, EventType.SNAP_OFFERED, EventType.SNAPPING_ENDED)
_NO_NEWS = (EventType.MOVED, EventType.REVEALED)
_PICKING_UP = (EventType.RESHUFFLED, EventType.DREW, EventType.TOOK)


class PlayedTurn(NamedTuple):
    """One seat's setup, turn or snap, as one viewer saw it. `stop` numbers the event after it.

    A snap has the `number` of the turn that it follows.
    """

    seat: int
    events: list[Event]
    stop: int
    number: int = 0


def finished_turns(view: View, start: int = 0) -> list[PlayedTurn]:
    """This hole's whole turns and snaps, from the event numbered `start` on."""
    return _gathered(view, start)[0]


def recent_turns(view: View) -> list[PlayedTurn]:
    """The last turn of each player with its snaps, and what a power or a claim has done since."""
    turns, under_way = _gathered(view, 0)
    recent = [turn for turn in turns if turn.number >= under_way.number - view.seat_count()]
    if view.procedure.has_actions and _has_news(under_way.events, _PICKING_UP):
        recent.append(under_way)
    return recent


def _gathered(view: View, start: int) -> tuple[list[PlayedTurn], PlayedTurn]:
    """The finished turns, and the one under way."""
    turns: list[PlayedTurn] = []
    events: list[Event] = []
    number = 0
    for stop, event in enumerate(view.events(start), start + 1):
        if event.type in _ENDS_A_PART:
            if _has_news(events):
                turns.append(PlayedTurn(events[0].seat, events, stop, number))
            number += event.type is EventType.TURN_ENDED
            events = []
        # What comes before a turn's first move is the deal.
        elif events or event.type in _OPENS_A_PART:
            events.append(event)
    return turns, PlayedTurn(view.to_move(), events, view.event_count(), number)


def _has_news(events: list[Event], besides: tuple[EventType, ...] = ()) -> bool:
    return any(event.type not in _NO_NEWS + besides for event in events)
