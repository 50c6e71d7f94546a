"""Telling the player to move what can be done now."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine import moves
from golfcli.engine.bits import bits_of, count_bits
from golfcli.engine.view import View
from golfcli.words import counted, listed

_USAGE = {
    moves.DRAW: "draw",
    moves.TAKE: "take",
    moves.FLIP: "flip N",
    moves.PEEK: "peek N",
    moves.SWAP: "swap N",
    moves.SWAP_UP: "swap N up",
    moves.DISCARD: "discard",
    moves.KNOCK: "knock",
    moves.PASS: "pass",
}


def open_moves(view: View) -> list[str]:
    return [usage for kind, usage in _USAGE.items() if view.allowed(kind)]


def last_turn_warning(view: View, names: Sequence[str]) -> Text | None:
    if view.closer() != moves.NOBODY:
        return Text(f"LAST TURN: {names[view.closer()]} closed the hole.", "bold reverse")
    if view.turns_taken(view.seat) + 1 == view.procedure.turn_limit:
        return Text("LAST TURN, unless somebody closes: the turn limit is here.", "bold reverse")
    return None


def instruction(screen: Screen, view: View) -> Text:
    """What to do now, for somebody who has never played."""
    phase, names = view.phase(), view.variant.pack.names
    if phase == moves.TURN_START:
        return _turn_start(screen, view)
    if phase in (moves.HOLDING_DRAWN, moves.HOLDING_TAKEN):
        choices = ["type a cell number to swap it in"] if view.allowed(moves.SWAP) else []
        choices += ["add 'up' to leave it face up"] if view.allowed(moves.SWAP_UP) else []
        choices += ["d to discard it"] if view.allowed(moves.DISCARD) else []
        return Text.assemble(
            "You hold ", screen.card(names[view.holding()]), f": {listed(choices, 'or')}."
        )
    if phase == moves.AFTER_TURN:
        return Text("Type k to knock, which closes the hole, or p to play on.")
    if phase == moves.AFTER_DISCARD:
        closes = count_bits(view.allowed(moves.FLIP)) == 1 and view.closer() == moves.NOBODY
        note = ", which closes the hole" if closes and view.procedure.closes_face_up else ""
        passing = ", or p to pass" if view.allowed(moves.PASS) else ""
        return Text(f"Type a cell number to flip that card{note}{passing}.")
    return _setup(view)


def _turn_start(screen: Screen, view: View) -> Text:
    choices = [Text("d to draw from the stock")]
    if view.allowed(moves.TAKE):
        choices.append(
            Text("t to take ") + screen.card(view.variant.pack.names[view.top_discard()])
        )
    if view.allowed(moves.FLIP):
        choices.append(Text("a cell number to flip it"))
    if view.allowed(moves.KNOCK):
        choices.append(Text("k to knock"))
    return Text("Type ") + Text(", or ").join(choices) + "."


def _setup(view: View) -> Text:
    made = sum(seat == view.seat for seat, _ in view.moves_since(0))
    flips = view.procedure.setup_flips
    if view.phase() == moves.SETUP_FLIP:
        verb, kind, left = "Flip", moves.FLIP, flips - made
    else:
        verb, kind, left = "Peek at", moves.PEEK, flips + view.procedure.chosen_peeks - made
    cells = [cell + 1 for cell in bits_of(view.allowed(kind))]
    where = {"one-column": " in one column", "apart": " in different columns"}.get(
        view.variant.rules.setup.flip_where if kind == moves.FLIP else "", ""
    )
    stride = view.variant.columns if where == " in one column" and not made else 1
    example = " ".join(map(str, cells[::stride][:left]))
    numbers = "its cell number" if left == 1 else "their cell numbers"
    return Text(f"{verb} {counted(left, 'card')}{where}: type {numbers}, such as {example}.")


def aim(view: View) -> str:
    """The game in a line, shown on a first hole."""
    how = "Turning up all your cards" if view.procedure.closes_face_up else "A knock"
    return f"Swap high cards for low ones: the lowest score wins. {how} closes the hole."
