import csv
import json
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, json_lines, scaled, write
from support.children import bot_pids, eventually, faulty, is_running

import golfcli
from golfcli import folders
from golfcli.bots.program import split_command
from golfcli.display.results import show_simulation
from golfcli.display.screen import Screen
from golfcli.files import locked
from golfcli.simulation.estimates import student_quantile


@pytest.fixture
def simulate(golf):
    return lambda *arguments: json.loads(golf("simulate", *arguments, "--json").out)


def test_results_depend_on_the_seed_and_never_on_jobs(simulate):
    arguments = "greedy", "random", "--games", scaled(200), "--holes", 3
    one, two, other = (
        simulate(*arguments, "--seed", seed, "--jobs", jobs)
        for seed, jobs in ((5, 1), (5, 2), (6, 1))
    )
    assert one == two
    assert one["players"] != other["players"]


def test_games_round_up_to_whole_rotations_of_the_same_cards(simulate):
    result = simulate("casual", "--players", 3, "--games", 4, "--holes", 2, "--record", "g.jsonl")
    deals = [
        str(each) for each in json_lines(Path("g.jsonl").read_text()) if each.get("event") == "deal"
    ]
    assert (result["games"], result["holes"], len(set(deals))) == (6, 12, 4)
    assert simulate("--games", 5, "--holes", 1)["games"] == 5


def test_the_figures_agree_with_the_record(simulate):
    result = simulate(
        "-r", "classic", "--games", 8, "--holes", 3, "--seed", 2, "--record", "g.jsonl"
    )
    events = json_lines(Path("g.jsonl").read_text())
    holes = [each for each in events if each.get("event") == "score"]
    winners = [each["winners"] for each in events if each.get("event") == "end"]
    turns = sum(each.get("move") in ("draw", "take") for each in events)
    first = sum(hole["scores"][number % 3 % 2] for number, hole in enumerate(holes))
    lowest = sum(
        hole["scores"][hole["closer"]] < hole["scores"][1 - hole["closer"]] for hole in holes
    )
    found = [
        result["players"][1]["score_per_hole"]["mean"] * 24,
        result["players"][1]["win_rate"]["mean"] * 8,
        result["turns_per_hole"] * 24,
        result["positions"][0]["score_per_hole"]["mean"] * 24,
        result["closer_lowest"]["mean"] * 24,
    ]
    wins = sum((1 in each) / len(each) for each in winners)
    assert found == pytest.approx(
        [sum(hole["scores"][1] for hole in holes), wins, turns, first, lowest], abs=1e-3
    )
    assert sum(result["histogram"].values()) == 48


@pytest.mark.once
def test_intervals_cover_the_truth_about_95_times_in_100():
    rules = golfcli.load_rules("classic", {"game": {"holes": None, "limit": 30}})

    def figures(games, seed):
        result = golfcli.simulate(["greedy", "casual"], rules, games, seed)
        first = result["players"][0]
        margin = result["margins"][0]
        sign = 1 if margin["better"] == "greedy" else -1
        low, mean, high = sorted(sign * value for value in margin["points_per_hole"].values())
        edge, pair = result["positions"][0]["edge"], result["patterns"]["pair"]
        return [
            first["score_per_hole"],
            first["win_rate"],
            {"low": low, "mean": mean, "high": high},
            edge,
            pair,
        ]

    truths = [each["mean"] for each in figures(100_000, 0)]
    runs = [figures(120, seed) for seed in range(1, 501)]
    for truth, intervals in zip(truths, zip(*runs, strict=True), strict=True):
        assert 0.92 <= sum(each["low"] <= truth <= each["high"] for each in intervals) / 500 <= 0.98


@pytest.mark.parametrize(
    ("freedom", "quantile"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)]
)
def test_student_quantiles(freedom, quantile):
    assert student_quantile(freedom) == pytest.approx(quantile, abs=0.004)


def test_a_clean_sweep_still_has_an_interval(simulate):
    wins = simulate("greedy", "random", "--games", 10, "--seed", 1)["players"][0]["win_rate"]
    assert wins["low"] < wins["mean"] == wins["high"] == 1


def test_the_table_says_its_findings_in_words(golf):
    out = golf(
        "simulate",
        "random",
        "greedy",
        "--games",
        20,
        "--holes",
        2,
        "--seed",
        1,
        "--set",
        "end.turn_limit=2",
    ).out
    assert "clear of the noise" in out
    assert "The turn limit stopped 40 holes (100.0%)" in out


def test_csv_keeps_a_name_as_text(golf):
    rows = list(
        csv.reader(golf("simulate", "--games", 2, "--set", "name==1+1", "--csv").out.splitlines())
    )
    assert rows[1][:3] == ["rules", "", "'=1+1"]


def test_compare_pairs_the_seeds(golf):
    arguments = (
        "rules",
        "compare",
        "--games",
        max(20, scaled(200)),
        "--holes",
        1,
        "--seed",
        1,
        "--json",
    )
    result = json.loads(golf(*arguments, "classic", "--sweep", "hole.tied=0,0,1000").out)
    assert result["rules"] == ["hole.tied=0", "hole.tied=0", "hole.tied=1000"]
    figures = {row["key"]: row["differences"] for row in result["figures"]}
    assert (
        figures["score_per_hole"][1]
        == figures["turns_per_hole"][2]
        == {"mean": 0, "low": 0, "high": 0, "clear": False}
    )
    score = json.loads(golf(*arguments, "6card", "classic").out)["figures"][0]["differences"][1]
    assert score["clear"]
    assert score["high"] < 0


def test_the_example_bot_plays(simulate):
    bot = f"run:{sys.executable} {ROOT / 'examples/bot.py'}"
    assert simulate(bot, "random", "--games", 6, "--seed", 1)["margins"][0]["better"] == bot


def test_the_protocol(simulate):
    simulate(
        faulty("logs"), "greedy", "--games", 2, "--holes", 2, "--jobs", 1, "--record", "g.jsonl"
    )
    messages = json_lines(Path("messages.jsonl").read_text())
    assert [each["seat"] for each in messages if each["type"] == "start"] == [0, 1]
    assert len(bot_pids()) == 1
    first_hole = messages[1 : [each["type"] for each in messages].index("score")]
    told = [(move["seat"], move["move"]) for turn in first_hole for move in turn["moves"]]
    played = [
        (e["seat"], e["move"]) for e in json_lines(Path("g.jsonl").read_text()) if "move" in e
    ]
    assert told == played[: len(told)]
    assert first_hole[0]["layouts"] == [["?"] * 6] * 2


@pytest.mark.once
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("crashes", "own complaint"),
        ("stalls", "timed out"),
        ("deaf", "timed out"),
        ("spawns", "timed out"),
        ("floods", "64 KB"),
        ("cheats", "'swap 99'"),
        ("chatters", "thinking"),
    ],
)
def test_a_faulty_bot_stops_the_run_and_is_not_left_behind(golf, fault, cause, jobs):
    timeout = 1 if "timed" in cause else 20
    result = golf(
        "simulate", faulty(fault), "greedy", "--seed", 77, "--timeout", timeout, "--jobs", jobs
    )
    assert (result.status, result.out) == (1, "")
    for part in cause, "faulty.py", "seed 77", "hole 1":
        assert part in result.err
    assert eventually(lambda: not any(map(is_running, bot_pids())))


@pytest.mark.once
def test_a_bot_that_ignores_the_end_of_input_is_stopped(golf):
    assert golf("play", faulty("lingers"), "greedy", "--holes", 1).status == 0
    assert not any(map(is_running, bot_pids()))


@pytest.mark.parametrize("first", ["left-of-dealer", "dealer", "highest-showing"])
def test_the_turn_order_counts_from_whoever_went_first(simulate, first):
    result = simulate(
        *("--set", f"setup.first={first}", "--players", 3, "--games", 4, "--record", "g.jsonl")
    )
    totals, starter = [0, 0, 0], None
    for event in json_lines(Path("g.jsonl").read_text()):
        if starter is None and event.get("move") in ("draw", "take"):
            starter = event["seat"]
        if event.get("event") == "score":
            totals = [totals[at] + event["scores"][(starter + at) % 3] for at in range(3)]
            starter = None
    means = [each["score_per_hole"]["mean"] for each in result["turn_order"]]
    assert means == pytest.approx([total / 36 for total in totals], abs=1e-5)


def test_it_says_that_rows_are_seats_and_whether_going_first_pays(golf):
    arguments = "simulate", "-r", "6card-book", "--seed", 1, "--games", max(40, scaled(400))
    out = " ".join(golf(*arguments).out.split())
    assert "greedy in seat 2" in out
    assert "Chance alone would win 50.0% of the games. These rows are seats" in out
    assert "With 9 deals among 2, the seats are not alike." in out
    assert re.search(r"Going first (is an advantage: \d|makes no clear difference)", out)
    assert "seats" not in golf("simulate", "greedy", "casual", "--games", 2).out


@pytest.mark.parametrize(
    ("edge", "verdict"),
    [
        ((1, 2), "is an advantage: 1.50"),
        ((-2, -1), "is a disadvantage: 1.50"),
        ((-1, 2), "makes no"),
    ],
)
def test_the_verdict_on_going_first(capsys, edge, verdict):
    result = golfcli.simulate(["greedy"] * 2, games=2, seed=1)
    result["turn_order"][0]["edge"] = {"mean": sum(edge) / 2, "low": edge[0], "high": edge[1]}
    show_simulation(Screen(), result, golfcli.load_rules())
    assert f"Going first {verdict}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("sweep", "ignored"),
    [
        ("closer.if_not_lowest.add=0,10", "closer.if_not_lowest"),
        ("patterns.pair.opponents=none,3", "patterns.pair.opponents"),
        ("values.K=0,10", None),
    ],
)
def test_compare_says_when_the_rules_differ_in_what_its_bots_ignore(golf, sweep, ignored):
    arguments = "rules", "compare", "classic", "--sweep", sweep, "--games", 2, "--holes", 1
    out = " ".join(golf(*arguments, "--players", 4).out.split())
    assert "chance alone would win 25.0% of the games" in out
    assert ("differ in" in out) == bool(ignored)
    assert (f"differ in {ignored}, which greedy and casual ignore" in out) == bool(ignored)


@pytest.mark.once
def test_equivalent_rules_seldom_get_a_star(golf):
    """Queens or jacks are worth 0, so the games differ but the figures should not."""
    for rank in "JQ":
        write(f"{rank}.yaml", f"extends: classic\nvalues: {{{rank}: 0}}")
    starred = 0
    for seed in range(60):
        arguments = "J.yaml", "Q.yaml", "--players", 4, "--games", 40, "--holes", 2, "--seed", seed
        rows = json.loads(golf("rules", "compare", *arguments, "--jobs", 1, "--json").out)[
            "figures"
        ]
        starred += any(row["differences"][1]["clear"] for row in rows)
    assert starred <= 7


def test_csv_spells_out_what_would_steer_a_terminal(golf):
    write("house.yaml", 'name: "a\\e[2Jb"')
    assert "a\\x1b[2Jb" in golf("simulate", "-r", "house.yaml", "--games", 2, "--csv").out


def test_a_file_that_another_golf_has_open_is_never_overwritten(golf):
    with locked(write("live.jsonl", "a game")):
        shutil.rmtree(folders.cache(), ignore_errors=True)
        result = golf("simulate", "--games", 2, "--record", "live.jsonl", "--force")
    assert (result.status, Path("live.jsonl").read_text()) == (2, "a game")


@pytest.mark.parametrize("rules", ["classic", "6card-knock", "cambio"])
def test_the_figures_are_the_same_whether_or_not_games_are_recorded(simulate, rules):
    arguments = "greedy", "greedy", "-r", rules, "--games", 6, "--seed", 4, "--jobs", 1
    assert simulate(*arguments) == simulate(*arguments, "--record", "g.jsonl")


def test_the_histogram_holds_scores_far_from_zero(simulate):
    changes = "--set", "values.K=-9000", "--set", "values.Q=5000", "--record", "g.jsonl"
    report = simulate("random", "random", "--games", 6, "--seed", 1, *changes)
    lines = json_lines(Path("g.jsonl").read_text())
    scores = Counter(str(score) for line in lines for score in line.get("scores", []))
    assert report["histogram"] == scores
    assert min(map(int, scores)) < -8000
    assert max(map(int, scores)) > 4000


def test_no_interval_goes_below_what_is_possible(simulate):
    arguments = "random", "random", "--games", 2, "--holes", 1, "--set", "values.K=1000"
    reports = [simulate(*arguments, "--seed", seed) for seed in range(6)]
    assert min(report["score_spread"]["low"] for report in reports) == 0


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (r'"C:\Program Files\bot.exe" --fast', [r"C:\Program Files\bot.exe", "--fast"]),
        (r"py C:\Users\O'Neil\bot.py", ["py", r"C:\Users\O'Neil\bot.py"]),
        (r"py 'my bots\a.py' #1", ["py", r"my bots\a.py", "#1"]),
    ],
)
def test_a_command_is_split_as_on_windows(monkeypatch, typed, words):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(shutil, "which", lambda name: name)
        split = split_command(typed)
    assert split == words


def judged(golf, *arguments, games=400):
    arguments = "rules", "compare", *arguments, "--games", games, "--seed", 1, "--jobs", 1
    return json.loads(golf(*arguments, "--json").out)


@pytest.mark.once
def test_one_rule_set_is_judged_in_words_before_the_table(golf):
    lines = golf("rules", "compare", "classic", "--games", 2000, "--seed", 1).out.splitlines()
    assert lines[0] == "classic, with 2 players:"
    assert "The player on the dealer's left has an edge of 1.0 points" in lines[1]
    assert lines[1].endswith("A game of 8 or 10 holes would even it out.")
    assert "wins 56% of games against a careless player" in lines[2]
    assert "about 25 minutes, at 10 seconds a turn: 9 holes, of 5 turns each" in lines[3]
    assert any(line.startswith("Points a hole") for line in lines[5:])


@pytest.mark.once
def test_whole_rounds_of_the_deal_even_an_edge_out_and_a_second_rule_set_is_set_beside(golf):
    first, second = judged(golf, "6card", "classic", "--holes", 8)["findings"]
    assert "Your 8 holes even that out" in first[0]
    assert second[0].startswith("Compared with 6card, scores are lower and a hole is shorter")


@pytest.mark.once
@pytest.mark.parametrize(
    ("rules", "never"),
    [
        ("4card-actions", []),
        # Of two who tie, the closer pays 10 first.
        ("cambio --set hole.tied=1 --set game.tie=closer --set hole.resets.10=9", ["hole.tied"]),
        ("6card-wild --set hole.tied=1 --set game.limit=100 --set game.resets.50=49", []),
        ("4card-numbers --set patterns.kamikaze.cards=0,0,13,13", ["patterns.kamikaze"]),
        ("classic --set game.limit=900 --set hole.resets.99=0", ["hole.resets.99", "game.limit"]),
        ("classic --set end.knock=after-turn --set end.knock_from_turn=90", ["end.knock"]),
        ("6card-knock --set closer.at_most=-99", ["closer.if_lowest"]),
        ("cambio --set powers.x.cards=JK --set powers.x.do=draw --set values.JK=-50", ["powers.x"]),
    ],
)
def test_the_rules_that_never_come_up_are_named(golf, rules, never):
    result = judged(golf, *rules.split())
    assert result["never_came_up"] == [never]
    assert ("never came up" in result["findings"][0][-1]) == bool(never)
