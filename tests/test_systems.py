"""What differs on Windows and macOS. tools/check-windows runs this file on Windows Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import GOLF, ROOT, WINDOWS, write
from support.children import bot_pids, eventually, faulty, is_running

from golfcli import files

only_on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")


def test_piped_text_is_utf_8_with_plain_line_ends():
    names = "Zoë: 3 Q 9 / 2 K A\nŁukasz: 4 4 4 / 5 5 5\n"
    result = subprocess.run([GOLF, "score"], input=names.encode(), capture_output=True)
    assert result.stdout.decode() == "Zoë\t31\nŁukasz\t27\n"


def test_a_reader_that_stops_early_gets_no_complaint():
    write("many.txt", "3 Q 9 / 2 K A\n" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([GOLF, "score", "-f", "many.txt"], **pipes) as golf:
        golf.stdout.readline()
        golf.stdout.close()
        assert (golf.stderr.read(), golf.wait()) == (b"", 1)


def test_wildcards_are_expanded_where_no_shell_does_it(golf, monkeypatch):
    for name in "b", "a":
        write(f"{name}.yaml", "extends: classic")
    golf("rules", "check", "a.yaml")  # imports all that it needs before the disguise
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert golf("rules", "check", "*.yaml").out == "a.yaml: ok\nb.yaml: ok\n"
        assert golf("score", "--set", "deck.jokers=2", "*", "3", "4", "5", "6", "7").out == "23\n"


@only_on_windows
def test_a_batch_file_is_a_bot(golf, monkeypatch):
    write("bots/mine.cmd", f'@"{sys.executable}" "{ROOT / "examples/bot.py"}"\r\n')
    monkeypatch.setenv("PATH", f"{Path('bots').resolve()}{os.pathsep}{os.environ['PATH']}")
    assert "Game over" in golf("play", "run:mine", "greedy", "--holes", 1).out


def test_a_bots_children_end_with_it(golf):
    assert "timed out" in golf("play", faulty("spawns"), "greedy", "--timeout", 3).err
    assert len(bot_pids()) == 2
    assert eventually(lambda: not any(map(is_running, bot_pids())))


@pytest.mark.parametrize("ignores_case", [True, False])
def test_names_that_differ_in_case_are_one_file_where_the_system_says_so(monkeypatch, ignores_case):
    monkeypatch.setattr(files, "_IGNORES_CASE", ignores_case)
    lower, upper = Path("card.csv"), Path("Card.csv")
    assert files.is_same(lower, upper) == ignores_case
    if not WINDOWS:
        with files.locked(lower):
            assert files.is_free(upper) != ignores_case
    write(lower, "one")
    write(upper, "other")
    assert files.is_same(lower, upper) == (lower.read_text() == "other")


def test_workers_play_the_same_games_as_one_process():
    def result(jobs):
        command = GOLF, "simulate", "-r", "four-turns", "--games", "40", "--seed", "1", "--csv"
        return subprocess.run([*command, "--jobs", jobs], capture_output=True, check=True).stdout

    assert result("2") == result("1")
