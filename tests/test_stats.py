"""`golf stats` and `golf standings`."""

import csv
import json
import shlex
from pathlib import Path

import pytest
from support import write
from support.saves import dated, played
from support.terminal import Terminal
from support.tiny import BLUNDER, tiny_game

import golfcli
from golfcli import folders
from golfcli.coach.review import Reviewer
from golfcli.history import analysis
from golfcli.history.analysis import OwnPlay
from golfcli.history.career import Appearance
from golfcli.history.form import level

pytestmark = pytest.mark.usefixtures("untrained")
# Ann puts her 1 on her 9. Bob then closes with 18, and she ends with 2.
WELL_PLAYED = "1\n1\ndraw\nswap 1\ndraw\nswap 2\ndraw\ndiscard\n"


def report(golf, *arguments):
    result = golf(*arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def season(golf, scripts):
    for day, script in enumerate(scripts, 1):
        played(golf, *tiny_game(), stdin=script, day=f"2026-03-{day:02}")


def test_stats_worked_by_hand(golf):
    season(golf, [BLUNDER, WELL_PLAYED, "1\n"])
    stats = report(golf, "stats", "ann")
    keys = "name", "games", "wins", "holes", "score_per_hole", "loss_per_hole"
    assert [stats[key] for key in keys] == ["Ann", 2, 1.5, 2, 6, 3]
    assert stats["by_opponent"] == [{"name": "Bob", "games": 2, "wins": 1.5}]
    assert stats["by_rules"] == [{"name": "tiny", "games": 2, "wins": 1.5}]
    assert [(each["kind"], each["count"], each["loss_per_hole"]) for each in stats["mistakes"]] == [
        ("wrong_cell", 1, 3)
    ]
    text = golf("stats", "Ann").out
    assert "Ann won 1.5 of 2 games" in text
    assert "A trend takes 6 games under one rule set: 2 so far." in text
    assert (text.count("1.5 of 2"), "too few" in text.lower()) == (3, False)
    assert text.endswith(
        "Bests at tiny: a hole of 2, 0.0 a hole given away and 2 wins in a row.\n"
        "\nWhat has cost most of late\n"
        "You replace the wrong card: 2.9 a hole, from 1 move.\n"
        "  In game 3, hole 1, with 9 ?, you put the 1 in place of an unseen card, which lost 6.0.\n"
        "  To practise: golf drill --kind wrong-cell Ann\n"
    )


def test_a_game_left_to_auto_counts_but_has_no_loss(golf):
    played(golf, "Ann", "greedy", "--holes", 1, stdin="auto hole random")
    stats = report(golf, "stats")
    assert (stats["name"], stats["games"], stats["loss_per_hole"]) == ("Ann", 1, None)
    assert "no play to judge" in golf("stats").out
    season(golf, [BLUNDER])
    stats = report(golf, "stats")
    assert (stats["holes"], stats["loss_per_hole"]) == (2, 6)


@pytest.mark.parametrize(
    ("scripts", "direction"),
    [
        ([BLUNDER] * 3 + [WELL_PLAYED] * 3, "improving"),
        ([WELL_PLAYED] * 3 + [BLUNDER] * 3, "worsening"),
        ([BLUNDER, WELL_PLAYED] * 3, "unclear"),
        ([BLUNDER] * 3 + [WELL_PLAYED] * 2, "too few games"),
    ],
)
@pytest.mark.once
def test_a_trend_is_claimed_only_beyond_the_noise(golf, scripts, direction):
    season(golf, scripts)
    trend = report(golf, "stats", "Ann")["trend"]
    assert trend["direction"] == direction
    assert trend["loss_per_hole"] == [6 * (script == BLUNDER) for script in scripts]


@pytest.fixture
def reviewed(monkeypatch):
    """A list that grows by one for each game that is reviewed."""
    calls, review = [], Reviewer.of
    monkeypatch.setattr(Reviewer, "of", lambda *arguments: calls.append(1) or review(*arguments))
    return calls


def test_a_game_is_reviewed_once(golf, reviewed):
    season(golf, [BLUNDER, WELL_PLAYED])
    first, second = golf("stats", "Ann"), golf("stats", "Ann")
    assert (second.out, len(reviewed)) == (first.out, 2)
    assert ("Reviewing 2 files" in first.err, "Reviewing" in second.err) == (True, False)
    season(golf, [BLUNDER])
    assert (report(golf, "stats", "Bob")["games"], len(reviewed)) == (3, 3)


def test_a_damaged_cache_or_a_new_expert_means_a_new_review(golf, reviewed, monkeypatch):
    season(golf, [BLUNDER])
    first = report(golf, "stats", "Ann")
    for path in (folders.cache() / "games").iterdir():
        write(path, path.read_bytes()[:-3])
    assert (report(golf, "stats", "Ann"), len(reviewed)) == (first, 2)
    monkeypatch.setattr(analysis, "stamp", lambda path: "another")
    assert (report(golf, "stats", "Ann"), len(reviewed)) == (first, 3)


def test_stats_say_when_there_is_nothing_to_tell(golf):
    assert "no finished game" in golf("stats").out
    assert report(golf, "stats", "Ann")["games"] == 0
    season(golf, [BLUNDER])
    assert "Did you mean 'Ann'?" in golf("stats", "Anne").err
    assert "is a bot" in golf("stats", "greedy").err


def table(golf, *arguments):
    rows = report(golf, "standings", *arguments)
    return [(row["name"], row["games"], row["wins"], row["score_per_hole"]) for row in rows]


@pytest.fixture
def club(golf, card):
    """A tied game in March, a sheet that Cy won today, and one of each that is unfinished."""
    season(golf, [BLUNDER, "1\n"])
    card("ann", "Bob", "Cy", "-r", "classic", "--holes", 2, stdin="9 4 5\n7 9 5")
    card("Ann", "Di", stdin="1 2")


@pytest.mark.usefixtures("club")
def test_standings_split_a_shared_win_and_then_go_by_score(golf):
    assert table(golf) == [("Cy", 1, 1, 5), ("Bob", 2, 0.5, 7.666667), ("ann", 2, 0.5, 8.666667)]
    assert golf("standings").out.splitlines()[2].split()[:-1] == [
        "2",
        "Bob",
        "2",
        "0.5",
        "7.7",
        "10",
    ]


@pytest.mark.usefixtures("club")
def test_standings_are_narrowed_by_day_and_rules(golf):
    sheet = [("Cy", 1, 1, 5), ("Bob", 1, 0, 6.5), ("ann", 1, 0, 8)]
    assert table(golf, "--since", "2026-03-01") == table(golf)
    assert table(golf, "--since", "2026-03-02") == table(golf, "--rules", "classic") == sheet
    Path("tiny.yaml").unlink()
    assert table(golf, "--rules", "tiny") == [("Ann", 1, 0.5, 10), ("Bob", 1, 0.5, 10)]
    assert "Did you mean 'classic'?" in golf("standings", "--rules", "clasic").err
    assert "as in 2026-01-31" in golf("standings", "--since", "March").err


@pytest.mark.usefixtures("club")
def test_standings_of_named_files_count_each_once(golf, card):
    golf("play", *tiny_game(), "--record", "g.jsonl", stdin=WELL_PLAYED)
    write("two.jsonl", Path("g.jsonl").read_text() * 2)
    card("Ann", "Bob", "--holes", 1, "--save", "s.json", stdin="6 3")
    dated(write("t.csv", "Hole,Ann,Bob\r\n1,4,1\r\n2,1,0\r\n"), "2026-01-01")
    files = "two.jsonl", "s.json", "t.csv", "./s.json"
    assert table(golf, *files) == [("Bob", 3, 2, 5.5), ("Ann", 3, 1, 3.25)]
    assert table(golf, *files, "--since", "2026-02-01")[0] == ("Ann", 2, 1, 4)
    assert "counted once" in golf("standings", *files).err
    assert golf("standings", "s.json", "missing.csv")[:2] == (2, "")


def test_a_missed_hole_or_a_handicap_is_no_part_of_the_score_a_hole(golf, card):
    card("Ann", "Bob", "Cy", "--holes", 2, stdin="handicap Bob 20\n1 2 3\n5 6 -")
    assert table(golf) == [("Ann", 1, 1, 3), ("Cy", 1, 0, 3), ("Bob", 1, 0, 4)]


def test_a_damaged_sheet_hides_no_other(golf, card):
    card("Ann", "Bob", "--holes", 1, stdin="6 3")
    write(folders.sheets() / "20260101-000000-abcdef.json", '{"golf_sheet": 1, "play')
    assert "sheet 2 is left out" in golf("standings").err
    assert table(golf) == [("Bob", 1, 1, 3), ("Ann", 1, 0, 6)]


def test_stats_cover_sheets(golf, card):
    season(golf, [BLUNDER])
    card("ANN", "Cy", "--holes", 2, stdin="1 2\n3 4")
    stats = report(golf, "stats", "Ann")
    assert (stats["games"], stats["wins"], stats["holes"], stats["loss_per_hole"]) == (2, 1.5, 3, 6)
    assert report(golf, "stats", "Ann", "--until", "2026-03-01")["games"] == 1
    assert "no play to judge" in golf("stats", "Cy").out


def test_practice_and_unfinished_games_are_not_in_the_league_and_that_is_said(golf, card):
    played(golf, "Tim", "greedy", "--holes", 1, stdin="auto hole")
    card("Ann", "Bob", "--holes", 1, stdin="5 9")
    card("Ann", "Bob", stdin="9 5")
    err = golf("standings").err
    assert ("1 unfinished game" in err, "1 game against bots" in err) == (True, True)
    assert [row[0] for row in table(golf)] == ["Ann", "Bob"]
    assert {row[0] for row in table(golf, "--all")} == {"Ann", "Bob", "Tim", "greedy"}


def test_a_name_is_shown_as_it_is_most_often_spelled(golf, card):
    for name in "Zo\u00eb", "Zo\u00eb", "ZOE\u0308\u200b":
        card(name, "Bob", "--holes", 1, stdin="5 9")
    assert table(golf)[0] == ("Zo\u00eb", 3, 3, 5)


def test_the_rating_follows_the_places_in_date_order(golf, card):
    """The later win counts for more, as it was against the higher rating."""
    card("Ann", "Bob", "Cy", "--holes", 1, "--date", "2026-02-02", stdin="9 1 20")
    card("Ann", "Bob", "Cy", "--holes", 1, "--date", "2026-02-01", stdin="0 4 20")
    assert [row[0] for row in table(golf)] == ["Bob", "Ann", "Cy"]
    card("--resume", 2, stdin="fix 1 Bob 15")
    assert [row[0] for row in table(golf, "--by", "score")] == ["Ann", "Bob", "Cy"]
    rows = report(golf, "standings", "--by", "rating")
    assert [(row["name"], row["best"]) for row in rows] == [("Bob", 1), ("Ann", 0), ("Cy", 20)]
    assert rows[0]["rating"] > rows[1]["rating"] > 1500 > rows[2]["rating"]


def test_what_cannot_be_known_is_null_and_the_csv_keeps_names_as_text(golf, card):
    card("=Ann", "Bob", "Cy", "--save", "s.json", stdin="5 9 1\nleave Cy\n1 1\nend")
    write("season.csv", "Date,Bob,Di\n2026-01-05,60,50")
    rows = {row["name"]: row for row in report(golf, "standings", "s.json", "season.csv")}
    assert (rows["Di"]["score_per_hole"], rows["Di"]["best"], rows["Cy"]["best"]) == (
        None,
        50,
        None,
    )
    assert (rows["Bob"]["games"], rows["Bob"]["score_per_hole"]) == (2, 5)
    printed = list(
        csv.DictReader(golf("standings", "s.json", "season.csv", "--csv").out.splitlines())
    )
    assert printed[0] == {key: str(value) for key, value in rows["=Ann"].items()} | {
        "name": "'=Ann"
    }
    assert printed[1]["score_per_hole"] == ""


def test_a_folder_is_searched_and_what_is_no_game_is_passed_over_by_name(golf, card):
    write("club/README.md", "Mondays at 7")
    write("club/settings.json", '{"cake": true}')
    write("club/~$open.xlsx", "a mark")
    write("club/first.ods", bytes(9))
    write("club/2025/old.csv", "Ann,Bob\n9,5")
    card("Ann", "Bob", "--holes", 1, "--csv", "club/a.csv", "--save", "club/a.json", stdin="5 9")
    write("club/league.csv", golf("standings", "club", "--csv").out)
    assert table(golf, "club") == [("Ann", 2, 1, 7), ("Bob", 2, 1, 7)]
    assert golf("standings", "club").err.count("is passed over") == 3
    assert "first.ods is not counted" in golf("standings", "club").err
    assert golf("standings", "club/README.md").status == 2
    write("club/typo.csv", "Ann,Bob\n9,5\n1O,4")
    assert golf("standings", "club")[:2] == (2, "")


def test_a_table_is_read_again_when_anything_that_bears_on_it_changes(golf, card, monkeypatch):
    write("t.csv", "Ann,Bob\n5,6\n4,")
    flags = "t.csv", "--blanks", "zero"
    first = golf("standings", *flags)
    with monkeypatch.context() as cached:
        cached.setattr("golfcli.library.named_files.find_games", None)
        assert golf("standings", *flags) == first
    assert [table(golf, *each)[0][0] for each in (flags, (*flags[:2], "missed"))] == ["Bob", "Ann"]
    card("--resume", "t.csv", stdin="1")
    assert table(golf, *flags[:2], "missed")[0][0] == "Bob"


@pytest.mark.once
def test_a_terminal_draws_the_ratings(card):
    for day in "01", "08":
        card("Ann", "Bob", "--holes", 1, "--date", f"2026-02-{day}", stdin="5 9")
    with Terminal("standings") as terminal:
        assert terminal.exit_status() == 0
    chart = terminal.text.partition("Ratings, game by game\n")[2].strip().splitlines()
    assert (chart[0][-1], chart[-3][-1], chart[-1]) == ("●", "○", "● Ann  ○ Bob")
    assert chart[-2].split() == ["2026-02-01", "2026-02-08"]


PLANTED = {
    "missed_match": lambda hint: not hint["why"].startswith("pairs"),
    "closed_early": lambda hint: "closes" in hint["why"],
    "missed_take": lambda hint: hint["move"] != "take",
}


def play_with_a_habit(golf, likes):
    """Ann follows the hints, but takes the first move that she likes."""
    rules = golfcli.load_rules("classic")
    game, moves = golfcli.Game(rules, 2, 1), []
    while not game.over:
        hints = golfcli.hint(game.view(), rules)
        liked = [each for each in hints if game.seat == 0 and likes(each)]
        moves.append([*liked, *hints][0]["move"])
        game.play(moves[-1])
    played(golf, "Ann", "Bob", "-r", "classic", stdin="\n".join(moves))


@pytest.mark.once
@pytest.mark.parametrize("habit", PLANTED)
def test_a_planted_habit_is_named_first_with_the_command_that_practises_it(golf, habit):
    golf("train", "-r", "classic", "--holes", 400)
    play_with_a_habit(golf, PLANTED[habit])
    stats = report(golf, "stats", "Ann")
    assert (stats["mistakes"][0]["kind"], stats["level"] is None) == (habit, False)
    drills = report(golf, *shlex.split(stats["mistakes"][0]["command"])[1:])
    assert {(each["kind"], each["game"] is None) for each in drills} == {(habit, False)}
    flawless = report(golf, "stats", "Bob")
    assert (flawless["mistakes"], flawless["level"]) == ([], 5)
    assert "Recent play is like expert." in golf("stats", "Bob").out


@pytest.mark.once
def test_an_old_habit_gives_way_to_a_recent_one(golf):
    season(golf, [BLUNDER] * 3 + [WELL_PLAYED] * 16 + ["1\n1\ndraw\ndiscard\n" + "auto hole\n" * 2])
    old, recent = sorted(
        report(golf, "stats", "Ann")["mistakes"], key=lambda h: -h["loss_per_hole"]
    )
    assert (old["kind"], old["count"]) == ("wrong_cell", 3)
    assert report(golf, "stats", "Ann")["mistakes"] == [recent, old]


@pytest.mark.parametrize(("loss", "found"), [(0, 5), (2, 4), (4, 3), (8, 1), (12, 0)])
def test_a_level_lies_between_the_beginners_loss_and_none(loss, found):
    assert level([Appearance(1, None, 0, OwnPlay(6, loss, 8), 1.0)]) == found
    assert level([Appearance(1, None, 0, OwnPlay(5, loss, 8), 1.0)]) is None


def test_bests_come_from_full_games_and_from_wins(golf):
    for scores in "5 9\n9 2\n", "1 9\n6 2\n", "3 9\n8 9\n":
        golf("sheet", "Ann", "Bob", "--holes", 2, stdin=scores)
    golf("sheet", "Ann", "Bob", "--holes", 1, stdin="0 9\n")
    *_, rules, _, _ = tiny_game()
    changes = "--set", "deck.cards.9=20", "--set", "end.turn_limit=1", "--set", "turn.take=no"
    for bot, deck in ("greedy", "1 1  9 9"), ("expert", "9 9  1 1"):
        table = "Ann", bot, "-r", rules, *changes, "--deck", f"{deck} 9 9 9"
        played(golf, *table, stdin="1\ndraw\ndiscard\n")
    sheets, games = report(golf, "stats", "Ann")["bests"]
    assert [sheets[key] for key in ("hole", "game", "holes", "wins_in_a_row")] == [0, 7, 2, 3]
    assert (sheets["strongest_bot_beaten"], games["strongest_bot_beaten"]) == (None, "greedy")
