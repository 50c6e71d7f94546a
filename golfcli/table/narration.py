"""A turn, or the end of a hole, in words."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from rich.text import Text

from golfcli.display import scores
from golfcli.display.cards import Size, draw_panels
from golfcli.display.screen import Lines, Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import Event, EventType
from golfcli.engine.moves import Move, Verb
from golfcli.engine.places import cell_at, seat_at
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.view import View
from golfcli.notation.places import cell_in_words
from golfcli.table.journal import HoleResult, PlayedTurn
from golfcli.words import listed


class _Phrase(NamedTuple):
    """The event's card is named between the two parts, if there is a second."""

    opening: str
    after_card: str | None = None


_PUT_DOWN = (EventType.PLACED, EventType.KEPT, EventType.DISCARDED)
# Several of these in a row are one phrase.
_IN_ONE_BREATH = (EventType.SWAPPED_OUT, EventType.EXPOSED, EventType.LOOKED)


def told(screen: Screen, view: View, turn: PlayedTurn, names: Sequence[str]) -> Text:
    """One turn as a sentence. It names only the cards that the turn showed to the viewer."""
    phrases, before, move = [], None, None
    for event in turn.events:
        move = event.move or move
        if phrase := _phrase(event, move, turn.seat, names, before):
            # "flipped 3S in cell 1 and QH in cell 2" has its verb only once.
            said = Text("" if event.type is before else phrase.opening)
            if phrase.after_card is not None:
                card = event.card or _drawn_card(event, turn)
                said += screen.card(view.variant.pack.names[card]) if card else Text("a card")
                said += phrase.after_card
            if event.type is before and before in _IN_ONE_BREATH:
                said = phrases.pop() + " and " + said
            phrases.append(said)
            before = event.type
    if removed := _cells_of(turn, EventType.REMOVED):
        phrases.append(Text(f"cleared cells {listed(removed)}"))
    if penalties := _cells_of(turn, EventType.PENALIZED):
        cards = "a penalty card in cell" if len(penalties) == 1 else "penalty cards in cells"
        phrases.append(Text(f"took {cards} {listed(penalties)}"))
    if any(each.type is EventType.CLOSED for each in turn.events):
        phrases.append(Text("closed the hole", "bold"))
    *first, last = phrases
    joined = Text(", ").join(first) + " and " + last if first else last
    return Text.assemble((names[turn.seat], "bold"), " ", joined, ".")


def sighting(screen: Screen, view: View, place: int, names: Sequence[str]) -> Text:
    """What a seat saw by a look or a peek."""
    owner, cell = seat_at(place), cell_at(place)
    card = screen.card(view.variant.pack.names[view.card(owner, cell)])
    where = cell_in_words(owner, cell, view.seat, names)
    return Text.assemble(f"Only {names[view.seat]} saw ", card, f" in {where}.")


def _cells_of(turn: PlayedTurn, what: EventType) -> list[int]:
    return [each.cell + 1 for each in turn.events if each.type is what]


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
            return _Phrase("reshuffled the discards")
        case EventType.MOVED:
            return _Phrase("knocked") if verb is Verb.KNOCK else None
        case EventType.DREW:
            return _Phrase("drew ", "")
        case EventType.TOOK:
            return _Phrase("took ", "")
        case EventType.DISCARDED:
            return _Phrase(f"discarded {'the new card' if before is EventType.EXPOSED else 'it'}")
        case EventType.FLIPPED:
            return _Phrase("flipped ", f" in {where}")
        case EventType.PEEKED:
            return _Phrase("peeked at ", f" in {where}")
        case EventType.SWAPPED_OUT:
            return _Phrase(f"swapped it{' face up' * (verb is Verb.SWAP_UP)} for ", f" in {where}")
        case EventType.LOOKED:
            return _Phrase("looked at ", f" in {where}")
        case EventType.SNAPPED:
            return _Phrase("snapped ", f" from {where}")
        case EventType.EXPOSED:
            failure = "missed a snap with " if verb is Verb.SNAP else "wrongly claimed "
            return _Phrase(failure, f" in {where}")
        case EventType.KEPT:
            return _Phrase(f"kept the new card in {where}")
        case EventType.TRADED:
            assert move is not None
            other = cell_in_words(move.seat, move.cell, mover, names)
            return None if event.seat == move.seat else _Phrase(f"traded {where} for {other}")
        case EventType.GAVE:
            return _Phrase(f"gave {where} in its place")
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


def _redraws(screen: Screen, view: View, result: HoleResult) -> Lines:
    cards, lines = view.variant.pack.names, []
    for old, new in result.redraws:
        lines += screen.wrapped(
            Text.assemble(
                f"{result.explanations[old.seat].name} drew ",
                screen.card(cards[new.card]),
                " in place of ",
                screen.card(cards[old.card]),
                f" in cell {old.cell + 1}.",
            )
        )
    return lines


def hole_ending(screen: Screen, view: View, result: HoleResult) -> Lines:
    if result.closer != NOBODY:
        ending = f"{result.explanations[result.closer].name} closed it."
    else:
        ending = (
            "Nobody closed before the turn limit."
            if result.hit_turn_limit
            else "The stock ran out."
        )
    headline = Text.assemble((f"Hole {view.hole_number()} is over.", "bold"), f" {ending}")
    return [*screen.wrapped(headline), *_redraws(screen, view, result)]


def hole_result(screen: Screen, view: View, result: HoleResult, size: Size = Size.FULL) -> Lines:
    panels = [scores.panel_of(each, view.variant.columns) for each in result.explanations]
    return [
        *hole_ending(screen, view, result),
        *draw_panels(screen, panels, size),
        *(line for each in result.explanations for line in scores.summed(screen, each)),
    ]


def game_result(screen: Screen, view: View, standings: scores.Standings, undos: int) -> Lines:
    notes = []
    if view.scorecard.stopped_at_max_holes():
        notes.append(f"No game goes past {MAX_HOLES:,} holes, so this one ends here.")
    if undos:
        notes.append(f"Undo was used {'once' if undos == 1 else f'{undos} times'}.")
    verdict = Text(f"Game over. {scores.verdict(standings)}", "bold")
    return screen.wrapped(Text(" ").join([verdict, *map(Text, notes)]))
