"""What a hole is waiting for."""

from enum import Enum


class Phase(Enum):
    """The values are the protocol's."""

    SETUP_FLIP = "setup-flip"
    SETUP_PEEK = "setup-peek"
    TURN_START = "turn-start"
    HOLDING_DRAWN = "holding-drawn"
    HOLDING_TAKEN = "holding-taken"
    AFTER_DISCARD = "after-discard"
    AFTER_TURN = "after-turn"
    OVER = "over"


def is_setup(phase: Phase) -> bool:
    return phase is Phase.SETUP_FLIP or phase is Phase.SETUP_PEEK


def is_holding(phase: Phase) -> bool:
    return phase is Phase.HOLDING_DRAWN or phase is Phase.HOLDING_TAKEN
