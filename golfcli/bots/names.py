"""The bots' names. This module stays light, because every command's help reads it."""

BOTS = {
    "random": "makes any legal move",
    "casual": "greedy, with a beginner's slips",
    "greedy": "the fixed baseline: takes the best swap in sight",
    "expert": "learns the rules by self-play, and counts cards",
}
DEFAULT_BOT = "greedy"
PROGRAM_PREFIX = "run:"
DEFAULT_TIMEOUT = 10.0


def is_bot(name: str) -> bool:
    return name in BOTS or name.startswith(PROGRAM_PREFIX)


def bot_spelling(name: str) -> str:
    """A built-in bot's name in any letter case is that bot."""
    return name.lower() if name.lower() in BOTS else name
