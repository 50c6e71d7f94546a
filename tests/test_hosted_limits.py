"""What the server refuses, and where it listens."""

import asyncio
import errno
import json
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from support import needs_unix
from support.hosting import PATIENCE, eventually

from golfcli.errors import GolfError
from golfcli.online.messages import ClientRole
from golfcli.online.server import addresses, limits, website
from golfcli.online.server.saved_table import Settings

pytestmark = pytest.mark.once


def fetched(table, url):
    response = table.run(table.http.get(url))
    return response.status, table.run(response.text()), response.headers


def test_a_wrong_secret_gets_neither_page_nor_socket(hosted):
    table = hosted()
    status, page, headers = fetched(table, table.links.play)
    assert (status, "<title>Golf" in page) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    base = table.links.address.base
    for wrong in table.links.play[:-1], f"{base}/", f"{base}/é", f"{base}/..%2Fhost.py":
        assert (fetched(table, wrong)[0], table.status_of(wrong)) == (404, 404)


def test_a_socket_from_another_sites_page_is_refused(hosted):
    table = hosted(url="https://golf.example/family")
    own = f"http://127.0.0.1:{table.hosting.settings.port}"
    assert table.links.play == f"https://golf.example/family/{table.hosting.play_secret}"
    link = f"{own}/family/{table.hosting.play_secret}"
    for origin in own, "https://golf.example":
        assert table.status_of(link, origin=origin) == 101
    for origin in "https://other.example", "http://127.0.0.1:1", "null":
        assert table.status_of(link, origin=origin) == 403


@pytest.mark.parametrize("rubbish", ["{", "[]", "[" * 3000])
def test_rubbish_closes_only_its_own_connection(hosted, rubbish):
    bob, cy = hosted().join("Bob", "Cy")
    cy.send(rubbish)
    assert cy.farewell() == "misuse"
    bob.play("flip 1")


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"type": "start"}, "no request 'start'"),
        ({"type": ["move"]}, "'type' must be text"),
        ({"type": "move", "move": "cheat"}, "not a move"),
        ({"type": "move", "move": "flip 1", "at": None}, "'at' must be text"),
        ({"type": "move", "move": "snap 15:16"}, "flip"),
        ({"type": "ready"}, "not over"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(hosted, request_, cause):
    bob, _ = hosted().join("Bob", "Cy")
    assert cause in bob.ask("", **request_)


def test_a_long_message_closes_the_connection(hosted):
    bob, _ = hosted().join("Bob", "Cy")
    bob.send(f'{{"type": "ping", "pad": "{"x" * limits.MESSAGE_BYTES}"}}')
    assert bob.receive() is None


def test_a_flood_is_cut_off_but_play_is_not_counted(hosted, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(4, 0))
    bob, _ = hosted(changes=["setup.flip=5"]).join("Bob", "Cy")
    for cell in range(1, 6):
        assert bob.ask("move", move=f"flip {cell}") is None
        assert "too late" in bob.ask("move", move="pass", at="")
    bob.sync()
    bob.sync()
    assert bob.farewell() == "misuse"


def test_connections_are_limited_in_number_and_in_rate(hosted, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 2)
    monkeypatch.setitem(website._RATES, ClientRole.GUEST, limits.Rate(2, 0))
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    table.connect(table.links.watch)
    table.connect(table.links.watch)
    assert table.status_of(table.links.watch) == 503
    assert [table.status_of(each.link) for each in (bob, bob, bob, cy)] == [101, 101, 429, 101]


def test_silent_connections_make_way_for_a_guest(hosted, monkeypatch):
    monkeypatch.setattr(limits, "PLAIN_CONNECTIONS", 4)
    monkeypatch.setattr(limits, "PLAIN_CONNECTION_SECONDS", 2 * PATIENCE)
    table = hosted()
    address = "127.0.0.1", table.hosting.settings.port
    silent = [table.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(4)]
    table.join("Bob")
    assert silent[0].recv(1) == b""


def test_a_silent_connection_is_closed_in_time(hosted, monkeypatch):
    monkeypatch.setattr(limits, "PLAIN_CONNECTION_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", hosted().hosting.settings.port), 5) as silent:
        assert silent.recv(1) == b""


def test_one_who_stops_reading_is_dropped_and_holds_nobody_up(hosted, monkeypatch):
    monkeypatch.setattr(limits, "UNSENT_MESSAGES", 8)
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    room = table.host._room
    stalled = room.audience.holder(table.hosting.seats[1])
    # The same event loop reads for all the clients, so this one's reading must be switched off.
    cy.socket._conn.transport.pause_reading()

    def has_dropped_it():
        table.host._thread.call(lambda: stalled.send({"type": "notice", "text": "x" * 500_000}))
        return not bob.sync()["players"][1]["connected"]

    eventually(has_dropped_it)
    bob.play("flip 1")


def test_the_usual_port_gives_way_but_a_chosen_one_does_not(monkeypatch):
    with addresses.listening_socket(Settings(port=0)) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        with addresses.listening_socket(Settings()) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(GolfError, match=f"port {port} is in use"):
            addresses.listening_socket(Settings(port=port))


def adapters(**addresses_by_name):
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in addresses_by_name.items()
    ]


@pytest.mark.parametrize(
    ("default", "likeliest"),
    [("10.0.0.4", "10.0.0.4"), ("10.8.0.2", "192.168.56.1"), (None, "192.168.56.1")],
)
def test_a_link_for_the_network_has_the_default_routes_address(monkeypatch, default, likeliest):
    found = adapters(lo="127.0.0.1", tun0="10.8.0.2", WiFi="10.0.0.4", VirtualBox="192.168.56.1")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "default_route_address", lambda: default)
    everywhere = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 4653))
    address = addresses.address_of(everywhere, Settings())
    assert (address.base, address.others[1:]) == (f"http://{likeliest}:4653", ["10.8.0.2"])


def test_the_default_route_is_asked_of_the_system(monkeypatch):
    monkeypatch.setattr(addresses, "_FAR_AWAY", ("127.0.0.1", 9))
    assert addresses.default_route_address() == "127.0.0.1"
    with pytest.raises(GolfError, match="on no network"):
        addresses.lan_addresses(adapters(lo="127.0.0.1", eth0="169.254.1.1"), "127.0.0.1")


def test_a_failure_to_accept_one_connection_does_not_stop_the_listening(hosted, monkeypatch):
    loop_type = type(probe := asyncio.new_event_loop())
    probe.close()
    accept, failures = loop_type.sock_accept, [ConnectionAbortedError(), OSError(errno.EMFILE, "")]

    async def failing_at_first(loop, listening):
        if failures:
            raise failures.pop()
        return await accept(loop, listening)

    monkeypatch.setattr(loop_type, "sock_accept", failing_at_first)
    (bob,) = hosted().join("Bob")
    assert (bob.table["type"], failures) == ("lobby", [])


@needs_unix
@pytest.mark.once
@pytest.mark.parametrize(("hard_limit", "watchers"), [(1024, 256), (256, 64)])
def test_few_open_files_are_asked_for_or_else_shared_out(hosted, processes, hard_limit, watchers):
    import resource

    def as_on_macos():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard_limit))

    host = processes.start("host", "--json", "--port", 0, preexec_fn=as_on_macos)
    links, clients = json.loads(host.stdout.readline()), hosted()
    for _ in range(watchers):
        clients.connect(links["watch_url"])
    assert clients.status_of(links["watch_url"]) == 503
    assert clients.connect(links["url"]).ask("sit", name="Bob") is None
    host.kill()
    assert "Traceback" not in host.communicate()[1]
