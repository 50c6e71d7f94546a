"""Who is connected, and saying a thing to them all."""

from collections import deque
from collections.abc import Iterator

from golfcli.online.messages import Farewell, Message, Role, encoded
from golfcli.online.server.connection import Connection
from golfcli.online.server.seats import Seat

_CHAT_KEPT = 30


class Audience:
    def __init__(self) -> None:
        # In order of arrival, which puts the host before any watcher.
        self._connections: dict[Connection, None] = {}
        self._holders: dict[Seat, Connection] = {}
        self.recent_chat: deque[Message] = deque(maxlen=_CHAT_KEPT)

    def __iter__(self) -> Iterator[Connection]:
        return iter(list(self._connections))

    def __contains__(self, connection: Connection) -> bool:
        return connection in self._connections

    def add(self, connection: Connection) -> None:
        self._connections[connection] = None
        for seat in connection.seats:
            if (older := self._holders.get(seat)) and older is not connection:
                self.dismiss(older, Farewell.REPLACED, "Your seat was opened somewhere else.")
            self._holders[seat] = connection

    def remove(self, connection: Connection) -> None:
        del self._connections[connection]
        for seat in connection.seats:
            del self._holders[seat]

    def dismiss(self, connection: Connection, reason: Farewell, text: str) -> None:
        self.remove(connection)
        connection.dismiss(reason, text)

    def holder(self, seat: Seat) -> Connection | None:
        return self._holders.get(seat)

    def having(self, role: Role) -> list[Connection]:
        return [each for each in self._connections if each.role is role]

    @property
    def is_paced(self) -> bool:
        return any(each.is_paced for each in self._connections)

    def notify(self, text: str, only: Connection | None = None) -> None:
        self._send({"type": "notice", "text": text}, only)

    def chat(self, name: str, text: str) -> None:
        self.recent_chat.append({"type": "chat", "name": name, "text": text})
        self._send(self.recent_chat[-1], None)

    def _send(self, message: Message, only: Connection | None) -> None:
        text = encoded(message)
        for each in [only] if only else self:
            each.send_text(text)
