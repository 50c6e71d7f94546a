"""How the expert learns, and how what it has learned is kept."""

import subprocess
from array import array
from pathlib import Path

import pytest
from support import BUILT_INS, GOLF, Rigged, scaled
from support.generated import CASES, rules_for
from support.models import advice

import golfcli
from golfcli.bots.expert import training
from golfcli.bots.expert.calibration import Calibrator
from golfcli.bots.expert.model import Model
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


@pytest.mark.once
def test_calibration_finds_how_far_a_model_overstates():
    """With no weights, a point that shows is taken to last. It does only in a very short hole."""

    def share(most_holes, *changes):
        calibrator = Calibrator(Model(Variant(load("cambio", changes))), 2)
        while calibrator.holes < most_holes and not calibrator.is_sure():
            calibrator.measure_a_hole()
        return calibrator.shares()[0], calibrator.is_sure()

    assert share(20) == (pytest.approx(0.3, abs=0.2), False)
    one_turn = "end.turn_limit=1", "end.knock=never", "end.all_face_up=yes", "snap.cards=never"
    assert share(50_000, *one_turn) == (pytest.approx(1.1, abs=0.15), True)


def test_losses_are_scaled_by_the_cached_shares_until_the_hole_is_closed():
    assert weights("classic").shares == []
    learned = weights("4card")
    assert learned.shares != [1] * 4
    assert weights("4card").model(Variant(load("4card"))).shares == learned.shares
    game = Rigged("4card", deck="5 6 Q 9  4 5 7 8  J A A").play("draw")
    plain, halved = Model(game.game.variant), Model(game.game.variant)
    halved.shares = [0.5, 1, 1, 1]
    assert 0.4 < advice(game, halved)["discard"].loss / advice(game, plain)["discard"].loss < 0.5
    game.play("discard,knock,draw")
    assert advice(game, halved)["discard"].loss == advice(game, plain)["discard"].loss > 0


def test_the_cache_follows_the_rules_of_a_hole_and_keeps_the_longest_training(monkeypatch):
    usual = weights()
    longer = weights(holes=2 * usual.holes)
    assert longer.work > usual.work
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
            [GOLF, "train", "--holes", "1500"],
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
@pytest.mark.parametrize(("rules", "least"), [("classic", 3.2), ("cambio", 3.5)])
def test_a_short_training_already_beats_greedy(rules, least):
    weights(rules, holes=1200)
    (margin,) = golfcli.simulate(["expert", "greedy"], rules, games=120, seed=1)["margins"]
    assert margin["better"] == "expert"
    assert margin["points_per_hole"]["low"] > least


@pytest.mark.parametrize("case", CASES[: len(BUILT_INS) + 20 : 1 if COMPILED else 12])
def test_any_rules_can_be_learned(case):
    rules, players = rules_for(case)
    variant = Variant(rules)
    model = training.learn(variant, players, scaled(12), Reporter()).model(variant)
    learned = array("f", model.to_bytes())
    assert 0 < max(map(abs, learned)) < 10
