"""Play, score and simulate any version of the card game Golf.

The names in `__all__` are the public API. They load on first use, so that the command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from golfcli.errors import BotError, GolfError, IllegalMoveError, InputError, RuleError

if TYPE_CHECKING:
    from golfcli.api.bots import bot, hint, simulate
    from golfcli.api.game import Game
    from golfcli.api.rules import card_values, explain, load_rules, score
    from golfcli.coach.plans import Hint
    from golfcli.engine.rules import Rules
    from golfcli.notation.explanation import Explanation
    from golfcli.notation.protocol import Turn
    from golfcli.simulation.report import Report

__version__ = "2.0.0"
__all__ = [
    "BotError",
    "Explanation",
    "Game",
    "GolfError",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Report",
    "RuleError",
    "Rules",
    "Turn",
    "bot",
    "card_values",
    "explain",
    "hint",
    "load_rules",
    "score",
    "simulate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "envs":
            return import_module("golfcli.envs")
        if name not in __all__:
            raise AttributeError(f"module 'golfcli' has no attribute {name!r}")
        globals()[name] = getattr(import_module("golfcli.api"), name)
        return globals()[name]
