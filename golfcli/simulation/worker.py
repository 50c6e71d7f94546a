"""Playing one batch, wherever it runs. A worker keeps its bots from one batch to the next."""

import threading
from functools import cache
from typing import NamedTuple

from golfcli.bots.base import Bot
from golfcli.bots.expert.model import Model
from golfcli.bots.roster import make_bot, player_name
from golfcli.engine.aliases import REFEREE
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.records.writer import header, line_of, record_lines
from golfcli.simulation.batch import Arena, play_samples
from golfcli.simulation.estimates import Sums
from golfcli.simulation.occurrences import Watcher
from golfcli.simulation.plan import Lineup, Plan


class Batch(NamedTuple):
    tally: Sums
    record: str


def _record_holes(arena: Arena, lineup: Lineup, seed: int, lines: list[str]) -> None:
    names = [player_name(player) for player in lineup.players]
    first_line, referee = header(lineup.rules, names, seed), View(arena.game, REFEREE)

    def record_hole() -> None:
        if referee.hole_number() == 1:
            seated = [names[arena.player_at(seat)] for seat in range(len(names))]
            lines.append(line_of(first_line | {"players": seated, "game": arena.sample}))
        lines.extend(record_lines(referee))

    arena.after_hole = record_hole


class _WorkerState:
    def __init__(self, plan: Plan) -> None:
        self.bots: list[Bot] = []
        self.lines: list[str] = []
        self.watchers: list[Watcher] = []
        self.arenas = [self._arena(lineup, plan) for lineup in plan.lineups]

    def _arena(self, lineup: Lineup, plan: Plan) -> Arena:
        variant = Variant(lineup.rules)

        @cache
        def model() -> Model:
            assert lineup.weights is not None
            return lineup.weights.model(variant, len(lineup.players))

        bots = [make_bot(player, variant, model, plan.timeout) for player in lineup.players]
        self.bots += bots
        arena = Arena(variant, bots, lineup.rotations)
        if plan.records:
            _record_holes(arena, lineup, plan.seed, self.lines)
        elif lineup.is_watched:
            self.watchers.append(Watcher(View(arena.game, REFEREE)))
            arena.after_hole = self.watchers[-1].look
        return arena


_states: dict[tuple[str, int], _WorkerState] = {}


def run_batch(plan: Plan, start: int, stop: int) -> Batch:
    key = plan.identity, threading.get_ident()
    if key not in _states:
        _states[key] = _WorkerState(plan)
    state = _states[key]
    state.lines.clear()
    sums, products = play_samples(state.arenas, plan.seed, start, stop)
    histograms = [[each.take() for each in arena.histograms] for arena in state.arenas]
    record = "".join(f"{line}\n" for line in state.lines)
    came_up = [set(each.seen) for each in state.watchers]
    return Batch(Sums(stop - start, sums, products, histograms, came_up), record)


def release(identity: str, thread: int | None = None) -> None:
    """Stop the bots that this process, or one thread of it, keeps for a plan."""
    for key in list(_states):
        if key[0] == identity and thread in (None, key[1]) and (state := _states.pop(key, None)):
            for bot in state.bots:
                bot.close()
