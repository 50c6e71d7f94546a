import json
import random
from collections import Counter
from fractions import Fraction

import pytest
from support import BUILT_INS, Rigged, scaled
from support.generated import random_rules

import golfcli
from golfcli.bots.base import play_out
from golfcli.bots.beginners import MAX_SLIP_POINTS, Casual
from golfcli.bots.greedy import Greedy
from golfcli.bots.rating import ScoringRater, rater_for
from golfcli.engine.aliases import REFEREE
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import GAP, HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import cell_at
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.rulefile.loader import load


class PlainGreedy:
    """The baseline as its description reads, with exact fractions and no short cuts."""

    def __init__(self, view):
        self.view, self.scorer = view, Scorer(view.variant)
        self.mean = Fraction(
            sum(view.variant.value[card] for card in view.deck()), len(view.deck())
        )

    def counted(self, card):
        return HIDDEN if self.view.procedure.is_redrawn[card] else card

    def layout(self, seat):
        return [self.counted(card) for card in self.view.layout(seat)]

    def card(self, move):
        return self.layout(move.owner(self.view.seat))[move.cell]

    def rating(self, layout):
        return self.scorer.score_cards(layout) + layout.count(HIDDEN) * self.mean

    def gain(self, card, cell):
        layout = self.layout(self.view.seat)
        changed = [*layout[:cell], self.counted(card), *layout[cell + 1 :]]
        return self.rating(layout) - self.rating(changed)

    def best_gain(self, card):
        cells = bits_of(self.view.swappable(self.view.seat) & ~self.view.marked_cells())
        return max(((self.gain(card, cell), -cell) for cell in cells), default=(0, 0))

    def moves(self, verb):
        """From its own seat on, so that `max` breaks ties as described."""
        view = self.view
        moves = [move for move in view.legal_moves() if move.verb is verb]
        moves = [move for move in moves if not self.is_partner(move.owner(view.seat))]
        return sorted(moves, key=lambda move: (move.owner(view.seat) - view.seat) % view.players)

    def is_partner(self, seat):
        teams = self.view.variant.rules.game.teams
        return bool(teams) and seat != self.view.seat and (seat - self.view.seat) % teams == 0

    def best_or_pass(self, verb, gain):
        best = max(self.moves(verb), key=gain, default=None)
        return best.text if best and gain(best) > 0 else "pass"

    def choose(self):
        view, legal = self.view, [move.text for move in self.view.legal_moves()]
        rivals = [seat for seat in range(view.players) if not self.is_partner(seat)]
        ratings = {seat: self.rating(self.layout(seat)) for seat in rivals}
        is_ahead = (
            HIDDEN not in self.layout(view.seat) and min(ratings.values()) == ratings[view.seat]
        )
        if "knock" in legal and (is_ahead or view.turns_taken(view.seat) >= 19):
            return "knock"
        if "draw" in legal:
            takes = "take" in legal and self.best_gain(view.top_discard())[0] >= 3
            return "take" if takes else "draw"
        if view.holding():
            gain, cell = self.best_gain(view.holding())
            return self.swap(-cell) if gain > 0 or "discard" not in legal else "discard"
        if view.phase() in (Phase.POWER, Phase.TRADING, Phase.SNAP, Phase.GIVING):
            return self.action()
        return "pass" if "knock" in legal else legal[0]

    def swap(self, cell):
        variant, card = self.view.variant, self.layout(self.view.seat)[cell]
        for move in self.moves(Verb.WITH):
            is_alike = variant.rank[self.card(move)] == variant.rank[card] and move.cell != cell
            if is_alike and card != HIDDEN and variant.value[card] > 0:
                return move.text
        plain = move_of(Verb.SWAP, cell)
        return plain.text if self.view.is_legal(plain) else f"{plain.text} up"

    def action(self):
        if looks := self.moves(Verb.LOOK):
            unseen = [move for move in looks if self.card(move) == HIDDEN]
            looks = unseen or looks * self.view.power().ends_in_trade
            return looks[0].text if looks else "pass"
        if self.moves(Verb.PICK):
            return self.best_or_pass(Verb.PICK, self.gain_by_picking)
        if trades := [move for move in self.moves(Verb.TRADE) if move.seat != self.view.seat]:
            cell = cell_at(self.view.target())
            return max(trades, key=lambda move: self.gain(self.card(move), cell)).text
        if self.moves(Verb.GIVE):
            return f"give {self.gift() + 1}"
        return self.best_or_pass(Verb.SNAP, self.gain_by_snapping)

    def gain_by_picking(self, move):
        if move.seat != self.view.seat:
            return 0
        game = self.view.sample(0)
        game.play(move)
        trades = [each for each in legal_moves(game.hole) if not self.is_partner(each.seat)]
        trades = [each for each in trades if each.seat != move.seat]
        return max((self.gain(self.card(trade), move.cell) for trade in trades), default=0)

    def gift(self):
        view, layout = self.view, self.layout(self.view.seat)
        worth = [self.mean if card == HIDDEN else view.variant.value[card] for card in layout]
        return max(bits_of(view.swappable(view.seat)), key=worth.__getitem__)

    def gain_by_snapping(self, move):
        view, card = self.view, self.card(move)
        key = view.variant.rank if view.variant.rules.snap.match == "rank" else view.variant.value
        if card == HIDDEN or key[card] != key[view.top_discard()]:
            return 0
        if not view.swappable(view.seat):
            return 0
        return self.gain(GAP, move.cell if move.seat == view.seat else self.gift())


def positions(rules, players, bot_class, holes):
    game = GameState(Variant(rules), players)
    bot, views = bot_class(game.variant), [View(game, seat) for seat in range(players)]
    for number in range(holes):
        game.start(3, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            view = views[game.hole.to_move]
            bot.start_game(view, 3, number)
            yield view, (move := bot.choose(view))
            game.play(move)


@pytest.mark.parametrize("case", [*BUILT_INS, *range(max(10, scaled(120)))])
def test_greedy_plays_as_described(case):
    rules, players = (load(case), 2) if case in BUILT_INS else random_rules(random.Random(case))
    for view, move in positions(rules, players, Greedy, scaled(5)):
        if view.turns_taken(view.seat) + (view.on_turn() == view.seat) < 30:
            assert move.text == PlainGreedy(view).choose()


def test_greedy_leaves_its_partners_cards_alone():
    for view, move in positions(load("cambio", ["game.teams=2"]), 4, Greedy, 4):
        assert move.text == PlainGreedy(view).choose()


@pytest.mark.parametrize("case", ["classic", "cambio", "4card-actions", *range(scaled(40))])
def test_a_rater_that_watches_one_layout_never_falls_behind(case):
    rules, players = (load(case), 2) if case in BUILT_INS else random_rules(random.Random(case))
    game, rng = GameState(Variant(rules), players), random.Random(1)
    referee, owner = View(game, REFEREE), View(game, 0)
    raters = {view: rater_for(game.variant) for view in (referee, owner)}

    def check():
        for view, rater in raters.items():
            assert rater.rate(view, 0) == ScoringRater(game.variant).rate(view, 0)

    game.start(1)
    for _ in range(2):
        game.deal()
        dealt = game.copy()
        while game.hole.phase is not Phase.OVER and game.hole.move_count < 80:
            check()
            game.play(rng.choice(legal_moves(game.hole)))
        check()
        game.copy_from(dealt)
        check()
        game.resample(1, 5)
        check()


@pytest.mark.parametrize(
    ("cards", "move"), [("2 2", "with 4"), ("0 0", "swap 3"), ("2 1", "swap 3")]
)
def test_greedy_swaps_out_all_of_a_rank_that_counts_against_it(cards, move):
    changes = ["setup.peek_where=nearest", "setup.peek=4", "values={13: -9, 3: -1}"]
    game = Rigged("4card-numbers", changes, f"13 13 {cards}  5 5 5 5  9  3")
    assert Greedy(game.game.variant).choose(game.play("draw").view(0)).text == move


@pytest.mark.parametrize(("card", "move"), [("7D", "pass"), ("KS", "look 0:1")])
def test_greedy_looks_at_a_card_that_it_knows_only_to_trade_it(card, move):
    game = Rigged("cambio", ["setup.peek=4"], f"AS 2S 3S 4S  5H 6H 7H 8H  9C  {card}")
    assert Greedy(game.game.variant).choose(game.play("draw,discard").view(0)).text == move


def test_greedy_knocks_on_its_20th_turn():
    game = Rigged("4card", deck="AS").play(["draw", "discard"] * 36)
    bot = Greedy(game.game.variant)
    assert bot.choose(game.view(0)) is not move_of(Verb.KNOCK)
    assert bot.choose(game.play(["draw", "discard"] * 2).view(0)) is move_of(Verb.KNOCK)


def unclosed(rules, players, bot_class, holes):
    game = GameState(Variant(rules), players)
    for number in range(holes):
        game.start(1, number)
        game.deal()
        play_out(game, bot_class(game.variant))
        if game.hole.hit_turn_limit():
            yield number


@pytest.mark.once
@pytest.mark.parametrize("bot_class", [Greedy, Casual])
@pytest.mark.parametrize("name", BUILT_INS)
def test_every_built_in_closes_at_its_smallest_and_largest_table(name, bot_class):
    rules = load(name)
    for players in rules.players.min, rules.players.max:
        assert list(unclosed(rules, players, bot_class, scaled(100))) == []


@pytest.mark.parametrize("bot_class", [Greedy, Casual])
@pytest.mark.parametrize(
    "changes",
    [
        "turn.place=either",
        "turn.place=face-down",
        "turn.place=taken-up",
        "turn={place: face-down, take: no, flip_instead: yes}",
        "turn={place: as-replaced, flip_after_discard: optional}",
        "turn.place=as-replaced; snap.cards=own",
        "turn.place=as-replaced; turn.swap_many=discard",
        "turn.place=as-replaced; powers.x={cards: [2, 3, 4, 5, 6, 7], do: trade}; setup.flip=4",
        "turn.place=face-down; end={all_face_up: no, knock: after-turn, knock_max_hidden: 1}",
    ],
)
def test_a_long_hole_is_closed_by_whatever_the_rules_allow(changes, bot_class):
    # No card is better than another, so nothing but the 30th turn gives a reason to close.
    alike = "values={" + ", ".join(f"{rank}: 0" for rank in [*range(2, 11), *"AJQK"]) + "}"
    rules = load("6card-book", [alike, "patterns=none", *changes.split("; ")])
    assert list(unclosed(rules, 2, bot_class, max(2, scaled(20)))) == []


def test_casual_makes_no_slips_on_the_way_to_the_close():
    game = Rigged("6card-book").play("flip 1, flip 2, flip 1, flip 2, draw")
    game.hole.hands[0].turns, game.hole.turns = 29, 58
    bot, moves = Casual(game.game.variant), set()
    for number in range(40):
        bot.start_game(game.view(0), 1, number)
        moves.add(bot.choose(game.view(0)).text)
    assert moves == {"swap 3"}


def test_greedy_heads_for_the_close_on_its_30th_turn_and_not_before():
    game = Rigged("6card-book", ["values.J=99"], "3S 4H 8D 2S KD AH  4C 5C 6C 7C 8C 10C  9C  JS")
    game.play("flip 1, flip 2, flip 1, flip 2, draw")
    moves = []
    for turns in 28, 29:
        game.hole.hands[0].turns, game.hole.turns = turns, 2 * turns
        moves.append(Greedy(game.game.variant).choose(game.view(0)).text)
    assert moves == ["discard", "swap 3"]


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


def test_casual_now_and_then_forgets_a_card_or_snaps_the_wrong_one():
    view = Rigged("cambio", deck="AS 2S 5S 4S  6H 6D 7H 8H  9C  5D").play("draw,discard").view(0)
    bot, moves = Casual(view.variant), Counter()
    for game in range(200):
        bot.start_game(view, 1, game)
        moves[bot.choose(view).text] += 1
    assert set(moves) == {"pass", "snap 0:1", "snap 0:2", "snap 0:3", "snap 0:4"}
    assert moves["snap 0:3"] > 150


@pytest.mark.once
@pytest.mark.parametrize("rules", ["classic", "cambio"])
@pytest.mark.parametrize(("better", "worse"), [("greedy", "casual"), ("casual", "random")])
def test_the_bots_rank_as_their_names_suggest(better, worse, rules):
    (margin,) = golfcli.simulate([worse, better], rules, games=5000, seed=1)["margins"]
    assert (margin["better"], margin["clear"]) == (better, True)
