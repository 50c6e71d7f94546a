"""The commands that make moves."""

import re
import time
from collections.abc import Iterator

from golfcli.coach.advice import Option, matters, ranked_moves
from golfcli.display import coaching
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import is_setup
from golfcli.engine.places import place_of
from golfcli.engine.rules import MAX_CELLS
from golfcli.errors import InputError
from golfcli.table import shared_snap, typed_moves
from golfcli.table.registry import Registry, nothing_more
from golfcli.table.table import Table
from golfcli.words import quoted

MOVE_COMMANDS = Registry[Table]({})
command = MOVE_COMMANDS.command
_SEEING = (Verb.PEEK, Verb.LOOK)


def _cells(table: Table, text: str, most: int, needed_by: str = "") -> list[int]:
    words = [word for word in re.split(r"[\s,]+", text) if word and word != "and"]
    count = table.mover().size(table.session.to_move)
    for word in words:
        if not word.isdecimal() or not 1 <= int(word[:9]) <= count:
            raise InputError(f"there is no cell {quoted(word)}: the cells are 1 to {count}")
    if len(words) > most:
        raise InputError("give only one cell here" if most else "that move takes no cell")
    if needed_by and not words:
        raise InputError(f"say which cell, as in '{needed_by} 3'")
    return [int(word) - 1 for word in words]


def _on_cells(verb: Verb, cells: list[int]) -> list[Move]:
    return [move_of(verb, cell) for cell in cells]


def _swaps(table: Table, text: str, needed_by: str = "") -> list[Move]:
    cell, is_up = re.subn(r"(?i)\s*(face[ -]?)?up?$", "", text)
    most = MAX_CELLS if table.session.variant.procedure.swaps_many else 1
    cells = _cells(table, cell, most, needed_by or ("take" if is_up else ""))
    swap = Verb.SWAP_UP if is_up else Verb.SWAP
    return _on_cells(Verb.WITH, cells[:-1]) + _on_cells(swap, cells[-1:])


def _play(table: Table, moves: list[Move]) -> None:
    if table.tutor and not _passes_the_tutor(table, moves):
        table.say("Taken back.")
        return
    session, seat = table.session, table.session.to_move
    judged = list(_judged(table, moves)) if _is_commented_on(table) else []
    table.play(*moves)
    if judged:
        costliest = max(judged, key=lambda each: each[0].loss)
        table.say(coaching.comment(*costliest, seat, session.names))
    seen = [place_of(move.owner(seat), move.cell) for move in moves if move.verb in _SEEING]
    if seen and session.variant.procedure.has_actions and not session.is_between_holes:
        table.front.confide(table, seat, seen)


def _judged(table: Table, moves: list[Move]) -> Iterator[tuple[Option, Option]]:
    """Each move, with the best one in its place."""
    for view, move in table.session.rehearse(table.session.to_move, moves):
        options = ranked_moves(table.model(), view)
        yield next(option for option in options if option.move is move), options[0]


def _is_commented_on(table: Table) -> bool:
    """Not where the next person to look would learn something of private cards."""
    session = table.session
    if table.learner.is_learning or session.has_secrets or is_setup(session.onlooker.phase()):
        return False
    return table.is_practice or table.guide is not None


def _passes_the_tutor(table: Table, moves: list[Move]) -> bool:
    for played, best in _judged(table, moves):
        if matters(table.model(), played.loss) and not played.is_for_game:
            warning = coaching.warning(played, best, table.session.to_move, table.session.names)
            if not table.front.confirm(f"Tutor: {warning} Play it anyway?", unattended=True):
                return False
    return True


@command("draw", (Verb.DRAW,))
def _draw(table: Table, rest: str) -> None:
    """Draw the top card of the stock."""
    nothing_more("draw", rest)
    _play(table, [move_of(Verb.DRAW)])
    table.drawn_at = time.monotonic()


@command("take [N]", (Verb.TAKE,))
def _take(table: Table, rest: str) -> None:
    """Take the top discard, and with N swap it into that cell."""
    _play(table, [move_of(Verb.TAKE), *_swaps(table, rest)])


@command("swap N [up]", (Verb.SWAP, Verb.SWAP_UP))
def _swap(table: Table, rest: str) -> None:
    """Put the card in hand into cell N. N alone does the same."""
    _play(table, _swaps(table, rest, "swap"))


@command("discard [N]", (Verb.DISCARD,))
def _discard(table: Table, rest: str) -> None:
    """Discard the drawn card, and with N flip that cell."""
    _play(table, [move_of(Verb.DISCARD), *_on_cells(Verb.FLIP, _cells(table, rest, 1))])


@command("flip N...", (Verb.FLIP,))
def _flip(table: Table, rest: str) -> None:
    """Turn up face-down cards. N alone does the same."""
    _play(table, _on_cells(Verb.FLIP, _cells(table, rest, MAX_CELLS, "flip")))


@command("peek N...", (Verb.PEEK,))
def _peek(table: Table, rest: str) -> None:
    """Look privately at your opening cards."""
    _play(table, _on_cells(Verb.PEEK, _cells(table, rest, MAX_CELLS, "peek")))


@command("knock", (Verb.KNOCK,))
def _knock(table: Table, rest: str) -> None:
    """Close the hole."""
    nothing_more("knock", rest)
    _play(table, [move_of(Verb.KNOCK)])


@command("pass", (Verb.PASS,))
def _pass(table: Table, rest: str) -> None:
    """End the turn without a flip or a knock."""
    nothing_more("pass", rest)
    if table.snaps_together:
        shared_snap.everyone_passes(table)
    else:
        _play(table, [move_of(Verb.PASS)])


@command("with N...", (Verb.WITH,))
def _with(table: Table, rest: str) -> None:
    """Mark cells as matching the one that you swap. 'swap 1 3' does both."""
    _play(table, _on_cells(Verb.WITH, _cells(table, rest, MAX_CELLS, "with")))


@command("look [NAME] N", (Verb.LOOK,))
def _look(table: Table, rest: str) -> None:
    """Use a power to see a face-down card. pass lets a power go."""
    _play(table, typed_moves.looks(table.mover(), table.session.names, rest))


@command("trade N NAME N", (Verb.PICK, Verb.TRADE))
def _trade(table: Table, rest: str) -> None:
    """Use a power to exchange two cards."""
    _play(table, typed_moves.trade(table.mover(), table.session.names, rest))


@command("pick [NAME] N", (Verb.PICK,))
def _pick(table: Table, rest: str) -> None:
    """Choose only the first card of a trade."""
    _play(table, [typed_moves.one_move(Verb.PICK, table.mover(), table.session.names, rest)])


@command("snap [NAME] N", (Verb.SNAP,))
def _snap(table: Table, rest: str) -> None:
    """Throw a card that matches the discard. Enter passes."""
    if table.snaps_together:
        shared_snap.snap(table, shared_snap.sole_snapper(table), rest)
    else:
        _play(table, [typed_moves.one_move(Verb.SNAP, table.mover(), table.session.names, rest)])


@command("give N", (Verb.GIVE,))
def _give(table: Table, rest: str) -> None:
    """Give one of your cards for the one that you snapped."""
    _play(table, _on_cells(Verb.GIVE, _cells(table, rest, 1, "give")))
