"""The bot that plays by chance alone."""

from typing import Final

from golfcli.bots.base import Bot, Dice
from golfcli.engine.moves import Move
from golfcli.engine.view import View


class RandomBot(Bot):
    """Makes each legal move with equal chance."""

    def __init__(self) -> None:
        self._dice: Final = Dice()

    def start_game(self, view: View, seed: int, game: int) -> None:
        self._dice.start_game(seed, game)

    def choose(self, view: View) -> Move:
        legal = view.legal_moves()
        return legal[self._dice.at(view).below(len(legal))]
