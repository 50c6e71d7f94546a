"""The generated files are fresh, and they work in the programs that read them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import GOLF, ROOT, write
from support.terminal import Terminal

pytestmark = pytest.mark.once

START = {
    "bash": (["--norc"], "source <(golf completions bash)"),
    "zsh": (
        ["-f"],
        "golf completions zsh >_golf; fpath=($PWD $fpath); autoload compinit; compinit -uD",
    ),
    "fish": (["--no-config"], "set fish_autosuggestion_enabled 0; golf completions fish | source"),
}
COMPLETED = {
    "golf sim": "golf simulate",
    "golf rules comp": "golf rules compare",
    "golf play --tut": "golf play --tutor",
    "golf play -r two": "golf play -r two-deck",
    "~/golf play -r cl": "golf play -r classic",
    "golf score --rules=clas": "golf score --rules=classic",
    "golf rules show gra": "golf rules show grandma",
    "golf rules check lak": "golf rules check lake.yaml",
    "golf simulate greedy exp": "golf simulate greedy expert",
    "golf play --set deck.jok": "golf play --set deck.jokers=",
    "golf play --resume sav": "golf play --resume saved.jsonl",
}


def test_no_generated_file_is_stale():
    command = [
        sys.executable,
        "-P",
        "-c",
        f"import runpy, sys; sys.path.append({str(ROOT)!r}); runpy.run_module('tools.generate', "
        "run_name='__main__')",
    ]
    result = subprocess.run([*command, "--check"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, ""), (
        f"run python -m tools.generate\n{result.stderr}"
    )


@pytest.mark.parametrize("shell", START)
def test_completion_in_the_real_shell(shell, folder):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    for name in "home/rules/grandma.yaml", "lake.yaml", "lakeside.txt", "saved.jsonl":
        write(name, "")
    Path("golf").symlink_to(GOLF)
    arguments, setup = START[shell]
    path = f"{Path(GOLF).parent}{os.pathsep}{os.environ['PATH']}"
    with Terminal(*arguments, program=shell, columns=200, PATH=path, HOME=str(folder)) as terminal:
        terminal.type(f"{setup}; echo set''up", "setup")
        for typed, completed in COMPLETED.items():
            terminal.child.send(f"\x15{typed}\t")
            assert completed in terminal.wait_for(completed, seconds=20)


def test_man_prints_plain_text_into_a_pipe(golf):
    text = golf("man").out
    for part in "golf rules compare", "--scheduler ADDRESS", "EXIT STATUS", "GOLF_HOME":
        assert part in text
    assert "\\f" not in text
    assert "end.knock_max_hidden" in golf("man", "rules").out
