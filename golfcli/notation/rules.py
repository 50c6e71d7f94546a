"""Resolved rules as plain data, which is itself a valid rule file."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from golfcli.engine.cards import JOKER, Pack, usual_value
from golfcli.engine.keys import keys_of
from golfcli.engine.rules import Rules


def rules_data(rules: Rules) -> dict[str, Any]:
    """Every key, with a value for each rank whether the file gave one or not."""
    data: dict[str, Any] = _plain(rules)
    pack = Pack(rules.deck)
    ranks = [*pack.ranks, JOKER] if pack.has_suits else pack.ranks
    data["values"] = {rank: usual_value(rank) for rank in ranks} | data["values"]
    return data


def _plain(value: object) -> Any:
    if is_dataclass(value):
        return {key.name: _plain(getattr(value, key.attribute)) for key in keys_of(type(value))}
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value
