"""Telling the player to move what can be done now."""

from collections.abc import Sequence
from typing import assert_never

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import SPELLINGS, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.words import counted, listed


def open_moves(view: View) -> list[str]:
    return [SPELLINGS[verb] for verb in Verb if view.allowed(verb)]


def last_turn_warning(view: View, names: Sequence[str]) -> Text | None:
    if view.closer() != NOBODY:
        return Text(f"LAST TURN: {names[view.closer()]} closed the hole.", "bold reverse")
    if view.turns_taken(view.seat) + 1 == view.procedure.turn_limit:
        return Text("LAST TURN, unless somebody closes: the turn limit is here.", "bold reverse")
    return None


def instruction(screen: Screen, view: View) -> Text:
    """What to do now, for somebody who has never played."""
    phase = view.phase()
    match phase:
        case Phase.SETUP_FLIP:
            return _setup(view, Verb.FLIP, "Flip")
        case Phase.SETUP_PEEK:
            return _setup(view, Verb.PEEK, "Peek at")
        case Phase.TURN_START:
            return _turn_start(screen, view)
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN:
            return _holding(screen, view)
        case Phase.AFTER_DISCARD:
            return _after_discard(view)
        case Phase.AFTER_TURN:
            return Text("Type k to knock, which closes the hole, or p to play on.")
        case Phase.OVER:
            return Text("The hole is over.")
        case _:
            assert_never(phase)


def _holding(screen: Screen, view: View) -> Text:
    choices = ["type a cell number to swap it in"] if view.allowed(Verb.SWAP) else []
    choices += ["add 'up' to leave it face up"] if view.allowed(Verb.SWAP_UP) else []
    choices += ["d to discard it"] if view.allowed(Verb.DISCARD) else []
    card = screen.card(view.variant.pack.names[view.holding()])
    return Text.assemble("You hold ", card, f": {listed(choices, 'or')}.")


def _after_discard(view: View) -> Text:
    procedure, face_down = view.procedure, view.face_down(view.seat)
    closes = view.closer() == NOBODY and all(
        procedure.closes(procedure.face_down_after(Verb.FLIP, cell, face_down), False)
        for cell in bits_of(view.allowed(Verb.FLIP))
    )
    note = ", which closes the hole" if closes else ""
    passing = ", or p to pass" if view.allowed(Verb.PASS) else ""
    return Text(f"Type a cell number to flip that card{note}{passing}.")


def _turn_start(screen: Screen, view: View) -> Text:
    choices = [Text("d to draw from the stock")]
    if view.allowed(Verb.TAKE):
        choices.append(
            Text("t to take ") + screen.card(view.variant.pack.names[view.top_discard()])
        )
    if view.allowed(Verb.FLIP):
        choices.append(Text("a cell number to flip it"))
    if view.allowed(Verb.KNOCK):
        choices.append(Text("k to knock"))
    return Text("Type ") + Text(", or ").join(choices) + "."


def _setup(view: View, verb: Verb, order: str) -> Text:
    procedure, left = view.procedure, view.setup_moves_left()
    cells = [cell + 1 for cell in bits_of(view.allowed(verb))]
    where, stride = "", 1
    if verb is Verb.FLIP and procedure.flips_apart:
        where = " in different columns"
    elif verb is Verb.FLIP and procedure.flips_in_one_column:
        where = " in one column"
        stride = view.variant.columns if left == procedure.setup_flips else 1
    example = " ".join(map(str, cells[::stride][:left]))
    numbers = "its cell number" if left == 1 else "their cell numbers"
    return Text(f"{order} {counted(left, 'card')}{where}: type {numbers}, such as {example}.")


def aim(view: View) -> str:
    """The game in a line, shown on a first hole."""
    how = "Turning up all your cards" if view.procedure.closes_face_up else "A knock"
    return f"Swap high cards for low ones: the lowest score wins. {how} closes the hole."
