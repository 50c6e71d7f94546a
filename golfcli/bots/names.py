"""The bots' names. This module stays light, because every command's help reads it."""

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


def bot_spelling(name: str) -> str:
    """A built-in bot's name in any spelling is that bot."""
    return name_key(name) if name_key(name) in BOTS else name
