"""The two ends of the host's own connection. It carries the same messages as a guest's."""

import json
from collections.abc import Callable, Sequence

from golfcli.online.client.line import Line
from golfcli.online.messages import Message, Role
from golfcli.online.server.connection import Connection
from golfcli.online.server.seats import Seat


class KeyboardLine(Line):
    def __init__(self, to_room: Callable[[Message], None]) -> None:
        super().__init__()
        self._to_room = to_room

    def send(self, request: Message) -> None:
        self._to_room(request)


class KeyboardConnection(Connection):
    def __init__(self, line: Line, seats: Sequence[Seat], is_paced: bool) -> None:
        super().__init__(Role.HOST, seats, is_paced)
        self._line = line

    def send_text(self, text: str) -> None:
        self._line.deliver(json.loads(text))

    def close(self) -> None:
        """It lasts as long as the process."""
