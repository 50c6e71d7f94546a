"""One output stream, and what it can show."""

import os
import shutil
import sys
from collections.abc import Iterable
from copy import copy
from itertools import zip_longest
from typing import TextIO

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from golfcli.engine.cards import COLOURS
from golfcli.notation.cards import split_name, spoken, with_symbol
from golfcli.words import GLUE, glue_commands

Lines = list[Text]
_WIDTH_OF_A_PIPE = 100
_LEAST_WIDTH = 20


class Screen:
    """With `sentences`, nothing is drawn or abbreviated: that is for a screen reader."""

    def __init__(self, stream: TextIO | None = None, sentences: bool = False) -> None:
        stream = stream or sys.stdout
        self.sentences = sentences
        self.is_terminal = stream.isatty()
        self.console = Console(
            file=stream,
            force_terminal=self.is_terminal and not sentences,
            width=None if self.is_terminal else _WIDTH_OF_A_PIPE,
            markup=False,
            emoji=False,
            highlight=False,
            # rich's renderer for the classic Windows console cannot clear the screen.
            legacy_windows=False,
        )
        is_dumb = self.console.is_dumb_terminal
        self.has_symbols = self.console.is_terminal and not is_dumb and _can_encode(stream, "♠╭┄░")
        # rich believes a $COLUMNS or $LINES of 0, and does not measure a dumb terminal.
        if is_dumb or self.console.width < _LEAST_WIDTH or self.console.height < 1:
            size = shutil.get_terminal_size()
            width = max(_LEAST_WIDTH, size.columns) if self.is_terminal else _WIDTH_OF_A_PIPE
            self.console.size = width, size.lines
        self._most_width = sys.maxsize

    @property
    def width(self) -> int:
        return min(self.console.width, self._most_width)

    def narrowed(self, width: int) -> "Screen":
        """A part of the screen, to lay lines out for."""
        part = copy(self)
        part._most_width = width
        return part

    def symbol(self, fancy: str, ascii_only: str) -> str:
        return fancy if self.has_symbols else ascii_only

    def card(self, name: str) -> Text:
        """Black suits keep the terminal's own colour, which suits a dark or light background."""
        if self.sentences:
            return Text(f"the {spoken(name)}")
        style = "bold red" if COLOURS.get(split_name(name)[1]) == "red" else "bold"
        return Text.assemble((with_symbol(name) if self.has_symbols else name, style))

    def wrapped(self, text: Text | str, indent: int = 0) -> Lines:
        """A paragraph as lines that fit. Lines after the first are indented."""
        text = Text(text) if isinstance(text, str) else text
        if not self.is_terminal or self.sentences:
            return list(text.split())
        lines: Lines = []
        for paragraph in text.split(allow_blank=True):
            fits = paragraph.cell_len <= self.width
            first, *rest = [paragraph] if fits else self._broken(paragraph, self.width - indent)
            lines += [first, *(Text(" " * indent) + line for line in rest)]
        return lines

    def _broken(self, paragraph: Text, width: int) -> Lines:
        paragraph = paragraph.copy()
        paragraph.plain = glue_commands(paragraph.plain, width)
        lines = list(paragraph.wrap(self.console, width))
        for line in lines:
            line.plain = line.plain.replace(GLUE, " ")
        return lines

    def render(self, item: RenderableType) -> Lines:
        options = self.console.options.update_width(self.width)
        rendered = self.console.render_lines(item, options, pad=False)
        return [Text.assemble(*((part.text, part.style or "") for part in row)) for row in rendered]

    def show(self, lines: Iterable[Text]) -> None:
        """A line that is `no_wrap` is left for the terminal to wrap, so that it can be copied."""
        for line in lines:
            line.rstrip()
            is_too_long = self.is_terminal and line.cell_len > self.width and not line.no_wrap
            for part in self._broken(line, self.width) if is_too_long else [line]:
                part.rstrip()
                self.console.print(part, soft_wrap=True)


def _can_encode(stream: TextIO, text: str) -> bool:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    encoding = stream.encoding or "ascii"
    return locale not in ("C", "POSIX") and text.encode(encoding, "ignore").decode(encoding) == text


def widest(lines: Lines) -> int:
    return max(line.cell_len for line in lines)


def side_by_side(left: Lines, right: Lines, left_width: int, divider: Text | str = "") -> Lines:
    return [
        Text.assemble(one, " " * (left_width - one.cell_len), divider, other)
        for one, other in zip_longest(left, right, fillvalue=Text())
    ]


def columns(*headings: str, left: int = 1) -> Table:
    """A table without rules. The first `left` columns hold text, and the rest numbers."""
    table = Table(box=None, pad_edge=False, show_header=any(headings), header_style="bold")
    for index, heading in enumerate(headings):
        table.add_column(
            Text(heading), justify="left" if index < left else "right", overflow="fold"
        )
    return table


def definitions(screen: Screen, meanings: dict[str, str]) -> Lines:
    """Terms in bold, each with its meaning beside it."""
    if screen.sentences:
        return [Text(f"{term}: {meaning}") for term, meaning in meanings.items()]
    listing = columns("", "", left=2)
    for term, meaning in meanings.items():
        listing.add_row(Text(term, "bold"), Text(meaning))
    return screen.render(listing)
