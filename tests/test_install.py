"""The wheel that `./check` built works alone, and the launcher keeps its promises."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import ROOT, write

pytestmark = pytest.mark.once


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.skipif(not os.environ.get("GOLF_WHEEL"), reason="./check builds the wheel")
def test_the_wheel_in_a_clean_environment():
    run(sys.executable, "-m", "venv", "clean", check=True)
    run("clean/bin/python", "-m", "pip", "install", os.environ["GOLF_WHEEL"], check=True)
    game = run("clean/bin/golf", "play", "--rules", "9card.yaml", input="auto hole\n" * 9)
    assert (game.returncode, "Game over" in game.stdout) == (0, True)
    assert "EXIT STATUS" in run("clean/bin/golf", "man").stdout
    assert "#compdef" in run("clean/bin/golf", "completions", "zsh").stdout


@pytest.mark.skipif(not os.environ.get("GOLF_WHEEL"), reason="./check installs the build tools")
def test_without_a_compiler_the_wheel_is_pure(folder):
    environment = os.environ | {"CC": "no-such-compiler", "GOLF_COMPILE": ""}
    run(
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--outdir",
        folder,
        ROOT,
        env=environment,
        check=True,
    )
    (wheel,) = folder.glob("*-py3-none-any.whl")
    assert "golfcli/data/rulesets/9card.yaml" in zipfile.ZipFile(wheel).namelist()


def test_the_launcher_sets_up_once_follows_the_sources_and_passes_everything_through():
    for name in "golfcli", "rulesets", "man", "completions", "tools":
        shutil.copytree(ROOT / name, Path("my clone", name))
    for name in "golf", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, "my clone")

    def golf(cards):
        return run("my clone/golf", "score", input=cards, env=os.environ | {"GOLF_COMPILE": "0"})

    first, second = golf("3 Q 9 2 K A"), golf("3 Q")
    assert (first.stdout, "setting up" in first.stderr) == ("31\n", True)
    assert (second.returncode, "compiling" in second.stderr) == (2, False)
    write("my clone/rulesets/6card.yaml", "values: {K: 100}")
    assert golf("3 Q 9 2 K A").stdout == "125\n"
