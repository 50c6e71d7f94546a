"""A hosted table as one client knows it: the messages so far, and requests that await a reply."""

import time
from itertools import count

from rich.text import Text

from golfcli.engine.variant import Variant
from golfcli.errors import GolfError, InputError, TooLateError
from golfcli.online.client.connection import LOST, HostConnection
from golfcli.online.client.remote_session import RemoteSession
from golfcli.online.messages import TABLE_PROTOCOL, ClientRole, Farewell, Message, SeatStatus
from golfcli.rulefile.loader import load_data
from golfcli.table.fronts.line_input import wait_for
from golfcli.table.session import HostControls
from golfcli.words import printable


class RemoteTable:
    """It waits for the host's welcome. `session` is then the lobby, and later each game in turn.

    `bot` plays this client's seat, and `seed` is for such bots.
    """

    welcome: Message
    variant: Variant
    role: ClientRole
    session: RemoteSession

    def __init__(
        self,
        connection: HostConnection,
        seed: int,
        has_keyboard: bool,
        bot: str | None = None,
        host: HostControls | None = None,
    ) -> None:
        self.connection, self.seed, self.bot, self.host = connection, seed, bot, host
        self.players: list[SeatStatus] = []
        # A guest's name and secret.
        self.seat: tuple[str, str] | None = None
        self.is_connected = self.is_closed = False
        self._has_keyboard = has_keyboard
        self._unapplied: list[Message] = []
        self._connections = 0
        # The number of the last line of talk that has come.
        self._last_heard = 0
        # How a game ended before this client came. It is told once there is a front to tell.
        self._earlier_ending = ""
        self._ids = count(1)
        self._reply: Message = {}
        while not self._connections:
            self._await_message()

    @property
    def can_send(self) -> bool:
        """A person is told at once that the host is away. A script or a bot waits for it."""
        return self.is_connected or not self._has_keyboard

    def request(self, request: Message) -> None:
        """Returns when it is done, and all that it caused has arrived. A refusal is raised.

        It returns early once it has led to a seat or a new game, whose news is for the next client.
        """
        number, sent_after, is_repeat = next(self._ids), 0, False
        before = self.session, self.seat
        while self._reply.get("id") != number:
            if self.is_closed or (self.session, self.seat) != before:
                return
            if not self.can_send:
                raise InputError("the host is not connected, so that was not sent")
            if self.is_connected and sent_after != self._connections:
                sent_after, is_repeat = self._connections, sent_after != 0
                self.connection.send(request | {"id": number})
            self._await_message()
        reply = self._reply
        # A repeat is late if the first one did arrive.
        if reply["type"] == "refused" and not (reply["late"] and is_repeat):
            raise (TooLateError if reply["late"] else InputError)(printable(reply["reason"]))

    def _await_message(self) -> None:
        inbox = self.connection.inbox
        while not inbox:
            wait_for(self.connection.wakeup)
        is_news = isinstance(inbox[0], dict) and inbox[0].get("type") not in ("done", "refused")
        if is_news and self._connections and self.session.listener:
            # The client's loop is not running, and a front must see each position.
            self.session.listener.catch_up()
        self.receive()

    def receive(self) -> bool:
        """Act on one message, if there is one."""
        if not self.connection.inbox:
            return False
        message = self.connection.inbox.popleft()
        if isinstance(message, Exception):
            raise message
        try:
            self._take(message)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise GolfError(
                f"the host sent what golf cannot read: {printable(repr(error))}"
            ) from None
        return True

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                self._take_welcome(message)
            case "seated":
                self.role, self.seat = ClientRole.GUEST, (message["name"], message["secret"])
            case "lobby":
                self._note_players(message)
            case "table":
                self._take_table(message)
            case "chat" | "notice":
                self._take_talk(message)
            case "result":
                self._last_heard = message["number"]
            case "warning" if self.session.listener:
                self.session.listener.warn(printable(message["text"]))
            case "done" | "refused":
                self._reply = message
            case "bye":
                self._take_farewell(Farewell(message["reason"]), printable(message["text"]))
            case kind if kind == LOST:
                self.is_connected, self.session.deadline = False, None
                self._notice("The connection is lost. golf keeps trying for a minute.")

    def _take_talk(self, message: Message) -> None:
        self._last_heard = message.get("number", self._last_heard)
        if message["type"] == "chat":
            name, text = printable(message["name"]), printable(message["text"])
            self._hear(Text.assemble((f"{name}:", "bold magenta"), f" {text}"))
        else:
            self._notice(message["text"])

    def _hear(self, said: Text) -> None:
        if self.session.listener:
            self.session.listener.hear(said)

    def _notice(self, text: str) -> None:
        self._hear(Text(printable(text), "yellow"))

    def _take_welcome(self, message: Message) -> None:
        if message["protocol"] > TABLE_PROTOCOL:
            raise GolfError("this table needs a newer golf. A browser can open the link.")
        if not self._connections or message["rules"] != self.welcome["rules"]:
            self.variant = Variant(load_data(message["rules"], "in the host's rules"))
        self.welcome, self.role = message, ClientRole(message["role"])
        if not self._connections:
            self.session = RemoteSession(self, game=None)
            endings = [line["text"] for line in message.get("notices", []) if line.get("over")]
            self._earlier_ending = endings[-1] if endings else ""
        elif self.is_connected:
            return
        else:
            self._notice("The host is back.")
        self.is_connected, self._connections = True, self._connections + 1
        talk = [*message["chat"], *message.get("notices", [])]
        missed = {line.get("number", 0): line for line in talk}
        for number in sorted(missed):
            if number > self._last_heard:
                self._take_talk(missed[number])

    def _note_players(self, message: Message) -> None:
        self.players = message["players"]
        for player in self.players:
            player["name"] = player["name"] and printable(player["name"])
            player["bot"] = player["bot"] and printable(player["bot"])

    def _take_table(self, message: Message) -> None:
        self._unapplied.append(message)
        if message.get("more"):
            return
        messages, self._unapplied = self._unapplied, []
        self._note_players(message)
        if self._earlier_ending and not message["over"]:
            self._notice(f"In the last game: {self._earlier_ending}")
        self._earlier_ending = ""
        if message["game"] != self.session.game:
            self.session = RemoteSession(self, message["game"])
        self.session.update(messages)
        seconds = message["time_left"]
        self.session.deadline = None if seconds is None else time.monotonic() + seconds

    def _take_farewell(self, reason: Farewell, text: str) -> None:
        if reason is Farewell.OVER:
            self.is_closed = True
        elif reason is Farewell.STOPPED:
            self._notice(text)
        else:
            raise (InputError if reason is Farewell.FULL else GolfError)(
                text[:1].lower() + text[1:]
            )
