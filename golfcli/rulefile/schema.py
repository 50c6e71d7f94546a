"""A JSON Schema of rule files, for editors. It describes the usual spelling of each key."""

from typing import Any

from golfcli.engine.keys import Choice, Kind, Section, Table, Whole, keys_of
from golfcli.engine.rules import MAX_CELLS, Rules

EXTENDS = "A rule set's name, or a path relative to this file, whose rules this one changes."
_NONE = {"enum": [None, "none"]}


def rule_schema() -> dict[str, Any]:
    schema = _schema(Section(Rules))
    schema["properties"]["extends"] = {"description": EXTENDS, "type": ["string", "null"]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "golf rules", **schema}


def _or_none(kind: Kind) -> dict[str, Any]:
    return {"anyOf": [_schema(kind), _NONE]}


def _one_or_list(item: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _schema(kind: Kind) -> dict[str, Any]:
    if isinstance(kind, Section):
        properties = {}
        for key in keys_of(kind.declaration):
            properties[key.name] = {"description": key.meaning, **_or_none(key.kind)}
            if isinstance(key.default, str | int):
                properties[key.name]["default"] = key.default
        return {"type": "object", "properties": properties, "additionalProperties": False}
    if isinstance(kind, Table):
        return {"type": "object", "additionalProperties": _or_none(kind.value)}
    if isinstance(kind, Whole):
        number = {"type": "integer", "minimum": kind.low, "maximum": kind.high}
        return {"anyOf": [number, {"enum": list(kind.words)}]} if kind.words else number
    if isinstance(kind, Choice):
        choice = {"enum": list(kind.options)}
        return _one_or_list(choice) if kind.many else choice
    if kind == "cell lists":
        return {"type": "array", "items": _one_or_list(_schema(Whole(1, MAX_CELLS)))}
    if kind == "cards":
        return _one_or_list({"type": ["string", "integer"]})
    return {"type": "boolean" if kind == "flag" else "string"}
