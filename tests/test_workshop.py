import json
from pathlib import Path

import pytest
from support import BUILT_INS, write
from support.terminal import Terminal

import golfcli
from golfcli.engine.keys import leaf_keys
from golfcli.engine.rules import Rules
from golfcli.rulefile.loader import load
from golfcli.rulefile.prose import Example, chapters, sentence


def test_new_writes_only_what_differs_with_comments(golf):
    result = golf(
        "rules", "new", "gran", "--from", "9card", "--set", "deck.jokers=2", "--set", "values.2=-2"
    )
    assert result.out == "gran.yaml\n"
    assert Path("gran.yaml").read_text().splitlines()[1:] == [
        "extends: 9card",
        "deck:",
        "  # Each pack has 2 jokers.",
        "  jokers: 2",
    ]


def test_new_never_overwrites_unasked(golf):
    path = write("gran.yaml", "name: mine")
    assert (golf("rules", "new", "gran").status, path.read_text()) == (2, "name: mine")
    assert golf("rules", "new", "gran", "--force").status == 0


def test_a_new_file_in_the_users_folder_is_listed_and_found_by_name(golf):
    write("local.yaml", "values: {K: 1}")
    golf("rules", "new", "gran", "--from", "local.yaml", "--user")
    assert "gran" in golf("rules").out.splitlines()[-1]
    assert load("gran").values == {"K": 1}


@pytest.mark.once
def test_new_asks_questions_on_a_terminal_and_again_after_a_bad_answer():
    with Terminal("rules", "new", "--from", "9card", rows=50) as terminal:
        terminal.wait_for("[house]")
        terminal.type("gran", "[3 rows of 3]")
        terminal.type("", "How many jokers")
        terminal.type("many", "whole number")
        terminal.type("2", "Card values")
        terminal.type("K=0, queen of spades 20", "Wild cards")
        terminal.child.send("joker" + "\r" * 11 + "to 50\r")
        terminal.wait_for("Are there teams")
        terminal.child.send("y\r2 best\r\r60\rplay\r\r")
        assert "Play in 2 teams" in terminal.wait_for("Is that right")
        terminal.child.send("\r\r")
        assert terminal.exit_status() == 0
    rules = load("gran.yaml")
    assert (rules.deck.jokers, rules.values["QS"], rules.wild, rules.game.limit) == (
        2,
        20,
        ("JK",),
        60,
    )
    game = rules.game
    assert (game.teams, game.team_score, game.at_limit, game.tie) == (2, "best", "out", "play-off")


@pytest.mark.parametrize("name", BUILT_INS)
def test_show_has_a_rightly_scored_example_of_each_pattern(name):
    rules = load(name)
    examples = [b for chapter in chapters(rules) for b in chapter.blocks if isinstance(b, Example)]
    assert len(examples) == len(rules.patterns)
    for pattern, example in zip(rules.patterns, examples, strict=True):
        assert f"({pattern})" in example.sum
        assert f"= {golfcli.score(' / '.join(map(' '.join, example.rows)), rules)}" in example.sum


def test_show_is_made_from_the_resolved_rules(golf):
    text = " ".join(golf("rules", "show", "12card", "--set", "game.limit=77").out.split())
    assert "ends once a total reaches 77" in text
    assert "multiplied by 2" in text
    assert "knock" not in text


def test_diff_says_what_differs_in_words(golf):
    found = json.loads(golf("rules", "diff", "6card", "classic", "--json").out)
    assert [each["key"] for each in found] == ["values.K", "patterns.pair"]
    assert found[0]["second"] == "The king counts 0."
    assert "same game" in golf("rules", "diff", "6card", "6card.yaml").out


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("patterns: {x: {shape: layout, score: 0}}", "can never match"),
        ("patterns: {x: {shape: row, only: JK, score: 0}}", "can never match"),
        ("patterns: {x: {shape: row, only: [K, 2], match: run, score: 0}}", "can never match"),
        ("extends: 12card\npatterns: {column: {match: suit}}", "can never match"),
        ("extends: 4card\ndeck: {cards: {1: 50, 2: 50}}", "number card 2 counts -2"),
        ("snap: {penalty: 2}", "snap does nothing"),
        ("powers: {x: {cards: K, do: [look-own, look-own, trade]}}", "never gets to its trade"),
        ("layout: {rows: 3}", "6 players needs 56 cards"),
    ],
)
def test_check_warns(golf, text, warning):
    result = golf("rules", "check", write("house.yaml", text))
    assert result.status == 0
    assert warning in result.err


def test_a_value_that_is_written_again_is_not_warned_of(golf):
    write("house.yaml", "extends: 4card\ndeck: {cards: {1: 50, 2: 50}}\nvalues: {2: -2}")
    assert golf("rules", "check", "house.yaml").err == ""


@pytest.mark.once
def test_the_list_is_grouped_on_a_terminal_and_one_line_a_set_in_a_pipe(golf):
    assert sorted(line.split()[0] for line in golf("rules").out.splitlines()) == BUILT_INS
    with Terminal("rules", rows=60) as terminal:
        with_powers = terminal.wait_for("plays it").partition("With power cards")[2]
    assert ("pablo" in with_powers, "classic" in with_powers) == (True, False)


def test_a_pattern_that_needs_wild_cards_can_match(golf):
    write("house.yaml", "wild: 2\npatterns: {x: {shape: layout, score: 0}}")
    assert golf("rules", "check", "house.yaml").err == ""


@pytest.mark.parametrize("name", BUILT_INS)
def test_every_key_can_be_put_in_words(name):
    rules = load(name)
    paths = [path.split(".") for path, _ in leaf_keys(Rules, into_optional=False)]
    assert all(sentence(rules, *path).endswith(".") for path in paths if len(path) > 1)
