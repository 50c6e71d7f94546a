import random
import re
import subprocess
from array import array
from pathlib import Path

import pytest
from support import GOLF, Rigged, json_lines, scaled

import golfcli
from golfcli.bots.expert import training
from golfcli.bots.expert.model import Model
from golfcli.coach.advice import ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.engine.bits import COMPILED
from golfcli.engine.tables import Tables
from golfcli.notation.moves import MOVE_TEXT
from golfcli.progress import Reporter
from golfcli.records.reader import read_games
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("short_lessons")
SEVENS = "7S KH 8D 2S 9D AH  4C 5C 6C QC 8C 10C  7H  JD"


def lesson(name="classic", changes=(), holes=None):
    return training.lesson_for(Tables(load(name, changes)), 2, Reporter(), holes)


def cache_files():
    return list(Path("home/cache/expert").glob("*.weights"))


def test_learning_repeats_exactly():
    tables = Tables(load("6card-wild"))
    assert training.learn(tables, 2, scaled(60), Reporter()) == training.learn(
        tables, 2, scaled(60), Reporter()
    )


def test_the_cache_follows_the_rules_of_a_hole_and_keeps_the_longest_lesson(monkeypatch):
    longer = lesson(holes=scaled(300))
    assert lesson(changes=["game.holes=1", "name=other"]) == longer
    lesson(changes=["values.K=1"])
    monkeypatch.setattr(training, "LEARNER_VERSION", -1)
    lesson()
    assert len(cache_files()) == 3


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"!", lambda data: b"[]\n"],
)
def test_a_damaged_cache_is_rebuilt(damage):
    first = lesson()
    (path,) = cache_files()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert (lesson(), path.read_bytes()) == (first, whole)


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
def test_a_short_lesson_already_beats_greedy():
    lesson(holes=2000)
    (margin,) = golfcli.simulate(["expert", "greedy"], "classic", games=200, seed=1)["margins"]
    assert margin["better"] == "expert"
    assert margin["points_per_hole"]["low"] > 1


def test_a_hint_ranks_every_legal_move_with_its_reason():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 2,flip 1,flip 2,take")
    options = ranked_moves(lesson().model(game.game.tables), game.view(0))
    assert sorted(MOVE_TEXT[each.move] for each in options) == game.legal()
    assert (MOVE_TEXT[options[0].move], options[0].loss, options[0].reason) == (
        "swap 4",
        0,
        "pairs your 7",
    )
    assert [each.loss for each in options] == pytest.approx(sorted(each.loss for each in options))


@pytest.mark.parametrize("rules", ["6card", "6card-knock"])
@pytest.mark.parametrize("closer", ["none", "{if_not_lowest: {multiply: 2}}"])
def test_whatever_was_learned_a_last_turn_ranks_swaps_by_the_score_that_they_leave(rules, closer):
    changes = ["end.knock=instead-of-turn", "setup.flip=5", f"closer={closer}"]
    game = Rigged(rules, changes, deck="5S 5H 5D 4S 4H 4D  7C KC 3C 9C 6C 8C  AH")
    game.play([f"flip {cell}" for cell in range(1, 6)] * 2).play("knock,take")
    model, rng = Model(game.game.tables), random.Random(1)
    model.load(array("f", [rng.uniform(-5, 5) for _ in range(model.size)]).tobytes())
    options = ranked_moves(model, game.view(1))
    swaps = [MOVE_TEXT[each.move] for each in options if MOVE_TEXT[each.move] != "swap 6"]
    assert swaps == ["swap 2", "swap 4", "swap 1", "swap 5", "swap 3"]
    assert options[-1].loss >= 10 - 3 - 1e-9


def test_a_hint_says_when_a_knock_closes_while_behind(golf):
    out = golf(
        "play", "-r", "6card-knock", "--deck", "KS KH 8D 2S 9D AH  AC 2C", stdin="1 2\nhint"
    ).out
    assert re.search(r"knock .* closes while you are behind", out)


def test_the_tutor_warns_of_a_costly_move_only(golf):
    arguments = "play", "Ann", "Bob", "-r", "classic", "--deck", SEVENS, "--tutor"
    assert "Tutor" not in golf(*arguments, stdin="1 2\n1 2\ntake 4").err
    assert "Better is 'swap 4': pairs your 7" in golf(*arguments, stdin="1 2\n1 2\ntake 2").err


def test_a_review_names_the_costliest_move_and_splits_the_result(golf):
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
    assert out[out.index("Ann ended") :] in golf("replay", "--review", "g.jsonl").out
    margin, *parts = map(float, re.findall(r"[+-]\d+\.\d", out[out.index("Ann ended") :])[:4])
    ann, greedy = json_lines(Path("g.jsonl").read_text())[-1]["totals"]
    assert margin == ann - greedy == pytest.approx(sum(parts))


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
    reviewer = Reviewer(lesson().model(Tables(load("classic"))))
    lines = Path("g.jsonl").read_text().splitlines()
    next(read_games(lines, on_start=lambda replay: replay.game.listeners.append(reviewer)))
    assert reviewer.seats[0].own_play == 0 < reviewer.seats[1].own_play
