"""The powers of a rule set, and which card has which."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import filled
from golfcli.engine.cards import Pack
from golfcli.engine.rules import Power, Rules
from golfcli.engine.steps import Step, is_trade

NO_POWER: Final = -1


class ResolvedPower:
    def __init__(self, name: str, power: Power) -> None:
        self.name: Final = name
        self.steps: Final = [Step(each) for each in power.do]
        self.ends_in_trade: Final = is_trade(self.steps[-1])
        self.is_free: Final = power.free


def power_of_each_card(rules: Rules, pack: Pack) -> vec[i64]:
    """An index into the rules' powers, or NO_POWER."""
    indexes = filled(len(pack.faces), NO_POWER)
    for index, power in enumerate(rules.powers.values()):
        for card, face in enumerate(pack.faces):
            if face.is_among(power.cards):
                indexes[card] = index
    return indexes
