"""YAML text to a tree of nodes. Scalars stay text: their keys' types decide what they mean."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from golfcli.errors import InputError
from golfcli.notation.text import open_input, read_lines
from golfcli.rulefile.nodes import Edit, Entries, Items, Location, Mistake, Node, Scalar
from golfcli.words import printable

MAX_BYTES = 256 * 1024
MAX_NESTING = 20
_LEADING_TAB = re.compile(r"^ *(\t\s*)[^\s#]")
_INDENT = re.compile(r" +(?=[^\s#])")
_NO_SPACE_AFTER_COLON = re.compile(r"^\s*[\w .-]+(:)[^\s:]")
_TEXT_TO_QUOTE = re.compile(
    r"(name|description) *: +(.*:(?: .*)?|[\"'\[{@`%*|>-].*?) *", re.IGNORECASE
)
_ODD_SPACES = str.maketrans("\t\xa0\u2007\u202f\u3000", " " * 5)


class UnreadableError(Exception):
    """The file is not YAML that golf takes, so nothing in it can be checked."""

    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__()
        self.mistakes = mistakes


def read_tree(path: Path, label: str) -> Node:
    return parse_tree(file_lines(path, label), label)


def file_lines(path: Path, label: str) -> list[str]:
    start = Location(label, 1, 1)
    with open_input(path) as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UnreadableError(Mistake(start, f"a rule file may be {MAX_BYTES // 1024} KB at most"))
    try:
        return list(read_lines(io.BytesIO(content), max_line=MAX_BYTES))
    except InputError as error:
        raise UnreadableError(Mistake(start, str(error))) from None


def parse_tree(lines: list[str], label: str) -> Node:
    # Where some lines have spaces, a tab stands for one step of those.
    step = min((found[0] for line in lines if (found := _INDENT.match(line))), default="    ")
    tabs = [
        Mistake(
            Location(label, number, found.start(1) + 1),
            "a tab cannot indent: use spaces",
            _edit(label, number, found.span(1), found[1].replace("\t", step)),
        )
        for number, line in enumerate(lines, 1)
        if (found := _LEADING_TAB.match(line))
    ]
    # JSON is indented with tabs often enough, and its braces leave no doubt.
    if tabs and not "".join(lines).lstrip().startswith("{"):
        raise UnreadableError(*tabs)
    text = "\n".join(lines).translate(_ODD_SPACES)
    try:
        return _document(yaml.parse(text, Loader=yaml.BaseLoader), label)
    except yaml.MarkedYAMLError as error:
        raise UnreadableError(_syntax_mistake(error, lines, label)) from None
    except (yaml.YAMLError, ValueError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        problem = str(error).splitlines()[0]
        raise UnreadableError(Mistake(Location(label, line, 1), problem)) from None


def _edit(label: str, line: int, span: tuple[int, int], text: str) -> Edit:
    return Edit(Location(label, line, span[0] + 1), Location(label, line, span[1] + 1), text)


def _syntax_mistake(error: yaml.MarkedYAMLError, lines: list[str], label: str) -> Mistake:
    mark = error.problem_mark or error.context_mark
    line, column = (mark.line, mark.column) if mark else (0, 0)
    for index in range(max(0, line - 1), min(line + 1, len(lines))):
        if found := _NO_SPACE_AFTER_COLON.match(lines[index]):
            spaced = _edit(label, index + 1, found.span(1), ": ")
            return Mistake(spaced.start, "put a space after the colon", spaced)
    if line < len(lines) and (found := _TEXT_TO_QUOTE.fullmatch(lines[line])):
        value = printable(json.dumps(found[2], ensure_ascii=False))
        problem = f"put this text in quotes: {found[1]}: {value}"
        # A quote may be half of a pair, and after a # there may be a comment or more of the text.
        is_plain = found[2][0] not in "\"'" and " #" not in value
        cure = _edit(label, line + 1, found.span(2), value) if is_plain else None
        return Mistake(Location(label, line + 1, found.start(2) + 1), problem, cure)
    if "alias" in (error.context or ""):
        problem = "* begins a YAML alias, which rule files refuse. Write a joker as JK."
    else:
        problem = f"not valid YAML: {error.problem}. Check the indentation, colons and brackets."
    return Mistake(Location(label, line + 1, column + 1), problem)


def _place(event: yaml.Event, label: str, is_end: bool = False) -> Location:
    mark = event.end_mark if is_end else event.start_mark
    return Location(label, mark.line + 1, mark.column + 1) if mark else Location(label)


def _document(events: Iterator[yaml.Event], label: str) -> Node:
    roots = [_node(each, events, label, 1) for each in events if isinstance(each, yaml.NodeEvent)]
    roots = [root for root in roots if not isinstance(root, Scalar) or root.text]
    if len(roots) > 1:
        raise UnreadableError(Mistake(roots[1].place, "a rule file holds one YAML document only"))
    return roots[0] if roots else Entries(Location(label, 1, 1), [])


def _node(event: yaml.Event, events: Iterator[yaml.Event], label: str, depth: int) -> Node:
    place = _place(event, label)
    if isinstance(event, yaml.AliasEvent):
        raise UnreadableError(Mistake(place, "YAML aliases are refused: write the value out"))
    if getattr(event, "tag", None):
        raise UnreadableError(Mistake(place, "YAML tags are refused: remove the part with '!'"))
    if isinstance(event, yaml.ScalarEvent):
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Scalar(place, text, bool(event.style), _place(event, label, is_end=True))
    if depth > MAX_NESTING:
        raise UnreadableError(Mistake(place, f"the nesting is deeper than {MAX_NESTING} levels"))
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, label, depth + 1))
    in_braces = bool(getattr(event, "flow_style", False))
    end = _place(child, label, is_end=True) if in_braces else children[-1].end
    if isinstance(event, yaml.SequenceStartEvent):
        return Items(place, children, end)
    entries = list(zip(children[::2], children[1::2], strict=True))
    return Entries(place, entries, end=end, in_braces=in_braces)
