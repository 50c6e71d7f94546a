"""Environments for learning agents, under any rules. They need the extra `rl`."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import SupportsIndex

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ImportError(
        "golfcli.envs needs the extra golfcli[rl]. In golf's source folder, run: "
        "pip install '.[rl]'"
    )

from golfcli.api.arguments import RulesLike, rules_from, seats_from
from golfcli.bots.names import DEFAULT_BOT
from golfcli.bots.roster import BotSpec
from golfcli.envs.every_seat import GolfEnv
from golfcli.envs.one_seat import VersusEnv

__all__ = ["GolfEnv", "VersusEnv", "env", "versus"]


def env(
    rules: RulesLike = None, players: SupportsIndex | None = None, render_mode: str | None = None
) -> GolfEnv:
    """A PettingZoo AEC environment with an agent in every seat: by default, the fewest allowed."""
    loaded = rules_from(rules)
    return GolfEnv(loaded, seats_from(players, loaded), render_mode)


def versus(
    rules: RulesLike = None,
    opponents: BotSpec | Sequence[BotSpec] = DEFAULT_BOT,
    render_mode: str | None = None,
) -> VersusEnv:
    """A Gymnasium environment for one agent. The opponents sit to its left, in their order.

    One opponent that is not in a list fills as many seats as the rules need.
    """
    loaded = rules_from(rules)
    if isinstance(opponents, str) or callable(opponents):
        opponents = [opponents] * (seats_from(None, loaded) - 1)
    return VersusEnv(loaded, list(opponents), render_mode)
