"""`golf hint`, and the `position` command that writes one."""

import json
import re
import shlex

import pytest
from support import BUILT_INS, SEVENS, json_lines, scaled, write
from support.generated import CASES, random_positions, rules_for
from support.models import random_model
from support.terminal import Terminal

from golfcli.coach.plans import Planner
from golfcli.engine.rules import LABELS
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.notation.protocol import turn_message
from golfcli.notation.rules import rules_data
from golfcli.positions.rebuild import position_of
from golfcli.positions.typed import TypedPosition, can_be_written, read_position, written
from golfcli.rulefile.arguments import rule_arguments
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("untrained")
PAIR = "-r classic 'Me: 9 3 K / ? 3 ?' 'Bob: 5 8 ? / ? ? ?' --discards 9H"


@pytest.fixture
def advice(golf):
    def call(line, stdin=""):
        result = golf("hint", "--json", *shlex.split(line), stdin=stdin)
        assert result.status == 0, result.err
        return json.loads(result.out)["moves"]

    return call


def test_the_best_move_with_its_whole_turn(advice):
    take, draw = advice(PAIR)
    assert take == {
        "move": "take",
        "loss": 0.0,
        "equal": True,
        "why": "pairs your 9",
        "turn": "take the 9 and swap it for card 4",
    }
    # These gain about two points or more in place of the 9, or pair it.
    assert (draw["turn"], draw["loss"] > 5) == ("draw, hoping for A to 7, 9 or K", True)


def test_on_a_last_turn_each_loss_is_the_points_left_on_the_table(advice):
    moves = advice("'9 3 K / ? 4 Q' 'Bob: A 8 5 / A 8 5' -r 6card --closer bob --holding A")
    losses = {each["move"]: each["loss"] for each in moves}
    assert [losses[f"swap {cell}"] for cell in (3, 6, 1, 5, 2)] == [0, 0, 1, 6, 7]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-r 4card '? ? / (Q) (2)' --holding A", "swap the ace for card 3"),
        (
            "-r classic 'A 2 ? / A ? ?' --holding Q --set turn.flip_after_discard=never",
            "discard the queen",
        ),
        (
            "'A 2 ? / ? ? ?' --holding Q --set turn.flip_after_discard=always",
            "discard the queen and flip card 3",
        ),
        (
            "-r 4card '(A) (A) / (Q) (2)' --discards 2 --set end.knock=after-turn",
            "take the 2, swap it for card 3 and knock",
        ),
        ("'? ? ? / ? ? ?' --discards 5", "flip card 1"),
        ("-r 4card '? ? / ? ?' --set setup.peek_where=any", "peek at card 1"),
        ("-r 12card '-2 . 12 ? / ? . ? ? / ? . ? ?' --holding -1", "swap the minus 1 for card 3"),
    ],
)
def test_whole_turns_in_words(advice, line, words):
    assert advice(line)[0]["turn"] == words


def test_the_table_is_printed_with_no_suit_that_was_not_typed(golf):
    result = golf("hint", "-r", "classic", "9 3 KS / ? 3 ?", "--discards", "9", "--players", 3)
    assert "| 9 |[ 3 ]| KS|" in result.out
    assert "| 9 | pile" in result.out
    assert "take the 9 and swap it for card 4  best   pairs your 9" in result.out
    assert "Player 2 and Player 3, whose cards are taken as unseen" in result.err


@pytest.mark.parametrize(
    "text",
    [
        "Me: 9 3 K / ? 3 ?\nBob: 5 8 ? / ? ? ?",
        "\ufeff9,3,k,?,3,?\r\n\r\n5, 8, ?, ?, ?, ?\r\n",
        "Mary Jane : nine of clubs 3♠ king/face down three ?\n\tJack:5 8 ?/? ? ?".encode("utf-16"),
    ],
)
def test_layouts_on_stdin(advice, text):
    assert advice("-r classic --discards 9H", stdin=text) == advice(PAIR)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("'9 9 ? / 9 ? ?' '9 3 ? / ? ? ?' --discards 9", "the 9 appears 5 times"),
        ("'9S 3 ? / ? ? ?' --holding 9S", "the 9 of spades appears 2 times"),
        (
            "'3 4 ? ? ? ?' 'Bob: 3 4 5 6 7 ?' --closer Bob --holding 2",
            "Bob cannot have closed with 1",
        ),
        ("'3 4 ? ? ? ?' 'Bob: 3 4 5 6 7 8' --holding 2", "Bob: every card is face up"),
        ("'3 4 5 6 7 8' 'Bob: 3 4 5 6 7 8' --closer Bob --holding 2", "closed before Bob"),
        ("'Me: 3 4 5 6 7 8' --closer Me --holding 2", "Me closed the hole, and so has no more"),
        (
            "'3 4 ? ? ? ?' 'Bob: 3 4 5 6 7 8' --closer Bob --holding 2 --set end.last_turn=no",
            "no last turn",
        ),
        (
            "-r two-deck 'Me: 3 4 ? ? ? ?' 'Bob: 3 4 5 6 7 8' --closer Bob --holding 2",
            "Me: a card is face down",
        ),
        (
            "-r 6card-knock '3 4 ? ? ? ?' 'Bob: 3 4 ? ? ? ?' --closer Bob --holding 2 "
            "--set end.knock_max_hidden=3",
            "with 4 cards",
        ),
        ("'3 4 ? ? ? ?' --closer Bo --holding 2", "'Bo' is not among You and Player 2"),
        ("'3 4 ? ? ? ?'", "Give --discards"),
        ("'3 ? ? ? ? ?' --holding 2", "too few cards are face up"),
        ("'3 4 5 ? ? ?' --holding 2 --turns 0", "too many cards are face up"),
        ("'3 4 5 ? ? ?' --holding 2 --turns 1,3", "cannot have had 1 and 3"),
        ("'3 4 5 ? ? ?' --holding 2 --turns 100", "over after 100 turns"),
        ("'3 4 (5) ? ? ?' --holding 2", "card 3 cannot have been seen face down"),
        (
            "-r four-turns '? ? (3) (4)' 'Bob: ? ? (5) ?' --holding 2",
            "Bob: no other player can have seen",
        ),
        ("-r 4card '? (kept) (3) (4)' --holding 2", "your own face-down card"),
        ("'3 4 . ? ? ?' --holding 2", "removes none"),
        ("-r 12card '3 4 . ? ? ? ? ? ? ? ? ?' --holding 2", "could have removed card 3"),
        (
            "-r 12card '3 ? ? ? 3 ? ? ? 3 ? ? ?' --holding 2",
            "cards 1, 5 and 9 would have been removed",
        ),
        ("-r 6card-alt 'Q 4 ? ? ? ?' --holding 2", "the suit of the queen matters"),
        ("'3 4 ? ? ? ?' --discards JK", "has no jokers"),
        ("'3 4 ? ? ? ?' --discards '? 5'", "only a layout can have '?'"),
        ("'3 4 ? ? ? ?' --holding '2 3'", "expected one card"),
        ("'3 4 ? / ? ?' --holding 2", "found rows of 3 and 2"),
        ("3 4 K", "in one pair of quotes"),
        ("'Ann 3 4 ? ? ? ?' --holding 2", "'Ann' is not a card"),
        ("'a: 3 4 ? ? ? ?' 'A: 3 4 ? ? ? ?' --holding 2", "two layouts are called"),
        ("'3 4 ? ? ? ?' --holding 2 --players 9", "players.max=9"),
        ("'3 4 ? ? ? ?' --holding 2 --hole 10", "no hole 10"),
        ("'3 4 ? ? ? ?' --holding 2 --totals 5", "each of the 2 players"),
        ("'3 4 ? ? ? ?' --holding 2 --totals 5,60 --set game.limit=50", "60 has ended the game"),
        ("'3 4 ? ? ? ?' --discards 2 --phase after-turn", "never reach the phase after-turn"),
        ("--holding 2", "there is no position"),
    ],
)
def test_a_position_that_cannot_arise_is_refused_with_its_cause(golf, line, cause):
    result = golf("hint", "-r", "classic", *shlex.split(line))
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("layouts", "discards", "turns"),
    [
        (["3 4 ? ? ? ?", "5 6 ? ? ? ?"], "2", [0, 0]),
        (["3 4 ? ? ? ?", "5 6 7 8 9 ?"], "2", [2, 3]),
        (["3 4 5 6 ? ?", "5 6 ? ? ? ?"], "2", [2, 2]),
        (["3 4 ? ? ? ?", "5 6 ? ? ? ?"], "2 J J Q Q K K", [3, 3]),
    ],
)
def test_turns_are_the_fewest_that_the_cards_need(layouts, discards, turns):
    view = read_position(TypedPosition(layouts, discards=discards), Variant(load("6card"))).view
    assert turn_message(view, 0)["turns"] == turns


@pytest.mark.parametrize(
    ("where", "other", "seen"),
    [("nearest", "? ? ? ?", [3, 4]), ("any", "? ? ? ?", [1, 2]), ("any", "? ? ? (seen)", [1, 4])],
)
def test_other_players_have_seen_their_opening_cards(where, other, seen):
    variant = Variant(load("4card", [f"setup.peek_where={where}"]))
    view = read_position(TypedPosition(["? ? (3) (4)", other], holding="2"), variant).view
    assert [each["cell"] for each in turn_message(view, 0)["seen"] if each["seat"] == 1] == seen


def last_turn_message(golf, moves):
    played = golf("play", "Ann", "Bob", "-r", "classic", "--deck", SEVENS, "--json", stdin=moves)
    return json_lines(played.out)[-1]


@pytest.mark.parametrize("moves", ["1", "1 2\n1 2", "1 2\n1 2\nd", "1 2\n1 2\nt", "1 2\n1 2\nd\nd"])
def test_a_message_with_only_the_first_releases_keys_will_do(golf, advice, moves):
    turn = last_turn_message(golf, moves)
    first = "type legal hole layouts face_up discards stock holding closer totals moves"
    short = json.dumps({key: turn[key] for key in first.split()}, indent=1)
    assert advice("-r classic", stdin=short) == advice("-r classic", stdin=json.dumps(turn))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"type": "score"}, '"type": "turn"'),
        ({"layouts": "7S"}, "'layouts' has '7S' where a list belongs"),
        ({"layouts": [["?"] * 4] * 2}, "Are those the game's rules?"),
        ({"face_up": [[True] * 6] * 2}, "cell 3 does not agree"),
        ({"seat": 2}, "'seat' must be from 0 to 1"),
        ({"seat": True}, "where a whole number belongs"),
        ({"seat": 1}, "it is seat 0's move"),
        ({"stock": 40}, "leave 39 cards"),
        ({"legal": ["knock"]}, "these rules allow draw and take"),
        ({"holding": "2C"}, "leave 38 cards"),
        ({"holding": "2C", "stock": 38}, "needs no card in hand"),
        ({"phase": "over"}, "the hole is over"),
        ({"totals": [0]}, "each of the 2 players"),
        ({"moves": [{"seat": 0, "move": "dance"}]}, "'dance' in 'moves'"),
        ({"reshuffles": [["2C"]]}, "'reshuffles'"),
    ],
)
def test_a_faulty_message_is_refused_with_its_key(golf, changes, cause):
    result = golf(
        "hint", "-r", "classic", stdin=json.dumps(last_turn_message(golf, "1 2\n1 2") | changes)
    )
    assert (result.status, cause in result.err) == (2, True), result.err


def test_a_message_goes_alone(golf):
    turn = json.dumps(last_turn_message(golf, ""))
    assert "Drop --holding" in golf("hint", "--holding", 3, stdin=turn).err
    assert "one turn message and no more" in golf("hint", stdin=f"{turn}\n{turn}").err


@pytest.mark.parametrize("case", CASES)
def test_a_turn_message_holds_all_that_its_seat_knows(case):
    for number, game in enumerate(random_positions(case, max(8, scaled(60)))):
        view = View(game, number % game.players)
        turn = turn_message(view, 0)
        again = position_of(json.loads(json.dumps(turn)), game.variant, seed=number).view
        assert turn_message(again, 0) == turn
        assert again.legal_moves() == view.legal_moves()
        assert again.unseen(0) == view.unseen(0)


def from_seat(view, move):
    return re.sub(r"\d+(?=:)", lambda seat: str((int(seat[0]) - view.seat) % view.players), move)


@pytest.mark.parametrize("case", CASES[: len(BUILT_INS) + scaled(20)])
@pytest.mark.once
def test_a_written_position_gets_the_advice_of_the_real_one(case):
    model = None
    for game in random_positions(case, max(4, scaled(40))):
        model = model or random_model(game.variant)
        view, seats = View(game, game.hole.to_move), range(game.players)
        if not can_be_written(view) or view.reshuffles():
            continue
        typed = written(view, [f"P{seat}" for seat in seats], [view.layout(seat) for seat in seats])
        real, read = (
            {each["move"]: each["loss"] for each in Planner(model, each_view).hints()}
            for each_view in (view, read_position(typed, game.variant).view)
        )
        if not view.procedure.has_actions:
            assert read == pytest.approx(real, abs=0.011), typed
        else:
            # Words cannot say who has looked at what, and count the seats from the asker's.
            assert sorted(read) == sorted(from_seat(view, move) for move in real), typed


@pytest.mark.usefixtures("untrained")
@pytest.mark.parametrize("case", CASES[: len(BUILT_INS) + scaled(20) : 2])
@pytest.mark.once
def test_any_rules_can_be_written_as_options(golf, case):
    rules = rules_for(case)[0]
    shown = json.loads(golf("rules", "show", "--json", *rule_arguments(rules)).out)
    assert load(shown, [{key: getattr(rules, key) for key in LABELS}]) == load(
        json.loads(json.dumps(rules_data(rules)))
    )


def test_position_prints_a_command_that_needs_no_rule_file(golf, advice):
    house = write("elsewhere/house.yaml", "extends: 4card\nvalues: {K: 0}")
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD QD JD"
    moves = "take 1\ndraw\nswap 2\ndraw\nposition"
    out = golf("play", "-r", house, "--deck", deck, "--", "-Ann", "B'ob", stdin=moves).out
    words = shlex.split(out.splitlines()[-1])
    assert words == [
        *("golf", "hint", "-r", "4card", "--set", "values={K: 0}"),
        *("--discards", "AS 6H", "--holding", "QD", "--turns", "1", "--"),
        *("-Ann: (9C) ? / (3S) (4S)", "B'ob: ? (kept) / ? ?"),
    ]
    assert advice(shlex.join(words[2:]))[0]["move"] == "discard"


def test_position_keeps_the_secrets_of_a_game_from_memory(golf):
    moves = "draw\ndiscard\nposition"
    out = golf(
        "play", "-r", "4card", "--deck", "AS 2S 3S 4S", "--seed", 1, "--memory", stdin=moves
    ).out
    assert "'You: ? ? / ? ?'" in out


def test_p_still_means_pass(golf):
    assert "first flip your opening cards" in golf("play", stdin="p").err


@pytest.mark.once
def test_on_a_terminal_it_asks_and_offers_the_answers_again_for_correcting():
    with Terminal("hint", "-r", "classic", rows=50) as terminal:
        terminal.wait_for("Your layout>")
        terminal.type("9 3 K / ? 3", "found rows of 3 and 2")
        terminal.type(" ?", "Player 2's layout")
        terminal.type("Bob: 9 9 ? / 9 ? ?\r\r9H\r\r", "The 9 appears 5 times")
        terminal.type("\r\x15Bob: 5 8 ? / ? ? ?\r\r\r\r", "take the 9 and swap it for card 4")
        terminal.wait_for("Go on to your next turn?")
        terminal.type("", "")
        assert terminal.exit_status() == 0


@pytest.mark.once
def test_on_a_terminal_it_asks_for_the_rules_and_follows_the_turn():
    with Terminal("hint", rows=120) as terminal:
        terminal.wait_for("Rules, or Enter for 6card>")
        terminal.type("clasic", "Did you mean 'classic'?")
        terminal.type("\x15classic", "Your layout>")
        terminal.type("9 3 K / ? 3 ?\rBob: 9 ? ? / 9 ? ?\r\r9 QH\r\r", "What did you draw?")
        terminal.type("9", "The 9 appears 5 times")
        terminal.type("\x15A", "swap the ace for card 1")
        terminal.wait_for("Go on to your next turn?")
        terminal.type("y", "Your layout> You: A 3 K / ? 3 ?")
        terminal.type("\r\r", "Discard pile, top last> 9 QH 9")


@pytest.mark.once
def test_on_a_terminal_it_asks_what_a_flip_showed():
    with Terminal("hint", "-r", "classic", rows=120) as terminal:
        terminal.wait_for("Your layout>")
        terminal.type("? ? ? / ? ? ?\r\r\r", "What is card 1?")
        terminal.type("7", "shows 7")
        terminal.wait_for("What is card 2?")
        terminal.type("", "")
        assert terminal.exit_status() == 0


def test_like_moves_share_a_row(golf):
    table = "Me: ? ? / (8) (2)", "Bob: ? ? / ? ?", "Cy: ? ? / ? ?"
    out = golf("hint", "-r", "cambio", *table, "--discards", "3", "--phase", "snap").out
    rows = [re.split("  +", line)[0] for line in out[out.index("Move ") :].splitlines()[1:]]
    assert rows == ["do not snap", "snap Bob's card 1, or 9 like it", "snap card 3 or 4"]


def test_moves_within_the_error_are_equal_and_the_lowest_layout_is_first(advice, golf):
    line = "-r 6card 'Q J 3 / 4 ? ?' 'Bob: 5 8 ? / ? ? ?' --discards 9 --holding A"
    assert [each["equal"] for each in advice(line)] == [True] * 2 + [False] * 5
    assert golf("hint", *shlex.split(line)).out.count("about equal") == 2


@pytest.mark.usefixtures("untrained")
def test_a_card_kept_over_a_low_one_is_taken_to_be_low(golf):
    def knocking(theirs):
        arguments = "hint", "-r", "4card", "(3) (3) / (3) (3)", theirs, "--discards", "9", "--json"
        moves = json.loads(golf(*arguments).out)["moves"]
        return next(each["why"] for each in moves if each["move"] == "knock")

    assert "too early" in knocking("? ? / ? ?")
    low = "(Kept over two) (kept over 2) / (seen over 2H) (seen over 2)"
    assert knocking(low) == "closes before Player 2 can gain more"
    refused = golf("hint", "-r", "4card", "? ? / (3) (3)", "(kept over JK) ? / ? ?")
    assert (refused.status, "kept over 'JK', which this deck lacks" in refused.err) == (2, True)
