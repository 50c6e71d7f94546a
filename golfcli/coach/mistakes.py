"""The kinds of mistake that a player can work on, and what happened in one."""

from enum import Enum
from typing import NamedTuple

from golfcli.coach.effects import Effect
from golfcli.coach.reasons import Cause, Reason
from golfcli.coach.scene import Scene
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase, is_setup
from golfcli.errors import InputError
from golfcli.words import counted, listed, printable, quoted, suggestion


class MistakeKind(Enum):
    """A value follows "you", and names a habit. The names, in lower case, are for JSON."""

    OPENING = "open the wrong cards"
    CLOSED_EARLY = "close the hole too soon"
    CLOSED_LATE = "play on when it is time to close"
    MISSED_MATCH = "pass up pairs and other matches"
    BROKEN_MATCH = "break up your matches"
    GIFT = "give the next player the cards that they want"
    MISSED_TAKE = "pass up good cards on the pile"
    POOR_TAKE = "take from the pile when a draw is better"
    POOR_DISCARD = "throw away cards that are worth keeping"
    POOR_KEEP = "keep cards that are not worth keeping"
    WRONG_CELL = "replace the wrong card"
    FLIP = "flip at the wrong time, or the wrong card"
    PASS = "pass at the wrong time"
    CLAIM = "misjudge when to swap out several cards"
    POWER = "waste your powers"
    SNAP = "snap the wrong cards, or miss the right ones"

    @property
    def typed(self) -> str:
        return self.name.lower().replace("_", "-")


def kind_called(word: str) -> MistakeKind:
    kinds = {kind.typed: kind for kind in MistakeKind}
    if kind := kinds.get(word.lower().replace("_", "-")):
        return kind
    raise InputError(
        f"{quoted(word)} is no kind of mistake.{suggestion(word, kinds)} They are {listed(kinds)}."
    )


class Diagnosis(NamedTuple):
    """`deed` is what happened, as in "closed while about 19 behind Bob". `remedy` is the reason
    for the best move against this one.

    A mistake may come from either of two habits: whoever passes up a pair on the pile may overlook
    pairs, or the pile. `kinds` has the narrower one first.
    """

    kinds: tuple[MistakeKind, ...]
    deed: str
    remedy: str
    is_explained: bool

    @property
    def kind(self) -> MistakeKind:
        return self.kinds[0]


def mistake_in(scene: Scene, played: Effect, best: Effect, reason: Reason) -> Diagnosis:
    broad, plain_deed = _by_move(scene, played, best)
    narrow, deed = _by_cause(scene, played, best, reason.cause) or (broad, plain_deed)
    is_either = narrow is MistakeKind.MISSED_MATCH and broad is not MistakeKind.WRONG_CELL
    kinds = (narrow, broad) if is_either else (narrow,)
    return Diagnosis(kinds, deed, reason.merit, reason.cause is not Cause.UNKNOWN)


def _by_cause(
    scene: Scene, played: Effect, best: Effect, cause: Cause
) -> tuple[MistakeKind, str] | None:
    view = scene.view
    if cause is Cause.CLOSING and best.closes == 1:
        return MistakeKind.CLOSED_LATE, f"played on while {scene.standing(best)}"
    if cause is Cause.CLOSING and played.closes == 1:
        if scene.lead(played)[0] <= 0:
            return MistakeKind.CLOSED_EARLY, f"closed while {scene.standing(played)}"
        unseen = scene.unseen_after(played)
        doubt = f"with {counted(unseen, 'card')} unseen" if unseen else "with more still to gain"
        return MistakeKind.CLOSED_EARLY, f"closed {doubt}"
    if cause is Cause.GIFT and played.discard != HIDDEN and any(scene.use_to_next(played.discard)):
        following = scene.name(view.left_of(view.seat))
        return MistakeKind.GIFT, f"gave {following} a useful {scene.rank(played.discard)}"
    if cause is Cause.CLOSING and played.move.verb is Verb.DRAW and played.closes > best.closes:
        return MistakeKind.CLOSED_EARLY, "risked a draw that could force the close"
    if cause in (Cause.CLOSING, Cause.GIFT, Cause.PACE):
        return None
    if (pattern := scene.broken(played)) and not scene.broken(best):
        return MistakeKind.BROKEN_MATCH, f"broke up a {pattern}"
    if (match := scene.made(best)) and not scene.made(played):
        missed = f"a {printable(match.pattern)} with the {scene.rank(best.laid)}"
        return MistakeKind.MISSED_MATCH, f"passed up {missed}"
    return None


def _by_move(scene: Scene, played: Effect, best: Effect) -> tuple[MistakeKind, str]:
    view, verb, cell = scene.view, played.move.verb, played.move.cell + 1
    phase, top = view.phase(), scene.rank(view.top_discard()) if view.discard_count() else ""
    if is_setup(phase):
        return MistakeKind.OPENING, f"opened card {cell}"
    if phase is Phase.SNAP:
        deed = "gambled on a snap" if played.risk < 1 else "snapped a card that was no match"
        if not played.risk:
            deed = f"{'snapped' if verb is Verb.SNAP else 'missed a snap'} on the {top}"
        return MistakeKind.SNAP, deed
    if phase is Phase.GIVING:
        return MistakeKind.SNAP, "gave the wrong card" if verb is Verb.GIVE else "gave nothing"
    if phase in (Phase.POWER, Phase.TRADING):
        return MistakeKind.POWER, _with_a_power(scene, played)
    if phase is Phase.TURN_START and played.laid != best.laid:
        if played.laid != HIDDEN:
            return MistakeKind.POOR_TAKE, f"took the {top}"
        return MistakeKind.MISSED_TAKE, f"passed up the {top}"
    if view.holding() != HIDDEN:
        return _with_a_card(scene, played, best)
    deeds = {
        Verb.DRAW: "drew",
        Verb.PASS: "passed" if phase is Phase.TURN_START else "flipped nothing",
        Verb.FLIP: f"turned up card {cell}",
    }
    is_about_passing = phase is Phase.TURN_START and Verb.PASS in (verb, best.move.verb)
    return MistakeKind.PASS if is_about_passing else MistakeKind.FLIP, deeds.get(verb, "knocked")


def _with_a_power(scene: Scene, played: Effect) -> str:
    if played.move.verb in (Verb.PICK, Verb.TRADE):
        return f"traded {scene.traded(played)}"
    deeds = {Verb.LOOK: "looked at the wrong card", Verb.DRAW: "drew again"}
    return deeds.get(played.move.verb, "let a power go")


def _with_a_card(scene: Scene, played: Effect, best: Effect) -> tuple[MistakeKind, str]:
    held = f"the {scene.rank(scene.view.holding())}"
    if played.marked != best.marked and (played.risk or best.marked):
        deed = "claimed cards that may not match" if played.risk else "missed a claim"
        return MistakeKind.CLAIM, deed
    if played.laid == HIDDEN:
        return MistakeKind.POOR_DISCARD, f"threw away {held}"
    kind = MistakeKind.POOR_KEEP if best.laid == HIDDEN else MistakeKind.WRONG_CELL
    return kind, f"put {held} in place of {scene.replaced(played).replace('your', 'the', 1)}"
