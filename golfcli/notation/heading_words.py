"""What the heading of a column or the label of a row says, for every table that golf reads."""

import re
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    TOTAL = auto()
    CLOSER = auto()
    DEALER = auto()
    NAME = auto()
    REMARK = auto()
    HOLE = auto()
    CARDS = auto()
    # Some other number that is not a player's.
    FIGURE = auto()
    TITLE = auto()


# Where a heading's words have several roles, the first one here decides.
_WORDS = {
    Role.TOTAL: "total subtotal sum",
    Role.CLOSER: "closer closed knocker knocked caller called went",
    Role.DEALER: "dealer dealt",
    Role.NAME: "player name playername who",
    Role.REMARK: "note comment remark date time winner average rank out in",
    Role.HOLE: "hole round deal no # runde loch",
    Role.CARDS: "card layout hand grid",
    Role.FIGURE: "score point pt id row game par diff difference lead number nr grand running by "
    "per pot handicap hcp age seat week session margin cumulative avg mean place position pos",
    Role.TITLE: "golf result rule table title report export exported source stock discard",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_NUMBERED_SEAT = re.compile(r"(.*\s)?(player|team|seat) \d+", re.IGNORECASE)


def _roles(heading: str) -> dict[str, Role | None]:
    words = re.findall(r"[^\W_]+|#", heading.casefold())
    return {word: _ROLES.get(word) or _ROLES.get(word.removesuffix("s")) for word in words}


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    """The role of a heading made only of known words: "Total score" has one, "Ann total" has
    none."""
    roles = _roles(heading).values()
    return None if None in roles else next((role for role in Role if role in roles), None)


def mentions(heading: str, *roles: Role) -> bool:
    return any(role in roles for role in _roles(heading).values())


def own_words(heading: str) -> set[str]:
    """The words that have no role, such as the name in "Ann total"."""
    return {word for word, role in _roles(heading).items() if role is None}


def is_numbered_seat(name: str) -> bool:
    return _NUMBERED_SEAT.fullmatch(name) is not None
