"""Help with house rules: the questions, the warnings, and the line to write."""

import re

import pytest
from support import BUILT_INS, write

from golfcli.engine.rules import Adjustment
from golfcli.errors import InputError
from golfcli.rulefile.loader import load
from golfcli.rulefile.questions import questions

pytestmark = pytest.mark.once

QUEENS = "extends: classic\npatterns:\n  queens: {shape: column, only: [Q], score: %d}\n"


def check(golf, text):
    return golf("rules", "check", write("house.yaml", text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (QUEENS % 10, "'queens' does nothing, because its cards always score less as 'pair'"),
        ("patterns: {x: {shape: column, only: [5], score: 10}}", "count just the same without"),
        ("values: {joker: -5}", "values.JK does nothing, because the pack has no jokers"),
        ("values: {K: 0, red K: 1, black K: 2}", "values.K does nothing"),
        ("wild: [2]", "wild does nothing, because no pattern takes wild cards"),
        ("closer: {tie: lowest}", "closer.tie does nothing"),
        ("closer: {if_not_lowest: {multiply: 1}}", "it changes no score"),
        ("game: {holes: 5000}", "every game ends after 1,000 holes"),
    ],
)
def test_a_rule_that_can_do_nothing_is_warned_of(golf, text, said):
    result = check(golf, text)
    assert (result.status, result.err.count("warning")) == (0, 1)
    assert said in result.err


@pytest.mark.parametrize(
    "text",
    [
        QUEENS % -10,
        QUEENS % 10 + "  pair: {except: [Q]}",
        "patterns: {queens: {shape: column, only: [Q], score: 30}}",
        "deck: {jokers: 2}\nvalues: {joker: -5}",
        "extends: cambio\ndeck: {jokers: 0}",
    ],
)
def test_a_rule_that_can_count_or_is_only_inherited_is_not(golf, text):
    assert check(golf, text) == (0, "house.yaml: ok\n", "")


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("cards: 6", "layout: {rows: 2, columns: 3}"),
        ("cards: 9", "layout: {rows: 3, columns: 3}"),
        ("layout: 3x4", "layout: {rows: 3, columns: 4}"),
        ("pairs: cancel", "patterns: {pair: {shape: column, score: 0}}"),
        ("Pairs: -5", "patterns: {pair: {shape: column, score: -5}}"),
        ("rounds: 18", "game: {holes: 18}"),
        ("game: {rounds: 3}", "game: {holes: 3}"),
        ("game: to 100", "game: {limit: 100}"),
        ("players: 2-6", "players: {min: 2, max: 6}"),
        ("players: 3 to 5", "players: {min: 3, max: 5}"),
        ("closer: {if_not_lowest: double}", "closer: {if_not_lowest: {multiply: 2}}"),
        ("if_not_lowest: double", "closer: {if_not_lowest: {multiply: 2}}"),
        ("penalty: +5", "closer: {if_not_lowest: {add: 5}}"),
        ("kings: 0", "values: {K: 0}"),
        ("jokers: no", "deck: {jokers: 0}"),
        ("knock: yes", "end: {knock: instead-of-turn}"),
        ("corners: -15", "patterns: {corners: {shape: cells, cells: [[1, 3, 4, 6]], bonus: -15}}"),
    ],
)
def test_what_is_written_from_memory_gets_a_line_that_works(golf, written, line):
    result = check(golf, written)
    assert (result.status, result.err.partition("Write: ")[2]) == (2, f"{line}\n")
    assert check(golf, line)[:2] == (0, "house.yaml: ok\n")


def test_diff_has_a_jokers_value_when_one_side_has_no_jokers(golf):
    write("house.yaml", "extends: classic\ndeck: {jokers: 2}\nvalues: {JK: -5}")
    for sides in ("classic", "house.yaml"), ("house.yaml", "classic"):
        assert "house.yaml: The joker counts -5." in golf("rules", "diff", *sides).out


@pytest.mark.parametrize("name", BUILT_INS)
def test_the_card_fits_a_page_and_the_prose_fits_the_game(golf, name):
    rules, card = load(name), golf("rules", "show", name, "--card").out
    assert (card.count("\n") <= 50, max(map(len, card.splitlines())) <= 80) == (True, True)
    for text in card, golf("rules", "show", name).out:
        said = " ".join(text.lower().split())
        assert ("wild" in said) == bool(rules.wild)
        assert ("closer who ties" in said) == rules.closer.matters
        assert all(pattern in said for pattern in rules.patterns)


def asked(rules, words):
    (found,) = (q for make in questions(rules.layout) if words in (q := make(rules)).text)
    return found


def answered(parent, words, answer):
    return load(parent, asked(load(parent), words).changes(answer))


def test_the_questions_reach_corners_blocks_and_the_closers_penalty():
    corners = answered("9card", "corners", "-20").patterns["corners"]
    assert (corners.cells, corners.bonus) == (((1, 3, 7, 9),), -20)
    block = answered("9card", "block", "−25").patterns["block"]
    assert (block.shape, block.score) == (("block",), -25)
    assert list(answered("9card-blocks", "block", "no").patterns) == list(load("9card").patterns)
    for answer, penalty in (
        ("double", Adjustment(multiply=2)),
        ("5", Adjustment(add=5)),
        ("no", None),
    ):
        assert answered("cambio", "penalty", answer).closer.if_not_lowest == penalty
    with pytest.raises(InputError, match="as in 10, double or no"):
        answered("classic", "penalty", "lots")


def test_the_questions_reach_powers():
    rules = load("4card")
    peek = asked(rules, "powers").follow_ups[0](rules)
    (power,) = load("4card", peek.changes("7, 8")).powers.values()
    assert (power.cards, power.do) == (("7", "8"), ("look-own",))
    assert answered("cambio", "powers", "no").powers == {}


@pytest.mark.parametrize("name", BUILT_INS)
def test_each_default_is_in_the_words_of_its_question(name):
    rules = load(name)
    for question in (make(rules) for make in questions(rules.layout)):
        assert not re.search(r"never|true|false|-of-|[{\[]", question.current)
        if question.current != "as it is":
            again = load(name, question.changes(question.current))
            assert again.game.holes_for(2) == rules.game.holes_for(2)
            assert (again.end, again.closer, again.wild) == (rules.end, rules.closer, rules.wild)
