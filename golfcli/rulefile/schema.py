"""A JSON Schema of rule files, for editors. It describes the usual spelling of each key."""

from typing import Any

from golfcli.engine.keys import Choice, Either, ListOf, Map, Section, ValueType, Whole, keys_of
from golfcli.engine.rules import MAX_CELLS, Rules

EXTENDS = "A rule set's name, or a path relative to this file, whose rules this one changes."
_NONE = {"enum": [None, "none"]}


def rule_schema() -> dict[str, Any]:
    schema = _schema(Section(Rules))
    schema["properties"]["extends"] = {"description": EXTENDS, "type": ["string", "null"]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "golf rules", **schema}


def _or_none(value_type: ValueType) -> dict[str, Any]:
    return {"anyOf": [_schema(value_type), _NONE]}


def _one_or_list(item: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _schema(value_type: ValueType) -> dict[str, Any]:
    if isinstance(value_type, Section):
        properties = {}
        for key in keys_of(value_type.declaration):
            properties[key.name] = {"description": key.meaning, **_or_none(key.value_type)}
            if isinstance(key.default, str | int):
                properties[key.name]["default"] = key.default
        return {"type": "object", "properties": properties, "additionalProperties": False}
    if isinstance(value_type, Map):
        return {"type": "object", "additionalProperties": _or_none(value_type.value)}
    if isinstance(value_type, Whole):
        number = {"type": "integer", "minimum": value_type.low, "maximum": value_type.high}
        return {"anyOf": [number, {"enum": list(value_type.words)}]} if value_type.words else number
    if isinstance(value_type, Choice):
        choice = {"enum": list(value_type.options)}
        return _one_or_list(choice) if value_type.many else choice
    if isinstance(value_type, Either):
        return {"anyOf": [_schema(value_type.single), _schema(value_type.other)]}
    if isinstance(value_type, ListOf):
        return _one_or_list(_schema(value_type.item))
    if value_type == "cell lists":
        return {"type": "array", "items": _one_or_list(_schema(Whole(1, MAX_CELLS)))}
    if value_type == "cards":
        return _one_or_list(_schema("card"))
    return {"type": {"flag": "boolean", "text": "string"}.get(value_type, ["string", "integer"])}
