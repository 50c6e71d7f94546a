"""The rule reference: the text in `rules.md.in`, with its tables made from the declarations."""

from collections.abc import Iterable
from pathlib import Path
from string import Template

from golfcli.engine.keys import POINTS, Choice, Key, Kind, Table, Whole, keys_of, leaf_keys
from golfcli.engine.rules import Pattern, Rules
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
        built_ins=_table(("Name", "Players", "Game"), _built_ins()),
    )


def _built_ins() -> Iterable[tuple[str, ...]]:
    for each in built_ins():
        players = load(each.path).players
        yield f"`{each.name}`", f"{players.min} to {players.max}", each.description


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _row(path: str, key: Key) -> tuple[str, ...]:
    default = key.default
    if isinstance(default, bool):
        default = "yes" if default else "no"
    shown = "none" if default in (None, "", (), {}) else f"`{default}`"
    return f"`{path}`", _takes(key.kind), shown, key.meaning


def _takes(kind: Kind) -> str:
    if isinstance(kind, Whole):
        numbers = "points" if kind[:2] == POINTS[:2] else f"{kind.low} to {kind.high:,}"
        return listed([numbers, *(f"`{word}`" for word in kind.words)], "or")
    if isinstance(kind, Choice):
        return listed((f"`{option}`" for option in kind.options), "or")
    return "a map" if isinstance(kind, Table) else "yes or no" if kind == "flag" else str(kind)
