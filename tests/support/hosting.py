"""A hosted table on loopback, and clients that speak its messages over real web sockets."""

import asyncio
import json
import subprocess
import time
from contextlib import ExitStack, closing
from functools import cached_property

import aiohttp

from golfcli.cli.host_setup import table_to_resume
from golfcli.online.server.saved_table import SavedTable, Settings
from golfcli.online.server.seats import TableSeat
from golfcli.online.table_server import TableServer
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load
from golfcli.table.series import GameSeries
from support import GOLF, json_lines

PATIENCE = 30


class Client:
    """`texts` has all that the host has sent, and `table` its last word on the game."""

    def __init__(self, table, link, **options):
        self._run = table.run
        self.socket = self._run(table.http.ws_connect(link, **options))
        self.texts, self.messages, self.table = [], [], None
        self._id = 0

    def receive(self):
        """None once the host has closed the connection."""
        frame = self._run(self.socket.receive())
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        message = json.loads(frame.data)
        self.texts.append(frame.data)
        self.messages.append(message)
        if message["type"] in ("table", "lobby"):
            self.table = message
        return message

    def until(self, kind, **wanted):
        while True:
            message = self.receive()
            assert message is not None, f"closed before {kind} {wanted}"
            if message["type"] == kind and wanted.items() <= message.items():
                return message

    def send(self, text):
        self._run(self.socket.send_str(text))

    def ask(self, kind, **fields):
        """The reason for a refusal, or None."""
        self._id += 1
        at = {"at": self.table["at"]} if self.table and "at" in self.table else {}
        self.send(json.dumps({"type": kind, "id": self._id} | at | fields))
        while (message := self.receive()).get("id") != self._id:
            pass
        return message.get("reason")

    def sync(self):
        self.ask("ping")
        return self.table

    def play(self, moves):
        for move in moves.split(","):
            self.sync()
            assert self.ask("move", move=move.strip()) is None

    def said(self, kind):
        self.sync()
        return [each["text"] for each in self.messages if each["type"] == kind]

    def farewell(self):
        reason = self.until("bye")["reason"]
        assert self.receive() is None
        return reason

    def close(self):
        self._run(self.socket.close())


class Hosted(ExitStack):
    """A host in this process. Its seats are those `named`, then the guests'."""

    def __init__(
        self, rules="classic", changes=(), guests=2, named=(), seed=1, deck=None, **settings
    ):
        super().__init__()
        rules = load(rules, changes) if isinstance(rules, str) else rules
        seats = [*map(TableSeat, named), *(TableSeat(is_guest=True) for _ in range(guests))]
        settings = Settings(**{"port": 0, "snap_time": PATIENCE} | settings)
        self.hosting = SavedTable(rules, seats, settings, seed, deck)
        self._clients = []
        self._serve(GameSeries())

    def _serve(self, games):
        self.host = self.enter_context(closing(TableServer(self.hosting, games, is_paced=False)))
        self.links = self.host.links

    def resume(self):
        self.host.close()
        self.hosting, game = table_to_resume([], Reporter())
        self._serve(GameSeries(game))

    @cached_property
    def http(self):
        """Made on first use, because the page's tests have Playwright's event loop instead."""

        async def session():
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

        self._runner = self.enter_context(asyncio.Runner())
        http = self.run(session())
        self.callback(lambda: self.run(http.close()))
        return http

    def run(self, awaitable):
        return self._runner.run(asyncio.wait_for(awaitable, PATIENCE))

    def connect(self, link, **options):
        client = Client(self, link, **options)
        # One that nothing refers to would be closed when it is collected.
        self._clients.append(client)
        client.sync()
        return client

    def join(self, *names):
        guests = [self.connect(self.links.play) for _ in names]
        for guest, name in zip(guests, names, strict=True):
            assert guest.ask("sit", name=name) is None
            (seated,) = (each for each in guest.messages if each["type"] == "seated")
            guest.link = self.links.address.link(seated["secret"])
        for guest in guests:
            guest.sync()
        return guests

    def status_of(self, link, **options):
        """Of an attempt to open a web socket."""
        try:
            self.run(self.run(self.http.ws_connect(link, **options)).close())
        except aiohttp.WSServerHandshakeError as error:
            return error.status
        return 101

    @property
    def session(self):
        return self.host._room.dealer.session

    def moves(self):
        """As the record has them, with a * on those that a bot made for a person."""
        return [
            f"{each['seat']} {each['move']}{'*' * ('auto' in each)}"
            for each in json_lines("\n".join(self.host.record()[0]))
            if each.get("event") == "move"
        ]


class Processes(ExitStack):
    """golf in other processes, none of which outlives the test."""

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [GOLF, *map(str, arguments)]
        process = self.enter_context(subprocess.Popen(command, text=True, **pipes | options))
        self.callback(process.kill)
        return process

    def host(self, *arguments):
        port = [] if "--resume" in arguments else ["--port", 0]
        process = self.start("host", "--json", *port, *arguments)
        line = process.stdout.readline()
        assert line, process.stderr.read()
        return process, json.loads(line)


def finished(process, stdin=None):
    out, err = process.communicate(stdin, timeout=2 * PATIENCE)
    return process.returncode, out, err


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
