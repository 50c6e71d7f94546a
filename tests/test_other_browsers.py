"""A hole between Firefox and WebKit. `tools/check-browsers` sets up what this needs."""

import shutil
from contextlib import ExitStack

import pytest
from support.hosting import PATIENCE

webdriver = pytest.importorskip("selenium.webdriver", reason="see tools/check-browsers")
waiting = pytest.importorskip("selenium.webdriver.support.wait")
# A click on something that is held, as after a change, would rightly do nothing.
FIND_LIVE = """return [...document.querySelectorAll(arguments[0])].find((each) =>
    each.offsetWidth && !each.closest("[aria-disabled]")
    && each.textContent.includes(arguments[1]))"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def found(browser, selector, text=""):
    wait = waiting.WebDriverWait(browser, PATIENCE, poll_frequency=0.05)
    return wait.until(lambda _: browser.execute_script(FIND_LIVE, selector, text))


@pytest.mark.once
def test_firefox_and_webkit_play_a_hole_and_both_outlast_a_resume(hosted):
    table = hosted(changes=["game.holes=1", "layout.columns=2"], deck="3S QH 8D 2S 4C 5C 4H 7C 9C")
    with ExitStack() as stack:
        browsers = [stack.enter_context(start()) for start in (firefox, webkit)]
        for browser, name in zip(browsers, ["Ann", "Bob"], strict=True):
            browser.get(table.links.play)
            found(browser, "#name").send_keys(name)
            found(browser, "button", "Take a seat").click()
            found(browser, "#arrivals, .seat", name)
        for browser in browsers:
            found(browser, "button", "Got it").click()
        taps = "0 1, 0 2, 1 1, 1 2, 0 Take, 0 3, resume, 1 Draw, 1 Discard, 1 Pass, "
        taps += "0 Draw, 0 Discard, 0 4, 0 Close the hole, 1 Draw, 1 Discard, 1 3"
        for tap in taps.split(", "):
            seat, _, what = tap.partition(" ")
            if tap == "resume":
                found(browsers[1], "button", "Draw")
                table.resume()
                for browser in browsers:
                    found(browser, "#trouble", "The host has stopped")
            elif what.isdigit():
                found(browsers[int(seat)], f".open[data-at='{seat}:{what}']").click()
            else:
                found(browsers[int(seat)], "#actions button", what).click()
        for browser, title in zip(browsers, ["Bob won!", "You won!"], strict=True):
            found(browser, "#sheet", title)
            found(browser, "button", "See the cards").click()
            found(browser, "#result", "Bob scored 0 (pair) + 5 + 7 =\u00a012")
