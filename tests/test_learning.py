"""How the expert learns, and how what it has learned is kept."""

import subprocess
from array import array
from pathlib import Path

import pytest
from support import BUILT_INS, GOLF, scaled
from support.generated import CASES, rules_for

import golfcli
from golfcli.bots.expert import training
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
