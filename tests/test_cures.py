"""The line to write for a mistake, and `golf rules check --fix`."""

import re
from functools import reduce

import pytest
from support import write

from golfcli.errors import RuleError
from golfcli.notation.rules import rules_data
from golfcli.rulefile.fixing import fixed
from golfcli.rulefile.loader import load
from golfcli.rulefile.remedies import BY_WORD

pytestmark = pytest.mark.once

# A parent, what was written from memory, and the settings that were meant.
MEANINGS = [
    ("classic", "kings: 5", ["values.K=5"]),
    ("classic", "one-eyed jacks: 0", ["values.JS=0", "values.JH=0"]),
    ("classic", "twos: wild", ["wild=2"]),
    ("6card-wild", "twos: wild", ["wild=JS, JH, 2"]),
    ("classic", "jokers: -5", ["deck.jokers=2", "values.JK=-5"]),
    ("8card", "jokers: 25", ["values.JK=25"]),
    ("8card", "deck: {jokers: -5}", ["values.JK=-5"]),
    ("8card", "jokers: 4", ["deck.jokers=4"]),
    ("8card", "jokers: no", ["deck.jokers=0"]),
    ("classic", "wilds: jokers and one-eyed jacks", ["deck.jokers=2", "wild=JK, JS, JH"]),
    ("6card-wild", "wilds: no", ["wild=none"]),
    ("classic", "cards: 9", ["layout.rows=3"]),
    ("classic", "layout: 3x4", ["layout.rows=3", "layout.columns=4"]),
    ("classic", "decks: two", ["deck.packs=2"]),
    ("classic", "players: 3 to 5", ["players.min=3", "players.max=5"]),
    ("classic", "players: 3+", ["players.min=3"]),
    ("6card", "pairs: cancel", ["patterns.pair={shape: column, score: 0}"]),
    ("6card", "Pairs: -5", ["patterns.pair={shape: column, score: -5}"]),
    ("6card", "pairs: in a row", ["patterns.pair={shape: row, size: 2, score: 0}"]),
    ("two-deck", "pairs: no", ["patterns.pair=none"]),
    (
        "9card",
        "corners: 15",
        ["patterns.corners={shape: cells, cells: [[1, 3, 7, 9]], bonus: -15}"],
    ),
    ("9card", "blocks: -25", ["patterns.block={shape: block, score: -25}"]),
    ("classic", "flip: 3", ["setup.flip=3"]),
    ("classic", "knock: after a turn", ["end.knock=after-turn"]),
    ("classic", "last_turn: no", ["end.last_turn=no"]),
    ("classic", "turn: {knock: yes}", ["end.knock=instead-of-turn"]),
    ("classic", "penalty: -10", ["closer.if_not_lowest.add=10"]),
    ("classic", "reward: 10", ["closer.if_lowest.add=-10"]),
    ("classic", "closer: {if_not_lowest: double}", ["closer.if_not_lowest.multiply=2"]),
    ("12card", "penalty: 5", ["closer.if_not_lowest={multiply: none, add: 5}"]),
    ("cambio", "penalty: 0", ["closer.if_not_lowest=none"]),
    ("classic", "game: {rounds: 3}", ["game.holes=3"]),
    ("two-deck", "rounds: 18", ["game.holes=18", "game.deals_each=none"]),
    ("classic", "game: to 100", ["game.holes=none", "game.limit=100"]),
    ("classic", "limit: 100", ["game.limit=100"]),
    ("classic", "teams: 2v2v2", ["game.teams=3"]),
    ("classic", "elimination: 80", ["game={holes: none, limit: 80, at_limit: out}"]),
    ("classic", "lives: 3", ["game={holes: none, limit: 3, at_limit: out, count: holes-lost}"]),
    ("classic", "tiebreak: sudden death", ["game.tie=play-off"]),
    ("classic", "game: {tie_break: knocker wins}", ["game.tie=closer"]),
    ("classic", "points: {K: 1, Q: 2}", ["values.K=1", "values.Q=2"]),
]


def game_of(rules):
    return rules_data(rules) | dict.fromkeys(["name", "description", "also_called"])


def problems(text):
    with pytest.raises(RuleError) as caught:
        load(write("house.yaml", text))
    return caught.value.mistakes


def suggested(mistake):
    return [
        *re.findall(r"the line '(.*?)' too", mistake.problem),
        *re.findall("[Ww]rite: (.*)", mistake.problem),
    ]


def pasted(text):
    """The file with each suggestion in place of its line."""
    lines = text.splitlines()
    for mistake in problems(text):
        indent = re.match(" *", lines[mistake.place.line - 1])[0]
        lines[mistake.place.line - 1] = "\n".join(indent + each for each in suggested(mistake))
    return load(write("pasted.yaml", "\n".join(lines)))


def cured(text):
    return "\n".join(fixed(str(write("house.yaml", text))).lines)


@pytest.mark.parametrize(("parent", "written", "meant"), MEANINGS)
def test_a_cure_means_what_was_meant_whether_pasted_or_fixed(parent, written, meant):
    text, wanted = f"extends: {parent}\n{written}", game_of(load(parent, meant))
    assert game_of(pasted(text)) == wanted
    assert game_of(load(write("fixed.yaml", cured(text)))) == wanted


def test_cures_go_together_with_each_other_and_with_the_rest_of_the_file():
    lines = ["corners: -20", "kings: 0", "jacks: 11", "jokers: 4", "joker: -5", "cards: 9"]
    lines += ["pairs: cancel", "play to: 80", "values: {Q: 12}", "game:", "  rounds: 18"]
    text = "\n".join(lines)
    for rules in pasted(text), load(write("fixed.yaml", cured(text))):
        assert rules.values == {"K": 0, "J": 11, "JK": -5, "Q": 12}
        assert (rules.deck.jokers, rules.game.holes, rules.game.limit) == (4, 18, 80)
        assert rules.patterns["corners"].cells == ((1, 3, 7, 9),)
        assert rules.patterns["pair"].size == 2


@pytest.mark.parametrize("value", ["yes", "no", "0", "3", "-5", "52", "2-6", "as Nana says", "[K]"])
def test_whatever_is_suggested_for_any_word_loads(value):
    tried = 0
    for word in BY_WORD:
        try:
            load(write("house.yaml", f"{word}: {value}"))
        except RuleError as error:
            if lines := reduce(list.__add__, map(suggested, error.mistakes)):
                tried += bool(load(write("pasted.yaml", "\n".join(lines))))
    assert tried > len(BY_WORD) // 2


@pytest.mark.parametrize(
    "written",
    [
        "jokers: 0",
        "kings: skip a turn",
        "deck: 52",
        "wilds: 2s",
        "snap: yes",
        "players: 2-20",
        "teams: 5",
        "flip: always",
        "end: {knock: late}",
        "snap: {size: 4}",
        "patterns: {triple: -5}",
        "kings: 0\nvalues: {K: 5}",
        "extends: clasic",
        "stakes: 5",
        'description: "unclosed',
    ],
)
def test_a_file_is_not_fixed_by_a_guess(golf, written):
    result = golf("rules", "check", "--fix", write("house.yaml", f"jacks: 11\n{written}"))
    assert (result.status, result.out) == (2, "")
    assert "house.yaml:2:" in result.err
    assert "jacks" not in result.err


def test_fix_keeps_the_comments_and_says_what_it_changed(golf):
    typed = """# Nana's
based on: classic   # the usual
kings: 5 # she insists
turn:
\tknock: yes  # loudly
\tflip_after_discard: alwys
\tplase: face-up
values:
  quen:3
  J:11
description: Sundays: after lunch
"""
    result = golf("rules", "check", "--fix", write("house.yaml", typed))
    assert result.out.splitlines() == [
        "# Nana's",
        "extends: classic   # the usual",
        "values.K: 5 # she insists",
        "turn:",
        "  # loudly",
        "  flip_after_discard: always",
        "  place: face-up",
        "values:",
        "  queen: 3",
        "  J: 11",
        'description: "Sundays: after lunch"',
        "end: {knock: instead-of-turn}",
    ]
    assert "house.yaml:6: changed 'alwys' to 'always'" in result.err
    again = golf("rules", "check", "--fix", write("fixed.yaml", result.out))
    assert again == (0, result.out, "")


def test_fix_refuses_a_file_that_is_too_large_as_check_does(golf):
    result = golf("rules", "check", "--fix", write("house.yaml", "#" * 300_000))
    assert (result.status, "256 KB at most" in result.err) == (2, True)


def test_fix_counts_lines_as_yaml_does():
    assert cured("# one\u2028# two\nkings: 0") == "# one\n# two\nvalues: {K: 0}"


def test_a_pack_s_own_card_is_not_taken_for_a_nickname():
    rules = load("4card", ["deck.cards={Courts: 40, 2: 40}", "values={Courts: 7}"])
    assert (rules.values["Courts"], rules.values["2"]) == (7, -2)


@pytest.mark.parametrize("text", ["values.K: 0\nvalues: none", "values.K: 0\nvalues: {K: 1}"])
def test_a_section_cannot_undo_a_dotted_key_in_silence(text):
    assert "is repeated" in problems(text)[0].problem
