"""A hole's events, gathered into turns and a result so that they can be told."""

from collections.abc import Sequence
from typing import NamedTuple

from golfcli.engine.events import Event, EventType
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View
from golfcli.notation.explanation import Explanation, add_adjustments, explain


class PlayedTurn(NamedTuple):
    """One seat's setup or turn, as one viewer saw it. `stop` numbers the event after it."""

    seat: int
    events: list[Event]
    stop: int


class HoleResult(NamedTuple):
    explanations: list[Explanation]
    closer: int
    hit_turn_limit: bool

    @property
    def scores(self) -> list[int]:
        return [each.total for each in self.explanations]


def finished_turns(view: View, start: int = 0) -> list[PlayedTurn]:
    """This hole's whole turns, from the event numbered `start` on."""
    turns: list[PlayedTurn] = []
    events: list[Event] = []
    for stop, event in enumerate(view.events(start), start + 1):
        if event.type is EventType.TURN_ENDED:
            turns.append(PlayedTurn(event.seat, events, stop))
            events = []
        # What comes before a turn's first move is the deal.
        elif events or event.type in (EventType.MOVED, EventType.RESHUFFLED):
            events.append(event)
    return turns


def result_of(view: View, names: Sequence[str]) -> HoleResult:
    """For a hole that is over."""
    scorer = Scorer(view.variant)
    explanations = [explain(scorer, view.layout(seat), name) for seat, name in enumerate(names)]
    add_adjustments(explanations, view.settlement)
    return HoleResult(explanations, view.closer(), view.hit_turn_limit())
