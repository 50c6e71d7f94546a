"""The session that holds the cards: it keeps the record, saves it, and takes moves back."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from golfcli.bots.seats import people_among, shown_names
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.identity import Identity
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.writer import Recorder, identified, line_of
from golfcli.table.journal import result_of
from golfcli.table.session import Session


class RecordedMove(NamedTuple):
    seat: int
    text: str
    line: int


class RecordedSession(Session):
    """It never waits: whoever has a move submits it.

    A new game, a resumed one and an undo all start by replaying the record, and make new views.
    """

    def __init__(self, lines: Sequence[str], people: Sequence[int] = ()) -> None:
        """By default, `people` are the seats whose names are not bots'."""
        self._chosen_people = list(people)
        # Each hole's cards, so that an undo across a deal cannot change them.
        self._deals: dict[int, list[int]] = {}
        self.identity: Identity | None = None
        self._header: dict[str, Any] = {}
        self._load(lines)

    def identify(self, identity: Identity) -> None:
        """From now on, each change is stamped in the record's first line."""
        self.identity = identity
        self._header = identified(self._header, identity)
        self.lines[0] = line_of(self._header)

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
        self.scores = []
        replay.observers.append(self._take_note)

    def _take_note(self) -> None:
        if self.is_between_holes:
            self.result = result_of(self.onlooker, self.names)
            self.scores.append(self.result.scores)
        elif self.onlooker.move_count() == 0:
            self._deals[self.hole_number] = self._referee.shuffled(0)

    def close(self) -> None:
        if self.save_file:
            self.save_file.close()

    @property
    def position(self) -> str:
        return f"{self.undos}.{len(self.lines)}"

    @property
    def open_seats(self) -> Collection[int]:
        return range(len(self.players))

    def frozen_view(self, seat: int) -> View:
        """One that later moves do not change. At a chance to snap, all before the seat pass."""
        trial = self._game.copy()
        while trial.hole.phase is Phase.SNAP and trial.hole.to_move != seat:
            trial.play(move_of(Verb.PASS))
        return View(trial, seat)

    def snap_choices(self) -> dict[int, list[Move]]:
        """For each seat that has yet to be asked, what it may do if all before it pass."""
        trial = self._game.copy()
        view, choices = View(trial, ONLOOKER), {}
        while view.phase() is Phase.SNAP:
            choices[view.to_move()] = view.legal_moves()
            trial.play(move_of(Verb.PASS))
        return choices

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        if self.is_over or not self.is_between_holes:
            raise IllegalMoveError("it is not time to deal")
        self._game.deal(stacked or self._deals.get(self.hole_number + 1))
        self._after_change()

    def submit(self, seat: int, move: Move, *further: Move, by_bot: bool = False) -> None:
        moves = move, *further
        self._require_mover(seat)
        # The engine refuses a lone move whole. Only several need trying on a copy first.
        if further:
            for _ in self.rehearse(seat, moves):
                pass
        for each in moves:
            self._game.play(each)
        self._after_change(is_auto=by_bot and seat in self.people)

    def _after_change(self, is_auto: bool = False) -> None:
        self._take_note()
        self.lines += self._recorder.new_lines(is_auto)
        self._save_change(only_grew=True)

    def last_move(self, seats: Collection[int], besides: Collection[str] = ()) -> RecordedMove:
        for line in reversed(range(1, len(self.lines))):
            event: dict[str, Any] = json.loads(self.lines[line])
            if event["event"] == "move" and event["seat"] in seats and event["move"] not in besides:
                return RecordedMove(event["seat"], event["move"], line)
        raise InputError("there is no move to take back yet")

    def undo(self) -> str:
        return self.take_back(self.last_move(self.people))

    def take_back(self, move: RecordedMove) -> str:
        header = line_of(self._header | {"undos": self.undos + 1})
        self._load([header, *self.lines[1 : move.line]])
        self._save_change(only_grew=False)
        return f"Took back '{move.text}'."

    def _save_change(self, only_grew: bool) -> None:
        if self.identity:
            self.identify(self.identity.touched())
        if self.save_file:
            self.save_file.write(self.lines, only_grew)
