"""What follows `join`, `rename` and `holes`, as it is typed at a game or on a sheet."""

import re

from golfcli.engine.scorecard import Scorecard
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.heading_words import is_numbered_seat

NUMBER = r"[+-]?\d{1,7}"
MAX_SCORE = 9_999_999


def name_and_number(text: str) -> tuple[str, int | None]:
    found = re.fullmatch(rf"(.+?):? +({NUMBER})", text.replace("−", "-"))
    if found and not is_numbered_seat(text):
        return unquoted(found[1]), int(found[2])
    return unquoted(text), None


def old_and_new(text: str, whole_name: str) -> tuple[str, str]:
    """`whole_name` is the player's name that the text opens with, if it does."""
    found = re.fullmatch(rf"""({re.escape(whole_name)}|"[^"]+"|'[^']+'|\S+) +(?:to +)?(.+)""", text)
    if not found:
        raise InputError("give the old name and the new, as in 'rename Ann Anne'")
    return found[1], unquoted(found[2])


def unquoted(name: str) -> str:
    found = re.fullmatch(r"([\"'])(.*)\1", name)
    return (found[2] if found else name).strip()


def typed_length(text: str, card: Scorecard) -> int:
    if not re.fullmatch(r"\+?\d{1,9}", text := plain_text(text)):
        raise InputError("give the number of holes, as in 'holes 12' or 'holes +3'")
    return int(text) + (card.planned_holes or card.holes_played) * text.startswith("+")
