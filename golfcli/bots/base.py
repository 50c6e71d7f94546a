"""What every bot can do."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.rng import BOT_STREAM, Rng, fold_seed
from golfcli.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    def start_game(self, view: View, seed: int, game: int) -> None:
        pass

    def choose(self, view: View) -> Move:
        raise NotImplementedError

    def end_hole(self, view: View) -> None:
        pass

    def close(self) -> None:
        pass


def play_out(game: GameState, bot: Bot) -> None:
    """Let one bot play every seat to the end of the hole."""
    views = vec[View]([View(game, seat) for seat in range(game.players)])
    for view in views:
        bot.start_game(view, game.seed, game.number)
    while game.hole.phase is not Phase.OVER:
        game.play(bot.choose(views[game.hole.to_move]))


class Dice:
    """Random numbers keyed by the seed and the move's number, so undo and resume repeat them."""

    def __init__(self) -> None:
        self._rng: Final = Rng()
        self._seed: i64 = 0
        self._game: i64 = 0

    def start_game(self, seed: int, game: int) -> None:
        self._seed = fold_seed(seed)
        self._game = game

    def at(self, view: View) -> Rng:
        self._rng.start(self._seed, self._game, view.hole_number(), BOT_STREAM, view.move_count())
        return self._rng

    def for_round(self, view: View) -> Rng:
        """The same numbers for all of a seat's moves, from the end of one turn to the next's."""
        step = -1 - view.seat - view.players * view.turns_taken(view.seat)
        self._rng.start(self._seed, self._game, view.hole_number(), BOT_STREAM, step)
        return self._rng
