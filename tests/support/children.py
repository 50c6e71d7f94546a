"""Watching the processes that golf starts."""

import subprocess
import sys
import time
from pathlib import Path

from support import ROOT


def faulty(fault):
    return f"run:{sys.executable} {ROOT / 'tests/bots/faulty.py'} {fault}"


def state_of(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1]


def is_running(pid):
    return state_of(pid) not in ("", "Z")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def bot_pids():
    return [int(path.stem) for path in Path().glob("*.pid")]
