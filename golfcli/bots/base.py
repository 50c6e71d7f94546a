"""What every bot can do."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from golfcli.engine.rng import BOT_STREAM, Rng, fold_seed
from golfcli.engine.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    def start_game(self, view: View, seed: int, game: int) -> None:
        pass

    def choose(self, view: View) -> i64:
        raise NotImplementedError

    def end_hole(self, view: View) -> None:
        pass

    def close(self) -> None:
        pass


class Dice:
    """Luck that depends only on the position, so that undo and resume change no bot's play."""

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
