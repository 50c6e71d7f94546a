"""What a hole is waiting for."""

from enum import Enum


class Phase(Enum):
    """The values are the protocol's."""

    SETUP_FLIP = "setup-flip"
    SETUP_PEEK = "setup-peek"
    TURN_START = "turn-start"
    HOLDING_DRAWN = "holding-drawn"
    HOLDING_TAKEN = "holding-taken"
    POWER = "power"
    TRADING = "trading"
    AFTER_DISCARD = "after-discard"
    SNAP = "snap"
    GIVING = "giving"
    AFTER_TURN = "after-turn"
    OVER = "over"


def is_setup(phase: Phase) -> bool:
    return phase is Phase.SETUP_FLIP or phase is Phase.SETUP_PEEK


def is_holding(phase: Phase) -> bool:
    return phase is Phase.HOLDING_DRAWN or phase is Phase.HOLDING_TAKEN


def is_snapping(phase: Phase) -> bool:
    """Only in these phases can a player move during another's turn."""
    return phase is Phase.SNAP or phase is Phase.GIVING
