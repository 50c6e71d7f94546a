"""Running a plan to its end, or to Ctrl-C."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from golfcli.progress import Reporter
from golfcli.simulation import executors
from golfcli.simulation.estimates import Sums
from golfcli.simulation.plan import Plan


class RunResult(NamedTuple):
    plan: Plan
    tally: Sums

    @property
    def is_partial(self) -> bool:
        return self.tally.samples < self.plan.samples


def run(
    plan: Plan,
    reporter: Reporter,
    jobs: int | None = 1,
    scheduler: str | None = None,
    record: Callable[[str], object] | None = None,
) -> RunResult:
    """After Ctrl-C the outcome holds the first samples, so it is as fair as a shorter run."""
    jobs = jobs or executors.usable_cores()
    if scheduler is not None:
        from golfcli.simulation.cluster import on_cluster

        batches = on_cluster(plan, scheduler, reporter)
    elif jobs == 1 or plan.is_brief():
        batches = executors.in_process(plan)
    else:
        batches = executors.in_workers(plan, jobs)
    tally = Sums()
    try:
        with closing(batches), reporter.progress("", plan.samples) as show:
            for batch in batches:
                if record:
                    record(batch.record)
                tally += batch.tally
                show(tally.samples)
    except KeyboardInterrupt:
        if not tally.samples:
            raise
    return RunResult(plan, tally)
