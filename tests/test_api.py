import pytest
from support import write

import golfcli


def first_legal(turn):
    return turn["legal"][0]


def test_every_public_name_exists():
    assert all(getattr(golfcli, name) for name in golfcli.__all__)
    assert not hasattr(golfcli, "Tables")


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
