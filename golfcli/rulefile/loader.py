"""From a name or path, and any changes, to checked rules or every mistake in them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from golfcli.engine.rules import FORMAT, LABELS, Rules
from golfcli.errors import InputError, RuleError
from golfcli.rulefile import locate
from golfcli.rulefile.conflicts import conflicts
from golfcli.rulefile.cures import with_cures
from golfcli.rulefile.inheritance import Provenance, provenance, without_departed_cards
from golfcli.rulefile.layers import Layers, build, nested
from golfcli.rulefile.nodes import (
    Conflict,
    Entries,
    Items,
    Location,
    Mistake,
    Node,
    Scalar,
    is_related,
    node_from_data,
)
from golfcli.rulefile.scalars import folded, is_none
from golfcli.rulefile.source import UnreadableError, file_lines, parse_tree, read_tree
from golfcli.words import printable, quoted

MAX_EXTENDS = 20
MAX_MISTAKES = 200
UNNAMED = "house"
# Tells an editor where the schema is, and says nothing about the game.
SCHEMA_KEY = "$schema"
Change = str | Mapping[str, object] | Node


def default_rules() -> str:
    return os.environ.get("GOLF_RULES") or locate.DEFAULT_RULES


def load(
    name: str | Path | Mapping[str, object] | None = None, changes: Iterable[Change] = ()
) -> Rules:
    """Load a rule set by name or path, or from a map that stands for its file.

    Each change is a `KEY=VALUE`, or a map that acts as one more file.
    """
    return _resolve(*_layered(name, changes))


def lines_of(name: str) -> tuple[Path, list[str]]:
    """A rule set's file, and its text."""
    path = _found(name)
    with _refusing_unreadable(Layers()):
        return path, file_lines(path, label(path))


def load_lines(lines: list[str], path: Path) -> tuple[Rules, Provenance]:
    """Load a file as it would be with these lines."""
    with _refusing_unreadable(layers := Layers()):
        _add_tree(layers, parse_tree(lines, label(path)), [path])
    rules = _resolve(layers, Location(label(path), 1, 1))
    return rules, provenance(rules, layers, own_layers=1)


def load_with_provenance(
    name: str | Path, changes: Sequence[Change] = ()
) -> tuple[Rules, Provenance]:
    layers, start = _layered(name, changes)
    rules = _resolve(layers, start)
    return rules, provenance(rules, layers, own_layers=1 + len(changes))


def _layered(
    name: str | Path | Mapping[str, object] | None, changes: Iterable[Change]
) -> tuple[Layers, Location]:
    with _refusing_unreadable(layers := Layers()):
        if isinstance(name, Mapping):
            start, stem = Location("rules"), UNNAMED
            _add_tree(layers, node_from_data(name, start), [])
        else:
            path = _found(default_rules() if name is None else str(name))
            start, stem = Location(label(path), 1, 1), path.stem
            _add_file(layers, path, [])
        layers.settings["name"] = layers.settings.get("name") or stem
        for change in changes:
            layers.add(_change_tree(change))
    return layers, start


@contextmanager
def _refusing_unreadable(layers: Layers) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise _refusal([*layers.mistakes, *error.mistakes]) from None


def _found(name: str) -> Path:
    path = locate.find(name)
    if path is None:
        raise RuleError(locate.not_found(name))
    return path


def load_data(data: object, source: str) -> Rules:
    """Load resolved rules that came as data, skipping the keys of later releases."""
    layers = Layers(skip_unknown_keys=True)
    layers.add(node_from_data(data, Location(source)))
    return _resolve(layers, Location(source))


def setting(text: str, option: str = "--set") -> Node:
    """The layer for one `KEY=VALUE`. Its mistakes are blamed on `option`."""
    place = Location(f"{option} {text}" if option == "--set" else option)
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise InputError(f"{option} takes KEY=VALUE, as in values.K=0, not {quoted(text)}")
    if folded(key) == "extends":
        raise InputError(f"{option} cannot change extends: name the rule set with --rules")
    node: Node = Scalar(place, value)
    if value.lstrip().startswith(("[", "{", '"', "'")):
        try:
            node = _placed(parse_tree([value], ""), place)
        except UnreadableError as error:
            raise RuleError(f"{place}: {error.mistakes[0].problem}") from None
    return nested(key.split("."), node, place)


def _placed(node: Node, place: Location) -> Node:
    if isinstance(node, Scalar):
        return node._replace(place=place, end=None)
    if isinstance(node, Entries):
        return Entries(place, [(_placed(k, place), _placed(v, place)) for k, v in node.entries])
    return Items(place, [_placed(item, place) for item in node.items])


def _change_tree(change: Change) -> Node:
    if isinstance(change, str):
        return setting(change)
    return node_from_data(change, Location("changes")) if isinstance(change, Mapping) else change


def label(path: Path) -> str:
    return path.name if locate.is_built_in(path) else str(path)


def _add_file(layers: Layers, path: Path, extended_by: list[Path]) -> None:
    _add_tree(layers, read_tree(path, label(path)), [*extended_by, path])


def _add_tree(layers: Layers, tree: Node, chain: list[Path]) -> None:
    """`chain` has the files that led here, ending with the tree's own if it has one."""
    if isinstance(tree, Entries):
        _refuse_newer_format(tree)
        parents = _entries_called(tree, "extends")
        for name, _ in parents[1:]:
            layers.mistakes.append(Mistake(name.place, "extends is repeated"))
        if parents:
            _add_parent(layers, parents[0][1], chain)
        not_rules = parents + _entries_called(tree, SCHEMA_KEY)
        tree = tree._replace(entries=[entry for entry in tree.entries if entry not in not_rules])
    for not_inherited in LABELS:
        layers.settings.pop(not_inherited, None)
    layers.add(tree)


def _entries_called(tree: Entries, key: str) -> list[tuple[Node, Node]]:
    return [(k, v) for k, v in tree.entries if isinstance(k, Scalar) and folded(k.text) == key]


def _refuse_newer_format(tree: Entries) -> None:
    for _, value in _entries_called(tree, "format"):
        text = value.text.strip()[:20] if isinstance(value, Scalar) else ""
        if text.isdecimal() and int(text) > FORMAT:
            problem = f"format {text} needs a newer golf: this one reads format {FORMAT}"
            raise UnreadableError(Mistake(value.place, problem))


def _add_parent(layers: Layers, name: Node, chain: list[Path]) -> None:
    child = chain[-1] if chain else None
    if not isinstance(name, Scalar):
        problem = "extends takes one name or path"
    elif is_none(name, "text") or not name.text.strip():
        return
    elif (parent := locate.find(name.text.strip().strip("“”"), extended_by=child)) is None:
        itself = child and Path(name.text).stem == child.stem
        problem = "a file cannot extend itself: a cycle" if itself else locate.not_found(name.text)
    elif any(parent.samefile(path) for path in chain):
        cycle = " -> ".join(printable(label(path)) for path in [*chain, parent])
        problem = f"extends goes round in a cycle: {cycle}"
    elif len(chain) > MAX_EXTENDS:
        problem = f"the extends chain is longer than {MAX_EXTENDS}"
    else:
        _add_file(layers, parent, chain)
        return
    layers.mistakes.append(Mistake(name.place, problem))
    layers.unreadable.add(())


def _resolve(layers: Layers, start: Location) -> Rules:
    rules = without_departed_cards(build(Rules, layers.settings), layers)
    clashes = [
        Mistake(_blamed(conflict, layers) or start, conflict.problem)
        for conflict in conflicts(rules)
        if not any(is_related(key, bad) for key in conflict.keys for bad in layers.unreadable)
    ]
    if layers.mistakes or clashes:
        raise _refusal(with_cures(layers) + clashes)
    return rules


def _blamed(conflict: Conflict, layers: Layers) -> Location | None:
    origins = [layers.origins[key] for key in conflict.keys if key in layers.origins]
    return max(origins, key=lambda origin: origin.layer).place if origins else None


def _refusal(mistakes: list[Mistake]) -> RuleError:
    sources = list(dict.fromkeys(mistake.place.source for mistake in mistakes))
    ordered = sorted(set(mistakes), key=lambda each: (sources.index(each.place.source), each[:2]))
    lines = [str(mistake) for mistake in ordered[:MAX_MISTAKES]]
    if len(ordered) > MAX_MISTAKES:
        lines.append(f"and {len(ordered) - MAX_MISTAKES:,} more mistakes")
    return RuleError("\n".join(lines), ordered[:MAX_MISTAKES])
