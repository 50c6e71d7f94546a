"""A review's verdict, in a pipe, as JSON, and in the terminal's browser."""

import json

import pytest
from support import SEVENS, json_lines
from support.saves import played
from support.terminal import Terminal
from support.tiny import BLUNDER, tiny_game

from golfcli.display.charts import bar_chart
from golfcli.display.screen import Screen

pytestmark = pytest.mark.usefixtures("untrained")


def reviews(golf, *arguments):
    (game,) = json.loads(golf("replay", "--review", "--json", *arguments).out)["games"]
    return game["reviews"]


def test_the_text_and_the_json_give_the_same_verdict(golf):
    played(golf, *tiny_game(), stdin=BLUNDER)
    (ann, bob), text = reviews(golf), golf("replay", "--review").out
    assert ann["verdict"] == (
        "Ann shared the win. Against the best moves, Ann gave away about 6 points, and Bob gave "
        "away about 3 points. The luck of the cards saved Ann about 3 points, which counted for "
        "less than the play."
    )
    assert (ann["loss"], bob["loss"], ann["lead"], ann["grade"]) == (6, 2.67, [0], "F")
    (mistake,) = ann["mistakes"]
    assert (mistake["move"], mistake["better"], mistake["loss"]) == ("swap 2", "swap 1", 6)
    assert text.index(ann["verdict"]) < text.index("Grade F: poor, on only") < text.index("Hole 1 ")
    assert "1. Hole 1, turn 1: put the 1 in place of an unseen card, which lost 6.0." in text
    assert "\x1b" not in text


def test_the_lead_is_over_the_best_of_the_others(golf):
    path = played(golf, "Ann", "greedy", "random", "--holes", 2)
    first, second = (line["scores"] for line in json_lines(path.read_text()) if "scores" in line)
    totals = [one + other for one, other in zip(first, second, strict=True)]
    (ann,) = reviews(golf)
    assert ann["lead"] == [min(first[1:]) - first[0], min(totals[1:]) - totals[0]]
    outcome = "won" if ann["lead"][1] > 0 else "lost"
    assert ann["verdict"].startswith(f"Ann {outcome} by {abs(ann['lead'][1])} point")


def test_moves_left_to_auto_are_marked_and_not_graded(golf):
    path = played(golf, "Ann", "greedy", "--holes", 1, stdin="auto hole random")
    moves = [line for line in json_lines(path.read_text()) if "move" in line]
    assert all(move.get("auto", False) == (move["seat"] == 0) for move in moves)
    (ann,) = reviews(golf)
    assert (ann["grade"], ann["loss"], ann["mistakes"]) == (None, None, [])
    assert ann["auto_moves"] == sum(move["seat"] == 0 for move in moves)


def test_the_best_play_gets_the_best_grade_and_random_play_the_worst(golf):
    played(golf, "expert", "random", "-r", "classic", "--holes", 2)
    assert [each["grade"] for each in reviews(golf)] == ["A", "F"]


def test_review_can_be_typed_after_the_last_hole(golf):
    out = golf("play", *tiny_game(), stdin=BLUNDER + "review").out
    assert "Ann shared the win. Against" in out[out.index("Game over") :]


def test_a_chart_has_bars_on_both_sides_of_its_axis():
    chart = bar_chart(Screen(), [4, 0, -2, 1], "Hole", "Lead", height=3)
    assert [line.plain.rstrip() for line in chart] == [
        "      ###",
        "      ###         ...",
        "   0 ----------------",
        "              ###",
        "Lead   +4   0  -2  +1",
        "Hole    1   2   3   4",
    ]


def test_a_long_chart_takes_means_to_fit():
    *_, figures, steps, note = bar_chart(Screen(), range(100), "Game", "Points", decimals=1)
    assert (figures.plain.split()[1], steps.plain.split()[-1]) == ("2.5", "100")
    assert "mean of the 6 games" in note.plain


@pytest.fixture
def blunder(golf):
    """Ann puts a 7 on her king, when it would have paired her 7."""
    arguments = "Ann", "greedy", "-r", "classic", "--deck", SEVENS, "--holes", 1
    return played(golf, *arguments, stdin="1 2\ntake 2\nauto hole")


@pytest.mark.once
@pytest.mark.parametrize(("rows", "columns"), [(24, 80), (40, 120)])
def test_the_browser_shows_the_board_at_each_mistake(blunder, rows, columns):
    with Terminal("replay", "--review", rows=rows, columns=columns) as terminal:
        verdict = terminal.wait_for("q quit")
        assert verdict.startswith("Review of classic.")
        assert "Grade" in verdict
        assert "The lead after each hole" in verdict
        terminal.child.send("1")
        board = terminal.wait_for("try it again from here")
        assert board.startswith("Mistake ")
        assert "Ann, holding 7♥, played 'swap 2'" in board
        assert "K♥" in board
        assert "pairs your 7" in board
        terminal.child.send("n")
        terminal.wait_for("Review of classic.")
        terminal.child.send("\x1b[D")
        assert terminal.wait_for("try it again from here") == board
        terminal.child.send("q")
        assert terminal.exit_status() == 0


@pytest.mark.once
def test_a_mistake_can_be_tried_again_and_nothing_is_saved(golf, blunder):
    before = blunder.read_bytes(), golf("games", "--json").out
    with Terminal("replay", "--review") as terminal:
        terminal.wait_for("q quit")
        terminal.child.send("1t")
        terminal.wait_for("Practice, which is not saved")
        assert "You hold 7♥" in terminal.wait_for("Ann (swap N")
        terminal.type("4\rauto hole", "Enter for the review>")
        assert "In the game the score was" in terminal.type("", "This time the score was")
    assert (blunder.read_bytes(), golf("games", "--json").out) == before


@pytest.mark.once
def test_the_browser_goes_from_player_to_player_and_game_to_game(golf):
    script = "auto hole\nauto hole\nrematch\n" * 2
    golf("play", "Ann", "Bob", "-r", "classic", "--holes", 1, "--record", "g.jsonl", stdin=script)
    with Terminal("replay", "--review", "g.jsonl") as terminal:
        assert "[Ann: -]" in terminal.wait_for("g next game")
        terminal.child.send("s")
        terminal.wait_for("[Bob: -]")
        terminal.child.send("g")
        assert "next game" not in terminal.wait_for("[Ann: -]")
