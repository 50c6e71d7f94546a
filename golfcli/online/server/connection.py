"""One client, as the room knows it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from golfcli.online.messages import Farewell, Message, Role, encoded
from golfcli.online.server.seats import Seat, new_secret


class Connection(ABC):
    """A guest's has one seat and a watcher's none. The host's has all who share its keyboard.

    A paced one is a screen that somebody is watching, so the bots slow down for it.
    """

    def __init__(self, role: Role, seats: Sequence[Seat] = (), is_paced: bool = False) -> None:
        self.role = role
        self.seats = list(seats)
        self.is_paced = is_paced
        # A newcomer is told this before they sit, so that no seat is taken without its key.
        self.secret_to_be = new_secret() if role is Role.NEWCOMER else None
        # The position at which a request of this client's last came too late.
        self.late_at = ""

    @abstractmethod
    def send_text(self, text: str) -> None:
        """It never waits, so that no client can hold the table up."""

    @abstractmethod
    def close(self) -> None:
        """After all that has been sent."""

    def send(self, message: Message) -> None:
        self.send_text(encoded(message))

    def dismiss(self, reason: Farewell, text: str) -> None:
        self.send({"type": "bye", "reason": reason, "text": text})
        self.close()
