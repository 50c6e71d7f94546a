"""What keeps a person oriented at a terminal: marks, pace, reminders and the guided hole."""

import json
import re
import time
from pathlib import Path

import pytest
from support import BUILT_INS, DECK, json_lines
from support.terminal import Terminal

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.expert import training
from golfcli.display.screen import Screen
from golfcli.engine.variant import Variant
from golfcli.progress import Reporter
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.once


def test_the_opening_screen_has_values_patterns_and_an_offer_to_a_newcomer_alone():
    for is_first in True, False:
        with Terminal("play", "-r", "classic", "--seed", 1) as terminal:
            text = terminal.wait_for("(flip N)>")
        assert ("2 is -2" in text, "Pair: same rank" in text) == (True, True)
        assert ("golf play --learn" in text) == is_first


@pytest.mark.parametrize(("locale", "mark"), [("C.UTF-8", "»(.*?)«"), ("C", r">( \w\w)<")])
def test_only_the_cards_that_just_changed_are_marked(locale, mark):
    with Terminal("play", "Ann", "Bob", "--deck", DECK, LC_ALL=locale) as terminal:
        terminal.wait_for("Ann (flip N)>")
        text = terminal.type("1 2\r1 2\rtake 3\rd\r6", "Bob drew")
        assert [card.strip()[0] for card in re.findall(mark, text)] == ["9", "4"]
        assert terminal.raw.isascii() == (locale == "C")


def test_a_large_terminal_has_the_scorecard_beside_large_cards(golf):
    arguments = "play", "--players", 4, "--seed", 1, "--pace", 0
    with Terminal(*arguments, rows=40, columns=120) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("auto hole", "next hole")
        text = terminal.type("", "Hole 2 of 9")
    assert re.search(r"You: shows 0 .*┊ Hole +1 +Total", text)
    assert "╭──1──╮" in text
    assert len(json.loads(golf("score", "--json", stdin=text).out)["layouts"]) == 4


@pytest.mark.parametrize(("rules", "players"), [("9card", 2), ("9card", 4), ("12card", 8)])
def test_a_hint_leaves_the_board_on_the_screen(golf, rules, players):
    with Terminal("play", "-r", rules, "--players", players, "--seed", 1) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("auto\rauto\rd", "discard)>")
        text = terminal.type("hint", "Best: " if players == 8 else "Loses")
        assert (terminal.scrollback.strip(), text.startswith("Hole 1")) == ("", True)
        assert "(swap N, discard)>" in terminal.wait_for("help  rules")
        assert "hand" in text
    assert (
        len(json.loads(golf("score", "-r", rules, "--json", stdin=text).out)["layouts"]) == players
    )


def test_each_bots_turn_waits_until_a_key_skips_them_all():
    with Terminal("play", "--players", 4, "--seed", 1, "--pace", 60) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("1 2", "(draw, take)>")
        text = terminal.type("take 3", "greedy 1 is playing. Any key skips.")
        assert ("You took" in text, "greedy 1 drew" in text) == (True, False)
        terminal.child.send(" ")
        text = terminal.wait_for("You (draw, take)>", seconds=25)
        assert re.search("greedy 3 (drew|took)", text)


def test_a_pipe_is_never_paced(golf, monkeypatch):
    monkeypatch.setattr("golfcli.table.fronts.keyboard.read_key", None)
    assert "Game over" in golf("play", "--holes", 1, "--pace", 60, stdin="auto hole").out


def test_a_bots_turn_shows_nobodys_private_cards():
    deck = "AS 2S 3S 4S  KC QC JC 10C  5H 6H 7H 8H  9C  KD QD JD"
    arguments = "Ann", "greedy", "Bob", "-r", "4card", "--deck", deck, "--pace", 60
    with Terminal("play", *arguments, rows=4) as terminal:
        terminal.wait_for("Ann, press Enter>")
        terminal.type("", "Ann (draw")
        assert "3♠" in terminal.scrollback
        terminal.type("d", "Ann (swap")
        text = terminal.type("1", "greedy is playing") + terminal.scrollback
        assert not any(card in text for card in ("3♠", "K♦", "7♥", "J♣"))


@pytest.mark.parametrize("style", [[], ["--plain"]])
@pytest.mark.parametrize("command", [["play"], ["host", "--guests", 0, "--port", 0]])
def test_only_enter_shows_the_next_persons_cards(command, style):
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD QD JD"
    with Terminal(*command, "Ann", "Bob", "-r", "4card", "--deck", deck, *style) as terminal:
        terminal.wait_for("Pass the keyboard to Ann")
        terminal.type("", "Ann to play" if style else "Ann (draw")
        terminal.type("take 1", "Pass the keyboard to Bob")
        for text in "undo", "y":
            terminal.type(text, f"'{text}' was not played")
        terminal.child.send("quit\r")
        assert terminal.exit_status() == 0
    assert not re.search("7♥|7H|(7|seven) of hearts", terminal.raw)


def test_a_doubled_d_keeps_the_card_and_a_later_one_discards_it():
    with Terminal("play", "Ann", "Bob", "--deck", DECK) as terminal:
        terminal.wait_for("Ann (flip N)>")
        assert "You hold 4♦" in terminal.type("1 2\r1 2\rd\rd", "you still hold it")
        time.sleep(1)
        terminal.type("d", "Ann (flip N, pass)>")


@pytest.mark.parametrize("style", [[], ["--plain"]])
def test_the_end_of_a_game_offers_a_rematch(golf, style):
    with Terminal("play", "--holes", 1, "--seed", 1, *style) as terminal:
        terminal.wait_for("Flip 2 cards")
        terminal.type("auto hole", "review or rematch")
        terminal.type("rematch\rquit", "The game is saved")
        assert terminal.exit_status() == 0
    assert [game["over"] for game in json.loads(golf("games", "--json").out)] == [False, True]


def test_a_warning_about_a_name_outlives_the_first_screen():
    with Terminal("play", "9card") as terminal:
        assert "--rules 9card" in terminal.wait_for("9card (flip N)>")


@pytest.mark.usefixtures("untrained")
@pytest.mark.parametrize("rules", BUILT_INS)
def test_every_rule_set_has_a_guided_hole(golf, rules):
    arguments = "play", "--learn", "-r", rules, "--seed", 1, "--record", "g.jsonl"
    out = golf(*arguments, stdin="auto\n" * 4 + "auto hole").out
    assert out.index("Welcome to Golf") < out.index("The expert's choice is")
    assert out.count("That was the guided hole") == 1
    assert json_lines(Path("g.jsonl").read_text())[-1]["event"] == "end"


def test_the_guide_explains_each_step_while_the_expert_learns():
    with Terminal("play", "--learn", "--set", "values.K=1", "--seed", 1) as terminal:
        assert "2 is -2" in terminal.wait_for("Enter for the table>")
        terminal.type("", "You start by turning some up")
        text = terminal.type("1 2", "A turn starts with a new card")
        move = re.search(r"(?:guess|choice) is to (draw|take)", text)[1]
        assert "A turn starts" not in terminal.type(move, "You (swap N")


def test_what_is_learned_in_the_background_is_not_learned_again(monkeypatch):
    variant = Variant(load("4card", ["layout.rows=1"]))
    learner = BackgroundLearner(variant, 2, Reporter())
    learner.start()
    meanwhile, is_rough = learner.model_at_hand()
    assert (is_rough, any(meanwhile.weights())) == (True, True)
    monkeypatch.setattr(training, "Learner", None)
    assert learner.model().weights() != meanwhile.weights()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
def test_the_learner_does_not_outlive_the_game():
    with Terminal("play", "--set", "values.K=1") as terminal:
        terminal.wait_for("(flip N)>")
        pid = terminal.child.pid
        (learner,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        terminal.child.send("quit\r")
        assert terminal.exit_status() == 0
    assert not Path("/proc", learner).exists()


def test_the_hand_over_shows_the_public_table_and_the_card_that_was_thrown():
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD"
    with Terminal("play", "Ann", "Bob", "-r", "4card", "--deck", deck) as terminal:
        assert "--memory" in terminal.wait_for("Ann, press Enter>")
        text = terminal.type("\rd\r1", "Bob, press Enter>")
    assert ("swapped it for card 1 (A♠)" in text, "│ A♠│ pile" in text) == (True, True)
    assert not re.search("K♦|3♠|7♥", text)


@pytest.mark.parametrize(("rules", "players"), [("6card", 2), ("6card", 4), ("9card", 3)])
def test_large_cards_stay_large_when_the_hole_ends(rules, players):
    arguments = "play", "-r", rules, "--players", players, "--seed", 1
    with Terminal(*arguments, rows=40, columns=120) as terminal:
        assert "╭──1──╮" in terminal.wait_for("(flip N)>")
        text = terminal.type("auto hole", "next hole")
    assert (bool(re.search("──1──|━━1━━", text)), "Total" in text) == (True, True)


@pytest.mark.parametrize("players", [2, 3])
def test_a_small_screen_has_all_of_cambios_powers(players):
    with Terminal("play", "-r", "cambio", "--players", players, "--seed", 1) as terminal:
        terminal.wait_for("(draw")
        text = " ".join(terminal.type("d", "You hold").split())
    assert ("Discard black K" in text, "type rules" in text) == (True, False)


def test_no_word_or_command_is_broken_at_the_edge_of_the_screen():
    name = "Annabelle-the-second"
    with Terminal("play", name, "Bob", "--resume") as terminal:
        assert terminal.exit_status() == 2
    assert ("\n'golf games' lists" in terminal.text, len(terminal.text.split("\n")[0]) < 80) == (
        True,
        True,
    )
    screen = Screen()
    screen.is_terminal, screen.console.width = True, 30
    lines = screen.wrapped("You can begin by typing 'trade 2 Bob 3' now.")
    assert [line.plain.strip() for line in lines][1] == "'trade 2 Bob 3' now."


def test_plain_breaks_no_word_but_leaves_a_command_to_be_copied_whole():
    with Terminal("play", "-r", "cambio", "--seed", 3, "--plain", rows=50) as terminal:
        terminal.wait_for("You:")
        terminal.type("d\rposition", "--holding")
    lines = terminal.raw.split("\r\n")
    assert [line.split()[0] for line in lines if len(line) > 80 and "hint" not in line] == []
    assert any("golf hint" in line and "--holding" in line for line in lines)
    assert "cards (d)." in terminal.text


@pytest.mark.usefixtures("untrained")
def test_a_guided_hole_points_to_classic_only_if_no_rules_were_chosen(golf):
    for rules, points in ([], True), (["-r", "6card"], False):
        out = golf("play", "--learn", *rules, "--seed", 1, stdin="auto hole").out
        assert ("--rules classic', where pairs cancel" in out) == points


@pytest.mark.parametrize("command", [["play"], ["host", "--guests", 0, "--port", 0]])
def test_y_is_a_rematch_everywhere(golf, command):
    arguments = *command, "Ann", "greedy", "--holes", 1
    assert golf(*arguments, stdin="auto hole\ny\nauto hole\n").out.count("Game over") == 2
    with Terminal(*arguments, "--pace", 0) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("auto hole", "or Enter to leave>")
        terminal.type("y", "(flip N)>")
