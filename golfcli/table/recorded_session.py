"""The session that holds the cards: it keeps the record, saves it, and takes moves back."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from golfcli.bots.names import BOTS, EXPERT
from golfcli.bots.seats import people_among
from golfcli.engine import snapping
from golfcli.engine.aliases import NOBODY, ONLOOKER, REFEREE
from golfcli.engine.game import GameState
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import PASS, Move
from golfcli.engine.phases import Phase, is_snapping
from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating, fewest_players
from golfcli.engine.standings import standings_of
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.identity import Identity
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.saves import SaveFile
from golfcli.records.table import CHANGES, Change
from golfcli.records.writer import Recorder, identified, line_of
from golfcli.table.hole_result import result_of
from golfcli.table.session import Session
from golfcli.table.snap_answers import SnapAnswer, next_to_settle
from golfcli.words import printable


class RecordedMove(NamedTuple):
    """For a change to the table, `seat` is NOBODY, and `text` is the command."""

    seat: int
    text: str
    line: int


class RunningTotals(NamedTuple):
    """By seat, after one hole. `reset_by` is what a reset added to the total."""

    totals: list[int]
    reset_by: list[int]


class RecordedSession(Session):
    """It never waits: whoever has a move submits it.

    A new game, a resumed one, an undo and a change to the table all replay the record, and make
    new views.
    """

    def __init__(self, lines: Sequence[str], practising: int | None = None) -> None:
        """If a seat is `practising`, the expert stands in for other people, and for programs."""
        self._practising = practising
        # Each deal's cards, by hole and size of deck, so that an undo cannot change them.
        self._deals: dict[tuple[int, int], list[int]] = {}
        self._running_totals: list[RunningTotals] = []
        # Answers to a chance to snap, by seat, until the rules come to them.
        self._snap_answers: dict[int, SnapAnswer] = {}
        self.identity: Identity | None = None
        self.save_file: SaveFile | None = None
        self.begin_rematch: Callable[[Rules], Session] | None = None
        self.void_snaps = []
        self._next_rules: Rules | None = None
        self._header: dict[str, Any] = {}
        self._load(self._replayed(lines))

    def identify(self, identity: Identity) -> None:
        """From now on, each change is stamped in the record's first line."""
        self.identity = identity
        self._header = identified(self._header, identity)
        self.lines[0] = line_of(self._header)

    def _replayed(self, lines: Sequence[str]) -> Replay:
        def follow(replay: Replay) -> None:
            replay.observers.append(lambda: self._note_deal(replay.game))
            replay.observers.append(lambda: self._note_totals(replay.game))

        return next(read_games(lines, on_start=follow))

    def _note_deal(self, game: GameState) -> None:
        if game.hole.move_count == 0:
            cards = View(game, REFEREE).shuffled(0)
            self._deals[game.hole_number, len(cards)] = cards

    def _note_totals(self, game: GameState) -> None:
        card = game.scorecard
        if game.hole.phase is Phase.OVER and card.holes_played:
            running = RunningTotals(list(card.totals), list(card.reset_by))
            self._running_totals[card.holes_played - 1 : card.holes_played] = [running]

    @property
    def running_totals(self) -> list[RunningTotals]:
        """By hole. Those who joined later have none."""
        return self._running_totals[: self.holes_played]

    def _load(self, replay: Replay) -> None:
        self._header, self._change_count = replay.header, replay.change_count
        self.seed, self.number, self.undos = replay.seed, replay.number, replay.undos
        self.lines = replay.whole_lines()
        self._game = game = replay.game
        self._recorder = Recorder(View(game, REFEREE))
        self.onlooker = View(game, ONLOOKER)
        self.views = [View(game, seat) for seat in range(game.players)]
        self.variant = game.variant
        self.players, self.names = replay.players, replay.table.names
        self.people, self.bots = people_among(self.players), replay.table.bots
        if self._practising is not None:
            self.people = [self._practising]
            others = (each for each in enumerate(self.players) if each[0] != self._practising)
            self.bots = {seat: name if name in BOTS else EXPERT for seat, name in others}
        self._take_stock()
        here = set(self.people) - set(self.standings.left)
        self.stand_ins = {seat: bot for seat, bot in self.bots.items() if seat in here}

    def _take_stock(self) -> None:
        self.standings = standings_of(self._game.scorecard, self.names)
        if self.is_between_holes and self.holes_played:
            self.result = result_of(self.onlooker, self.names)

    @property
    def position(self) -> str:
        """A change to the table leaves it alone, so that it makes nobody's move too late."""
        return f"{self.undos}.{len(self.lines) - self._change_count}"

    @property
    def players_here(self) -> list[str]:
        return [each for seat, each in enumerate(self.players) if seat not in self.standings.left]

    @property
    def has_ended(self) -> bool:
        return self._next_rules is not None

    def check_rematch(self, rules: Rules) -> None:
        """Refuse rules that cannot seat those who are here, even with bots to fill the table."""
        check_seating(rules, fewest_players(rules, len(self.players_here)))

    def rematch(self, rules: Rules | None = None) -> None:
        if rules:
            self.check_rematch(rules)
        self._next_rules = rules or self.variant.rules

    def next_game(self) -> Session | None:
        begin, rules = self.begin_rematch, self._next_rules
        return begin(rules) if begin and rules else None

    def record(self) -> tuple[list[str], SaveFile | None]:
        return list(self.lines), self.save_file

    def _copy_for(self, seat: int) -> GameState:
        copy = self._game.copy()
        while copy.hole.phase is Phase.SNAP and not snapping.cut_in(copy.hole, seat):
            copy.play(PASS)
        return copy

    def frozen_view(self, seat: int, after: Sequence[Move] = ()) -> View:
        """A view that later moves do not change, for another thread."""
        copy = self._copy_for(seat)
        for move in after:
            require_legal(copy.hole, move)
            copy.play(move)
        return View(copy, seat)

    def asked_seats(self) -> list[int]:
        copy, seats = self._game.copy(), []
        while copy.hole.phase is Phase.SNAP:
            seats.append(copy.hole.to_move)
            copy.play(PASS)
        return [seat for seat in seats or [self.to_move] if seat not in self._snap_answers]

    def deal(self, stacked: Sequence[int] | None = None) -> None:
        if self.is_over or not self.is_between_holes:
            raise IllegalMoveError("it is not time to deal")
        game = self._game
        game.deal(stacked or self._deals.get((self.hole_number + 1, len(game.next_deck()))))
        self._note_deal(game)
        self._after_play()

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

    def hold_snap(self, seat: int, move: Move, by_bot: bool, reaction: float | None = None) -> None:
        """Check an answer to a chance to snap, and keep it for `settle_snaps`."""
        list(self.rehearse(seat, [move]))
        self._snap_answers[seat] = SnapAnswer(move, self.onlooker.event_count(), by_bot, reaction)

    def settle_snaps(self) -> None:
        """Make each answer whose turn has come. Those that were beaten go in `void_snaps`."""
        answers, view = self._snap_answers, self.onlooker
        while (seat := next_to_settle(answers, view)) is not None:
            snapping.cut_in(self._game.hole, seat)
            answer = answers.pop(seat)
            if answer.is_void(view):
                self.void_snaps.append(seat)
                answer = answer._replace(move=PASS, by_bot=True)
            self._play([answer.move], answer.by_bot)
        if not is_snapping(view.phase()):
            self.void_snaps += [seat for seat, each in answers.items() if each.move is not PASS]
            answers.clear()

    def _play(self, moves: Sequence[Move], by_bot: bool) -> None:
        is_auto = by_bot and self.to_move in self.people
        for move in moves:
            self._game.play(move)
        self._after_play(is_auto)

    def _after_play(self, is_auto: bool = False) -> None:
        if self.is_between_holes:
            self._take_stock()
            self._note_totals(self._game)
        self.lines += self._recorder.new_lines(is_auto)
        self._save_change(only_grew=True)

    def change(self, change: Change) -> str:
        """One that is marked `auto` was made by golf, and an undo leaves it in force."""
        said = self._make_change(change)
        self._save_change(only_grew=False)
        return said

    def _make_change(self, change: Change) -> str:
        # The record's `end` is written again after the change, if the game is still over.
        replay, said = self._replayed(self.lines[: -1 if self.is_over else None]), list[str]()
        replay.change_observers.append(said.append)
        replay.apply(change, line_of(change))
        self._load(replay)
        if self.is_between_holes:
            self._snap_answers.clear()
        return said[0]

    def moves_by(
        self, seats: Collection[int], skips_passes: bool, since: int = 1
    ) -> Iterator[RecordedMove]:
        """The moves and changes that an undo could take back, the last first. Under rules with
        snaps, a pass that was made for a person never counts, since it would only be made again."""
        for line in reversed(range(since, len(self.lines))):
            event: dict[str, Any] = json.loads(self.lines[line])
            if event["event"] in CHANGES and "auto" not in event:
                yield RecordedMove(NOBODY, self._as_typed(event), line)
            elif event["event"] == "move" and event["seat"] in seats:
                is_pass = event["move"] == PASS.text and self.variant.procedure.has_snap
                if not (is_pass and (skips_passes or "auto" in event)):
                    yield RecordedMove(event["seat"], event["move"], line)

    def _as_typed(self, change: Change) -> str:
        subject = self.names[change["seat"]] if "seat" in change else change.get("name")
        kind = "end" if change["event"] == "stop" else change["event"]
        return printable(f"{kind} {subject or change.get('holes', '')}".strip())

    def last_move(self, seats: Collection[int], skips_passes: bool = False) -> RecordedMove:
        if move := next(self.moves_by(seats, skips_passes), None):
            return move
        raise InputError("there is no move to take back yet")

    def hole_reopened_by(self, move: RecordedMove) -> int | None:
        """The number of the finished hole that taking a move back would go back into."""
        finished = sum(json.loads(line)["event"] == "score" for line in self.lines[move.line :])
        return self.holes_played - finished + 1 if finished else None

    def undo(self) -> str:
        return self.take_back(self.last_move({*self.people} - {*self.bots}))

    def take_back(self, move: RecordedMove) -> str:
        header = line_of(self._header | {"undos": self.undos + 1})
        later = [json.loads(line) for line in self.lines[move.line :]]
        self._load(self._replayed([header, *self.lines[1 : move.line]]))
        self._snap_answers.clear()
        for change in (each for each in later if each["event"] in CHANGES and "auto" in each):
            with suppress(InputError):
                self._make_change(change)
        self._save_change(only_grew=False)
        return f"Took back '{move.text}'."

    def _save_change(self, only_grew: bool) -> None:
        if self.identity:
            self.identify(self.identity.touched())
        if self.save_file:
            self.save_file.write(self.lines, only_grew)
