"""A real Dask scheduler and workers, on loopback."""

import asyncio
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest
from support import GOLF, ROOT, write
from support.children import bot_pids, eventually, faulty, is_running

pytestmark = pytest.mark.once
DASK = str(Path(sys.executable).with_name("dask"))


class Cluster:
    def __init__(self):
        self.processes = []
        self.scheduler = self._start("scheduler", "--port", "0")

    @property
    def address(self):
        path = Path("scheduler.json")
        assert eventually(lambda: path.exists() and path.read_text().rstrip().endswith("}"))
        return json.loads(path.read_text())["address"]

    def add_workers(self, count, **options):
        arguments = "worker", "--nthreads", "1", "--no-nanny", "--local-directory", "workers"
        workers = [self._start(*arguments, **options) for _ in range(count)]
        with distributed.Client(self.address) as client:
            client.wait_for_workers(count, timeout=90)
        return workers

    def _start(self, *arguments, **options):
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = DASK, *arguments, *loopback, "--scheduler-file", "scheduler.json"
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        return self.processes[-1]

    def long_run(self, *bots):
        """A golf that has had its first results."""
        record = Path("g.jsonl")
        options = "--games", "1000000", "--record", record, "--scheduler", self.address
        run = subprocess.Popen(
            [GOLF, "simulate", *bots, *options], stderr=subprocess.PIPE, text=True
        )
        self.processes.append(run)
        assert eventually(lambda: record.exists() and record.stat().st_size)
        return run


@pytest.fixture
def cluster(folder):
    cluster = Cluster()
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_the_same_results_even_when_a_worker_is_lost(golf, cluster):
    address, workers = cluster.address, cluster.add_workers(2)
    arguments = ["simulate", "greedy", "casual", "--games", "3000", "--seed", "3", "--json"]
    local = golf(*arguments, "--record", "local.jsonl").out
    record = Path("cluster.jsonl")
    with subprocess.Popen(
        [GOLF, *arguments, "--scheduler", address, "--record", record],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as run:
        while run.poll() is None and not (record.exists() and record.stat().st_size):
            time.sleep(0.02)
        assert run.poll() is None
        workers[0].kill()
        out, err = run.communicate(timeout=120)
    assert run.returncode == 0, err
    assert out == local
    assert record.read_bytes() == Path("local.jsonl").read_bytes()


def test_a_worker_may_be_lost_while_its_result_is_on_the_way(golf, cluster, monkeypatch):
    address, workers = cluster.address, cluster.add_workers(2)
    with distributed.Client(address) as client:
        pids = client.run(os.getpid)
    gather, lost = distributed.Client._gather, []

    async def gather_then_lose_the_worker(client, futures, *rest, **options):
        results = await gather(client, futures, *rest, **options)
        if not lost:
            lost.append(futures[0].key)
            (holder,) = (await client.scheduler.who_has(keys=lost))[lost[0]]
            other, victim = sorted(workers, key=lambda worker: worker.pid == pids[holder])
            # The other is paused, so that the batch is still lost when its result arrives.
            other.send_signal(signal.SIGSTOP)
            victim.kill()
            await asyncio.sleep(1)
            client.loop.call_later(0.5, other.send_signal, signal.SIGCONT)
        return results

    monkeypatch.setattr(distributed.Client, "_gather", gather_then_lose_the_worker)
    arguments = ["simulate", "greedy", "casual", "--games", "3000", "--seed", "3", "--json"]
    result = golf(*arguments, "--scheduler", address)
    assert result.status == 0, result.err
    assert result.out == golf(*arguments).out
    assert lost


def test_without_the_extra_it_says_how_to_install_it(golf, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = golf("simulate", "--scheduler", "tcp://127.0.0.1:1")
    assert (result.status, "pip install '.[cluster]'" in result.err) == (2, True)


def test_a_worker_with_another_golf_is_refused(golf, cluster):
    shutil.copytree(ROOT / "golfcli", "other/golfcli")
    greedy = Path("other/golfcli/bots/greedy.py")
    write(greedy, greedy.read_text() + "# changed\n")
    cluster.add_workers(1, env=os.environ | {"PYTHONPATH": str(Path("other").resolve())})
    result = golf("simulate", "--games", "10", "--scheduler", cluster.address)
    assert (result.status, result.out) == (1, "")
    assert "a worker has golf" in result.err


def test_losing_the_last_worker_and_then_the_scheduler_is_said_in_a_line_each(cluster):
    (worker,) = cluster.add_workers(1)
    run = cluster.long_run()
    worker.kill()
    assert select.select([run.stderr], [], [], 60)[0]
    assert "no worker" in run.stderr.readline()
    cluster.scheduler.kill()
    (complaint,) = run.communicate(timeout=60)[1].splitlines()
    assert (run.returncode, "lost the Dask scheduler" in complaint) == (1, True)


def test_a_killed_golf_leaves_no_bot_on_the_worker(cluster):
    cluster.add_workers(1)
    run = cluster.long_run(faulty("lingers"), "greedy")
    assert any(map(is_running, bot_pids()))
    run.kill()
    assert eventually(lambda: not any(map(is_running, bot_pids())))
