"""Sending the same batches to a Dask cluster."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from golfcli.errors import GolfError, InputError
from golfcli.progress import Reporter
from golfcli.simulation.cluster_worker import BUILD
from golfcli.simulation.executors import Batches, in_order
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release
from golfcli.words import printable, quoted

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2
_RESULTS_AT_ONCE = 16


def on_cluster(plan: Plan, address: str, reporter: Reporter) -> Batches:
    """Dask runs a lost worker's batches again, and a batch's result depends on its seed alone."""
    client = _connect(address)
    threads, counted_at = -1, -float("inf")
    pickled, task = pickle.dumps(plan), _task_for(BUILD)

    def ahead() -> int:
        nonlocal threads, counted_at
        if time.monotonic() - counted_at > _SECONDS_BETWEEN_COUNTS:
            before, threads, counted_at = threads, sum(client.nthreads().values()), time.monotonic()
            if before and not threads:
                reporter.note("The cluster has no worker. Waiting for one to join; Ctrl-C stops.")
        return 4 * max(1, threads)

    def collect(future: Any) -> Batch:
        answer: Batch | str = future.result()
        if isinstance(answer, str):
            raise GolfError(
                f"a worker has {printable(answer)}, but this is golf {BUILD}, so their results "
                "could differ. Install the same golf on every machine, and restart the workers."
            )
        return answer

    def submit(start: int, stop: int) -> "Future[Batch]":
        # Dask's own executor fails a batch whose worker is lost while its result is on the way.
        return collectors.submit(collect, client.submit(task, pickled, start, stop, pure=False))

    collectors = ThreadPoolExecutor(_RESULTS_AT_ONCE)
    try:
        yield from in_order(plan, submit, ahead)
    except GolfError:
        raise
    except Exception as error:
        if isinstance(error, OSError | CancelledError) or client.status != "running":
            raise GolfError(
                f"lost the Dask scheduler at {quoted(address)}, so the run has no result."
            ) from None
        raise GolfError(f"the cluster failed: {printable(repr(error))}") from None
    finally:
        collectors.shutdown(wait=False, cancel_futures=True)
        with suppress(Exception):
            if client.status == "running":
                client.run(release, plan.identity, on_error="ignore")
        with suppress(Exception):
            client.close(timeout=5)


def _task_for(build: str) -> Callable[[bytes, int, int], Batch | str]:
    """Dask sends an inner function whole, so a worker can run this with any golf or none."""

    def play_batch(pickled: bytes, start: int, stop: int) -> "Batch | str":
        from importlib.util import find_spec

        if find_spec("golfcli") is None:
            return "no golf"
        if find_spec("golfcli.simulation.cluster_worker") is None:
            return "an older golf"
        from golfcli.simulation import cluster_worker as worker

        theirs = worker.BUILD
        return worker.run_pickled(pickled, start, stop) if theirs == build else f"golf {theirs}"

    return play_batch


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler needs the extra golfcli[cluster]. In golf's source folder, run: "
            "pip install '.[cluster]'"
        ) from None
    # Dask logs tracebacks for failures that are reported here in a line.
    for name in "distributed", "distributed.client", "tornado", "asyncio":
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (ValueError, TypeError):
        raise InputError(f"{quoted(address)} is not an address such as tcp://HOST:8786") from None
    except OSError:
        raise GolfError(
            f"no Dask scheduler answers at {quoted(address)}. Start one with 'dask scheduler'."
        ) from None
