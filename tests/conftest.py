import io
import json
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from support import WINDOWS
from support.hosting import Hosted, Processes

from golfcli.bots.expert import shipped, training
from golfcli.cli.main import run
from golfcli.engine.bits import COMPILED
from golfcli.online.server import limits

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=80 if COMPILED else 15,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
if WINDOWS:
    import _winapi

    # Tests leave a golf's output unread for a while, which a pipe of 4 KB would not hold.
    _create_pipe = _winapi.CreatePipe
    _winapi.CreatePipe = lambda attributes, size: _create_pipe(attributes, 1 << 16)
    collect_ignore_glob = [
        f"test_{name}.py" for name in ("page*", "cluster", "launcher", "terminal")
    ]


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True, scope="session")
def signals_as_at_a_terminal():
    """Under `nohup` or `&` these are ignored, and a golf started here would inherit that."""
    for name, usual in ("SIGINT", signal.default_int_handler), ("SIGHUP", signal.SIG_DFL):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), usual)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test works in an empty folder, with a golf home of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOLF_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GOLF_DEBUG", "1")
    for name in "GOLF_RULES", "NO_COLOR", "COLUMNS", "LINES", "LC_ALL", "LC_CTYPE":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path


@pytest.fixture
def golf(capfd, monkeypatch):
    """Run the command line in this process."""

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(each) for each in arguments])
        return Result(status, *capfd.readouterr())

    return call


@pytest.fixture
def hosted(monkeypatch):
    """Opens tables in this process. The tests' clients ping far more than the limit allows."""
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(10_000, 0))
    with ExitStack() as tables:
        yield lambda *arguments, **options: tables.enter_context(Hosted(*arguments, **options))


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, so it must not outlast the module."""
    from support.page import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    from support.page import Phones

    with closing(Phones(browser)) as phones:
        yield phones
    assert phones.faults == []


@pytest.fixture
def processes():
    with Processes() as started:
        yield started


@pytest.fixture
def short_training(monkeypatch):
    monkeypatch.setattr(training, "budget", lambda variant: 200_000_000 if COMPILED else 3_000_000)


@pytest.fixture
def untrained(monkeypatch, short_training):
    """Nothing is learned, so a position is worth just the margin that shows."""
    monkeypatch.setattr(training, "budget", lambda variant: 0)
    monkeypatch.setattr(shipped, "FOLDER", Path("nothing-shipped"))


@pytest.fixture
def card(golf):
    """Run `golf sheet`, which must succeed, and give its JSON."""

    def keep(*arguments, stdin=""):
        result = golf("sheet", *arguments, "--json", stdin=stdin)
        assert result.status == 0, result.err
        return json.loads(result.out)

    return keep
