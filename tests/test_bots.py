import json
import random
from fractions import Fraction

import pytest
from support import BUILT_INS, Rigged, scaled
from support.generated import random_rules

import golfcli
from golfcli.bots.casual import MAX_SLIP_POINTS, Casual
from golfcli.bots.greedy import Greedy
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.rulefile.loader import load


class PlainGreedy:
    """The baseline as its description reads, with exact fractions and no short cuts."""

    def __init__(self, view):
        self.view, self.scorer = view, Scorer(view.variant)
        self.mean = Fraction(sum(view.variant.value[card] for card in view.deck), len(view.deck))

    def rating(self, layout):
        return self.scorer.score_cards(layout) + layout.count(HIDDEN) * self.mean

    def gain(self, card, cell):
        layout = self.view.layout(self.view.seat)
        return self.rating(layout) - self.rating([*layout[:cell], card, *layout[cell + 1 :]])

    def best_gain(self, card):
        cells = bits_of(self.view.swappable(self.view.seat))
        return max(((self.gain(card, cell), -cell) for cell in cells), default=(0, 0))

    def choose(self):
        view, legal = self.view, [move.text for move in self.view.legal_moves()]
        ratings = [self.rating(view.layout(seat)) for seat in range(view.players)]
        is_ahead = HIDDEN not in view.layout(view.seat) and min(ratings) == ratings[view.seat]
        if "knock" in legal and (is_ahead or view.turns_taken(view.seat) >= 19):
            return "knock"
        if "draw" in legal:
            takes = "take" in legal and self.best_gain(view.top_discard())[0] >= 3
            return "take" if takes else "draw"
        if view.holding():
            gain, cell = self.best_gain(view.holding())
            return f"swap {1 - cell}" if gain > 0 or "discard" not in legal else "discard"
        return "pass" if "knock" in legal else legal[0]


def positions(rules, players, bot_class, holes):
    game = GameState(Variant(rules), players)
    bot = bot_class(game.variant)
    for number in range(holes):
        game.start(3, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            view = View(game, game.hole.to_move)
            bot.start_game(view, 3, number)
            yield view, (move := bot.choose(view))
            game.play(move)


@pytest.mark.parametrize("case", [*BUILT_INS, *range(scaled(40))])
def test_greedy_plays_as_described(case):
    rules, players = (load(case), 2) if case in BUILT_INS else random_rules(random.Random(case))
    for view, move in positions(rules, players, Greedy, scaled(5)):
        assert move.text == PlainGreedy(view).choose()


def test_greedy_knocks_on_its_20th_turn():
    game = Rigged("4card", deck="AS").play(["draw", "discard"] * 36)
    bot = Greedy(game.game.variant)
    assert bot.choose(game.view(0)) is not move_of(Verb.KNOCK)
    assert bot.choose(game.play(["draw", "discard"] * 2).view(0)) is move_of(Verb.KNOCK)


@pytest.mark.once
def test_greedy_has_its_known_mean_under_classic(golf):
    result = json.loads(
        golf("simulate", "-r", "classic", "--games", 5000, "--seed", 1, "--json").out
    )
    assert result["players"][0]["score_per_hole"]["mean"] == pytest.approx(9.65, abs=0.12)


def test_casual_slips_now_and_then_but_never_by_much():
    slips = []
    for view, move in positions(load("classic"), 2, Casual, max(10, scaled(100))):
        if view.holding():
            plain = PlainGreedy(view)
            made = 0 if move.verb is Verb.DISCARD else plain.gain(view.holding(), move.cell)
            slips.append(max(0, plain.best_gain(view.holding())[0]) - made)
    assert 0 < max(slips) <= MAX_SLIP_POINTS
    assert slips.count(0) > 0.7 * len(slips)


@pytest.mark.once
@pytest.mark.parametrize(("better", "worse"), [("greedy", "casual"), ("casual", "random")])
def test_the_bots_rank_as_their_names_suggest(better, worse):
    (margin,) = golfcli.simulate([worse, better], "classic", games=2000, seed=1)["margins"]
    assert (margin["better"], margin["clear"]) == (better, True)
