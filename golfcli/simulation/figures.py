"""One line-up's counters as the figures that people ask about."""

from collections import Counter
from functools import reduce
from operator import add

from golfcli.bots.roster import player_name
from golfcli.engine.sides import Sides
from golfcli.simulation import batch
from golfcli.simulation.estimates import Quantity
from golfcli.simulation.runner import RunResult


class Figures:
    def __init__(self, outcome: RunResult, index: int = 0) -> None:
        lineups = outcome.plan.lineups
        layouts = [batch.Counters(each.rules, len(each.players)) for each in lineups]
        self.rules = lineups[index].rules
        self.players = lineups[index].players
        self.names = [player_name(player) for player in self.players]
        self.histograms = outcome.tally.histograms[index]
        self.samples = outcome.tally.samples
        self._tally = outcome.tally
        self._at = layouts[index]
        self._offset = sum(layout.size for layout in layouts[:index])
        self._holes = self._counter(batch.HOLES)
        self._seats = range(len(self.players))
        self._full_holes = self._counter(batch.FULL_HOLES)
        self._layouts = reduce(add, (self._counter(self._at.holes + each) for each in self._seats))
        # Each side's share of the wins.
        self.by_chance = round(1 / int(Sides(self.rules, len(self.players)).count), 6)

    def _counter(self, index: int) -> Quantity:
        return Quantity.counter(self._tally, self._offset + index)

    def _mean(self, first: int, among: list[int] | range) -> Quantity:
        return reduce(add, (self._counter(first + each) for each in among)) / len(among)

    def constant(self, value: float) -> Quantity:
        return Quantity(self._tally, value, {})

    def count(self, index: int) -> int:
        return self._tally.sums[self._offset + index]

    def histogram(self) -> Counter[int]:
        return sum(self.histograms, Counter())

    def score(self, players: list[int] | None = None) -> Quantity:
        """Points a hole that they were dealt into, of some players or of all."""
        among = players or self._seats
        return self._mean(self._at.scores, among) / self._mean(self._at.holes, among)

    def spread(self) -> Quantity:
        """The standard deviation of one player's score for one hole."""
        squares = self._counter(batch.SQUARED_SCORES) / self._layouts
        return (squares - self.score() * self.score()).root()

    def win_rate(self, player: int) -> Quantity:
        wins = self._counter(self._at.wins + player) / self._at.win_shares
        return wins / self._counter(batch.GAMES)

    def turns(self) -> Quantity:
        return (self._counter(batch.TURNS) / self._holes).at_least(0)

    def holes_per_game(self) -> Quantity:
        return (self._holes / self._counter(batch.GAMES)).at_least(0)

    def capped(self) -> Quantity:
        return self._counter(batch.CAPPED_HOLES) / self._holes

    def position_score(self, position: int, from_first: bool = False) -> Quantity:
        """Points a hole from one place at the table. 0 is the dealer's left, or the first."""
        return self._counter(self._places(from_first) + position) / self._full_holes

    def position_edge(self, position: int, from_first: bool = False) -> Quantity:
        """How many points a hole that place scores below the other places."""
        others = [each for each in self._seats if each != position]
        mean = self._mean(self._places(from_first), others) / self._full_holes
        return mean - self.position_score(position, from_first)

    def _places(self, from_first: bool) -> int:
        return self._at.turn_order if from_first else self._at.positions

    def closer(self, standing: int) -> Quantity | None:
        """The share of closed holes counted under `standing`, if any hole was closed."""
        if not self.count(batch.CLOSED):
            return None
        return self._counter(standing) / self._counter(batch.CLOSED)

    def patterns(self) -> dict[str, Quantity]:
        """For each pattern, the share of layouts that used it."""
        return {
            name: self._counter(self._at.patterns + index) / self._layouts
            for index, name in enumerate(self.rules.patterns)
        }
