"""What callers pass, as the engine needs it. Whatever is slow to make is kept for the next call."""

import operator
import pickle
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, SupportsIndex

from golfcli.bots.expert.model import Model
from golfcli.bots.expert.training import cache_path, weights_for
from golfcli.engine.rng import fresh_seed
from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

RulesLike = Rules | Mapping[str, Any] | str | Path | None


def rules_from(rules: RulesLike) -> Rules:
    return rules if isinstance(rules, Rules) else load(rules)


def variant_from(rules: RulesLike) -> Variant:
    # A name, or a mapping that extends one, is read afresh, since its file may have changed.
    is_whole = isinstance(rules, Rules) or (isinstance(rules, dict) and "extends" not in rules)
    return _variant(pickle.dumps(rules if is_whole else rules_from(rules)))


@lru_cache(maxsize=8)
def _variant(pickled: bytes) -> Variant:
    """Rules hold dicts, so they cannot be a cache's key as they are."""
    return Variant(rules_from(pickle.loads(pickled)))


def model_for(variant: Variant, players: int) -> Model:
    return _model(variant, players, cache_path(variant, players))


@lru_cache(maxsize=2)
def _model(variant: Variant, players: int, cache_file: Path) -> Model:
    return weights_for(variant, players, Reporter()).model(variant)


def whole_number(value: SupportsIndex, name: str) -> int:
    """Any integer type, such as NumPy's, as a plain one."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r}") from None


def seed_from(seed: SupportsIndex | None) -> int:
    return fresh_seed() if seed is None else whole_number(seed, "the seed")
