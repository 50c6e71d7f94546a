"""Positions to learn from, and what each turned out to be worth."""

from typing import Final

from mypy_extensions import i64

from golfcli.bots.expert.model import Inputs, Model
from golfcli.bots.expert.offers import Offers
from golfcli.engine.bits import zeros
from golfcli.engine.rng import Rng

_KEPT: Final = 4096


class Sample:
    """The table at the end of one seat's turn. All values are that seat's margins, in points."""

    def __init__(self, model: Model) -> None:
        self.closing: i64 = 0
        self.inputs: Final = Inputs()
        self.offers: Final = Offers(model)
        self.baseline = 0.0
        # What the network said, with the card that was really left on the pile.
        self.value = 0.0
        self.variance = 0.0
        # What followed: the value at the seat's next turn, or NEVER if it had none.
        self.next_value = 0.0
        # How much of that change came from the others' luck, and from moves that explored.
        self.luck = 0.0
        self.exploration = 0.0
        # For each kind of card, how much more it would have cost to leave that one on the pile.
        self.has_discards = False
        self.instead: Final = zeros(model.kinds.count)
        self.target = 0.0
        self.variance_target = 0.0


class ReplayBuffer:
    """The latest samples. Those that drop out are used again, to save making new ones."""

    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._samples: Final[list[Sample]] = []
        self._spare: Final[list[Sample]] = []
        self.added: i64 = 0

    def blank(self) -> Sample:
        return self._spare.pop() if self._spare else Sample(self._model)

    def add(self, sample: Sample) -> None:
        if self.added < _KEPT:
            self._samples.append(sample)
        else:
            self._spare.append(self._samples[self.added % _KEPT])
            self._samples[self.added % _KEPT] = sample
        self.added += 1

    def pick(self, rng: Rng) -> Sample:
        return self._samples[rng.below(len(self._samples))]
