"""One game at the table: its seats, its record, and taking moves back."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from golfcli.bots.seats import people_among, shown_names
from golfcli.display.scores import Standings
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.saves import SaveFile
from golfcli.records.writer import Recorder, line_of
from golfcli.table.journal import HoleResult, result_of


class Session:
    """It holds the cards and hands out views. It never waits: whoever has a move submits it.

    A new game, a resumed one and an undo all start by replaying the record, and make new views.
    """

    def __init__(self, lines: Sequence[str], people: Sequence[int] = ()) -> None:
        """By default, `people` are the seats whose names are not bots'."""
        self._chosen_people = list(people)
        self.save_file: SaveFile | None = None
        # Each hole's cards, so that an undo across a deal cannot change them.
        self._deals: dict[int, list[int]] = {}
        self._load(lines)

    def _load(self, lines: Sequence[str]) -> None:
        replay = next(read_games(lines, on_start=self._attach))
        self._header = replay.header
        self.seed, self.number, self.undos = replay.seed, replay.number, replay.undos
        self.lines = replay.whole_lines()
        self._recorder = Recorder(self._referee)

    def _attach(self, replay: Replay) -> None:
        self._game = game = replay.game
        self._referee = View(game, REFEREE)
        self.onlooker = View(game, ONLOOKER)
        self.views = [View(game, seat) for seat in range(game.players)]
        self.variant = game.variant
        self.players: list[str] = replay.players
        self.names = shown_names(self.players)
        self.people = self._chosen_people or people_among(self.players)
        self.results: list[HoleResult] = []
        replay.observers.append(self._take_note)

    def _take_note(self) -> None:
        if self.is_between_holes:
            self.results.append(result_of(self.onlooker, self.names))
        elif self.onlooker.move_count() == 0:
            self._deals[self.hole_number] = self._referee.shuffled(0)

    def close(self) -> None:
        if self.save_file:
            if self.save_file.is_current:
                self.save_file.file_as(is_finished=self.is_over)
            self.save_file.close()

    @property
    def is_over(self) -> bool:
        return self.onlooker.scorecard.over

    @property
    def is_between_holes(self) -> bool:
        return self.onlooker.phase() is Phase.OVER

    @property
    def hole_number(self) -> int:
        return self.onlooker.hole_number()

    @property
    def to_move(self) -> int:
        return self.onlooker.to_move()

    @property
    def has_secrets(self) -> bool:
        """Whether people who share the screen can have cards that the others must not see."""
        return len(self.people) > 1 and self.variant.procedure.has_secrets

    def standings(self) -> Standings:
        holes = [result.scores for result in self.results]
        return Standings(self.names, holes, list(self.onlooker.scorecard.totals))

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        if self.is_over or not self.is_between_holes:
            raise IllegalMoveError("it is not time to deal")
        self._game.deal(stacked or self._deals.get(self.hole_number + 1))
        self._after_change()

    def submit(self, seat: int, move: Move, *further: Move, by_bot: bool = False) -> None:
        """Make a seat's move, and any further ones of its turn: all, or none if one is refused.

        The record marks a move that a bot makes for a person.
        """
        moves = move, *further
        self._require_mover(seat)
        # The engine refuses a lone move whole. Only several need trying on a copy first.
        if further:
            for _ in self.rehearse(seat, moves):
                pass
        for each in moves:
            self._game.play(each)
        self._after_change(is_auto=by_bot and seat in self.people)

    def rehearse(self, seat: int, moves: Sequence[Move]) -> Iterator[tuple[View, Move]]:
        """Try moves on a copy. Each legal one is yielded with the seat's view just before it."""
        self._require_mover(seat)
        copy = self._game.copy()
        before = copy.hole.to_move, copy.hole.turns
        for move in moves:
            if (copy.hole.to_move, copy.hole.turns) != before:
                raise IllegalMoveError("that is more than you can do now: give one step fewer")
            require_legal(copy.hole, move)
            yield View(copy, seat), move
            copy.play(move)

    def _require_mover(self, seat: int) -> None:
        if seat != self.to_move and not self.is_between_holes:
            raise IllegalMoveError(f"it is {self.names[self.to_move]}'s move")

    def _after_change(self, is_auto: bool = False) -> None:
        self._take_note()
        self.lines += self._recorder.new_lines(is_auto)
        self.save()

    def undo(self) -> str:
        """Take back the last move that a person made, and all since. Returns that move."""
        for index in reversed(range(1, len(self.lines))):
            event: dict[str, Any] = json.loads(self.lines[index])
            if event["event"] == "move" and event["seat"] in self.people:
                header = line_of(self._header | {"undos": self.undos + 1})
                self._load([header, *self.lines[1:index]])
                if self.save_file:
                    self.save_file.rewrite(self.lines)
                return str(event["move"])
        raise InputError("there is no move to take back yet")

    def save(self) -> None:
        if self.save_file:
            self.save_file.append(self.lines)
