"""Keeps every client up to date: a welcome, and then the table whenever it changes."""

from functools import cache, partial

from golfcli.bots.names import is_bot
from golfcli.engine.aliases import ONLOOKER
from golfcli.notation.protocol import seat_or_none
from golfcli.online.messages import ClientRole, SeatStatus, encoded
from golfcli.online.server.connection import Audience, Connection
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.saved_table import SavedTable
from golfcli.online.server.seats import TableSeat, names_of
from golfcli.online.server.table_messages import TableMessages
from golfcli.online.server.welcome import welcome


class Publisher:
    def __init__(self, table: SavedTable, audience: Audience) -> None:
        self._table = table
        self._audience = audience
        self._welcome = welcome(table)
        self._dealer: Dealer | None = None
        self._messages: TableMessages | None = None
        # Those that have yet to be sent the hole's events so far.
        self._catching_up: set[Connection] = set()
        # The seats that know how this game ended.
        self._informed: set[TableSeat] = set()

    def admit(self, connection: Connection) -> None:
        self._greet(connection)
        if connection.role is ClientRole.GUEST:
            tell_seated(connection)
        self._audience.add(connection)
        self._catching_up.add(connection)

    def tell_new_rules(self) -> None:
        self._welcome = welcome(self._table)
        for each in self._audience:
            self._greet(each)

    def _greet(self, connection: Connection) -> None:
        talk = {"chat": self._audience.talk.chat, "notices": self._audience.talk.notices}
        own = {"role": connection.role, "secret": connection.secret_to_be}
        connection.send(self._welcome | talk | own)

    def follow(self, dealer: Dealer) -> None:
        """From now on, it is this game that is published."""
        self._dealer, self._messages = dealer, TableMessages(dealer, self._table)

    def publish(self, only: Connection | None = None) -> None:
        """Send the table as it stands. Send it to `only` one just if no card has moved."""
        messages, players = self._messages, self._players()
        lobby = {"type": "lobby", "players": players}
        # It is encoded only once, and left open for each viewer's own keys.
        public = encoded(messages.public_part(players) if messages else lobby).removesuffix("}")

        @cache
        def text_for(seat: int, is_catching_up: bool, has_more: bool) -> str:
            own = messages.own_part(seat, is_catching_up) if messages else {}
            # Only the host's keyboard has several seats.
            own |= {"more": True} if has_more else {}
            return f"{public},{encoded({'seat': seat_or_none(seat)} | own).removeprefix('{')}"

        for each in [only] if only else self._audience:
            seats = list(map(self._table.seats.index, each.seats)) or [ONLOOKER]
            for seat in seats:
                each.send_text(text_for(seat, each in self._catching_up, seat != seats[-1]))
        self._catching_up.clear()
        if messages:
            messages.mark_told()
            if result := messages.new_result():
                self._audience.tell_all(result)
            self._note_informed([only] if only else list(self._audience))

    def _note_informed(self, clients: list[Connection]) -> None:
        if not (self._dealer and self._dealer.session.is_over):
            self._informed = set()
            return
        for each in clients:
            if not self._informed.issuperset(each.seats):
                each.when_received(partial(self._informed.update, each.seats))

    def uninformed_guests(self) -> list[str]:
        """Once the game is over, the guests who have yet to learn the result."""
        if not (self._dealer and self._dealer.session.is_over):
            return []
        seats, names = self._table.seats, self._dealer.session.names
        guests = (number for number in sorted(self._dealer.people) if seats[number].secret)
        return [names[number] for number in guests if seats[number] not in self._informed]

    def _players(self) -> list[SeatStatus]:
        seats, dealer = self._table.seats, self._dealer
        stand_ins = dealer.session.stand_ins if dealer else {}
        return [
            {
                "name": name or None,
                "guest": seat.is_guest,
                "bot": name if is_bot(seat.name) else stand_ins.get(number),
                "connected": self._audience.holder(seat) is not None,
                "ready": dealer is not None and dealer.is_ready(number),
                "wants_undo": dealer is not None and number in dealer.undo_votes,
            }
            for number, (seat, name) in enumerate(zip(seats, names_of(seats), strict=True))
        ]


def tell_seated(guest: Connection) -> None:
    (seat,) = guest.seats
    guest.send({"type": "seated", "name": seat.name, "secret": seat.secret})
