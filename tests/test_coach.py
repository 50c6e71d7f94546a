"""Hints, the tutor and reviews. With no weights learned, their figures can be worked by hand."""

import re
from pathlib import Path

import pytest
from support import SEVENS, Rigged
from support.models import advice
from support.tiny import BLUNDER, tiny_game

from golfcli.bots.expert import cache
from golfcli.coach.advice import ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("short_training")
OPENING = "flip 1,flip 2,flip 1,flip 2"


def classic_model():
    return cache.learned_model(Variant(load("classic")), 2, Reporter())


def test_a_loss_is_the_difference_from_the_best_move():
    options = advice(Rigged("classic", deck=SEVENS).play(f"{OPENING},take"))
    unseen = (284 - 7 - 0 - 4 - 5 - 7) / 47
    # The pair saves the 7 and an unseen card. The king counts 0, so replacing it costs 7.
    # A 7 above a hidden card may be paired already, by one of the two that are left.
    paired = 2 / 47 * 14
    losses = {
        "swap 4": 0,
        "swap 1": 7 + unseen - paired,
        "swap 2": 14 + unseen - 2 * paired,
        "swap 3": 14 - 2 * paired,
    }
    assert {move: options[move].loss for move in losses} == pytest.approx(losses)


@pytest.mark.usefixtures("untrained")
def test_a_review_worked_by_hand(golf):
    out = golf("play", *tiny_game(), stdin=BLUNDER + "review").out
    # Ann draws a 1, which gains 8 where the mean draw gains 6.4, and puts it where it gains 2.
    assert (
        "Ann gave away 6.0 points in hole 1, and luck saved 3.3.\n"
        "  Turn 1, holding 1: put the 1 in place of an unseen card, which lost about 6.0 points. "
        "Better is 'swap 1': replaces your 9, which saves 8 points."
    ) in out
    # Bob passes up the 1 that she threw, for a draw that gains 8 two times in three, and misses.
    assert (
        "Bob gave away 2.7 points in hole 1, and luck cost 3.3.\n"
        "  Turn 1, offered 1: passed up the 1, which lost about 2.7 points. Better is 'take': "
    ) in out


def test_a_hint_ranks_every_legal_move_with_its_reason():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 2,flip 1,flip 2,take")
    options = ranked_moves(classic_model(), game.view(0))
    assert sorted(each.move.text for each in options) == game.legal()
    assert (options[0].move.text, options[0].loss, options[0].reason) == (
        "swap 4",
        0,
        "pairs your 7",
    )
    assert [each.loss for each in options] == pytest.approx(sorted(each.loss for each in options))


def test_a_hint_says_when_a_knock_closes_while_behind(golf):
    out = golf(
        "play", "-r", "6card-knock", "--deck", "KS KH 8D 2S 9D AH  AC 2C", stdin="1 2\nhint"
    ).out
    assert re.search(r"knock .* closes while about \d+ behind greedy", out)


def test_a_small_loss_is_about_equal_and_the_natural_move_comes_first():
    # A 5 on an unseen card saves a little, but the 6 beneath gives that card a chance of a pair.
    game = Rigged("classic", deck="6 A 3 3 3 3  4 4 8 8 8 8  J 5").play(f"{OPENING},draw")
    options = advice(game)
    equal = [move for move, option in options.items() if option.is_equal]
    assert 0 < max(options[move].loss for move in equal) < 0.39
    assert equal[0] == "swap 1"
    assert [options[move].given_away for move in equal] == [0] * len(equal)
    assert all(options[move].mistake is None for move in equal)


def test_of_equal_starts_to_a_turn_greedys_is_first():
    options = advice(Rigged("6card", deck="9 A 10 10 10 10  J J Q Q Q Q  6").play(OPENING))
    assert [(move, each.is_equal) for move, each in options.items()] == [("take", 1), ("draw", 1)]
    assert options["take"].loss > 0


@pytest.mark.usefixtures("untrained")
def test_the_guide_does_not_scold_a_move_that_is_about_equal(golf):
    deck = "Q J 3 3 3 3  4 4 8 8 8 8  A"
    out = golf("play", "Ann", "greedy", "--learn", "--deck", deck, stdin="1 2\ntake 2").out
    assert ("lost" in out, "was about as good as any move" in out) == (False, True)


def test_the_tutor_warns_of_a_costly_move_only(golf):
    arguments = "play", "Ann", "Bob", "-r", "classic", "--deck", SEVENS, "--tutor"
    assert "Tutor" not in golf(*arguments, stdin="1 2\n1 2\ntake 4").err
    assert "Better is 'swap 4': pairs your 7" in golf(*arguments, stdin="1 2\n1 2\ntake 2").err


def test_a_review_names_the_costliest_move_at_the_table_as_in_a_replay(golf):
    arguments = (
        "play",
        "Ann",
        "greedy",
        "-r",
        "classic",
        "--deck",
        SEVENS,
        "--holes",
        1,
        "--seed",
        1,
    )
    out = golf(*arguments, "--record", "g.jsonl", stdin="1 2\ntake 2\nauto hole expert\nreview").out
    assert "Turn 1, holding 7H: passed up a pair with the 7, which lost" in out
    assert out[out.rindex("Ann gave away") :] in golf("replay", "--review", "g.jsonl").out


def test_the_expert_loses_nothing_by_its_own_review(golf):
    golf(
        "play",
        "expert",
        "random",
        "-r",
        "classic",
        "--holes",
        1,
        "--seed",
        1,
        "--record",
        "g.jsonl",
    )
    model = classic_model()
    ((expert, random),) = Reviewer.of(model, Path("g.jsonl").read_text().splitlines()).holes
    assert expert.own_play == 0 < random.own_play
