"""One hosted table, from its lobby to its last rematch."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache

from golfcli.bots.names import DEFAULT_BOT
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.rng import SEED_BITS
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.protocol import seat_or_none
from golfcli.notation.text import cause
from golfcli.online.messages import ClientRole, Farewell, SeatStatus, encoded
from golfcli.online.server.bots import HostBots
from golfcli.online.server.connection import Audience, Connection
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.saved_table import SavedTable
from golfcli.online.server.seats import TableSeat, guest_name, names_of, new_secret
from golfcli.online.server.table_messages import TableMessages, welcome
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.series import GameSeries, new_game

_FULL = (
    "The game has begun, and every seat is taken. If one is yours, the host can give you its link."
)


class Room:
    """`fail` is given any error that ends the table, such as a broken bot's."""

    def __init__(
        self, table: SavedTable, games: GameSeries, fail: Callable[[Exception], None]
    ) -> None:
        variant = Variant(table.rules)
        self.table = table
        self.audience = Audience()
        self.bots = HostBots(table, variant)
        self.dealer: Dealer | None = None
        self.fail = fail
        self._games = games
        self._welcome = welcome(table, variant)
        self._reports: TableMessages | None = None
        self._tasks: set[asyncio.Future[None]] = set()
        # Those that have yet to be sent the hole's events so far.
        self._catching_up: set[Connection] = set()

    def open(self, host: Connection) -> None:
        self._admit(host)
        self.bots.prepare()
        self.keep()
        if self._games.game:
            self._play(self._games.open(self.warn))
        else:
            self._start_if_full()

    async def close(self) -> None:
        is_over = self.dealer is not None and self.dealer.session.is_over
        if self.dealer:
            self.dealer.stop()
        for each in self.audience:
            if is_over:
                self.audience.dismiss(each, Farewell.OVER, "The host has closed the table.")
            else:
                self.audience.dismiss(each, Farewell.STOPPED, "The host has stopped the game.")
        if is_over:
            # Programs have their last scores to come.
            await asyncio.gather(*self._tasks, return_exceptions=True)
        for task in self._tasks:
            task.cancel()
        self.bots.close()
        self._games.close()
        if is_over or not (self.dealer or any(seat.secret for seat in self.table.seats)):
            with suppress(OSError):
                self.table.path.unlink()

    def spawn(self, work: Awaitable[None]) -> asyncio.Future[None]:
        def finish(task: asyncio.Future[None]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and isinstance(error := task.exception(), Exception):
                self.fail(error)

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(finish)
        return task

    def keep(self) -> None:
        try:
            self.table.write()
        except OSError as error:
            self.warn(f"cannot save the table, so --resume will not find it: {cause(error)}")

    def warn(self, text: str) -> None:
        for host in self.audience.having(ClientRole.HOST):
            host.send({"type": "warning", "text": text})

    def name_of(self, seat: TableSeat) -> str:
        return names_of(self.table.seats)[self.table.seats.index(seat)]

    # Coming and going

    def enter(self, connection: Connection) -> None:
        audience, seats = self.audience, connection.seats
        if connection.role is ClientRole.NEWCOMER and self.dealer:
            connection.dismiss(Farewell.FULL, _FULL)
            return
        returning = [seat for seat in seats if not audience.holder(seat)]
        self._admit(connection)
        for seat in returning:
            audience.notify(f"{self.name_of(seat)} is back.")
        if seats and seats[0].stand_in:
            self.hand_back(seats[0])
        elif returning:
            self.go_on()
        else:
            self.publish(only=connection)

    def _admit(self, connection: Connection) -> None:
        chat = list(self.audience.recent_chat)
        connection.send(
            self._welcome
            | {"role": connection.role, "chat": chat, "secret": connection.secret_to_be}
        )
        if connection.role is ClientRole.GUEST:
            _tell_seated(connection)
        self.audience.add(connection)
        self._catching_up.add(connection)

    def leave(self, connection: Connection) -> None:
        """One that was dismissed has left already, so it never marks its seat absent."""
        if connection not in self.audience:
            return
        self.audience.remove(connection)
        for seat in connection.seats:
            self.audience.notify(f"{self.name_of(seat)} is away.")
            self.go_on()

    def sit(self, connection: Connection, wanted: str) -> None:
        seats = self.table.seats
        name = guest_name(wanted, seats)
        seat = next(each for each in seats if not each.name)
        seat.name, seat.secret = name, connection.secret_to_be or new_secret()
        self.keep()
        connection.role, connection.seats = ClientRole.GUEST, [seat]
        self.audience.add(connection)
        _tell_seated(connection)
        self.audience.notify(f"{self.name_of(seat)} has arrived.")
        self._start_if_full()

    # The host's word

    def start(self) -> None:
        """Begin without the guests who have not come, or deal without those who are not ready."""
        if self.dealer is None:
            self.begin_game()
        elif self.dealer.session.is_between_holes:
            self.dealer.deal()
        else:
            self.audience.notify(
                "The hole has already begun.", *self.audience.having(ClientRole.HOST)
            )

    def remove(self, seat: TableSeat) -> None:
        name = self.name_of(seat)
        if holder := self.audience.holder(seat):
            self.audience.dismiss(holder, Farewell.REMOVED, "The host has removed you.")
        seat.secret = ""
        if self.dealer:
            seat.stand_in = seat.stand_in or DEFAULT_BOT
            self._seat_changed(f"{name} was removed, and {seat.stand_in} plays the seat.")
        else:
            seat.name = ""
            self._seat_changed(f"{name} was removed.")

    def hand_to_bot(self, seat: TableSeat, bot: str) -> None:
        if self.dealer is None:
            raise InputError("the game has not begun. Type start, or remove the guest.")
        seat.stand_in = bot
        self.bots.prepare()
        self._seat_changed(f"{bot} plays for {self.name_of(seat)}.")

    def hand_back(self, seat: TableSeat) -> None:
        if not seat.stand_in:
            raise InputError(f"no bot is playing for {self.name_of(seat)}")
        seat.stand_in = ""
        self._seat_changed(f"{self.name_of(seat)} has the seat back.")

    def _seat_changed(self, notice: str) -> None:
        self.keep()
        self.audience.notify(notice)
        self.go_on()

    # Games

    def _start_if_full(self) -> None:
        if all(seat.name for seat in self.table.seats):
            self.begin_game()
        else:
            self.publish()

    def begin_game(self) -> None:
        table = self.table
        seats = [seat for seat in table.seats if seat.name]
        seats += [TableSeat(DEFAULT_BOT) for _ in range(table.rules.players.min - len(seats))]
        # A seed short enough to type could be worked out from a few cards.
        is_secret, deck = table.seed is None, None if self._games.game else table.deck
        seed = secrets.randbits(SEED_BITS) if is_secret else (table.seed or 0) + table.games_begun
        try:
            session = new_game(table.rules, [seat.name for seat in seats], seed, deck)
            self._games.add(session, self.warn)
        except InputError as error:
            self.fail(error)
            return
        table.seats = seats
        table.games_begun += 1
        self.bots.prepare()
        for each in self.audience.having(ClientRole.NEWCOMER):
            self.audience.dismiss(each, Farewell.FULL, _FULL)
        self._play(session)

    def _play(self, session: RecordedSession) -> None:
        if self.dealer:
            self.dealer.stop()
        self.table.game = session.identity.id if session.identity else None
        self.keep()
        self.dealer = Dealer(session, self)
        self._reports = TableMessages(
            self.dealer, self.table.games_begun, self.table.settings.memory
        )
        self.dealer.go_on()

    def go_on(self) -> None:
        if self.dealer:
            self.dealer.go_on()
        else:
            self.publish()

    def publish(self, only: Connection | None = None) -> None:
        """Send the table as it stands. Send it to `only` one just if no card has moved."""
        reports, players = self._reports, self._players()
        lobby = {"type": "lobby", "players": players}
        # It is encoded only once, and left open for each viewer's own keys.
        public = encoded(reports.public_part(players) if reports else lobby).removesuffix("}")

        @cache
        def text_for(seat: int, is_catching_up: bool) -> str:
            own = reports.own_part(seat, is_catching_up) if reports else {}
            return f"{public},{encoded({'seat': seat_or_none(seat)} | own).removeprefix('{')}"

        for each in [only] if only else self.audience:
            for seat in list(map(self.table.seats.index, each.seats)) or [ONLOOKER]:
                each.send_text(text_for(seat, each in self._catching_up))
        self._catching_up.clear()
        if reports:
            reports.mark_told()

    def _players(self) -> list[SeatStatus]:
        seats, dealer = self.table.seats, self.dealer
        return [
            {
                "name": name or None,
                "guest": seat.is_guest,
                "bot": (seat.stand_in or name) if seat.bot else None,
                "connected": self.audience.holder(seat) is not None,
                "ready": dealer is not None and number in dealer.ready,
                "wants_undo": dealer is not None and number in dealer.undo_votes,
            }
            for number, (seat, name) in enumerate(zip(seats, names_of(seats), strict=True))
        ]


def _tell_seated(guest: Connection) -> None:
    (seat,) = guest.seats
    guest.send({"type": "seated", "name": seat.name, "secret": seat.secret})
