"""What runs on a cluster's worker."""

import hashlib
import pickle
import threading
from pathlib import Path

import golfcli
from golfcli.simulation.plan import Plan
from golfcli.simulation.worker import Batch, release, run_batch

# A golf that is killed cannot tell its workers, so they stop a run's bots once it falls silent.
_SECONDS_IDLE = 5
_timers: dict[tuple[str, int], threading.Timer] = {}


def _build() -> str:
    """Two checkouts can have one version number, so the code counts too."""
    package, digest = Path(golfcli.__file__).parent, hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update((package / name).read_text(encoding="utf-8").encode())
    return f"{golfcli.__version__} ({digest.hexdigest()[:8]})"


BUILD = _build()


def run_pickled(pickled: bytes, start: int, stop: int) -> Batch:
    plan: Plan = pickle.loads(pickled)
    key = plan.identity, threading.get_ident()

    def expire() -> None:
        release(*key)
        _timers.pop(key, None)

    if timer := _timers.pop(key, None):
        timer.cancel()
        timer.join()
    try:
        return run_batch(plan, start, stop)
    finally:
        timer = _timers[key] = threading.Timer(_SECONDS_IDLE, expire)
        timer.daemon = True
        timer.start()
