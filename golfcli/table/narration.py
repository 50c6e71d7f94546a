"""A turn, or the end of a hole, in words."""

from typing import assert_never

from rich.text import Text

from golfcli.display import scores
from golfcli.display.cards import Size, draw_panels
from golfcli.display.screen import Lines, Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import Event, EventType
from golfcli.engine.moves import Move, Verb
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.view import View
from golfcli.table.journal import HoleResult, PlayedTurn
from golfcli.words import listed


def told(screen: Screen, view: View, turn: PlayedTurn, name: str) -> Text:
    """One turn as a sentence. It names only the cards that the turn showed to the viewer."""
    phrases, before, move = [], None, None
    for event in turn.events:
        move = event.move or move
        if template := _template(event, move):
            card = event.card or _drawn_card(event, turn)
            said = screen.card(view.variant.pack.names[card]) if card else Text("a card")
            parts = template.split("{}")
            # "flipped 3S in cell 1 and QH in cell 2" has its verb only once.
            phrases.append(
                said.join(map(Text, ["", *parts[1:]] if event.type is before else parts))
            )
            before = event.type
    if removed := [each.cell + 1 for each in turn.events if each.type is EventType.REMOVED]:
        phrases.append(Text(f"cleared cells {listed(removed)}"))
    if any(each.type is EventType.CLOSED for each in turn.events):
        phrases.append(Text("closed the hole", "bold"))
    *first, last = phrases
    joined = Text(", ").join(first) + " and " + last if first else last
    return Text.assemble((name, "bold"), " ", joined, ".")


def _drawn_card(event: Event, turn: PlayedTurn) -> int:
    """A card that was drawn unseen can be named if the viewer then saw it put down."""
    if event.type is not EventType.DREW:
        return HIDDEN
    later = turn.events[turn.events.index(event) :]
    put_down = (each for each in later if each.type in (EventType.PLACED, EventType.DISCARDED))
    return next(put_down).card


def _template(event: Event, move: Move | None) -> str:
    """An event's phrase, with {} for its card. Some are left out, or told at the end."""
    cell, verb = event.cell + 1, move and move.verb
    match event.type:
        case EventType.RESHUFFLED:
            return "reshuffled the discards"
        case EventType.MOVED:
            return "knocked" if verb is Verb.KNOCK else ""
        case EventType.DREW:
            return "drew {}"
        case EventType.TOOK:
            return "took {}"
        case EventType.DISCARDED:
            return "discarded it"
        case EventType.FLIPPED:
            return f"flipped {{}} in cell {cell}"
        case EventType.PEEKED:
            return f"peeked at {{}} in cell {cell}"
        case EventType.SWAPPED_OUT:
            return f"swapped it{' face up' * (verb is Verb.SWAP_UP)} for {{}} in cell {cell}"
        case (
            EventType.DEALT
            | EventType.PLACED
            | EventType.REMOVED
            | EventType.REVEALED
            | EventType.CLOSED
            | EventType.TURN_ENDED
            | EventType.HOLE_ENDED
        ):
            return ""
        case _:
            assert_never(event.type)


def hole_result(screen: Screen, view: View, result: HoleResult, size: Size = Size.FULL) -> Lines:
    if result.closer != NOBODY:
        ending = f"{result.explanations[result.closer].name} closed it."
    else:
        ending = (
            "Nobody closed before the turn limit."
            if result.hit_turn_limit
            else "The stock ran out."
        )
    panels = [scores.panel_of(each, view.variant.columns) for each in result.explanations]
    return [
        *screen.wrapped(
            Text.assemble((f"Hole {view.hole_number()} is over.", "bold"), f" {ending}")
        ),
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
