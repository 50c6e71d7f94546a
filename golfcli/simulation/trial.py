"""A few quick holes, to find rules under which a hole could be closed and yet seldom is."""

import time
from collections.abc import Iterator

from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import NOBODY
from golfcli.engine.game import GameState
from golfcli.engine.phases import Phase
from golfcli.engine.rules import Rules
from golfcli.engine.seating import deck_shortage, player_counts
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.rulefile.inheritance import Provenance
from golfcli.rulefile.warnings import warnings
from golfcli.words import counted

_HOLES = 20
# Rules that are very slow to score get no verdict.
_MOST_SECONDS = 5.0


def all_warnings(rules: Rules, provenance: Provenance) -> list[str]:
    """Those that reading the rules gives, and then the trial's."""
    return [*warnings(rules, provenance), *_closing_warnings(rules)]


def _closing_warnings(rules: Rules) -> Iterator[str]:
    """For the smallest table and the largest."""
    counts = [each for each in player_counts(rules) if not deck_shortage(rules, each)]
    variant, deadline = Variant(rules), time.monotonic() + _MOST_SECONDS
    for players in sorted({counts[0], counts[-1]}):
        try:
            unclosed = _unclosed_holes(variant, players, deadline)
        except (InputError, TimeoutError):
            return
        if 2 * len(unclosed) > _HOLES:
            limit = counted(rules.end.turn_limit, "turn")
            cause = f"end.turn_limit stopped them after {limit} each"
            if 2 * sum(unclosed) < len(unclosed):
                cause = "the stock ran out first"
            yield (
                f"holes seldom close with {players} players. In a trial, nobody closed "
                f"{len(unclosed)} of {_HOLES}: {cause}."
            )
            return


def _unclosed_holes(variant: Variant, players: int, deadline: float) -> list[bool]:
    """For each, whether it was the turn limit that ended it."""
    game, unclosed = GameState(variant, players), []
    seats = [(Greedy(variant), View(game, seat)) for seat in range(players)]
    for number in range(_HOLES):
        game.start(0, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            if time.monotonic() > deadline:
                raise TimeoutError
            bot, view = seats[game.hole.to_move]
            game.play(bot.choose(view))
        if game.hole.closer == NOBODY:
            unclosed.append(game.hole.hit_turn_limit())
    return unclosed
