"""The types of JSON values, for the readers of records and of messages."""

from typing import Any, TypeGuard, TypeVar

from golfcli.errors import InputError

_T = TypeVar("_T")
TYPE_NAMES: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}


def has_type(value: object, wanted: type[_T]) -> TypeGuard[_T]:
    """In Python a bool is an int, but in JSON it is no number."""
    return isinstance(value, wanted) and (wanted is bool or not isinstance(value, bool))


def field(data: dict[str, Any], key: str, wanted: type[_T], default: _T | None = None) -> _T:
    """With no default, the key is required."""
    value = default if data.get(key) is None else data[key]
    if not has_type(value, wanted):
        raise InputError(f"'{key}' must be {TYPE_NAMES[wanted]}")
    return value
