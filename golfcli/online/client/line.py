"""A client's way to the host."""

import threading
from abc import ABC, abstractmethod
from collections import deque

from golfcli.online.messages import Message

# Not from the host: a line's own word that it has lost the connection, and is trying again.
LOST = "lost"


class Line(ABC):
    """Another thread delivers the messages, or an error that ends the line."""

    def __init__(self) -> None:
        self._inbox: deque[Message | Exception] = deque()
        self._bell = threading.Event()

    @abstractmethod
    def send(self, request: Message) -> None:
        """If the connection is lost, so is the request."""

    def deliver(self, message: Message | Exception) -> None:
        self._inbox.append(message)
        self.ring()

    def ring(self) -> None:
        self._bell.set()

    def wait(self) -> None:
        """Until there is a message, or something else rings."""
        if not self._inbox:
            self.wait_for_ring()

    def wait_for_ring(self) -> None:
        # On Windows, Ctrl-C cannot end a wait that has no time limit.
        while not self._bell.wait(1):
            pass
        self._bell.clear()

    def has_message(self) -> bool:
        return bool(self._inbox)

    def take(self) -> Message:
        message = self._inbox.popleft()
        if isinstance(message, Exception):
            raise message
        return message
