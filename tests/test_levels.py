"""The expert's lower levels."""

from itertools import pairwise

import pytest
from support import scaled
from support.tiny import tiny_game

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.roster import make_bot
from golfcli.engine.cards import HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.rulefile.loader import load


def choices(rules, names, holes):
    """At each of greedy's positions: the judge that has weighed it, and each bot's move."""
    variant = Variant(load(rules))
    game, model = GameState(variant, 2), Model(variant)
    greedy, *bots = (make_bot(name, variant, lambda: model, 1) for name in ["greedy", *names])
    views = [View(game, seat) for seat in range(2)]
    judge = Judge(model, views[0])
    for number in range(holes):
        game.start(1, number)
        game.deal()
        for bot in bots:
            bot.start_game(views[0], 1, number)
        while game.hole.phase is not Phase.OVER:
            view = views[game.hole.to_move]
            judge.weigh(view)
            yield judge, [bot.choose(view) for bot in bots]
            game.play(greedy.choose(view))


@pytest.mark.once
def test_the_levels_are_evenly_spaced_up_to_the_expert():
    lost = [0] * 5
    for judge, moves in choices("classic", [f"expert:{level}" for level in range(1, 6)], 250):
        for level, move in enumerate(moves):
            lost[level] += judge.values[judge.moves.index(move)] - judge.values[judge.best]
    assert lost[0] > 250
    assert [a - b for a, b in pairwise(lost)] == pytest.approx([lost[0] / 4] * 4, rel=0.3)
    assert lost[4] == 0


def test_a_beginner_slips_but_makes_no_absurd_move():
    slips = 0
    for judge, (move,) in choices("6card", ["expert:1"], scaled(30)):
        view, value = judge.table.view, judge.table.view.variant.value
        if move is not judge.moves[judge.best]:
            slips += 1
            assert judge.values[judge.moves.index(move)] - judge.values[judge.best] < 5
            if move.verb is Verb.SWAP and view.card(view.seat, move.cell) != HIDDEN:
                assert value[view.holding()] < value[view.card(view.seat, move.cell)]
    assert slips


def test_in_a_power_game_the_low_levels_forget_cards_but_never_snap_a_wrong_one():
    forgotten = [0, 0]
    for judge, moves in choices("cambio", ["expert:1", "expert:5"], scaled(40)):
        view = judge.table.view
        for level, move in enumerate(moves):
            if move.verb is Verb.SNAP:
                assert view.snap_matches(move.seat) >> move.cell & 1
            forgotten[level] += move.verb is Verb.LOOK and view.card(move.seat, move.cell) != HIDDEN
    assert forgotten[0] > forgotten[1]


@pytest.mark.parametrize(
    ("bot", "deck", "advice"),
    [
        ("greedy", "1 1  9 9", "For a harder game, play expert:3."),
        ("expert:4", "1 1  9 9", "For a harder game, play expert."),
        ("expert:3", "9 9  1 1", "For an easier game, play expert:2."),
        ("greedy", "9 9  1 1", "For an easier game, play expert:1."),
        ("expert", "1 1  9 9", "Game over"),
        ("expert:1", "9 9  1 1", "Game over"),
        ("Bob", "1 1  9 9", "Game over"),
    ],
)
@pytest.mark.usefixtures("untrained")
def test_the_end_of_a_game_suggests_the_next_level(golf, bot, deck, advice):
    *_, rules, _, _ = tiny_game()
    changes = "--set", "deck.cards.9=20", "--set", "end.turn_limit=1", "--set", "turn.take=no"
    table = "Ann", bot, "-r", rules, *changes, "--deck", f"{deck} 9 9 9"
    out = golf("play", *table, stdin="auto hole\n" * 2).out
    assert out.splitlines()[-1].startswith(advice)


@pytest.mark.usefixtures("short_training")
def test_a_level_can_be_seated_in_any_letter_case_and_a_wrong_one_is_refused(golf):
    assert "expert:2 " in golf("simulate", "Expert:2", "greedy", "--games", 2, "--holes", 1).out
    for command in "simulate", "play":
        refused = golf(command, "expert:6", "greedy")
        assert (refused.status, "expert:5" in refused.err) == (2, True)
