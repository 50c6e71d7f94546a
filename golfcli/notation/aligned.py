"""A table of numbers whose cells are parted by spaces, such as the card that golf prints."""

import re
from collections.abc import Iterator

from golfcli.errors import InputError
from golfcli.notation.headings import Role, is_numbered_seat, role_of

_SCORE = re.compile(r"[-−+]?\d[\d+]*|-")


def is_comment(text: str) -> bool:
    return re.match(r"# [^\s,;|]", text) is not None


def ends_in_scores(text: str) -> bool:
    last = text.split()[-2:]
    return len(last) == 2 and all(map(_SCORE.fullmatch, last)) and not is_comment(text)


def read_aligned(texts: dict[int, str]) -> Iterator[list[str]]:
    """The cells of each line, given by its number. A title or a sentence is one cell."""
    width = max(len(_label_and_cells(text)) for text in texts.values() if ends_in_scores(text))
    for line, text in texts.items():
        readings = [re.split(r" {2,}", text.strip()), _label_and_cells(text), text.split()]
        is_numbers = len(readings[1]) > 1 and all(map(_SCORE.fullmatch, readings[1][1:]))
        if not is_numbers or text.split() == [str(hole) for hole in range(1, width)]:
            # A header may have nothing above the labels.
            readings += [["", *cells] for cells in readings]
        is_prose = is_comment(text) or text.endswith(".")
        fitting = [cells for cells in readings if len(cells) == width and not is_prose]
        if not fitting and (ends_in_scores(text) or (is_numbers and text.split()[0].isdigit())):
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
