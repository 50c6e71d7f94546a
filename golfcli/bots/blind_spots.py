"""The rules that a built-in bot takes no notice of when it chooses a move."""

from collections.abc import Sequence
from typing import Any

from golfcli.bots.names import LEVELS
from golfcli.engine.rules import Rules
from golfcli.notation.rules import rules_data

_EXPERT = ("game.resets", "game.resets_each")
# Those of a pattern stand for that key in any pattern.
_GREEDY = (
    *("turn.flip_instead", "end.last_turn", "end.lock_closer"),
    *("pattern.opponents", "pattern.sweep"),
    *("closer.if_lowest", "closer.if_not_lowest", "closer.tie"),
    *("hole.resets", "hole.lowest", "hole.tied"),
    *_EXPERT,
)
_IGNORED = dict.fromkeys(("random", "casual", "greedy"), _GREEDY) | dict.fromkeys(LEVELS, _EXPERT)


def ignored_differences(bot: str, rule_sets: Sequence[Rules]) -> list[str]:
    """The keys in which the rule sets differ, and which the bot ignores."""
    keys = [_flattened(rules_data(rules), _IGNORED.get(bot, ())) for rules in rule_sets]
    every_key = dict.fromkeys(key for each in keys for key in each)
    return [key for key in every_key if any(each.get(key) != keys[0].get(key) for each in keys)]


def _flattened(data: dict[str, Any], wanted: Sequence[str]) -> dict[str, object]:
    values = {}
    for dotted in wanted:
        section, key = dotted.split(".")
        if section != "pattern":
            values[dotted] = data[section][key]
        else:
            for name, pattern in data["patterns"].items():
                values[f"patterns.{name}.{key}"] = pattern.get(key)
    return values
