"""Reading back the boards that golf draws."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from golfcli.notation.cards import NAME_MARK, plain_text, read_card
from golfcli.notation.labels import tidy_name
from golfcli.notation.typed import TypedLayout

CARD_BACKS: Final = "░#"
# Beside a cell's number.
LOOKED_SIGN, TRADED_SIGN, CHOSEN_SIGN = "*", "^", "!"
_TOP: Final = re.compile(
    rf"[╭┏+][─━┄=~-]+(\d*)[{LOOKED_SIGN}{TRADED_SIGN}{CHOSEN_SIGN}]?[─━┄=~-]*[╮┓+]"
)
_FACE: Final = re.compile(r"[│┃┆|\[(]([^│┃┆|\[\]()]{3,13})[│┃┆|\])]")
_NAME: Final = re.compile(r"(\S.{0,200}?):(?: shows)?(?: -?\d+)?(?: {2,}| *$)")


def starts_a_drawing(line: str) -> bool:
    found = _TOP.match(line.lstrip())
    return found is not None and found[1] == "1"


def read_drawn(lines: Iterable[str]) -> Iterator[TypedLayout]:
    """The layouts in a drawing. They stand side by side in bands, each under its name."""
    band: list[TypedLayout] = []
    names: list[str] = []
    starts: list[int] = []
    for number, line in enumerate(lines, 1):
        rows = card_rows(line)
        if rows and (band or names):
            if not band:
                band, starts = [TypedLayout(number, name) for name in names], list(rows)
            # A layout that has grown has rows that its neighbours lack.
            present = [each for each, start in zip(band, starts, strict=False) if start in rows]
            owners = present if len(present) == len(rows) else band
            for layout, row in zip(owners, rows.values(), strict=False):
                layout.rows.append(row)
        elif starts_a_drawing(line):
            yield from band
            count = sum(1 for top in _TOP.finditer(line) if top[1] == "1")
            names = (names + [""] * count)[:count] if not band else [""] * count
            band = []
        elif not (band and re.match(r"\s*([╰┗╭┏]|\+[=~a-z1-])", line)):
            yield from band
            band = []
            names = [tidy_name(name) for name in _NAME.findall(line)]
    yield from band


def card_rows(line: str) -> dict[int, list[str]]:
    """Each layout's cards on a line, by the column in which they start."""
    rows: dict[int, list[str]] = {}
    row: list[str] = []
    end = -1
    if _FACE.sub("", line).strip():
        return rows
    for face in _FACE.finditer(line):
        text = plain_text(face[1]).strip()
        card = "?" if text and not text.strip(CARD_BACKS) else read_card(text)
        if card is None:
            return {}
        if face.start() != end:
            row = rows[face.start() - line.count(NAME_MARK, 0, face.start())] = []
        row.append(card)
        end = face.end()
    return rows
