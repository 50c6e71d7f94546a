"""Powers, claims and snaps: each rule of play, by name."""

import pytest
from support import Rigged

from golfcli.engine.aliases import NOBODY, ONLOOKER
from golfcli.engine.phases import Phase
from golfcli.errors import IllegalMoveError

HANDS = "AS 2S 3S 4S  5H 6H 7H 8H  9C"
NO_SNAP = "snap.cards=never"
FACE_UP = ["setup.flip=1", "setup.peek=0"]


def cambio(stock, *changes):
    return Rigged("cambio", changes, f"{HANDS}  {stock}")


def with_steps(steps, *changes, stock="7D"):
    return cambio(stock, NO_SNAP, f"powers.peek.do=[{steps}]", *changes)


def cabo(stock="1", *changes):
    deck = f"5 5 9 5  2 3 4 6  0  {stock}"
    return Rigged("4card-numbers", ["setup.peek=0", *changes], deck)


def places(verb, seat, cells="1234"):
    return [f"{verb} {seat}:{cell}" for cell in cells]


@pytest.mark.parametrize(
    ("step", "legal"),
    [
        ("look-own", places("look", 0)),
        ("look-other", places("look", 1)),
        ("look-any", places("look", 0) + places("look", 1)),
        ("trade", places("pick", 0)),
        ("trade-any", places("pick", 0) + places("pick", 1)),
        ("draw", ["draw"]),
    ],
)
def test_what_each_step_offers(step, legal):
    assert sorted(with_steps(step).play("draw,discard").legal()) == sorted([*legal, "pass"])


def test_a_look_shows_the_card_to_the_looker_alone():
    game = with_steps("look-other").play("draw,discard,look 1:2")
    assert [game.seen(viewer, 1) for viewer in (0, 1, ONLOOKER)] == [
        "? 6H ? ?",
        "? ? 7H 8H",
        "? ? ? ?",
    ]


def test_a_power_looks_at_a_card_once():
    game = with_steps("look-own, look-own").play("draw,discard,look 0:2")
    assert game.legal() == ["pass", *places("look", 0, "134")]


def test_a_pass_ends_the_whole_power():
    assert with_steps("look-own, trade").play("draw,discard,pass").hole.to_move == 1


def test_a_step_with_no_target_is_skipped():
    game = with_steps("look-own, look-other", "setup={flip: 3, peek: 0}")
    game.play([f"flip {cell}" for cell in "123123"]).play("take,swap 4 up,take,swap 1 up")
    assert game.play("draw,discard").legal() == ["pass", "look 1:4"]


def test_a_traded_card_keeps_its_facing_and_who_knows_it():
    game = with_steps("trade", "setup.flip=1").play("flip 1,flip 1")
    game.play("draw,discard,pick 0:3,trade 1:1")
    assert (game.seen(0, 0), game.seen(0, 1)) == ("AS ? 5H 4S", "3S ? ? ?")
    assert game.seen(1, 1) == "? ? 7H 8H"
    assert [game.view(0).face_down(seat) for seat in (0, 1)] == [0b1010, 0b1111]


def test_a_trade_must_include_what_was_looked_at():
    game = cambio("KS").play("draw,discard,look 0:2,look 1:3")
    assert game.legal() == ["pass", "pick 0:2"]
    assert game.play("pick 0:2").legal() == ["trade 1:3"]


def test_any_trade_may_be_between_two_opponents():
    game = Rigged("cambio", ["powers.switch.do=trade-any"], f"2C 3C 4C 5C {HANDS} JD", players=3)
    assert game.play("draw,discard,pick 1:1").legal() == places("trade", 0) + places("trade", 2)


@pytest.mark.parametrize(("source", "fires"), [("stock", False), ("any-discard", True)])
def test_a_card_swapped_out_fires_only_where_the_rules_say(source, fires):
    game = cambio("2D", NO_SNAP, f"turn.powers_from={source}", "powers.peek.cards=[A]")
    assert (game.play("draw,swap 1").hole.phase is Phase.POWER) == fires


def test_a_turn_with_a_power_has_no_flip():
    changes = "turn.flip_after_discard=always", NO_SNAP
    assert cambio("2D", *changes).play("draw,discard").legal()[0] == "flip 1"
    assert cambio("7D", *changes).play("draw,discard,pass").hole.to_move == 1


@pytest.mark.parametrize(
    ("stock", "moves", "legal"),
    [
        ("2D 3D", "draw,discard", ["draw", "pass"]),
        ("2D 3D", "draw,discard,draw,discard", ["draw", "take", "knock"]),
        ("2D 3D", "draw,swap 1", ["draw", "take", "knock"]),
        ("9D 3D", "draw,discard", ["pass", *places("look", 1)]),
    ],
)
def test_drawing_again(stock, moves, legal):
    game = with_steps("draw, draw", stock=f"7D {stock}").play("draw,discard")
    assert game.play(moves).legal() == legal


def test_a_locked_closer_is_out_of_reach():
    assert cambio("9D").play("knock,draw,discard").legal() == ["pass", *places("snap", 1)]
    unlocked = cambio("9D", "end.lock_closer=no").play("knock,draw,discard")
    assert unlocked.legal() == ["pass", *places("look", 0)]


def test_a_right_claim_sheds_the_marked_cards_first():
    game = Rigged("4card", ["turn.swap_many=keep"], "5S 5H 9S 5D  2C 3C 4C 6C  KD  AS")
    game.play("draw,with 4,with 1,swap 2")
    assert (game.seen(0, 0), game.discards()) == (". AS 9S .", ["KD", "5D", "5S", "5H"])


@pytest.mark.parametrize(
    ("rule", "own", "public", "top"),
    [("keep", "5 ? 9 ? 1", "5 ? 9 ? ?", "0"), ("discard", "5 ? 9 ?", "5 ? 9 ?", "1")],
)
def test_a_wrong_claim_shows_the_cards_and_leaves_them(rule, own, public, top):
    game = cabo("1", f"turn.swap_many={rule}").play("draw,with 1,swap 3")
    assert (game.seen(0, 0), game.seen(1, 0), game.discards()[-1]) == (own, public, top)
    assert game.view(0).face_down(0) == (1 << len(own.split())) - 1


def test_a_card_discarded_after_a_wrong_claim_fires_no_power():
    assert cabo("7", "turn.swap_many=discard").play("draw,with 1,swap 3").hole.to_move == 1


def test_a_kept_card_fills_the_lowest_gap():
    game = cabo("1 2 3").play("draw,with 2,with 4,swap 1,draw,discard,draw,with 1,swap 3")
    assert game.seen(0, 0) == "1 3 9 ."


def test_snaps_are_asked_for_in_order_from_the_mover():
    game = Rigged("cambio", deck=f"2C 3C 4C 5C {HANDS} 2D 3D", players=3)
    game.play("draw,discard,pass,pass,pass,draw,discard")
    asked = []
    while game.hole.phase is Phase.SNAP:
        asked.append(game.hole.to_move)
        game.play("pass")
    assert (asked, game.hole.to_move) == ([1, 2, 0], 2)


def test_a_knock_offers_no_snap():
    assert cambio("2D").play("knock").hole.phase is Phase.TURN_START


def test_a_hit_leaves_a_gap_and_ends_the_chance():
    game = cambio("3D").play("draw,discard,snap 0:3")
    assert (game.seen(1, 0), game.discards()) == ("? ? . ?", ["9C", "3D", "3S"])
    assert game.hole.phase is Phase.TURN_START


def test_without_once_the_same_player_is_asked_again():
    game = cambio("3D", "snap.once=no").play("draw,discard,snap 0:3")
    assert (game.hole.phase, game.hole.to_move) == (Phase.SNAP, 0)


def test_a_snap_by_value():
    game = cambio("2D", "snap.match=value", "values.4=2").play("draw,discard,snap 0:4")
    assert game.seen(0, 0) == "? ? 3S ."


def test_a_hit_on_anothers_card_is_paid_with_ones_own():
    game = cambio("5D").play("draw,discard,snap 1:1")
    assert game.legal() == [f"give {cell}" for cell in "1234"]
    game.play("give 4")
    assert (game.seen(0, 0), game.seen(0, 1), game.seen(1, 1)) == (
        "? ? 3S .",
        "4S ? ? ?",
        "? ? 7H 8H",
    )


@pytest.mark.parametrize("penalty", [0, 1, 2])
def test_a_miss_is_shown_and_costs_cards_that_nobody_sees(penalty):
    game = cambio("5D", f"snap.penalty={penalty}").play("draw,discard,snap 0:1")
    assert game.seen(0, 0) == "AS ? 3S 4S" + " ?" * penalty
    assert (game.seen(1, 0)[:2], game.hole.phase, game.hole.to_move) == ("AS", Phase.SNAP, 1)


def test_a_layout_stops_growing_at_sixteen_cards():
    game = cambio("5D 5S", "snap.penalty=4", "layout={rows: 3, columns: 5}", "powers=none")
    game.play("draw,swap 2,snap 0:1")
    assert game.view(0).size(0) == 16


def test_snapping_ones_last_card_ends_and_closes_the_hole():
    changes = ["layout={rows: 1, columns: 2}", "snap.once=no"]
    game = Rigged("cambio", changes, "5S 6S  3S 3H  9C  3D").play("draw,discard,pass,snap 1:1")
    assert game.hole.closer == NOBODY
    game.play("snap 1:2")
    assert (game.hole.phase, game.hole.closer) == (Phase.OVER, 1)
    assert list(game.game.settlement.scores) == [11, 0]


def test_an_extra_card_counts_its_value_and_is_in_no_pattern():
    changes = ["snap.cards=own", "setup.flip=0", "layout.columns=2", "end.turn_limit=1"]
    changes += ["patterns.pair.shape=any", "patterns.pair.size=2", "turn.flip_after_discard=never"]
    game = Rigged("classic", changes, f"{HANDS}  QD 4H QS")
    game.play("draw,discard,snap 0:1,pass,draw,discard,pass,pass")
    assert game.game.settlement.scores[0] == 1 - 2 + 3 + 4 + 4


def test_power_cards_are_redrawn_from_the_dealers_left():
    deck = "Peek 1 1 Swap  Draw2 2 2 2  9  0  Swap 3 4 5"
    game = Rigged("4card-actions", ["setup.peek=0", "end.last_turn=no"], deck)
    game.play("draw,discard,knock")
    assert (game.seen(0, 0), game.seen(0, 1)) == ("3 1 1 4", "5 2 2 2")


@pytest.mark.parametrize(
    ("changes", "moves", "reason"),
    [
        ([], "draw,discard,look 1:1", "one of your own cards"),
        ([], "draw,discard,look 0:5", "there is no card 5"),
        ([], "draw,discard,pick 0:1", "look at a card, or pass"),
        (FACE_UP, "flip 1,flip 1,draw,discard,look 0:1", "already face up"),
        (["powers.peek.do=trade"], "draw,discard,pick 0:1,trade 0:2", "two players' layouts"),
        (["powers.peek.do=trade"], "draw,discard,pick 0:1,pass", "now trade it"),
        (["snap.cards=own"], "draw,swap 1,snap 1:1", "only your own cards"),
        ([], "knock,draw,swap 1,snap 0:1", "closer's cards are locked"),
        ([*FACE_UP, "turn.lock_face_up=yes"], "flip 1,flip 1,draw,swap 2,snap 1:1", "lock face-up"),
        ([], "draw,with 1", "one card for one"),
        (["turn.swap_many=keep"], "draw,with 1,discard", "you must swap"),
        (["turn.swap_many=keep"], "draw,with 1,swap 1", "already marked"),
        (["turn.swap_many=keep"], "draw,with 1,with 2,with 3,with 4", "last unmarked card"),
        (["turn.take=no"], "take", "nobody take the discard"),
        (["turn.take_except=9"], "take", "nobody take that card"),
        (["setup.discard=no"], "take", "pile is empty"),
        (["end.knock_from_turn=2"], "knock", "from your turn 2 on"),
        (["setup={flip: 2, flip_where: one-per-row}"], "flip 1,flip 2", "different rows"),
        (["setup={flip: 1, flip_where: [1, 2]}"], "flip 3", "among cards 1 and 2"),
        (["setup.peek_where=[1, 2, 4]"], "peek 3", "among cards 1, 2 and 4"),
    ],
)
def test_the_reason_for_a_refusal(changes, moves, reason):
    *legal, refused = moves.split(",")
    game = cambio("7D", *changes).play(legal)
    assert refused not in game.legal()
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(refused)
