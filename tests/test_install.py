"""The wheel that `./check` built works alone."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import ROOT

from golfcli.engine.bits import COMPILED

pytestmark = pytest.mark.once
_REQUIRED = "from importlib.metadata import requires; print(requires('golfcli'))"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.skipif(not os.environ.get("GOLF_WHEEL"), reason="./check builds the wheel")
def test_the_wheel_in_a_clean_environment():
    run(sys.executable, "-m", "venv", "--without-pip", "clean", check=True)
    pip = sys.executable, "-m", "pip", "--python", "clean"
    run(*pip, "install", "--no-compile", os.environ["GOLF_WHEEL"], check=True)
    required = run("clean/bin/python", "-c", _REQUIRED).stdout
    assert ("librt~=" in required) == COMPILED
    hint = run("clean/bin/golf", "hint", "-r", "cambio", "? ? / (3) (4)", "--discards", "5")
    assert (hint.returncode, "learning" in hint.stderr) == (0, False)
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
    zipfile.ZipFile(wheel).extractall("unpacked")
    assert Path("unpacked/golfcli/data/rulesets/9card.yaml").exists()
    version = run(sys.executable, "-m", "golfcli", "--version", cwd="unpacked")
    assert "interpreted" in version.stdout
    assert "no-such-compiler" in Path(version.stderr.split("see ")[1].strip()).read_text()
