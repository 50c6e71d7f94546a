"""Answers to a chance to snap. Everybody is asked at once, but the rules take them in turn."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.engine.events import EventType
from golfcli.engine.moves import PASS, Move
from golfcli.engine.phases import Phase, is_snapping
from golfcli.engine.view import View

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


def due_answers(
    answers: dict[int, SnapAnswer], view: View, void: list[int]
) -> Iterator[SnapAnswer]:
    """Take out each answer whose turn has come. The caller plays it before asking for the next.

    The seats whose snap was beaten are added to `void`.
    """
    while view.phase() is Phase.SNAP and view.to_move() in answers:
        answer = answers.pop(view.to_move())
        if answer.is_void(view):
            void.append(view.to_move())
            answer = SnapAnswer(PASS, answer.since, by_bot=True)
        yield answer
    if not is_snapping(view.phase()):
        void += [seat for seat, answer in answers.items() if answer.move is not PASS]
        answers.clear()


def void_notice(name: str) -> str:
    return f"Another snap came before {name}'s, which cost nothing."
