"""The host's bots and hints. They think in a thread, so that the table goes on answering."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.base import Bot
from golfcli.bots.names import LEVELS
from golfcli.bots.roster import make_bot
from golfcli.coach.advice import Option, ranked_moves
from golfcli.engine.moves import Move
from golfcli.engine.seating import fewest_players
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.online.server.saved_table import SavedTable
from golfcli.progress import Reporter
from golfcli.table.recorded_session import RecordedSession

_T = TypeVar("_T")
_SECONDS_BETWEEN_LOOKS = 0.1
# The moves ranked, and whether that is only a first guess.
_Ranking = tuple[list[Option], bool]


class HostBots:
    def __init__(self, table: SavedTable) -> None:
        self._table = table
        self._variant = Variant(table.rules)
        # One thread keeps each bot's messages in order. A program also dies with its thread.
        self._thread = ThreadPoolExecutor(1)
        self._learners: dict[int, BackgroundLearner] = {}
        self._bots: dict[tuple[int, str], Bot] = {}
        self._made_for: object = None
        self._hints: dict[int, tuple[object, asyncio.Future[_Ranking]]] = {}
        # For each bot, the game and the undo that it was last started for.
        self._started: dict[Bot, tuple[int, int]] = {}

    def prepare(self, stand_ins: Iterable[str] = ()) -> None:
        """Begin to learn the rules, if the table as it stands will need that."""
        names = {*stand_ins, *(seat.name for seat in self._table.seats)}
        if self._table.settings.hints or names & LEVELS.keys():
            self._learner().start()

    def _learner(self) -> BackgroundLearner:
        if self._variant.rules is not self._table.rules:
            self._variant = Variant(self._table.rules)
            while self._learners:
                self._learners.popitem()[1].close()
        players = fewest_players(self._variant.rules, len(self._table.seats))
        if players not in self._learners:
            self._learners[players] = BackgroundLearner(self._variant, players, Reporter())
        return self._learners[players]

    def must_wait_for(self, name: str) -> bool:
        return name in LEVELS and self._learner().is_learning

    async def choose(self, session: RecordedSession, seat: int, name: str) -> Move:
        while self.must_wait_for(name):
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        return await self._ask(session, seat, name, lambda bot, view: bot.choose(view))

    def end_hole(self, session: RecordedSession, seat: int, name: str) -> asyncio.Future[None]:
        return self._ask(session, seat, name, lambda bot, view: bot.end_hole(view))

    def hint(
        self, session: RecordedSession, seat: int, first: Sequence[Move]
    ) -> asyncio.Future[_Ranking]:
        """For the position after the `first` moves, which have not been made yet."""
        view, learner = session.frozen_view(seat, first), self._learner()
        question, names = (session, session.position, first), session.names

        def think() -> _Ranking:
            model, is_rough = learner.model_at_hand()
            return ranked_moves(model, view, names), is_rough

        # Asking again and again must not keep the bots from their thread.
        if seat not in self._hints or self._hints[seat][0] != question:
            self._hints[seat] = question, asyncio.wrap_future(self._thread.submit(think))
        return self._hints[seat][1]

    def _ask(
        self, session: RecordedSession, seat: int, name: str, ask: Callable[[Bot, View], _T]
    ) -> asyncio.Future[_T]:
        table, view, learner = self._table, session.frozen_view(seat), self._learner()
        variant = self._variant
        game, is_seed_secret = (table.games_begun, session.undos), table.seed is None

        def think() -> _T:
            # A bot is made for a table of one size, and one rule set.
            if self._made_for != (view.players, variant):
                self._made_for = view.players, variant
                while self._bots:
                    self._bots.popitem()[1].close()
            if (seat, name) not in self._bots:
                self._bots[seat, name] = make_bot(
                    name, variant, learner.model, table.settings.timeout, is_seed_secret
                )
            bot = self._bots[seat, name]
            if self._started.get(bot) != game:
                self._started[bot] = game
                bot.start_game(view, session.seed, session.number)
            return ask(bot, view)

        return asyncio.wrap_future(self._thread.submit(think))

    def close(self) -> None:
        for bot in list(self._bots.values()):
            bot.close()
        for learner in self._learners.values():
            learner.close()
        self._thread.shutdown(wait=False, cancel_futures=True)
