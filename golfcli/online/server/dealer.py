"""Keeps one hosted game moving: who is asked, for how long, and what happens if nobody answers."""

import asyncio
import math
import random
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import TYPE_CHECKING, Any

from golfcli.bots.greedy import Greedy
from golfcli.bots.names import PROGRAM_PREFIX
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, has
from golfcli.engine.moves import MOVE_BY_TEXT, PASS, Move
from golfcli.engine.phases import Phase
from golfcli.errors import TooLateError
from golfcli.online.server.saved_table import Votes
from golfcli.records.table import Change
from golfcli.table.narration import as_made, seconds_for_a_turn
from golfcli.table.recorded_session import RecordedMove, RecordedSession
from golfcli.table.snap_answers import void_notice

if TYPE_CHECKING:
    from golfcli.online.server.room import Room

# With only bots at the table, a hole's result stays up for this many paces.
_PACES_FOR_A_RESULT = 5
# In a race, a bot snaps after this many seconds at the least, at the most, and most often.
BOT_REACTION = (1.0, 3.0, 1.6)
SECONDS_TO_RETURN = 15.0


class Dealer:
    """Call `go_on` after anything changes, be it the game or who is there."""

    def __init__(self, session: RecordedSession, room: "Room") -> None:
        self.session = session
        # The people whose answer is awaited, each with their legal moves.
        self.choices: dict[int, list[Move]] = {}
        # Who was asked. It does not shrink as they answer, since snaps are made in secret.
        self.waiting_for: list[int] = []
        self._room = room
        votes = room.table.votes if room.table.votes.at == self.position else Votes()
        self.ready, self.undo_votes = set(votes.ready), set(votes.undo)
        self.undo_to = votes.undo_to
        # After --resume, those who were ready wait a little for the others to return.
        self._awaits_returns = bool(self.ready)
        if self._awaits_returns:
            asyncio.get_running_loop().call_later(SECONDS_TO_RETURN, self._stop_awaiting_returns)
        # The positions at which an undo meant the move that it would take back now.
        self.undo_positions: set[str] = set()
        self.time_allowed: float | None = None
        self._settings = room.table.settings
        self._greedy = Greedy(session.variant)
        self._awaited: object = None
        self._asked_at = 0.0
        # When the present race began, and at which position.
        self._race_began, self._race_position = 0.0, ""
        self._task: asyncio.Future[None] | None = None

    @property
    def position(self) -> str:
        return f"{self._room.table.games_begun}.{self.session.position}"

    @property
    def people(self) -> set[int]:
        """The seats that no bot plays."""
        return set(self.session.people) - self.session.bots.keys()

    @property
    def people_to_deal(self) -> set[int]:
        """Those of them whom the next hole, or a rematch, is for."""
        card = self.session.onlooker.scorecard
        return {seat for seat in self.people if card.over or has(card.dealt_in, seat)}

    @property
    def present(self) -> set[int]:
        room = self._room
        return {seat for seat in self.people if room.audience.holder(room.table.seats[seat])}

    @property
    def voters(self) -> set[int]:
        """Those who must agree to an undo. Whoever is out, or has yet to come, need not."""
        return (self.people_to_deal - self.newcomers) | self.present

    @property
    def newcomers(self) -> set[int]:
        """The people who have joined, and have yet to be dealt in."""
        view = self.session.onlooker
        return self.people - {*bits_of(view.scorecard.has_played), *view.seats()}

    @property
    def time_left(self) -> float | None:
        if self.time_allowed is None:
            return None
        return max(0.0, self._asked_at + self.time_allowed - time.monotonic())

    def is_ready(self, seat: int) -> bool:
        """A person who is out, or has left, always is."""
        session = self.session
        is_waited_for = seat in self.people_to_deal or seat in session.stand_ins
        is_absent = session.is_between_holes and seat in session.people and not is_waited_for
        return is_absent or seat in self.ready

    def go_on(self) -> None:
        session, people = self.session, self.people
        asked = set() if session.is_between_holes else people
        self.choices = {seat: moves for seat, moves in self.choices.items() if seat in asked}
        present = (people if self._awaits_returns else self.present) & self.people_to_deal
        if session.is_between_holes and present and present <= self.ready:
            self.deal()
            return
        if not self.choices:
            self._play(session.settle_snaps)
            mover, racers = session.bots.get(session.to_move), self._racers()
            awaited = session.position, mover, racers, bool(self.people_to_deal)
            if awaited != self._awaited:
                self._awaited = awaited
                self._ask(racers)
        self.undo_positions.add(self.position)
        self._keep_votes()
        self._room.publisher.publish()

    def _stop_awaiting_returns(self) -> None:
        self._awaits_returns = False
        if self._room.dealer is self and self.session.is_between_holes:
            self.go_on()

    def _keep_votes(self) -> None:
        table, votes = self._room.table, Votes()
        if self.ready or self.undo_votes:
            votes = Votes(self.position, sorted(self.ready), sorted(self.undo_votes), self.undo_to)
        if votes != table.votes:
            table.votes = votes
            self._room.keep()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self.time_allowed = None, None

    def deal(self) -> None:
        """The next hole, or after the last a rematch."""
        if self.session.is_over:
            self._room.begin_game()
            return
        self.session.deal()
        self.ready.clear()
        self.undo_votes.clear()
        self.go_on()

    def answer(self, seat: int, moves: Sequence[Move], by_bot: bool, reaction: float) -> bool:
        """Make all of a person's moves, or none. False if they wait for the end of a countdown.

        `reaction` is the seconds that their screen says they took.
        """
        session = self.session
        if seat not in self.choices:
            raise TooLateError("you are not being asked for a move")
        if session.onlooker.phase() is Phase.SNAP:
            # No screen can have shown the card for longer than the host has been waiting.
            reaction = min(reaction, time.monotonic() - self._asked_at)
            self._hold(seat, moves[0], by_bot, self._bot_reaction(seat) if by_bot else reaction)
            del self.choices[seat]
            if self.choices:
                return False
        else:
            self._submit(*moves, by_bot=by_bot)
        self.go_on()
        return True

    def _move_to_undo(self) -> RecordedMove:
        # Everybody is asked to snap after every turn, so an undo would seldom get past the passes.
        return self.session.last_move(self.people, skips_passes=True)

    def undo_in_words(self) -> str:
        """Where an undo would go, as in "to just before Ann knocked, which reopens hole 2"."""
        session, move = self.session, self._move_to_undo()
        if move.seat == NOBODY:
            made = f"the host's '{move.text}'"
        else:
            made = as_made(MOVE_BY_TEXT[move.text], move.seat, session.names)
        hole = session.hole_reopened_by(move)
        return f"to just before {made}" + f", which reopens hole {hole}" * bool(hole)

    def undo(self) -> None:
        self.session.take_back(self._move_to_undo())
        self.choices = {}
        self.ready.clear()
        self._close_undo_vote()

    def change(self, change: Change) -> str:
        was_over, people = self.session.is_over, self.people
        said = self.session.change(change)
        if self.session.is_over != was_over:
            self.ready.clear()
        # An undo goes back to a person's last move, so it depends on who the people are.
        if "auto" not in change or self.people != people:
            self._close_undo_vote()
        return said

    def _close_undo_vote(self) -> None:
        self.undo_votes.clear()
        self.undo_positions.clear()

    def _hold(self, seat: int, move: Move, by_bot: bool, reaction: float) -> None:
        is_race = self.session.onlooker.is_race()
        self.session.hold_snap(seat, move, by_bot, reaction if is_race else None)

    def _racers(self) -> dict[int, str | None]:
        """The seats that have yet to answer a race, each with any bot that plays it."""
        session = self.session
        seats = session.asked_seats() if session.onlooker.is_race() else []
        return {seat: session.bots.get(seat) for seat in seats}

    def _bot_reaction(self, seat: int) -> float:
        session = self.session
        return random.Random(f"{session.seed} {self.position} {seat}").triangular(*BOT_REACTION)

    def _submit(self, *moves: Move, by_bot: bool) -> None:
        self._play(lambda: self.session.submit(self.session.to_move, *moves, by_bot=by_bot))
        self.choices = {}

    def _play(self, make_moves: Callable[[], None]) -> None:
        session, room = self.session, self._room
        line_count, holes = len(session.lines), session.holes_played
        make_moves()
        if next(session.moves_by(self.people, True, since=line_count), None):
            self._close_undo_vote()
        while session.void_snaps:
            seat = session.void_snaps.pop(0)
            if holder := room.audience.holder(self._room.table.seats[seat]):
                room.audience.notify(void_notice(session.names[seat]), holder)
        for seat, player in enumerate(session.players if session.holes_played > holes else []):
            if player.startswith(PROGRAM_PREFIX):
                room.spawn(room.bots.end_hole(session, seat, player))

    def _ask(self, racers: dict[int, str | None]) -> None:
        self.stop()
        session, settings, people = self.session, self._settings, self.people
        seat, self.waiting_for = session.to_move, []
        if session.is_over:
            return
        if session.is_between_holes:
            unattended = _PACES_FOR_A_RESULT * settings.pace * self._room.audience.is_paced
            self._after(settings.turn_time if self.people_to_deal else unattended, self.deal)
            return
        if racers:
            self._ask_racers(racers)
        elif seat not in people:
            self._begin(self._let_bot_move(seat))
        elif session.onlooker.phase() is Phase.SNAP:
            # After a hit in a race, the others' answers wait for the next one.
            is_alone = session.variant.procedure.snaps_by_speed
            self._count_down([seat] if is_alone else session.asked_seats())
        else:
            self.choices = {seat: session.onlooker.legal_moves()}
            self._after(settings.turn_time, self._move_for_silent)
        self.waiting_for = list(self.choices) or [seat]

    def _ask_racers(self, racers: dict[int, str | None]) -> None:
        """People first, so that a bot's thinking costs them no time."""
        if self._race_position != self.position:
            self._race_began, self._race_position = time.monotonic(), self.position
        if all(racers.values()):
            self._begin(self._let_bots_race(list(racers)))
        else:
            self._count_down(list(racers))

    def _count_down(self, seats: list[int]) -> None:
        session, settings = self.session, self._settings
        asked = [each for each in seats if each in self.people]
        self.choices = {each: session.frozen_view(each).legal_moves() for each in asked}
        self._after(min(settings.snap_time, settings.turn_time or math.inf), self._pass_for_silent)

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        self._task = self._room.spawn(work)

    def _after(self, seconds: float | None, act: Callable[[], None]) -> None:
        async def wait_and_act(seconds: float) -> None:
            await asyncio.sleep(seconds)
            act()

        self.time_allowed, self._asked_at = seconds, time.monotonic()
        if seconds is not None:
            self._begin(wait_and_act(seconds))

    async def _bot_choice(self, seat: int) -> Move:
        room, name = self._room, self.session.bots[seat]
        if room.bots.must_wait_for(name):
            room.audience.notify("The expert is learning these rules, which takes some seconds.")
        return await room.bots.choose(self.session, seat, name)

    async def _let_bots_race(self, seats: list[int]) -> None:
        moves = {seat: await self._bot_choice(seat) for seat in seats}
        snaps = [self._bot_reaction(seat) for seat, move in moves.items() if move is not PASS]
        if snaps and self._room.audience.is_paced:
            await asyncio.sleep(self._race_began + min(snaps) - time.monotonic())
        for seat, move in moves.items():
            self._hold(seat, move, True, self._bot_reaction(seat))
        self.go_on()

    async def _let_bot_move(self, seat: int) -> None:
        move = await self._bot_choice(seat)
        if self._room.audience.is_paced and move is not PASS:
            bots = len(self.session.bots)
            # A usual turn is two moves.
            await asyncio.sleep(seconds_for_a_turn(self._settings.pace, bots) / 2)
        self._submit(move, by_bot=True)
        self.go_on()

    def _pass_for_silent(self) -> None:
        for seat in self.choices:
            self._hold(seat, PASS, True, math.inf)
        self.choices = {}
        self.go_on()

    def _move_for_silent(self) -> None:
        session = self.session
        self._room.audience.notify(
            f"Time ran out, so greedy moved for {session.names[session.to_move]}."
        )
        self._submit(self._greedy.choose(session.views[session.to_move]), by_bot=True)
        self.go_on()
