"""What the expert notes of one cell, and of a whole layout."""

from typing import Final

from golfcli.bots.expert.model import Inputs
from golfcli.bots.expert.odds import Belief
from golfcli.engine.aliases import Card, CellMask, SeatMask


class Laid:
    """What lies in a cell. `belief` is for a HIDDEN card."""

    def __init__(
        self, card: Card, belief: Belief, seen_by: SeatMask, is_down: bool, is_chosen: bool
    ) -> None:
        self.card: Final = card
        self.belief: Final = belief
        self.seen_by: Final = seen_by
        self.is_down: Final = is_down
        self.is_chosen: Final = is_chosen


class Summary:
    """A layout's inputs, or some of its cells' part of them. The floats are in points."""

    def __init__(self) -> None:
        # The rows that involve an unknown card, and the others.
        self.uncertain: Final = Inputs()
        self.certain: Final = Inputs()
        # The expected score as the cards lie, less the points for opponents.
        self.rating = 0.0
        # The card that most needs replacing: a turn replaces only one.
        self.worst = 0.0
        # What matches should save: those that one draw could finish, and those that an unknown
        # card may have finished already.
        self.hope = 0.0
        self.likely = 0.0
        # What `hole.resets` would add to the score.
        self.reset = 0.0
        # How much lower the unknown cards are thought to be than cards from the stock.
        self.inferred = 0.0
        self.present: CellMask = 0
        self.face_down: CellMask = 0
        self.unknown: CellMask = 0
        self.unseen_by_owner: CellMask = 0

    def clear_parts(self) -> None:
        self.uncertain.count = 0
        self.certain.count = 0
        self.hope = 0.0
        self.likely = 0.0
