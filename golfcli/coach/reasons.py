"""Why one move is better than another: the largest part of the gap between their values.

Some parts are worked out exactly, such as the points that the cards save. The rest of the gap is
what the expert has learned. It is put down to a cause only where the two moves differ in that way.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from math import isclose
from typing import NamedTuple

from golfcli.coach.effects import Effect
from golfcli.coach.scene import Scene
from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import Verb
from golfcli.engine.places import NOWHERE, place_of, seat_at
from golfcli.notation.powers import steps_in_words
from golfcli.words import counted, possessive, printable

# A cause must make up this much of all that speaks for the better move.
_LEAST_SHARE = 0.25
# A match that one card would finish gets about this many draws to come.
_DRAWS_FOR_A_MATCH = 4
# Two moves differ in a count or a chance if it is by this much. A draw's are means.
_CLEAR = 0.4
_CLEAR_CHANCE_TO_CLOSE = 0.1
# With more cards than this to turn up, the close is too far off to be a reason.
_NEAR_THE_CLOSE = 3
_COST_OF_A_MISS = {0: "shows the card", 1: "costs a card"}


class Cause(Enum):
    CARDS = auto()
    GIFT = auto()
    STAKE = auto()
    POWER = auto()
    SNAP = auto()
    RISK = auto()
    CLOSING = auto()
    MATCH = auto()
    KNOWLEDGE = auto()
    PACE = auto()
    SIZE = auto()
    LATER = auto()
    UNKNOWN = auto()


class Reason(NamedTuple):
    """The same fact twice: as what the better move does, and as what the worse one does."""

    cause: Cause
    merit: str
    fault: str


_IN_AN_OPEN_HOLE = Cause.PACE, Cause.KNOWLEDGE, Cause.SIZE, Cause.LATER
_Words = tuple[str, str] | None
_UNKNOWN = Reason(
    Cause.UNKNOWN,
    "does better in the expert's games, though golf cannot tell why",
    "does worse in the expert's games, though golf cannot tell why",
)


def reason_between(scene: Scene, better: Effect, worse: Effect, gap: float) -> Reason:
    """`gap` is the difference in the judge's values."""
    parts = {
        Cause.CARDS: better.saving - worse.saving,
        Cause.GIFT: better.denial - worse.denial,
        Cause.STAKE: 0.0 if worse.risk or better.risk else better.stake - worse.stake,
        Cause.POWER: better.power - worse.power,
        Cause.SNAP: better.snap - worse.snap,
    }
    rest = gap - sum(parts.values())
    total = sum(max(0.0, points) for points in [*parts.values(), rest])
    parts |= dict(_learned_parts(scene, better, worse, rest))
    if Verb.KNOCK in (better.move.verb, worse.move.verb) and _differ_in_closing(better, worse):
        # To knock in place of a turn is to give up all that the turn would bring.
        parts = {Cause.CLOSING: total}
    elif worse.risk > max(better.risk, 0.5):
        parts = {Cause.RISK: total}
    for cause in sorted(parts, key=parts.__getitem__, reverse=True):
        is_large = parts[cause] > _LEAST_SHARE * total
        if is_large and (words := _WORDING[cause](scene, better, worse)):
            return Reason(cause, *words)
    return _UNKNOWN


def without_a_rival(scene: Scene, effect: Effect) -> str:
    """For a move where none is clearly worse."""
    action = _action(scene, effect)
    return f"{_does(action)}; no move is clearly better" if action else "is as good as any move"


def _learned_parts(
    scene: Scene, better: Effect, worse: Effect, rest: float
) -> Iterator[tuple[Cause, float]]:
    """Of equal parts, the first that fits the two moves is named."""
    if worse.risk > better.risk:
        yield Cause.RISK, rest
    elif _differ_in_closing(better, worse):
        yield Cause.CLOSING, rest
    elif _differ_only_in_neighbours(scene, better, worse):
        yield Cause.MATCH, rest
    else:
        hope = max(0.0, min(rest, _DRAWS_FOR_A_MATCH * (better.hope - worse.hope)))
        yield Cause.MATCH, hope
        if not scene.table.is_closed():
            yield from ((each, rest - hope) for each in _IN_AN_OPEN_HOLE)


def _differ_in_closing(better: Effect, worse: Effect) -> bool:
    return abs(better.closes - worse.closes) > _CLEAR_CHANCE_TO_CLOSE


def _differ_only_in_neighbours(scene: Scene, better: Effect, worse: Effect) -> bool:
    one, other = scene.neighbours(better), scene.neighbours(worse)
    is_alike = (better.move.verb, better.laid) == (worse.move.verb, worse.laid)
    return is_alike and one is not None and other is not None and one != other


def _points(scene: Scene, effect: Effect) -> str:
    """What a swap or a draw saves, or adds. It is only a mean where a card is unseen."""
    points = abs(effect.saving)
    is_known = effect.laid != HIDDEN and scene.layout[effect.move.cell] != HIDDEN
    if is_known and isclose(points, round(points), abs_tol=1e-6):
        return counted(round(points), "point")
    return f"about {points:.1f} points"


def _does(action: str) -> str:
    """From "pair your 9", "pairs your 9"."""
    return action.replace(" ", "s ", 1)


def _action(scene: Scene, effect: Effect) -> str:
    """What a move does to the cards on the table, as in "pair your 9", if it does anything."""
    move, view = effect.move, scene.view
    place = place_of(move.owner(view.seat), move.cell)
    if match := scene.made(effect):
        if len(match.cells) != 2:
            return f"complete your {printable(match.pattern)}"
        partner = next(cell for cell in match.cells if cell != move.cell)
        return f"pair your {scene.rank(scene.layout[partner])}"
    if effect.marked:
        return f"replace {effect.marked.bit_count() + 1} cards with one"
    if effect.laid != HIDDEN:
        return f"replace {scene.replaced(effect)}"
    if move.verb in (Verb.PICK, Verb.TRADE):
        return f"trade {scene.traded(effect)}"
    if move.verb is Verb.GIVE:
        return f"give {scene.name(seat_at(view.target()))} {scene.card_at(place)}"
    if move.verb is Verb.SNAP and effect.other != NOWHERE:
        return f"let you give {scene.name(move.seat)} {scene.card_at(effect.other)}"
    return f"shed {scene.card_at(place)}" if move.verb is Verb.SNAP else ""


def _cards(scene: Scene, better: Effect, worse: Effect) -> _Words:
    good, bad = _action(scene, better), _action(scene, worse)
    if (pattern := scene.broken(worse)) and not scene.broken(better):
        merit = _does(good) if scene.made(better) else f"keeps your {pattern}"
        return merit, f"breaks your {pattern}"
    if better.move.verb is Verb.DRAW:
        return _cards_of_a_draw(scene, better, worse)
    if not good:
        return _cards_left_alone(scene, worse) if bad else None
    if scene.made(better) and not scene.made(worse):
        return _does(good), f"misses the chance to {good}"
    if better.saving <= 0:
        harm = f"costs only {_points(scene, better)}" if better.saving else "costs nothing"
        return f"{_does(good)}, which {harm}", _adding(scene, worse)
    # A trade or a gift changes two scores, so one figure would puzzle.
    merit = _does(good) + f", which saves {_points(scene, better)}" * (better.laid != HIDDEN)
    if worse.move.verb is Verb.DRAW:
        card = f"the {scene.rank(better.laid)} saves {_points(scene, better)}"
        return merit, f"saves {_points(scene, worse)} on average, where {card}"
    if bad and worse.saving < 0:
        return merit, _adding(scene, worse)
    if bad == good:
        return None
    return merit, f"misses the chance to {good.removeprefix('let you ')}"


def _adding(scene: Scene, worse: Effect) -> str:
    cost = f"adds {_points(scene, worse)}" if worse.laid != HIDDEN else "is a loss"
    if scene.view.procedure.has_actions and not scene.table.is_closed():
        cost += " for now"
    action = f"replace {scene.replaced(worse)}" if scene.made(worse) else _action(scene, worse)
    return f"{_does(action)}, which {cost}"


def _cards_of_a_draw(scene: Scene, draw: Effect, worse: Effect) -> _Words:
    if draw.saving <= 0:
        is_take = worse.laid != HIDDEN
        return ("lets you throw back a bad card", _adding(scene, worse)) if is_take else None
    mean = f"saves {_points(scene, draw)} on average"
    if worse.laid == HIDDEN:
        return mean, f"gives up a draw, which {mean}"
    card = f"the {scene.rank(worse.laid)}"
    if worse.saving <= 0:
        return f"{mean}, and {card} saves none", f"saves nothing, where a draw {mean}"
    only = f"only {_points(scene, worse)}"
    return f"{mean}, and {card} {only}", f"saves {only}, where a draw {mean}"


def _cards_left_alone(scene: Scene, worse: Effect) -> _Words:
    if worse.laid == HIDDEN:
        return f"does not {_action(scene, worse)}, which is a loss", _adding(scene, worse)
    likely = "likely " * (scene.layout[worse.move.cell] == HIDDEN)
    kept = f"{scene.replaced(worse)}, which is {likely}lower than the {scene.rank(worse.laid)}"
    return f"keeps {kept}", _adding(scene, worse)


def _gift(scene: Scene, better: Effect, worse: Effect) -> _Words:
    view = scene.view
    following = view.left_of(view.seat)
    name = scene.name(following)
    good_use, bad_use = scene.use_to_next(better.discard), scene.use_to_next(worse.discard)
    if has(scene.table.partners, following):
        if good_use <= bad_use:
            return None
        card = f"a useful {scene.rank(better.discard)}"
        return f"passes your partner {name} {card}", f"does not pass your partner {name} {card}"
    if worse.discard == HIDDEN and better.discard != HIDDEN and not any(good_use):
        harmless = f"leaves {name} the {scene.rank(better.discard)}, which is of little use"
        return harmless, f"may give {name} a useful card"
    if bad_use[0] <= good_use[0] and bad_use[1] <= good_use[1]:
        return None
    card = f"{'your' if worse.laid != HIDDEN else 'the'} {scene.rank(worse.discard)}"
    use = "match" if bad_use[1] else "use"
    return f"keeps {card} from {name}, who could {use} it", f"gives {name} {card} to {use}"


def _stake(scene: Scene, better: Effect, worse: Effect) -> _Words:
    view = scene.view
    if not view.variant.payoffs.rewards_place:
        return None
    if has(scene.table.opponents, view.closer()) and (stake := scene.stake(view.closer())):
        name = scene.name(view.closer())
        beating = f"chance to beat {name}, whose close then {stake}"
        return f"gives you a better {beating}", f"gives you a poorer {beating}"
    return "gives you a better chance to be lowest", "gives you a poorer chance to be lowest"


def _power(scene: Scene, better: Effect, worse: Effect) -> _Words:
    if better.move.verb is Verb.DRAW:
        return "may bring a card with a power", "gives up the chance of drawing a power"
    if better.move.verb is Verb.LOOK:
        is_passed = worse.move.verb is Verb.PASS
        fault = "lets the rest of the power go" if is_passed else "sets up a poorer next step"
        return "sets up the power's next step", fault
    if power := scene.view.procedure.power_for(better.discard):
        steps = steps_in_words(power.steps)
        return f"lets you {steps}", f"gives up the {scene.rank(better.discard)}'s power to {steps}"
    return None


def _snap(scene: Scene, better: Effect, worse: Effect) -> _Words:
    if better.discard == HIDDEN:
        return "may bring a card that lets you snap", "gives up the chance of a snap"
    match = f"snap another {scene.rank(better.discard)}"
    return f"lets you {match}", f"misses the chance to {match}"


def _risk(scene: Scene, better: Effect, worse: Effect) -> _Words:
    view = scene.view
    if worse.move.verb is Verb.SNAP:
        penalty = view.snap_penalty(view.seat)
        cost = f"a miss {_COST_OF_A_MISS.get(penalty, f'costs {penalty} cards')}"
    else:
        is_kept = view.procedure.keeps_after_wrong_claim
        cost = f"a wrong claim {'adds a card' if is_kept else 'wastes the turn'}"
    doubt = "names a card that does not match" if worse.risk == 1 else "gambles on an unseen card"
    sure = _action(scene, better) if better.saving > 0 and not better.risk else ""
    return (
        f"{_does(sure)}, at no risk" if sure else f"takes no risk: {cost}",
        f"{doubt}, and {cost}",
    )


def _closing(scene: Scene, better: Effect, worse: Effect) -> _Words:
    closing = max(better, worse, key=lambda each: each.closes)
    (lead, rival), standing = scene.lead(closing), scene.standing(closing)
    if closing.move.verb is Verb.DRAW:
        if closing is better:
            return f"may let you close while {standing}", f"cannot close, while {standing}"
        soon = "close too early" if lead > 0 else f"close while {standing}"
        return f"avoids a draw, which may make you {soon}", f"may make you {soon}"
    if closing is better:
        if lead > 0:
            return f"closes while {standing}", f"leaves the hole open while {standing}"
        return f"closes before {rival} can gain more", f"leaves {rival} time to gain more"
    stake = scene.stake(scene.view.seat)
    failing = f", and failing {stake}" * bool(stake)
    if lead <= 0:
        return f"plays on while {standing}", f"closes while {standing}{failing}"
    if unseen := scene.unseen_after(closing):
        doubt = f"{unseen} of your cards {'is' if unseen == 1 else 'are'} unseen{failing}"
    elif stake:
        doubt = f"{rival} may yet beat you{failing}"
    else:
        doubt = f"you have more to gain from further turns than {rival}"
    return f"plays on: {doubt}", f"closes too early: {doubt}"


def _match(scene: Scene, better: Effect, worse: Effect) -> _Words:
    if pattern := scene.open_match(better):
        return f"leaves you one short of a {pattern}", f"misses a start on a {pattern}"
    if _differ_only_in_neighbours(scene, better, worse) and (words := _room(scene, better, worse)):
        return words
    if worse.hope < 0 and worse.laid != HIDDEN:
        if (card := scene.layout[worse.move.cell]) != HIDDEN:
            chance = f"the chance to match your {scene.rank(card)}"
        else:
            chance = "an unseen card that may be part of a match"
        return f"keeps {chance}", f"gives up {chance}"
    if better.laid != HIDDEN:
        chance = f"chance to match the {scene.rank(better.laid)}"
        return f"leaves a better {chance}", f"leaves a poorer {chance}"
    return "leaves better chances of a match", "leaves poorer chances of a match"


def _room(scene: Scene, better: Effect, worse: Effect) -> _Words:
    near, far = scene.neighbours(better), scene.neighbours(worse)
    if better.laid != HIDDEN:
        if far:
            return None
        room = "unseen cards that could still make a match"
        return f"leaves together {room}", f"parts {room}"
    if not near:
        return "gives you one more card to try to match", "opens no new place for a match"
    only = [scene.rank(card) for card in near if card not in (far or [])]
    card = f"card that could match your {only[0]}" if only else None
    return (f"shows a {card}", f"shows no {card}") if card else None


def _pace(scene: Scene, better: Effect, worse: Effect) -> _Words:
    """It matters only to a seat that may be the first to close."""
    table, turned = scene.table, better.turned - worse.turned
    reach = min(_NEAR_THE_CLOSE, table.distance(table.nearest.whole) + 1)
    if not table.counts_face_down or table.distance(table.own.whole) > reach:
        return None
    if turned > _CLEAR and scene.lead(better)[0] > 0:
        ahead = f"while {scene.standing(better)}"
        return f"brings the close nearer {ahead}", f"puts off the close {ahead}"
    if turned < -_CLEAR:
        time = "turns to improve before the close"
        return (
            f"turns no card up, which leaves more {time}",
            f"turns a card up, which leaves fewer {time}",
        )
    return None


def _knowledge(scene: Scene, better: Effect, worse: Effect) -> _Words:
    if better.learned - worse.learned < _CLEAR:
        return None
    view, move = scene.view, better.move
    if better.learned <= 0:
        return "keeps a card that you know", "gives up a card that you know for an unseen one"
    if worse.move.verb is Verb.LOOK:
        fault = "tells you less than a card of your own" if worse.learned else "shows nothing new"
    else:
        fault = "wastes a look" if move.verb is Verb.LOOK else "leaves one more card unseen"
    if move.verb is Verb.LOOK and move.seat != view.seat:
        return f"shows you one of {possessive(scene.name(move.seat))} unseen cards", fault
    return "lets you know one more of your cards", fault


def _size(scene: Scene, better: Effect, worse: Effect) -> _Words:
    sheds = [each.move.verb is Verb.SNAP or bool(each.marked) for each in (better, worse)]
    if sheds != [True, False]:
        return None
    return "leaves you fewer cards to keep low", "leaves you more cards to keep low"


def _later(scene: Scene, better: Effect, worse: Effect) -> _Words:
    """The worse move saves more now, so the card that it replaces must count for less than its
    face."""
    if worse.laid == HIDDEN or worse.marked or worse.saving <= max(0.0, better.saving):
        return None
    by_snap = scene.view.procedure.has_snap and scene.layout[worse.move.cell] != HIDDEN
    fate = f"is likely to be {'snapped or ' * by_snap}replaced later anyway"
    kept, card = f"{scene.replaced(worse)}, which {fate}", f"the {scene.rank(worse.laid)}"
    stays = f", where {card} would stay" * (better.laid == HIDDEN)
    return f"keeps {kept}{stays}", f"spends {card} on {kept}"


_WORDING: dict[Cause, Callable[[Scene, Effect, Effect], _Words]] = {
    Cause.CARDS: _cards,
    Cause.GIFT: _gift,
    Cause.STAKE: _stake,
    Cause.POWER: _power,
    Cause.SNAP: _snap,
    Cause.RISK: _risk,
    Cause.CLOSING: _closing,
    Cause.MATCH: _match,
    Cause.PACE: _pace,
    Cause.KNOWLEDGE: _knowledge,
    Cause.SIZE: _size,
    Cause.LATER: _later,
}
