"""Watching the processes that golf starts."""

import sys
import time
from pathlib import Path

import psutil

from support import ROOT


def faulty(fault):
    return f"run:{sys.executable} {ROOT / 'tests/bots/faulty.py'} {fault}"


def state_of(pid):
    return psutil.Process(pid).status()


def is_running(pid):
    try:
        return state_of(pid) != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def bot_pids():
    return [int(path.stem) for path in Path().glob("*.pid")]
