"""Failures and likely slips are named for what they are."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import GOLF, write
from support.terminal import Terminal


@pytest.mark.parametrize("name", ["9card", "skyjo", "house.yaml"])
def test_a_rule_sets_name_sits_as_a_person_and_points_to_rules(golf, name):
    write("house.yaml", "extends: classic")
    result = golf("play", name, "--seed", 1)
    assert (result.status, f"{name} to play" in result.out) == (0, True)
    assert f"use --rules {name}" in result.err
    assert "--rules" not in golf("play", "Ann").err


@pytest.mark.usefixtures("short_training")
def test_train_fails_if_it_cannot_keep_its_lesson(golf):
    write("home/cache", "")
    result = golf("train", "-r", "4card", "--holes", 5)
    assert (result.status, "kept" in result.out + result.err) == (1, False)
    assert "cannot keep what the expert learned" in result.err


@pytest.mark.parametrize("command", ["play", "sheet Ann Bob"])
def test_a_read_only_home_is_not_called_missing(golf, monkeypatch, command):
    def refuse(path, *_, **__):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    Path("home").mkdir()
    # Permission bits would not stop root.
    monkeypatch.setattr(os, "mkdir", refuse)
    said = golf(*command.split()).err
    assert ("permission denied" in said, "no such file" in said) == (True, False)


@pytest.mark.once
@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("simulate --games 5 --record big.jsonl", "big.jsonl"),
        ("rules new big --from classic", "big.yaml"),
        ("rules show cambio >big.txt", "stdout"),
    ],
)
def test_a_file_that_is_too_large_is_named(command, name):
    result = subprocess.run(
        f"ulimit -f 0; {GOLF} {command}", shell=True, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert result.stderr.endswith(f"golf: {name}: File too large\n")


@pytest.mark.parametrize("command", ["rules show classic", "rules", "play", "score --explain"])
def test_a_size_of_0_in_the_environment_is_no_size(golf, monkeypatch, command):
    arguments = [*command.split(), *["--seed", 1] * (command == "play")]
    stdin = "3 Q 9 2 K A" * command.startswith("score")
    usual = golf(*arguments, stdin=stdin)
    monkeypatch.setenv("COLUMNS", "0")
    monkeypatch.setenv("LINES", "0")
    assert golf(*arguments, stdin=stdin) == usual


@pytest.mark.once
def test_a_terminal_with_a_size_of_0_in_its_environment_shows_the_table():
    with Terminal("play", "--seed", 1, COLUMNS="0", LINES="0") as terminal:
        assert "╭─1─╮╭─2─╮╭─3─╮" in terminal.wait_for("(flip N)>")


@pytest.mark.parametrize("command", ["play greedy casual", "simulate --games 1"])
def test_a_record_to_a_dash_goes_alone_to_stdout(golf, command):
    result = golf(*command.split(), "--holes", 1, "--record", "-")
    assert "1 game checked" in golf("replay", "-", "--check", stdin=result.out).err
    assert golf(*command.split(), "--json", "--record", "-")[:2] == (2, "")
    assert not Path("-").exists()


def test_save_does_not_make_a_file_called_dash(golf):
    assert (golf("play", stdin="save -").status, Path("-").exists()) == (2, False)


@pytest.mark.parametrize("command", ["play", "sheet Ann Bob"])
def test_more_holes_than_a_game_can_have_are_warned_of(golf, command):
    assert "ends after 1,000 holes" in golf(*command.split(), "--holes", 1001).err
    assert "warning" not in golf(*command.split(), "--holes", 1000).err
