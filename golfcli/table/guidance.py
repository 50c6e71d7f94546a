"""Telling the player to move what can be done now."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import SPELLINGS, Move, Verb
from golfcli.engine.phases import Phase, is_snapping
from golfcli.engine.powers import ResolvedPower
from golfcli.engine.steps import Step
from golfcli.engine.view import View
from golfcli.notation.places import as_typed
from golfcli.notation.powers import steps_in_words
from golfcli.table.typed_moves import typed_lines
from golfcli.words import counted, listed, printable


def open_moves(view: View) -> list[str]:
    legal = view.legal_moves()
    return [_usage(view, list(moves)) for _, moves in groupby(legal, lambda move: move.verb)]


def _usage(view: View, moves: list[Move]) -> str:
    """How the legal moves of one verb are typed."""
    verb, owners = moves[0].verb, {move.owner(view.to_move()) for move in moves}
    name = "" if owners == {view.to_move()} else "[NAME] " if view.to_move() in owners else "NAME "
    if verb is Verb.PICK:
        return f"trade {name}N NAME N"
    return SPELLINGS[verb].replace("S:", name)


def power_in_hand(view: View) -> ResolvedPower | None:
    """The power that a discard of the drawn card would fire."""
    if view.allowed(Verb.DISCARD) and view.holding() != HIDDEN:
        return view.procedure.power_for(view.holding())
    return None


def last_turn_warning(view: View, names: Sequence[str]) -> Text | None:
    if is_snapping(view.phase()):
        return None
    if view.closer() != NOBODY:
        return Text(f"LAST TURN: {names[view.closer()]} closed the hole.", "bold reverse")
    if view.turns_taken(view.to_move()) + 1 == view.procedure.turn_limit:
        return Text("LAST TURN, unless somebody closes: the turn limit is here.", "bold reverse")
    return None


def instruction(screen: Screen, view: View, names: Sequence[str] = (), passing: str = "p") -> Text:
    """What to do now, for somebody who has never played. `passing` is the key that skips a snap."""
    phase = view.phase()
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            return _setup(view)
        case Phase.TURN_START:
            return _turn_start(screen, view)
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN:
            return _holding(screen, view)
        case Phase.AFTER_DISCARD:
            return _after_discard(view)
        case Phase.POWER:
            return _power(view, names)
        case Phase.TRADING:
            return Text(f"Type the card to trade it for, as in '{_example(view, names)}'.")
        case Phase.SNAP:
            return snap_offer(screen, view, _snap_choices(view, names), passing)
        case Phase.GIVING:
            return Text("A hit! Type a cell number to give one of your cards in its place.")
        case Phase.AFTER_TURN:
            return Text("Type k to knock, which closes the hole, or p to play on.")
        case Phase.OVER:
            return Text("The hole is over.")
        case _:
            assert_never(phase)


def _holding(screen: Screen, view: View) -> Text:
    choices = ["type a cell number to swap it in"] if view.allowed(Verb.SWAP) else []
    if view.allowed(Verb.WITH):
        choices.append("several numbers to swap it for matching cards")
    choices += ["add 'up' to leave it face up"] if view.allowed(Verb.SWAP_UP) else []
    if view.allowed(Verb.DISCARD):
        power = power_in_hand(view)
        choices.append("d to discard it" + (f" and {steps_in_words(power.steps)}" if power else ""))
    card = screen.card(view.variant.pack.names[view.holding()])
    return Text.assemble("You hold ", card, f": {listed(choices, 'or')}.")


def _power(view: View, names: Sequence[str]) -> Text:
    power, step = view.power(), view.power_step()
    assert power is not None
    offer = "Type d to draw again"
    if step is not Step.DRAW:
        offer = f"{steps_in_words([step]).capitalize()}, as in '{_example(view, names)}'"
    return Text.assemble((f"Power: {printable(power.name)}.", "bold"), f" {offer}, or p to pass.")


def _example(view: View, names: Sequence[str]) -> str:
    """A line that makes a legal look, trade or snap."""
    return next(line for line in typed_lines(view, names) if not line.startswith("pass"))


def _snap_choices(view: View, names: Sequence[str]) -> str:
    others = [move for move in view.legal_moves() if move.owner(view.seat) != view.seat]
    example = f", or another's as in '{as_typed(others[0], view.seat, names)}'" if others else ""
    return f"the number of a cell that matches{example}"


def snap_offer(screen: Screen, view: View, choices: str, passing: str) -> Text:
    card = screen.card(view.variant.pack.names[view.top_discard()])
    return Text.assemble(
        ("Snap ", "bold"), card, f"? Type {choices}, or {passing} to pass.{penalty_note(view)}"
    )


def penalty_note(view: View) -> str:
    penalty = view.procedure.snap_penalty
    return f" A miss costs {counted(penalty, 'card')}." if penalty else ""


def flip_closes(view: View) -> bool:
    procedure, face_down = view.procedure, view.face_down(view.seat)
    return view.closer() == NOBODY and all(
        procedure.closes(procedure.face_down_after(Verb.FLIP, cell, face_down), False)
        for cell in bits_of(view.allowed(Verb.FLIP))
    )


def _after_discard(view: View) -> Text:
    note = ", which closes the hole" if flip_closes(view) else ""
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


def setup_order(view: View) -> str:
    """As in "Flip 2 cards in one column"."""
    procedure, is_flip = view.procedure, view.phase() is Phase.SETUP_FLIP
    among = procedure.flip_cells if is_flip else procedure.peek_cells
    where = ""
    if among != view.variant.all_cells:
        where = f" among cells {listed([cell + 1 for cell in bits_of(among)])}"
    elif is_flip and procedure.flips_apart:
        where = " in different columns"
    elif is_flip and procedure.flips_in_one_column:
        where = " in one column"
    elif is_flip and procedure.flips_one_per_row:
        where = " in different rows"
    return f"{'Flip' if is_flip else 'Peek at'} {counted(view.setup_moves_left(), 'card')}{where}"


def _setup(view: View) -> Text:
    procedure, left = view.procedure, view.setup_moves_left()
    verb = Verb.FLIP if view.phase() is Phase.SETUP_FLIP else Verb.PEEK
    cells = [cell + 1 for cell in bits_of(view.allowed(verb))]
    begins_a_column = procedure.flips_in_one_column and left == procedure.setup_flips
    runs_down = verb is Verb.FLIP and (begins_a_column or procedure.flips_one_per_row)
    example = " ".join(map(str, cells[:: view.variant.columns if runs_down else 1][:left]))
    numbers = "its cell number" if left == 1 else "their cell numbers"
    return Text(f"{setup_order(view)}: type {numbers}, such as {example}.")


def aim(view: View) -> str:
    """The game in a line, shown on a first hole."""
    how = "Turning up all your cards" if view.procedure.closes_face_up else "A knock"
    return f"Swap high cards for low ones: the lowest score wins. {how} closes the hole."
