"""All of the table can be seen and reached, on any screen and by keyboard."""

import re

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.page import (
    DESKTOP,
    IN_CHROMIUM,
    PHONE,
    SMALL,
    button,
    card,
    is_in_sight,
    live,
)

pytestmark = IN_CHROMIUM
SIZES = SMALL, PHONE, DESKTOP
LARGE_TEXT = """addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.fontSize = "150%";
})"""


def seats_in_sight(page):
    return list(map(is_in_sight, page.locator(".seat").all()))


def resize(page, size):
    page.set_viewport_size(size["viewport"])
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("players", [2, 6])
def test_every_seat_the_piles_and_the_result_are_in_sight(hosted, open_page, players):
    changes = ["setup.flip=0", "end={knock: instead-of-turn}"]
    table = hosted("12card", changes, guests=1, named=["greedy"] * (players - 1), pace=0)
    page = open_page(table.links.play, "Ann", SMALL)
    live(button(page, "Knock"))
    for size in SIZES:
        resize(page, size)
        assert seats_in_sight(page) == [True] * players
        assert all(map(is_in_sight, [page.locator("#piles"), page.locator("#actions")]))
    button(page, "Knock").click()
    button(page, "Close the hole").click()
    expect(page.locator("#ending")).to_contain_text(re.compile(r"Ann closed but .* doubled to"))
    for size in SIZES:
        resize(page, size)
        assert all(map(is_in_sight, [page.locator("#ending"), page.locator("#sums .own")]))
        assert is_in_sight(page.locator("#own"))
        assert all(seats_in_sight(page)) or page.locator("#far .more").is_visible()


def test_cards_in_motion_do_not_make_the_rest_smaller(hosted, open_page):
    table = hosted(guests=1, named=["Ann", "Cy"])
    page = open_page(table.links.play, "Bob", motion=True)
    expect(page.locator("#prompt")).to_have_text("Waiting for Ann.")
    width = card(page, "2:1").bounding_box()["width"]
    far_off = "{transform: ['translateY(900px)', 'translateY(900px)']}"
    card(page, "0:1").locator(".card").evaluate(f"each => each.animate({far_off}, 1e6)")
    for size in SMALL, PHONE:
        resize(page, size)
    assert card(page, "2:1").bounding_box()["width"] == pytest.approx(width, rel=0.15)
    assert width > 60


def test_seats_that_cannot_fit_are_signed_and_can_be_reached(hosted, open_page):
    table = hosted("9card", ["players.max=16"], guests=1, named=["Ann", *["greedy"] * 14])
    page = open_page(table.links.play, "Bob", SMALL)
    more, farthest = page.locator("#far .more"), page.locator("#others .seat").last
    expect(more).to_have_text("More ▾")
    assert all(map(is_in_sight, [page.locator("#own"), page.locator("#piles"), more]))
    assert not is_in_sight(farthest)
    while not is_in_sight(farthest):
        more.tap()


@pytest.mark.parametrize("layout", ["{rows: 1, columns: 11}", "{rows: 1, columns: 16}"])
def test_a_wide_layout_leaves_the_piles_in_reach(hosted, open_page, layout):
    table = hosted("6card", [f"layout={layout}"], guests=1, named=["Ann"])
    page = open_page(table.links.play, "Bob", SMALL)
    expect(card(page, "stock")).to_be_visible()
    assert is_in_sight(page.locator("#piles"))
    assert seats_in_sight(page) == [True, True]
    assert card(page, "stock").bounding_box()["width"] >= 40


def test_large_text_keeps_the_header_to_one_row_and_the_buttons_in_sight(hosted, open_page):
    table = hosted("6card-knock", ["setup.flip=0"], guests=1, named=["greedy"], pace=0)
    page = open_page(table.links.play, "Ann", SMALL, script=LARGE_TEXT)
    live(button(page, "Draw"))
    assert page.locator("#prompt").evaluate("x => parseFloat(getComputedStyle(x).fontSize)") > 16
    assert page.locator("header").bounding_box()["height"] < 60
    assert all(map(is_in_sight, page.locator("header button, #hole, #actions, .seat").all()))
    assert page.locator("#hole").evaluate("each => each.scrollWidth <= each.clientWidth")


def test_cards_have_numbers_and_the_keyboard_starts_at_them(hosted, open_page):
    table = hosted(guests=2, pace=0)
    page = open_page(table.links.play, "Ann", DESKTOP)
    table.host.start()
    live(card(page, "0:1"))
    page.reload()
    live(card(page, "0:1"))
    for key in "Tab", "ArrowDown", "ArrowRight":
        page.keyboard.press(key)
    focused = page.locator(":focus")
    expect(focused).to_have_accessible_name("Flip. Your card 5: face down, row 2, column 2")
    number = "each => getComputedStyle(each, '::after').content"
    assert [card(page, at).evaluate(number) for at in ("0:5", "1:2")] == ['"5"', '"2"']
    # The glow reaches 2 px beyond a card.
    expect(focused).to_have_css("outline-offset", "5px")
    expect(focused).to_have_css("outline-style", "solid")


def test_a_wrong_link_gets_a_page_and_punctuation_after_a_right_one_is_no_matter(hosted, open_page):
    table = hosted()
    page = open_page(table.links.play[:-1], size=SMALL)
    said = page.get_by_text("This link leads to no table.")
    assert page.evaluate("innerWidth") == 320
    assert said.bounding_box()["height"] > 40
    for ending in "/", ".", ").", "./":
        page.goto(table.links.play + ending)
        expect(page.get_by_label("Your name")).to_be_visible()
        assert page.url == table.links.play


def test_the_page_uses_nothing_that_ios_15_lacks():
    """The type check sees to the language. These are the rest that are easy to reach for."""
    too_new = re.compile(
        r"@media[^{]*[<>]|@container|@layer|:has\(|\d[dsl]v[hw]\b|\dcq\w|color-mix|text-wrap"
        r"|overflow-wrap: anywhere|<dialog |showModal|\binert\b|popover|structuredClone"
        r"|randomUUID|AbortSignal\.timeout|requestSubmit|checkVisibility"
    )
    files = (ROOT / "golfcli" / "online" / "page").iterdir()
    assert [
        (each.name, *found) for each in files if (found := too_new.findall(each.read_text()))
    ] == []
