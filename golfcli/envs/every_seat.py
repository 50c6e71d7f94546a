"""The PettingZoo environment."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from golfcli.engine.rules import Rules
from golfcli.envs.episodes import RENDER_MODES, Episodes


class GolfEnv(Episodes, AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {"name": "golf_v0", "render_modes": RENDER_MODES}

    def __init__(self, rules: Rules, players: int, render_mode: str | None) -> None:
        super().__init__(rules, players, render_mode)
        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        count = len(self.actions)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in self._seats
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._observation_box(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self._seats
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """As is usual for an environment, a copy is a new one that has yet to be reset."""
        return type(self), (self.rules, len(self._seats), self.render_mode)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        self._start(seed)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._mover()]

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._views[self._seats[agent]]
        return {
            "observation": self._observer.observe(view),
            "action_mask": self._actions.mask(view),
        }

    def step(self, action: SupportsIndex) -> None:
        """An illegal action raises `IllegalMoveError`, and changes nothing."""
        if self.agents and self._game.scorecard.over:
            self._was_dead_step(action)
            return
        scores = self._play(self._actions.move(self._mover(), action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.infos[self.agent_selection] = {}
        self._clear_rewards()
        if scores:
            for agent, seat in self._seats.items():
                self.rewards[agent] = self._reward(scores, seat)
                self.infos[agent] = self._standing(scores)
            self._accumulate_rewards()
        if self._game.scorecard.over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[self._mover()]

    def close(self) -> None:
        pass
