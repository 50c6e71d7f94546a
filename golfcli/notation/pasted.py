"""What stands around the cards in a pasted line: comments, totals, list numbers, a chat's times."""

import re
from typing import Final

from golfcli.notation.labels import holds_cards

# "Player #1:", a column headed # and a spreadsheet's #N/A begin no comment.
_COMMENT: Final = re.compile(r"(^|[\s,;|])#(?!\d+\w*:| ?[,;|\t]|N/A|[A-Z]+(/0)?[!?])")
_TOTAL_AFTER: Final = re.compile(r"= *[-−+]?\d+ *$")
_LIST_MARK: Final = re.compile(r"\s*(\d{1,7}[.)]|[•▶])\s+(?!\S+[.)]\s)")
_LIKE_A_DATE: Final = re.compile(r"[-/.]\d+[-/.]")
_DAY: Final = r"(?:\d+[-/.]\d+[-/.]\d+,? |(?:Today|Yesterday) at )?"
_TIME: Final = rf"{_DAY}\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?(?:, [-/.\d]+)?"
_TIME_THEN_NAME: Final = re.compile(
    rf"\u200e?(?:\[{_TIME}\]|{_TIME}(?: [-–—])?)\s+(?:<([^>]+)>|([^\W\d][^:]*):)"
)
_NAME_THEN_TIME: Final = re.compile(
    rf"([^\W\d][^:,\d]{{0,40}}?),?(?: [-–—])? +[\[(]?(?=[^:]*\d:\d){_TIME}[\])]?(:(?!\d)|$)"
)


def may_have_more_than_cards(line: str) -> bool:
    """False only for a line that has no comment, total, list mark or date."""
    return "#" in line or "=" in line or bool(_LIST_MARK.match(line) or _LIKE_A_DATE.search(line))


def without_comment(line: str) -> str:
    found = _COMMENT.search(line) if "#" in line else None
    return line[: found.start()] if found else line


def without_total(line: str) -> str:
    """Cards without the `= 21` that someone has worked out after them."""
    found = _TOTAL_AFTER.search(line) if "=" in line else None
    before = line[: found.start()] if found else ""
    return before if found and holds_cards(before) else line


def without_list_mark(line: str) -> str:
    found = _LIST_MARK.match(line)
    return line[found.end() :] if found else line


def chat_message(line: str) -> tuple[str, str] | None:
    """Who wrote a line of a chat, and what. Some programs put the text on the next line."""
    if ":" not in line:
        return None
    if found := _TIME_THEN_NAME.match(line):
        return found[1] or found[2], line[found.end() :]
    found = _NAME_THEN_TIME.match(line)
    return (found[1], line[found.end() :]) if found else None
