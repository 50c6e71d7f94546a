"""Each rule of scoring, and each worked example."""

import pytest

import golfcli
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import Payoffs, Settlement
from golfcli.engine.sides import Sides
from golfcli.rulefile.loader import load

WILD_JOKERS = {"deck.jokers": 2, "wild": "JK"}
RUN = {"patterns.run": {"shape": "row", "match": "run", "score": 0}}
MINUS = {"patterns.pair.score": "minus-value"}

EXAMPLES = {
    "the default rules": ("6card", {}, "3S QH 9C / 2S KD AH", 31),
    "a named card counts 0": ("4card-actions", {}, "peek 3 SWAP 4", 7),
    "a named card is its own rank": (
        "4card-actions",
        {"patterns.pair": {"shape": "adjacent", "score": -5}},
        "Peek Peek Swap Draw2",
        -5,
    ),
    "a layout that shrank": ("cambio", {}, "KH 9", 8),
    "a layout that grew": ("cambio", {}, "A . 3 4 5 JK", 13),
    "nothing cancels in 6card": ("6card", {}, "9 9 A / 9 9 A", 38),
    "kings count 0 in classic": ("classic", {}, "3 Q 9 / 2 K A", 21),
    "a column pair cancels": ("two-deck", {}, "9 A K / 9 2 2", 5),
    "a natural match is compulsory": ("classic", {}, "2 5 K / 2 5 K", 0),
    "J and Q do not match although both count 10": ("classic", {}, "J 10 K / Q J K", 40),
    "J and Q match by value": ("classic", {"patterns.pair.match": "value"}, "J 3 K / Q 4 K", 7),
    "hidden cards never pair": ("classic", {"patterns.pair.score": -9}, "? 4 5 / ? ? 6", 15),
    "a card is in one adjacent pair": ("6card-alt", {}, "3S 3H 3D / 4C 5C 6C", 18),
    "the best pairing is found": ("6card-alt", {}, "9S 9H 4D / 9C 9D 4C", 0),
    "only and except": ("6card-alt", {}, "JK JK QS / JK 3D 3C", 30),
    "a wild card takes its best neighbour": ("6card-wild", {}, "4C JS 9D / 3D 5H 6S", 18),
    "a two-eyed jack is not wild": ("6card-wild", {}, "4C JD 9D / 3D 5H 6S", 37),
    "a wild match is optional": ("classic", WILD_JOKERS, "JK JK 4 / K 9 6", 8),
    "two wild cards of a rank match naturally": ("classic", WILD_JOKERS, "JK 3 4 / JK 5 6", 18),
    "a wild card passes except": (
        "classic",
        WILD_JOKERS | {"patterns.pair.except": "JK"},
        "JK 3 4 / 9 5 6",
        18,
    ),
    "one card must be itself": (
        "classic",
        WILD_JOKERS | {"patterns.pair.except": "JK"},
        "JK 3 4 / JK 5 6",
        14,
    ),
    "a wild card differs from match to match": ("9card", WILD_JOKERS, "A 9 3 / 7 JK 7 / 4 9 5", 13),
    "a diagonal cancels": ("9card", {}, "8 A 3 / 4 8 5 / 6 7 8", 26),
    "shared lines cross": ("9card", {}, "7 7 7 / 7 3 4 / 7 5 6", 18),
    "a block is paid once, not per card": ("9card-blocks", {}, "6 6 A / 6 6 3 / 4 5 7", -5),
    "pairs anywhere": ("four-turns", {}, "5 5 / 5 3", 8),
    "two equal columns apart": ("8card-numbers", {}, "4 1 4 0 / 4 2 4 12", 5),
    "four holes in one": ("8card-numbers", {}, "-5 -5 3 4 / -5 -5 3 6", -20),
    "gaps count 0, and remove scores 0": ("12card", {}, ". 1 5 3 / . 2 5 4 / . 3 5 -2", 11),
    "remove takes no wild match": ("12card", {"wild": 0}, "0 1 5 3 / 9 2 5 4 / 9 3 5 -2", 29),
    "a falling run": ("6card", RUN, "5 4 3 / A K Q", 21),
    "the ace is low in a run": ("6card", RUN, "A 2 3 / Q K A", 21),
    "a run stays within the pack": ("6card", RUN | WILD_JOKERS, "Q K JK / 9 JK J", 18),
    "jokers have no suit": (
        "classic",
        {"deck.jokers": 2, "patterns.pair.match": "suit"},
        "JK 3S 4H / JK 9S 5D",
        5,
    ),
    "minus-value": ("classic", MINUS, "9 3 4 / 9 5 6", 9),
    "minus-value is never above 0": ("classic", MINUS, "2 3 4 / 2 5 6", 18),
    "a bonus keeps the values": (
        "6card",
        {"patterns.x": {"shape": "column", "bonus": -5}},
        "9 3 4 / 9 5 6",
        31,
    ),
    "a set reached twice counts once": (
        "6card",
        {"patterns.x": {"shape": ["column", "adjacent"], "bonus": -5, "share": True}},
        "9 3 4 / 9 5 6",
        31,
    ),
    "the most specific value wins": (
        "6card",
        {"values": {"Q": 1, "red Q": 5, "QH": 20}},
        "QS QD QH / AS AD AH",
        29,
    ),
    "a layout alone is reset": ("classic", {"hole.resets": {21: 0}}, "3 Q 9 / 2 K A", 0),
}


@pytest.mark.parametrize(("name", "changes", "layout", "total"), EXAMPLES.values(), ids=EXAMPLES)
def test_example(name, changes, layout, total):
    assert golfcli.score(layout, golfcli.load_rules(name, changes)) == total


def settled(rules, changes, scores, closer=-1, opponent_points=()):
    settlement = Settlement(Payoffs(loaded := load(rules, changes)), Sides(loaded, len(scores)))
    for seat, score in enumerate(scores):
        settlement.layout_scores[seat] = score
    for seat, points in enumerate(opponent_points):
        settlement.opponent_points[seat] = points
    settlement.settle(closer)
    return settlement


def after_one_hole(rules, changes, scores):
    scorecard = Scorecard(load(rules, changes), len(scores))
    scorecard.add_hole(settled(rules, changes, scores).scores, 0, -1)
    return scorecard


@pytest.mark.parametrize(
    ("rules", "changes", "scores", "expected"),
    [
        pytest.param("6card-knock", [], [18, 27], [8, 27], id="the knocker wins"),
        pytest.param("6card-knock", [], [18, 4], [28, 4], id="the knocker loses"),
        pytest.param("6card-knock", [], [18, 18], [18, 18], id="a tie is neither"),
        pytest.param("6card-knock", ["closer.tie=lowest"], [18, 18], [8, 18], id="a tie as lowest"),
        pytest.param("12card", [], [9, 9], [18, 9], id="a tie doubles in 12card"),
        pytest.param("12card", [], [-3, -8], [-3, -8], id="a negative score is not doubled"),
        pytest.param(
            "6card",
            ["closer.if_lowest={set: 4, multiply: 3, add: -1}"],
            [2, 9],
            [11, 9],
            id="set, multiply, add",
        ),
        pytest.param(
            "6card-knock",
            ["hole.resets.21=0"],
            [21, 5],
            [-10, 5],
            id="resets come before the closer",
        ),
        pytest.param(
            "6card-knock",
            ["hole.lowest=-3", "hole.tied=5"],
            [9, 4, 19],
            [24, 1, 24],
            id="places come after the closer",
        ),
        pytest.param(
            "6card", ["closer.if_not_lowest.set=highest"], [9, 4, 19], [19, 4, 19], id="set highest"
        ),
        pytest.param(
            "6card", ["closer.if_not_lowest.add=lowest"], [9, 4, 19], [13, 4, 19], id="add lowest"
        ),
        pytest.param(
            "6card",
            ["closer.if_lowest.opponents=20", "hole.tied=1"],
            [2, 4, 22],
            [2, 24, 42],
            id="the closer's points for opponents come last",
        ),
        pytest.param("4card-numbers", [], [9, 4, 4], [14, 0, 0], id="the lowest is set"),
    ],
)
def test_settling_a_hole_that_seat_0_closed(rules, changes, scores, expected):
    assert list(settled(rules, changes, scores, closer=0).scores) == expected


def test_points_for_opponents_come_last_and_skip_their_giver():
    hole = settled("two-deck", ["hole.lowest=-1"], [5, 2, 9], opponent_points=[10, 0, 0])
    assert list(hole.scores) == [5, 11, 19]


def test_a_tie_is_shared_and_not_given_to_the_first_seat():
    assert after_one_hole("6card", [], [7, 3, 3]).places() == [3, 1, 1]


def test_a_total_is_reset_before_the_limit_is_checked():
    card = after_one_hole("12card", ["game.resets.100=50"], [100, 20])
    assert (list(card.totals), card.over) == ([50, 20], False)
    assert after_one_hole("12card", [], [100, 20]).over


def test_each_player_has_only_so_many_resets():
    card = after_one_hole("12card", ["game={resets: {60: 30}, resets_each: 1}"], [60, 20])
    card.add_hole(settled("12card", [], [30, 40]).scores, 0, -1)
    assert list(card.totals) == [60, 30]


def test_a_sweep_takes_the_place_of_all_other_adjustments(golf):
    table = "Ann: 13 12 / 12 13\nBob: 0 0\nCy: 12 12 13 13 1"
    result = golf("score", "-r", "cabo", "--closer", "Bob", stdin=table)
    assert result.out == "Ann\t0\nBob\t50\nCy\t50\n"


def test_the_highest_sweep_counts(golf):
    nines = "patterns.nines={shape: row, cards: [9, 9], sweep: 70}"
    table = "Ann: 13 12 12 13\nBob: 9 9 1 1\nCy: 1 2 3 4"
    assert golf("score", "-r", "cabo", "--set", nines, stdin=table).out.split()[1::2] == [
        "0",
        "0",
        "70",
    ]


def test_a_layout_with_too_many_overlaps_is_refused_clearly():
    patterns = {f"p{n}": {"shape": "any", "size": 4, "bonus": -1} for n in range(2)}
    changes = {
        "layout": {"rows": 4, "columns": 4},
        "deck.packs": 4,
        "wild": list("23456789"),
        "patterns": patterns,
    }
    changes["patterns"]["q"] = {"shape": "any", "size": 3, "score": 0}
    changes["patterns"]["r"] = {"shape": "any", "size": 13, "score": 0}
    with pytest.raises(golfcli.RuleError, match="too many overlapping matches"):
        golfcli.score("5 " * 16, golfcli.load_rules("6card", changes))
