"""The session that holds the cards: it keeps the record, saves it, and takes moves back."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from golfcli.bots.seats import people_among, shown_names
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.game import GameState
from golfcli.engine.moves import PASS, Move
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.identity import Identity
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.saves import SaveFile
from golfcli.records.writer import Recorder, identified, line_of
from golfcli.table.hole_result import result_of
from golfcli.table.session import Session
from golfcli.table.snap_answers import SnapAnswer, due_answers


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
        self.save_file: SaveFile | None = None
        self.begin_rematch: Callable[[], Session] | None = None
        self.void_snaps = []
        self._wants_rematch = False
        self._header: dict[str, Any] = {}
        self._load(lines)
        self.bots = {
            seat: each for seat, each in enumerate(self.players) if seat not in self.people
        }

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
        # Answers to a chance to snap, by seat, until the rules come to them.
        self._snap_answers: dict[int, SnapAnswer] = {}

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
            self.result = result_of(self.onlooker, self.names, self.scores)
            self.scores.append(self.result.scores)
        elif self.onlooker.move_count() == 0:
            self._deals[self.hole_number] = self._referee.shuffled(0)

    @property
    def position(self) -> str:
        return f"{self.undos}.{len(self.lines)}"

    @property
    def has_ended(self) -> bool:
        return self._wants_rematch

    def rematch(self) -> None:
        self._wants_rematch = True

    def next_game(self) -> Session | None:
        return self.begin_rematch() if self.begin_rematch else None

    def record(self) -> tuple[list[str], SaveFile | None]:
        return list(self.lines), self.save_file

    def _copy_for(self, seat: int) -> GameState:
        copy = self._game.copy()
        while copy.hole.phase is Phase.SNAP and copy.hole.to_move != seat:
            copy.play(PASS)
        return copy

    def frozen_view(self, seat: int) -> View:
        """A view that later moves do not change, for another thread."""
        return View(self._copy_for(seat), seat)

    def asked_seats(self) -> list[int]:
        copy, seats = self._game.copy(), []
        while copy.hole.phase is Phase.SNAP:
            seats.append(copy.hole.to_move)
            copy.play(PASS)
        return [seat for seat in seats or [self.to_move] if seat not in self._snap_answers]

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        if self.is_over or not self.is_between_holes:
            raise IllegalMoveError("it is not time to deal")
        self._game.deal(stacked or self._deals.get(self.hole_number + 1))
        self._after_change()

    def submit(self, seat: int, *moves: Move, by_bot: bool = False) -> None:
        if seat != self.to_move:
            if seat not in self.asked_seats():
                raise IllegalMoveError(f"it is {self.names[self.to_move]}'s move")
            self.hold_snap(seat, moves[0], by_bot)
            return
        # The engine refuses a single move without a change. Several are tried on a copy first.
        if len(moves) > 1:
            list(self.rehearse(seat, moves))
        self._play(moves, by_bot)
        self.settle_snaps()

    def hold_snap(self, seat: int, move: Move, by_bot: bool) -> None:
        """Check an answer to a chance to snap, and keep it for `settle_snaps`."""
        list(self.rehearse(seat, [move]))
        self._snap_answers[seat] = SnapAnswer(move, self.onlooker.event_count(), by_bot)

    def settle_snaps(self) -> None:
        for answer in due_answers(self._snap_answers, self.onlooker, self.void_snaps):
            self._play([answer.move], answer.by_bot)

    def _play(self, moves: Sequence[Move], by_bot: bool) -> None:
        is_auto = by_bot and self.to_move in self.people
        for move in moves:
            self._game.play(move)
        self._after_change(is_auto)

    def _after_change(self, is_auto: bool = False) -> None:
        self._take_note()
        self.lines += self._recorder.new_lines(is_auto)
        self._save_change(only_grew=True)

    def moves_by(
        self, seats: Collection[int], skips_passes: bool, since: int = 1
    ) -> Iterator[RecordedMove]:
        """The moves that an undo could take back, the last first. Under rules with snaps, a pass
        that was made for a person never counts, since it would only be made again."""
        for line in reversed(range(since, len(self.lines))):
            event: dict[str, Any] = json.loads(self.lines[line])
            if event["event"] == "move" and event["seat"] in seats:
                is_pass = event["move"] == PASS.text and self.variant.procedure.has_snap
                if not (is_pass and (skips_passes or "auto" in event)):
                    yield RecordedMove(event["seat"], event["move"], line)

    def last_move(self, seats: Collection[int], skips_passes: bool = False) -> RecordedMove:
        if move := next(self.moves_by(seats, skips_passes), None):
            return move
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
