"""The page says what has happened, and loses nothing when a guest or the host is away."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from support import DECK
from support.hosting import eventually, finished
from support.page import (
    IN_CHROMIUM,
    SMALL,
    Line,
    button,
    card,
    host_asks,
    host_plays,
    live,
    names,
    sit,
)

pytestmark = IN_CHROMIUM
# Ann has 10, and Bob 26.
KNOCK = {"rules": "4card", "deck": "AS 3S 3H 3D 5H 6H 7H 8H 9C KD", "named": ["Ann"], "guests": 1}


def say(page, text):
    if not page.get_by_role("textbox", name="Chat").is_visible():
        button(page, "Scores & chat").tap()
    page.get_by_role("textbox", name="Chat").fill(text)
    button(page, "Send").tap()


def test_a_trade_and_a_missed_snap_stay_in_sight_after_later_turns(hosted, open_page):
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  AD 2D 3D 4D  9C JD 5C"
    table = hosted("cambio", ["snap.order=turn"], 1, ["Ann", "Cy"], deck=deck)
    page = open_page(table.links.play, "Bob")
    host_plays(table, "draw, discard, pick 0:1, trade 2:3, pass")
    host_plays(table, "snap 1:1", seat=1)
    button(page, "Pass").tap()
    host_plays(table, "draw, swap 1", seat=1)
    expect(page.locator("#log")).to_contain_text("Cy drew")
    pinned = page.locator("#feed .pinned")
    expect(pinned).to_have_text(
        [re.compile("Cy missed a snap"), re.compile("traded card 1 for Bob's card 3")]
    )
    expect(pinned.last).to_be_in_viewport(ratio=0.98)
    for seat in 0, 1:
        host_plays(table, "pass", seat)
    button(page, "Pass").tap()
    live(button(page, "Draw"))
    expect(pinned).to_have_count(2)
    page.wait_for_timeout(800)
    button(page, "Draw").tap()
    expect(pinned).to_have_count(0)


def test_an_undo_says_where_it_goes_and_that_it_reopens_a_hole(hosted, open_page):
    table = hosted(**KNOCK, changes=["game.holes=2"])
    page = open_page(table.links.play, "Bob", SMALL)
    host_plays(table, "knock")
    for name in "Draw", "Discard":
        button(page, name).tap()
    expect(page.locator("#result")).to_be_visible()
    button(page, "Undo").tap()
    where = "to just before Bob discarded, which reopens hole 1"
    expect(page.get_by_role("dialog")).to_contain_text(where)
    button(page, "Ask to undo").tap()
    button(page, "Never mind").tap()
    eventually(lambda: not table.host._room.dealer.undo_votes)
    host_asks(table, "undo")
    expect(page.locator("#vote")).to_contain_text(f"Ann asked for an undo, {where}.")
    button(page, "Agree").tap()
    live(button(page, "Discard"))
    expect(page.locator("#feed li").first).to_have_text(
        f"The undo is agreed. Play goes back {where}."
    )
    expect(page.locator("#log li", has_text="Ann knocked")).to_have_count(1)


def test_whoever_was_away_is_told_and_their_chat_is_sent_once(hosted, open_page):
    table = hosted(named=["Ann"], guests=1, deck=DECK)
    page = open_page(table.links.play, "Bob", script=Line.SCRIPT)
    line = Line(page)
    # The first line arrives, though its answer does not. The second is lost on the way.
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    page.evaluate("line.sockets.at(-1).onmessage = null")
    say(page, "One")
    line.lose_requests()
    say(page, "Two")
    line.cut()
    say(page, "Three")
    expect(page.locator("#unsent li")).to_have_count(3)
    button(page, "Close").tap()
    host_asks(table, "chat", text="Where is Bob?")
    host_plays(table, "flip 1, flip 2")
    table.host._thread.call(table.host._room.dealer._move_for_silent)
    line.mend()
    expect(page.locator("#feed")).to_contain_text("Time ran out, so greedy moved for Bob.")
    expect(button(page, "Scores & chat")).to_have_class("unread")
    said = ["Bob: One", "Ann: Where is Bob?", "Bob: Two", "Bob: Three"]
    expect(page.locator("#log .chat")).to_have_text(said)
    expect(page.locator("#unsent li")).to_have_count(0)


def test_a_guest_who_missed_the_end_and_the_rematch_learns_who_won(hosted, open_page):
    table = hosted(**KNOCK, changes=["game.holes=1"])
    page = open_page(table.links.play, "Bob")
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    own_link = page.url
    page.goto("about:blank")
    host_plays(table, "knock")
    while not table.session.is_over:
        table.host._thread.call(table.host._room.dealer._move_for_silent)
    host_asks(table, "ready")
    eventually(lambda: table.hosting.games_begun == 2)
    page.goto(own_link)
    away = page.get_by_role("dialog", name="While you were away")
    expect(away).to_contain_text("Game over. Ann won with 10.")


def test_a_host_with_no_keyboard_waits_for_a_sleeping_phone(processes, open_page):
    game = ["-r", "4card", "--holes", 1, "--deck", KNOCK["deck"], "--pace", 0]
    host, links = processes.host("--guests", 2, *game)
    page = open_page(links["url"], "Ann", script=Line.SCRIPT)
    bob = processes.start("join", links["url"], "--name", "Bob")
    for name in "Knock", "Close the hole":
        button(page, name).tap()
    expect(page.locator("#prompt")).to_contain_text("Waiting for Bob")
    Line(page).cut()
    assert finished(bob, "draw\ndiscard\n")[0] == 0
    with pytest.raises(subprocess.TimeoutExpired):
        host.wait(1.5)
    Line(page).mend()
    expect(page.get_by_role("dialog")).to_contain_text("Game over. Ann won with 10.")
    status, _, said = finished(host)
    assert (status, "Waiting up to a minute for Ann to get the result" in said) == (0, True)


def test_a_seat_is_in_the_address_and_a_second_tab_does_not_take_it(hosted, open_page):
    table = hosted(guests=3)
    ann = open_page(table.links.play, "Ann")
    bob = ann.context.new_page()
    bob.goto(table.links.play)
    expect(button(bob, "Go on as Ann")).to_be_visible()
    sit(bob, "Bob")
    table.host.start()
    live(card(ann, "0:1"))
    assert [ann.url, bob.url] == [table.links.address.link(s.secret) for s in table.hosting.seats]

    elsewhere = open_page(ann.url)
    live(card(elsewhere, "0:1"))
    expect(ann.get_by_role("alert")).to_contain_text("opened somewhere else")
    button(ann, "Play here").tap()
    expect(elsewhere.get_by_role("alert")).to_contain_text("opened somewhere else")
    bob.goto(table.links.play)
    button(bob, "Go on as Bob").tap()
    expect(bob.locator("#own")).to_contain_text("Bob")


def test_a_removed_guest_is_told_even_if_away_and_cannot_sit_down_again(hosted, open_page):
    table = hosted()
    page = open_page(table.links.play, "Bob", script=Line.SCRIPT)
    Line(page).cut()
    table.host.remove("Bob")
    Line(page).mend()
    told = page.get_by_text("The host has removed you from this table.")
    for link in None, page.url, table.links.play:
        if link:
            page.goto(link)
        expect(told).to_be_visible()
        expect(page.get_by_label("Your name")).to_be_hidden()
    table.host.readmit("bob")
    page.reload()
    sit(page, "Bob")


def test_after_quit_the_page_says_so_and_resume_keeps_the_chat_and_a_vote(processes, open_page):
    host = processes.start("host", "Ann", "--port", 0, "--deck", DECK)
    page = open_page(host.stdout.readline().split()[-1], "Bob", script=Line.SCRIPT)
    host.stdin.write("flip 1\nsay Back soon\nundo\n")
    host.stdin.flush()
    expect(page.locator("#vote")).to_contain_text("Ann flipped card 1")
    finished(host, "quit\n")
    expect(page.get_by_role("alert")).to_contain_text("The host has stopped the game.")
    # Firefox slows down sockets that fail, so none is tried until the host answers.
    with page.expect_request(lambda request: request.method == "HEAD"):
        pass
    page.wait_for_timeout(500)
    assert page.evaluate("line.sockets.length") == 1
    expect(page.get_by_role("alert")).to_contain_text("The host has stopped the game.")

    processes.start("host", "--resume")
    expect(page.get_by_role("alert")).to_be_hidden()
    fresh = open_page(page.url)
    expect(fresh.locator("#log")).to_contain_text("Ann: Back soon")
    button(fresh, "Agree").tap()
    expect(card(fresh, "0:1")).to_have_accessible_name(names("Ann's card 1: face down"))


def test_from_memory_the_opening_cards_outlast_anothers_countdown_but_not_a_trade(
    hosted, open_page
):
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  AD 2D 3D 4D  9C 5C JD"
    table = hosted("cambio", guests=1, named=["Ann", "Cy"], deck=deck, memory=True)
    page = open_page(table.links.play, "Bob")
    host_plays(table, "draw, discard, pass")
    host_plays(table, "pass", seat=1)
    button(page, "Pass").tap()
    host_plays(table, "draw, discard, pick 1:1, trade 2:3", seat=1)
    expect(page.locator("#feed")).to_contain_text("traded card 1 for Bob's card 3")
    shown = page.locator(".place[data-number]:not([data-cards='?'])")
    assert shown.evaluate_all("all => all.map((each) => each.dataset.cards)") == ["4D"]
