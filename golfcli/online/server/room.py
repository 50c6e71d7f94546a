"""One hosted table, from its lobby to its last rematch."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from golfcli.bots.names import DEFAULT_BOT, is_bot
from golfcli.engine.rng import SEED_BITS
from golfcli.engine.rules import Rules
from golfcli.engine.seating import fewest_players
from golfcli.errors import InputError
from golfcli.notation.text import cause
from golfcli.online.messages import ClientRole, Farewell, Message
from golfcli.online.server.bots import HostBots
from golfcli.online.server.connection import Audience, Connection
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.publisher import Publisher, tell_seated
from golfcli.online.server.saved_table import SavedTable
from golfcli.online.server.seats import FormerGuest, TableSeat, guest_name, names_of, new_secret
from golfcli.online.server.talk import Talk
from golfcli.records.table import Change
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.series import GameSeries, new_game
from golfcli.words import name_key, printable, quoted

_FULL = (
    "The game has begun, and every seat is taken. If one is yours, the host can give you its link."
)


class Room:
    """`fail` is given any error that ends the table, such as a broken bot's."""

    def __init__(
        self, table: SavedTable, games: GameSeries, fail: Callable[[Exception], None]
    ) -> None:
        self.table = table
        self.audience = Audience(Talk(table.talk, self.keep))
        self.publisher = Publisher(table, self.audience)
        self.bots = HostBots(table)
        self.dealer: Dealer | None = None
        self.fail = fail
        self._games = games
        self._tasks: set[asyncio.Future[None]] = set()

    def open(self, host: Connection) -> None:
        self.publisher.admit(host)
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
        self._tell_host({"type": "warning", "text": text})

    def _tell_host(self, message: Message) -> None:
        for host in self.audience.having(ClientRole.HOST):
            host.send(message)

    def name_of(self, seat: TableSeat) -> str:
        return names_of(self.table.seats)[self.table.seats.index(seat)]

    # Coming and going

    def enter(self, connection: Connection) -> None:
        audience, seats = self.audience, connection.seats
        if connection.role is ClientRole.NEWCOMER and self.dealer:
            connection.dismiss(Farewell.FULL, _FULL)
            return
        returning = [seat for seat in seats if not audience.holder(seat)]
        self.publisher.admit(connection)
        for seat in returning:
            is_new = self.dealer and self.table.seats.index(seat) in self.dealer.newcomers
            said = f"{self.name_of(seat)} is {'here' if is_new else 'back'}."
            audience.notify(said, is_routine=True)
        numbers = list(map(self.table.seats.index, seats))
        if numbers and self.dealer and numbers[0] in self.dealer.session.stand_ins:
            self.change({"event": "back", "seat": numbers[0], "auto": True})
        elif returning:
            self.go_on()
        else:
            self.publisher.publish(only=connection)

    def leave(self, connection: Connection) -> None:
        """One that was dismissed has left already, so it never marks its seat absent."""
        if connection not in self.audience:
            return
        self.audience.remove(connection)
        for seat in connection.seats:
            self.audience.notify(f"{self.name_of(seat)} is away.", is_routine=True)
            self.go_on()

    def sit(self, connection: Connection, wanted: str) -> None:
        seats = self.table.seats
        name = guest_name(wanted, seats)
        if wanted and self._former_guests(name):
            raise InputError(f"the host has removed {quoted(name)} from this table")
        seat = next(each for each in seats if not each.name)
        seat.name, seat.secret = name, connection.secret_to_be or new_secret()
        self.keep()
        connection.role, connection.seats = ClientRole.GUEST, [seat]
        connection.secret_to_be = None
        self.audience.add(connection)
        tell_seated(connection)
        self.audience.notify(f"{self.name_of(seat)} has arrived.", is_routine=True)
        self._start_if_full()

    # The host's word

    def start(self) -> None:
        """Begin without the guests who have not come, or deal without those who are not ready."""
        if self.dealer is None:
            self.begin_game()
        elif self.dealer.session.is_between_holes:
            self.dealer.deal()
        else:
            self._tell_host({"type": "notice", "text": "The hole has already begun."})

    def remove(self, seat: TableSeat) -> None:
        name = self.name_of(seat)
        self._send_away(seat, "The host has removed you from this table.")
        if self.dealer is None:
            seat.name, said = "", f"{name} was removed."
        elif (number := self.table.seats.index(seat)) in self.dealer.session.standings.left:
            said = f"{name} was removed."
        else:
            bot = self.dealer.session.bots.get(number, DEFAULT_BOT)
            self.dealer.change({"event": "bot", "seat": number, "bot": bot, "auto": True})
            said = f"{name} was removed, and {bot} plays the seat."
        # The notice is kept, which saves the table too.
        self.audience.notify(said)
        if self.dealer is None:
            self._tell_host({"type": "notice", "text": f"'back {name}' lets them sit down again."})
        self.go_on()

    def readmit(self, name: str) -> None:
        """Before the game, let a guest who was removed take a seat again."""
        if not (found := self._former_guests(name)):
            raise InputError(f"nobody called {quoted(name)} was removed")
        for each in found:
            self.table.former_guests.remove(each)
        self.audience.notify(f"{found[0].name} may sit down again, by the link to play.")

    def _former_guests(self, name: str) -> list[FormerGuest]:
        return [each for each in self.table.former_guests if name_key(each.name) == name_key(name)]

    def _send_away(self, seat: TableSeat, farewell: str) -> None:
        self.audience.unseat(seat, farewell)
        if seat.secret:
            self.table.former_guests.append(FormerGuest(seat.name, seat.secret, farewell))
        seat.secret = ""

    def choose_rules(self, rules: Rules) -> None:
        """For the rematch. Whoever had asked for one is asked again, unless by a script."""
        dealer, table = self.dealer, self.table
        assert dealer is not None
        dealer.session.check_rematch(rules)
        if rules != (table.next_rules or table.rules):
            table.next_rules = None if rules == table.rules else rules
            for number, seat in enumerate(table.seats):
                if (holder := self.audience.holder(seat)) is None or holder.is_paced:
                    dealer.ready.discard(number)
            about = f"The next game is {rules.name}. {rules.description}"
            self.audience.notify(printable(about.strip()))
            dealer.go_on()

    def change(self, change: Change) -> None:
        if self.dealer is None:
            raise InputError("the game has not begun")
        seat = self.table.seats[change["seat"]] if change["event"] == "back" else None
        if seat and seat.is_guest and not seat.secret:
            raise InputError(f"{self.name_of(seat)} was removed, and cannot come back to the seat")
        self.audience.notify(self.dealer.change(change))
        self.match_seats()
        self.go_on()

    def match_seats(self) -> None:
        """Make the seats those of the game's record. Whoever joined it is a guest."""
        assert self.dealer is not None
        session, seats = self.dealer.session, self.table.seats
        self._unseat(seats[len(session.players) :], "Your joining the game was undone.")
        seats += [TableSeat(name, not is_bot(name)) for name in session.players[len(seats) :]]
        for number, (seat, name) in enumerate(zip(seats, session.players, strict=True)):
            seat.name = name
            if seat.is_guest and not seat.secret and number not in session.bots:
                seat.secret = new_secret()
        self.keep()
        self.bots.prepare(session.bots.values())

    def _unseat(self, seats: list[TableSeat], farewell: str) -> None:
        for seat in seats:
            self._send_away(seat, farewell)
            self.table.seats.remove(seat)

    # Games

    def _start_if_full(self) -> None:
        if all(seat.name for seat in self.table.seats):
            self.begin_game()
        else:
            self.publisher.publish()

    def begin_game(self) -> None:
        table, last = self.table, self.dealer.session if self.dealer else None
        gone = [table.seats[number] for number in last.standings.left] if last else []
        seats = [seat for seat in table.seats if seat.name and seat not in gone]
        rules = table.next_rules or table.rules
        fillers = fewest_players(rules, len(seats)) - len(seats)
        seats += [TableSeat(DEFAULT_BOT) for _ in range(fillers)]
        # A seed short enough to type could be worked out from a few cards.
        is_secret, deck = table.seed is None, None if self._games.game else table.deck
        seed = secrets.randbits(SEED_BITS) if is_secret else (table.seed or 0) + table.games_begun
        try:
            session = new_game(rules, [seat.name for seat in seats], seed, deck)
            self._games.add(session, self.warn)
        except InputError as error:
            self.fail(error)
            return
        if last:
            table.stand_ins = {
                seats.index(table.seats[at]): bot for at, bot in last.stand_ins.items()
            }
        self._unseat(gone, "You left the game, and the others are playing another.")
        table.seats = seats
        table.games_begun += 1
        for each in self.audience.having(ClientRole.NEWCOMER):
            self.audience.dismiss(each, Farewell.FULL, _FULL)
        if table.next_rules:
            table.rules, table.next_rules = rules, None
            self.publisher.tell_new_rules()
        self._play(session)

    def _play(self, session: RecordedSession) -> None:
        if self.dealer:
            self.dealer.stop()
        self.table.game = session.identity.id if session.identity else None
        while self.table.stand_ins:
            number, bot = self.table.stand_ins.popitem()
            with suppress(InputError):
                session.change({"event": "bot", "seat": number, "bot": bot, "auto": True})
        self.dealer = Dealer(session, self)
        self.match_seats()
        self.publisher.follow(self.dealer)
        self.dealer.go_on()

    def go_on(self) -> None:
        if self.dealer:
            self.dealer.go_on()
        else:
            self.publisher.publish()
