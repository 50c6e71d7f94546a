"""Accepting connections, and dropping those that do not become web sockets."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from golfcli.online.server import limits

_SECONDS_AFTER_A_FAILURE = 0.05


class Acceptor:
    """asyncio's own server would not do. On Windows it stops listening for good when one client
    aborts, and elsewhere it logs a traceback for each try while no file can be opened."""

    def __init__(
        self,
        listening: socket.socket,
        tls: ssl.SSLContext | None,
        new_handler: Callable[[], web.RequestHandler],
        most_plain: int,
    ) -> None:
        self._listening = listening
        self._tls = tls
        self._new_handler = new_handler
        self._most_plain = most_plain
        # The connections that are not web sockets, the oldest first.
        self._plain: dict[web.RequestHandler, asyncio.Task[None]] = {}
        listening.setblocking(False)
        self._accepting = asyncio.create_task(self._accept())

    def keep(self, handler: web.RequestHandler) -> bool:
        """Let a connection stay as a web socket. False if it has been dropped already."""
        task = self._plain.pop(handler, None)
        if task:
            task.cancel()
        return task is not None

    async def close(self) -> None:
        """Web sockets stay open."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listening.close()
        for handler in list(self._plain):
            self._drop(handler)

    async def _accept(self) -> None:
        while True:
            try:
                accepted, _ = await asyncio.get_running_loop().sock_accept(self._listening)
            except OSError:
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
                continue
            # The oldest makes way for a new one, so that silent connections lock nobody out.
            if len(self._plain) >= self._most_plain:
                self._drop(next(iter(self._plain)))
            handler = self._new_handler()
            self._plain[handler] = asyncio.create_task(self._serve_briefly(handler, accepted))
            # Yield to other tasks. A burst would otherwise be accepted without a pause.
            await asyncio.sleep(0)

    async def _serve_briefly(self, handler: web.RequestHandler, accepted: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            async with asyncio.timeout(limits.PLAIN_CONNECTION_SECONDS):
                await loop.connect_accepted_socket(lambda: handler, accepted, ssl=self._tls)
                await loop.create_future()
        self._drop(handler)

    def _drop(self, handler: web.RequestHandler) -> None:
        if self.keep(handler) and handler.transport:
            handler.transport.abort()
