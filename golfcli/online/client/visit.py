"""One client's stay at a table: what the host has said so far, and requests that wait for it."""

import time
from collections.abc import Callable
from itertools import count
from typing import Protocol

from rich.text import Text

from golfcli.engine.variant import Variant
from golfcli.errors import GolfError, InputError
from golfcli.online.client.line import LOST, Line
from golfcli.online.client.remote_session import RemoteSession
from golfcli.online.messages import TABLE_PROTOCOL, Farewell, Message, Player, Role, TooLateError
from golfcli.rulefile.loader import load_data
from golfcli.words import printable

_NOT_CONNECTED = "the host is not connected, so that was not sent"


class TableClosedError(Exception):
    """The game is over and the host has gone, which is how a visit usually ends."""


class Listener(Protocol):
    def hear(self, said: Text) -> None: ...

    def warn(self, text: str) -> None: ...

    def game_changed(self, session: RemoteSession) -> None: ...


class Visit:
    """`seats` is how many this client plays. `seed` is for its bots."""

    variant: Variant
    role: Role
    allows_hints: bool
    from_memory: bool

    def __init__(self, line: Line, seed: int, seats: int = 1) -> None:
        self.line = line
        self.players: list[Player] = []
        self.session: RemoteSession | None = None
        self.listener: Listener | None = None
        # A person is told at once that the host is away. A script waits for it.
        self.is_patient = True
        self.is_connected = False
        self.has_left = False
        # By the monotonic clock.
        self.deadline: float | None = None
        self._seed = seed
        self._seats = max(1, seats)
        self._game = 0
        self._unapplied: list[Message] = []
        self._seated: Message | None = None
        self._welcomes = 0
        self._ids = count(1)
        self._reply: Message = {}

    def await_welcome(self) -> None:
        while not self._welcomes:
            self._await_message()

    def sit(self, name: str) -> tuple[str, str]:
        """Returns the seat's name and secret. What arrives after them is left for the listener."""
        self._send_and_wait({"type": "sit", "name": name}, lambda: self._seated is not None)
        assert self._seated is not None
        return self._seated["name"], self._seated["secret"]

    def request(self, request: Message) -> None:
        """Returns when it is done, and all that it caused has arrived. A refusal is raised."""
        self._send_and_wait(request, lambda: False)

    def _send_and_wait(self, request: Message, is_done: Callable[[], bool]) -> None:
        number, sent_after, is_repeat = next(self._ids), 0, False
        while self._reply.get("id") != number:
            if is_done():
                return
            if not (self.is_connected or self.is_patient):
                raise InputError(_NOT_CONNECTED)
            if self.is_connected and sent_after != self._welcomes:
                sent_after, is_repeat = self._welcomes, sent_after != 0
                self.line.send(request | {"id": number})
            self._await_message()
        reply = self._reply
        # A repeat is late if the first one did arrive.
        if reply["type"] == "refused" and not (reply["late"] and is_repeat):
            raise (TooLateError if reply["late"] else InputError)(printable(reply["reason"]))

    def _await_message(self) -> None:
        while not self.receive():
            self.line.wait()

    def receive(self) -> bool:
        """Act on one message, if there is one."""
        if not self.line.has_message():
            return False
        try:
            self._take(self.line.take())
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise GolfError(
                f"the host sent what golf cannot read: {printable(repr(error))}"
            ) from None
        return True

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                self._welcome(message)
            case "seated":
                self.role, self._seated = Role.GUEST, message
            case "lobby":
                self._note_players(message)
            case "table":
                self._table(message)
            case "chat":
                name, text = printable(message["name"]), printable(message["text"])
                self._hear(Text.assemble((f"{name}:", "bold magenta"), f" {text}"))
            case "notice":
                self._hear(Text(printable(message["text"]), "yellow"))
            case "warning" if self.listener:
                self.listener.warn(printable(message["text"]))
            case "done" | "refused":
                self._reply = message
            case "bye":
                self._farewell(Farewell(message["reason"]), printable(message["text"]))
            case kind if kind == LOST:
                self._lost()

    def _hear(self, said: Text) -> None:
        if self.listener:
            self.listener.hear(said)

    def _welcome(self, message: Message) -> None:
        if message["protocol"] > TABLE_PROTOCOL:
            raise GolfError("this table needs a newer golf. A browser can open the link.")
        self.role = Role(message["role"])
        self.allows_hints, self.from_memory = message["hints"], message["memory"]
        if self._welcomes:
            self._hear(Text("The host is back.", "yellow"))
        else:
            self.variant = Variant(load_data(message["rules"], "in the host's rules"))
        self.is_connected, self._welcomes = True, self._welcomes + 1

    def _note_players(self, message: Message) -> None:
        self.players = message["players"]
        for player in self.players:
            player["name"] = player["name"] and printable(player["name"])
            player["bot"] = player["bot"] and printable(player["bot"])

    def _table(self, message: Message) -> None:
        self._unapplied.append(message)
        if len(self._unapplied) < self._seats:
            return
        messages, self._unapplied = self._unapplied, []
        self._note_players(message)
        if self.session is None or message["game"] != self._game:
            names = [player["name"] or "" for player in self.players]
            self.session = RemoteSession(self.variant, names, self._seed, self.request)
            self._game = message["game"]
        self.session.update(messages)
        seconds = message["time_left"]
        self.deadline = None if seconds is None else time.monotonic() + seconds
        if self.listener:
            self.listener.game_changed(self.session)

    def _farewell(self, reason: Farewell, text: str) -> None:
        if reason is Farewell.OVER:
            raise TableClosedError
        if reason is not Farewell.STOPPED:
            failure = InputError if reason is Farewell.FULL else GolfError
            raise failure(text[:1].lower() + text[1:])
        self._hear(Text(text, "yellow"))

    def _lost(self) -> None:
        self.is_connected, self.deadline = False, None
        self._hear(Text("The connection is lost. golf keeps trying for a minute.", "yellow"))
