"""Where batches run: in this process, in local workers, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue

from golfcli.simulation.plan import Plan
from golfcli.simulation.processes import WorkerProcess
from golfcli.simulation.worker import Batch, release, run_batch

Batches = Generator[Batch, None, None]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _spans(plan: Plan) -> Iterator[tuple[int, int]]:
    size = plan.batch_size()
    return ((start, min(start + size, plan.samples)) for start in range(0, plan.samples, size))


def in_order(
    plan: Plan, submit: Callable[[int, int], "Future[Batch]"], ahead: Callable[[], int]
) -> Batches:
    """Yield batches in their order, with only a few in flight so that memory stays flat.

    `ahead` says how many, and is asked again every second or so while none arrives.
    """
    spans = _spans(plan)
    flying: deque[Future[Batch]] = deque()
    while True:
        flying.extend(submit(*span) for span in islice(spans, max(0, ahead() - len(flying))))
        if not flying:
            return
        # Any batch's failure ends the run at once, even while an earlier one is still running.
        with suppress(TimeoutError):
            for future in as_completed(flying, timeout=1):
                if future is flying[0] or future.exception():
                    break
        for future in filter(Future.done, flying):
            future.result()
        if flying[0].done():
            yield flying.popleft().result()


def in_process(plan: Plan) -> Batches:
    try:
        for span in _spans(plan):
            yield run_batch(plan, *span)
    finally:
        release(plan.identity)


def in_workers(plan: Plan, jobs: int) -> Batches:
    jobs = min(jobs, -(-plan.samples // plan.batch_size()))
    workers: list[WorkerProcess] = []
    idle: SimpleQueue[WorkerProcess] = SimpleQueue()

    def run_on_idle_worker(start: int, stop: int) -> Batch:
        worker = idle.get()
        try:
            return worker.run(start, stop)
        finally:
            idle.put(worker)

    # Forking with threads running is unsafe. These start with the first batch, after the forks.
    threads = ThreadPoolExecutor(jobs)
    try:
        for _ in range(jobs):
            workers.append(WorkerProcess(plan))
            idle.put(workers[-1])
        yield from in_order(
            plan, lambda *span: threads.submit(run_on_idle_worker, *span), lambda: 3 * jobs
        )
    finally:
        for worker in workers:
            worker.ask_to_stop()
        for worker in workers:
            worker.wait_or_kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.pipe.close()
