"""The rule reference: the text in `rules.md.in`, with its tables made from the declarations."""

from collections.abc import Iterable
from pathlib import Path
from string import Template

from golfcli.engine.keys import (
    POINTS,
    Choice,
    Either,
    Key,
    ListOf,
    Map,
    Section,
    ValueType,
    Whole,
    keys_of,
    leaf_keys,
)
from golfcli.engine.rules import Pattern, Power, Rules
from golfcli.rulefile.catalogue import built_ins
from golfcli.rulefile.loader import load
from golfcli.rulefile.schema import EXTENDS
from golfcli.words import listed


def rule_reference() -> str:
    template = Template(Path(__file__).with_name("rules.md.in").read_text(encoding="utf-8"))
    keys = [("`extends`", "text", "none", EXTENDS), *(_row(*each) for each in leaf_keys(Rules))]
    headings = ("Key", "Takes", "Default", "Meaning")
    return template.substitute(
        keys=_table(headings, keys),
        pattern_keys=_table(headings, (_row(each.name, each) for each in keys_of(Pattern))),
        power_keys=_table(headings, (_row(each.name, each) for each in keys_of(Power))),
        built_ins=_table(("Name", "Also called", "Players", "Game"), _built_ins()),
    )


def _built_ins() -> Iterable[tuple[str, ...]]:
    for each in built_ins():
        players = load(each.path).players
        others = ", ".join(f"`{name}`" for name in each.also_called)
        yield f"`{each.name}`", others, f"{players.min} to {players.max}", each.description


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _row(path: str, key: Key) -> tuple[str, ...]:
    default = key.default
    if isinstance(default, bool):
        default = "yes" if default else "no"
    shown = "none" if default in (None, "", (), {}) else f"`{default}`"
    return f"`{path}`", _takes(key.value_type), shown, key.meaning


def _takes(value_type: ValueType) -> str:
    if isinstance(value_type, Whole):
        numbers = (
            "points" if value_type[:2] == POINTS[:2] else f"{value_type.low} to {value_type.high:,}"
        )
        return listed([numbers, *(f"`{word}`" for word in value_type.words)], "or")
    if isinstance(value_type, Choice):
        return listed((f"`{option}`" for option in value_type.options), "or")
    if isinstance(value_type, Either):
        return f"{_takes(value_type.single)}, or {_takes(value_type.other)}"
    if isinstance(value_type, ListOf):
        return f"a list, each {_takes(value_type.item)}"
    if isinstance(value_type, Map | Section):
        return "a map"
    return {"flag": "yes or no", "card": "a card"}.get(value_type, value_type)
