"""A running table, as the thread of the host's keyboard uses it."""

import socket
import ssl
from contextlib import ExitStack

from golfcli.errors import InputError
from golfcli.files import locked
from golfcli.online.invitation import Links
from golfcli.online.keyboard import KeyboardConnection, KeyboardLine
from golfcli.online.messages import Message
from golfcli.online.network_thread import NetworkThread
from golfcli.online.server import requests
from golfcli.online.server.addresses import address_of, listening_socket, tls_context
from golfcli.online.server.hosting import Hosting
from golfcli.online.server.room import Games, Room
from golfcli.online.server.seats import Seat, guest_called
from golfcli.online.server.website import Website
from golfcli.records.saves import SaveFile
from golfcli.words import quoted


class Host:
    """It serves from when it is made until it is closed. `is_paced` is for the host's screen."""

    def __init__(self, hosting: Hosting, games: Games, is_paced: bool) -> None:
        settings, self._hosting = hosting.settings, hosting
        tls = tls_context(settings)
        with ExitStack() as cleanup:
            cleanup.enter_context(locked(hosting.path))
            listener = cleanup.enter_context(listening_socket(settings))
            settings.port = listener.getsockname()[1]
            address = address_of(listener, settings)
            self.links = Links(
                address, address.link(hosting.play_secret), address.link(hosting.watch_secret)
            )
            self._thread = NetworkThread()
            cleanup.callback(self._thread.close)
            seats = [seat for seat in hosting.seats if seat.is_at_keyboard]
            self.line = KeyboardLine(self._from_keyboard)
            self._keyboard = KeyboardConnection(self.line, seats, is_paced)
            self._room = Room(hosting, games, self.line.deliver)
            self._website = Website(self._room)
            cleanup.callback(lambda: self._thread.start(self._close()).result())
            self._thread.start(self._open(listener, tls)).result()
            self._cleanup = cleanup.pop_all()

    async def _open(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._room.open(self._keyboard)
        await self._website.open(listener, tls)

    async def _close(self) -> None:
        self._website.stop_listening()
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

    def hand_to_bot(self, name: str, bot: str) -> None:
        self._thread.call(lambda: self._room.hand_to_bot(self._guest(name), bot))

    def hand_back(self, name: str) -> None:
        self._thread.call(lambda: self._room.hand_back(self._guest(name)))

    def seat_link(self, name: str) -> str:
        return self.links.address.link(self._thread.call(lambda: self._guest(name)).secret)

    def _guest(self, name: str) -> Seat:
        seat, rest = guest_called(name, self._hosting.seats)
        if rest:
            raise InputError(f"{quoted(rest)} after the guest's name means nothing here")
        return seat

    def record(self) -> tuple[list[str], SaveFile | None]:
        def read() -> tuple[list[str], SaveFile | None]:
            assert self._room.dealer is not None
            return list(self._room.dealer.session.lines), self._room.dealer.session.save_file

        return self._thread.call(read)
