"""How long a move takes to reach a full table and a crowd of watchers, on loopback.

Usage: python benchmarks/hosting.py [PART...]
"""

import asyncio
import json
import multiprocessing
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import quantiles
from typing import Any

import aiohttp
from measure import GOLF, heading, row, run_parts

PLAYERS, WATCHERS, MOVES = 16, 200, 3000
NUISANCES = 20
MOST_SECONDS = 300
_TABLE = '{"type":"table","at":"'


class Crowd:
    """Every client in one process. A move is made when the last has reached everybody."""

    def __init__(self) -> None:
        self.sockets: list[aiohttp.ClientWebSocketResponse] = []
        self.latest: dict[int, str] = {}
        self._readers: list[asyncio.Task[None]] = []
        self._position = ""
        self._reached: set[int] = set()
        self._has_reached_all = asyncio.Event()

    async def connect(self, http: aiohttp.ClientSession, link: str, is_player: bool) -> None:
        socket = await http.ws_connect(link)
        self._readers.append(asyncio.create_task(self._read(len(self.sockets), socket)))
        self.sockets.append(socket)
        if is_player:
            await socket.send_json({"type": "sit"})

    async def _read(self, number: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for frame in socket:
            # Parsing every copy would measure this process, and not the host.
            if frame.data.startswith(_TABLE):
                self.latest[number] = frame.data
                if _position(frame.data) != self._position:
                    self._reached.add(number)
                if len(self._reached) == PLAYERS + WATCHERS:
                    self._has_reached_all.set()

    async def next_position(self) -> None:
        await self._has_reached_all.wait()
        self._position = _position(self.latest[0])
        self._reached.clear()
        self._has_reached_all.clear()


def _position(text: str) -> str:
    return text[len(_TABLE) : text.index('"', len(_TABLE))]


def _megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def _play(links: dict[str, str], pid: int) -> tuple[list[float], list[float]]:
    """The milliseconds of each move, and the host's memory after each third of them."""
    crowd, rng = Crowd(), random.Random(1)
    times: list[float] = []
    memory = []
    unlimited = aiohttp.TCPConnector(limit=0)
    async with asyncio.timeout(MOST_SECONDS), aiohttp.ClientSession(connector=unlimited) as http:
        for number in range(WATCHERS + PLAYERS):
            is_player = number >= WATCHERS
            await crowd.connect(http, links["url" if is_player else "watch_url"], is_player)
        await crowd.next_position()
        while len(times) < MOVES:
            table: dict[str, Any] = json.loads(crowd.latest[0])
            if table["result"]:
                for socket in crowd.sockets[WATCHERS:]:
                    await socket.send_json({"type": "ready", "at": table["at"]})
                await crowd.next_position()
                continue
            mover = WATCHERS + table["waiting_for"][0]
            move = rng.choice(json.loads(crowd.latest[mover])["view"]["legal"])
            start = time.perf_counter()
            await crowd.sockets[mover].send_json({"type": "move", "at": table["at"], "move": move})
            await crowd.next_position()
            times.append(1000 * (time.perf_counter() - start))
            if len(times) % (MOVES // 3) == 0:
                memory.append(_megabytes(pid))
    return times, memory


async def _make_trouble(link: str) -> None:
    """Some flood the host and come back when they are thrown out. The others never read."""

    async def flood(http: aiohttp.ClientSession, text: str) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with http.ws_connect(link) as socket:
                    for _ in range(1000):
                        await socket.send_str(text)
            await asyncio.sleep(0.1)

    with suppress(TimeoutError):
        async with asyncio.timeout(MOST_SECONDS), aiohttp.ClientSession() as http:
            stalled = [await http.ws_connect(link) for _ in range(NUISANCES)]
            # The crowd gets in first, since the floods use up the link's allowance.
            await asyncio.sleep(3)
            texts = ['{"type":"ping"}', '{"type":"move","move":"x"}', "{" * 4000, "x" * 10_000]
            await asyncio.gather(*(flood(http, text) for text in texts))
            await asyncio.gather(*(socket.close() for socket in stalled))


def _run_trouble(link: str) -> None:
    asyncio.run(_make_trouble(link))


@contextmanager
def _host(rules: str) -> Iterator[tuple[dict[str, str], int]]:
    command = [GOLF, "host", "--guests", str(PLAYERS), "-r", rules, "--set", "players.max=16"]
    command += ["--holes", "999", "--seed", "1", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
        assert host.stdout is not None
        try:
            yield json.loads(host.stdout.readline()), host.pid
        finally:
            host.stdout.close()
            host.terminate()


def latency() -> None:
    heading("Rules", "Nuisances", "Median", "99%", "Slowest", "Memory at each 1,000 moves")
    for rules, has_trouble in ("4card", False), ("classic", False), ("classic", True):
        with _host(rules) as (links, pid):
            trouble = multiprocessing.Process(
                target=_run_trouble, args=[links["watch_url"]], daemon=True
            )
            if has_trouble:
                trouble.start()
            times, memory = asyncio.run(_play(links, pid))
            if has_trouble:
                trouble.terminate()
        cuts = quantiles(times, n=100)
        shown = [f"{each:.0f} ms" for each in (cuts[49], cuts[98], max(times))]
        sizes = ", ".join(f"{each:.0f}" for each in memory)
        row(f"`{rules}`", "yes" if has_trouble else "no", *shown, f"{sizes} MB")


if __name__ == "__main__":
    run_parts(latency)
