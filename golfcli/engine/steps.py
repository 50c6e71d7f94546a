"""The steps that a power is made of."""

from enum import Enum


class Step(Enum):
    """The values are the rule language's."""

    LOOK_OWN = "look-own"
    LOOK_OTHER = "look-other"
    LOOK_ANY = "look-any"
    TRADE = "trade"
    TRADE_ANY = "trade-any"
    EXCHANGE = "exchange"
    DRAW = "draw"


def is_look(step: Step) -> bool:
    return step is Step.LOOK_OWN or step is Step.LOOK_OTHER or step is Step.LOOK_ANY


def is_trade(step: Step) -> bool:
    return step is Step.TRADE or step is Step.TRADE_ANY or step is Step.EXCHANGE
