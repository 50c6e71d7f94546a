"""Playing on the page, in a real Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect
from support import DECK
from support.hosting import eventually
from support.page import (
    DESKTOP,
    IN_CHROMIUM,
    PHONE,
    button,
    card,
    host_asks,
    host_plays,
    live,
    names,
    sit,
    stop_clock,
)

from golfcli.rulefile.loader import load

pytestmark = IN_CHROMIUM
# Ann, at the host's keyboard, closes with 3S QH / 8D 2S, and Bob has 4C 4D / 4H 7C.
SHORT = {
    "changes": ["layout.columns=2", "game.holes=2"],
    "deck": "3S QH 8D 2S  4C 5C 4H 7C  9C 6D 6H 6S",
    "named": ["Ann"],
    "guests": 1,
}


def test_two_phones_play_a_hole_by_touch_and_by_keys_and_have_it_explained(hosted, open_page):
    table = hosted(changes=["game.holes=2", "layout.columns=2"], deck="3S QH 8D 2S 4C 5C 6C 7C 9C")
    ann = open_page(table.links.play, "Ann")
    expect(ann.get_by_role("list", name="Seats")).to_have_text("Ann youAn empty seat")
    pages, watcher = [ann, open_page(table.links.play, "Bob")], open_page(table.links.watch)
    expect(watcher.locator("#prompt")).to_have_text("You are watching. Waiting for Ann.")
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
            live(target if cell else button(page, verb.capitalize()))
            page.keyboard.press(cell or verb[0])
        if (seat, move) == (0, "flip 4"):
            button(page, "Close the hole").tap()
        eventually(lambda made=number + 1: len(table.moves()) == made)
    for page in (*pages, watcher):
        expect(page.locator("#result")).to_contain_text("Bob won it with 18. Ann closed it.")
        expect(page.locator("#result")).to_contain_text("Ann scored 3 + 10 + 9 - 2 = 20")
        expect(page.locator(".seat", has_text="★ won")).to_contain_text("Bob")
    expect(ann.locator("#sums li").first).to_contain_text("Ann scored")
    button(ann, "Scores & chat").tap()
    expect(ann.get_by_role("row", name="Ann 20 20")).to_be_visible()
    expect(ann.locator("#side")).to_contain_text("Lowest total wins")
    expect(ann.locator("#announcer")).to_contain_text("Bob flipped card 1 (the 4 of clubs)")
    button(ann, "Close").tap()
    button(ann, "Next hole").tap()
    expect(ann.locator("#prompt")).to_have_text("Waiting for Bob.")
    live(button(pages[1], "Next hole"))
    button(pages[1], "Next hole").press("Enter")
    expect(watcher.locator("#hole")).to_have_text("Hole 2 of 2")


@pytest.mark.parametrize(("rules", "size"), [("6card-knock", PHONE), ("4card-numbers", DESKTOP)])
def test_every_legal_move_is_offered(hosted, open_page, rules, size):
    table = hosted(rules, ["end.turn_limit=3"], guests=1, named=["greedy"], pace=0)
    page, rng = open_page(table.links.play, "Ann", size), random.Random(1)
    cards, buttons = page.locator(".place.open[data-at*=':']"), page.locator("button.slot")
    dealer = table.host._room.dealer
    while True:
        expect(cards.or_(buttons).or_(button(page, "Next hole")).first).to_be_visible()
        if page.locator("#result").is_visible():
            break
        count, position = buttons.count(), dealer.position
        for mode in page.locator(".modes button").all()[::-1] or [None]:
            if mode:
                mode.click()
            count += cards.count()
        assert count == len(dealer.choices[1])
        while dealer.position == position:
            offered = cards.or_(page.locator("#actions .primary"))
            offered.nth(rng.randrange(offered.count())).click()
            eventually(lambda at=position, taps=offered: dealer.position != at or taps.count())


def test_powers_and_a_snap(hosted, open_page):
    table = hosted("cambio", deck="AS 2S 9S 4S  5H 6H 7H 8H  3C  9D")
    ann, bob = open_page(table.links.play, "Ann", motion=True), open_page(table.links.play, "Bob")
    expect(card(ann, "0:3")).to_have_accessible_name(names("Your card 3: 9 of spades, face down"))
    expect(card(bob, "0:3")).to_have_accessible_name(names("Ann's card 3: face down"))
    ann.evaluate("""flown = []; new MutationObserver((changes) => flown.push(
        ...changes.flatMap((each) => [...each.addedNodes].map((node) => node.textContent))
    )).observe(document.body, {childList: true})""")
    button(ann, "Draw").tap()
    expect(ann.locator("#prompt")).to_contain_text("discard it to look at one of the other")
    assert [set(text) for text in ann.evaluate("flown")] == [{"9"}]
    button(ann, "Discard").tap()
    card(ann, "1:1").tap()
    expect(card(ann, "1:1")).to_have_accessible_name(names("Snap. Bob's card 1: 5 of hearts, face"))
    for page in ann, bob:
        expect(page.locator("#prompt")).to_contain_text("Snap a match for the 9 of diamonds")
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
    button(bob, "Pass").tap()
    card(ann, "0:3").tap()
    expect(card(bob, "0:3")).to_have_accessible_name(names("Ann's card 3: empty"))


def test_a_race_goes_to_the_quicker_tap_though_its_connection_is_slower(hosted, open_page):
    table = hosted("cambio", deck="AS 2S 5S 4S  6H 6D 5H 8H  9C  5D")
    ann = open_page(table.links.play, "Ann", clock="real")
    bob = open_page(table.links.play, "Bob", clock="real")
    button(ann, "Draw").tap()
    bob.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { window.release = () => send.call(this, text) };
    }""")
    button(ann, "Discard").tap()
    card(bob, "1:3").tap()
    ann.wait_for_timeout(1000)
    card(ann, "0:3").tap()
    expect(ann.locator("#prompt")).to_contain_text("Waiting for")
    ann.wait_for_timeout(300)
    bob.evaluate("release()")
    expect(card(ann, "1:3")).to_have_accessible_name(names("Bob's card 3: empty"))
    expect(ann.locator("#feed li").first).to_contain_text("Another snap came before Ann's")
    assert table.moves()[2:] == ["1 snap 1:3"]


def test_names_chat_and_rules_are_text(hosted, open_page):
    markup = "<img src=x>"
    table = hosted(changes=[f"name={markup}", f"description={markup}"], named=["Ann"], guests=1)
    page = open_page(table.links.play, size=DESKTOP)
    page.get_by_label("Your name").fill("a\u200bnn\u2060")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("already called")
    sit(page, markup)
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    page.get_by_role("textbox", name="Chat").fill(markup)
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text(f"{markup}: {markup}")
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Draw the top card of the stock")
    assert page.locator("img").count() == 0
    button(page, "Close").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Rules")).to_be_focused()


def test_a_hint_says_whose_card_it_means(hosted, open_page):
    table = hosted(hints=True, named=["Ann"], guests=1, deck=DECK)
    page = open_page(table.links.play, "Bob")
    host_plays(table, "flip 1, flip 2")
    button(page, "Hint").tap()
    expect(page.locator("#prompt")).to_have_text(re.compile(r"^Best: flip, your card \d \("))
    cell = re.search(r"\d", page.locator("#prompt").inner_text())[0]
    expect(page.locator(".place.suggested")).to_have_attribute("data-at", f"1:{cell}")


def test_a_guest_takes_their_seat_back_from_a_bot(hosted, open_page):
    table = hosted(named=["Ann"], guests=1)
    page = open_page(table.links.play, "Bob")
    table.host.change({"event": "bot", "seat": 1, "bot": "greedy"})
    button(page, "Take my seat back").tap()
    eventually(lambda: not table.session.stand_ins)


def test_partners_are_grouped_and_whoever_is_out_watches(hosted, open_page):
    game = "game={teams: 3, count: holes-lost, limit: 1, at_limit: out}"
    changes = [game, "setup.flip=0", "end.turn_limit=1", "turn.flip_after_discard=never"]
    deck = "KS QS JS KH QH JH  AS 2S 3S AH 2H 3H  AD 2D 3D 4D 5D 6D  KD QD 10D JD 9D 8D"
    table = hosted("6card", changes, guests=6, deck=deck, pace=0.05)
    ann = open_page(table.links.play, "Ann", DESKTOP)
    table.host.start()
    expect(ann.locator(".seat", has_text="greedy 3")).to_contain_text("partner")
    card(ann, "stock").click()
    expect(card(ann, "discard")).to_have_accessible_name(names("Discard."))
    card(ann, "discard").click()
    expect(ann.locator("#hole")).to_have_text("Hole 2 of 9")
    expect(ann.locator("#own")).to_have_text(re.compile("Ann.* out"))
    expect(ann.get_by_role("row", name=re.compile(r"^Team 1 \d+ .*1$"))).to_have_class("gone")


# A table to come back to


def play_the_short_hole(table, page):
    """Bob makes every move but his last."""
    host_plays(table, "flip 1, flip 2")
    for cell in 1, 2:
        card(page, f"1:{cell}").tap()
    host_plays(table, "draw, discard, flip 3")
    for name in "Draw", "Discard", "Pass":
        button(page, name).tap()
    host_plays(table, "draw, discard, flip 4")
    for name in "Draw", "Discard":
        button(page, name).tap()


def test_the_guide_has_three_lines_and_comes_once(hosted, open_page):
    table = hosted("4card", named=["Ann"], guests=1, memory=True)
    page = open_page(table.links.play, "Bob", guide=True)
    lines = page.get_by_role("dialog").get_by_role("listitem")
    expect(lines).to_have_text(
        [re.compile("lowest score wins.*memory game"), re.compile("draw"), re.compile("knocks")]
    )
    button(page, "Got it").tap()
    page.reload()
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann. Remember what you see.")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_each_turn_is_shown_in_its_turn_and_a_tap_skips_ahead(hosted, open_page):
    table = hosted(changes=["setup.flip=0"], guests=1, named=["Ann", *["greedy"] * 3], pace=0)
    page = open_page(table.links.play, "Bob", clock="stoppable")
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    page.clock.run_for(2000)
    stop_clock(page)
    host_plays(table, "draw, swap 1")
    eventually(lambda: 4 in table.host._room.dealer.choices)
    expect(page.locator("#hand-label")).to_have_text("Ann holds")
    shown = []
    while len({*shown}) < 5:
        shown.append(page.evaluate("[feed.innerText, hand.ariaLabel].join()"))
        page.clock.run_for(100)
    stages = [*dict.fromkeys(shown)]
    assert [stage.split(" ")[0] for stage in stages[1:]] == ["Ann", "Ann", "greedy", "greedy"]
    # Each whole turn stays for a second, before the next card is picked up.
    assert min(shown.count(stages[1]), shown.count(stages[3])) >= 10
    page.touchscreen.tap(195, 70)
    expect(page.locator("#prompt")).to_contain_text("Your turn")


def test_a_hole_ends_by_turning_striking_out_and_counting_up(hosted, open_page):
    table = hosted(**SHORT)
    page = open_page(table.links.play, "Bob", motion=True)
    play_the_short_hole(table, page)
    page.evaluate("""stages = new Set(); new MutationObserver(() => stages.add([
        own.querySelectorAll(".back").length, own.querySelectorAll(".struck").length,
        own.querySelector("b").textContent, !result.hidden,
    ].join())).observe(felt, {subtree: true, childList: true, attributes: true})""")
    button(page, "Pass").tap()
    expect(page.locator("#result")).to_be_visible()
    # Bob's face-down cards, those struck out, his count, and whether the result is up.
    assert page.evaluate("[...stages]")[-6:] == [
        *("2,0,9,false", "0,0,9,false"),
        *("0,2,0,false", "0,2,5,false", "0,2,12,false", "0,2,12,true"),
    ]


def test_reduced_motion_moves_nothing(hosted, open_page):
    table = hosted(**SHORT)
    spy = """moved = 0;
        Element.prototype.animate = () => moved++;
        addEventListener("animationstart", () => moved++);
        addEventListener("transitionrun", () => moved++);"""
    page = open_page(table.links.play, "Bob", script=spy)
    play_the_short_hole(table, page)
    button(page, "Pass").tap()
    expect(page.locator("#own .struck")).to_have_count(2)
    live(button(page, "Next hole"))
    assert page.evaluate("moved") == 0


def test_a_game_ends_with_a_winner_and_a_chart_and_the_host_chooses_the_next(hosted, open_page):
    changes = ["game={holes: 2, resets: {26: 1}}"]
    table = hosted("4card", changes, 1, ["Ann"], seed=2, deck="AS 3S 3H 3D 5H 6H 7H 8H 9C KD")
    page = open_page(table.links.play, "Bob")
    host_plays(table, "knock")
    for name in "Draw", "Discard":
        button(page, name).tap()
    expect(page.locator("#sums .own")).to_contain_text("= 26 total 26, reset to 1")
    expect(page.locator("#resets")).to_have_text("* Bob: 26 after hole 1, reset to 1.")
    host_asks(table, "ready")
    for name in "Next hole", "Knock", "Close the hole":
        button(page, name).tap()
    host_plays(table, "draw, discard")
    eventually(lambda: table.session.is_over)
    totals, sheet = table.session.standings.totals, page.get_by_role("dialog")
    leader = "Bob" if totals[1] < totals[0] else "Ann"
    expect(sheet.get_by_role("heading")).to_have_text(f"{leader.replace('Bob', 'You')} won!")
    chart = sheet.get_by_role("img", name=f"Who led after each hole: hole 1, Bob; hole 2, {leader}")
    expect(chart).to_contain_text(str(max(9, abs(totals[0] - totals[1]))))
    lines = chart.locator("polyline").evaluate_all(
        "all => all.map(x => getComputedStyle(x).stroke)"
    )
    plates = "all => all.map(x => getComputedStyle(x).backgroundColor)"
    assert len({*lines}) == 2
    assert lines == page.locator(".name").evaluate_all(plates)[::-1]

    table.host.choose_rules(load("cambio"))
    sheet.get_by_role("button", name="Play cambio").tap()
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    table.host.choose_rules(load("12card"))
    host_asks(table, "ready")
    expect(page.locator("#feed")).to_contain_text("The next game is 12card.")
    button(page, "Play 12card").tap()
    expect(page.locator("#game")).to_have_text("12card")
    expect(card(page, "1:12")).to_have_accessible_name(re.compile("row 3, column 4"))


def test_a_turn_chimes_once_unless_muted_and_the_screen_is_kept_awake(hosted, open_page):
    spy = """heard = [];
        navigator.vibrate = () => heard.push("buzz");
        OscillatorNode.prototype.start = () => heard.push("note");
        OscillatorNode.prototype.stop = () => {};
        const request = async () => (heard.push("awake"), {release() {}});
        Object.defineProperty(navigator, "wakeLock", {value: {request}});"""
    table = hosted(named=["Ann"], guests=1)
    page = open_page(table.links.play, "Bob", script=spy)
    host_plays(table, "flip 1, flip 2")
    for cell in 1, 2:
        card(page, f"1:{cell}").tap()
    button(page, "Sound").tap()
    assert page.evaluate("heard") == ["awake", "buzz", "note", "note"]
    page.reload()
    page.locator("#dock").tap()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    host_plays(table, "draw, swap 1")
    live(button(page, "Draw"))
    assert page.evaluate("heard") == ["awake"]
