"""A JSON Schema of rule files, for editors. It describes the usual spelling of each key."""

from collections.abc import Iterator
from typing import Any

from golfcli.engine.keys import Choice, Either, ListOf, Map, Section, ValueType, Whole, keys_of
from golfcli.engine.rules import MAX_CELLS, Rules
from golfcli.rulefile.loader import SCHEMA_KEY
from golfcli.rulefile.scalars import FLAGS

EXTENDS = "A rule set's name, or a path relative to this file, whose rules this one changes."
_NONE = {"enum": [None, "none"]}


def rule_schema() -> dict[str, Any]:
    schema = _schema(Section(Rules))
    schema["properties"]["extends"] = {"description": EXTENDS, "type": ["string", "null"]}
    schema["properties"][SCHEMA_KEY] = {"description": "For the editor.", "type": "string"}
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
        paths = [(path, inner) for path, inner in _dotted_keys(value_type) if r"\." in path]
        return {
            "type": "object",
            "properties": properties,
            "patternProperties": {f"^{path}$": _or_none(inner) for path, inner in paths},
            "additionalProperties": False,
        }
    if isinstance(value_type, Map):
        return {"type": "object", "additionalProperties": _or_none(value_type.value)}
    if isinstance(value_type, Whole):
        number = {"type": "integer", "minimum": value_type.low, "maximum": value_type.high}
        return {"anyOf": [number, {"enum": list(value_type.words)}]} if value_type.words else number
    if isinstance(value_type, Choice):
        refusals = [False, *_words_for(False)] if "never" in value_type.options else []
        choice = {"enum": [*value_type.options, *refusals]}
        return _one_or_list(choice) if value_type.many else choice
    if isinstance(value_type, Either):
        return {"anyOf": [_schema(value_type.single), _schema(value_type.other)]}
    if isinstance(value_type, ListOf):
        return _one_or_list(_schema(value_type.item))
    if value_type == "cell lists":
        return {"type": "array", "items": _one_or_list(_schema(Whole(1, MAX_CELLS)))}
    if value_type == "cards":
        return _one_or_list(_schema("card"))
    if value_type == "flag":
        return {"enum": [True, False, *_words_for(True), *_words_for(False)]}
    return {"type": "string" if value_type == "text" else ["string", "integer"]}


def _words_for(flag: bool) -> list[str]:
    """To an editor that reads YAML 1.2, `yes` is text."""
    words = [word for word, meaning in FLAGS.items() if meaning is flag]
    return [
        spelled for word in words for spelled in dict.fromkeys([word, word.title(), word.upper()])
    ]


def _dotted_keys(value_type: ValueType) -> Iterator[tuple[str, ValueType]]:
    """A pattern for every path of keys below a section or a map, with the type at its end."""
    if isinstance(value_type, Either):
        yield from _dotted_keys(value_type.other)
        return
    children: list[tuple[str, ValueType]] = []
    if isinstance(value_type, Section):
        children = [(key.name, key.value_type) for key in keys_of(value_type.declaration)]
    elif isinstance(value_type, Map):
        children = [("[^.]+", value_type.value)]
    for name, child in children:
        yield name, child
        yield from ((rf"{name}\.{path}", inner) for path, inner in _dotted_keys(child))
