"""Tables as text: CSV in any delimiter, Markdown, or columns lined up with spaces."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from golfcli.errors import InputError
from golfcli.notation.heading_words import Role, is_numbered_seat, role_of
from golfcli.notation.spreadsheet import csv_line
from golfcli.notation.text import MAX_LINE, open_input, read_lines
from golfcli.words import quoted

DELIMITERS = "|\t;,"
_MAX_ROWS = 100_000
_MAX_CELLS = 2_000_000
_RULED = re.compile(r"[\s|:+]*+[-=_─]{2}[-=_─\s|:+]*+|\|[:| ]*+-[-:| ]*+|\s*(```|~~~).*|sep=.")
_OPEN_QUOTE = re.compile(r'(?:[^"]*+"[^"]*+")*+(?:[^"]*[\t;,])? *"[^"]*')
_SCORE = re.compile(r"[-−+]?\d[\d+]*|-")


class TextRow(NamedTuple):
    line: int
    cells: list[str]


class Worksheet(NamedTuple):
    """A run of blank rows is cut to one. For a workbook, cells that are hidden or are formulas are
    marked, by their indexes in `rows`, with the reason to leave out their column and their row."""

    name: str
    rows: list[TextRow]
    marks: Mapping[tuple[int, int], tuple[str, str]] = {}
    is_in_front: bool = True


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def read_worksheets(path: Path) -> list[Worksheet]:
    """A text file has just one. A workbook's hidden ones come with no rows."""
    with open_input(path) as file:
        if is_workbook(path):
            from golfcli.notation.workbook import read_workbook

            return read_workbook(file)
        return [Worksheet("", read_rows(read_lines(file)))]


def check_size(rows: int, columns: int) -> None:
    if rows > _MAX_ROWS or rows * columns > _MAX_CELLS:
        raise InputError(
            f"a file of tables has {_MAX_ROWS:,} rows and {_MAX_CELLS:,} cells at most"
        )


def file_lines(
    path: Path, note: Callable[[str], None], before_waiting: Callable[[], object] = lambda: None
) -> Iterator[str]:
    """A file's lines. Those of a workbook are the worksheet in front, as CSV."""
    if not is_workbook(path):
        with open_input(path) as file:
            yield from read_lines(file, before_waiting=before_waiting)
        return
    worksheets, line = read_worksheets(path), 0
    front = max(worksheets, key=lambda each: (each.is_in_front, bool(each.rows)))
    if worksheets[1:]:
        note(f"Of the workbook's sheets, only the one in front is read: {quoted(front.name)}.")
    for row in front.rows:
        yield from repeat("", row.line - line - 1)
        yield from csv_line(row.cells).split("\n")
        line = row.line


def with_whole_cells(lines: Iterable[str]) -> Iterator[str]:
    """Join the lines of a quoted cell. Its line breaks stay in it."""
    remaining = iter(lines)
    for line in remaining:
        if '"' in line and _OPEN_QUOTE.fullmatch(line):
            yield from _joined(line, remaining)
        else:
            yield line


def _joined(first: str, remaining: Iterator[str]) -> list[str]:
    parts, quotes, size = [first], 1, len(first)
    for line in remaining:
        parts.append(line)
        quotes, size = quotes + line.count('"'), size + len(line) + 1
        if size > MAX_LINE:
            break
        if quotes % 2 == 0:
            return ["\n".join(parts)]
    return parts  # The quote never closes, so it is only text.


def is_ruled(line: str) -> bool:
    """Whether a line is only a rule, a code fence or Excel's note of the delimiter."""
    return _RULED.fullmatch(line) is not None


def split_fields(text: str, delimiters: str = DELIMITERS) -> tuple[str, list[str]]:
    """A line's delimiter and its fields, as a spreadsheet or a Markdown table would write them."""
    unquoted = re.sub(r'"[^"]*"', "", text) if '"' in text else text
    for delimiter in delimiters:
        if delimiter in unquoted:
            if delimiter == "|":
                return delimiter, text.strip().removeprefix("|").removesuffix("|").split("|")
            if '"' not in text:
                return delimiter, [field.lstrip(" ") for field in text.split(delimiter)]
            # Under the wrong delimiter a line break stands outside quotes, which csv refuses.
            line = text.replace("\n", "\v")
            fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            return delimiter, [field.replace("\v", "\n") for field in fields]
    return "", [text]


def read_rows(lines: Iterable[str]) -> list[TextRow]:
    """The delimiter is the one that parts the most lines. A ruled line is a blank row."""
    texts: dict[int, str] = {}
    number, last = 1, ""
    for text in with_whole_cells(lines):
        # A spreadsheet pads its CSV with delimiters, as far as any cell was ever touched.
        written = text if text.strip(" \t,;") and not is_ruled(text) else ""
        if written or last:
            texts[number] = last = written
            check_size(len(texts), 1)
        number += 1 + text.count("\n")
    readings = [
        [TextRow(line, _cells(text, delimiter)) for line, text in texts.items()]
        for delimiter in reversed(DELIMITERS)
    ]
    rows = max(readings, key=_parted)
    if sum(map(_ends_in_scores, texts.values())) > _parted(rows)[0]:
        return list(map(TextRow, texts, _read_aligned(texts)))
    return [TextRow(line, _trimmed(cells)) for line, cells in rows]


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _cells(text: str, delimiter: str) -> list[str]:
    return [text] if _is_comment(text) else split_fields(text, delimiter)[1]


def _parted(rows: list[TextRow]) -> tuple[int, int]:
    return sum(len(row.cells) > 1 for row in rows), sum(len(row.cells) for row in rows)


def closed_up(used: Iterable[int]) -> dict[int, int]:
    """A new index for each row or column that is used, with each gap cut down to one."""
    indexes: dict[int, int] = {}
    last = index = -1
    for each in sorted(used):
        index += min(2, each - last)
        indexes[each], last = index, each
    return indexes


def _is_comment(text: str) -> bool:
    return re.match(r"# [^\s,;|]", text) is not None


def _ends_in_scores(text: str) -> bool:
    last = text.split()[-2:]
    return len(last) == 2 and all(map(_SCORE.fullmatch, last)) and not _is_comment(text)


def _read_aligned(texts: dict[int, str]) -> Iterator[list[str]]:
    """The cells of each line, given by its number. A title or a sentence is one cell."""
    width = max(len(_label_and_cells(text)) for text in texts.values() if _ends_in_scores(text))
    for line, text in texts.items():
        readings = [re.split(r" {2,}", text.strip()), _label_and_cells(text), text.split()]
        is_numbers = len(readings[1]) > 1 and all(map(_SCORE.fullmatch, readings[1][1:]))
        if not is_numbers or text.split() == [str(hole) for hole in range(1, width)]:
            # A header may have nothing above the labels.
            readings += [["", *cells] for cells in readings]
        is_prose = _is_comment(text) or text.endswith(".")
        fitting = [cells for cells in readings if len(cells) == width and not is_prose]
        if not fitting and (_ends_in_scores(text) or (is_numbers and text.split()[0].isdigit())):
            raise InputError(
                f"line {line}: this row is shorter than the others. Write - for a missed hole."
            )
        yield fitting[0] if fitting else [text]


def _label_and_cells(text: str) -> list[str]:
    """A line's words, with those of a label such as "Mary Jane" or "Round 1" kept together."""
    label, *rest = text.split() or [""]
    while rest and label[-1].isalpha():
        longer = f"{label} {rest[0]}"
        is_numbered = role_of(label) is Role.HOLE or is_numbered_seat(longer)
        if longer not in text or (_SCORE.fullmatch(rest[0]) and not is_numbered):
            break
        label, rest = longer, rest[1:]
    return [label, *rest]
