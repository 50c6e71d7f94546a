"""Help with house rules: the questions, the warnings, and the card."""

import re

import pytest
from support import BUILT_INS, write

from golfcli.engine.rules import Adjustment
from golfcli.errors import InputError
from golfcli.rulefile.loader import load
from golfcli.rulefile.questions import QUESTIONS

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
        ("extends: cambio\npowers: {spy: {free: yes}}", "free does nothing in the power 'spy'"),
        ("layout: {max_cards: 8}", "no rule adds a card"),
        ("end: {turn_limit: 3}", "seldom close with 2 players. In a trial, nobody closed 20 of 20"),
        ("deck: {empty: end}", "with 8 players. In a trial, nobody closed 20 of 20: the stock ran"),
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


def test_diff_has_a_jokers_value_when_one_side_has_no_jokers(golf):
    write("house.yaml", "extends: classic\ndeck: {jokers: 2}\nvalues: {JK: -5}")
    for sides in ("classic", "house.yaml"), ("house.yaml", "classic"):
        assert "house.yaml: The joker counts -5." in golf("rules", "diff", *sides).out


@pytest.mark.parametrize("name", BUILT_INS)
def test_the_card_fits_a_page_and_the_prose_fits_the_game(golf, name):
    rules, card = load(name), golf("rules", "show", name, "--card").out
    assert (card.count("\n") <= 60, max(map(len, card.splitlines())) <= 80) == (True, True)
    for text in card, golf("rules", "show", name).out:
        said = " ".join(text.lower().split())
        assert ("wild" in said) == bool(rules.wild)
        assert ("closer who ties" in said) == rules.closer.matters
        assert all(pattern in said for pattern in rules.patterns)


def card_of(golf, *arguments):
    return golf("rules", "show", *arguments, "--card").out


def test_the_card_draws_each_shape_of_each_pattern(golf):
    rows = [line.strip() for line in card_of(golf, "9card-blocks").splitlines() if "[" in line]
    assert rows == [
        "[ 7][ 7][ 7]   [ 7][  ][  ]   [ 7][  ][  ]",
        "[  ][  ][  ]   [ 7][  ][  ]   [  ][ 7][  ]",
        "[  ][  ][  ]   [ 7][  ][  ]   [  ][  ][ 7]",
        "[ 7][ 7][  ]",
        "[ 7][ 7][  ]",
        "[  ][  ][  ]",
    ]


@pytest.mark.parametrize(
    ("words", "with_them", "without"),
    [
        ("need the same card", "6card-alt", "classic"),
        ("would score less", "classic", "four-turns"),
        (
            "Use 1 pack for 2 to 4 players and 2 packs for 5 to 8",
            "classic",
            "classic --set players.max=4",
        ),
        ("turns each, the hole ends", "classic --set end.turn_limit=9", "classic"),
        ("never has more than", "cambio --set layout.max_cards=6", "cambio"),
        ("draw no more", "4card-actions", "cambio"),
        ("must include what you looked at", "cambio", "4card-numbers"),
        ("Pair", "classic", "classic --set patterns.pair.only=JK"),
    ],
)
def test_the_card_leaves_out_what_cannot_arise(golf, words, with_them, without):
    cards = [" ".join(card_of(golf, *each.split()).split()) for each in (with_them, without)]
    assert [words in card for card in cards] == [True, False]


def asked_of(rules):
    return [question for make in QUESTIONS if (question := make(rules))]


def asked(rules, words):
    (found,) = (question for question in asked_of(rules) if words in question.text)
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


@pytest.mark.parametrize(
    ("words", "answer", "meant"),
    [
        ("each player have", "eight", ["layout.columns=4"]),
        ("each player have", "3 x 4", ["layout={rows: 3, columns: 4}"]),
        ("peek", "2", ["setup.peek=2"]),
        ("After discarding", "must", ["turn.flip_after_discard=always"]),
        ("After discarding", "never", ["turn.flip_after_discard=never"]),
        ("last turn", "n", ["end.last_turn=no"]),
        ("game end", "at 100 points", ["game={holes: none, limit: 100}"]),
        ("game end", "18, or first to 60", ["game={holes: 18, limit: 60}"]),
        ("Wild", "One-eyed jacks and twos", ["wild=JS, JH, 2"]),
        ("values", "one eyed jacks are 0 and kings 5", ["values={JS: 0, JH: 0, K: 5}"]),
    ],
)
def test_the_questions_reach_what_families_argue_over(words, answer, meant):
    assert answered("classic", words, answer) == load("classic", meant)


def test_a_number_that_could_be_holes_or_a_total_is_asked_again():
    with pytest.raises(InputError, match="9 holes"):
        answered("classic", "game end", "100")


def test_another_layout_keeps_the_patterns_that_can_follow_it():
    write(
        "corners.yaml", "extends: 9card\npatterns.c: {shape: cells, cells: [1, 3, 7, 9], bonus: -9}"
    )
    patterns = answered("corners.yaml", "each player have", "8").patterns
    assert (patterns["c"].cells, patterns["line"].shape) == (((1, 4, 5, 8),), ("row", "column"))


def test_the_questions_reach_powers():
    rules = load("4card")
    peek = asked(rules, "powers").follow_ups[0](rules)
    (power,) = load("4card", peek.changes("7, 8")).powers.values()
    assert (power.cards, power.do) == (("7", "8"), ("look-own",))
    assert answered("cambio", "powers", "no").powers == {}


@pytest.mark.parametrize("name", BUILT_INS)
def test_each_default_is_in_the_words_of_its_question(name):
    rules = load(name)
    for question in asked_of(rules):
        assert not re.search(r"never|true|false|-of-|[{\[]", question.current)
        if question.current != "as it is":
            again = load(name, question.changes(question.current))
            assert again.game.holes_for(2) == rules.game.holes_for(2)
            assert (again.end, again.closer, again.wild) == (rules.end, rules.closer, rules.wild)
            assert (again.layout, again.setup, again.turn) == (
                rules.layout,
                rules.setup,
                rules.turn,
            )
