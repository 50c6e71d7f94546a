"""Where batches run: in this process, in local workers, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import islice

from golfcli.errors import GolfError
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release, run_batch

Batches = Generator[Batch, None, None]
_SECONDS_TO_STOP = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _spans(plan: Plan) -> Iterator[tuple[int, int]]:
    size = plan.batch_size()
    return ((start, min(start + size, plan.samples)) for start in range(0, plan.samples, size))


def in_order(
    plan: Plan, submit: Callable[[int, int], "Future[Batch]"], ahead: Callable[[], int]
) -> Batches:
    """Yield batches in their order, with only a few in flight so that memory stays flat."""
    spans = _spans(plan)
    flying: deque[Future[Batch]] = deque()
    while True:
        flying.extend(submit(*span) for span in islice(spans, max(0, ahead() - len(flying))))
        if not flying:
            return
        # Any batch's failure ends the run at once, even while an earlier one is still running.
        for future in as_completed(flying):
            future.result()
            if future is flying[0]:
                break
        yield flying.popleft().result()


def in_process(plan: Plan) -> Batches:
    try:
        for span in _spans(plan):
            yield run_batch(plan, *span)
    finally:
        release(plan.identity)


def in_workers(plan: Plan, jobs: int) -> Batches:
    jobs = min(jobs, -(-plan.samples // plan.batch_size()))
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(plan,))
    try:
        yield from in_order(
            plan, lambda *span: pool.submit(_run_in_worker, *span), lambda: 3 * jobs
        )
    except BrokenProcessPool:
        raise GolfError(
            "a worker process died, so the run has no result. Is memory short?"
        ) from None
    finally:
        workers = set(multiprocessing.active_children()) - others
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(_SECONDS_TO_STOP)
            with suppress(ValueError):
                worker.kill()
        pool.shutdown(cancel_futures=True)


_worker_plans: list[Plan] = []


def _start_worker(plan: Plan) -> None:
    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        release(plan.identity)
        os._exit(0)

    def stop_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    _worker_plans.append(plan)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=stop_with_parent, daemon=True).start()


def _run_in_worker(start: int, stop: int) -> Batch:
    return run_batch(_worker_plans[-1], start, stop)
