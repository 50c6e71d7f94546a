"""Bots from Python: the built-in ones as functions, advice, and simulation."""

import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from golfcli.api.arguments import (
    RulesLike,
    model_for,
    rules_from,
    seats_from,
    seed_from,
    variant_from,
    whole_number,
)
from golfcli.bots.base import Bot
from golfcli.bots.names import BOTS, DEFAULT_BOT, DEFAULT_TIMEOUT, bot_spelling
from golfcli.bots.roster import BotSpec, check_bot, make_bot
from golfcli.coach.plans import Hint, Planner, require_move
from golfcli.engine.seating import fewest_players
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.protocol import Turn
from golfcli.positions.rebuild import position_of
from golfcli.progress import Reporter
from golfcli.simulation.plan import Plan, prepare, samples_for
from golfcli.simulation.report import Report, report
from golfcli.simulation.runner import run
from golfcli.words import listed, quoted, suggestion


def built_in(name: str, variant: Variant, players: int) -> Bot:
    if bot_spelling(name) not in BOTS:
        raise InputError(
            f"there is no built-in bot {quoted(name)}.{suggestion(name, BOTS)} They are "
            f"{listed(BOTS)}."
        )
    return make_bot(
        bot_spelling(name), variant, lambda: model_for(variant, players), DEFAULT_TIMEOUT
    )


class _BuiltInFunction:
    """A class rather than a closure, so that it can be pickled for another process."""

    def __init__(self, name: str, rules: RulesLike, players: SupportsIndex | None) -> None:
        self.__name__ = name
        self._variant = variant_from(rules)
        self._players = seats_from(players, self._variant.rules)
        self._bot = built_in(name, self._variant, self._players)

    def __call__(self, turn: Turn) -> str:
        view = position_of(turn, self._variant).view
        require_move(view)
        if view.players != self._players:
            raise InputError(f"this bot was made for {self._players} players, not {view.players}")
        self._bot.start_game(view, zlib.crc32(json.dumps(turn, sort_keys=True).encode()), 0)
        return self._bot.choose(view).text

    def __reduce__(self) -> tuple[Any, ...]:
        return bot, (self.__name__, self._variant.rules, self._players)


def bot(
    name: str, rules: RulesLike = None, players: SupportsIndex | None = None
) -> Callable[[Turn], str]:
    """A built-in bot as a function from a `Turn` to a move.

    The same turn always gets the same move: `random` and `casual` take their luck from it.
    """
    return _BuiltInFunction(name, rules, players)


def hint(turn: Turn, rules: RulesLike = None) -> list[Hint]:
    """Every legal move, the best first, as `golf hint --json` lists them."""
    variant = variant_from(rules)
    view = position_of(turn, variant).view
    require_move(view)
    return Planner(model_for(variant, view.players), view).hints()


def simulate(
    bots: Sequence[BotSpec] | None = None,
    rules: RulesLike = None,
    games: SupportsIndex = 1000,
    seed: SupportsIndex | None = None,
    jobs: SupportsIndex = 1,
) -> Report:
    """Play games and return what `golf simulate --json` prints.

    A bot is a name, or a function from a `Turn` to one of its legal moves. If the function has an
    `on_start` or `on_score` attribute, that is called with the protocol's message. With several
    `jobs`, define the function at the top level of a module.
    """
    games, jobs = whole_number(games, "games"), whole_number(jobs, "jobs")
    if games < 1 or jobs < 1:
        raise InputError("games and jobs must be at least 1")
    loaded = rules_from(rules)
    bots = [DEFAULT_BOT] * fewest_players(loaded) if bots is None else bots
    for each in bots:
        check_bot(each)
    lineup = prepare(loaded, list(bots), Reporter())
    outcome = run(Plan((lineup,), samples_for(games, lineup), seed_from(seed)), Reporter(), jobs)
    if outcome.is_partial:
        raise KeyboardInterrupt
    return report(outcome)
