"""Bots that are not part of golf: a program that speaks the protocol, or a Python function."""

import json
from collections.abc import Callable
from typing import NoReturn

from golfcli.bots.base import Bot
from golfcli.bots.program import Program, ProgramError
from golfcli.engine.moves import MOVE_BY_TEXT, Move
from golfcli.engine.view import View
from golfcli.errors import BotError
from golfcli.notation.protocol import Turn, TurnTeller, score_message, start_message
from golfcli.words import listed, quoted

BotFunction = Callable[[Turn], str]


class _OutsideBot(Bot):
    def __init__(self, name: str, is_seed_secret: bool = False) -> None:
        self._name = name
        self._is_seed_secret = is_seed_secret
        self._teller = TurnTeller()
        self._seed = 0
        self._game = 0

    def start_game(self, view: View, seed: int, game: int) -> None:
        self._teller = TurnTeller()
        self._seed, self._game = seed, game

    def choose(self, view: View) -> Move:
        turn = self._teller.next_turn(view)
        legal = list(turn["legal"])
        answer = self._answer(turn, view)
        if answer not in legal:
            self._fail(view, f"answered {quoted(str(answer))}, but may only {listed(legal, 'or')}")
        return MOVE_BY_TEXT[answer]

    def _answer(self, turn: Turn, view: View) -> str:
        raise NotImplementedError

    def _fail(self, view: View, fault: str) -> NoReturn:
        deal = "" if self._is_seed_secret else f"seed {self._seed}, deal {self._game + 1}, "
        where = f"{deal}seat {view.seat}"
        if view.hole_number():
            cards = " ".join(view.variant.pack.spell(view.layout(view.seat)))
            where += f", hole {view.hole_number()}, move {view.move_count() + 1}, its cards {cards}"
        raise BotError(f"the bot {quoted(self._name, 200)} {fault} ({where})") from None


class FunctionBot(_OutsideBot):
    """A function that has an `on_start` or `on_score` attribute is sent those messages too."""

    def __init__(self, function: BotFunction) -> None:
        super().__init__(function_name(function))
        self._function = function

    def start_game(self, view: View, seed: int, game: int) -> None:
        super().start_game(view, seed, game)
        if on_start := getattr(self._function, "on_start", None):
            on_start(start_message(view))

    def end_hole(self, view: View) -> None:
        if on_score := getattr(self._function, "on_score", None):
            on_score(score_message(view))

    def _answer(self, turn: Turn, view: View) -> str:
        return self._function(turn)


def function_name(function: BotFunction) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


class ProgramBot(_OutsideBot):
    def __init__(self, name: str, command: list[str], timeout: float, is_seed_secret: bool) -> None:
        super().__init__(name, is_seed_secret)
        self._program = Program(command, timeout)

    def start_game(self, view: View, seed: int, game: int) -> None:
        super().start_game(view, seed, game)
        self._exchange(view, start_message(view))

    def end_hole(self, view: View) -> None:
        self._exchange(view, score_message(view))

    def _answer(self, turn: Turn, view: View) -> str:
        return self._exchange(view, turn, expects_answer=True)

    def _exchange(self, view: View, message: object, expects_answer: bool = False) -> str:
        try:
            return self._program.exchange(json.dumps(message), expects_answer)
        except ProgramError as error:
            self._fail(view, str(error))

    def close(self) -> None:
        self._program.close()
