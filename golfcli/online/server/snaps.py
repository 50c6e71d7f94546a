"""The answers to a countdown, kept secret until the rules come to each seat in its turn."""

from typing import NamedTuple

from golfcli.engine.events import EventType
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.view import View

PASS = move_of(Verb.PASS)
_CHANGES_A_CELL = (EventType.SNAPPED, EventType.GAVE, EventType.RECEIVED, EventType.PENALIZED)


class SnapAnswer(NamedTuple):
    """`since` numbers the first event that its player had not seen."""

    move: Move
    since: int
    by_bot: bool

    def is_void(self, view: View) -> bool:
        """Whether it would no longer throw the card that was meant."""
        move = self.move
        return move is not PASS and (
            not view.is_legal(move)
            or any(
                event.type in _CHANGES_A_CELL and (event.seat, event.cell) == (move.seat, move.cell)
                for event in view.events(self.since)
            )
        )
