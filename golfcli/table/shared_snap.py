"""A chance to snap, put to all the people at one keyboard at once.

The rules ask each player in turn. One answer stands for all of the people's: whoever is not named
passes, and the bots between them still choose in their turn.
"""

import re

from rich.text import Text

from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.places import leading_player
from golfcli.table import guidance, typed_moves
from golfcli.table.table import Table
from golfcli.words import listed

_PASS = move_of(Verb.PASS)


def waiting(table: Table) -> list[int]:
    """The people who have yet to be asked, in order."""
    view = table.session.onlooker
    seats = [view.to_move()]
    while view.left_of(seats[-1]) != view.on_turn():
        seats.append(view.left_of(seats[-1]))
    seats = [seat for seat in seats if seat in table.session.open_seats]
    return [seat for seat in seats if not table.bot_for(seat) and view.swappable(seat)]


def instruction(table: Table) -> Text:
    view, names = table.session.onlooker, table.session.names
    name, other = names[view.to_move()], names[view.left_of(view.to_move())]
    choices = f"who snaps which cell, as in '{name} 2'"
    choices += f" or '{name} snap {other} 3'" * view.procedure.snaps_others
    offer = guidance.snap_offer(table.front.screen, view, choices, "Enter")
    return offer if table.from_memory else offer + " A name alone shows that player's cards."


def prompt(table: Table) -> str:
    return listed([table.session.names[seat] for seat in waiting(table)], "or")


def everyone_passes(table: Table) -> None:
    _pass_until(table, None)


def sole_snapper(table: Table) -> int:
    """Who snaps, when no name was given."""
    first, *others = waiting(table)
    if others:
        raise InputError(f"say who snaps, as in '{table.session.names[first]} 2'")
    return first


def answer_by_name(table: Table, line: str) -> bool:
    """Act on a line that opens with a player's name. False if it is some other command."""
    names = table.session.names
    if not (named := leading_player(line, names)):
        return False
    seat, rest = named
    if line.casefold() == names[seat].casefold():
        _show_own_cards(table, seat)
    elif any(map(str.isdecimal, rest)):
        snap(table, seat, re.sub(r"(?i)^[\s:,]*(snaps?\b)?", "", rest))
    else:
        return False
    return True


def snap(table: Table, seat: int, text: str) -> None:
    session = table.session
    if seat not in waiting(table):
        raise InputError(f"{session.names[seat]} cannot snap now: only {prompt(table)} can")
    move = typed_moves.one_move(Verb.SNAP, session.views[seat], session.names, text)
    _require_legal_when_asked(session.onlooker, seat, move)
    if _pass_until(table, seat):
        table.play(move)
    else:
        table.say(f"Another snap came before {session.names[seat]}'s, which was not made.")


def _require_legal_when_asked(view: View, seat: int, move: Move) -> None:
    """A slip must be refused before anybody's chance is passed for it."""
    trial = view.sample(seed=0)
    while trial.hole.to_move != seat:
        trial.play(_PASS)
    require_legal(trial.hole, move)


def _pass_until(table: Table, seat: int | None) -> bool:
    """Whether the asking reached that seat with no snap on the way."""
    view = table.session.onlooker
    while view.phase() is Phase.SNAP and table.session.awaits_move and view.to_move() != seat:
        if (bot := table.bot_for(view.to_move())) is None:
            table.play(_PASS)
        elif table.let_move(bot) is not _PASS:
            return False
    return True


def _show_own_cards(table: Table, seat: int) -> None:
    if table.from_memory:
        raise InputError("this game is played from memory, so the cards stay hidden")
    if seat not in table.session.people:
        raise InputError(f"{table.session.names[seat]} is a bot, and its cards are its own secret")
    table.front.confide(table, seat, table.known_places(seat))
