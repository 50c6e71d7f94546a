"""The bots' names. This module stays light, because every command's help reads it."""

from math import ceil, floor

from golfcli.words import name_key

EXPERT = "expert"
TOP_LEVEL = 5
# Each name of the expert, with its level.
LEVELS = {EXPERT: TOP_LEVEL} | {f"{EXPERT}:{level}": level for level in range(1, TOP_LEVEL + 1)}
BOTS = {
    "random": "makes any legal move",
    "casual": "greedy, with a beginner's slips",
    "greedy": "the fixed baseline: takes the best swap in sight",
    EXPERT: "learns the rules by self-play, and counts cards",
    "expert:1": "a beginner, who judges every move roughly",
    "expert:2": "judges three moves in four roughly",
    "expert:3": "judges half of the moves roughly",
    "expert:4": "judges one move in four roughly",
    "expert:5": "the expert itself",
}
DEFAULT_BOT = "greedy"
PROGRAM_PREFIX = "run:"
DEFAULT_TIMEOUT = 10.0


def is_bot(name: str) -> bool:
    return name in BOTS or name.startswith(PROGRAM_PREFIX)


def level_name(level: int) -> str:
    return EXPERT if level == TOP_LEVEL else f"{EXPERT}:{level}"


def strength(bot: str) -> float:
    """A built-in bot's place among the expert's levels, roughly, over the built-in rules."""
    return LEVELS.get(bot) or {"random": 0, "casual": 1.5, "greedy": 2}[bot]


def next_level(bot: str, is_harder: bool) -> str | None:
    level = floor(strength(bot)) + 1 if is_harder else ceil(strength(bot)) - 1
    return level_name(level) if 1 <= level <= TOP_LEVEL else None


def bot_spelling(name: str) -> str:
    """A built-in bot's name in any spelling is that bot."""
    return name_key(name) if name_key(name) in BOTS else name
