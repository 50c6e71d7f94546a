"""Manners that every subcommand shares."""

import os
import subprocess
import sys

import pytest
from support import GOLF, write

from golfcli.engine.bits import COMPILED

COMMANDS = [
    "",
    "play",
    "host",
    "join",
    "hint",
    "score",
    "sheet",
    "simulate",
    "replay",
    "train",
    "man",
    "completions",
    "rules",
]
COMMANDS += [
    f"rules {name}" for name in ("list", "show", "check", "new", "diff", "compare", "schema")
]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_leads_with_examples(golf, command):
    result = golf(*command.split(), "-h")
    assert result.status == 0
    assert result.out.index("Examples:") < result.out.index("Options:")


def test_version_says_which_engine_runs(golf):
    assert golf("--version").out.endswith("(compiled)\n" if COMPILED else "(interpreted)\n")


@pytest.mark.skipif(
    not os.environ.get("GOLF_COMPILE"), reason="only ./check knows that there is a compiler"
)
def test_the_check_runs_each_engine_in_turn():
    assert ("PYTHONPATH" not in os.environ) == COMPILED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scroe", "score"),
        ("score --rulez x", "--rules"),
        ("score -r 9crad A", "'9card'"),
        ("score --file nowhere", "nowhere"),
        ("score --set K", "KEY=VALUE"),
        ("score --set values.K=x A", "--set values.K=x: values.K must be a whole number"),
        ("simulate gredy", "'greedy'"),
        ("simulate run:", "needs a command"),
        ("simulate run:no-such-bot", "no such program"),
        ("simulate --games 0", "--games"),
        ("simulate --holes none", "cannot end"),
        ("simulate --players 9", "players.max=9"),
        ("simulate --json --csv", "do not go together"),
        ("play --deck QS,QS", "QS is dealt 2 times"),
        ("play --resume --seed 1", "--seed"),
        ("play --record no/g.jsonl", "no folder"),
        ("host Ann --guests 8", "players.max=9"),
        ("host Ann Bob --players 2", "need 3 seats"),
        ("host Ann ann", "two players are called"),
        ("host --deck QS,QS", "QS is dealt 2 times"),
        ("host --record no/g.jsonl", "no folder"),
        ("host --lan --bind ::1", "do not go together"),
        ("host --url example.com", "--url takes"),
        ("host --key k.pem", "needs --cert"),
        ("host --cert nowhere.pem", "nowhere.pem for TLS: no such file"),
        ("host --script moves.txt", "needs a person"),
        ("host --resume", "no hosted game"),
        ("host --resume --guests 2", "--guests"),
        ("join nonsense", "not a table's link"),
        ("join http://127.0.0.1:1/abc --bot gredy", "'greedy'"),
        ("join http://127.0.0.1:1/abc --script nowhere", "nowhere"),
        ("replay", "no game"),
        ("sheet Ann", "name the players"),
        ("rules compare" + " 6card" * 21, "20 rule sets at most"),
        ("completions csh", "bash, zsh or fish"),
    ],
)
def test_bad_usage_names_its_cause_with_exit_2(golf, line, cause):
    result = golf(*line.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_a_failure_without_a_traceback():
    result = subprocess.run(
        f"{GOLF} rules list >/dev/full", shell=True, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (1, "golf: stdout: No space left on device\n")


def test_scoring_a_pipe_imports_no_terminal_library():
    code = (
        "import sys; from golfcli.cli.main import run; run(['score', '3 Q 9 2 K A']); "
        "print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert modules[0] == "31"
    assert not {"rich", "prompt_toolkit", "filelock", "aiohttp"} & set(modules)


def test_ctrl_c_during_the_first_imports_prints_nothing():
    write("slow/typer.py", "import signal; signal.raise_signal(signal.SIGINT)")
    path = os.pathsep.join(["slow", os.environ.get("PYTHONPATH", "")])
    result = subprocess.run([GOLF], capture_output=True, env=os.environ | {"PYTHONPATH": path})
    assert (result.returncode, result.stderr) == (130, b"")
