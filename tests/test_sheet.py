"""What is typed at a sheet, and what it makes of that."""

import random
from pathlib import Path

import pytest
from support import RELEASED, scaled, write
from support.generated import CASES, rules_for

from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.sheet.entries import score_bounds

pytestmark = pytest.mark.once


def test_totals_and_layouts_in_every_form(card):
    typed = "12\n3 Q 9 / 2 K A\n# hole 2\nbob: −4\nAnn 7\n5 6\nAnn 1, Bob 2\ntotals 3, 4"
    result = card("Ann", "Bob", stdin=typed)
    assert result["holes"] == [[12, 31], [7, -4], [5, 6], [1, 2], [3, 4]]
    assert (result["totals"], result["dealer"], result["over"]) == ([28, 39], "Ann", False)


def test_closer_rules_and_points_for_opponents(card):
    typed = "Ann: 5 5 K / 5 5 2\nBob 9 closed\n3 gives 10\n4\ncloser Ann"
    result = card(
        "Ann", "Bob", "-r", "two-deck", "--set", "closer.if_not_lowest.multiply=2", stdin=typed
    )
    assert result["holes"] == [[2, 28], [3, 14]]


def test_it_knows_when_the_game_is_over_and_a_correction_can_reopen_it(card, golf):
    result = card("Ann", "Bob", "Cy", "--limit", 50, stdin="10 10 20\n5 5 30")
    assert (result["over"], result["winners"]) == (True, ["Ann", "Bob"])
    assert "the game is over" in golf("sheet", "--resume", stdin="1 2 3").err
    assert card("--resume", stdin="fix 1 Cy 2\n1 2 3")["totals"] == [16, 17, 35]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Anne: 4", "Did you mean 'Ann'"),
        ("Ann: 3 Q 9 / 2 K", "5 cards"),
        ("Ann: 3 Q 9 / 2 K ?", "face up"),
        ("fix 7 Ann 3", "no hole 7"),
        ("Ann 3, Bob x", "'x'"),
    ],
)
def test_a_bad_line_is_named_and_loses_nothing(golf, card, line, cause):
    result = golf("sheet", "Ann", "Bob", stdin=f"1 2\n{line}")
    assert (result.status, "line 2: " in result.err, cause in result.err) == (2, True, True)
    assert card("--resume", stdin="8\n9")["holes"] == [[1, 2], [8, 9]]


def test_it_waits_for_a_closer_where_the_rules_need_one(golf):
    assert "who closed" in golf("sheet", "Ann", "Bob", "-r", "12card", stdin="1 2\n3 4").err


def test_numbers_that_could_be_totals_or_a_layout_are_refused(golf):
    assert "totals or one layout" in golf("sheet", *"ABCD", "-r", "4card", stdin="3 4 5 6").err


def test_undo(card):
    assert card("Ann", "Bob", stdin="1 2\n3 4\nundo\n5\nundo\n6 7")["holes"] == [[1, 2], [6, 7]]


def test_csv_keeps_names_as_text_and_reads_back_without_applying_rules_twice(card):
    typed = "=1+1: 3 Q 9 / 2 K A\n'@Zoë, Jr -3\ncloser =1+1\n4"
    written = card("=1+1", "'@Zoë, Jr", "-r", "6card-knock", "--csv", "card.csv", stdin=typed)
    assert Path("card.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "Hole,'=1+1,\"''@Zoë, Jr\",Closer,'=1+1 entered,\"''@Zoë, Jr entered\"",
        "1,41,-3,'=1+1,3 Q 9 / 2 K A,-3",
    ]
    assert card("--resume", "card.csv", "-r", "6card-knock") == written
    assert card("--resume", "--csv", "card.csv", stdin="5\ncloser nobody")["holes"][1] == [4, 5]


def test_a_format_1_sheet_still_opens(card):
    path = write("sheet.json", (RELEASED / "1.0.0/sheet.json").read_text())
    assert card("--resume", path)["holes"] == [[21, 40], [7, 3]]


def test_layouts_of_any_size_and_a_sweep_survive_a_csv(card):
    typed = "Ann: 12 12 13 13\nBob: 1 2\ncloser Bob\n3 7\ncloser Bob\nAnn: 1 . 3 4 5\n9\ncloser Bob"
    kept = card("Ann", "Bob", "-r", "cabo", "--csv", "card.csv", stdin=typed)
    assert kept["holes"] == [[0, 50], [0, 12], [13, 0]]
    assert card("-r", "cabo", "--resume", "card.csv")["holes"] == kept["holes"]


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("20 14\njoin Cy\n12 25 3", [32, 39, 23]),
        ("20 14\njoin Cy 7\n12 25 3\n1 2 -", [33, 41, 12]),
        ("20 14\njoin Cy\nfix 1 Cy 2", [20, 14, 2]),
        ("20\njoin Mary Jane\n14\n3", [20, 14, 3]),
        ("10+5+3 10-2\nAnn -\n-2+-2+9", [23, 13]),
        ("20 14\nhandicap Ann 9\nhandicap ann -5\n1 1", [16, 15]),
        ("20 14\njoin Cy\nleave Ann\n3 4\n5 6\njoin Ann\n1 1 1", [31, 23, 31]),
        ("20 14\njoin Cy\n1\nleave Ann\n3\n4\n5 6", [21, 22, 30]),
        ("20 14\nfix Ann 1 15\nfix bob hole 1 3\n=12-7\n10+2", [20, 15]),
        ("20 14\nfix hole 1 Ann 2\nAnn 12-7\n1", [7, 15]),
        ("20 14\njoin Cy\nundo\nrename Ann to Mary Ann\nBob 1, mary ann 2", [22, 15]),
    ],
)
def test_what_paper_does(card, typed, totals):
    assert card("Ann", "Bob", "-r", "classic", stdin=typed)["totals"] == totals


@pytest.mark.parametrize("join", ["Eve 7 after Ann", "Eve after ann 7", "Eve 7, before Bob"])
def test_a_latecomer_chooses_a_seat(card, join):
    typed = f"5 9\ncloser Bob\ndealer Bob\njoin {join}\n1 2 3\ncloser nobody"
    result = card("Ann", "Bob", "-r", "6card-knock", stdin=typed)
    assert (result["players"], result["holes"]) == (
        ["Ann", "Eve", "Bob"],
        [[5, None, 19], [1, 2, 3]],
    )
    assert (result["totals"], result["places"], result["dealer"]) == ([6, 9, 22], [1, 2, 3], "Ann")


def test_a_name_is_found_in_any_unicode_form(card):
    assert card("Zo\u00eb", "Bob", stdin="ZOE\u0308 4, Bob 2")["totals"] == [4, 2]


def test_an_absent_player_has_no_part_in_the_closers_rule_or_points_for_opponents(card):
    rules = "-r", "6card-knock"
    result = card("Ann", "Bob", "Cy", *rules, stdin="Ann 5 gives 10 closed, Bob -, Cy 9")
    assert (result["holes"], result["totals"]) == ([[-5, None, 19]], [-5, 19, 19])


def test_whoever_leaves_cannot_win(card):
    result = card("Ann", "Bob", "Cy", stdin="20 14 1\nleave Cy\n12 25\nend")
    assert (result["totals"], result["winners"], result["left"]) == ([32, 39, 1], ["Ann"], ["Cy"])


def test_a_joiners_charge_does_not_end_the_game_before_they_play(card):
    typed = "40 1\n1 40\n1 1\njoin Cy"
    assert card("Ann", "Bob", "--limit", 50, stdin=typed)["totals"] == [42, 42, 81]
    assert card("--resume", stdin="leave Cy\n1 1")["over"] is False
    assert card("--resume", stdin="join Cy\n1 1 1")["over"] is True


@pytest.mark.parametrize(
    ("typed", "dealer"),
    [
        ("", "Cy"),
        ("Cy -", "Bob"),
        ("1 2 3\nleave Ann", "Bob"),
        ("1 2 3\n- 2 3", "Cy"),
        ("1 2 3\ndealer Cy\n1 2 3", "Ann"),
        ("1 2 3\n1 2 3\njoin Di", "Bob"),
    ],
)
def test_the_deal_passes_among_those_who_play(card, typed, dealer):
    assert card("Ann", "Bob", "Cy", stdin=typed)["dealer"] == dealer


def test_a_game_can_be_ended_and_lengthened(card):
    assert card("Ann", "Bob", stdin="1 2\nend")["winners"] == ["Ann"]
    assert card("--resume", stdin="holes +1\n9 2")["winners"] == ["Bob"]
    assert card("--resume", stdin="holes 4\n1 2")["over"] is False


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("save", "'save' is not a command or a player. Every entry is saved"),
        ("jion Cy", "Did you mean 'join'"),
        ("Bbo 4", "Did you mean 'Bob'"),
        ("kign 3 4 5 6 7", "Did you mean 'king'"),
        ("undo 2", "takes nothing"),
        ("1 2 3", "found 3 numbers for 2 players"),
        ("12-7", "Write '12 7' for the totals, or '=12-7' for the sum"),
        ("fix 1 -2–7", "Write '-2 7'"),
        ("join Eve after Zed", "'Zed' is not a player"),
        ("join A\u200bnn", "two players"),
        ("join \u3164", "invisible"),
        ("date 3/4/2026", "could be 2026-04-03 or 2026-03-04"),
        ("date 2026-02-30", "as in 2026-01-31"),
        ("- -", "somebody must play"),
        ("Ann - closed", "both close the hole and miss it"),
        ("join bob", "two players"),
        ("rename Ann nobody", "two meanings"),
        ("holes 1001", "give 1 to 1,000"),
        ("handicap Ann", "the points"),
        ("leave Ann\nAnn 3", "has left"),
        ("leave Ann\nleave Bob", "only Bob"),
        ("join Cy 5\nfix 1 Cy 3", "joined later"),
        ("end\njoin Cy", "the game is over"),
    ],
)
def test_a_slip_is_answered_for_what_it_is(golf, line, cause):
    result = golf("sheet", "Ann", "Bob", stdin=f"1 2\n{line}")
    assert (result.status, cause in result.err) == (2, True), result.err


def test_it_says_when_numbers_are_a_layout_or_replace_a_score(golf):
    assert "this is A's layout" in golf("sheet", *"ABCDE", stdin="5 7 9 10 4 3").err
    assert "a sum, -10" in golf("sheet", *"AB", stdin="3-4-9").err
    assert "A's 5 is replaced" in golf("sheet", *"AB", stdin="A 5\nA 7").err
    assert "'Jack' could be" in golf("sheet", "Ann", "Jack", stdin="Jack 6 5 4 7 7").err


@pytest.mark.parametrize(("total", "warning"), [(60, ""), (61, "more than 60"), (-9, "less than")])
def test_a_total_that_no_layout_has_is_pointed_out(golf, total, warning):
    result = golf("sheet", "Ann", "Bob", "-r", "classic", stdin=f"{total} 3")
    assert result.status == 0
    assert warning in result.err if warning else not result.err


def test_no_layout_is_called_impossible():
    rng = random.Random(1)
    for case in CASES:
        rules, players = rules_for(case)
        variant = Variant(rules)
        scorer = Scorer(variant)
        lowest, highest = score_bounds(variant, players)
        deck = sorted(variant.deck_for(players), key=lambda card: variant.value[card])
        for _ in range(scaled(100)):
            # Cards of like value make the most matches, and the most extreme scores.
            like = rng.choice([deck, deck[::-1], deck[rng.randrange(len(deck) // 2) :]])
            cards = rng.sample(like[: variant.cells + rng.randrange(4)], variant.cells)
            assert lowest <= scorer.score_cards(cards) <= highest, case


ODD_NAMES = ["#1", "Player #2", "Hole", "Closer", "Bob entered", "End", "Dealer", "None", "Total"]


@pytest.mark.parametrize("name", [*ODD_NAMES, "Handicap", "Undo", "A: B", "a;b;c;d;e;f", "Join"])
def test_any_name_works_in_entries_commands_and_csv(card, name):
    typed = f"{name} 5 # first\n7\ncloser {name}\n1 2\ncloser nobody\nfix 2 {name} 3"
    rules = "-r", "6card-knock"
    kept = card(name, "Bob", *rules, "--csv", "card.csv", stdin=typed)
    assert kept["holes"] == [[-5, 7], [3, 2]]
    assert card("--resume", "card.csv", *rules) == kept
    plain = card(name, "Bob", "--csv", "plain.csv", stdin=f"1 2\n2 3\ncloser {name}\n")
    assert card("--resume", "plain.csv") == plain


@pytest.mark.parametrize("name", ["nobody", "Holes", "12", "-", "a\x1b[2J", "x" * 201])
def test_a_name_that_cannot_work_is_refused_at_the_start(golf, name):
    assert "can be called" in golf("sheet", "Bob", "--", name).err


def test_a_reset_that_is_used_up_stays_used(card):
    flags = "--set", "game.resets={50: 0}", "--set", "game.resets_each=1"
    assert card("Ann", "Bob", *flags, stdin="50 1\n20 1\n30 48\n")["totals"] == [50, 0]
