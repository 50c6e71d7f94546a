"""One game at the table: its seats, its record, and taking moves back."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from golfcli.bots.base import Bot
from golfcli.bots.names import is_bot
from golfcli.bots.seats import shown_names
from golfcli.display.scores import Standings
from golfcli.engine.game import GameState, Listener
from golfcli.engine.moves import OVER
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.saves import SaveFile
from golfcli.records.writer import Recorder, line_of
from golfcli.table.journal import Journal


class _Deals(Listener):
    """Remembers each hole's cards, so that an undo across a deal cannot change them."""

    def __init__(self) -> None:
        self.by_hole: dict[int, list[int]] = {}

    def dealt(self, game: GameState) -> None:
        self.by_hole[game.hole_number] = game.dealt_order()


class Session:
    """The record is the state: a new game, a resumed one and an undo all start by replaying it."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.save_file: SaveFile | None = None
        self.bots: dict[int, Bot] = {}
        self._deals = _Deals()
        self._load(lines)

    def _load(self, lines: Sequence[str]) -> None:
        def listen(replay: Replay) -> None:
            self.names = shown_names(replay.players)
            self.journal = Journal(self.names)
            replay.game.listeners.extend([self.journal, self._deals])

        self._replay = next(read_games(lines, on_start=listen))
        self.game = self._replay.game
        self.players: list[str] = self._replay.players
        self.people = [seat for seat, player in enumerate(self.players) if not is_bot(player)]
        self.seed = self._replay.seed
        self.undos = self._replay.undos
        self.lines = self._replay.whole_lines()
        self.views = [View(self.game, seat) for seat in range(self.game.players)]
        self.game.listeners.append(Recorder(self.lines))

    def seat_bots(self, make: Callable[[str], Bot]) -> None:
        for seat, player in enumerate(self.players):
            if is_bot(player):
                self.bots[seat] = make(player)
        self._start_bots()

    def _start_bots(self) -> None:
        for seat, bot in self.bots.items():
            self.start_bot(bot, seat)

    def start_bot(self, bot: Bot, seat: int) -> None:
        bot.start_game(self.views[seat], self.seed, self._replay.number)

    def close(self) -> None:
        for bot in self.bots.values():
            bot.close()
        if self.save_file:
            if self.is_over and self.save_file.is_current:
                self.save_file.retire()
            self.save_file.close()

    @property
    def is_over(self) -> bool:
        return self.game.scorecard.over

    @property
    def is_between_holes(self) -> bool:
        return self.game.hole.phase == OVER

    @property
    def to_move(self) -> int:
        return self.game.hole.seat

    @property
    def has_secrets(self) -> bool:
        """Whether people who share the screen can have cards that the others must not see."""
        rules = self.game.variant.rules
        return len(self.people) > 1 and (rules.setup.peek > 0 or rules.turn.place == "face-down")

    def standings(self) -> Standings:
        return Standings(self.names, self.journal.hole_scores(), list(self.game.scorecard.totals))

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        self.game.deal(stacked or self._deals.by_hole.get(self.game.hole_number + 1))
        self.save()

    def play_bot(self) -> None:
        self.play([self.bots[self.to_move].choose(self.views[self.to_move])])

    def play(self, steps: Sequence[int], before_each: Callable[[int], None] | None = None) -> None:
        """Make one player's steps: all of them, or none if one fails."""
        kept, seat, turns = len(self.lines), self.to_move, self.game.hole.turns
        try:
            for move in steps:
                if (self.to_move, self.game.hole.turns) != (seat, turns):
                    raise IllegalMoveError("that is more than you can do now: give one step fewer")
                if before_each and self.game.hole.is_legal(move):
                    before_each(move)
                self.game.play(move)
        except BaseException:
            if len(self.lines) > kept:
                self._load(self.lines[:kept])
            raise
        self.save()
        if self.is_between_holes:
            for bot_seat, bot in self.bots.items():
                bot.end_hole(self.views[bot_seat])

    def undo(self) -> str:
        """Take back the last move that a person made, and all since. Returns that move."""
        for index in reversed(range(1, len(self.lines))):
            event: dict[str, Any] = json.loads(self.lines[index])
            if event["event"] == "move" and event["seat"] in self.people:
                header = line_of(self._replay.header | {"undos": self.undos + 1})
                self._load([header, *self.lines[1:index]])
                if self.save_file:
                    self.save_file.rewrite(self.lines)
                self._start_bots()
                return str(event["move"])
        raise InputError("there is no move to take back yet")

    def save(self) -> None:
        if self.save_file:
            self.save_file.append(self.lines)
