"""The vocabulary in which `rules.py` declares the keys of a rule file."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field, fields
from typing import Any, Literal, NamedTuple, TypeAlias

MAX_POINTS = 10_000


class Whole(NamedTuple):
    """A whole number in a range, or one of a few words."""

    low: int
    high: int
    words: tuple[str, ...] = ()


class Choice(NamedTuple):
    """One of a few words or, with `many`, a list of them."""

    options: tuple[str, ...]
    many: bool = False


class Section(NamedTuple):
    """A group of keys, declared by a dataclass."""

    declaration: type


class Map(NamedTuple):
    """A map whose keys the user chooses."""

    key: "Whole | Literal['card', 'new card', 'text']"
    value: "Whole | Section"


class ListOf(NamedTuple):
    """A list in which an item may recur."""

    item: Whole | Choice | Literal["card", "text"]


class Either(NamedTuple):
    """A single value or, in its place, a list or a group of keys."""

    single: Whole | Choice
    other: ListOf | Section


ValueType: TypeAlias = (
    Whole
    | Choice
    | Section
    | Map
    | ListOf
    | Either
    | Literal["flag", "text", "card", "new card", "cards", "cell lists"]
)

POINTS = Whole(-MAX_POINTS, MAX_POINTS)


class Key(NamedTuple):
    """One key of a rule file.

    `says` is the key's rule in plain English: a sentence for each value, or a template that is
    left out when the value is none, zero or false. An `Either` has a template for each type. A
    template sees the value as `n` (`{n:card}` gives "2 cards") and the key's section as `s`. Where
    `says` is silent, `otherwise` is the template for a diff or a comment, which must say something.
    `is_moot` takes the rules, and says whether other keys make this one pointless to mention.
    """

    name: str
    attribute: str
    value_type: ValueType
    default: Any
    optional: bool
    meaning: str
    says: str | Mapping[Any, str]
    otherwise: str
    is_moot: Callable[[Any], bool]


def key(
    default: Any,
    value_type: ValueType,
    meaning: str,
    says: str | Mapping[Any, str] = "",
    otherwise: str = "",
    optional: bool = False,
    is_moot: Callable[[Any], bool] = lambda rules: False,
) -> Any:
    """Declare a dataclass field as a rule key."""
    declared = Key(
        "", "", value_type, default, optional or default is None, meaning, says, otherwise, is_moot
    )
    return field(default_factory=lambda: default, metadata={"key": declared})


def keys_of(declaration: type) -> list[Key]:
    """The keys of one section, in the order declared."""
    return [
        each.metadata["key"]._replace(name=each.name.rstrip("_"), attribute=each.name)
        for each in fields(declaration)
    ]


def key_called(declaration: type, name: str) -> Key:
    return next(each for each in keys_of(declaration) if each.name == name)


def leaf_keys(declaration: type, into_optional: bool = True) -> Iterator[tuple[str, Key]]:
    """Every key that is not a section, with its dotted path. A section that may be none can
    count as one key instead."""
    for each in keys_of(declaration):
        if isinstance(each.value_type, Section) and (into_optional or not each.optional):
            for path, inner in leaf_keys(each.value_type.declaration, into_optional):
                yield f"{each.name}.{path}", inner
        else:
            yield each.name, each
