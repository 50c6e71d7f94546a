"""How the expert learns, and how what it has learned is kept."""

import subprocess
from pathlib import Path

import pytest
from support import BUILT_INS, GOLF, ROOT, Rigged, scaled
from support.generated import CASES, rules_for
from support.models import advice

import golfcli
from golfcli.bots.expert import cache, shipped, training
from golfcli.bots.expert.calibration import Calibrator, needs_calibrating
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.weights import header_of
from golfcli.engine.bits import COMPILED
from golfcli.engine.seating import player_counts
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("short_training")
HOUSE_RULE = ["values.K=1"]


def weights(name="classic", changes=HOUSE_RULE, holes=None):
    return cache.weights_for(Variant(load(name, changes)), 2, Reporter(), holes)


def cache_files():
    return list(Path("home/cache/expert").glob("*.weights"))


def trained(variant, players, holes, parent=None):
    return training.train(variant, players, training.Goal(holes=holes), parent, lambda step: None)


@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_needs_no_learning_at_any_table(monkeypatch, name):
    monkeypatch.setattr(training, "train", None)
    variant = Variant(load(name, ["game.holes=2", "players.max=16"]))
    for players in player_counts(variant.rules):
        shares = cache.weights_for(variant, players, Reporter()).shares_for(players)
        assert bool(shares) == needs_calibrating(variant)


@pytest.mark.once
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("name", BUILT_INS)
def test_the_shipped_weights_are_not_stale(monkeypatch, name, players):
    monkeypatch.syspath_prepend(ROOT)
    from tools.learn_weights import fingerprint

    made_by = header_of(shipped.path_of(name, players))["fingerprint"]
    assert made_by == fingerprint(Variant(load(name)), players), "run tools/learn_weights.py"


def test_the_shipped_weights_are_small_and_none_is_left_over():
    sizes = {path: path.stat().st_size for path in shipped.FOLDER.iterdir()}
    assert set(sizes) == {shipped.path_of(name, n) for name in BUILT_INS for n in (2, 3)}
    assert sum(sizes.values()) < 4_000_000


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("9card", ["deck.jokers=2", "values={K: 0, JK: -5}"]),
        ("cambio", ["game.teams=2", "closer.if_not_lowest.add=20"]),
        ("4card", ["setup.peek=1"]),
    ],
)
def test_a_house_rule_starts_from_its_parent(name, changes):
    assert shipped.nearest_parent(load(name, changes), 2).rules.name == name


def first_model(name, changes):
    variant = Variant(load(name, changes))
    return training.first_model(variant, 2, shipped.nearest_parent(variant.rules, 2))


@pytest.mark.parametrize("name", ["classic", "cambio", "12card", "6card-wild"])
def test_weights_carry_over_unchanged_where_the_cards_and_matches_are_the_same(name):
    built_in = cache.learned_model(Variant(load(name)), 2, Reporter())
    assert first_model(name, ["closer.if_lowest.add=-1"]).weights() == built_in.weights()


def test_weights_follow_a_cards_value_and_not_its_name():
    def losses(changes, deck):
        game = Rigged("classic", changes, deck).play("flip 1,flip 2,flip 1,flip 2,draw")
        options = advice(game, first_model("classic", changes))
        return {move: option.loss for move, option in options.items()}

    deck = "KS 9H 8D 2S 3D AH  4C 5C 6C QC 8C 10C  7H  KD"
    swapped = losses(["values={K: 9, 9: 0}"], deck.translate(str.maketrans("K9", "9K")))
    assert swapped == pytest.approx(losses([], deck))


def test_learning_repeats_exactly():
    variant = Variant(load("6card-wild"))
    assert trained(variant, 2, scaled(60)) == trained(variant, 2, scaled(60))


@pytest.mark.once
def test_calibration_finds_how_far_a_model_overstates():
    """With no weights, a point that shows is taken to last. It does only in a very short hole."""

    def share(most_holes, *changes):
        calibrator = Calibrator(Model(Variant(load("cambio", changes))), 2)
        while calibrator.holes < most_holes and not calibrator.is_sure():
            calibrator.measure_a_hole()
        return calibrator.shares([])[0], calibrator.is_sure()

    assert share(20) == (pytest.approx(0.3, abs=0.2), False)
    one_turn = "end.turn_limit=1", "end.knock=never", "end.all_face_up=yes", "snap.cards=never"
    assert share(50_000, *one_turn) == (pytest.approx(1.1, abs=0.15), True)


@pytest.mark.once
def test_a_short_calibration_stays_near_the_parents_shares():
    parents, own = weights("cambio", []).shares[2], weights("cambio", holes=1).shares[2]
    assert parents != own == pytest.approx(parents, abs=0.25)


def test_losses_are_scaled_by_the_shares_until_the_hole_is_closed():
    four_card, learned = Variant(load("4card")), weights("4card", [])
    assert learned.model(four_card, 2).shares == learned.shares[2]
    more = cache.weights_for(four_card, 5, Reporter())
    assert more.model(four_card, 5).shares == more.shares[4] != more.shares[3]
    game = Rigged("4card", deck="5 6 Q 9  4 5 7 8  J A A").play("draw")
    plain, halved = Model(game.game.variant), Model(game.game.variant)
    halved.shares = [0.5, 1, 1, 1]
    assert 0.4 < advice(game, halved)["discard"].loss / advice(game, plain)["discard"].loss < 0.5
    game.play("discard,knock,draw")
    assert advice(game, halved)["discard"].loss == advice(game, plain)["discard"].loss > 0


@pytest.mark.once
def test_the_cache_follows_the_rules_of_a_hole_and_keeps_the_longest_training(monkeypatch):
    usual = weights()
    longer = weights(holes=2 * usual.holes)
    assert longer.work > usual.work
    assert weights(changes=[*HOUSE_RULE, "game.holes=1", "name=other"]) == longer
    weights(changes=["values.K=2"])
    monkeypatch.setattr("golfcli.bots.expert.weights.LEARNER_VERSION", -1)
    weights()
    assert len(cache_files()) == 3


def test_training_a_built_in_adds_to_what_comes_with_golf(golf):
    assert ("comes with golf" in golf("train", "-r", "classic").out, cache_files()) == (True, [])
    variant, before = Variant(load("classic")), weights(changes=[])
    assert "from 2 holes" in golf("train", "-r", "classic", "--holes", 2).out
    after = weights(changes=[])
    assert after.holes == 2
    assert after.model(variant, 2).weights() == before.model(variant, 2).weights()


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"!", lambda data: b"[]\n"],
)
@pytest.mark.once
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
    assert ("smaller budget" in golf("train", "--set", *HOUSE_RULE).err) != COMPILED


def lead_over_greedy(rules):
    (margin,) = golfcli.simulate(["expert", "greedy"], rules, games=120, seed=1)["margins"]
    assert margin["better"] == "expert"
    return margin["points_per_hole"]["low"]


@pytest.mark.once
@pytest.mark.parametrize(("rules", "least"), [("classic", 3.2), ("cambio", 3.5)])
def test_a_short_training_from_nothing_beats_greedy(monkeypatch, rules, least):
    monkeypatch.setattr(shipped, "FOLDER", Path("nothing-shipped"))
    weights(rules, [], holes=1200)
    assert lead_over_greedy(rules) > least


@pytest.mark.once
def test_a_house_rule_is_strong_after_a_few_holes():
    changes = ["deck.jokers=2", "values={K: 0, JK: -5}"]
    weights("9card", changes)
    assert lead_over_greedy(load("9card", changes)) > 4.3


@pytest.mark.parametrize(
    "case", CASES[len(BUILT_INS) : len(BUILT_INS) + 20 : 1 if COMPILED else 20]
)
def test_any_rules_can_be_learned(case):
    rules, players = rules_for(case)
    variant, parent = Variant(rules), shipped.nearest_parent(rules, players)
    model = trained(variant, players, scaled(12), parent).model(variant, players)
    assert 0 < max(map(abs, model.weights())) < 10


def test_rules_that_are_far_from_any_built_in_get_more_work():
    def work(*changes):
        variant = Variant(load("classic", changes))
        return training.usual_goal(variant, shipped.nearest_parent(variant.rules, 2)).work

    far = "layout={rows: 3, columns: 5}", "patterns.row={shape: row, bonus: -9}", "setup.flip=5"
    assert (
        work("values.K=1") == work("closer.if_lowest.add=-5") < work(*far) <= 3 * work("wild=[2]")
    )
