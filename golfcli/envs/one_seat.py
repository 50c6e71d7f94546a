"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from golfcli.api.arguments import model_for, whole_number
from golfcli.bots.base import Bot
from golfcli.bots.names import DEFAULT_TIMEOUT, bot_spelling
from golfcli.bots.roster import BotSpec, check_bot, make_bot
from golfcli.engine.rules import Rules
from golfcli.envs.episodes import RENDER_MODES, Episodes, Scores
from golfcli.envs.observation import Vector
from golfcli.errors import IllegalMoveError, InputError

_ILLEGAL_REWARD = -1.0
# So that an agent which ignores the mask cannot stall for ever.
_MOST_ILLEGAL_IN_A_ROW = 100
_MOST_GAMES_WITHOUT_A_MOVE = 100


class _MaskedDiscrete(gymnasium.spaces.Discrete):
    """Its `sample` also takes a mask of booleans, which is what `action_masks` gives."""

    def sample(self, mask: NDArray[Any] | None = None, *rest: Any, **options: Any) -> np.int64:
        return super().sample(None if mask is None else mask.astype(np.int8), *rest, **options)


class VersusEnv(Episodes, gymnasium.Env[Vector, SupportsIndex]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules, opponents: list[BotSpec], render_mode: str | None) -> None:
        super().__init__(rules, len(opponents) + 1, render_mode)
        self.opponents = [
            bot_spelling(each) if isinstance(each, str) else each for each in opponents
        ]
        for each in self.opponents:
            check_bot(each)
        variant, players = self._game.variant, self._game.players
        self._bots = [
            make_bot(each, variant, lambda: model_for(variant, players), DEFAULT_TIMEOUT)
            for each in self.opponents
        ]
        self.seat = 0
        self.observation_space = self._observation_box()
        self.action_space = _MaskedDiscrete(len(self.actions))
        self._seated: dict[int, Bot] = {}
        self._illegal_in_a_row = 0
        self._unpaid = 0.0
        self._info: dict[str, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """As is usual for an environment, a copy is a new one that has yet to be reset."""
        return type(self), (self.rules, self.opponents, self.render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """The agent's seat is drawn at random, unless the options have a `seat`."""
        seed = None if seed is None else whole_number(seed, "the seed")
        super().reset(seed=seed)
        game = self._game
        seat = (options or {}).get("seat", self.np_random.integers(game.players))
        if seat not in range(game.players):
            raise InputError(f"there is no seat {seat!r}")
        self.seat = int(seat)
        self._seated = {(self.seat + n) % game.players: bot for n, bot in enumerate(self._bots, 1)}
        for attempt in range(_MOST_GAMES_WITHOUT_A_MOVE):
            self._start(None if attempt else seed)
            self._illegal_in_a_row, self._unpaid = 0, 0.0
            for seat, bot in self._seated.items():
                bot.start_game(self._views[seat], game.seed, game.number)
            self._let_bots_play()
            if not game.scorecard.over:
                return self._observe(), self._take_info()
        raise InputError(f"under these rules, games end before seat {self.seat} has a move")

    def step(self, action: SupportsIndex) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids changes nothing. The info's `illegal` says why."""
        move = self._actions.move(self._mover(), action)
        try:
            scores = self._play(move)
        except IllegalMoveError as error:
            self._illegal_in_a_row += 1
            is_stalled = self._illegal_in_a_row >= _MOST_ILLEGAL_IN_A_ROW
            return self._observe(), _ILLEGAL_REWARD, False, is_stalled, {"illegal": str(error)}
        self._count(scores)
        self._let_bots_play()
        earned, self._unpaid, self._illegal_in_a_row = self._unpaid, 0.0, 0
        return self._observe(), earned, self._game.scorecard.over, False, self._take_info()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._actions.mask(self._views[self.seat]).astype(bool)

    def close(self) -> None:
        for bot in self._bots:
            bot.close()

    def _observe(self) -> Vector:
        return self._observer.observe(self._views[self.seat])

    def _take_info(self) -> dict[str, Any]:
        info, self._info = self._info, {}
        return info

    def _let_bots_play(self) -> None:
        while not self._game.scorecard.over and (seat := self._mover()) != self.seat:
            self._count(self._play(self._seated[seat].choose(self._views[seat])))

    def _count(self, scores: Scores | None) -> None:
        if scores:
            self._unpaid += self._reward(scores, self.seat)
            self._info = self._standing(scores)

    def _end_hole(self) -> None:
        for seat, bot in self._seated.items():
            bot.end_hole(self._views[seat])
