"""`golf play` from a pipe: commands, saving, resuming and undo."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from support import DECK, GOLF, ROOT, WHOLE_HOLE, json_lines, without_identity, write

from golfcli.files import locked

TWO_PEOPLE = ("play", "Ann", "Bob", "--holes", 1, "--deck", DECK, "--seed", 1)


def script(*lines):
    return "\n".join(lines) + "\n"


def events(path, kind=None):
    return [
        each for each in json_lines(Path(path).read_text())[1:] if kind in (None, each["event"])
    ]


def moves_in(path):
    return [each["move"] for each in events(path, "move")]


def test_the_displayed_score_is_the_recorded_one(golf):
    result = golf(*TWO_PEOPLE, "--record", "g.jsonl", stdin=script(*WHOLE_HOLE))
    assert events("g.jsonl")[-2:] == [
        {"event": "score", "closer": 0, "scores": [31, 36]},
        {"event": "end", "totals": [31, 36], "winners": [0]},
    ]
    for line in "Ann scored 3 + 10 + 9 - 2 + 10 + 1 = 31", "LAST TURN", "Ann won with 31":
        assert line in result.out


def test_short_cuts_and_prefixes(golf):
    typed = ["1 4", "FLIP 1, 2  # both", "t3", "d", "d", "p", "dr", "dis 2", "d", "s 6"]
    golf(*TWO_PEOPLE, "--record", "g.jsonl", stdin=script(*typed))
    assert ",".join(moves_in("g.jsonl")) == (
        "flip 1,flip 4,flip 1,flip 2,take,swap 3,draw,discard,pass,draw,discard,flip 2,draw,swap 6"
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("take 9", "cards are 1 to 6"),
        ("take 3 up", "face up"),
        ("3", "means nothing here"),
        ("knock", "no knock"),
        ("swap 1", "hold no card"),
        ("darw", "'draw'"),
        ("h", "hint or help"),
        ("l", "learn or log"),
        ("say hello", "a table with guests"),
    ],
)
def test_a_bad_line_stops_a_script_and_changes_nothing(golf, line, reason):
    result = golf(
        *TWO_PEOPLE,
        "--record",
        "g.jsonl",
        "--script",
        write("moves", script("1 2", "1 2", line, "draw")),
    )
    assert result.status == 2
    assert "moves, line 3: " in result.err
    assert reason in result.err
    assert len(moves_in("g.jsonl")) == 4


def test_one_line_never_moves_for_the_next_player(golf):
    assert golf(*TWO_PEOPLE, "--record", "g.jsonl", stdin="flip 1 2 3").status == 2
    assert moves_in("g.jsonl") == []


def test_json_is_the_bot_protocol_and_nothing_else(golf):
    result = golf(
        "play",
        "Ann",
        "greedy",
        "-r",
        "4card",
        "--holes",
        1,
        "--deck",
        "AS 2S 3S 4S",
        "--json",
        stdin="board\nknock",
    )
    start, turn, score = json_lines(result.out)
    assert (start["type"], start["seat"], score["closer"]) == ("start", 0, 0)
    assert turn["layouts"] == [["?", "?", "3S", "4S"], ["?"] * 4]


def test_seats(golf):
    for names, expected in (
        ([], ["You", "greedy"]),
        (["Casual"], ["You", "casual"]),
        (["Ann", "--players", 3], ["Ann", "greedy", "greedy"]),
    ):
        golf("play", *names, "--record", "g.jsonl", "--force")
        assert json_lines(Path("g.jsonl").read_text())[0]["players"] == expected
    assert "two players are called" in golf("play", "Ann", "ann").err


def test_a_name_is_text(golf):
    out = golf("play", "[bold]Ann\x1b[2J", "greedy", stdin="scores\nboard").out
    assert "[bold]Ann\\x1b[2J" in out
    assert "\x1b" not in out


def test_memory_shows_peeked_cards_only_until_the_first_turn(golf):
    arguments = "play", "-r", "4card", "--deck", "AS 2S 3S 4S 5H 6H 7H 8H 9C KD 2D"
    for flags, shows in ([], True), (["--memory"], False):
        before, _, after = golf(*arguments, *flags, stdin="d\nd\nboard").out.partition(
            "discarded it"
        )
        assert ("3S" in before, "3S" in after) == (True, shows)


def test_plain_has_sentences_and_no_drawing(golf):
    out = golf(*TWO_PEOPLE, "--plain", stdin=script(*WHOLE_HOLE, "board", "help")).out
    assert "Ann took the 9 of clubs and swapped it for card 3 (the 8 of diamonds)." in out
    assert not set(out) & set("|+#")


AUTO = script(*["auto random"] * 400)


def whole_game(golf, *flags):
    golf(
        "play",
        "Ann",
        "casual",
        "random",
        "--seed",
        7,
        "--holes",
        2,
        "--record",
        "whole.jsonl",
        *flags,
        stdin=AUTO,
    )
    return Path("whole.jsonl").read_text()


def test_a_save_cut_off_anywhere_resumes_into_the_same_game(golf):
    whole = whole_game(golf, "--set", "deck.cards={1: 7, 2: 7, 3: 7}")
    assert "reshuffle" in whole
    first_line = whole.index("\n")
    boundaries = [whole.index(f'{{"event": "{kind}"') for kind in ("reshuffle", "score", "end")]
    cuts = [*random.Random(1).sample(range(first_line, len(whole)), 6), first_line, *boundaries]
    for cut in [*cuts, whole.index("\n", boundaries[0]) + 1]:
        write("cut.jsonl", whole[:cut])
        assert golf("play", "--resume=cut.jsonl", stdin=AUTO).status == 0
        assert without_identity(Path("cut.jsonl").read_text()) == without_identity(whole)


def test_resume_needs_no_rule_file(golf):
    house = write("house.yaml", "extends: 6card\nvalues: {K: -7}")
    golf(*TWO_PEOPLE, "-r", house, stdin=script(*WHOLE_HOLE[:9]))
    house.unlink()
    result = golf("play", "--resume", "--json", stdin=script(*WHOLE_HOLE[9:]))
    assert json_lines(result.out)[-1]["scores"] == [14, 36]
    assert "no unfinished game" in golf("play", "--resume").err


def test_a_new_game_leaves_an_unfinished_one(golf):
    golf(*TWO_PEOPLE, stdin="flip 1")
    golf("play", "Cy", "--holes", 1, stdin="auto hole")
    assert "Ann to play" in golf("play", "--resume").out


def test_a_game_in_play_cannot_be_resumed_twice(golf):
    golf("play", "Old", "Older")
    golf(*TWO_PEOPLE, "--record", "g.jsonl")
    with locked(Path("g.jsonl")):
        for which in ["g.jsonl"], []:
            assert "another golf" in golf("play", "--resume", *which).err


def test_damage_is_named_by_line_and_the_file_is_left_alone(golf):
    lines = whole_game(golf).splitlines()
    damaged = script(*lines[:4], lines[4][:20], *lines[5:9])
    result = golf("play", "--resume", write("bad.jsonl", damaged), stdin=AUTO)
    assert (result.status, Path("bad.jsonl").read_text()) == (2, damaged)
    assert "line 5" in result.err


def test_resuming_keeps_the_earlier_games_of_a_file(golf):
    whole = whole_game(golf)
    write("two.jsonl", whole + whole[: len(whole) // 2])
    golf("play", "--resume", "two.jsonl", stdin=AUTO)
    assert without_identity(Path("two.jsonl").read_text()) == without_identity(whole * 2)


def test_a_foreign_record_runs_no_program_unasked(golf):
    bot = f"run:{sys.executable} {ROOT / 'tests/bots/faulty.py'} none"
    write(
        "sent.jsonl",
        script(*whole_game(golf).replace('"casual"', json.dumps(bot)).splitlines()[:3]),
    )
    assert golf("play", "--resume", "sent.jsonl").status == 2
    assert not list(Path().glob("*.pid"))
    assert golf("play", "--resume", "sent.jsonl", bot).status == 0


def test_undo_changes_no_card_to_come_and_is_noted(golf):
    plain = whole_game(golf).splitlines()
    typed = script(*["auto random", "undo"] * 3, "auto hole random", "undo") + AUTO
    result = golf(
        "play",
        "Ann",
        "casual",
        "random",
        "--seed",
        7,
        "--holes",
        2,
        "--record",
        "undone.jsonl",
        stdin=typed,
    )
    assert Path("undone.jsonl").read_text().splitlines()[1:] == plain[1:]
    assert "Undo was used 4 times" in result.out


def test_undo_takes_back_one_move_and_the_bots_moves_since(golf):
    golf("play", "--record", "g.jsonl", stdin=script("1 2", "draw", "3", "undo"))
    assert moves_in("g.jsonl")[4:] == ["draw"]


def test_no_file_is_overwritten_unasked(golf):
    path = write("mine.txt", "precious")
    assert golf("play", "--record", path).status == golf("simulate", "--record", path).status == 2
    assert golf("play", stdin=f"save {path}").status == 2
    assert path.read_text() == "precious"


def test_save_writes_a_copy_that_resumes(golf):
    golf(*TWO_PEOPLE, stdin=script(*WHOLE_HOLE[:5], "save my game.jsonl"))
    assert "Ann won" in golf("play", "--resume", "my game.jsonl", stdin=script(*WHOLE_HOLE[5:])).out


def test_a_home_that_cannot_be_written_warns_once_and_plays_on(golf, monkeypatch):
    monkeypatch.setenv("GOLF_HOME", str(write("a-file", "")))
    result = golf(*TWO_PEOPLE, stdin=script(*WHOLE_HOLE))
    assert (result.status, result.err.count("cannot save"), "Ann won" in result.out) == (0, 1, True)


@pytest.mark.once
@pytest.mark.parametrize("lines_seen", [1, 4, 9, 17, 30, 55])
def test_kill_9_loses_nothing(golf, lines_seen):
    whole = whole_game(golf)
    command = [
        GOLF,
        "play",
        "Ann",
        "casual",
        "random",
        "--seed",
        "7",
        "--holes",
        "2",
        "--record",
        "killed.jsonl",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        game.stdin.write(AUTO)
        game.stdin.flush()
        for _ in range(lines_seen):
            game.stdout.readline()
        game.kill()
    assert golf("play", "--resume", "killed.jsonl", stdin=AUTO).status == 0
    assert without_identity(Path("killed.jsonl").read_text()) == without_identity(whole)


@pytest.mark.once
def test_playing_imports_no_network_library():
    program = "from golfcli.cli.main import run; import sys; run(['play', 'greedy', 'greedy'])"
    program += "; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


def test_after_a_rematch_under_other_rules_the_hint_is_for_those(golf, untrained):
    script = "hint\nauto hole\nrematch 12card\nhint all\n"
    result = golf("play", "--holes", 1, "--seed", 1, stdin=script)
    assert (result.status, "11 or 12" in result.out) == (0, True), result.err
