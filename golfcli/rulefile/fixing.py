"""`golf rules check --fix`: a file with its mistakes cured, and all else left as it was typed."""

import re
from typing import NamedTuple

from golfcli.engine.rules import Rules
from golfcli.errors import RuleError
from golfcli.rulefile.inheritance import Provenance
from golfcli.rulefile.loader import MAX_MISTAKES, label, lines_of, load_lines
from golfcli.rulefile.nodes import Edit, Mistake
from golfcli.words import listed, printable, quoted

_YAML_LINE_END = re.compile("[\n\r\x85\u2028\u2029]")


class Fixed(NamedTuple):
    lines: list[str]
    cured: list[str]
    rules: Rules
    provenance: Provenance


class _Line(NamedTuple):
    """`number` is that of the line in the user's file that it came from."""

    number: int
    text: str


def fixed(name: str) -> Fixed:
    """Raises `RuleError` with the mistakes that are left, if any has no plain cure."""
    path, as_read = lines_of(name)
    source, cured = label(path), list[str]()
    typed = _YAML_LINE_END.split("\n".join(as_read))
    lines = [_Line(*each) for each in enumerate(typed, 1)]
    # One at a time, since a cure moves what follows it, and may bring another mistake to light.
    while True:
        texts = [line.text for line in lines]
        try:
            return Fixed(texts, list(dict.fromkeys(cured)), *load_lines(texts, path))
        except RuleError as error:
            left = [_as_typed(each, lines, source) for each in error.mistakes]
        curable = [each for each in left if each.cure and each.place.source == source]
        # A parent or a layout changes what the other lines mean.
        curable.sort(key=lambda each: not re.search(r"Write: (extends|layout)", each.problem))
        if not curable or not curable[0].cure or len(cured) == MAX_MISTAKES:
            raise RuleError("\n".join(map(str, left)), left)
        cured.append(
            f"{printable(source)}:{curable[0].place.line}: {_in_words(curable[0].cure, texts)}"
        )
        lines = _edited(lines, curable[0].cure)


def _as_typed(mistake: Mistake, lines: list[_Line], source: str) -> Mistake:
    place = mistake.place
    if place.source != source or not 0 < place.line <= len(lines):
        return mistake
    return mistake._replace(place=place._replace(line=lines[place.line - 1].number))


def _in_words(edit: Edit, texts: list[str]) -> str:
    old, end = texts[edit.start.line - 1], edit.end.column - 1
    old = old[edit.start.column - 1 : end if edit.end.line == edit.start.line else None]
    if not old.strip(":\t "):
        return "mended the spacing"
    new = [*(each.strip() for each in edit.text.splitlines()), *edit.added]
    return f"changed {quoted(old)} to {listed(quoted(each, 200) for each in new)}"


def _edited(lines: list[_Line], edit: Edit) -> list[_Line]:
    first, last = edit.start.line - 1, edit.end.line - 1
    before, after = (
        lines[first].text[: edit.start.column - 1],
        lines[last].text[edit.end.column - 1 :],
    )
    if not edit.text:
        after = re.sub(r"^\s*,? *", "", after)
    text = (before + edit.text + after).rstrip()
    # Comments inside an entry of several lines stay, above what replaces it.
    inner = [re.search(r"(?:^|\s)(#.*)", line.text) for line in lines[first:last]]
    comments = [" " * (len(before) - len(before.lstrip())) + each[1] for each in inner if each]
    number = lines[first].number
    new = [_Line(number, each) for each in [*comments, *text.split("\n")] if each]
    return lines[:first] + new + lines[last + 1 :] + [_Line(number, each) for each in edit.added]
