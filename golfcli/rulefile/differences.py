"""What differs between two rule sets: in words, or as the keys of a file that extends one."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from golfcli.engine.cards import FIRST_CARD, JOKER, Pack
from golfcli.engine.keys import keys_of, leaf_keys
from golfcli.engine.rules import LABELS, Pattern, Rules
from golfcli.notation.cards import spoken
from golfcli.notation.rules import rules_data
from golfcli.rulefile.prose import pattern_sentence, power_sentence, sentence
from golfcli.words import printable

_Item = TypeVar("_Item")


class Difference(NamedTuple):
    key: str
    first: str
    second: str


def differences(first: Rules, second: Rules) -> Iterator[Difference]:
    for dotted, key in leaf_keys(Rules, into_optional=False):
        path = dotted.split(".")
        value_in = attrgetter(".".join([*path[:-1], key.attribute]))
        if dotted == "values":
            yield from _values(first, second)
        elif dotted == "patterns":
            yield from _named(dotted, first.patterns, second.patterns, pattern_sentence, "match")
        elif dotted == "powers":
            yield from _named(dotted, first.powers, second.powers, power_sentence, "power")
        elif dotted not in LABELS and value_in(first) != value_in(second):
            yield Difference(dotted, sentence(first, *path), sentence(second, *path))


def _values(first: Rules, second: Rules) -> Iterator[Difference]:
    """A card that only one pack holds is told of if it is a joker, or was given a value."""
    packs = Pack(first.deck), Pack(second.deck)
    named = first.values.keys() | second.values.keys()
    found: dict[str, Difference] = {}
    for face in (*packs[0].faces[FIRST_CARD:], *packs[1].faces[FIRST_CARD:]):
        name = next((alias for alias in face.aliases if alias in named), face.rank)
        one, other = (
            f"The {spoken(name)} counts {face.value(rules.values)}."
            if name in pack.aliases
            else f"There is no {spoken(name)}."
            for rules, pack in zip((first, second), packs, strict=True)
        )
        is_in_both = all(face.name in pack.by_name for pack in packs)
        if one != other and (is_in_both or name in (JOKER, *named)):
            found[name] = Difference(f"values.{name}", one, other)
    return iter(found.values())


def _named(
    key: str,
    first: Mapping[str, _Item],
    second: Mapping[str, _Item],
    in_words: Callable[[_Item], str],
    noun: str,
) -> Iterator[Difference]:
    def said(item: _Item | None) -> str:
        return in_words(item) if item else f"There is no such {noun}."

    for name in {**first, **second}:
        one, other = first.get(name), second.get(name)
        if one != other:
            yield Difference(f"{key}.{printable(name)}", said(one), said(other))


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
    return {key: value for key, value in changed.items() if key not in LABELS}


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for key in {**after, **before}:
        old, new = before.get(key), after.get(key)
        if isinstance(new, Mapping) and old != new:
            changed[key] = _changed(old if isinstance(old, Mapping) else _blank(new), new)
        elif old != new:
            changed[key] = new
    return changed


def _blank(like: Mapping[str, Any]) -> dict[str, Any]:
    """What a new map starts from: a pattern's defaults, or nothing."""
    if "shape" not in like:
        return {}
    return {key.name: [] if key.default == () else key.default for key in keys_of(Pattern)}
