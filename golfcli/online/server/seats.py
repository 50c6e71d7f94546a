"""Who sits at a hosted table, and the secrets that let them in."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from golfcli.bots.names import bot_spelling, is_bot
from golfcli.bots.seats import shown_names
from golfcli.errors import InputError
from golfcli.notation.places import leading_player
from golfcli.online.server import limits
from golfcli.words import is_repeated, listed, name_key, quoted, suggestion


def new_secret() -> str:
    """128 bits. In hex, because chat programs cut a link that ends in punctuation."""
    return secrets.token_hex(16)


@dataclass(eq=False)
class TableSeat:
    """A guest's has no name until they arrive, and no secret once they are removed."""

    name: str = ""
    is_guest: bool = False
    secret: str = ""

    @property
    def is_at_keyboard(self) -> bool:
        return not (self.is_guest or is_bot(self.name))


@dataclass
class FormerGuest:
    """One whose link has stopped working, with what it tells them instead."""

    name: str
    secret: str
    farewell: str


def names_of(seats: Sequence[TableSeat]) -> list[str]:
    """As they are shown. An empty seat's is empty."""
    shown = iter(shown_names([seat.name for seat in seats if seat.name]))
    return [seat.name and next(shown) for seat in seats]


def guest_name(wanted: str, seats: Sequence[TableSeat]) -> str:
    name, taken = wanted.strip(), [*names_of(seats), *(seat.name for seat in seats)]
    if not name:
        spare = (f"Guest {number}" for number in count(1))
        return next(each for each in spare if not is_repeated(each, [each, *taken]))
    if not name_key(name):
        raise InputError("a name needs a visible character")
    if len(name) > limits.NAME_LENGTH:
        raise InputError(f"a name has at most {limits.NAME_LENGTH} characters")
    # In the record, such a name would be a bot's, or a program to run.
    if is_bot(bot_spelling(name)):
        raise InputError(f"{quoted(name)} is a bot's name. Choose another.")
    if is_repeated(name, [name, *taken]):
        raise InputError(
            f"somebody at this table is already called {quoted(name)}. Choose another."
        )
    return name


def guest_called(text: str, seats: Sequence[TableSeat]) -> tuple[TableSeat, str]:
    """The guest whose name, or the start of it, opens the text, and the rest of the text."""
    guests = {name: seat for name, seat in zip(names_of(seats), seats, strict=True) if seat.secret}
    names = list(guests)
    if not names:
        raise InputError("there is no guest at the table")
    if found := leading_player(text, names):
        return guests[names[found[0]]], found[1].strip()
    problem = f"{quoted(text)} does not name one guest.{suggestion(text, names)}"
    raise InputError(f"{problem if text else 'say which guest.'} The guests are {listed(names)}.")
