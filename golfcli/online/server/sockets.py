"""One web socket: reading its requests within the limits, and writing without ever waiting."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from aiohttp import WSMessage, WSMsgType, web

from golfcli.online.messages import HEARTBEAT_SECONDS, ClientRole, Farewell
from golfcli.online.server import limits, requests
from golfcli.online.server.connection import Connection
from golfcli.online.server.room import Room
from golfcli.online.server.seats import TableSeat

_SECONDS_TO_SAY_GOODBYE = 1.0
_RECEIPT = b"receipt"


class SocketConnection(Connection):
    def __init__(
        self,
        request: web.BaseRequest,
        role: ClientRole,
        seats: Sequence[TableSeat],
        allowance: limits.TokenBucket,
    ) -> None:
        super().__init__(role, seats, is_paced="paced" in request.query)
        self._transport = request.transport
        # Pings are answered here, so that they count against the limit like any message.
        self.socket = web.WebSocketResponse(
            timeout=_SECONDS_TO_SAY_GOODBYE,
            autoping=False,
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES,
        )
        self._allowance = allowance
        # Bytes are sent as a ping.
        self._unsent: deque[str | bytes] = deque()
        self._on_receipt: Callable[[], None] | None = None
        self._has_work = asyncio.Event()
        self._is_closing = False

    def send_text(self, text: str) -> None:
        self._queue(text)

    def when_received(self, act: Callable[[], None]) -> None:
        """A phone that has gone to sleep looks connected for some time, so a screen is pinged."""
        if self.is_paced:
            self._on_receipt = act
            self._queue(_RECEIPT)
        else:
            act()

    def _queue(self, frame: str | bytes) -> None:
        if self._is_closing:
            return
        if len(self._unsent) < limits.UNSENT_MESSAGES:
            self._unsent.append(frame)
            self._has_work.set()
        else:
            # If it ever wakes, it connects again and is sent the whole position.
            self._abort()

    def close(self) -> None:
        self._is_closing = True
        self._has_work.set()
        asyncio.get_running_loop().call_later(2 * _SECONDS_TO_SAY_GOODBYE, self._abort)

    def _abort(self) -> None:
        self._is_closing = True
        self._unsent.clear()
        if self._transport:
            self._transport.abort()

    async def serve(self, room: Room) -> None:
        """Until either side closes. The socket must be prepared."""
        writer = asyncio.create_task(self._write())
        try:
            with suppress(ConnectionError):
                await self._read(room)
        except Exception as error:
            # No guest's request may end the game for the others.
            room.warn(f"a connection was closed after an internal error: {error!r}")
        finally:
            room.leave(self)
            self.close()
            await writer

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while self._unsent or not self._is_closing:
                if not self._unsent:
                    self._has_work.clear()
                    await self._has_work.wait()
                elif isinstance(frame := self._unsent.popleft(), str):
                    await self.socket.send_str(frame)
                else:
                    await self.socket.ping(frame)
            await self.socket.close()

    async def _read(self, room: Room) -> None:
        async for frame in self.socket:
            if self._is_closing or frame.type is WSMsgType.ERROR:
                return
            if fault := await self._fault_in(frame, room):
                self.dismiss(Farewell.MISUSE, fault)
                return
            # Yield to other tasks. Frames that have already arrived would otherwise be read without
            # a pause.
            await asyncio.sleep(0)

    async def _fault_in(self, frame: WSMessage, room: Room) -> str | None:
        if frame.type is WSMsgType.PING:
            await self.socket.pong(frame.data)
        elif frame.type is WSMsgType.PONG:
            if frame.data == _RECEIPT and self._on_receipt:
                self._on_receipt()
        else:
            try:
                request = json.loads(frame.data)
            except (ValueError, RecursionError):
                request = None
            if not isinstance(request, dict):
                return "Each message must be one JSON object."
            if requests.answer(room, self, request):
                return None
        return None if self._allowance.take() else "That was too many messages at once."
