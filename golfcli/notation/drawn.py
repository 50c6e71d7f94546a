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
# In place of a card's sides, with symbols and without.
MARKED_SIDES: Final = "»«", "><"
PANEL_DIVIDERS: Final = "  ┊ ", " :: "
_TOP: Final = re.compile(
    rf"[╭┏+][─━┄=~-]+(\d*)[{LOOKED_SIGN}{TRADED_SIGN}{CHOSEN_SIGN}]?[─━┄=~-]*[╮┓+]"
)
_FACE: Final = re.compile(r"[│┃┆|\[(»>]([^│┃┆|\[\]()»«><]{3,15})[│┃┆|\])«<]")
_BORDER: Final = re.compile(r"\s*([╰┗╭┏]|\+[=~a-z1-])")
_NAME: Final = re.compile(r"(\S.{0,200}?):(?: shows)?(?: -?\d+)?(?: {2,}| *$)")


def without_panel(line: str) -> str:
    """A line without the scorecard or the reminders that stand beside a board."""
    for divider in PANEL_DIVIDERS:
        line = line.partition(divider.rstrip())[0]
    return line


def starts_a_drawing(line: str) -> bool:
    found = _TOP.match(line.lstrip())
    return found is not None and found[1] == "1"


def read_drawn(lines: Iterable[str]) -> Iterator[TypedLayout]:
    """The layouts in a drawing. They stand side by side in bands, each under its name."""
    band: list[TypedLayout] = []
    names: list[str] = []
    starts: list[int] = []
    for number, line in _without_padding(enumerate(map(without_panel, lines), 1)):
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
        elif not (band and _BORDER.match(line)):
            yield from band
            band = []
            names = [tidy_name(name) for name in _NAME.findall(line)]
    yield from band


def _without_padding(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A large card has three lines between its top and its bottom. The middle one is its face."""
    inside: list[tuple[int, str]] | None = None
    for number, line in lines:
        if inside is not None and _FACE.match(line.lstrip()) and len(inside) < 3:
            inside.append((number, line))
            continue
        is_border = _BORDER.match(line) is not None
        if inside:
            yield from inside[1:2] if len(inside) == 3 and is_border else inside
        inside = [] if is_border and any(top[1] for top in _TOP.finditer(line)) else None
        yield number, line
    yield from inside or []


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
