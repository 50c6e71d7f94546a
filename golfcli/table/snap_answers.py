"""Answers to a chance to snap. Everybody is asked at once, but the rules take them singly."""

import math
from typing import NamedTuple

from golfcli.engine.events import EventType
from golfcli.engine.moves import PASS, Move
from golfcli.engine.phases import Phase
from golfcli.engine.view import View

_CHANGES_A_CELL = (EventType.SNAPPED, EventType.GAVE, EventType.RECEIVED, EventType.PENALIZED)


class SnapAnswer(NamedTuple):
    """`since` numbers the first event that its player had not seen. `reaction` is in seconds, and
    only a hosted race has one."""

    move: Move
    since: int
    by_bot: bool
    reaction: float | None = None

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


def next_to_settle(answers: dict[int, SnapAnswer], view: View) -> int | None:
    """The seat whose answer the rules take now. None if one that is needed has yet to come."""
    if view.phase() is not Phase.SNAP:
        return None
    times = {seat: each.reaction for seat, each in answers.items() if each.reaction is not None}
    if view.is_race() and times:
        in_turn = sorted(view.seats(), key=lambda seat: (seat - view.on_turn()) % view.players)
        racers = [seat for seat in in_turn if view.may_answer(seat)]
        if not answers.keys() >= set(racers):
            return None
        # A pass keeps its turn, so that the record does not show who was quick to give up.
        if answers[racers[0]].move is PASS:
            return racers[0]
        snappers = [seat for seat in racers if answers[seat].move is not PASS]
        return min(snappers, key=lambda seat: times.get(seat, math.inf))
    return view.to_move() if view.to_move() in answers else None


def void_notice(name: str) -> str:
    return f"Another snap came before {name}'s, which cost nothing."
