"""The keys that published rules ask for: exchanges, passes, late setups, and the ways to snap."""

import json
from pathlib import Path

import pytest
from support import Rigged, json_lines, write

import golfcli
from golfcli.bots.expert.model import Model
from golfcli.coach.advice import ranked_moves
from golfcli.display.screen import Screen
from golfcli.engine import snapping
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import PASS
from golfcli.engine.phases import Phase
from golfcli.errors import IllegalMoveError, InputError, RuleError
from golfcli.notation.protocol import turn_message
from golfcli.positions.rebuild import position_of
from golfcli.rulefile.loader import load
from golfcli.table.prompts import page_instruction

HANDS = "AS 2S 5S 4S  6H 6D 5H 8H  9C"
EXCHANGE = ["snap.cards=never", "powers.switch.do=[exchange]"]


def cambio(*changes, stock="5D", hands=HANDS, players=2):
    return Rigged("cambio", changes, f"{hands} {stock}", players)


def test_an_exchange_can_stay_in_one_layout_and_its_cards_stay_known():
    game = cambio(*EXCHANGE, stock="JD").play("draw, discard, pick 0:1")
    assert game.legal()[:4] == ["trade 0:2", "trade 0:3", "trade 0:4", "trade 1:1"]
    game.play("trade 0:3")
    assert (game.seen(0, 0), game.seen(1, 0)) == ("5S ? ? 4S", "? ? ? ?")


def test_an_exchange_must_include_what_was_looked_at_unless_it_is_free():
    looks = "draw, discard, look 0:1, look 0:2"
    power = "powers.switch.do=[look-own, look-own, exchange]"
    assert cambio(power, stock="JD").play(f"{looks}, pick 0:1").legal() == ["trade 0:2"]
    free = cambio(power, "powers.switch.free=yes", stock="JD").play(f"{looks}, pick 1:4")
    assert len(free.legal()) == 7


def test_an_exchange_is_typed_with_two_numbers_and_is_told(golf):
    options = [word for change in EXCHANGE for word in ("--set", change)]
    arguments = "play", "Ann", "Bob", "-r", "cambio", "--deck", f"{HANDS} JD", *options
    assert "traded card 1 for card 3" in golf(*arguments, stdin="draw\ndiscard\ntrade 1 3\n").out


def test_a_pass_is_a_turn_that_gives_no_snap_and_can_be_the_last(golf):
    with pytest.raises(IllegalMoveError):
        cambio().play("pass")
    game = cambio("turn.pass=yes").play("pass")
    assert (game.hole.to_move, game.hole.phase, game.hole.turns) == (1, Phase.TURN_START, 1)
    assert game.play("knock, pass").hole.phase is Phase.OVER
    after = cambio("turn.pass=yes", "end.knock=after-turn").play("pass")
    assert after.legal() == ["knock", "pass"]
    said = golf("play", "Ann", "Bob", "-r", "4card", "--set", "turn.pass=yes", stdin="p\n").out
    assert "Ann passed." in said


def test_under_taken_up_only_a_taken_card_lies_face_up():
    game = cambio("turn.place=taken-up", "snap.cards=never").play("take")
    with pytest.raises(IllegalMoveError, match="must lie face up: swap 2 up"):
        game.play("swap 2")
    game.play("swap 2 up, draw")
    assert game.legal() == ["swap 1", "swap 2", "swap 3", "swap 4", "discard"]
    game.play("swap 1")
    assert [game.view(0).face_down(seat) for seat in (0, 1)] == [0b1101, 0b1111]


@pytest.mark.parametrize("typed", ["take 2", "take\n2"])
def test_a_number_alone_makes_the_only_swap_that_taken_up_allows(golf, typed):
    arguments = "play", "Ann", "Bob", "-r", "4card", "--set", "turn.place=taken-up"
    assert "swapped it face up for card 2" in golf(*arguments, stdin=typed).out


def test_under_as_replaced_a_card_lies_as_the_old_one_did():
    changes = ["turn.place=as-replaced", "setup.flip=1", "turn.swap_many=keep"]
    game = Rigged("4card", changes, f"{HANDS} KD QD JD").play("flip 1, flip 1, take")
    assert not any(move.endswith("up") for move in game.legal())
    game.play("swap 2, draw, swap 1, draw, with 2, swap 1")
    assert (game.view(0).face_down(0), game.view(0).face_down(1)) == (0b11110, 0b1110)
    assert (game.seen(1, 0), game.seen(0, 1)) == ("AS 9C ? ? ?", "KD ? ? ?")


def test_a_late_setup_is_made_as_each_first_turn_begins_and_never_again():
    game = Rigged("classic", ["setup.when=first-turn", "setup.peek=1", "setup.peek_where=any"])
    game.play("flip 1, flip 2, peek 6")
    assert (game.hole.to_move, game.hole.phase, game.seen(0, 1)) == (
        0,
        Phase.TURN_START,
        "? " * 5 + "?",
    )
    game.play("take, swap 3, flip 4, flip 5, peek 1, take, swap 6")
    assert (game.hole.to_move, game.hole.phase) == (0, Phase.TURN_START)


def test_a_late_flip_counts_only_its_own_cards_and_is_skipped_without_one():
    changes = "setup.when=first-turn", "setup.flip=2", "setup.peek=0", "setup.flip_where=one-column"
    traded = cambio(*changes, "snap.cards=never", stock="JD")
    traded.play("flip 1, flip 3, draw, discard, pick 0:1, trade 1:1")
    assert traded.legal() == ["flip 2", "flip 3", "flip 4"]
    assert traded.play("flip 3").hole.phase is Phase.TURN_START


@pytest.mark.parametrize(("where", "offers_it"), [("any", True), ("apart", False)])
def test_a_penalty_card_can_be_a_late_flip_only_under_any(where, offers_it):
    game = cambio("setup.when=first-turn", "setup.flip=1", f"setup.flip_where={where}")
    game.play("flip 1, draw, discard, pass, snap 1:1")
    assert ("flip 5" in game.legal()) == offers_it


def test_a_barred_card_goes_under_the_stock_unseen_and_the_record_has_the_result(golf):
    deck = "1 2 3 4 5 6 7 8 Peek Swap 0"
    arguments = "play", "Ann", "Bob", "-r", "rat-a-tat-cat", "--deck", deck, "--record", "g.jsonl"
    turn = json_lines(golf(*arguments, "--json").out)[-1]
    assert (turn["discards"], turn["moves"], turn["stock"]) == (["0"], [], 45)
    header, deal = json_lines(Path("g.jsonl").read_text())
    assert (deal["discard"], deal["stock"][-2:]) == ("0", ["Peek", "Swap"])
    deal["discard"], deal["stock"][-1] = "Swap", "0"
    with pytest.raises(InputError, match="do not let 'Swap' start the pile"):
        golfcli.Game.from_record(f"{json.dumps(header)}\n{json.dumps(deal)}")


def test_a_stock_of_barred_cards_starts_no_pile(golf):
    rules = (
        "extends: 4card\nplayers: {max: 2}\ndeck: {cards: {1: 8, 9: 3}}\nsetup: {discard_except: 9}"
    )
    arguments = "play", "Ann", "Bob", "-r", write("r.yaml", rules), "--record", "g.jsonl", "--json"
    turn = json_lines(golf(*arguments, "--deck", "1 " * 8).out)[-1]
    assert (turn["discards"], turn["legal"]) == ([], ["draw", "knock"])
    assert golf("replay", "g.jsonl").status == 0
    assert golfcli.bot("greedy", "r.yaml")(turn) == "draw"


def second_hole(first, moves):
    game = Rigged("4card", [f"setup.first={first}"], "AS AH AD AC  2S 3H 4D 5C  KS KH KD KC", 3)
    opener = game.hole.to_move
    game.play(moves).game.deal()
    return opener, game.hole.to_move


def test_the_player_after_the_closer_starts():
    moves = "draw, discard, draw, discard, knock, draw, discard, draw, discard"
    assert second_hole("left-of-closer", moves) == (0, 0)


def test_the_highest_total_starts():
    assert second_hole("highest-total", "knock, draw, discard, draw, discard") == (0, 2)


def test_no_layout_grows_past_the_most_cards(golf):
    game = cambio("layout.max_cards=5", "snap.penalty=3").play("draw, discard, snap 0:1")
    assert (game.view(0).size(0), game.view(0).stock_size()) == (5, 43)
    bob = game.view(1)
    assert page_instruction(Screen(), bob, bob.legal_moves()).endswith("A miss costs 1 card.")
    kept = Rigged("4card", ["turn.swap_many=keep", "layout.max_cards=4"], f"{HANDS} KD")
    assert kept.play("draw, with 1, swap 2").discards() == ["9C", "KD"]
    scored = golf("score", "-r", "cambio", "--set", "layout.max_cards=5", "A 2 3 4 5 6")
    assert (scored.status, "5 at most" in scored.err) == (2, True)


FIVES = "5C 2S 5S 4S  6H 6D 5H 8H  9C"


@pytest.mark.parametrize("last", ["pass", "snap 0:2"])
def test_under_again_whoever_hit_goes_on_and_then_nobody_else_is_asked(last):
    game = cambio("snap.again=yes", hands=FIVES).play("draw, discard, snap 0:1, snap 0:3")
    assert (game.hole.to_move, game.hole.phase) == (0, Phase.SNAP)
    assert game.play(last).hole.phase is Phase.TURN_START
    assert cambio("snap.again=yes").play(f"draw, discard, {last}").hole.phase is Phase.SNAP


def test_a_gift_that_may_be_kept_leaves_a_gap():
    with pytest.raises(IllegalMoveError):
        cambio().play("draw, discard, snap 1:3, pass")
    game = cambio("snap.give=may").play("draw, discard, snap 1:3, pass")
    assert (game.seen(1, 1), game.hole.phase) == ("? ? . 8H", Phase.TURN_START)


def test_a_locked_closer_can_snap_with_nothing_to_give():
    moves = "knock, draw, discard, pass"
    assert cambio().play(moves).hole.phase is Phase.OVER
    assert cambio("snap.give=may").play(f"{moves}, snap 1:3").legal() == ["pass"]


def test_a_player_whose_cards_were_all_snapped_plays_on():
    changes = "snap.give=may", "snap.once=no", "layout.rows=1", "setup.peek=0"
    game = cambio(*changes, hands="AS 2S  5H 5S  9C", stock="5D 3C")
    game.play("draw, discard, snap 1:1, pass, snap 1:2, pass, pass, pass")
    assert (game.legal(), game.play("draw").legal()) == (["draw", "knock"], ["discard"])


def test_in_a_race_anybody_who_has_yet_to_answer_may_but_not_past_a_hit():
    hands = "AS 2S 5S 4S  6H 6D 5H 8H  3S 3H 5C 3D  9C"
    game = cambio("snap.once=no", hands=hands, players=3).play("draw, discard")
    assert snapping.cut_in(game.hole, 2)
    game.play("snap 2:3")
    assert not snapping.cut_in(game.hole, 1)
    game.play("pass")
    assert (snapping.cut_in(game.hole, 2), game.hole.to_move) == (False, 0)
    in_turn = cambio("snap.order=turn").play("draw, discard")
    assert (snapping.cut_in(in_turn.hole, 1), len(legal_moves(in_turn.hole))) == (False, 9)


@pytest.mark.parametrize(
    ("parent", "change", "said"),
    [
        ("classic", "layout.max_cards=5", "but 6 are dealt"),
        ("12card", "setup.when=first-turn", "goes by the face-up cards"),
        ("two-deck", "turn.place=as-replaced", "a hole cannot be closed"),
        ("classic", "setup.discard_except=JK", "the pack has none"),
    ],
)
def test_keys_that_cannot_go_together_are_a_mistake(parent, change, said):
    with pytest.raises(RuleError, match=said):
        load(parent, [change])


def through_a_turn_message(game):
    turn = turn_message(game.view(game.hole.to_move), 0)
    return position_of(turn, game.game.variant).game


def test_a_turn_message_says_that_a_hit_was_made_and_who_has_yet_to_peek():
    game = through_a_turn_message(cambio("snap.again=yes").play("draw, discard, snap 0:3"))
    game.play(PASS)
    assert game.hole.phase is Phase.TURN_START
    late = Rigged("classic", ["setup={when: first-turn, flip: 0, peek: 1, peek_where: any}"])
    assert through_a_turn_message(late.play("peek 3")).hole.unseen_by_owner(1) == 0b111111


def options_for(game):
    view = game.view(0)
    return {each.move.text: each for each in ranked_moves(Model(view.variant), view)}


def test_advice_takes_a_discard_only_to_lay_it_as_the_rules_say():
    assert options_for(cambio("turn.place=taken-up"))["take"].then.text.endswith("up")


def test_advice_weighs_a_snap_that_needs_no_gift():
    game = cambio("snap.give=may").play("knock, draw, discard, pass")
    assert options_for(game)["snap 1:3"].margin < 100
