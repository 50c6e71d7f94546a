"""What to simulate, as plain data that can be sent to any worker."""

import secrets
from dataclasses import dataclass, field

from golfcli.bots.expert.cache import weights_for
from golfcli.bots.expert.weights import Weights
from golfcli.bots.names import DEFAULT_TIMEOUT, LEVELS
from golfcli.bots.roster import BotSpec
from golfcli.engine.bits import COMPILED
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter

# Greedy moves on the compiled engine that make a batch of about a tenth of a second.
_TURNS_A_BATCH = 200_000
_SLOWDOWN = {"random": 10, "casual": 2, "greedy": 1} | dict.fromkeys(LEVELS, 70)
_OUTSIDE_SLOWDOWN = 500
_RECORDING_SLOWDOWN = 30
_LEAST_BATCHES = 16


@dataclass(frozen=True)
class Lineup:
    """One rule set with its players."""

    rules: Rules
    players: tuple[BotSpec, ...]
    weights: Weights | None = None
    # Whether to note which of its rules come into play.
    is_watched: bool = False

    @property
    def rotations(self) -> int:
        return 1 if len(set(self.players)) == 1 else len(self.players)

    def effort(self) -> int:
        """Roughly what one sample costs, in greedy turns."""
        holes = min(self.rules.game.holes_for(len(self.players)) or 10, 1000)
        slowdown = sum(_SLOWDOWN.get(str(player), _OUTSIDE_SLOWDOWN) for player in self.players)
        return self.rotations * holes * self.rules.layout.cells * slowdown


def prepare(rules: Rules, players: list[BotSpec], reporter: Reporter) -> Lineup:
    """Check a line-up, and let its expert learn here, once, rather than in every worker."""
    check_seating(rules, len(players))
    has_expert = any(player in LEVELS for player in players)
    weights = weights_for(Variant(rules), len(players), reporter) if has_expert else None
    return Lineup(rules, tuple(players), weights)


@dataclass(frozen=True)
class Plan:
    """Every line-up plays the same samples."""

    lineups: tuple[Lineup, ...]
    samples: int
    seed: int
    timeout: float = DEFAULT_TIMEOUT
    records: bool = False
    identity: str = field(default_factory=lambda: secrets.token_hex(8))

    def batch_size(self) -> int:
        effort = sum(lineup.effort() for lineup in self.lineups)
        effort *= (_RECORDING_SLOWDOWN if self.records else 1) * (1 if COMPILED else 50)
        return max(1, min(_TURNS_A_BATCH // effort, -(-self.samples // _LEAST_BATCHES)))

    def is_brief(self) -> bool:
        """Whether starting workers would take longer than the games."""
        effort = sum(lineup.effort() for lineup in self.lineups) * self.samples
        return self.samples == 1 or (COMPILED and effort < _TURNS_A_BATCH // 4)


def samples_for(games: int, lineup: Lineup) -> int:
    return -(-games // lineup.rotations)
