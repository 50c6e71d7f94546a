"""A simulation's worker processes: how they start, fail and end."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import GOLF, WINDOWS, scaled, write
from support.children import bot_pids, eventually, faulty, is_running, state_of

pytestmark = pytest.mark.once


def children_of(pid, *options):
    found = subprocess.run(["pgrep", "-P", str(pid), *options], capture_output=True, text=True)
    return [int(each) for each in found.stdout.split()]


def workers_of(pid):
    """From Python 3.14, a server forks them."""
    (parent,) = children_of(pid, "-f", "forkserver") or [pid]
    return children_of(parent)


@pytest.fixture
def long_run():
    """Start a run that would fill the disk, so it is killed even when its test fails."""
    if WINDOWS:
        pytest.skip("needs signals")
    runs = []

    def start(*arguments):
        endless = ["--games", "100000000", "--json", "--record", "g.jsonl"]
        run = subprocess.Popen(
            [GOLF, "simulate", *arguments, *endless],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        runs.append(run)
        record = Path("g.jsonl")
        assert eventually(lambda: record.exists() and record.stat().st_size > 200_000)
        return run, workers_of(run.pid)

    yield start
    for run in runs:
        run.kill()
        run.wait()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_partial_results_and_leaves_nothing(long_run, jobs):
    run, workers = long_run(faulty("none"), "greedy", "--jobs", jobs)
    os.killpg(run.pid, signal.SIGINT)
    out, err = run.communicate(timeout=30)
    assert (run.returncode, json.loads(out)["partial"], err) == (130, True, "")
    assert not any(map(is_running, workers + bot_pids()))


def test_a_dead_worker_is_an_error(long_run):
    run, workers = long_run("--jobs", "2")
    os.kill(workers[-1], signal.SIGKILL)
    out, err = run.communicate(timeout=30)
    assert (run.returncode, out, "worker process died" in err) == (1, "", True)
    assert err.count("\n") == 1


@pytest.mark.parametrize(("ending", "status"), [("SIGKILL", 1), ("SIGINT", 130)])
def test_a_result_cut_off_halfway_is_not_waited_for(long_run, ending, status):
    run, workers = long_run("--jobs", "2")
    # While golf is stopped, each worker blocks in the middle of sending a long result.
    run.send_signal(signal.SIGSTOP)
    assert eventually(lambda: all(state_of(pid) == "sleeping" for pid in workers))
    for pid in workers if ending == "SIGKILL" else [run.pid]:
        os.kill(pid, getattr(signal, ending))
    run.send_signal(signal.SIGCONT)
    run.communicate(timeout=30)
    assert run.returncode == status


def test_workers_end_when_golf_is_killed(long_run):
    run, workers = long_run("--jobs", "2")
    run.kill()
    run.communicate(timeout=30)
    assert eventually(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize("method", ["spawn"] if WINDOWS else ["spawn", "forkserver"])
@pytest.mark.parametrize(
    ("guard", "bot", "last_line"),
    [
        (
            "True",
            "'greedy'",
            "GolfError: a worker process could not start. Here each worker imports",
        ),
        ("__name__ == '__main__'", "lambda turn: 'draw'", "InputError: a bot cannot be sent"),
        ("__name__ == '__main__'", "'greedy'", "games played"),
    ],
)
def test_a_script_whose_workers_are_not_forked(method, guard, bot, last_line):
    script = f"""
import multiprocessing, sys, golfcli
multiprocessing.set_start_method({method!r}, force=True)
if {guard}:
    report = golfcli.simulate([{bot}, "greedy"], "four-turns", games={scaled(8000)}, jobs=2)
    print(report["games"], "games played", file=sys.stderr)
"""
    command = [sys.executable, write("script.py", script)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    # On Windows, a worker that was begun may complain after that line.
    assert last_line in (result.stderr if WINDOWS else result.stderr.splitlines()[-1])
