"""The page, in a real Chromium."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import DECK
from support.hosting import PATIENCE, eventually

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.once, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def browser():
    """Playwright keeps an event loop running in this thread, so it lasts for one test only."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def open_page(browser):
    """No page may raise an error, or ask for anything from another site."""
    faults = []

    def opened(link, name=None, size=PHONE, motion="reduce"):
        page = browser.new_context(**size, reduced_motion=motion).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        site = link.rpartition("/")[0]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda each: each.url.startswith(site) or faults.append(each.url))
        page.goto(link)
        if name:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Take a seat").click()
        return page

    yield opened
    assert faults == []


def card(page, place):
    return page.locator(f'[data-at="{place}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_two_phones_play_a_hole_by_touch_and_by_keys_and_have_it_explained(hosted, open_page):
    table = hosted(changes=["game.holes=2", "layout.columns=2"], deck="3S QH 8D 2S 4C 5C 6C 7C 9C")
    ann = open_page(table.links.play, "Ann")
    expect(ann.get_by_role("list", name="Seats")).to_have_text("Ann youAn empty seat")
    pages, watcher = [ann, open_page(table.links.play, "Bob")], open_page(table.links.watch)
    expect(watcher.locator("#prompt")).to_have_text("Waiting for Ann.")
    moves = "flip 1, flip 2, flip 1, flip 2, take, swap 3, draw, discard, pass, "
    moves += "draw, discard, flip 4, draw, swap 4"
    for number, move in enumerate(moves.split(", ")):
        seat, (verb, _, cell) = table.session.to_move, move.partition(" ")
        page = pages[seat]
        place = {"draw": "stock", "take": "discard", "discard": "discard"}.get(verb)
        target = button(page, "Pass") if verb == "pass" else card(page, place or f"{seat}:{cell}")
        expect(target).to_have_accessible_name(re.compile(rf"^{verb}(\.|$)", re.IGNORECASE))
        if seat == 0:
            target.tap()
        else:
            page.keyboard.press(cell or verb[0])
        eventually(lambda made=number + 1: len(table.moves()) == made)
    for page in (*pages, watcher):
        expect(page.locator("#result")).to_contain_text("Bob won it with 18. Ann closed it.")
        expect(page.locator("#result")).to_contain_text("Ann scored 3 + 10 + 9 - 2 = 20")
    button(ann, "Scores & chat").tap()
    expect(ann.get_by_role("row", name="Ann 20 20")).to_be_visible()
    expect(ann.locator("#announcer")).to_contain_text("Bob flipped card 1 (the 4 of clubs)")
    button(ann, "Next hole").tap()
    expect(ann.locator("#prompt")).to_have_text("Waiting for Bob.")
    button(pages[1], "Next hole").press("Enter")
    expect(watcher.locator("#hole")).to_have_text("Hole 2 of 2")


@pytest.mark.parametrize(("rules", "size"), [("12card", PHONE), ("4card-numbers", DESKTOP)])
def test_a_table_of_five_fits_and_every_legal_move_is_offered(hosted, open_page, rules, size):
    table = hosted(rules, ["end.turn_limit=2"], guests=1, named=["greedy"] * 4, pace=0)
    page, rng = open_page(table.links.play, "Ann", size), random.Random(1)
    offered = page.locator(".place.open[data-at*=':'], #actions > .primary")
    while True:
        expect(offered.first).to_be_visible()
        if page.locator("#result").is_visible():
            break
        modes, count = page.locator(".modes button").all(), 0
        for mode in modes or [None]:
            if mode:
                mode.click()
            count += page.locator(".place.open[data-at*=':']").count()
        count += page.locator("#actions > .primary").count()
        assert count == len(table.host._room.dealer.choices[4])
        assert page.evaluate("felt.scrollHeight <= felt.clientHeight")
        offered.nth(rng.randrange(offered.count())).click()


def test_powers_and_a_snap(hosted, open_page):
    deck = "AS 2S 9S 4S  5H 6H 7H 8H  3C  9D"
    table = hosted("cambio", deck=deck)
    ann = open_page(table.links.play, "Ann", motion="no-preference")
    expect(ann.locator("#awaited")).to_contain_text("1 guest")
    bob = open_page(table.links.play, "Bob")
    expect(card(ann, "0:3")).to_have_accessible_name("Your card 3: 9 of spades, face down")
    expect(card(bob, "0:3")).to_have_accessible_name("Ann's card 3: face down")
    ann.evaluate("""flown = []; new MutationObserver((changes) => flown.push(
        ...changes.flatMap((each) => [...each.addedNodes].map((node) => node.textContent))
    )).observe(document.body, {childList: true})""")
    button(ann, "Draw").tap()
    expect(ann.locator("#prompt")).to_contain_text("discard it to look at one of the other")
    assert [set(text) for text in ann.evaluate("flown")] == [{"9"}]
    button(ann, "Discard").tap()
    card(ann, "1:1").tap()
    expect(card(ann, "1:1")).to_have_accessible_name("Snap. Bob's card 1: 5 of hearts, face down")
    for page in ann, bob:
        expect(page.locator("#prompt")).to_contain_text("Snap a match for the 9 of diamonds")
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
    button(bob, "Pass").tap()
    card(ann, "0:3").tap()
    expect(card(bob, "0:3")).to_have_accessible_name("Ann's card 3: empty")


def test_a_race_goes_to_the_quicker_tap_though_its_connection_is_slower(hosted, open_page):
    table = hosted("cambio", deck="AS 2S 5S 4S  6H 6D 5H 8H  9C  5D")
    ann = open_page(table.links.play, "Ann")
    expect(ann.locator("#awaited")).to_contain_text("1 guest")
    bob = open_page(table.links.play, "Bob")
    button(ann, "Draw").tap()
    bob.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { window.release = () => send.call(this, text) };
    }""")
    button(ann, "Discard").tap()
    expect(card(bob, "1:3")).to_have_accessible_name(re.compile("^Snap"))
    card(bob, "1:3").tap()
    ann.wait_for_timeout(1000)
    card(ann, "0:3").tap()
    expect(ann.locator("#prompt")).to_contain_text("Waiting for")
    ann.wait_for_timeout(300)
    bob.evaluate("release()")
    expect(card(ann, "1:3")).to_have_accessible_name("Bob's card 3: empty")
    assert table.moves()[2:] == ["1 snap 1:3"]


def test_a_reload_a_second_tab_and_a_killed_host_all_return_to_the_seat(processes, open_page):
    host, links = processes.host("--guests", 2, "--deck", DECK)
    page = open_page(links["url"], "Ann")
    expect(page.locator("#awaited")).to_contain_text("1 guest")
    processes.start("join", links["url"], "--bot", "greedy")
    card(page, "0:1").tap()
    flipped = "Your card 1: 3 of spades"
    expect(card(page, "0:1")).to_have_accessible_name(flipped)
    page.reload()
    expect(card(page, "0:1")).to_have_accessible_name(flipped)
    other = page.context.new_page()
    other.goto(links["url"])
    expect(page.get_by_role("alert")).to_contain_text("opened somewhere else")
    button(page, "Play here").tap()
    expect(other.get_by_role("alert")).to_contain_text("opened somewhere else")
    host.kill()
    host.wait()
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    processes.host("--resume")
    card(page, "0:2").tap()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    expect(other.get_by_role("alert")).to_contain_text("opened somewhere else")


def test_names_chat_and_rules_are_text(hosted, open_page):
    markup = "<img src=x>"
    table = hosted(changes=[f"name={markup}", f"description={markup}"], named=["Ann"], guests=1)
    page = open_page(table.links.play, "ann", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("already called")
    page.get_by_label("Your name").fill(markup)
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    page.get_by_role("textbox", name="Chat").fill(markup)
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text(f"{markup}: {markup}")
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Draw the top card of the stock")
    assert page.locator("img").count() == 0


def test_a_hint_an_undo_and_a_rematch(processes, open_page, classic_in_cache):
    game = ["-r", "classic", "--holes", 1, "--deck", DECK, "--hints", "--pace", 0]
    host = processes.start("host", "Ann", "--port", 0, *game)
    page = open_page(host.stdout.readline().split()[-1], "Bob")

    def host_types(text):
        host.stdin.write(text)
        host.stdin.flush()

    host_types("flip 1 2\n")
    button(page, "Hint").tap()
    expect(page.locator("#prompt")).to_contain_text("Best: flip, card")
    card(page, "1:1").tap()
    expect(card(page, "1:1")).to_have_accessible_name("Your card 1: 4 of clubs")
    host_types("undo\n")
    button(page, "Agree").tap()
    expect(card(page, "1:1")).to_have_accessible_name("Flip. Your card 1: face down")
    host_types("bot Bob\nauto hole\n")
    expect(page.locator("#verdict")).to_contain_text("Game over.")
    button(page, "Take my seat back").tap()
    button(page, "Rematch").press("Enter")
    host_types("rematch\n")
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")


def test_partners_are_grouped_and_whoever_is_out_watches(hosted, open_page):
    game = "game={teams: 3, count: holes-lost, limit: 1, at_limit: out}"
    changes = [game, "setup.flip=0", "end.turn_limit=1", "turn.flip_after_discard=never"]
    deck = "KS QS JS KH QH JH  AS 2S 3S AH 2H 3H  AD 2D 3D 4D 5D 6D  KD QD 10D JD 9D 8D"
    table = hosted("6card", changes, guests=6, deck=deck)
    ann = open_page(table.links.play, "Ann", DESKTOP)
    expect(ann.locator("#awaited")).to_contain_text("5 guests")
    table.host.start()
    expect(ann.locator(".seat", has_text="greedy 3")).to_contain_text("partner")
    card(ann, "stock").click()
    expect(card(ann, "discard")).to_have_accessible_name(re.compile("^Discard[.]"))
    card(ann, "discard").click()
    expect(ann.locator("#hole")).to_have_text("Hole 2 of 9")
    expect(ann.locator("#own")).to_have_text(re.compile("Ann.* out"))
    expect(ann.get_by_role("row", name=re.compile(r"^Team 1 \d+ .*1$"))).to_have_class("gone")
