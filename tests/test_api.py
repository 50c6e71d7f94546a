import copy
import json
import pickle
import runpy

import pytest
from support import RELEASED, ROOT, json_lines, scaled, write

import golfcli


def first_legal(turn):
    return turn["legal"][0]


def test_every_public_name_exists():
    assert all(getattr(golfcli, name) for name in golfcli.__all__)
    assert not hasattr(golfcli, "Variant")


def test_stepping_through_a_game_gives_a_record_that_replays(golf):
    game = golfcli.Game("four-turns", players=3, seed=1)
    with pytest.raises(golfcli.IllegalMoveError, match="hold no card"):
        game.play("swap 1")
    assert game.view(1)["legal"] == []
    while not game.over:
        game.play(first_legal(game.view()))
    assert game.totals == [sum(each) for each in zip(*game.scores, strict=True)]
    assert f"Seat {game.winners[0]} won" in golf("replay", write("g.jsonl", game.record())).out


def test_a_function_is_a_bot():
    result = golfcli.simulate([first_legal, "greedy"], "four-turns", games=4, seed=1)
    assert [player["name"] for player in result["players"]] == ["first_legal", "greedy"]
    with pytest.raises(golfcli.BotError, match="answered 'None'"):
        golfcli.simulate([lambda turn: None, "greedy"], games=2)


def played(game, moves=10_000):
    """The same moves in the same positions, and varied ones, so that the stock runs out."""
    for _ in range(moves):
        if not game.over:
            turn = game.view()
            game.play(turn["legal"][len(turn["moves"]) % 5 % len(turn["legal"])])
    return game


def finished(game):
    while not game.over:
        game.finish_hole()
    return game


SECRETS = RELEASED / "1.0.0" / "secrets.yaml"


@pytest.mark.parametrize(
    "duplicate",
    [
        golfcli.Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: golfcli.Game.from_record(game.record()),
    ],
)
@pytest.mark.parametrize("moves", [0, 17, 60, 10_000])
def test_a_duplicate_is_independent_and_has_the_same_cards_to_come(duplicate, moves):
    game = played(golfcli.Game(golfcli.load_rules(SECRETS, {"game.limit": 90}), 3, seed=4), moves)
    before = game.record(), game.view(), copy.deepcopy(game.scores), game.results
    twin = played(duplicate(game))
    assert (game.record(), game.view(), game.scores, game.results) == before
    played(game)
    assert (twin.record(), twin.scores, twin.results) == (game.record(), game.scores, game.results)


def test_a_deep_copy_copies_what_the_caller_added():
    game = golfcli.Game(seed=1)
    game.notes = []
    copy.deepcopy(game).notes.append(1)
    assert game.notes == []


def test_a_resampled_game_looks_the_same_to_its_seat_and_has_a_true_record(golf):
    game = played(golfcli.Game("four-turns", seed=1), 5)
    sample = game.resample(1, seed=1)
    assert (sample.view(1), sample.view(0) == game.view(0)) == (game.view(1), False)
    assert sample.record() == golfcli.Game.from_record(sample.record()).resample(1, 1).record()
    assert played(golfcli.Game.from_record(sample.record())).record() == played(sample).record()
    deals = [
        [each for each in json_lines(g.record()) if "dealer" in each]
        for g in (played(game), sample)
    ]
    assert all(one != other for one, other in zip(*deals, strict=True))


def test_a_game_from_a_turn_goes_on_from_there():
    game = golfcli.Game("classic", seed=2)
    game.finish_hole()
    turn, rules = played(game, 9).view(), json_lines(game.record())[0]["rules"]
    again = golfcli.Game.from_turn(turn, rules, seed=5)
    assert (turn["hole"] > 1, again.view()) == (True, turn)
    assert finished(pickle.loads(pickle.dumps(again))).totals == finished(again).totals
    assert len(again.scores) == 10 - turn["hole"]
    assert again.totals == [sum(each) for each in zip(turn["totals"], *again.scores, strict=True)]
    assert finished(golfcli.Game.from_turn(turn, rules, seed=6)).results != again.results
    with pytest.raises(golfcli.InputError, match="has no record"):
        again.record()


def test_from_record_takes_the_last_game_and_warns_of_a_cut():
    first, second = played(golfcli.Game("four-turns", seed=1)), played(golfcli.Game(seed=2), 5)
    with pytest.warns(UserWarning, match="cut off"):
        game = golfcli.Game.from_record(first.record() + second.record() + '{"event": "mo')
    assert game.record() == second.record()


def test_results_show_each_holes_final_layouts():
    game = golfcli.Game("classic", seed=3)
    scores = game.finish_hole()
    (result,) = game.results
    assert [golfcli.score(layout, "classic") for layout in result["layouts"]] == scores
    assert (result["type"], result["scores"], result["totals"]) == ("score", scores, scores)
    result["scores"].clear()
    assert (game.results[0]["scores"], game.view()["hole"]) == (scores, 2)


@pytest.mark.usefixtures("short_training")
@pytest.mark.parametrize("rules", ["4card", "12card", SECRETS])
@pytest.mark.parametrize("name", ["greedy", "expert"])
@pytest.mark.once
def test_a_built_in_bot_as_a_function_plays_as_it_does_by_name(name, rules):
    rules = golfcli.load_rules(rules, {"game.holes": 1})
    function = pickle.loads(pickle.dumps(golfcli.bot(name, rules, 2)))
    by_function, by_name = (
        golfcli.simulate([each, "casual"], rules, scaled(20), seed=1) for each in (function, name)
    )
    assert by_function == by_name


def test_the_random_bot_takes_its_luck_from_the_turn():
    turns, bot = [golfcli.Game(seed=seed).view() for seed in range(40)], golfcli.bot("random")
    assert [bot(turn) for turn in turns] == [bot(turn) for turn in turns]
    assert len({bot(turn) for turn in turns}) == 6


@pytest.mark.usefixtures("short_training")
def test_a_hint_is_the_commands(golf):
    turn = played(golfcli.Game("classic", seed=1), 7).view()
    printed = golf("hint", "-r", "classic", "--json", stdin=json.dumps(turn)).out
    assert golfcli.hint(turn, "classic") == json.loads(printed)["moves"]


def test_a_function_bot_can_ask_for_the_start_and_score_messages():
    heard = []

    def bot(turn):
        return first_legal(turn)

    bot.on_start = bot.on_score = heard.append
    golfcli.simulate([bot, "greedy"], golfcli.load_rules("6card-alt", {"game.holes": 2}), games=2)
    assert [each["type"] for each in heard] == ["start", "score", "score"] * 2
    assert heard[0]["values"] == golfcli.card_values(heard[0]["rules"])
    assert [heard[0]["values"][card] for card in ("QS", "QH", "2C", "JK")] == [20, 12, -2, 15]


def test_rules_can_be_a_mapping():
    assert golfcli.score("K K K / 2 2 3", {"extends": "classic", "values": {"K": 1}}) == 2
    rules = {"values": {"K": 1}}
    assert golfcli.Game(rules).rules.values["K"] == 1
    rules["values"]["K"] = 2
    assert golfcli.Game(rules).rules.values["K"] == 2
    with pytest.raises(golfcli.RuleError, match="valeus"):
        golfcli.load_rules({"valeus": {}})


class OtherInteger:
    """Like NumPy's, it is no `int`."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_any_integer_type_is_a_seed():
    two = OtherInteger(2)
    game = golfcli.Game("4card", two, two)
    assert game.record() == golfcli.Game("4card", 2, 2).record()
    assert game.resample(OtherInteger(0), two).record() == game.resample(0, 2).record()
    assert golfcli.simulate(games=two, seed=two) == golfcli.simulate(games=2, seed=2)
    with pytest.raises(golfcli.InputError, match=r"whole number, not 1\.5"):
        golfcli.Game(seed=1.5)


@pytest.mark.once
def test_the_example_rollout_bot_beats_greedy():
    bot = runpy.run_path(ROOT / "examples" / "rollout_bot.py")["RolloutBot"]()
    (margin,) = golfcli.simulate([bot, "greedy"], "classic", games=4, seed=1)["margins"]
    assert margin["better"] == "RolloutBot"
    assert margin["points_per_hole"]["mean"] > 0.5


def test_a_score_follows_a_change_to_loaded_rules():
    rules = golfcli.load_rules("classic")
    assert golfcli.score("3 Q 9 / 2 K A", rules) == 21
    rules.values["K"] = 100
    assert golfcli.score("3 Q 9 / 2 K A", rules) == 121


@pytest.mark.parametrize("rules", ["classic", "6card-wild", "9card", "cambio"])
def test_a_score_is_the_commands(golf, rules):
    loaded, game = golfcli.load_rules(rules), golfcli.Game(rules, seed=1)
    for result in finished(game).results:
        cards = [card for card in result["layouts"][0] if card != "."]
        for text in " ".join(cards), " ".join(cards[1:]), f"Al {' '.join(cards)}":
            expected = golf("score", "-r", rules, stdin=text)
            if expected.status:
                with pytest.raises(golfcli.InputError):
                    golfcli.score(text, loaded)
            else:
                assert golfcli.score(text, loaded) == int(expected.out.split()[-1])
