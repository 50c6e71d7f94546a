"""The HTTP server: the page's files, and opening the web sockets."""

import asyncio
import html
import logging
import secrets
import socket
import ssl
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from yarl import URL

from golfcli.online.messages import (
    FAREWELL_HEADER,
    LINK_PUNCTUATION,
    SEAT_HEADER,
    WRONG_LINK,
    ClientRole,
)
from golfcli.online.server import limits
from golfcli.online.server.acceptor import Acceptor
from golfcli.online.server.limits import TokenBucket
from golfcli.online.server.room import Room
from golfcli.online.server.seats import TableSeat
from golfcli.online.server.sockets import SocketConnection
from golfcli.words import as_sentence

_PAGE = Path(__file__).parents[1] / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    # Before Safari 15.4, 'self' does not cover web sockets.
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; "
    "frame-ancestors 'none'",
    # The address has the secret in it.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_RATES = {
    ClientRole.GUEST: limits.SEAT_CONNECTIONS,
    ClientRole.NEWCOMER: limits.NEWCOMER_CONNECTIONS,
    ClientRole.WATCHER: limits.WATCHER_CONNECTIONS,
}
_SECONDS_TO_CLOSE = 2.0


class Website:
    """A link is both the page and its web socket."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._files = {
            each.name: each.read_bytes() for each in _PAGE.iterdir() if each.suffix in _TYPES
        }
        self._no_table = self._files.pop("no-table.html").decode()
        self._allowances: dict[TableSeat | ClientRole, TokenBucket] = {}
        self._message_allowances: dict[TableSeat, TokenBucket] = {}
        self._served: set[asyncio.Task[None]] = set()
        self._capacity = limits.capacity()
        self._acceptor: Acceptor | None = None

    async def open(self, listening: socket.socket, tls: ssl.SSLContext | None) -> None:
        # A stranger's bad request is no news for the host's screen.
        silent = logging.Logger(__name__, logging.CRITICAL + 1)
        handlers = web.Server(
            self._respond,
            logger=silent,
            access_log=None,
            lingering_time=0,
            keepalive_timeout=limits.PLAIN_CONNECTION_SECONDS,
        )
        self._acceptor = Acceptor(listening, tls, handlers, self._capacity.plain_connections)

    async def stop_listening(self) -> None:
        if self._acceptor:
            await self._acceptor.close()

    async def close(self) -> None:
        """The room has said its goodbyes, and they get a moment to be sent."""
        if self._served:
            await asyncio.wait(self._served, timeout=_SECONDS_TO_CLOSE)

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        # Yield to other tasks. A burst of requests would otherwise be answered without a pause.
        await asyncio.sleep(0)
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, "Only GET is served here.")
        # Only the end of the path counts, so that a proxy may put a folder before it.
        name = request.path.rpartition("/")[2]
        if name in self._files:
            return self._file(name)
        path = request.path.rstrip(LINK_PUNCTUATION)
        secret = path.rpartition("/")[2]
        if (holder := self._holder_of(secret)) is None:
            return self._not_found(secret)
        if request.headers.get("Upgrade", "").lower() == "websocket":
            return await self._open_socket(request, secret, holder)
        if name != secret:
            location = "../" * request.path.removeprefix(path).count("/") + secret
            return web.Response(status=302, headers=_HEADERS | {"Location": location})
        page = self._file("index.html")
        if isinstance(holder, TableSeat):
            page.headers[SEAT_HEADER] = quote(holder.name, errors="replace")
        return page

    def _not_found(self, secret: str) -> web.Response:
        former = (each for each in self._room.table.former_guests if _is_same(each.secret, secret))
        farewell = next((each.farewell for each in former), None)
        text = html.escape(farewell or as_sentence(WRONG_LINK))
        response = _refusal(404, self._no_table.replace("{text}", text), "text/html")
        if farewell:
            response.headers[FAREWELL_HEADER] = farewell
        return response

    def _file(self, name: str) -> web.Response:
        kind = _TYPES[Path(name).suffix]
        return web.Response(
            body=self._files[name], content_type=kind, charset="utf-8", headers=_HEADERS
        )

    def _holder_of(self, secret: str) -> TableSeat | ClientRole | None:
        table = self._room.table
        holders: dict[str, TableSeat | ClientRole] = {
            seat.secret: seat for seat in table.seats if seat.secret
        }
        holders |= {table.play_secret: ClientRole.NEWCOMER, table.watch_secret: ClientRole.WATCHER}
        return next((holder for each, holder in holders.items() if _is_same(each, secret)), None)

    async def _open_socket(
        self, request: web.BaseRequest, secret: str, holder: TableSeat | ClientRole
    ) -> web.StreamResponse:
        room = self._room
        role, seats = (
            (ClientRole.GUEST, [holder]) if isinstance(holder, TableSeat) else (holder, [])
        )
        if not self._is_own_page(request):
            return _refusal(403, "A page from another site cannot join this table.")
        if not self._allowances.setdefault(holder, TokenBucket(_RATES[role])).take():
            return _refusal(429, "This link has been opened too often. Try again in a moment.")
        most = {ClientRole.NEWCOMER: limits.NEWCOMERS, ClientRole.WATCHER: self._capacity.watchers}
        if role in most and len(room.audience.having(role)) >= most[role]:
            return _refusal(503, "Too many people have this link open.")
        messages = TokenBucket(limits.MESSAGES)
        # The allowance belongs to the seat, so that a guest cannot renew it by connecting again.
        for seat in seats:
            messages = self._message_allowances.setdefault(seat, messages)
        connection = SocketConnection(request, role, seats, messages)
        await connection.socket.prepare(request)
        # While the handshake was sent, the guest may have been removed.
        is_welcome = self._holder_of(secret) is holder
        if is_welcome and self._acceptor and self._acceptor.keep(request.protocol):
            room.enter(connection)
            serving = asyncio.create_task(connection.serve(room))
            self._served.add(serving)
            serving.add_done_callback(self._served.remove)
            await serving
        return connection.socket

    def _is_own_page(self, request: web.BaseRequest) -> bool:
        """A browser says which site's page is asking. Other clients say nothing."""
        origin, base = request.headers.get("Origin"), self._room.table.settings.url
        own = [f"http://{request.host}", f"https://{request.host}"]
        return (
            origin is None
            or origin in own
            or (base is not None and origin == str(URL(base).origin()))
        )


def _is_same(secret: str, given: str) -> bool:
    return given.isascii() and secrets.compare_digest(secret, given)


def _refusal(status: int, text: str, kind: str = "text/plain") -> web.Response:
    response = web.Response(status=status, text=text, content_type=kind, headers=_HEADERS)
    response.force_close()
    return response
