"""The kinds of mistake that a player can work on."""

from enum import Enum

from golfcli.engine.aliases import NOBODY
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase, is_setup, is_snapping
from golfcli.engine.view import View


class MistakeKind(Enum):
    """The values are words for people. The names, in lower case, are the kinds in JSON."""

    OPENING = "choosing the opening cards"
    CLOSED_EARLY = "closing the hole too soon"
    CLOSED_LATE = "not closing the hole when it was time"
    MISSED_TAKE = "passing up a good discard"
    POOR_TAKE = "taking a poor discard"
    POOR_DISCARD = "discarding a card worth keeping"
    POOR_KEEP = "keeping a card not worth keeping"
    WRONG_CELL = "replacing the wrong card"
    FLIP = "choosing what to flip, or whether to"
    PASS = "passing a turn, or failing to"
    CLAIM = "swapping out several cards, or failing to"
    POWER = "using a power poorly"
    SNAP = "snapping, or failing to"


def kind_of(view: View, played: Move, best: Move) -> MistakeKind:
    """For the position before the move."""
    phase, verbs = view.phase(), (played.verb, best.verb)
    if is_setup(phase):
        return MistakeKind.OPENING
    if is_snapping(phase):
        return MistakeKind.SNAP
    if phase in (Phase.POWER, Phase.TRADING):
        return MistakeKind.POWER
    if Verb.WITH in verbs or view.marked():
        return MistakeKind.CLAIM
    if _closes(view, played) != _closes(view, best):
        return MistakeKind.CLOSED_EARLY if _closes(view, played) else MistakeKind.CLOSED_LATE
    if Verb.TAKE in verbs:
        return MistakeKind.POOR_TAKE if played.verb is Verb.TAKE else MistakeKind.MISSED_TAKE
    if Verb.PASS in verbs and phase is Phase.TURN_START:
        return MistakeKind.PASS
    if Verb.DISCARD in verbs:
        return MistakeKind.POOR_DISCARD if played.verb is Verb.DISCARD else MistakeKind.POOR_KEEP
    return MistakeKind.FLIP if Verb.FLIP in verbs else MistakeKind.WRONG_CELL


def _closes(view: View, move: Move) -> bool:
    face_down = view.procedure.face_down_after(move.verb, move.cell, view.face_down(view.seat))
    return view.closer() == NOBODY and view.procedure.closes(face_down, move.verb is Verb.KNOCK)
