"""A real Dask scheduler and workers, on loopback."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest
from support import GOLF

DASK = str(Path(sys.executable).with_name("dask"))


@pytest.fixture
def cluster(folder):
    def start(*arguments):
        common = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            "scheduler.json",
        ]
        return subprocess.Popen([DASK, *arguments, *common], stderr=subprocess.DEVNULL)

    def workers_ready():
        return all(Path(f"worker{n}").exists() for n in range(2))

    processes = [start("scheduler", "--port", "0")]
    processes += [
        start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", f"worker{n}")
        for n in range(2)
    ]
    try:
        deadline = time.monotonic() + 90
        while not (workers_ready() and Path("scheduler.json").exists()):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        time.sleep(1)
        yield json.loads(Path("scheduler.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.once
def test_the_same_results_even_when_a_worker_is_lost(golf, cluster):
    address, workers = cluster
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


@pytest.mark.once
def test_a_worker_may_be_lost_while_its_result_is_on_the_way(golf, cluster, monkeypatch):
    address, workers = cluster
    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=60)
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
