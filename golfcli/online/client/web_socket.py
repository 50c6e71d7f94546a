"""A web socket to a host, which is opened again whenever it is lost."""

import asyncio
import json
import time
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from golfcli.errors import GolfError, InputError
from golfcli.notation.text import cause
from golfcli.online.client.connection import LOST, HostConnection
from golfcli.online.messages import (
    FAREWELL_HEADER,
    HEARTBEAT_SECONDS,
    LINK_PUNCTUATION,
    WRONG_LINK,
    Farewell,
    Message,
    encoded,
)
from golfcli.online.network_thread import NetworkThread
from golfcli.words import printable, quoted

SECONDS_TO_KEEP_TRYING = 60
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_CLOSE = 1
# OpenSSL's codes for a certificate whose signer is unknown.
_UNTRUSTED = (2, 18, 19, 20, 21)
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


def checked_link(text: str) -> URL:
    """As it is pasted from a message, perhaps in brackets, or typed without its http."""
    link = text.strip().strip(LINK_PUNCTUATION)
    with suppress(ValueError):
        url = URL(link if "://" in link else f"http://{link}")
        if url.scheme in ("http", "https") and url.host and url.name:
            return url.with_query(None).with_fragment(None)
    raise InputError(
        f"{quoted(text, 100)} is not a table's link. Give all of the one that 'golf host' printed."
    )


def proxy_for(link: URL) -> URL | None:
    """The system's proxy, unless the host is nearby. aiohttp's `trust_env` would also send the
    host a password from .netrc."""
    host, proxy = link.host or "", getproxies().get(link.scheme)
    try:
        is_nearby = not ip_address(host).is_global
    except ValueError:
        is_nearby = "." not in host or host.endswith(".local")
    if not proxy or is_nearby or proxy_bypass(host):
        return None
    with suppress(ValueError):
        url = URL(proxy if "://" in proxy else f"http://{proxy}")
        if url.scheme in ("http", "https") and url.host:
            return url
    raise InputError(
        f"the system's {link.scheme}_proxy is not an HTTP proxy's address. To go without it, add "
        f"{printable(host)} to no_proxy."
    )


class WebSocketToHost(HostConnection):
    """`seat_secret` is tried before the link's own, which serves if there is no such seat."""

    def __init__(self, link: URL, seat_secret: str | None, is_paced: bool) -> None:
        super().__init__()
        self._link = link
        self._secret = seat_secret or link.name
        self._is_seated = False
        self._proxy = proxy_for(link)
        self._query = {"paced": "1"} if is_paced else {}
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        # When the host was last heard from. None if it never was.
        self._heard_at: float | None = None
        self._thread = NetworkThread()
        self._thread.start(self._run())

    def send(self, request: Message) -> None:
        async def send() -> None:
            with suppress(ConnectionError):
                if self._socket:
                    await self._socket.send_str(encoded(request))

        self._thread.start(send())

    def close(self) -> None:
        self._thread.close()

    async def _run(self) -> None:
        timeout = aiohttp.ClientTimeout(_SECONDS_TO_CONNECT)
        try:
            async with aiohttp.ClientSession(timeout=timeout, proxy=self._proxy) as http:
                while await self._try_once(http):
                    await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        except Exception as error:
            self.deliver(error)

    async def _try_once(self, http: aiohttp.ClientSession) -> bool:
        """Whether to try again."""
        url = self._link.with_name(self._secret).with_query(self._query)
        closing = aiohttp.ClientWSTimeout(ws_close=_SECONDS_TO_CLOSE)
        try:
            async with http.ws_connect(url, heartbeat=HEARTBEAT_SECONDS, timeout=closing) as socket:
                return await self._listen(socket)
        except (aiohttp.ClientError, OSError) as error:
            if farewell := (getattr(error, "headers", None) or {}).get(FAREWELL_HEADER):
                raise InputError(printable(farewell[:1].lower() + farewell[1:])) from None
            is_gone = getattr(error, "status", None) == HTTPStatus.NOT_FOUND
            if is_gone and not self._is_seated and self._secret != self._link.name:
                self._secret = self._link.name
            elif is_gone or self._heard_at is None:
                raise self._explained(error) from None
            elif time.monotonic() - self._heard_at > SECONDS_TO_KEEP_TRYING:
                raise GolfError(
                    "the host has not come back. When it has, the same command takes your seat."
                ) from None
            return True

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> bool:
        self._socket = socket
        async for frame in socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                message = json.loads(frame.data)
                if message.get("secret"):
                    self._secret, self._is_seated = message["secret"], message["type"] == "seated"
                self.deliver(message)
                if message["type"] == "bye" and message["reason"] != Farewell.STOPPED:
                    return False
        self._socket, self._heard_at = None, time.monotonic()
        self.deliver({"type": LOST})
        return True

    def _explained(self, error: Exception) -> GolfError:
        where = printable(str(self._link.origin()))
        if self._proxy:
            where += f" through the proxy {printable(self._proxy.host or '')}"
        if isinstance(error, aiohttp.ClientHttpProxyError):
            why = f"the proxy answers with the status {error.status}"
        elif isinstance(error, aiohttp.ClientResponseError):
            if error.status in _BUSY:
                return GolfError("too many have opened this link. Try again in a moment.")
            if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                return InputError(WRONG_LINK)
            why = f"it answers with the status {error.status}"
        elif isinstance(error, aiohttp.ClientConnectorCertificateError):
            return GolfError(f"the certificate of {where} {_fault(error.certificate_error)}")
        elif isinstance(error, aiohttp.ClientConnectorError):
            is_refused = isinstance(error.os_error, ConnectionRefusedError)
            why = "connection refused" if is_refused else cause(error.os_error) or "no answer"
        else:
            why = cause(error) or "no answer"
        return GolfError(
            f"cannot reach {where}: {printable(why)}. Is 'golf host' running, with --lan if it is "
            "on another computer?"
        )


def _fault(refusal: Exception) -> str:
    if getattr(refusal, "verify_code", None) in _UNTRUSTED:
        return "is not trusted. If it is the host's own, set SSL_CERT_FILE to a copy of it."
    return f"is not valid: {printable(str(getattr(refusal, 'verify_message', refusal)))}"
