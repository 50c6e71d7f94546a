"""Each file or `--set` is a layer of typed settings, merged over the layers below it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from golfcli.engine.keys import (
    Choice,
    Either,
    ListOf,
    Map,
    Section,
    ValueType,
    Whole,
    keys_of,
    leaf_keys,
)
from golfcli.engine.rules import MAX_CELLS, Rules
from golfcli.rulefile.nodes import Entries, Items, KeyPath, Location, Mistake, Node, Scalar
from golfcli.rulefile.remedies import remedy
from golfcli.rulefile.scalars import BadValueError, folded, is_none, scalar_value
from golfcli.words import listed, nearest, printable, quoted

Settings: TypeAlias = dict[Any, Any]


class KeySource(NamedTuple):
    layer: int
    place: Location


def dotted(path: KeyPath) -> str:
    return printable(".".join(path))


class Layers:
    """The merged settings, where each came from, and what was wrong with them."""

    def __init__(self, skip_unknown_keys: bool = False) -> None:
        self.settings: Settings = {}
        self.origins: dict[KeyPath, KeySource] = {}
        self.mistakes: list[Mistake] = []
        self.unreadable: set[KeyPath] = set()
        self._skip_unknown_keys = skip_unknown_keys
        self.count = 0
        self._spellings: dict[KeyPath, str] = {}
        self._named_cards: dict[str, str] = {}

    def add(self, tree: Node) -> None:
        self.count += 1
        self._merge(self.settings, tree, Section(Rules), ())

    def _report(self, node: Node, path: KeyPath, problem: str) -> None:
        self.mistakes.append(Mistake(node.place, problem))
        self.unreadable.add(path)

    def _merge(self, into: Settings, node: Node, value_type: Section | Map, path: KeyPath) -> None:
        if not isinstance(node, Entries):
            spaced = isinstance(node, Scalar) and ":" in node.text
            hint = "Put a space after each colon." if spaced else "Write each as 'key: value'."
            hint = ("" if spaced else _remedy(path, node)) or f" {hint}"
            self._report(node, path, f"{dotted(path) or 'a rule file'} must hold keys.{hint}")
            return
        # The deck goes first, since other keys may use the names of its cards.
        entries = _entries(node, value_type)
        for name, value, is_outer in entries if path else sorted(entries, key=_is_not_the_deck):
            try:
                key, inner_type = self._key(name, value, value_type, path)
            except BadValueError as error:
                if not (self._skip_unknown_keys and isinstance(value_type, Section)):
                    # A misspelt key of a pattern or power would also show as a missing one.
                    within = path if path[:1] in [("patterns",), ("powers",)] else (*path, "")
                    self._report(name, within, str(error))
                continue
            here = (*path, str(key))
            earlier = self.origins.get(here)
            if earlier and earlier.layer == self.count and not is_outer:
                where = f" on line {earlier.place.line}" if earlier.place.line else ""
                self._report(name, here, f"{dotted(here)} is repeated: it is already set{where}")
                continue
            self.origins[here] = KeySource(self.count, name.place)
            self._set(into, key, value, inner_type, here)

    def _key(
        self, name: Node, value: Node, value_type: Section | Map, path: KeyPath
    ) -> tuple[object, ValueType]:
        if not isinstance(name, Scalar):
            raise BadValueError("a key must be a single word or number")
        if isinstance(value_type, Section):
            for each in keys_of(value_type.declaration):
                if folded(each.name) == folded(name.text):
                    return each.name, each.value_type
            raise BadValueError(_unknown_key(name.text, value, value_type, path))
        if value_type.key == "text":
            spelling = self._spellings.setdefault((*path, folded(name.text)), name.text.strip())
            return spelling, value_type.value
        try:
            key = scalar_value(name.text, value_type.key, self._named_cards)
        except BadValueError as error:
            subject = dotted(path) if value_type.key == "card" else f"a key of {dotted(path)}"
            raise BadValueError(f"{subject} {error}") from None
        if value_type.key == "new card" and isinstance(key, str):
            self._named_cards[folded(key)] = key
        return key, value_type.value

    def _set(
        self, into: Settings, key: object, node: Node, value_type: ValueType, path: KeyPath
    ) -> None:
        is_blank = isinstance(node, Scalar) and not node.text.strip()
        if isinstance(value_type, Either):
            value_type = _form_of(node, value_type)
        if isinstance(node, Scalar) and is_none(node, value_type):
            into[key] = None
        elif isinstance(value_type, Section | Map):
            if not is_blank:
                into[key] = into[key] if isinstance(into.get(key), dict) else {}
                self._merge(into[key], node, value_type, path)
        elif is_blank and value_type != "text":
            self._report(node, path, f"{dotted(path)} has no value. Give one, or write none.")
        elif value_type == "cell lists":
            into[key] = self._cell_lists(node, path)
        elif isinstance(value_type, ListOf):
            into[key] = tuple(self._values(node, value_type.item, path))
        elif value_type == "cards":
            into[key] = tuple(dict.fromkeys(self._values(node, "card", path)))
        elif isinstance(value_type, Choice) and value_type.many:
            into[key] = tuple(dict.fromkeys(self._values(node, value_type, path)))
        elif (value := self._value(node, value_type, path)) is not None:
            into[key] = value

    def _value(self, node: Node, value_type: ValueType, path: KeyPath) -> object | None:
        try:
            if not isinstance(node, Scalar):
                raise BadValueError("takes a single value here, not a list or more keys")
            return scalar_value(node.text, value_type, self._named_cards)
        except BadValueError as error:
            self._report(node, path, f"{dotted(path)} {error}")
            return None

    def _values(self, node: Node, value_type: ValueType, path: KeyPath) -> Iterator[object]:
        for item in _items(node):
            if (value := self._value(item, value_type, path)) is not None:
                self.origins[(*path, str(value))] = KeySource(self.count, item.place)
                yield value

    def _cell_lists(self, node: Node, path: KeyPath) -> tuple[tuple[object, ...], ...]:
        lists = _items(node)
        if lists and all(isinstance(item, Scalar) for item in lists):
            lists = [node]
        return tuple(tuple(self._values(each, Whole(1, MAX_CELLS), path)) for each in lists)


def _is_not_the_deck(entry: tuple[Node, Node, bool]) -> bool:
    return not (isinstance(entry[0], Scalar) and folded(entry[0].text) == "deck")


def _form_of(node: Node, either: Either) -> ValueType:
    if isinstance(either.other, Section):
        return either.other if isinstance(node, Entries) else either.single
    # A list of cells may come without its brackets.
    is_word = isinstance(node, Scalar) and not node.text.strip()[:1].isdigit()
    return either.single if is_word else either.other


def _items(node: Node) -> list[Node]:
    if isinstance(node, Items):
        return node.items
    if isinstance(node, Scalar):
        return [Scalar(node.place, part) for part in node.text.split(",") if part.strip()]
    return [node]


def _entries(node: Entries, value_type: Section | Map) -> Iterator[tuple[Node, Node, bool]]:
    """The entries, with `{K:0}` and `deck.packs: 2` read as they were meant.

    The third item marks the outer part of a dotted key, which may recur.
    """
    for name, value in node.entries:
        is_outer = False
        if isinstance(name, Scalar):
            if isinstance(value, Scalar) and not value.text and ":" in name.text:
                before, _, after = name.text.partition(":")
                name, value = Scalar(name.place, before), Scalar(name.place, after)
            if isinstance(value_type, Section) and "." in name.text:
                outer, *inner = name.text.split(".")
                name, value = Scalar(name.place, outer), nested(inner, value, name.place)
                is_outer = True
        yield name, value, is_outer or node.dotted


def nested(names: list[str], value: Node, place: Location) -> Node:
    """The tree that has `value` under a path of keys."""
    for name in reversed(names):
        value = Entries(place, [(Scalar(place, name), value)], dotted=isinstance(value, Entries))
    return value


def _remedy(path: KeyPath, value: Node) -> str:
    """For a single value where keys belong."""
    if path[:1] == ("patterns",) and len(path) == 2:
        return remedy(path[1], value) or remedy("patterns", value)
    return remedy(path[0] if path[:1] == ("powers",) else path[-1], value) if path else ""


def _unknown_key(name: str, value: Node, section: Section, path: KeyPath) -> str:
    problem = f"unknown key {quoted(name)}" + (f" in {dotted(path)}." if path else ".")
    siblings = [each.name for each in keys_of(section.declaration)] + ([] if path else ["extends"])
    elsewhere = [
        full for full, each in leaf_keys(Rules) if folded(each.name) == folded(name) and "." in full
    ]
    # Inside a pattern or a power, a word means something else than at the top of a file.
    line = "" if path[:1] in [("patterns",), ("powers",)] else remedy(name, value)
    is_typo = nearest(name, siblings, cutoff=0.85) is not None
    if line and not (is_typo and isinstance(value, Entries)):
        moved = [full for full in elsewhere if f"{full.split('.')[0]}: " in line]
        return f"{problem}{f' Did you mean {moved[0]}?' if moved else ''}{line}"
    if elsewhere:
        return f"{problem} Did you mean {listed(elsewhere, 'or')}?"
    if close := nearest(name, siblings, cutoff=0.7):
        return f"{problem} Did you mean '{close}'?"
    return f"{problem} The keys here are {listed(siblings)}."


def build(declaration: type, settings: Settings) -> Any:
    """The dataclass for merged settings. A cleared key is none if it may be, else its default."""
    values = {}
    for each in keys_of(declaration):
        value = _built(settings.get(each.name), each.value_type)
        if value is not None:
            values[each.attribute] = value
        elif each.name in settings and each.optional:
            values[each.attribute] = None
    return declaration(**values)


def _built(value: Any, value_type: ValueType) -> Any:
    if not isinstance(value, dict):
        return value
    if isinstance(value_type, Either):
        is_cleared = all(item is None for item in value.values())
        return None if is_cleared else _built(value, value_type.other)
    if isinstance(value_type, Section):
        return build(value_type.declaration, value)
    if isinstance(value_type, Map):
        return {
            key: _built(item, value_type.value) for key, item in value.items() if item is not None
        }
    return value
