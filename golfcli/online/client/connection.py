"""A client's connection to the host."""

import threading
from abc import ABC, abstractmethod
from collections import deque

from golfcli.online.messages import Message

# The type of a message that a connection makes itself, when it is lost and is being opened again.
LOST = "lost"


class HostConnection(ABC):
    """Another thread puts messages in the `inbox`, or an error that ends the connection."""

    def __init__(self) -> None:
        self.inbox: deque[Message | Exception] = deque()
        self.wakeup = threading.Event()

    @abstractmethod
    def send(self, request: Message) -> None:
        """If the connection is lost, so is the request."""

    def deliver(self, message: Message | Exception) -> None:
        self.inbox.append(message)
        self.wakeup.set()
