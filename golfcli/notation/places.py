"""A cell of some player's layout, as records spell it, people type it and sentences name it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.engine.moves import Move
from golfcli.engine.places import cell_at, seat_at
from golfcli.errors import InputError
from golfcli.words import listed, possessive, quoted, suggestion

_SEAT_AND_CELL = re.compile(r"([0-9]{1,9}):([0-9]{1,9})")
_CELL = re.compile(r"(?:['’]s)?[\s:]*(?:(?:card|cell)\s*)?([0-9]{1,9})(?![\w:])", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s,]|(?:and|at|for|with)\s)*", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]+")
_OWN_WORDS = ("me", "my", "mine")


class TypedPlace(NamedTuple):
    """`seat` is NOBODY where no player was named. The cell is not yet checked."""

    seat: int
    cell: int


def seat_names(players: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(players)]


def spelled(place: int) -> str:
    return f"{seat_at(place)}:{cell_at(place) + 1}"


def read_spelled(text: str) -> TypedPlace | None:
    found = _SEAT_AND_CELL.fullmatch(text)
    return found and TypedPlace(int(found[1]), int(found[2]) - 1)


def cell_in_words(owner: int, cell: int, mover: int, names: Sequence[str]) -> str:
    return f"{f'{possessive(names[owner])} ' * (owner != mover)}card {cell + 1}"


def as_typed(move: Move, mover: int, names: Sequence[str]) -> str:
    """A move as the mover would type it at the prompt: `look Bob 3`. With no names, `look 1:3`."""
    if move.seat == NOBODY or not names:
        return move.text
    owner = "" if move.seat == mover else f" {names[move.seat]}"
    return f"{move.text.split()[0]}{owner} {move.cell + 1}"


def or_alike(first: str, moves: Sequence[Move]) -> str:
    """Words that end in the first move's cell, with the others' added: "card 1, 2 or 4"."""
    if len({move.seat for move in moves}) > 1:
        return f"{first}, or {len(moves) - 1} like it"
    cells = listed(sorted(move.cell + 1 for move in moves), "or")
    return re.sub(r"[0-9]+(?=( up)?$)", cells, first)


def read_places(text: str, mover: int, names: Sequence[str]) -> list[TypedPlace]:
    """Cells as in `2`, `Bob 3`, `b3`, `my 2` or `1:3`."""
    places = []
    while text := _BETWEEN.sub("", text, count=1):
        if found := _SEAT_AND_CELL.match(text):
            places.append(TypedPlace(int(found[1]), int(found[2]) - 1))
        elif found := _CELL.match(text):
            places.append(TypedPlace(NOBODY, int(found[1]) - 1))
        else:
            seat, text = _owner(text, mover, names)
            if not (found := _CELL.match(text)):
                raise InputError(f"say which card, as in '{names[seat]} 2'")
            places.append(TypedPlace(seat, int(found[1]) - 1))
        text = text[found.end() :]
    return places


def _owner(text: str, mover: int, names: Sequence[str]) -> tuple[int, str]:
    word = found[0] if (found := _WORD.match(text)) else text.split()[0]
    if word.lower() in _OWN_WORDS and word.lower() not in map(str.lower, names):
        return mover, text[len(word) :]
    if named := leading_player(text, names):
        return named
    raise InputError(
        f"{quoted(word)} does not name one player.{suggestion(word, names)} They are "
        f"{listed(names)}."
    )


def leading_player(text: str, names: Sequence[str]) -> tuple[int, str] | None:
    """The seat whose name, or the start of it, opens the text, and the rest of the text."""
    for seat in sorted(range(len(names)), key=lambda each: -len(names[each])):
        if found := re.match(rf"{re.escape(names[seat])}(?![^\W\d])", text, re.IGNORECASE):
            return seat, text[found.end() :]
    if word := _WORD.match(text):
        start = word[0].casefold()
        seats = [seat for seat, name in enumerate(names) if name.casefold().startswith(start)]
        if len(seats) == 1:
            return seats[0], text[word.end() :]
    return None
