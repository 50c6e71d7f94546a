"""A game can be copied, written down and dealt again, under any rules."""

import gc
import pickle
import random
import tracemalloc
from collections import Counter

import pytest
from support import BUILT_INS, Rigged, scaled
from support.generated import CASES, random_positions

from golfcli.bots.base import play_out
from golfcli.bots.beginners import RandomBot
from golfcli.engine.aliases import REFEREE
from golfcli.engine.bits import COMPILED
from golfcli.engine.game import GameState
from golfcli.engine.snapshot import rebuilt, snapshot_of
from golfcli.engine.standings import standings_of
from golfcli.engine.view import View
from golfcli.notation.protocol import turn_message
from golfcli.positions.rebuild import position_of

SOME_CASES = CASES[: len(BUILT_INS) + scaled(40)]
TINY_DECK = ["deck.cards={1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1, 9: 1, 10: 1, 11: 1}"]


def rest_of(game):
    """The snapshot after random bots have played the game to its end."""
    play_out(game, RandomBot())
    while not game.scorecard.over:
        game.deal()
        play_out(game, RandomBot())
    return snapshot_of(game)


@pytest.mark.parametrize("case", SOME_CASES)
def test_a_copy_and_a_rebuilt_snapshot_finish_alike_and_leave_the_original_alone(case):
    used = None
    for game in random_positions(case, max(2, scaled(12))):
        before, used = snapshot_of(game), used or GameState(game.variant, game.players)
        used.copy_from(game)
        again = rebuilt(game.variant, pickle.loads(pickle.dumps(before)))
        assert snapshot_of(used) == before == snapshot_of(again)
        assert rest_of(used) == rest_of(again)
        assert snapshot_of(game) == before
        for finished in used.copy(), rebuilt(game.variant, snapshot_of(used)):
            assert finished.scorecard.over
            assert list(finished.settlement.scores) == list(used.settlement.scores)


def state_of(value):
    """Every field of an interpreted object, less the unused ends of its arrays and its scratch."""
    if not hasattr(value, "__dict__") or hasattr(value, "_value_"):
        return [state_of(each) for each in value] if hasattr(value, "__len__") else value
    shared = ("variant", "procedure", "settlement", "patterns_used", "rules", "_tie")
    scratch = ("_rng", "_scorer", "_layout", "_copies", "_pool", "revision")
    fields = {name: each for name, each in vars(value).items() if name not in shared + scratch}
    lengths = {"serials": "size", "items": "size", "_slots": "count", "_events": "count"}
    for array, length in lengths.items():
        if array in fields:
            fields[array] = fields[array][: fields[length]]
    return {name: state_of(each) for name, each in fields.items()}


@pytest.mark.skipif(COMPILED, reason="only an interpreted object lists its fields")
@pytest.mark.parametrize("case", SOME_CASES)
def test_no_field_is_left_out_of_a_copy_or_a_snapshot(case):
    for game in random_positions(case, 40):
        assert state_of(game.copy()) == state_of(game)
        assert state_of(rebuilt(game.variant, snapshot_of(game))) == state_of(game)


@pytest.mark.skipif(not COMPILED, reason="interpreted, every large integer is an object")
def test_copying_into_a_game_and_resampling_it_allocate_nothing():
    (game,) = list(random_positions("classic", 8))[-1:]
    twin = game.copy()
    tracemalloc.start()
    twin.copy_from(game)
    twin.resample(0, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak == 0


@pytest.mark.parametrize("case", SOME_CASES)
def test_a_resample_depends_only_on_its_seed_and_what_the_seat_knows(case):
    rng = random.Random(1)
    for game in random_positions(case, max(2, scaled(12))):
        view = View(game, rng.randrange(game.players))
        other_world = View(view.sample(5), view.seat)
        assert snapshot_of(other_world.sample(6)) == snapshot_of(view.sample(6))
        assert view.sample(5).seed not in (game.seed, view.sample(6).seed)


def test_every_unseen_card_is_as_likely_in_each_unseen_place():
    view = Rigged("4card", TINY_DECK, "1 2 3 4  5 6 7 8  9  10 11").play("draw").view(1)
    found = Counter()
    for seed in range(800):
        referee = View(view.sample(seed), REFEREE)
        places = referee.holding(), referee.card(0, 2), referee.card(1, 0), referee.shuffled(0)[-1]
        found.update(enumerate(view.variant.pack.spell(places)))
    assert {card for _, card in found} == {"1", "2", "3", "4", "5", "6", "10", "11"}
    assert len(found) == 4 * 8
    assert 65 < min(found.values()) <= max(found.values()) < 135


@pytest.mark.parametrize("through_a_message", [False, True])
def test_a_resample_keeps_a_reshuffles_cards_apart_from_those_never_seen(through_a_message):
    game = Rigged("4card", TINY_DECK, "1 2 3 4  5 6 7 8  9  10 11")
    view = game.play("draw,discard,draw,discard,draw,swap 1").view(1)
    if through_a_message:
        view = position_of(turn_message(view, 0), view.variant).view
    kept, dealt = set(), set()
    for seed in range(60):
        referee = View(view.sample(seed), REFEREE)
        kept.add(view.variant.pack.names[referee.card(0, 0)])
        dealt.add(view.variant.pack.names[referee.card(0, 1)])
    assert (kept, dealt) == ({"9", "10"}, {"2", "3", "4", "5", "6"})


def test_a_rebuilt_game_frees_its_scorecard():
    """A client rebuilds the game from every message."""
    game = next(iter(random_positions("classic", 1)))
    game.scorecard.set_scores([[1, 2, 3]] * 300)
    snapshot = snapshot_of(game)
    tracemalloc.start()
    for _ in range(10):
        assert len(standings_of(rebuilt(game.variant, snapshot).scorecard, "abc").holes) == 300
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 50_000
