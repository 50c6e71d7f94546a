"""`golfcli.envs`, against the libraries' own checks and against `golfcli.Game`."""

import importlib
import pickle
import random
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import BUILT_INS, scaled
from support.generated import random_rules

import golfcli
from golfcli import envs
from golfcli.engine.view import View

# The libraries advise against a dictionary as an observation, which is how they ask for a mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for)", "ignore:.*a spec")
CASES = [*BUILT_INS, *range(scaled(40))]


def rules_and_players(case):
    if case in BUILT_INS:
        return golfcli.load_rules(case, {"game.holes": 2, "end.turn_limit": 12}), 3
    return random_rules(random.Random(case))


def any_legal(mask, rng):
    return rng.choice(np.flatnonzero(mask))


def started(rules, players=2, seed=1, moves=()):
    env = envs.env(rules, players)
    env.reset(seed=seed)
    for move in moves:
        env.step(env.action_for(move))
    return env


@pytest.mark.once
@pytest.mark.parametrize("case", CASES)
def test_the_libraries_accept_them(case):
    rules, players = rules_and_players(case)
    api_test(envs.env(rules, players), num_cycles=50)
    seed_test(lambda: envs.env(rules, players), num_cycles=50)
    check_env(envs.versus(rules, ["casual"] * (players - 1), render_mode="ansi"))


def margin(rules, scores, seat):
    count, together = rules.game.teams or len(scores), {"sum": sum, "best": min}
    sides = [scores[side::count] for side in range(count) if scores[side] is not None]
    if scores[seat] is None:
        return 0
    own, *sides = map(together[rules.game.team_score], [scores[seat % count :: count], *sides])
    return (sum(sides) - own) / (len(sides) - 1) - own


@pytest.mark.parametrize("case", CASES)
def test_it_is_the_game_of_that_seed_and_shows_no_unseen_card(case):
    rules, players = rules_and_players(case)
    env, game, rng = started(rules, players), golfcli.Game(rules, players, 1), random.Random(1)
    for number in range(150):
        if game.over:
            break
        assert env.agent_selection == f"player_{game.seat}"
        legal = {env.action_for(move): move for move in game.legal_moves()}
        for seat, agent in enumerate(env.agents):
            seen = env.observe(agent)
            assert env.observation_space(agent).contains(seen)
            assert set(np.flatnonzero(seen["action_mask"])) == set(
                legal if seat == game.seat else ()
            )
            redealt = View(game.resample(seat, number)._state, seat)
            assert np.array_equal(env._observer.observe(redealt), seen["observation"])
        action, holes = rng.choice(list(legal)), len(game.scores)
        env.step(action)
        game.play(legal[action])
        scores = game.scores[-1] if len(game.scores) > holes else [0] * players
        margins = [margin(rules, scores, seat) for seat in range(players)]
        assert list(env.rewards.values()) == pytest.approx(margins)
        assert set(env.terminations.values()) == {game.over}


@pytest.mark.parametrize("rules", ["classic", "cambio", "12card"])
def test_the_parts_say_what_the_turn_message_says(rules):
    env, rng = started(golfcli.load_rules(rules, {"end.turn_limit": 10}), 3), random.Random(2)
    kind = {card: number for number, cards in enumerate(env.kinds) for card in cards}
    values = golfcli.card_values(rules)
    largest = max(map(abs, values.values()))
    for _ in range(200):
        if env.terminations["player_0"]:
            env.reset()
        turn, seen = env.turn(), env.last()[0]
        # Rolled back, so that seats are numbered as in the message.
        part, me = env.parts(seen["observation"]), turn["seat"]
        by_seat = {name: np.roll(each, me, axis=0) for name, each in part.items()}
        for seat, layout in enumerate(turn["layouts"]):
            cells = len(layout)
            assert list(by_seat["cards"][seat].argmax(1)[:cells]) == [kind[each] for each in layout]
            points = [values.get(card, 0) for card in layout]
            assert by_seat["points"][seat][:cells] * largest == pytest.approx(points)
            face_up = [
                up and card != "." for up, card in zip(turn["face_up"][seat], layout, strict=True)
            ]
            assert list(by_seat["face_up"][seat][:cells]) == face_up
        for name in "to_move", "on_turn", "dealer", "closer":
            assert list(np.flatnonzero(by_seat[name])) == [turn[name]] * (turn[name] is not None)
        for each in turn["seen"]:
            viewers = np.roll(by_seat["seen_by"][each["seat"], each["cell"] - 1], me)
            assert list(np.flatnonzero(viewers)) == each["by"]
        if "looked" in part:
            places = {f"{seat}:{cell + 1}" for seat, cell in np.argwhere(by_seat["looked"])}
            assert places == set(turn["looked"])
        assert part["holding"].argmax() == kind[turn["holding"] or "?"]
        assert set(np.flatnonzero(part["discards"])) == {kind[each] for each in turn["discards"]}
        assert list(np.sign(by_seat["totals"])) == list(np.sign(turn["totals"]))
        env.step(any_legal(seen["action_mask"], rng))


def test_a_trained_agent_can_rely_on_the_sizes_and_the_order():
    env = started("classic")
    assert env.actions[:3] + env.actions[-3:] == [
        "draw",
        "take",
        "flip 1",
        "discard",
        "knock",
        "pass",
    ]
    assert (len(env.actions), env.observation_space("player_0")["observation"].shape) == (
        29,
        (304,),
    )
    assert env.kinds[:3] == [["?"], ["."], ["AS", "AH", "AD", "AC"]]


def test_an_action_counts_seats_from_the_mover():
    env = started("cambio", 3)
    while env.turn()["seat"] != 2:
        env.step(env.action_for(env.turn()["legal"][0]))
    assert env.actions[env.action_for("look 0:3")] == "look +1:3"


def test_an_illegal_action_changes_nothing():
    env = started("classic")
    before = env.turn()
    for action in env.action_for("draw"), -1, 29:
        with pytest.raises(golfcli.IllegalMoveError):
            env.step(action)
    assert env.turn() == before

    env = envs.versus("classic")
    observation, _ = env.reset(seed=1)
    steps = [env.step(env.action_for("draw")) for _ in range(100)]
    assert np.array_equal(steps[-1][0], observation)
    assert (steps[0][1], "flip" in steps[0][4]["illegal"]) == (-1, True)
    assert [step[3] for step in steps] == [False] * 99 + [True]


@pytest.mark.parametrize("seat", range(3))
def test_versus_plays_the_bots_in_their_order_and_pays_each_hole(seat):
    def first(turn):
        return turn["legal"][0]

    rules = golfcli.load_rules("four-turns", {"game.holes": 3})
    greedy, game = golfcli.bot("greedy", rules, 3), golfcli.Game(rules, 3, seed=5)
    while not game.over:
        game.play((first if game.seat == (seat + 1) % 3 else greedy)(game.view()))

    env, paid, is_over = envs.versus(rules, [first, "greedy"]), [], False
    env.reset(seed=5, options={"seat": seat})
    while not is_over:
        assert env.action_masks().sum() == len(env.turn()["legal"])
        _, reward, is_over, _, info = env.step(env.action_for(greedy(env.turn())))
        paid += [(info["scores"], reward)] if info else []
    assert paid == [(each, (sum(each) - 3 * each[seat]) / 2) for each in game.scores]
    with pytest.raises(golfcli.IllegalMoveError, match="reset"):
        env.step(0)


def test_the_action_space_samples_with_the_mask():
    env = envs.versus("classic")
    env.reset(seed=1)
    mask = env.action_masks()
    assert (mask.dtype, all(mask[env.action_space.sample(mask=mask)] for _ in range(20))) == (
        bool,
        True,
    )


def test_each_agent_is_told_of_a_holes_scores_once():
    env, told = envs.env(golfcli.load_rules("four-turns", {"game.holes": 3})), []
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, _, is_over, _, info = env.last()
        told += [agent] * bool(info)
        env.step(None if is_over else observation["action_mask"].argmax())
    assert sorted(told) == ["player_0"] * 3 + ["player_1"] * 3


def test_resets_after_a_seed_deal_new_games_that_repeat():
    def deals(env):
        return [env.reset(seed=seed)[0].tobytes() for seed in (3, None, None)]

    env = envs.versus("four-turns")
    assert deals(env) == deals(pickle.loads(pickle.dumps(env)))
    assert len(set(deals(env))) == 3


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r"pip install '\.\[rl\]'"):
        importlib.reload(envs)
