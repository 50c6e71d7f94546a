"""Pages in a real Chromium, and the other players at their table."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from support.hosting import PATIENCE, eventually

# The shell has no windows to open, and so is quicker.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
IN_CHROMIUM = [pytest.mark.once, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")]
_TOUCH = {"has_touch": True, "is_mobile": True}
SMALL = {"viewport": {"width": 320, "height": 568}, **_TOUCH}
PHONE = {"viewport": {"width": 390, "height": 720}, **_TOUCH}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=PATIENCE * 1000)

# The page's pauses pass ten times as fast. Its patience with the host, which is longer, does not.
_QUICKEN = """{
    const [now, later] = [performance.now.bind(performance), setTimeout];
    performance.now = () => 10 * now();
    setTimeout = (act, delay) => later(act, delay < 4000 ? delay / 10 : delay);
}"""
_SKIP_THE_GUIDE = """{
    const get = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
        return key.startsWith("golf guided") ? "true" : get.call(this, key);
    };
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


class Phones:
    """Each page has a browser of its own. None may raise an error, or ask another site."""

    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []

    def __call__(
        self, link, name=None, size=PHONE, *, motion=False, clock="quick", guide=False, script=None
    ):
        """`clock` is "quick", "real", or "stoppable" for `stop_clock`."""
        motion = "no-preference" if motion else "reduce"
        context = self._browser.new_context(**size, reduced_motion=motion)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        site = re.match(r"\w+://[^/]+", link)[0]
        context.on("weberror", lambda each: self.faults.append(each.error.stack))
        context.on("request", lambda each: site in each.url or self.faults.append(each.url))
        if clock == "stoppable":
            context.clock.install()
        for each in _QUICKEN * (clock == "quick"), _SKIP_THE_GUIDE * (not guide), script:
            context.add_init_script(each or ";")
        page = context.new_page()
        page.goto(link)
        if name:
            sit(page, name)
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    expect(page.locator("#sit")).to_be_hidden()


def card(page, place):
    return page.locator(f'[data-at="{place}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def names(start):
    """For an accessible name or a text that begins so."""
    return re.compile(f"^{re.escape(start)}")


def live(locator):
    """Waits until it takes a tap, and gives its middle."""
    expect(locator).to_be_enabled()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_clock(page):
    """From here, the page's time passes only by `page.clock.run_for`."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def is_in_sight(locator):
    """Whether all of it is on the screen, and none is scrolled out of a box."""
    return locator.evaluate("""(element) => new Promise((answer) => new IntersectionObserver(
        ([entry]) => answer(entry.intersectionRatio > 0.98)).observe(element))""")


class Line:
    """A page's web socket, which can lose what is sent on it, or be cut."""

    SCRIPT = """{
        const [Real, ask] = [WebSocket, fetch];
        window.line = {isCut: false, loses: false, sockets: []};
        fetch = (...given) => line.isCut ? Promise.reject() : ask(...given);
        WebSocket = class extends Real {
            constructor(url) { super(url); line.sockets.push(this); }
            send(text) { line.loses || super.send(text); }
        };
    }"""

    def __init__(self, page):
        self._page = page

    def lose_requests(self):
        self._page.evaluate("line.loses = true")

    def cut(self):
        self._page.evaluate("line.isCut = true; line.sockets.at(-1).close()")
        expect(self._page.get_by_role("alert")).to_contain_text("connection is lost")

    def mend(self):
        self._page.evaluate("line.isCut = line.loses = false")


def host_plays(table, moves, seat=0):
    """For a person at the host's keyboard. Each move waits until that seat is asked."""
    dealer = table.host._room.dealer
    for move in moves.split(", "):
        eventually(lambda: seat in dealer.choices)
        host_asks(table, "move", move=move, seat=seat)


def host_asks(table, kind, **fields):
    connection, dealer = table.host.connection, table.host._room.dealer
    connection.send({"type": kind, "at": dealer and dealer.position, **fields})
    replies = (each for each in reversed(list(connection.inbox)) if "id" in each)
    assert next(replies).get("reason") is None
