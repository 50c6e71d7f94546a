"""What a power lets its player do, in words."""

from collections.abc import Iterable
from itertools import groupby

from golfcli.engine.steps import Step

_PHRASES = {
    Step.LOOK_OWN: "look at {} of your own cards",
    Step.LOOK_OTHER: "look at {} of the other players' cards",
    Step.LOOK_ANY: "look at {} of anybody's cards",
    Step.TRADE: "trade one of your cards for another player's",
    Step.TRADE_ANY: "trade any two players' cards",
    Step.EXCHANGE: "trade any two cards, even in one layout",
    Step.DRAW: "draw again",
}
_COUNTS = ("one", "two", "three", "four")


def steps_in_words(steps: Iterable[Step]) -> str:
    phrases = []
    for step, repeats in groupby(steps):
        count = len(list(repeats))
        times = f", up to {_COUNTS[count - 1]} times" if step is Step.DRAW and count > 1 else ""
        phrases.append(_PHRASES[step].format(_COUNTS[count - 1]) + times)
    return ", then ".join(phrases)
