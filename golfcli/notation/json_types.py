"""The types of JSON values, for the readers of records and of messages."""

from typing import TypeGuard, TypeVar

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
