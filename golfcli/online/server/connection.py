"""One client as the room knows it, and all of them together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from golfcli.online.messages import ClientRole, Farewell, Message, encoded
from golfcli.online.server.seats import TableSeat, new_secret
from golfcli.online.server.talk import Talk


class Connection(ABC):
    """A guest's has one seat and a watcher's none. The host's has all who share its keyboard.

    A paced one is a screen that somebody is watching, so the bots slow down for it.
    """

    def __init__(
        self, role: ClientRole, seats: Sequence[TableSeat] = (), is_paced: bool = False
    ) -> None:
        self.role = role
        self.seats = list(seats)
        self.is_paced = is_paced
        # A newcomer is told this before they sit, so that no seat is taken without its key.
        self.secret_to_be = new_secret() if role is ClientRole.NEWCOMER else None
        # The position at which a request of this client's last came too late.
        self.late_at = ""

    @abstractmethod
    def send_text(self, text: str) -> None:
        """It never waits, so that no client can hold the table up."""

    @abstractmethod
    def close(self) -> None:
        """After all that has been sent."""

    def when_received(self, act: Callable[[], None]) -> None:
        """Call `act` once the client has all that was sent so far."""
        act()

    def send(self, message: Message) -> None:
        self.send_text(encoded(message))

    def dismiss(self, reason: Farewell, text: str) -> None:
        self.send({"type": "bye", "reason": reason, "text": text})
        self.close()


class Audience:
    def __init__(self, talk: Talk) -> None:
        self.talk = talk
        # In order of arrival, which puts the host before any watcher.
        self._connections: dict[Connection, None] = {}
        self._holders: dict[TableSeat, Connection] = {}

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

    def unseat(self, seat: TableSeat, farewell: str) -> None:
        """For a seat that is taken away. The host's keyboard stays without it."""
        holder = self._holders.get(seat)
        if holder and holder.role is ClientRole.HOST:
            holder.seats.remove(seat)
            del self._holders[seat]
        elif holder:
            self.dismiss(holder, Farewell.REMOVED, farewell)

    def holder(self, seat: TableSeat) -> Connection | None:
        return self._holders.get(seat)

    def having(self, role: ClientRole) -> list[Connection]:
        return [each for each in self._connections if each.role is role]

    @property
    def is_paced(self) -> bool:
        return any(each.is_paced for each in self._connections)

    def notify(self, text: str, only: Connection | None = None, is_routine: bool = False) -> None:
        """A routine notice, such as an arrival, is not kept for those who are away."""
        notice = {"type": "notice", "text": text}
        if only:
            only.send(notice)
        elif is_routine:
            self._send_all(notice | {"routine": True})
        else:
            self.tell_all(notice)

    def tell_all(self, message: Message) -> None:
        """Those who are away are told when they return."""
        self._send_all(self.talk.add(message))

    def _send_all(self, message: Message) -> None:
        text = encoded(message)
        for each in self:
            each.send_text(text)
