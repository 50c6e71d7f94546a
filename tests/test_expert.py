"""What the expert believes and how it searches, whatever it has learned."""

import random
from statistics import NormalDist, fmean

import pytest
from support import BUILT_INS, SEVENS, Rigged, scaled
from support.generated import CASES, rules_for
from support.models import advice, random_model

from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.cache import learned_model
from golfcli.bots.expert.endgame import risk_matters
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.stakes import chance_below, closers_change
from golfcli.engine.bits import COMPILED, bits_of, has
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.game import GameState
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

SOME_CASES = CASES[: len(BUILT_INS) + 60 : 1 if COMPILED else 10]


def losses_of(game, model=None):
    return {move: option.loss for move, option in advice(game, model).items()}


def views_of_a_hole(case):
    """The mover's view at each of the first moves of a hole that is played at random."""
    (rules, players), rng = rules_for(case), random.Random(3)
    game = GameState(Variant(rules), players)
    views = [View(game, seat) for seat in range(players)]
    game.start(3)
    game.deal()
    while game.hole.phase is not Phase.OVER and game.hole.move_count < (90 if COMPILED else 14):
        view = views[game.hole.to_move]
        yield view
        game.play(rng.choice(view.legal_moves()))


@pytest.mark.parametrize("case", SOME_CASES)
def test_what_a_judge_remembers_changes_no_value(case):
    model = random_model(Variant(rules_for(case)[0]))
    used = None
    for view in views_of_a_hole(case):
        used, fresh = used or Judge(model, view), Judge(model, view)
        assert used.weigh(view) is fresh.weigh(view)
        count = len(fresh.moves)
        assert list(used.values[:count]) == pytest.approx(list(fresh.values[:count]))


@pytest.mark.parametrize("name", BUILT_INS[:: 1 if COMPILED else 9])
def test_the_search_short_cuts_change_no_choice_and_hardly_any_value(name):
    variant = Variant(load(name))
    model, game, errors = learned_model(variant, 2, Reporter()), GameState(variant, 2), [0]
    hasty, thorough = (Judge(model, View(game, 0)) for _ in range(2))
    for number in range(scaled(10)):
        game.start(1, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            view = View(game, game.hole.to_move)
            hasty.read(view)
            best = thorough.weigh(view)
            assert hasty.choose() is best
            if view.phase() is Phase.TURN_START and not variant.procedure.swaps_many:
                errors.append(abs(error_in_a_draw(thorough)))
            game.play(best)
    assert max(errors) < 0.15 * model.kinds.scale
    assert fmean(errors) < 0.03 * model.kinds.scale


def error_in_a_draw(judge):
    """Against trying every kind of card in every cell."""
    search, kinds, own = judge.search, judge.endings.model.kinds, judge.table.own
    verbs = [Verb.SWAP, Verb.SWAP_UP][: 1 + judge.table.view.procedure.may_swap_up(True)]
    cells = [cell for cell in bits_of(own.swappable()) if search.is_worth_trying(cell)]
    error = 0
    for kind in range(FIRST_CARD, kinds.count):
        card, discarded = kinds.example[kind], search.discarding(kind)
        swaps = [search.swapping(card, v, cell, 0, False, True) for v in verbs for cell in cells]
        gap = min(discarded, search.keeping[kind]) - min(discarded, *swaps)
        error += judge.table.odds.stock.chances[kind] * gap
    return error


def test_with_one_card_left_to_turn_any_draw_can_put_off_the_close():
    """A discard forces the flip, and so a close that doubles the score."""
    deck = "1 1 1 1 2 2 2 2 3 3 3 3  0 0 0 0 -1 -1 -1 -1 -2 -2 -2 -2  12"
    game = Rigged("12card", ["setup={flip: 11, first: left-of-dealer}"], deck)
    game.play([f"flip {cell}" for cell in range(1, 12)] * 2)
    judge = believed(game, 0)
    judge.weigh(game.view(0))
    assert error_in_a_draw(judge) == pytest.approx(0)


def test_a_judge_notices_a_close_though_no_card_has_moved():
    game = Rigged("6card-knock").play("flip 1,flip 2,flip 1,flip 2")
    model, view = random_model(game.game.variant), game.view(0)
    used, fresh = Judge(model, view), Judge(model, view)
    used.weigh(view)
    game.hole.closer = 1
    used.weigh(view)
    fresh.weigh(view)
    assert list(used.values[:2]) == list(fresh.values[:2])


@pytest.mark.parametrize("case", SOME_CASES)
def test_a_card_tried_in_a_cell_is_worth_the_same_as_the_whole_table_with_it(case):
    model, rng = random_model(Variant(rules_for(case)[0])), random.Random(4)
    for view in views_of_a_hole(case):
        judge = Judge(model, view)
        endings = judge.endings
        endings.read(view, 0.0)
        for cell in bits_of(view.swappable(view.seat))[: scaled(20)]:
            card = rng.choice([*filter(None, view.layout(view.seat)), *view.deck()[:1]])
            card, is_unseen = max(card, view.deck()[0]), rng.random() < 0.5
            face_down = judge.search.face_down_after(Verb.SWAP, cell)
            endings.focus(cell, face_down, False)
            tried = endings.with_card(card, is_unseen, HIDDEN)
            judge.table.lay(cell, card, has(face_down, cell), False, is_unseen)
            judge.table.own_now()
            layouts = judge.table.own, judge.table.layouts[view.seat]
            matched = [[each.is_matched(at) for at in range(each.size)] for each in layouts]
            whole = endings.as_imagined(HIDDEN)
            # Among overlapping matches that score the same, the scorer may choose another.
            if matched[0] == matched[1] or not model.features.marks_matches:
                assert tried == pytest.approx(whole)


@pytest.mark.parametrize(
    ("held", "worse", "better"),
    [("QC", "swap 2", "discard"), ("QC", "swap 1", "swap 2"), ("3C", "swap 3", "swap 2")],
)
@pytest.mark.parametrize("noise", [0.3, 1, 3])
def test_where_nothing_cancels_no_weights_favour_a_plainly_wrong_swap(held, worse, better, noise):
    game = Rigged(changes=["setup.flip=3"], deck=f"AH 8S 4S KH QD 9C  3H 4D 5H 8D 6S 5D  JH {held}")
    game.play(["flip 1", "flip 2", "flip 3"] * 2).play("draw")
    losses = losses_of(game, random_model(game.game.variant, noise))
    assert losses[worse] > losses[better] + 0.3


def test_moves_that_the_rules_cannot_tell_apart_lose_the_same():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 4,flip 1,flip 2,draw")
    losses = losses_of(game, random_model(game.game.variant))
    assert [losses[f"swap {cell}"] for cell in (3, 5, 6)] == pytest.approx([losses["swap 2"]] * 3)
    assert losses["swap 1"] != pytest.approx(losses["swap 2"])


@pytest.mark.parametrize("rules", ["6card", "6card-knock"])
@pytest.mark.parametrize("closer", ["none", "{if_not_lowest: {multiply: 2}}"])
def test_whatever_was_learned_a_last_turn_ranks_swaps_by_the_score_that_they_leave(rules, closer):
    changes = ["end.knock=instead-of-turn", "setup.flip=5", f"closer={closer}"]
    game = Rigged(rules, changes, deck="5S 5H 5D 4S 4H 4D  7C KC 3C 9C 6C 8C  AH")
    game.play([f"flip {cell}" for cell in range(1, 6)] * 2).play("knock,take")
    losses = losses_of(game, random_model(game.game.variant, 1))
    del losses["swap 6"]
    assert list(losses) == ["swap 2", "swap 4", "swap 1", "swap 5", "swap 3"]
    assert losses["swap 3"] - losses["swap 2"] >= 10 - 3 - 1e-9


def believed(game, seat):
    judge = Judge(Model(game.game.variant), game.view(seat))
    judge.endings.read(game.view(seat), 0.0)
    return judge


def odds_of(game, seat, card):
    judge = believed(game, seat)
    kind = judge.endings.model.kinds.of_card[game.game.variant.pack.by_name[card]]
    return judge.table.odds.stock.chances[kind]


def test_the_odds_count_the_layouts_and_the_whole_pile():
    game = Rigged("classic", deck=SEVENS).play("flip 1,flip 2,flip 1,flip 2")
    assert odds_of(game, 0, "7S") == pytest.approx(2 / 47)
    game.play("draw,discard,pass")
    assert [odds_of(game, 1, card) for card in ("JS", "7S")] == pytest.approx([3 / 46, 2 / 46])


def test_on_a_last_turn_the_odds_count_the_own_card_in_hand():
    game = Rigged("classic", ["end.knock=instead-of-turn"], SEVENS)
    game.play("flip 1,flip 2,flip 1,flip 2,knock,draw")
    assert [odds_of(game, seat, "JS") for seat in (0, 1)] == pytest.approx([4 / 47, 3 / 46])


def test_after_a_reshuffle_the_stock_is_the_old_pile_and_the_hidden_cards_are_not():
    changes = ["deck.cards={1: 5, 9: 4}", "layout={rows: 1, columns: 3}", "setup.flip=1"]
    game = Rigged("6card", changes, "9 1 1  1 1 1  9  9 9").play("flip 1,flip 1")
    game.play(["draw", "discard", "pass"] * 3)
    assert game.view(1).reshuffles() == 1
    assert odds_of(game, 1, "9") == 1
    assert list(believed(game, 1).table.own.worth) == [1, 1, 1]


def test_a_card_that_another_kept_unseen_makes_low_cards_scarcer():
    def odds_after(move):
        game = Rigged("4card", ["setup.peek=0"], "5S 5H 6S 6H  8S 8H 9S 9H  7S  5D")
        game.play(["draw", move])
        return [odds_of(game, 1, card) for card in ("AS", "9S")]

    (low, high), (low_if_kept, high_if_kept) = odds_after("discard"), odds_after("swap 1")
    assert low_if_kept < low == pytest.approx(4 / 50) == high < high_if_kept


@pytest.mark.parametrize(
    ("rules", "drawn", "move", "kept_over", "most"),
    [
        ("4card", "3D", "discard", ["?", "?", "3D", "3D"], 2),
        ("4card", "KD", "swap 3", ["?", "?", "6S", "6S"], 3.5),
        ("4card", "3D", "swap 1", ["?"] * 4, 7),
        ("cambio", "7D", "discard", ["?"] * 4, 7),
    ],
)
def test_what_a_player_throws_away_tells_on_the_cards_that_they_know(
    rules, drawn, move, kept_over, most
):
    game = Rigged(rules, deck=f"5S 5H 6S 6H  8S 8H 9S 9H  7S  {drawn}").play(["draw", move])
    cards = [game.view(1).kept_over(0, cell) for cell in range(4)]
    assert game.game.variant.pack.spell(cards) == kept_over
    worth = believed(game, 1).table.as_read[0].worth
    assert most - 2 < worth[3] < most
    assert worth[1] > 5


# The bottom row is known: a queen and a 5 against two aces.
CAMBIO = "3S 4S QS 5S  6S 6H AS AH  8D"


@pytest.mark.parametrize(
    ("deck", "moves", "best"),
    [
        (f"{CAMBIO} JH", "draw", "discard"),
        (f"{CAMBIO} JH", "draw,discard", "pick 0:3"),
        (f"{CAMBIO} 7H", "draw,discard", "look 0:1"),
        (f"{CAMBIO} 5H", "draw,discard", "snap 0:4"),
        (f"{CAMBIO} 4H", "draw,discard", "pass"),
        (
            f"{CAMBIO} 9H 2H JD",
            "draw,discard,look 1:3,pass,pass,draw,swap 1,pass,pass,draw,discard,pick 0:3",
            "trade 1:3",
        ),
        (
            f"{CAMBIO} 9H 2H AD",
            "draw,discard,look 1:3,pass,pass,draw,swap 1,pass,pass,draw,discard",
            "snap 1:3",
        ),
        (
            f"{CAMBIO} 9H 2H AD",
            "draw,discard,look 1:3,pass,pass,draw,swap 1,pass,pass,draw,discard,snap 1:3",
            "give 3",
        ),
    ],
)
def test_powers_and_snaps_are_used_for_what_they_gain(deck, moves, best):
    assert next(iter(advice(Rigged("cambio", deck=deck).play(moves)))) == best


def test_a_claim_is_worth_all_the_cards_that_it_sheds():
    game = Rigged("4card-numbers", deck="9 9 1 1  2 2 3 3  4  5")
    losses = losses_of(game.play("peek 1,peek 2,peek 1,peek 2,draw"))
    assert (losses["with 1"], losses["with 2"]) == (0, 0)
    assert losses["swap 1"] == pytest.approx(9, abs=1.5)
    assert losses["with 3"] > losses["swap 1"]


def last_turn(hole, totals):
    """Taking the 3 ties the hole. A draw is worse on average, but may be an ace or a 2."""
    changes = ["end.reveal=before-last-turn", "turn.place=face-up", "game.holes=2"]
    game = Rigged("4card", changes, "4S 4H 4D 3C  KS 5H 5D AC  4C").play("knock")
    game.scorecard.holes_played = hole - 1
    game.scorecard.totals[0], game.scorecard.totals[1] = totals
    return game


@pytest.mark.parametrize(
    ("hole", "totals", "move"),
    [(2, (20, 22), "draw"), (2, (22, 20), "take"), (1, (20, 22), "take"), (2, (20, 90), "take")],
)
def test_it_gambles_only_when_that_can_still_win_the_game(hole, totals, move):
    game = last_turn(hole, totals)
    assert Expert(Model(game.game.variant)).choose(game.view(1)).text == move
    options = advice(game)
    assert (options["take"].loss, options["draw"].is_for_game) == (0, move == "draw")
    assert ("best for winning the game, as it gambles" in options["draw"].reason) == (
        move == "draw"
    )


@pytest.mark.parametrize(
    ("change", "moves", "matters"),
    [
        ("setup.flip=3", "flip 1,flip 2,flip 3," * 2, False),
        ("setup.flip=4", "flip 1,flip 2,flip 3,flip 4," * 2, True),
        ("end.turn_limit=3", "flip 1,flip 2," * 2, True),
        ("end.knock=instead-of-turn", "flip 1,flip 2," * 2 + "knock", True),
    ],
)
def test_risk_is_weighed_only_near_the_end_of_the_last_hole(change, moves, matters):
    game = Rigged("classic", ["game.holes=1", change]).play(moves.rstrip(","))
    assert risk_matters(believed(game, game.hole.to_move).table) == matters


@pytest.mark.parametrize("ending", ["game.holes=1", "game.limit=10"])
def test_ahead_on_the_last_hole_it_plays_safe(ending):
    changes = ["end.reveal=before-last-turn", "turn.place=face-up", ending]
    game = Rigged("4card", changes, "5S 5H 5D 5C  KS 4H 4D 3C  7C").play("knock")
    options = advice(game)
    assert options["draw"].loss == 0 < options["take"].loss
    assert options["take"].reason.endswith("as it plays safe")


@pytest.mark.parametrize("gap", [-3, -1.5, -0.4, 0, 1, 2])
def test_the_curve_is_close_to_the_normal_distribution(gap):
    assert chance_below(0, 2 * gap, 2) == pytest.approx(NormalDist().cdf(gap), abs=0.01)


@pytest.mark.parametrize(
    ("closer", "score", "rival", "change"),
    [
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 5, 30, -10),
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 30, 5, 4),
        ("{if_lowest: {add: -10}, if_not_lowest: {add: 4}}", 5, 5, -3),
        ("{if_lowest: {set: 0}}", 7.5, 30, -7.5),
        ("{if_not_lowest: {multiply: 3, add: 1}}", 12.5, 5, 26),
        ("{if_not_lowest: {multiply: 3}}", -2, -20, 0),
        ("{if_not_lowest: {add: 10}, tie: not-lowest}", 5, 5, 10),
        ("{if_not_lowest: {add: 10}, tie: lowest}", 5, 5, 0),
    ],
)
def test_what_the_closer_stands_to_get(closer, score, rival, change):
    payoffs = Variant(load("6card", [f"closer={closer}"])).payoffs
    assert closers_change(payoffs, score, rival, 0, 0, 1) == pytest.approx(change, abs=0.01)


@pytest.mark.parametrize(
    ("change", "stake"), [("closer.if_not_lowest.add=20", 20), ("hole.lowest=-10", 20)]
)
def test_on_a_last_turn_getting_under_the_closer_is_worth_its_stake(change, stake):
    changes = ["end.reveal=before-last-turn", "turn.place=face-up", change]
    game = Rigged("4card", changes, "5S 5H 5D 5C  KS 6H 6D 3C  AS").play("knock,take")
    losses = losses_of(game)
    # Against the closer's 20, these leave 16 and 23.
    assert (losses["swap 1"], losses["swap 4"]) == pytest.approx((0, 7 + stake), abs=0.05)


def test_a_higher_card_may_be_swapped_in_where_that_is_the_only_way_to_close():
    changes = ["setup={flip: 5, flip_where: [1, 2, 3, 4, 5], peek: 1, peek_where: any}"]
    changes += ["turn.flip_after_discard=never", "closer.if_lowest.add=-20"]
    game = Rigged(changes=changes, deck="A A A 3 3 3  K K K K Q Q  J 9")
    game.play([*(f"flip {cell}" for cell in range(1, 6)), "peek 6"] * 2)
    drawing = advice(game)["draw"].margin
    best = next(iter(advice(game.play("draw")).values()))
    assert (best.move.text, drawing < best.margin) == ("swap 6", True)
