"""`./golf` in a fresh clone."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support import ROOT, write
from support.children import eventually

pytestmark = pytest.mark.once
IN_THE_BACKGROUND = "golf: compiling the engine in the background.\n"


class Clone:
    """It compiles one small module, with a compiler that waits for the file `go`."""

    def __init__(self):
        self.folder = Path("my clone").resolve()
        for name in "golfcli", "rulesets", "man", "completions", "tools":
            shutil.copytree(ROOT / name, self.folder / name)
        for name in "golf", "README.md", "LICENSE":
            shutil.copy(ROOT / name, self.folder)
        before, _, rest = (ROOT / "pyproject.toml").read_text().partition("compiled = [")
        after = rest.partition("]")[2]
        write(
            self.folder / "pyproject.toml", f'{before}compiled = ["golfcli/engine/bits.py"]{after}'
        )
        self.go, self.compiler = Path("go").resolve(), Path("cc").resolve()

    def install_compiler(self, name, command):
        self.compiler = Path(name).resolve()
        wait = f"for _ in $(seq 1200); do [ -e {self.go} ] && break; sleep 0.1; done"
        write(self.compiler, f"#!/bin/sh\n{wait}\n{command}\n").chmod(0o755)

    def start(self, *arguments):
        return subprocess.Popen(
            [self.folder / "golf", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"CC": str(self.compiler), "GOLF_COMPILE": ""},
            start_new_session=True,
        )

    def run(self, *arguments):
        return self.start(*arguments).communicate("3 Q 9 2 K A", timeout=240)


@pytest.fixture
def clone():
    clone = Clone()
    yield clone
    clone.go.touch()


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_from_a_killed_first_launch_to_a_compiled_engine(clone):
    first = clone.start("score")
    assert eventually(lambda: list(clone.folder.glob(".env-golf/lib/*/site-packages/pip")))
    os.killpg(first.pid, signal.SIGKILL)

    both = [clone.start("score") for _ in range(2)]
    outs, errs = zip(*(each.communicate("3 Q 9 2 K A", timeout=240) for each in both), strict=True)
    assert outs == ("31\n", "31\n")
    assert "".join(errs).count("setting up") == 1
    assert "no C compiler" in "".join(errs)
    assert clone.run("score") == ("31\n", "")

    clone.install_compiler("broken-cc", "echo out of order >&2; exit 1")
    assert clone.run("score") == ("31\n", IN_THE_BACKGROUND)
    clone.go.touch()
    out, err = clone.run("--version")
    assert ("interpreted" in out, "compiling failed" in err) == (True, True)
    assert "out of order" in Path(err.split("see ")[1].split(". GOLF")[0]).read_text()
    assert "compiling the engine" not in clone.run("--version")[1]

    clone.go.unlink()
    clone.install_compiler("good-cc", 'exec cc "$@"')
    interrupted = clone.start("simulate")
    assert "compiling the engine" in interrupted.stderr.readline()
    os.killpg(interrupted.pid, signal.SIGINT)
    assert interrupted.communicate(timeout=30) == ("", "")
    assert clone.run("score")[0] == "31\n"
    clone.go.touch()
    assert "(compiled)" in clone.run("--version")[0]
    assert clone.run("score") == ("31\n", "")

    clone.compiler.unlink()
    write(clone.folder / "rulesets/6card.yaml", "values: {K: 100}")
    assert clone.run("score")[0] == "125\n"


@pytest.mark.parametrize(
    ("command", "waits"),
    [
        ("simulate", True),
        ("rules compare a b", True),
        ("stats", True),
        ("hint -r classic", False),
        ("play Ann expert --tutor", False),
        ("simulate -h", False),
        ("rules show train", False),
    ],
)
def test_only_what_needs_speed_waits(monkeypatch, command, waits):
    monkeypatch.syspath_prepend(ROOT)
    from tools.launcher.__main__ import needs_speed

    assert needs_speed(command.split()) == waits
