"""What differs between two rule sets: in words, or as the keys of a file that extends one."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from golfcli.engine.cards import FIRST_CARD, JOKER, Pack
from golfcli.engine.keys import keys_of, leaf_keys
from golfcli.engine.rules import Pattern, Rules
from golfcli.notation.cards import spoken
from golfcli.notation.rules import rules_data
from golfcli.rulefile.prose import pattern_sentence, sentence
from golfcli.words import printable


class Difference(NamedTuple):
    key: str
    first: str
    second: str


def differences(first: Rules, second: Rules) -> Iterator[Difference]:
    for dotted, key in leaf_keys(Rules, into_optional=False):
        path = dotted.split(".")
        if dotted == "values":
            yield from _values(first, second)
        elif dotted == "patterns":
            yield from _patterns(first, second)
        elif key.value_type != "text" and reduce(getattr, path, first) != reduce(
            getattr, path, second
        ):
            yield Difference(dotted, sentence(first, *path), sentence(second, *path))


def _values(first: Rules, second: Rules) -> Iterator[Difference]:
    in_second = Pack(second.deck).by_name
    named = first.values.keys() | second.values.keys()
    changed = {
        next((alias for alias in face.aliases if alias in named), face.rank): (one, other)
        for face in Pack(first.deck).faces[FIRST_CARD:]
        if face.name in in_second
        and (one := face.value(first.values)) != (other := face.value(second.values))
    }
    for name, (one, other) in changed.items():
        counts = f"The {spoken(name)} counts"
        yield Difference(f"values.{name}", f"{counts} {one}.", f"{counts} {other}.")


def _patterns(first: Rules, second: Rules) -> Iterator[Difference]:
    def said(pattern: Pattern | None) -> str:
        return pattern_sentence(pattern) if pattern else "There is no such match."

    for name in {**first.patterns, **second.patterns}:
        one, other = first.patterns.get(name), second.patterns.get(name)
        if one != other:
            yield Difference(f"patterns.{printable(name)}", said(one), said(other))


def changed_keys(parent: Rules, child: Rules) -> dict[str, Any]:
    """The fewest keys that turn `parent` into `child`, names aside."""
    before, after = rules_data(parent), rules_data(child)
    # The loader drops the value of a card that has left the pack, so the child need not.
    before["values"] = {
        card: points
        for card, points in before["values"].items()
        if card in (JOKER, *after["values"]) or Pack(child.deck).called(card)
    }
    changed = _changed(before, after)
    return {key: value for key, value in changed.items() if key not in ("name", "description")}


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for key in {**after, **before}:
        old, new = before.get(key), after.get(key)
        if isinstance(new, Mapping) and old != new:
            changed[key] = _changed(old or _blank(new), new)
        elif old != new:
            changed[key] = new
    return changed


def _blank(like: Mapping[str, Any]) -> dict[str, Any]:
    """What a new map starts from: a pattern's defaults, or nothing."""
    if "shape" not in like:
        return {}
    return {key.name: [] if key.default == () else key.default for key in keys_of(Pattern)}
