"""Reading back the boards that golf draws."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from golfcli.notation.cards import plain_text, read_card
from golfcli.notation.labels import tidy_name
from golfcli.notation.typed import TypedLayout

CARD_BACKS: Final = "░#"
_TOP: Final = re.compile(r"[╭┏+][─━┄=~-]+(\d*)[─━┄=~-]*[╮┓+]")
_FACE: Final = re.compile(r"[│┃┆|\[(]([^│┃┆|\[\]()]{3,6})[│┃┆|\])]")
_NAME: Final = re.compile(r"(\S.{0,200}?):(?: shows)?(?: -?\d+)?(?: {2,}| *$)")


def starts_a_drawing(line: str) -> bool:
    found = _TOP.match(line.lstrip())
    return found is not None and found[1] == "1"


def read_drawn(lines: Iterable[str]) -> Iterator[TypedLayout]:
    """The layouts in a drawing. They stand side by side in bands, each under its name."""
    band: list[TypedLayout] = []
    names: list[str] = []
    for number, line in enumerate(lines, 1):
        rows = card_rows(line)
        if rows and (band or names):
            band = band or [TypedLayout(number, name) for name in names]
            for layout, row in zip(band, rows, strict=False):
                layout.rows.append(row)
        elif starts_a_drawing(line):
            yield from band
            count = sum(1 for top in _TOP.finditer(line) if top[1] == "1")
            names = (names + [""] * count)[:count] if not band else [""] * count
            band = []
        elif not (band and re.match(r"\s*([╰┗╭┏]|\+[=~a-z-])", line)):
            yield from band
            band = []
            names = [tidy_name(name) for name in _NAME.findall(line)]
    yield from band


def card_rows(line: str) -> list[list[str]]:
    rows: list[list[str]] = []
    end = -1
    if _FACE.sub("", line).strip():
        return rows
    for face in _FACE.finditer(line):
        text = plain_text(face[1]).strip()
        card = "?" if text and not text.strip(CARD_BACKS) else read_card(text)
        if card is None:
            return []
        if face.start() != end:
            rows.append([])
        rows[-1].append(card)
        end = face.end()
    return rows
