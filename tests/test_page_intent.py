"""The page never plays a move that nobody meant."""

import re

import pytest
from playwright.sync_api import expect
from support.hosting import eventually
from support.page import (
    DESKTOP,
    IN_CHROMIUM,
    SMALL,
    button,
    card,
    host_plays,
    live,
    names,
    stop_clock,
)

pytestmark = IN_CHROMIUM
NO_SETUP = ["setup.flip=0"]


def moves_once_settled(table, page):
    """A chat line goes through the same socket, so any move that was sent has been made."""
    page.evaluate("document.getElementById('chat-text').value = 'done'; chat.requestSubmit()")
    eventually(lambda: table.host._room.audience.talk.chat)
    return table.moves()


def test_a_tap_that_comes_just_after_a_countdown_does_nothing(hosted, open_page):
    table = hosted("cambio", ["turn.pass=true"], 1, ["Ann"], deck="AS 2S 3S 4S 5H 6H 7H 8H 9C 2D")
    page = open_page(table.links.play, "Bob", clock="stoppable")
    host_plays(table, "draw, discard, pass")
    where = live(button(page, "Pass"))
    stop_clock(page)
    table.host._thread.call(table.host._room.dealer._pass_for_silent)
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    page.clock.run_for(1000)
    page.touchscreen.tap(*where)
    assert moves_once_settled(table, page)[-1] == "1 pass*"
    page.clock.run_for(300)
    page.touchscreen.tap(*where)
    eventually(lambda: table.moves()[-1] == "1 pass")


def test_no_button_comes_where_hint_or_the_last_one_was(hosted, open_page, untrained):
    table = hosted("cambio", guests=2, deck="AS 2S 3S 4S 5H 6H 7H 8H 9C 2D", hints=True)
    page = open_page(table.links.play, "Ann", SMALL)
    table.host.start()
    spans = {}
    for shown in ("Knock", "Hint", "Draw"), ("Discard",), ("Hint", "Pass"):
        for name in shown:
            live(button(page, name))
            box = button(page, name).bounding_box()
            span = round(box["x"]), round(box["x"] + box["width"])
            assert spans.setdefault(name, span) == pytest.approx(span, abs=1)
            assert button(page, name).evaluate("each => each.scrollWidth <= each.clientWidth")
        button(page, shown[-1]).tap()
    edges = [edge for span in sorted(spans.values()) for edge in span]
    assert edges == sorted(edges)


@pytest.mark.parametrize(("first", "second"), [("stock", "discard"), ("0:1", "0:1")])
def test_a_second_tap_or_a_finger_that_stays_down_does_nothing(hosted, open_page, first, second):
    table = hosted("cambio", guests=2, deck="AS 2S 3S 4S 5H 6H 7H 8H 9C 2D")
    page = open_page(table.links.play, "Ann", clock="stoppable")
    table.host.start()
    if first != "stock":
        button(page, "Draw").tap()
        expect(card(page, first)).to_have_accessible_name(names("Swap"))
    where, made = live(card(page, first)), len(table.moves())
    stop_clock(page)
    page.touchscreen.tap(*where)
    expect(card(page, second)).to_have_accessible_name(re.compile("^(Discard[.]|Snap)"))
    page.clock.run_for(700)
    # As on iOS, neither of these says that it is the second of two clicks.
    card(page, second).dispatch_event("click")
    card(page, second).hover(force=True)
    page.mouse.down()
    page.clock.run_for(2000)
    page.mouse.up()
    assert len(moves_once_settled(table, page)) == made + 1
    assert 0 in table.host._room.dealer.choices


@pytest.mark.parametrize("opener", ["Scores & chat", "Rules"])
def test_the_tap_that_dismisses_a_panel_plays_nothing(hosted, open_page, opener):
    table = hosted(changes=NO_SETUP, guests=2)
    page = open_page(table.links.play, "Ann", clock="stoppable")
    table.host.start()
    x, _ = live(button(page, "Draw"))
    y = button(page, "Draw").bounding_box()["y"] + 42
    button(page, opener).tap()
    live(button(page, "Close"))
    stop_clock(page)
    page.keyboard.press("d")
    page.touchscreen.tap(x, y)
    expect(button(page, "Close")).to_be_hidden()
    page.clock.run_for(500)
    page.touchscreen.tap(x, y)
    assert moves_once_settled(table, page) == []
    page.clock.run_for(500)
    page.touchscreen.tap(x, y)
    eventually(lambda: table.moves() == ["0 draw"])


def test_typing_12_plays_card_12_and_a_lone_1_waits_for_enter(hosted, open_page):
    table = hosted("12card", guests=2)
    page = open_page(table.links.play, "Ann", DESKTOP)
    table.host.start()
    live(card(page, "0:1"))
    page.keyboard.type("13")
    expect(page.locator("#typing")).to_have_text("You have no card 13.")
    page.keyboard.type("12")
    expect(card(page, "0:12")).to_have_accessible_name(names("Your card 12"))
    live(card(page, "0:1"))
    page.keyboard.press("1")
    assert moves_once_settled(table, page) == ["0 flip 12"]
    page.keyboard.press("Enter")
    eventually(lambda: table.moves()[:2] == ["0 flip 12", "0 flip 1"])


def test_a_word_that_missed_the_chat_box_plays_nothing(hosted, open_page):
    table = hosted(changes=NO_SETUP, guests=2)
    page = open_page(table.links.play, "Ann", DESKTOP, clock="stoppable")
    table.host.start()
    live(button(page, "Draw"))
    stop_clock(page)
    page.keyboard.type("good try")
    assert moves_once_settled(table, page) == []


def test_marks_stay_on_the_page_until_the_swap_and_can_be_taken_back(hosted, open_page):
    table = hosted("4card-numbers", ["setup.peek=0"], deck="5 5 9 5  1 2 3 4  6 0")
    page = open_page(table.links.play, "Ann")
    table.host.start()
    for name in "Draw", "Mark a match":
        button(page, name).tap()
    for cell in 3, 1, 3, 2, 4:
        card(page, f"0:{cell}").tap()
    expect(button(page, "Mark a match")).to_have_attribute("aria-pressed", "true")
    assert moves_once_settled(table, page) == ["0 draw"]
    button(page, "Swap (3)").tap()
    eventually(lambda: table.moves()[:4] == ["0 draw", "0 with 1", "0 with 2", "0 swap 4"])


def test_a_second_tap_on_cancel_does_not_discard(hosted, open_page):
    table = hosted("4card-numbers", ["setup.peek=0"])
    page = open_page(table.links.play, "Ann", clock="stoppable")
    table.host.start()
    for target in button(page, "Draw"), button(page, "Mark a match"), card(page, "0:1"):
        target.tap()
    live(button(page, "Cancel"))
    stop_clock(page)
    for name in "Cancel", "Discard":
        button(page, name).dispatch_event("click")
    assert moves_once_settled(table, page) == ["0 draw"]


def test_the_first_card_of_a_trade_can_be_taken_back(hosted, open_page):
    table = hosted("cambio", deck="AS 2S 3S 4S 5H 6H 7H 8H 9C JD")
    page = open_page(table.links.play, "Ann")
    table.host.start()
    for name in "Draw", "Discard":
        button(page, name).tap()
    for take_back in card(page, "0:1"), button(page, "Cancel"):
        card(page, "0:1").tap()
        expect(page.locator("#prompt")).to_have_text("Now tap the card to trade your card 1 for.")
        take_back.tap()
    for place in "0:2", "1:3":
        card(page, place).tap()
    eventually(lambda: table.moves()[2:4] == ["0 pick 0:2", "0 trade 1:3"])


@pytest.mark.parametrize(("rules", "closer"), [("classic", "0:2"), ("12card", "discard")])
def test_a_move_that_closes_the_hole_is_asked_about_first(hosted, open_page, rules, closer):
    changes = ["layout={rows: 1, columns: 2}", "setup.flip=1", "patterns=none"]
    table = hosted(rules, changes, pace=0)
    page = open_page(table.links.play, "Ann")
    table.host.start()
    card(page, "0:1").tap()
    button(page, "Draw").tap()
    expect(card(page, closer)).to_have_accessible_name(re.compile("Closes the hole$"))
    card(page, closer).tap()
    expect(page.locator("#prompt")).to_contain_text("That closes the hole. Everyone else then gets")
    button(page, "Not yet").tap()
    assert moves_once_settled(table, page)[-1] == "0 draw"
    card(page, closer).tap()
    button(page, "Close the hole").tap()
    if closer == "discard":
        # The flip is forced, so it is not asked about again.
        expect(page.locator("#prompt")).to_contain_text("A flip closes the hole.")
        card(page, "0:2").tap()
    expect(page.locator("#own")).to_contain_text("closed")
