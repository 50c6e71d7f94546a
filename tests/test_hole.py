"""Each rule of play, by name."""

import pytest
from support import DECK, WHOLE_HOLE, Rigged

import golfcli
from golfcli.bots.greedy import Greedy
from golfcli.engine.aliases import NOBODY
from golfcli.engine.phases import Phase
from golfcli.errors import IllegalMoveError, InputError

OPENING = "flip 1,flip 2,flip 1,flip 2"
FOUR = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD QD JD"
TINY_DECK = ["deck.cards={1: 4, 2: 4, 3: 4, 4: 3}", "values=none"]


def finish(rigged):
    bot = Greedy(rigged.game.variant)
    while rigged.hole.phase is not Phase.OVER:
        rigged.game.play(bot.choose(rigged.view(rigged.hole.to_move)))


def test_a_whole_hole():
    game = Rigged().play(WHOLE_HOLE)
    assert (list(game.game.settlement.scores), game.hole.closer) == ([31, 36], 0)


def test_everyone_else_gets_exactly_one_last_turn():
    game = Rigged("6card-knock", ["setup.flip=0"], players=4).play("draw,swap 1,knock")
    turns = []
    while game.hole.phase is not Phase.OVER:
        turns.append(game.hole.to_move)
        game.play("draw,swap 1")
    assert turns == [2, 3, 0]


def test_without_a_last_turn_the_hole_ends_at_once():
    assert Rigged("4card", ["end.last_turn=no"], FOUR).play("knock").hole.phase is Phase.OVER


def test_there_is_no_second_knock():
    game = Rigged("4card", deck=FOUR).play("knock")
    with pytest.raises(IllegalMoveError, match="already closed"):
        game.play("knock")


def test_only_the_first_to_turn_everything_up_is_the_closer():
    game = Rigged(changes=["setup.flip=5"]).play([f"flip {n}" for n in range(1, 6)] * 2)
    game.play("draw,swap 6,draw,swap 6")
    assert (game.hole.phase, game.hole.closer) == (Phase.OVER, 0)


def test_the_last_seat_deals_first_and_the_deal_passes():
    game, dealers = Rigged(players=3), []
    for _ in range(4):
        dealers.append((game.hole.dealer, game.hole.to_move))
        finish(game)
        game.game.deal()
    assert dealers == [(2, 0), (0, 1), (1, 2), (2, 0)]


def test_a_draw_from_an_empty_stock_reshuffles_all_but_the_top_discard():
    game = Rigged(changes=TINY_DECK, deck="1 1 1 1 2 2  2 2 3 3 3 3  4 4 4").play(OPENING)
    game.play("draw,swap 1,draw,swap 1")
    assert (game.hole.cards.stock_size(), game.discards()) == (0, ["4", "1", "2"])
    game.play("draw")
    assert (game.hole.cards.stock_size(), game.discards()) == (1, ["2"])


def test_an_empty_stock_can_end_the_hole_with_no_closer():
    game = Rigged(changes=[*TINY_DECK, "deck.empty=end"], deck="1").play(OPENING)
    game.play("draw,swap 1,draw,swap 1")
    assert (game.hole.phase, game.hole.closer, game.hole.hit_turn_limit()) == (
        Phase.OVER,
        NOBODY,
        False,
    )


def test_the_turn_limit_ends_a_hole_with_no_closer():
    game = Rigged(changes=["end.turn_limit=2"]).play(OPENING).play("draw,swap 1," * 3 + "draw")
    assert game.hole.phase is not Phase.OVER
    assert (game.play("swap 1").hole.phase, game.hole.closer) == (Phase.OVER, NOBODY)


def test_a_game_that_would_never_end_stops_at_1000_holes():
    game = Rigged(
        "4card", ["game={holes: none, limit: 10000}", "hole.lowest=-99", "end.last_turn=no"], FOUR
    )
    while not game.play("knock").scorecard.over:
        game.game.deal()
    assert (game.scorecard.holes_played, game.scorecard.stopped_at_max_holes()) == (1000, True)


def test_deals_each_sets_the_number_of_holes():
    assert Rigged("two-deck", players=3).scorecard.planned_holes == 6


@pytest.mark.parametrize(
    ("where", "cells"), [("any", [2, 3, 4, 5, 6]), ("one-column", [4]), ("apart", [2, 3, 5, 6])]
)
def test_where_the_second_opening_card_may_be(where, cells):
    game = Rigged(changes=[f"setup.flip_where={where}"]).play("flip 1")
    assert game.legal() == [f"flip {cell}" for cell in cells]


def test_nearest_peeks_go_along_the_bottom_row_and_are_private():
    game = Rigged("4card", ["setup.peek=3"], FOUR)
    assert (game.seen(0, 0), game.seen(1, 0)) == ("AS ? 3S 4S", "? ? ? ?")


def test_each_player_flips_and_then_peeks_at_unseen_cards():
    game = Rigged(changes=["setup={flip: 1, peek: 2, peek_where: any}"]).play("flip 1,peek 2")
    assert game.legal() == ["peek 3", "peek 4", "peek 5", "peek 6"]
    assert (game.play("peek 6").hole.to_move, game.seen(0, 0)) == (1, "3S QH ? ? ? AH")


@pytest.mark.parametrize(
    ("first", "moves", "seat"),
    [
        ("highest-showing", "flip 1,flip 4,flip 1,flip 2", 1),
        ("highest-showing", "flip 2,flip 6,flip 1,flip 4", 0),
        ("last-closer", "flip 1,flip 4,flip 1,flip 2", 1),
        ("matches-discard", "flip 1,flip 2,flip 1,flip 2", 0),
        ("matches-discard", "flip 1,flip 2,flip 1,flip 5", 1),
    ],
)
def test_who_starts(first, moves, seat):
    game = Rigged(changes=[f"setup.first={first}"], deck=DECK.replace("9C", "8S"))
    assert game.play(moves).hole.to_move == seat


def test_the_last_closer_starts_the_next_hole():
    game = Rigged("4card", ["setup.first=last-closer"], FOUR).play("knock,draw,discard")
    game.game.deal()
    assert (game.hole.dealer, game.hole.to_move) == (0, 0)


@pytest.mark.parametrize(
    ("rule", "flips", "expected"),
    [
        ("never", 5, ["draw", "take"]),
        ("optional", 4, ["flip 5", "flip 6", "pass"]),
        ("always", 5, ["flip 6"]),
        ("unless-last", 4, ["flip 5", "flip 6"]),
        ("unless-last", 5, ["flip 6", "pass"]),
    ],
)
def test_the_flip_after_a_discard(rule, flips, expected):
    game = Rigged(changes=[f"turn.flip_after_discard={rule}", f"setup.flip={flips}"])
    game.play([f"flip {n + 1}" for n in range(flips)] * 2).play("draw,discard")
    assert game.legal() == expected


def test_a_taken_card_must_be_swapped_in():
    with pytest.raises(IllegalMoveError, match="must swap"):
        Rigged().play(f"{OPENING},take,discard")


def test_a_flip_instead_is_the_whole_turn():
    assert Rigged(changes=["turn.flip_instead=yes"]).play(f"{OPENING},flip 3").hole.to_move == 1


def test_face_down_a_drawn_card_is_private_and_a_taken_one_is_known():
    game = Rigged("4card", deck=FOUR).play("draw,swap 1,take,swap 2")
    assert (game.seen(1, 0), game.seen(0, 1), game.view(0).face_down(1)) == (
        "? ? ? ?",
        "? AS ? ?",
        15,
    )
    assert game.play("take,swap 2 up").view(1).face_down(0) == 0b1101


def test_locked_cards_cannot_be_swapped_so_nothing_can_be_taken():
    changes = ["turn.lock_face_up=yes", "end.reveal=before-last-turn"]
    assert Rigged("4card", changes, FOUR).play("knock").legal() == ["draw"]


def test_cards_can_be_revealed_before_the_last_turn():
    game = Rigged("4card", ["end.reveal=before-last-turn"], FOUR).play("knock")
    assert game.seen(1, 1) == "5H 6H 7H 8H"


def test_a_knock_after_the_turn_is_offered_only_while_it_is_allowed():
    changes = ["end={knock: after-turn, knock_max_hidden: 3}"]
    game = Rigged("6card-knock", changes).play(f"{OPENING},draw,swap 1")
    assert game.hole.to_move == 1
    assert game.play("draw,swap 3").legal() == ["knock", "pass"]
    assert game.play("knock,draw,swap 3").hole.phase is Phase.OVER


def test_a_removed_column_goes_on_top_of_the_discard():
    deck = "7 1 2 3 7 1 2 3 9 4 5 6  0 0 1 1 2 2 3 3 4 4 5 5  7"
    game = Rigged("12card", deck=deck).play("flip 1,flip 5,flip 1,flip 2,take,swap 9")
    assert (game.discards(), game.seen(1, 0)) == (["9", "7", "7", "7"], ". ? ? ? . ? ? ? . ? ? ?")


def test_too_many_players_for_the_deck_are_refused_with_the_fix():
    with pytest.raises(InputError, match=r"deck\.packs to 2"):
        golfcli.Game({"extends": "four-turns", "layout": {"rows": 3, "columns": 3}}, players=6)


@pytest.mark.parametrize(("first", "seat"), [("dealer", 2), ("last-winner", 0)])
def test_who_starts_the_first_hole(first, seat):
    assert Rigged("4card", [f"setup.first={first}"], players=3).hole.to_move == seat


def test_the_last_winner_starts_the_next_hole():
    game = Rigged("4card", ["setup.first=last-winner", "end.last_turn=no"], FOUR).play("knock")
    game.game.deal()
    assert (game.hole.dealer, game.hole.to_move) == (0, 0)


def test_with_no_first_discard_that_card_is_the_first_drawn():
    game = Rigged("4card", ["setup.discard=no"], FOUR)
    assert (game.discards(), game.play("draw,discard").discards()) == ([], ["9C"])


def test_either_lays_a_stock_card_up_or_down():
    game = Rigged("4card", ["turn.place=either"], FOUR).play("draw,swap 1 up,draw,swap 1")
    assert (game.seen(1, 0), game.seen(0, 1)) == ("KD ? ? ?", "? ? ? ?")


def test_a_knock_is_allowed_from_its_turn_on():
    game = Rigged("4card", ["end.knock_from_turn=2"], FOUR).play("draw,discard")
    assert "knock" not in game.legal()
    assert "knock" in game.play("draw,discard").legal()


def test_each_layout_is_revealed_after_its_own_last_turn():
    game = Rigged("4card", ["end.reveal=after-own-turn"], players=3).play("knock")
    assert [game.view(0).face_down(seat) for seat in range(3)] == [0, 15, 15]
    game.play("draw,discard")
    assert [game.view(0).face_down(seat) for seat in range(3)] == [0, 0, 15]
