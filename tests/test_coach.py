"""Hints, the tutor and reviews. With no weights learned, their figures can be worked by hand."""

import re
from pathlib import Path

import pytest
from support import SEVENS, Rigged
from support.models import advice
from support.tiny import BLUNDER, tiny_game

from golfcli.bots.expert import training
from golfcli.coach.advice import ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("short_training")
OPENING = "flip 1,flip 2,flip 1,flip 2"


def weights():
    return training.weights_for(Variant(load("classic")), 2, Reporter())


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


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "move", "reason"),
    [
        ("classic", SEVENS, OPENING, "take", "for card 4 it pairs your 7"),
        ("classic", SEVENS, OPENING, "draw", "an unseen card is worth 5.6 on average"),
        ("classic", SEVENS, f"{OPENING},take", "swap 3", "replaces an unseen card"),
        ("classic", SEVENS, f"{OPENING},take", "swap 1", "replaces your 7"),
        (
            "classic",
            SEVENS,
            f"{OPENING},take",
            "swap 2",
            "replaces your king; gives the next player a useful king",
        ),
        ("classic", SEVENS, f"{OPENING},draw", "discard", "keeps your cards as they are"),
        ("classic", SEVENS, f"{OPENING},draw,discard", "pass", "keeps the hole open longer"),
        ("classic", SEVENS, "flip 1", "flip 4", "shows the card next to your 7"),
        ("classic", SEVENS, "flip 1", "flip 2", "shows you an unseen card"),
        (
            "classic",
            "9 3 3 9 3 3  A A 5 5 5 5  J",
            "flip 1,flip 4,flip 1,flip 2,take",
            "swap 1",
            "breaks your pair",
        ),
        (
            "9card",
            "9 9 3 3 3 3 4 4 4  A A 5 5 5 5 6 6 6  9",
            f"{OPENING},take",
            "swap 3",
            "completes your line",
        ),
        (
            "9card",
            "9 8 3 3 3 3 4 4 4  A A 5 5 5 5 6 6 6  9",
            f"{OPENING},take",
            "swap 4",
            "replaces an unseen card, one short of a line",
        ),
        ("6card-knock", "K K 3 3 3 3  A A", OPENING, "knock", "closes while you are behind"),
        ("6card-knock", "A A 3 3 3 3  K K", OPENING, "knock", "closes while you are ahead"),
        ("6card-knock", "A K 3 3 3 3  K A", OPENING, "knock", "closes while you are about level"),
    ],
)
def test_the_reason_for_a_move(rules, deck, moves, move, reason):
    assert advice(Rigged(rules, deck=deck).play(moves))[move].reason == reason


def test_a_reason_says_when_a_swap_or_flip_closes_the_hole():
    game = Rigged(changes=["setup.flip=5"], deck="A A A A 3 3  K K K K Q Q  J J")
    game.play([f"flip {cell}" for cell in range(1, 6)] * 2).play("draw")
    assert advice(game)["swap 6"].reason.endswith("; closes while you are ahead")
    assert "closes" not in advice(game)["swap 5"].reason
    assert advice(game.play("discard"))["flip 6"].reason == "closes while you are ahead"


def test_on_the_holes_last_turn_no_discard_helps_the_next_player():
    game = Rigged("6card-knock", deck="K K 3 3 3 3  A A 4 4 4 4  Q").play(f"{OPENING},knock,take")
    assert advice(game)["swap 1"].reason == "replaces your ace"


@pytest.mark.usefixtures("untrained")
def test_a_review_worked_by_hand(golf):
    out = golf("play", *tiny_game(), stdin=BLUNDER + "review").out
    # Ann draws a 1, which gains 8 where the mean draw gains 6.4, and puts it where it gains 2.
    assert (
        "Ann gave away 6.0 points in hole 1, and luck saved 3.3.\n"
        "  Turn 1, holding 1: 'swap 2' loses about 6.0 points. Better is 'swap 1': "
    ) in out
    # Bob passes up the 1 that she threw, for a draw that gains 8 two times in three, and misses.
    assert (
        "Bob gave away 2.7 points in hole 1, and luck cost 3.3.\n"
        "  Turn 1, offered 1: 'draw' loses about 2.7 points. Better is 'take': "
    ) in out


def test_a_hint_ranks_every_legal_move_with_its_reason():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 2,flip 1,flip 2,take")
    options = ranked_moves(weights().model(game.game.variant), game.view(0))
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
    assert re.search(r"knock .* closes while you are behind", out)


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
    assert "Turn 1, holding 7H: 'swap 2' loses about" in out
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
    model = weights().model(Variant(load("classic")))
    ((expert, random),) = Reviewer.of(model, Path("g.jsonl").read_text().splitlines()).holes
    assert expert.own_play == 0 < random.own_play
