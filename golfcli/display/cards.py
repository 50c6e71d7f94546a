"""Layouts drawn as cards. `notation.drawn` reads these drawings back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import zip_longest
from math import ceil
from string import ascii_lowercase
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from golfcli.display.screen import Lines, Screen
from golfcli.engine.cards import GAP_NAME, HIDDEN_NAME
from golfcli.engine.scorer import UsedMatch
from golfcli.notation.cards import spoken
from golfcli.notation.drawn import CHOSEN_SIGN, LOOKED_SIGN, MARKED_SIDES, TRADED_SIGN
from golfcli.words import printable

SIGNS = {LOOKED_SIGN: "looked at", TRADED_SIGN: "changed hands", CHOSEN_SIGN: "chosen"}
_ARROW_STYLE = "bold yellow"
_GUTTER = 3
_LEAST_PANEL_WIDTH = 12


class Size(Enum):
    """The value is a card's height in lines."""

    LARGE = 5
    FULL = 3
    NUMBERED = 2
    FACES = 1


class _Frame(NamedTuple):
    """Corners clockwise from the top left, then the top, left and right edges."""

    symbols: str
    ascii_only: str
    style: str


_PLAIN = _Frame("╭╮╯╰─││", "++++-||", "dim")
_MATCHED = _Frame("┏┓┛┗━┃┃", "++++=[]", "green")
_PRIVATE = _Frame("╭╮╯╰┄┆┆", "++++~()", "magenta")


class Trim(NamedTuple):
    """What goes round a card's face. Only a large card has room for a `foot`."""

    frame: _Frame = _PLAIN
    top: str = ""
    bottom: str = ""
    foot: str = ""
    is_pointed_at: bool = False


_NO_TRIM = Trim()


@dataclass
class Panel:
    """One layout. `marks` has a letter for each matched cell, and `signs` go beside numbers.

    Arrows point at the cells that are `pointed_at`. Large cards have room for their `points`.
    """

    cards: Sequence[str]
    columns: int
    name: str = ""
    showing: int | None = None
    marks: Mapping[int, str] = field(default_factory=dict)
    private: frozenset[int] = frozenset()
    to_move: bool = False
    signs: Mapping[int, str] = field(default_factory=dict)
    pointed_at: Collection[int] = ()
    points: Mapping[int, int] = field(default_factory=dict)

    def rows(self) -> list[range]:
        cells = range(len(self.cards))
        return [cells[at : at + self.columns] for at in cells[:: self.columns]]


def match_letter(index: int) -> str:
    return ascii_lowercase[index % len(ascii_lowercase)]


def marks_for(matches: Sequence[UsedMatch]) -> dict[int, str]:
    marks: dict[int, str] = {}
    for index, match in enumerate(matches):
        for cell in match.cells:
            marks[cell] = (marks.get(cell, "") + match_letter(index))[:3]
    return marks


def inner_width(names: Iterable[str], size: Size) -> int:
    return max(3, *map(len, names)) + 2 * (size is Size.LARGE)


def draw_card(
    screen: Screen, name: str, width: int, size: Size = Size.FULL, trim: Trim = _NO_TRIM
) -> Lines:
    frame = trim.frame
    nw, ne, se, sw, edge, left, right = list(screen.symbol(frame.symbols, frame.ascii_only))
    face, padding = screen.card(name), Text(" " * width)
    if name == HIDDEN_NAME:
        face = padding = Text(screen.symbol("░", "#") * width, "cyan")
    elif name == GAP_NAME:
        face = Text(GAP_NAME.center(width), "dim")
    else:
        face.align("center" if len(name) == 1 else "right", width - 2 * (size is Size.LARGE))
        face.align("center", width)

    def border(start: str, label: str, end: str) -> Text:
        before = edge * ((width - len(label) + 1) // 2)
        after = edge * (width - len(label) - len(before))
        label_style = "" if frame is _PLAIN else frame.style
        return Text.assemble(
            (start + before, frame.style), (label, label_style), (after + end, frame.style)
        )

    def framed(inside: Text) -> Text:
        return Text.assemble((left, frame.style), inside, (right, frame.style))

    top, middle, bottom = border(nw, trim.top, ne), framed(face), border(sw, trim.bottom, se)
    if trim.is_pointed_at:
        before, after = list(screen.symbol(*MARKED_SIDES))
        middle = Text.assemble((before, _ARROW_STYLE), face, (after, _ARROW_STYLE))
    foot = Text(trim.foot.rjust(width), "dim") if 0 < len(trim.foot) <= width else padding
    return {
        Size.LARGE: [top, framed(padding), middle, framed(foot), bottom],
        Size.FULL: [top, middle, bottom],
        Size.NUMBERED: [top, middle],
        Size.FACES: [middle],
    }[size]


def draw_panels(screen: Screen, panels: Sequence[Panel], size: Size = Size.FULL) -> Lines:
    """Layouts side by side, in as many bands as the width needs."""
    if screen.sentences:
        return [Text(line) for panel in panels for line in _sentences(panel)]
    if not panels:
        return []
    inner, across, room = _spacing(screen, panels, size)
    verb = " shows" * labels_scores(screen, panels, size)
    headings = [_heading(screen, panel, room, verb) for panel in panels]
    width = max((inner + 2) * panels[0].columns, *(heading.cell_len for heading in headings))
    drawn = [
        [heading] * bool(panel.name) + _draw_rows(screen, panel, size, inner)
        for heading, panel in zip(headings, panels, strict=True)
    ]
    return [
        _side_by_side(parts, width + _GUTTER)
        for start in range(0, len(drawn), across)
        for parts in zip_longest(*drawn[start : start + across], fillvalue=Text())
    ]


def _spacing(screen: Screen, panels: Sequence[Panel], size: Size) -> tuple[int, int, int]:
    """A card's inner width, the panels in a band, and the room for each."""
    inner = inner_width((name for panel in panels for name in panel.cards), size)
    least = max((inner + 2) * panels[0].columns, _LEAST_PANEL_WIDTH)
    across = min(len(panels), max(1, (screen.width + _GUTTER) // (least + _GUTTER)))
    if size is Size.LARGE:
        across = ceil(len(panels) / ceil(len(panels) / across))
    return inner, across, (screen.width + _GUTTER) // across - _GUTTER


def labels_scores(screen: Screen, panels: Sequence[Panel], size: Size = Size.FULL) -> bool:
    """Whether the headings have room for the word "shows"."""
    room = _spacing(screen, panels, size)[2]
    return all(cell_len(f"> {panel.name}: shows -00") <= room for panel in panels)


def _side_by_side(parts: Sequence[Text], width: int) -> Text:
    line = Text()
    for index, part in enumerate(parts):
        line.pad_right(index * width - line.cell_len)
        line += part
    return line


def _heading(screen: Screen, panel: Panel, width: int, verb: str) -> Text:
    marker = screen.symbol("▶ ", "> ") if panel.to_move else ""
    name = " ".join(printable(panel.name).split())
    score = "" if panel.showing is None else f"{verb} {panel.showing}"
    room = width - len(marker) - len(score) - 1
    if cell_len(name) > room:
        # The end of a name is kept, because it is often all that tells two bots apart.
        name = set_cell_size(name, max(1, room - 2)).rstrip() + screen.symbol("…", "~") + name[-1]
    return Text.assemble((f"{marker}{name}:", "bold"), score)


def _draw_rows(screen: Screen, panel: Panel, size: Size, inner: int) -> Lines:
    lines: Lines = []
    for row in panel.rows():
        cards = [draw_card(screen, panel.cards[at], inner, size, _trim(panel, at)) for at in row]
        lines += [Text().join(parts) for parts in zip(*cards, strict=True)]
    return lines


def _trim(panel: Panel, cell: int) -> Trim:
    return Trim(
        _PRIVATE if cell in panel.private else _MATCHED if cell in panel.marks else _PLAIN,
        f"{cell + 1}{panel.signs.get(cell, '')}",
        panel.marks.get(cell, ""),
        f"={panel.points[cell]} " if cell in panel.points else "",
        cell in panel.pointed_at,
    )


def _sentences(panel: Panel) -> list[str]:
    def said(cell: int) -> str:
        notes = [("private", cell in panel.private), ("matched", cell in panel.marks)]
        notes += [(word, panel.signs.get(cell) == sign) for sign, word in SIGNS.items()]
        return spoken(panel.cards[cell]) + "".join(f" ({note})" for note, holds in notes if holds)

    rows = "; ".join(", ".join(map(said, row)) for row in panel.rows())
    lines = [f"{printable(panel.name)}: {rows}." if panel.name else f"{rows}."]
    if panel.showing is not None:
        lines.append(f"The score showing is {panel.showing}.")
    return lines
