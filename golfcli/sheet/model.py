"""A sheet keeps what was entered. Scores and totals are worked out from that every time."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golfcli.display.scores import Standings
from golfcli.engine.aliases import NOBODY
from golfcli.engine.rules import Rules
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import NO_SWEEP, Payoffs, Settlement


class Entry(NamedTuple):
    """One layout's score and its points for opponents, with the cards if they were typed."""

    score: int
    gives: int = 0
    cards: str = ""
    sweep: int = NO_SWEEP

    def __str__(self) -> str:
        return self.cards or f"{self.score} gives {self.gives}".removesuffix(" gives 0")


@dataclass
class SheetHole:
    """`closer` is None until somebody says, and NOBODY if nobody closed."""

    entries: dict[int, Entry] = field(default_factory=dict)
    closer: int | None = None


@dataclass
class Sheet:
    rules: Rules
    names: list[str]
    holes: list[SheetHole] = field(default_factory=list)

    def is_complete(self, hole: SheetHole) -> bool:
        has_closer = hole.closer is not None or not self.rules.closer.matters
        return len(hole.entries) == len(self.names) and has_closer

    def settled(self) -> tuple[Scorecard, list[list[int]]]:
        """The card and each hole's scores, up to the first open hole or the end of the game."""
        scorecard, scores = Scorecard(self.rules, len(self.names)), []
        settlement = Settlement(Payoffs(self.rules), len(self.names))
        for hole in self.holes:
            if scorecard.over or not self.is_complete(hole):
                break
            for seat, entry in hole.entries.items():
                settlement.layout_scores[seat] = entry.score
                settlement.opponent_points[seat] = entry.gives
                settlement.sweeps[seat] = entry.sweep
            settlement.settle(NOBODY if hole.closer is None else hole.closer)
            scorecard.add_hole(settlement.scores)
            scores.append(list(settlement.scores))
        return scorecard, scores

    def standings(self) -> Standings:
        scorecard, scores = self.settled()
        return Standings(self.names, scores, list(scorecard.totals))

    def as_data(self) -> dict[str, object]:
        scorecard, scores = self.settled()
        return {
            "rules": self.rules.name,
            "players": self.names,
            "holes": scores,
            "totals": list(scorecard.totals),
            "over": scorecard.over,
            "dealer": None if scorecard.over else self.names[scorecard.dealer()],
            "winners": [self.names[seat] for seat in scorecard.leaders() if scorecard.over],
        }

    def hole(self, number: int) -> SheetHole:
        while len(self.holes) < number:
            self.holes.append(SheetHole())
        return self.holes[number - 1]

    def open_hole(self) -> tuple[int, SheetHole]:
        """The hole being entered, and its number."""
        number = self.settled()[0].holes_played + 1
        return number, self.holes[number - 1] if number <= len(self.holes) else SheetHole()

    def waiting_for(self) -> list[int]:
        entered = self.open_hole()[1].entries
        return [seat for seat in range(len(self.names)) if seat not in entered]
