"""`golf drill`."""

import json
import stat
from datetime import timedelta

import pytest
from support import WINDOWS, scaled, write
from support.saves import listed, played
from support.terminal import Terminal
from support.tiny import BLUNDER, tiny_game

import golfcli
from golfcli import folders
from golfcli.history import schedule

pytestmark = pytest.mark.usefixtures("untrained")
PASSED_UP_A_PAIR = "Ann", "greedy", "-r", "classic", "--deck", "9 3 K 4 3 5  5 8 A A A A  9 J"


@pytest.fixture
def drills(golf):
    def call(*arguments):
        result = golf("drill", *arguments, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return call


@pytest.fixture
def wait(monkeypatch):
    def days(count):
        later = schedule.now() + timedelta(days=count)
        monkeypatch.setattr(schedule, "now", lambda: later)

    return days


def test_a_mistake_is_put_as_it_was_and_the_answer_is_explained(golf, drills):
    played(golf, *tiny_game(), stdin=BLUNDER)
    (drill,) = drills("ann")
    assert (drill["kind"], drill["game"]) == ("wrong_cell", listed(golf)[0]["id"])
    assert (drill["turn"]["layouts"], drill["turn"]["holding"]) == ([["9", "?"]] * 2, "1")
    assert golfcli.hint(drill["turn"], drill["rules"])[0]["move"] == "swap 1"
    assert golf("drill", "Ann", stdin="swap 2").out.endswith(
        "No: 'swap 2' loses about 6.0 points. It misses the chance to replace your 9.\n"
        "Best is to swap the 1 for card 1. That replaces your 9, which saves 8 points.\n"
        "In the game you put the 1 in place of an unseen card.\n\n"
        "0 of 1 right. What you missed comes back next time.\n"
    )
    assert "Right: that is as good as any move." in golf("drill", "Ann", stdin="# ok\n\n1").out


@pytest.mark.once
def test_a_miss_comes_back_at_once_and_a_solved_one_later_and_later(golf, drills, wait):
    def days_until_it_is_due():
        for days in range(400):
            if kept().is_due(drill_id):
                return days
            wait(1)
        raise AssertionError("it never came back")

    def kept():
        return schedule.Schedule("ANN")

    played(golf, *tiny_game(), stdin=BLUNDER)
    drill_id, gaps = drills("Ann")[0]["id"], []
    for answer in "2", "1", "1", "1", "?":
        assert "From your game of tiny" in golf("drill", "Ann", stdin=answer).out
        if answer == "1":
            assert drills("Ann", "--count", 1, "--seed", 1)[0]["game"] is None
        gaps.append(days_until_it_is_due())
    assert 0 == gaps[0] == gaps[4] < gaps[1] < gaps[2] < gaps[3]


@pytest.mark.once
def test_a_small_mistake_is_no_drill(golf, drills):
    deck = "9 8 K 4 3 5  5 8 7 7 7 7  A J"
    played(golf, "Ann", "greedy", "--holes", 1, "--deck", deck, stdin="1 2\ntake 2\nauto hole")
    assert json.loads(golf("stats", "--json").out)["loss_per_hole"] == pytest.approx(1)
    assert drills("--count", 1, "--seed", 1)[0]["game"] is None


@pytest.mark.once
def test_each_person_has_their_own_and_a_move_left_to_auto_is_nobodys(golf, drills):
    played(golf, *tiny_game(), stdin=BLUNDER)
    played(golf, "Cy", "greedy", "--holes", 1, stdin="auto hole random")
    assert [each["kind"] for each in drills("Bob")] == ["missed_take"]
    assert drills("Cy", "--count", 1, "--seed", 1)[0]["game"] is None
    stranger = golf("drill", "Anne", "--count", 1, "--seed", 1, "--json")
    assert (stranger.status, "Did you mean 'Ann'?" in stranger.err) == (0, True)


@pytest.mark.once
def test_the_finished_holes_of_an_unfinished_game_count_and_options_narrow_them(golf, drills):
    played(golf, *tiny_game(), stdin=BLUNDER)
    played(golf, *PASSED_UP_A_PAIR, stdin="1 2\ndraw\nauto hole")
    assert [each["kind"] for each in drills("Ann")] == ["missed_match", "wrong_cell"]
    assert [each["kind"] for each in drills("Ann", "-r", "tiny.yaml")] == ["wrong_cell"]
    assert [each["kind"] for each in drills("Ann", "--kind", "missed_match")] == ["missed_match"]
    assert drills("Ann", "--new", "--count", 1, "--seed", 1)[0]["game"] is None
    # Every step of an answer is judged.
    assert "No: 'swap 2'" in golf("drill", "Ann", "-r", "classic", stdin="take 2").out
    assert "1 of 1 right" in golf("drill", "Ann", "-r", "classic", stdin="t4").out


@pytest.mark.parametrize("rules", ["classic", "cambio"])
def test_a_puzzle_has_one_clear_answer_which_is_not_greedys(golf, drills, rules):
    count = scaled(20)
    arguments = "-r", rules, "--count", count, "--seed", 1
    puzzles, greedy, answers = drills(*arguments), golfcli.bot("greedy", rules, 2), []
    assert puzzles == drills(*arguments) != drills(*arguments[:-1], 2)
    for puzzle in puzzles:
        best, second, *_ = golfcli.hint(puzzle["turn"], puzzle["rules"])
        assert (best["move"] != greedy(puzzle["turn"]), second["loss"] > 0.9) == (True, True)
        answers.append(best["move"])
    assert f"{count} of {count} right." in golf("drill", *arguments, stdin="\n".join(answers)).out
    assert not folders.drills().exists()


@pytest.mark.once
def test_a_missed_puzzle_comes_back(golf, drills):
    (puzzle,) = drills("--count", 1, "--seed", 1)
    golf("drill", "--count", 1, "--seed", 1, stdin="?")
    assert drills() == [puzzle]
    assert drills("-r", "classic", "--count", 1, "--seed", 1) != [puzzle]
    (kept,) = folders.drills().iterdir()
    assert WINDOWS or stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_schedule_of_the_first_format_is_read():
    card = {"card_id": 0, "state": 2, "step": None, "stability": 2.3, "difficulty": 2.1}
    card |= {"due": "2027-01-04T09:00:00+00:00", "last_review": "2027-01-02T09:00:00+00:00"}
    stored = {"golf_drills": 1, "name": "Ann", "cards": {"a-1": card}, "puzzles": {}}
    write(folders.drills() / "49915e0d7d4b402e.json", json.dumps(stored))
    assert schedule.Schedule("Ann").due_at("a-1").day == 4


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["Ann"], "\nswap 3", "stdin, line 2: there is no card '3'"),
        (["Ann"], "knock", "stdin, line 1: "),
        (["Ann"], "hint", "'hint' is not a move. You can swap or discard."),
        (["--kind", "wrong-cel"], "", "Did you mean 'wrong-cell'?"),
        (["greedy"], "", "'greedy' is a bot"),
        (["--new", "--kind", "snap", "-r", "tiny.yaml"], "", "no such puzzle in tiny"),
    ],
)
@pytest.mark.once
def test_bad_input_is_refused_and_counts_as_no_answer(golf, arguments, stdin, cause):
    played(golf, *tiny_game(), stdin=BLUNDER)
    result = golf("drill", *arguments, stdin=stdin)
    assert (result.status, cause in result.err) == (2, True), result.err
    assert not folders.drills().exists()


@pytest.mark.parametrize(
    "damage",
    ["{", "[]", '{"golf_drills": 2}', '{"golf_drills": 1, "cards": {}, "puzzles": {"a": {}}}'],
)
def test_a_damaged_schedule_is_named_and_left_alone(golf, damage):
    path = write(schedule.Schedule("You").path, damage)
    result = golf("drill", stdin="?")
    assert (result.status, path.name in result.err, path.read_text()) == (2, True, damage)


@pytest.mark.once
def test_at_a_terminal_a_slip_is_asked_again(golf):
    played(golf, *PASSED_UP_A_PAIR, stdin="1 2\ndraw\nauto hole")
    with Terminal("drill", rows=40) as terminal:
        terminal.wait_for("Ann>")
        terminal.type("swap 4", "You hold no card yet")
        terminal.type("\x15take 4", "1 of 1 right.")
        assert terminal.exit_status() == 0
