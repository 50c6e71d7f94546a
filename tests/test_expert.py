import random
import subprocess
from array import array
from pathlib import Path

import pytest
from support import GOLF, SEVENS, Rigged, scaled

import golfcli
from golfcli.bots.expert import training
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.odds import Odds
from golfcli.bots.expert.stakes import Stakes
from golfcli.coach.advice import ranked_moves
from golfcli.engine.bits import COMPILED
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("short_training")


def weights(name="classic", changes=(), holes=None):
    return training.weights_for(Variant(load(name, changes)), 2, Reporter(), holes)


def cache_files():
    return list(Path("home/cache/expert").glob("*.weights"))


def test_learning_repeats_exactly():
    variant = Variant(load("6card-wild"))
    assert training.learn(variant, 2, scaled(60), Reporter()) == training.learn(
        variant, 2, scaled(60), Reporter()
    )


def test_the_cache_follows_the_rules_of_a_hole_and_keeps_the_longest_training(monkeypatch):
    longer = weights(holes=scaled(300))
    assert weights(changes=["game.holes=1", "name=other"]) == longer
    weights(changes=["values.K=1"])
    monkeypatch.setattr(training, "LEARNER_VERSION", -1)
    weights()
    assert len(cache_files()) == 3


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"!", lambda data: b"[]\n"],
)
def test_a_damaged_cache_is_rebuilt(damage):
    first = weights()
    (path,) = cache_files()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (weights(), path.read_bytes()) == (first, whole)


@pytest.mark.once
def test_two_processes_at_once_learn_only_once():
    runs = [
        subprocess.Popen(
            [GOLF, "train", "--holes", "3000"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for _ in range(2)
    ]
    notes = "".join(run.communicate(timeout=120)[1] for run in runs)
    assert ([run.returncode for run in runs], notes.count("The expert is learning")) == ([0, 0], 1)


def test_interpreted_it_says_that_its_budget_is_smaller(golf):
    assert ("smaller budget" in golf("train").err) != COMPILED


@pytest.mark.once
def test_a_short_training_already_beats_greedy():
    weights(holes=2000)
    (margin,) = golfcli.simulate(["expert", "greedy"], "classic", games=200, seed=1)["margins"]
    assert margin["better"] == "expert"
    assert margin["points_per_hole"]["low"] > 1


@pytest.mark.parametrize("rules", ["6card", "6card-knock"])
@pytest.mark.parametrize("closer", ["none", "{if_not_lowest: {multiply: 2}}"])
def test_whatever_was_learned_a_last_turn_ranks_swaps_by_the_score_that_they_leave(rules, closer):
    changes = ["end.knock=instead-of-turn", "setup.flip=5", f"closer={closer}"]
    game = Rigged(rules, changes, deck="5S 5H 5D 4S 4H 4D  7C KC 3C 9C 6C 8C  AH")
    game.play([f"flip {cell}" for cell in range(1, 6)] * 2).play("knock,take")
    model, rng = Model(game.game.variant), random.Random(1)
    model.load(array("f", [rng.uniform(-5, 5) for _ in range(model.size)]).tobytes())
    options = ranked_moves(model, game.view(1))
    swaps = [each.move.text for each in options if each.move.text != "swap 6"]
    assert swaps == ["swap 2", "swap 4", "swap 1", "swap 5", "swap 3"]
    assert options[-1].loss >= 10 - 3 - 1e-9


def odds_of(game, seat, card):
    model = Model(game.game.variant)
    odds = Odds(model, game.game.deck)
    odds.count(game.view(seat))
    return odds.of_kind[model.kind[game.game.variant.pack.by_name[card]]]


def test_the_odds_count_the_layouts_the_whole_pile_and_the_own_card_in_hand():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 2,flip 1,flip 2")
    assert odds_of(game, 0, "7S") == pytest.approx(2 / 47)
    game.play("draw")
    assert [odds_of(game, seat, "JS") for seat in (0, 1)] == pytest.approx([3 / 46, 4 / 47])
    game.play("discard,pass")
    assert [odds_of(game, 1, card) for card in ("JS", "7S")] == pytest.approx([3 / 46, 2 / 46])


def test_a_card_that_another_kept_unseen_makes_low_cards_scarcer():
    def odds_after(move):
        game = Rigged("4card", ["setup.peek=0"], "5S 5H 6S 6H  8S 8H 9S 9H  7S  5D")
        game.play(["draw", move])
        return [odds_of(game, 1, card) for card in ("AS", "9S")]

    (low, high), (low_if_kept, high_if_kept) = odds_after("discard"), odds_after("swap 1")
    assert low_if_kept < low == pytest.approx(4 / 50) == high < high_if_kept


@pytest.mark.parametrize(
    ("closer", "score", "rival", "change"),
    [
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 5, 30, -10),
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 30, 5, 4),
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 5, 5, -3),
        ("{if_lowest: {set: 0}}", 7.5, 30, -7.5),
        ("{if_not_lowest: {multiply: 3, add: 1}}", 12.5, 5, 26),
        ("{if_not_lowest: {multiply: 3}}", -2, -20, 0),
        ("{if_not_lowest: {add: 10}, tie: not-lowest}", 5, 5, 9.85),
        ("{if_not_lowest: {add: 10}, tie: lowest}", 5, 5, 0.15),
    ],
)
def test_what_the_closer_stands_to_get(closer, score, rival, change):
    stakes = Stakes(Variant(load("6card", [f"closer={closer}"])).payoffs)
    assert stakes.closers_change(score, rival, 0) == pytest.approx(change, abs=0.01)


@pytest.mark.parametrize(
    ("change", "stake"), [("closer.if_not_lowest.add=20", 20), ("hole.lowest=-10", 20)]
)
def test_on_a_last_turn_getting_under_the_closer_is_worth_its_stake(change, stake):
    changes = ["end.reveal=before-last-turn", "turn.place=face-up", change]
    game = Rigged("4card", changes, "5S 5H 5D 5C  KS 6H 6D 3C  AS").play("knock,take")
    losses = {
        each.move.text: each.loss for each in ranked_moves(Model(game.game.variant), game.view(1))
    }
    # Against the closer's 20, these leave 16 and 23.
    assert (losses["swap 1"], losses["swap 4"]) == pytest.approx((0, 7 + stake), abs=0.05)
