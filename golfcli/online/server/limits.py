"""How much a connection may ask of the host. docs/hosting.md states these figures."""

import sys
import time
from typing import NamedTuple

MESSAGE_BYTES = 4096
NAME_LENGTH = 40
CHAT_LENGTH = 300
WATCHERS = 256
NEWCOMERS = 32
# Connections that are not web sockets: pages being fetched, and those that say nothing.
PLAIN_CONNECTIONS = 256
PLAIN_CONNECTION_SECONDS = 20
# What may wait for a connection that does not read, beyond what the system buffers.
UNSENT_MESSAGES = 256
# Open files that are kept for the seats, the newcomers, the bots and the saves.
_FILES_RESERVED = 128


class Capacity(NamedTuple):
    watchers: int
    plain_connections: int


def capacity() -> Capacity:
    """Each connection is an open file, and macOS allows only 256 until a program asks for more.
    Where there is no more to be had, fewer may connect."""
    wanted = allowed = WATCHERS + PLAIN_CONNECTIONS + _FILES_RESERVED
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            allowed = min(wanted, hard) if hard >= 0 else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    share = max(allowed // 2, allowed - _FILES_RESERVED) / (wanted - _FILES_RESERVED)
    return Capacity(*(min(most, int(most * share)) for most in (WATCHERS, PLAIN_CONNECTIONS)))


class Rate(NamedTuple):
    burst: int
    per_second: int


# Moves that are made do not count, so that bots can play at full speed.
MESSAGES = Rate(30, 5)
# New web sockets, for each link. A seat's are the most limited, since each notifies everybody.
SEAT_CONNECTIONS = Rate(10, 1)
NEWCOMER_CONNECTIONS = Rate(2 * NEWCOMERS, 5)
WATCHER_CONNECTIONS = Rate(2 * WATCHERS, 10)


class TokenBucket:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        earned = (now - self._filled_at) * self._rate.per_second
        self._tokens, self._filled_at = min(self._rate.burst, self._tokens + earned), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
