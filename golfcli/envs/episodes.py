"""What the two environments share: one game after another, in numbers."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from golfcli.api.arguments import seats_from, seed_from, variant_from, whole_number
from golfcli.engine.aliases import NOBODY, ONLOOKER
from golfcli.engine.game import GameState
from golfcli.engine.moves import MOVES, Move, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.rules import Rules
from golfcli.engine.settlement import scores_or_none
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.envs.observation import Observer, Vector
from golfcli.errors import IllegalMoveError, InputError
from golfcli.notation.protocol import Turn, turn_message

RENDER_MODES = ["ansi"]
# A hole's, with None for a seat that was not dealt in.
Scores = list[int | None]


class Actions:
    def __init__(self, variant: Variant, players: int) -> None:
        # As seat 0 would make them.
        moves = [
            move
            for move in MOVES
            if move.verb in variant.procedure.verbs
            and move.seat < players
            and move.cell < variant.capacity
        ]
        self.names = [
            move.text if move.seat == NOBODY else move.text.replace(" ", " +") for move in moves
        ]
        self._moves = [[_from(seat, move, players) for move in moves] for seat in range(players)]
        self._numbers = [{move.text: n for n, move in enumerate(each)} for each in self._moves]

    def move(self, seat: int, action: SupportsIndex) -> Move:
        number = whole_number(action, "an action")
        if not 0 <= number < len(self.names):
            raise IllegalMoveError(f"actions are 0 to {len(self.names) - 1}, not {number}")
        return self._moves[seat][number]

    def number(self, seat: int, move: str) -> int:
        if move not in self._numbers[seat]:
            raise IllegalMoveError(f"{move!r} is not a move under these rules")
        return self._numbers[seat][move]

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = np.zeros(len(self.names), np.int8)
        if view.to_move() == view.seat:
            numbers = self._numbers[view.seat]
            mask[[numbers[move.text] for move in view.legal_moves()]] = 1
        return mask


def _from(seat: int, move: Move, players: int) -> Move:
    if move.seat == NOBODY:
        return move
    return move_of(move.verb, move.cell, (seat + move.seat) % players)


class Episodes:
    """An episode is a whole game."""

    def __init__(self, rules: Rules, players: int, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        variant = variant_from(rules)
        self.rules = rules
        self.render_mode = render_mode
        self._game = GameState(variant, seats_from(players, rules))
        self._views = [View(self._game, seat) for seat in range(players)]
        self._actions, self._observer = Actions(variant, players), Observer(variant, players)
        self.actions = self._actions.names
        self.kinds = self._observer.kinds

    def parts(self, observation: Vector) -> dict[str, Vector]:
        """The named parts of an observation, or of a batch of them."""
        return self._observer.parts(observation)

    def turn(self) -> Turn:
        """What the seat to move knows, as `golfcli.bot` and `golfcli.hint` take it."""
        return turn_message(self._views[self._mover()], 0)

    def action_for(self, move: str) -> int:
        """The action by which the seat to move makes a move such as `"swap 3"`."""
        return self._actions.number(self._mover(), move)

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        if self.render_mode is None:
            return None
        view = View(self._game, ONLOOKER)
        rows = {f"seat {seat}": view.layout(seat) for seat in view.seats()}
        rows["discard"] = view.discards()[-1:]
        spell = view.variant.pack.spell
        return "".join(f"{name}: {' '.join(spell(cards))}\n" for name, cards in rows.items())

    def _observation_box(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (self._observer.size,), np.float32)

    def _start(self, seed: SupportsIndex | None) -> None:
        """Without a seed, the next game of the last seed."""
        game = self._game
        if seed is None and game.hole_number:
            game.start(game.seed, game.number + 1)
        else:
            game.start(seed_from(seed))
        game.deal()

    def _mover(self) -> int:
        if self._game.hole.phase is Phase.OVER:
            raise IllegalMoveError("no game is in play: call reset()")
        return self._game.hole.to_move

    def _play(self, move: Move) -> Scores | None:
        """The hole's scores, if the move ends it. The next hole is then dealt."""
        game = self._game
        game.play(move)
        if game.hole.phase is not Phase.OVER:
            return None
        scores = scores_or_none(game.settlement.scores)
        self._end_hole()
        if not game.scorecard.over:
            game.deal()
        return scores

    def _end_hole(self) -> None:
        """Called while the finished hole is still on the table."""

    def _standing(self, scores: Scores) -> dict[str, Any]:
        return {"scores": list(scores), "totals": list(self._game.scorecard.totals)}

    def _reward(self, scores: Scores, seat: int) -> float:
        # A plain minus would make a tie -0.0.
        return 0.0 - self._game.scorecard.sides.margins(scores)[seat]
