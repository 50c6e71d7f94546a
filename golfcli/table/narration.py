"""A turn in words, and how long a bot's is shown."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import Event, EventType
from golfcli.engine.moves import Move, Verb
from golfcli.engine.places import cell_at, seat_at
from golfcli.engine.view import View
from golfcli.notation.places import cell_in_words
from golfcli.table.journal import PlayedTurn
from golfcli.words import cells_in_words

_PUT_DOWN = (EventType.PLACED, EventType.KEPT, EventType.DISCARDED)
# Several of these in a row are one phrase.
_IN_ONE_BREATH = (EventType.SWAPPED_OUT, EventType.EXPOSED, EventType.LOOKED)
_AS_MADE = {
    Verb.DRAW: "drew a card",
    Verb.TAKE: "took the discard",
    Verb.FLIP: "flipped {}",
    Verb.PEEK: "peeked at {}",
    Verb.SWAP: "swapped {}",
    Verb.SWAP_UP: "swapped {}",
    Verb.DISCARD: "discarded",
    Verb.KNOCK: "knocked",
    Verb.PASS: "passed",
    Verb.WITH: "marked {}",
    Verb.LOOK: "looked at {}",
    Verb.PICK: "picked {}",
    Verb.TRADE: "traded for {}",
    Verb.SNAP: "snapped {}",
    Verb.GIVE: "gave {}",
}
# However many bots there are, a round of them takes about this many paces at most.
_PACES_IN_A_ROUND = 5


class _Phrase(NamedTuple):
    """The event's card follows the verb if `names_card`, in brackets if there is a `place`."""

    verb: str
    place: str = ""
    names_card: bool = True


def seconds_for_a_turn(pace: float, bots: int) -> float:
    return pace * min(1, _PACES_IN_A_ROUND / bots)


def told(screen: Screen, view: View, turn: PlayedTurn, names: Sequence[str]) -> Text:
    """One turn as a sentence. It names only the cards that the turn showed to the viewer."""
    phrases, before, move = [], None, None
    for event in turn.events:
        move = event.move or move
        if phrase := _phrase(event, move, turn.seat, names, before):
            # "flipped card 1 (3S) and card 2 (QH)" has its verb only once.
            said = Text(phrase.verb * (event.type is not before) + phrase.place)
            if phrase.names_card and (card := event.card or _drawn_card(event, turn)):
                face = screen.card(view.variant.pack.names[card])
                said += Text.assemble(" (", face, ")") if phrase.place else face
            elif phrase.names_card and not phrase.place:
                said += "a card"
            if event.type is before and before in _IN_ONE_BREATH:
                said = phrases.pop() + " and " + said
            phrases.append(said)
            before = event.type
    if removed := _cells_of(turn, EventType.REMOVED):
        phrases.append(Text(f"cleared {cells_in_words(removed)}"))
    if penalties := _cells_of(turn, EventType.PENALIZED):
        phrases.append(Text(f"took {cells_in_words(penalties)} as a penalty"))
    if any(each.type is EventType.CLOSED for each in turn.events):
        phrases.append(Text("closed the hole", "bold"))
    *first, last = phrases
    joined = Text(", ").join(first) + " and " + last if first else last
    return Text.assemble((names[turn.seat], "bold"), " ", joined, ".")


def as_made(move: Move, seat: int, names: Sequence[str]) -> str:
    """One move, with no card named: "Ann swapped card 3"."""
    where = cell_in_words(move.owner(seat), move.cell, seat, names)
    return f"{names[seat]} {_AS_MADE[move.verb].format(where)}"


def sighting(screen: Screen, view: View, place: int, names: Sequence[str]) -> Text:
    """What a seat saw by a look or a peek."""
    owner, cell = seat_at(place), cell_at(place)
    card = screen.card(view.variant.pack.names[view.card(owner, cell)])
    where = cell_in_words(owner, cell, view.seat, names)
    return Text.assemble(f"Only {names[view.seat]} saw that {where} is ", card, ".")


def _cells_of(turn: PlayedTurn, what: EventType) -> list[int]:
    return [each.cell for each in turn.events if each.type is what]


def _drawn_card(event: Event, turn: PlayedTurn) -> int:
    """A card that was drawn unseen can be named if the viewer then saw it put down."""
    if event.type is not EventType.DREW:
        return HIDDEN
    later = turn.events[turn.events.index(event) :]
    return next((each.card for each in later if each.type in _PUT_DOWN), HIDDEN)


def _phrase(  # noqa: C901 - one case for each event
    event: Event, move: Move | None, mover: int, names: Sequence[str], before: EventType | None
) -> _Phrase | None:
    """Some events are left out, or told at the end."""
    verb, where = move and move.verb, cell_in_words(event.seat, event.cell, mover, names)
    match event.type:
        case EventType.RESHUFFLED:
            return _Phrase("reshuffled the discards", names_card=False)
        case EventType.MOVED:
            return _Phrase("knocked", names_card=False) if verb is Verb.KNOCK else None
        case EventType.PASSED:
            return _Phrase("passed", names_card=False)
        case EventType.DREW:
            return _Phrase("drew ")
        case EventType.TOOK:
            return _Phrase("took ")
        case EventType.DISCARDED:
            return _Phrase(
                f"discarded {'the new card' if before is EventType.EXPOSED else 'it'}",
                names_card=False,
            )
        case EventType.FLIPPED:
            return _Phrase("flipped ", where)
        case EventType.PEEKED:
            return _Phrase("peeked at ", where)
        case EventType.SWAPPED_OUT:
            return _Phrase(f"swapped it{' face up' * (verb is Verb.SWAP_UP)} for ", where)
        case EventType.LOOKED:
            return _Phrase("looked at ", where)
        case EventType.SNAPPED:
            return _Phrase("snapped ", where)
        case EventType.EXPOSED:
            failure = "missed a snap with " if verb is Verb.SNAP else "wrongly claimed "
            return _Phrase(failure, where)
        case EventType.KEPT:
            return _Phrase(f"kept the new card as {where}", names_card=False)
        case EventType.TRADED:
            assert move is not None
            other = cell_in_words(move.seat, move.cell, mover, names)
            return (
                None
                if (event.seat, event.cell) == (move.seat, move.cell)
                else _Phrase(f"traded {where} for {other}", names_card=False)
            )
        case EventType.GAVE:
            return _Phrase(f"gave {where} in its place", names_card=False)
        case (
            EventType.DEALT
            | EventType.PLACED
            | EventType.REMOVED
            | EventType.REVEALED
            | EventType.CLOSED
            | EventType.TURN_ENDED
            | EventType.HOLE_ENDED
            | EventType.PENALIZED
            | EventType.WITHDRAWN
            | EventType.REDRAWN
            | EventType.RECEIVED
            | EventType.SNAP_OFFERED
            | EventType.SNAPPING_ENDED
        ):
            return None
        case _:
            assert_never(event.type)
