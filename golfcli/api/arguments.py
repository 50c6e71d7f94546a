"""What callers pass, as the engine needs it. Whatever is slow to make is kept for the next call."""

import operator
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, SupportsIndex

from golfcli.bots.expert.cache import cache_path, learned_model
from golfcli.bots.expert.model import Model
from golfcli.engine.rng import fresh_seed
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating, fewest_players
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

RulesLike = Rules | Mapping[str, Any] | str | Path | None
_RULE_SETS_KEPT = 32


def rules_from(rules: RulesLike) -> Rules:
    return rules if isinstance(rules, Rules) else load(rules)


def variant_from(rules: RulesLike) -> Variant:
    if isinstance(rules, Rules):
        return _resolved(rules).variant
    # A name, or a mapping that extends one, is read afresh, since its file may have changed.
    is_whole = isinstance(rules, dict) and "extends" not in rules
    return _variant(pickle.dumps(rules if is_whole else rules_from(rules)))


class _Resolved:
    """Rules are frozen, apart from their dicts. Comparing those is quicker than pickling all."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules  # Kept alive, so that Python does not reuse their id.
        self.variant = _variant(pickle.dumps(rules))
        self.dicts = list(_dicts_in(rules))
        self.items = self.current_items()

    def current_items(self) -> list[list[Any]]:
        return [list(each.items()) for each in self.dicts]


def _dicts_in(section: object) -> Iterator[dict[Any, Any]]:
    for value in vars(section).values():
        if isinstance(value, dict):
            yield value
        elif is_dataclass(value):
            yield from _dicts_in(value)


_by_id: dict[int, _Resolved] = {}


def _resolved(rules: Rules) -> _Resolved:
    known = _by_id.get(id(rules))
    if known is None or known.current_items() != known.items:
        if len(_by_id) > _RULE_SETS_KEPT:
            _by_id.clear()
        known = _by_id[id(rules)] = _Resolved(rules)
    return known


@lru_cache(maxsize=_RULE_SETS_KEPT)
def _variant(pickled: bytes) -> Variant:
    """Rules hold dicts, so they cannot be a cache's key as they are."""
    return Variant(rules_from(pickle.loads(pickled)))


def model_for(variant: Variant, players: int) -> Model:
    return _model(variant, players, cache_path(variant, players))


@lru_cache(maxsize=2)
def _model(variant: Variant, players: int, cache_file: Path) -> Model:
    return learned_model(variant, players, Reporter())


def whole_number(value: SupportsIndex, name: str) -> int:
    """Any integer type, such as NumPy's, as a plain one."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None


def seats_from(players: SupportsIndex | None, rules: Rules) -> int:
    """By default, the fewest that the rules allow."""
    seats = fewest_players(rules) if players is None else whole_number(players, "players")
    check_seating(rules, seats)
    return seats


def seed_from(seed: SupportsIndex | None) -> int:
    return fresh_seed() if seed is None else whole_number(seed, "the seed")
