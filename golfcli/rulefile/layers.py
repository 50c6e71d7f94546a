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
from golfcli.rulefile.nodes import Edit, Entries, Items, KeyPath, Location, Mistake, Node, Scalar
from golfcli.rulefile.scalars import (
    BadValueError,
    cards_called,
    folded,
    is_none,
    misspelt,
    scalar_value,
)
from golfcli.words import listed, nearest, printable, quoted

Settings: TypeAlias = dict[Any, Any]


class KeySource(NamedTuple):
    layer: int
    place: Location


class WrittenKey(NamedTuple):
    """A key and its value as they stand in a file, in the section at `path`."""

    name: Node
    value: Node
    path: KeyPath
    in_braces: bool


class Stray(NamedTuple):
    """A key that golf does not know, or a single value where keys belong. `cures.py` looks for
    what was meant, and then replaces the mistake with this number."""

    number: int
    problem: str
    path: KeyPath
    value: Node
    entry: WrittenKey | None
    layer: int


def dotted(path: KeyPath) -> str:
    return printable(".".join(path))


class Layers:
    """The merged settings, where each came from, and what was wrong with them."""

    def __init__(self, skip_unknown_keys: bool = False) -> None:
        self.settings: Settings = {}
        self.origins: dict[KeyPath, KeySource] = {}
        self.mistakes: list[Mistake] = []
        self.strays: list[Stray] = []
        self.unreadable: set[KeyPath] = set()
        self._skip_unknown_keys = skip_unknown_keys
        self.count = 0
        self._spellings: dict[KeyPath, str] = {}
        self._named_cards: dict[str, str] = {}
        # The keys that this layer has written out, not just as the start of a dotted key.
        self._written: set[KeyPath] = set()

    def add(self, tree: Node) -> None:
        self.count += 1
        self._written.clear()
        self._merge(self.settings, tree, Section(Rules), (), None)

    def _report(self, node: Node, path: KeyPath, problem: str, meant: str | None = None) -> None:
        cure = Edit(node.place, node.end, meant) if meant and node.end else None
        self.mistakes.append(Mistake(node.place, problem, cure))
        self.unreadable.add(path)

    def _note_stray(
        self, problem: str, path: KeyPath, value: Node, entry: WrittenKey | None
    ) -> None:
        """For the mistake that was reported last."""
        self.strays.append(Stray(len(self.mistakes) - 1, problem, path, value, entry, self.count))

    def _merge(
        self,
        into: Settings,
        node: Node,
        value_type: Section | Map,
        path: KeyPath,
        outer: WrittenKey | None,
    ) -> None:
        if not isinstance(node, Entries):
            self._report_no_keys(node, path, outer)
            return
        # The deck goes first, since other keys may use the names of its cards.
        entries = _entries(node, value_type, path, outer)
        if isinstance(value_type, Map) and value_type.key == "card":
            entries = ((card, *each[1:]) for each in entries for card in self._cards(each[0]))
        for name, value, is_outer, entry in entries if path else sorted(entries, key=_after_deck):
            try:
                key, inner_type = self._key(name, value_type, path)
            except BadValueError as error:
                if not (self._skip_unknown_keys and isinstance(value_type, Section)):
                    # A misspelt key of a pattern or power would also show as a missing one.
                    is_named = path[:1] in [("patterns",), ("powers",)]
                    self._report(name, path if is_named else (*path, ""), str(error), error.meant)
                    if (
                        isinstance(value_type, Section)
                        and isinstance(name, Scalar)
                        and not is_named
                    ):
                        self._note_stray(
                            _unknown(name.text, path), (*path, name.text), value, entry
                        )
                continue
            here = (*path, str(key))
            earlier = self.origins.get(here)
            adds_keys = is_outer or (isinstance(value, Entries) and here not in self._written)
            if earlier and earlier.layer == self.count and not adds_keys:
                where = f" on line {earlier.place.line}" if earlier.place.line else ""
                self._report(name, here, f"{dotted(here)} is repeated: it is already set{where}")
                continue
            if not is_outer:
                self._written.add(here)
            self.origins[here] = KeySource(self.count, name.place)
            self._set(into, key, value, inner_type, here, entry)

    def _report_no_keys(self, node: Node, path: KeyPath, entry: WrittenKey | None) -> None:
        problem = f"{dotted(path) or 'a rule file'} must hold keys."
        if isinstance(node, Scalar) and ":" in node.text:
            # Several such lines are read as one text, so only the first colon is sure.
            before, _, after = node.text.partition(":")
            colon = node.place._replace(column=node.place.column + len(before) + 1)
            is_sure = node.end and not node.quoted and " " not in before and after[:1].strip()
            cure = Edit(colon, colon, " ") if is_sure and _starts_line(node, entry) else None
            self.mistakes.append(
                Mistake(node.place, f"{problem} Put a space after each colon.", cure)
            )
            self.unreadable.add(path)
            return
        self._report(node, path, f"{problem} Write each as 'key: value'.")
        if path:
            self._note_stray(problem, path, node, entry)

    def _key(
        self, name: Node, value_type: Section | Map, path: KeyPath
    ) -> tuple[object, ValueType]:
        if not isinstance(name, Scalar):
            raise BadValueError("a key must be a single word or number")
        if isinstance(value_type, Section):
            for each in keys_of(value_type.declaration):
                if folded(each.name) == folded(name.text):
                    return each.name, each.value_type
            raise _unknown_key(name.text, value_type, path)
        if value_type.key == "text":
            spelling = self._spellings.setdefault((*path, folded(name.text)), name.text.strip())
            return spelling, value_type.value
        try:
            key = scalar_value(name.text, value_type.key, self._named_cards)
        except BadValueError as error:
            subject = dotted(path) if value_type.key == "card" else f"a key of {dotted(path)}"
            raise BadValueError(f"{subject} {error}", error.meant) from None
        if value_type.key == "new card" and isinstance(key, str):
            self._named_cards[folded(key)] = key
        return key, value_type.value

    def _set(
        self,
        into: Settings,
        key: object,
        node: Node,
        value_type: ValueType,
        path: KeyPath,
        entry: WrittenKey | None,
    ) -> None:
        is_blank = isinstance(node, Scalar) and not node.text.strip()
        if isinstance(value_type, Either):
            value_type = _form_of(node, value_type)
        if isinstance(node, Scalar) and is_none(node, value_type):
            into[key] = None
        elif isinstance(value_type, Section | Map):
            if not is_blank:
                into[key] = into[key] if isinstance(into.get(key), dict) else {}
                self._merge(into[key], node, value_type, path, entry)
        elif is_blank and value_type != "text":
            self._report(node, path, f"{dotted(path)} has no value. Give one, or write none.")
        elif value_type == "cell lists":
            into[key] = self._cell_lists(node, path)
        elif isinstance(value_type, ListOf):
            into[key] = tuple(self._values(node, value_type.item, path))
        elif value_type == "cards":
            cards = Items(node.place, [card for item in _items(node) for card in self._cards(item)])
            into[key] = tuple(dict.fromkeys(self._values(cards, "card", path)))
        elif isinstance(value_type, Choice) and value_type.many:
            into[key] = tuple(dict.fromkeys(self._values(node, value_type, path)))
        elif (value := self._value(node, value_type, path)) is not None:
            into[key] = value
        elif path == ("deck", "jokers"):
            self._note_stray(f"{self.mistakes[-1].problem}.", path, node, entry)

    def _value(self, node: Node, value_type: ValueType, path: KeyPath) -> object | None:
        try:
            if not isinstance(node, Scalar):
                raise BadValueError("takes a single value here, not a list or more keys")
            return scalar_value(node.text, value_type, self._named_cards)
        except BadValueError as error:
            self._report(node, path, f"{dotted(path)} {error}", error.meant)
            return None

    def _values(self, node: Node, value_type: ValueType, path: KeyPath) -> Iterator[object]:
        for item in _items(node):
            if (value := self._value(item, value_type, path)) is not None:
                self.origins[(*path, str(value))] = KeySource(self.count, item.place)
                yield value

    def _cards(self, node: Node) -> list[Node]:
        """A nickname may stand for several, unless the pack has a card of that name."""
        if not isinstance(node, Scalar) or folded(node.text) in self._named_cards:
            return [node]
        return [Scalar(node.place, card) for card in cards_called(node.text)] or [node]

    def _cell_lists(self, node: Node, path: KeyPath) -> tuple[tuple[object, ...], ...]:
        lists = _items(node)
        if lists and all(isinstance(item, Scalar) for item in lists):
            lists = [node]
        return tuple(tuple(self._values(each, Whole(1, MAX_CELLS), path)) for each in lists)


def _starts_line(node: Node, entry: WrittenKey | None) -> bool:
    return entry is None or node.place.line > entry.name.place.line


def _after_deck(entry: tuple[Node, Node, bool, WrittenKey | None]) -> bool:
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
        parts: list[Node] = [
            Scalar(node.place, each) for each in node.text.split(",") if each.strip()
        ]
        return parts if "," in node.text or not parts else [node]
    return [node]


def _entries(
    node: Entries, value_type: Section | Map, path: KeyPath, outer: WrittenKey | None
) -> Iterator[tuple[Node, Node, bool, WrittenKey | None]]:
    """The entries, with `{K:0}` and `deck.packs: 2` read as they were meant.

    The third item marks the outer part of a dotted key, which may recur. The fourth is the most
    that can be rewritten without touching another entry.
    """
    is_all_of_outer = node.end is None or (outer and node.in_braces and len(node.entries) == 1)
    for name, value in node.entries:
        is_outer = False
        entry = outer if is_all_of_outer else WrittenKey(name, value, path, node.in_braces)
        if isinstance(name, Scalar):
            if isinstance(value, Scalar) and not value.text and ":" in name.text:
                before, _, after = name.text.partition(":")
                name, value = Scalar(name.place, before), Scalar(name.place, after)
            if isinstance(value_type, Section) and "." in name.text:
                first, *inner = name.text.split(".")
                name, value = Scalar(name.place, first), nested(inner, value, name.place)
                is_outer = True
        yield name, value, is_outer or node.dotted, entry


def nested(names: list[str], value: Node, place: Location) -> Node:
    """The tree that has `value` under a path of keys."""
    for name in reversed(names):
        value = Entries(place, [(Scalar(place, name), value)], dotted=isinstance(value, Entries))
    return value


def _unknown(name: str, path: KeyPath) -> str:
    return f"unknown key {quoted(name)}" + (f" in {dotted(path)}." if path else ".")


def homes_of(name: str) -> list[str]:
    """The dotted keys that end in this name."""
    return [path for path, each in leaf_keys(Rules) if folded(each.name) == folded(name)]


def _unknown_key(name: str, section: Section, path: KeyPath) -> BadValueError:
    problem = _unknown(name, path)
    siblings = [each.name for each in keys_of(section.declaration)] + ([] if path else ["extends"])
    if elsewhere := [each for each in homes_of(name) if "." in each]:
        return BadValueError(f"{problem} Did you mean {listed(elsewhere, 'or')}?")
    if close := misspelt(name, siblings) or nearest(name, siblings, cutoff=0.7):
        return BadValueError(f"{problem} Did you mean '{close}'?", misspelt(name, siblings))
    return BadValueError(f"{problem} The keys here are {listed(siblings)}.")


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
