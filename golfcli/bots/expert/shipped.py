"""The weights that come with golf. tools/learn_weights.py makes them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from golfcli.bots.expert.weights import Weights, header_of, read_weights, rules_key
from golfcli.engine.rules import Rules
from golfcli.rulefile import locate
from golfcli.rulefile.loader import load

FOLDER = Path(__file__).with_name("learned")
# How much a difference in a key, or else in a section, changes the way to play. Any other is 10.
_DISTANCES = {
    "players": 0,
    "game": 0,
    "game.teams": 60,
    "values": 1,
    "deck": 5,
    "layout": 20,
    "turn.place": 50,
    "end.all_face_up": 30,
}


class Parent(NamedTuple):
    """A built-in whose weights other rules can start from."""

    rules: Rules
    weights: Weights
    distance: int


def path_of(name: str, players: int) -> Path:
    """Each built-in has weights for two players, and weights for any more."""
    return FOLDER / f"{name}.{'two' if players == 2 else 'more'}.weights"


def shipped_weights(rules: Rules, players: int) -> Weights | None:
    """For any rules whose holes are played as a built-in's are."""
    key = rules_key(rules)
    for name in built_ins():
        if header_of(path := path_of(name, players)).get("rules") == key:
            return read_weights(path, key)
    return None


def nearest_parent(rules: Rules, players: int) -> Parent | None:
    """It goes by the rules and not by `extends`, which a saved game does not keep. So the same
    rules always learn the same."""
    nearest = min(_built_in_rules(), key=lambda each: _distance(each, rules))
    weights = shipped_weights(nearest, players)
    return Parent(nearest, weights, _distance(nearest, rules)) if weights else None


def _distance(one: Rules, other: Rules) -> int:
    from golfcli.rulefile.differences import differences

    keys = [each.key for each in differences(one, other)]
    return sum(_DISTANCES.get(key, _DISTANCES.get(key.split(".")[0], 10)) for key in keys)


@cache
def _built_in_rules() -> list[Rules]:
    return [load(path) for path in built_ins().values()]


def built_ins() -> dict[str, Path]:
    return locate.rule_files(locate.built_in_folder())
