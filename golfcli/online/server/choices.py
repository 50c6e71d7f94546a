"""Legal moves as things to tap, so that the page need know no rules."""

from collections.abc import Sequence

from golfcli.engine.bits import bits_of
from golfcli.engine.moves import SPELLINGS, Move, Verb, move_of
from golfcli.engine.places import place_of
from golfcli.engine.procedure import Procedure
from golfcli.engine.view import View
from golfcli.notation.places import spelled
from golfcli.online.messages import Message
from golfcli.table.closing_moves import marks_to_close

_PILES = {Verb.DRAW: "stock", Verb.TAKE: "discard", Verb.DISCARD: "discard"}
_LABELS = {Verb.SWAP_UP: "Swap face up", Verb.WITH: "Mark a match"}


def buttons(procedure: Procedure) -> list[list[str]]:
    """The moves that name no card, grouped by the place that their button has. Draw, Discard and
    Pass follow one another, so they are apart: a second tap finds nothing new under it."""
    may_skip_flip = procedure.flips_after_discard(1) and procedure.may_skip_flip(1)
    passes = (
        may_skip_flip,
        procedure.passes_instead,
        procedure.knocks_after,
        procedure.has_actions,
    )
    places = [["draw"], ["take", "discard"]]
    return places + [["knock"]] * procedure.has_knock + [["pass"]] * any(passes)


def choices(view: View, legal: Sequence[Move]) -> list[Message]:
    return [_choice(view, move, view.target()) for move in legal]


def _choice(view: View, move: Move, picked: int) -> Message:
    place = place_of(move.owner(view.seat), move.cell)
    choice: Message = {
        "move": move.text,
        "label": _LABELS.get(move.verb, move.verb.name.capitalize()),
        "at": spelled(place) if "N" in SPELLINGS[move.verb] else _PILES.get(move.verb),
    }
    marks = marks_to_close(view, move, picked)
    if marks is not None:
        choice["closes_with"] = [spelled(place_of(view.seat, cell)) for cell in bits_of(marks)]
    if move.verb is Verb.PICK:
        choice["then"] = [
            _choice(view, move_of(Verb.TRADE, cell, owner), place)
            for owner in view.seats()
            for cell in bits_of(view.counterparts(place, owner))
        ]
    return choice
