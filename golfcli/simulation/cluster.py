"""Sending the same batches to a Dask cluster."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from golfcli.errors import GolfError, InputError
from golfcli.progress import Reporter
from golfcli.simulation.executors import Batches, in_order
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release, run_batch
from golfcli.words import printable, quoted

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2
_RESULTS_AT_ONCE = 16


def on_cluster(plan: Plan, address: str, reporter: Reporter) -> Batches:
    """Dask runs a lost worker's batches again, and a batch's result depends on its seed alone."""
    client = _connect(address)
    threads, counted_at = 0, -float("inf")

    def ahead() -> int:
        nonlocal threads, counted_at
        if time.monotonic() - counted_at > _SECONDS_BETWEEN_COUNTS:
            threads, counted_at = sum(client.nthreads().values()), time.monotonic()
            if not threads:
                reporter.note("Waiting for a worker to join the cluster.")
        return 4 * max(1, threads)

    def submit(start: int, stop: int) -> "Future[Batch]":
        # Dask's own executor fails a batch whose worker is lost while its result is on the way.
        return collectors.submit(client.submit(run_batch, plan, start, stop, pure=False).result)

    collectors = ThreadPoolExecutor(_RESULTS_AT_ONCE)
    try:
        yield from in_order(plan, submit, ahead)
    except GolfError:
        raise
    except Exception as error:
        hint = "Does every worker have this version of golf?"
        raise GolfError(f"the cluster failed: {printable(repr(error))}. {hint}") from None
    finally:
        collectors.shutdown(wait=False, cancel_futures=True)
        with suppress(Exception):
            if client.status == "running":
                client.run(release, plan.identity, on_error="ignore")
        with suppress(Exception):
            client.close(timeout=5)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler needs the extra golfcli[cluster]. In golf's source folder, run: "
            "pip install '.[cluster]'"
        ) from None
    # Dask logs tracebacks for failures that are reported here in a line.
    for name in "distributed", "tornado", "asyncio":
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
