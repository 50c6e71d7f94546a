"""`golf play` in a real pseudo-terminal."""

import json
import re
import signal

import pytest
from support import DECK, SEVENS, WHOLE_HOLE
from support.terminal import Terminal

pytestmark = pytest.mark.once
SECRETS = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD QD JD"


def test_a_whole_hole_ends_with_the_card_on_the_screen():
    with Terminal("play", "Ann", "Bob", "--holes", 1, "--deck", DECK) as terminal:
        terminal.wait_for("Ann (flip N)>")
        terminal.type("\r".join(WHOLE_HOLE[:-2]), "LAST TURN")
        terminal.type("d\r6", "or Enter to leave>")
        terminal.type("", "'golf stats' shows")
        assert (terminal.exit_status(), "Ann won with 31" in terminal.text) == (0, True)


def test_a_bad_move_says_why_and_asks_again():
    with Terminal("play", "--seed", 1) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("9", "your cards are 1 to 6")
        assert "help  rules" in terminal.type("1 2", "(draw, take)>")


def test_completion_offers_only_the_open_moves():
    with Terminal("play", "--seed", 1) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("1 2", "(draw, take)>")
        terminal.child.send("d\t")
        terminal.wait_for("(draw, take)> draw")
        terminal.type("", "(swap N, discard)>")
        terminal.child.send("d\t")
        assert "(swap N, discard)> discard" in terminal.wait_for("> discard")


@pytest.mark.parametrize(
    ("rules", "players", "columns"),
    [("6card", 4, 80), ("9card", 4, 80), ("9card", 2, 40), ("4card", 16, 80), ("12card", 8, 80)],
)
def test_every_layout_is_on_the_screen_and_reads_back(golf, rules, players, columns):
    with Terminal(
        "play", "-r", rules, "--players", players, "--seed", 1, columns=columns
    ) as terminal:
        terminal.wait_for(")>")
        terminal.type("auto\rauto\rd", "discard)>")
        assert (terminal.scrollback.strip(), terminal.text.startswith("Hole 1")) == ("", True)
        pasted = golf("score", "-r", rules, "--json", stdin=terminal.text)
    assert len(json.loads(pasted.out)["layouts"]) == players


@pytest.mark.parametrize("style", [[], ["--plain"]])
def test_private_cards_never_reach_the_next_person(style):
    anns, bobs = (
        (["3 of spades", "king of diamonds"], ["7 of hearts"]) if style else (["3♠", "K♦"], ["7♥"])
    )
    with Terminal(
        "play", "Ann", "Bob", "-r", "4card", "--deck", SECRETS, *style, rows=12, columns=200
    ) as terminal:
        assert anns[0] not in terminal.wait_for("to Ann")
        terminal.type("\rd", "discard it")
        assert all(card in terminal.scrollback + terminal.text for card in anns)
        terminal.type("1", "to Bob")
        assert not any(card in terminal.scrollback + terminal.text for card in anns + bobs)
        terminal.type("\rlog", bobs[0])
        assert not any(card in terminal.scrollback + terminal.text for card in anns)


@pytest.mark.parametrize(
    ("ending", "status"), [("\x03", 130), ("\x04", 0), (signal.SIGHUP, 129), (signal.SIGKILL, None)]
)
def test_every_way_out_resumes_at_that_very_move(ending, status):
    with Terminal("play", "Ann", "greedy", "--deck", DECK) as terminal:
        terminal.wait_for("(flip N)>")
        terminal.type("1 2\rd", "You hold 4♦")
        (terminal.child.send if isinstance(ending, str) else terminal.child.kill)(ending)
        assert terminal.exit_status() == status
        assert "Traceback" not in terminal.raw
    with Terminal("play", "--resume") as terminal:
        terminal.wait_for("You hold 4♦")


def test_no_color_and_an_ascii_locale_are_obeyed():
    with Terminal("score", "3S QH 9C 2S KD AH", NO_COLOR="1", LC_ALL="C") as terminal:
        assert terminal.exit_status() == 0
        assert "| QH|" in terminal.text
        assert terminal.raw.isascii()
        styles = ";".join(re.findall(r"\x1b\[([\d;]*)m", terminal.raw))
        assert set(styles.split(";")) <= {"", "0", "1", "2"}  # plain, bold and dim


def test_the_sheet_asks_for_each_player_and_shows_the_card():
    with Terminal("sheet", "Ann", "Bob", "--holes", 1, "-r", "6card-knock") as terminal:
        terminal.wait_for("Hole 1, Ann>")
        terminal.type("3 Q 9 / 2 K A", "= 31")
        terminal.type("twelve points", "not a card")
        terminal.type("40", "who closed>")
        terminal.type("ann", "Ann won with 21")


def test_a_sheet_without_names_asks_for_them_and_for_the_rules():
    with Terminal("sheet") as terminal:
        terminal.wait_for("Who is playing?")
        terminal.type("Ann, Mary Jane", "Which rules?")
        terminal.type("clasic", "'classic'")
        terminal.type("classic", "The game is classic")
        terminal.type("3 Q 9 / 2 K A", "= 21")
        terminal.wait_for("Hole 1, Mary Jane>")


def test_a_result_taller_than_the_screen_is_paged_from_its_top():
    with Terminal("play", "-r", "12card", "--players", 8, "--seed", 5) as terminal:
        terminal.wait_for(")>")
        assert terminal.type("auto hole", "Enter for more").startswith("Hole 1 is over")
        assert "Total" in terminal.type("q", "next hole")
        assert terminal.type("board", "Enter for more").startswith("Hole 1 is over")


def test_a_move_that_the_tutor_stops_is_not_made():
    arguments = "play", "Ann", "Bob", "-r", "classic", "--deck", SEVENS, "--tutor"
    with Terminal(*arguments) as terminal:
        terminal.wait_for("Ann (flip N)>")
        terminal.type("1 2\r1 2\rtake 2", "anyway? [y/N]")
        assert "Ann (draw, take)>" in terminal.type("n", "Taken back")
