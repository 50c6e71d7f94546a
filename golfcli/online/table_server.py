"""A running table, as the thread of the host's keyboard uses it."""

import json
import socket
import ssl
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from rich.text import Text

from golfcli.display.screen import Lines, Screen
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import locked
from golfcli.online.client.connection import HostConnection
from golfcli.online.invitation import Links
from golfcli.online.messages import ClientRole, Message
from golfcli.online.network_thread import NetworkThread
from golfcli.online.server import requests
from golfcli.online.server.addresses import address_of, listening_socket, tls_context
from golfcli.online.server.connection import Connection
from golfcli.online.server.room import Room
from golfcli.online.server.saved_table import SavedTable
from golfcli.online.server.seats import TableSeat, guest_called
from golfcli.online.server.website import Website
from golfcli.records.saves import SaveFile
from golfcli.records.table import Change
from golfcli.table.series import GameSeries
from golfcli.words import quoted


class _ClientEnd(HostConnection):
    """The host's keyboard is a client too, with the same messages as a guest, but no socket."""

    def __init__(self, to_room: Callable[[Message], None]) -> None:
        super().__init__()
        self._to_room = to_room

    def send(self, request: Message) -> None:
        self._to_room(request)


class _RoomEnd(Connection):
    def __init__(self, client: _ClientEnd, seats: Sequence[TableSeat], is_paced: bool) -> None:
        super().__init__(ClientRole.HOST, seats, is_paced)
        self._client = client

    def send_text(self, text: str) -> None:
        self._client.deliver(json.loads(text))

    def close(self) -> None:
        """It lasts as long as the process."""


class TableServer:
    """It serves from when it is made until it is closed. `is_paced` is for the host's screen."""

    def __init__(self, table: SavedTable, games: GameSeries, is_paced: bool) -> None:
        settings, self._table = table.settings, table
        tls = tls_context(settings)
        with ExitStack() as cleanup:
            cleanup.enter_context(locked(table.path))
            listener = cleanup.enter_context(listening_socket(settings))
            settings.port = listener.getsockname()[1]
            address = address_of(listener, settings)
            self.links = Links(
                address, address.link(table.play_secret), address.link(table.watch_secret)
            )
            self._thread = NetworkThread()
            cleanup.callback(self._thread.close)
            seats = [seat for seat in table.seats if seat.is_at_keyboard]
            self.connection = _ClientEnd(self._from_keyboard)
            self._keyboard = _RoomEnd(self.connection, seats, is_paced)
            self._room = Room(table, games, self.connection.deliver)
            self._website = Website(self._room)
            cleanup.callback(lambda: self._thread.start(self._close()).result())
            self._thread.start(self._open(listener, tls)).result()
            self._cleanup = cleanup.pop_all()

    async def _open(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._room.open(self._keyboard)
        await self._website.open(listener, tls)

    async def _close(self) -> None:
        await self._website.stop_listening()
        await self._room.close()
        await self._website.close()

    def close(self) -> None:
        self._cleanup.close()

    def _from_keyboard(self, request: Message) -> None:
        self._thread.call(lambda: requests.answer(self._room, self._keyboard, request))

    def start(self) -> None:
        self._thread.call(self._room.start)

    def remove(self, name: str) -> None:
        self._thread.call(lambda: self._room.remove(self._guest(name)))

    def change(self, change: Change) -> None:
        self._thread.call(lambda: self._room.change(change))

    def readmit(self, name: str) -> None:
        self._thread.call(lambda: self._room.readmit(name))

    def choose_rules(self, rules: Rules) -> None:
        self._thread.call(lambda: self._room.choose_rules(rules))

    def uninformed_guests(self) -> list[str]:
        return self._thread.call(self._room.publisher.uninformed_guests)

    def link_lines(self, screen: Screen, name: str) -> Lines:
        if not name:
            return self.links.lines()
        link = self.links.address.link(self._thread.call(lambda: self._guest(name)).secret)
        return [Text(link, no_wrap=True), *self.links.qr_code(screen, link)]

    def lobby(self, screen: Screen, said: list[Text], rows: int) -> Lines:
        return self.links.lobby(screen, [*said, Text("Type start to begin without them.")], rows)

    def _guest(self, name: str) -> TableSeat:
        seat, rest = guest_called(name, self._table.seats)
        if rest:
            raise InputError(f"{quoted(rest)} after the guest's name means nothing here")
        return seat

    def record(self) -> tuple[list[str], SaveFile | None]:
        assert self._room.dealer is not None
        return self._thread.call(self._room.dealer.session.record)
