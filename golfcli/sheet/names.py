"""The names on a sheet: which are allowed, and finding them in what is typed."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from golfcli.bots.seats import require_distinct
from golfcli.engine.aliases import NOBODY
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.spreadsheet import DASH
from golfcli.sheet.model import MAX_NAMES
from golfcli.words import listed, name_key, printable, quoted, suggestion

MAX_NAME = 200
NOBODY_WORD = "nobody"
_NOBODY_WORDS = (NOBODY_WORD, "none", "no one", DASH)
# The only words for which a line would be both an entry and a command.
_RESERVED = {NOBODY_WORD: "closer nobody", "holes": "holes 12"}


def check_new_name(name: str, others: Sequence[str]) -> None:
    require_distinct([*others, name])
    if len(name) > MAX_NAME:
        problem = f"it is longer than {MAX_NAME} letters"
    elif printable(name) != name:
        problem = "it has a control character"
    elif re.fullmatch(r"[-+\d\s,;#]+", plain_text(name)) and not re.match(r"#\d", name):
        problem = "it would be taken for scores"
    elif name_key(name) in _RESERVED:
        problem = f"'{_RESERVED[name_key(name)]}' would have two meanings"
    else:
        return
    raise InputError(f"nobody on a sheet can be called {quoted(name)}: {problem}")


def check_names(names: Sequence[str]) -> None:
    """For those read from a file, which need only fit on a sheet."""
    if not 2 <= len(names) <= MAX_NAMES:
        raise InputError(f"a sheet has 2 to {MAX_NAMES} players, but this has {len(names)}")
    if long := [name for name in names if len(name) > MAX_NAME]:
        raise InputError(f"{quoted(long[0])} is too long for a name")
    try:
        require_distinct(names)
    except InputError as error:
        raise InputError(f"{error} Each player needs one column, or one row.") from None


def pair_up(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The old seat of each new one. Names that went and came are taken as renamed, in order."""
    pairs = {seat: old.index(name) for seat, name in enumerate(new) if name in old}
    gone = [seat for seat in range(len(old)) if seat not in pairs.values()]
    come = [seat for seat in range(len(new)) if seat not in pairs]
    return pairs | dict(zip(come, gone, strict=False))


class Names:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._folded = list(map(name_key, names))
        forms = {*names, *(normalize(form, name) for name in names for form in ("NFC", "NFD"))}
        any_name = "|".join(sorted(map(re.escape, forms), key=len, reverse=True))
        self._before_entry = re.compile(
            rf"(?:^|(?<=[,;]))\s*({any_name})(?:\s*[:=]|\s|,|$)", re.IGNORECASE
        )
        self._name_or_comment = re.compile(
            rf"""(?<![^\s,;:"'])(?:{any_name})(?!\w)|(?<!\S)(#.*)""", re.IGNORECASE
        )

    def without_comment(self, line: str) -> str:
        """A # in a name begins no comment."""
        return self._name_or_comment.sub(lambda found: "" if found[1] else found[0], line).strip()

    def leading(self, line: str) -> str | None:
        """The whole name that a line starts with, as it is typed."""
        found = self._before_entry.match(line)
        return found[1] if found else None

    def split(self, line: str) -> list[tuple[str, str]]:
        """`Ann 12, Bob 7` as names, each with the text after it."""
        _, *parts = self._before_entry.split(line) if self.leading(line) else [""]
        return list(zip(parts[::2], parts[1::2], strict=True))

    def find(self, name: str) -> int | None:
        """A player by name, or by the start of it."""
        for wanted in name_key(name), name_key(name.strip(" \"'")):
            if wanted in self._folded:
                return self._folded.index(wanted)
        seats = [seat for seat, each in enumerate(self._folded) if each.startswith(wanted)]
        return seats[0] if wanted and len(seats) == 1 else None

    def seat(self, name: str) -> int:
        seat = self.find(name)
        if seat is None:
            hint, players = suggestion(name, self._names), listed(map(printable, self._names))
            raise InputError(f"{quoted(name)} is not a player.{hint} They are {players}.")
        return seat

    def closer(self, name: str) -> int:
        is_nobody = name.lower() in _NOBODY_WORDS and name_key(name) not in self._folded
        return NOBODY if is_nobody else self.seat(name)

    def word_for_nobody(self) -> str:
        """A sheet that was made elsewhere may have a player of that name."""
        return next(word for word in _NOBODY_WORDS if word not in self._folded)
