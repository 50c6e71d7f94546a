"""`golf host` and `golf join` as processes, through pipes and in terminals."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import DECK, ROOT, json_lines, write
from support.hosting import eventually, finished
from support.terminal import Terminal
from yarl import URL

from golfcli.online.client import web_socket
from golfcli.online.client.web_socket import proxy_for
from golfcli.online.messages import EVENT_NAMES, Farewell
from golfcli.online.server.requests import _REQUESTS
from golfcli.online.server.saved_table import read_table, table_files

pytestmark = pytest.mark.once
# It answers each turn with the first legal move, and keeps what it was sent.
LOGGER = """
import json, sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        print(line, end="", file=log, flush=True)
        if "legal" in (message := json.loads(line)):
            print(message["legal"][0], flush=True)
"""


def until(stream, wanted):
    for line in stream:
        if wanted in line:
            return line
    raise AssertionError(f"never saw {wanted!r}")


def send(process, text):
    process.stdin.write(text)
    process.stdin.flush()


def without_marks(path):
    return [{**each, "auto": None} for each in json_lines(Path(path).read_text())[1:]]


def test_a_whole_game_is_the_game_that_play_gives(golf, processes):
    game = ["-r", "cambio", "--holes", 2, "--seed", 5]
    host, links = processes.host("casual", "--guests", 2, *game, "--record", "hosted.jsonl")
    watcher = processes.start("join", links["watch_url"], "--json")
    until(watcher.stderr, "Waiting for 2")
    bob = processes.start("join", links["url"], "--name", "Bob", "--bot", "greedy", "--json")
    until(bob.stderr, "Your own link")
    cy = processes.start("join", links["url"], "--name", "Cy")
    status, told, _ = finished(cy, "say Who is #1?\nauto hole\nauto hole\n")
    assert (status, "Cy: Who is #1?" in told, "Game over" in told) == (0, True, True)

    golf("play", "casual", "greedy", "greedy", *game, "--record", "local.jsonl")
    assert without_marks("hosted.jsonl") == without_marks("local.jsonl")
    totals = json_lines(Path("local.jsonl").read_text())[-1]["totals"]
    for process, seat in (host, None), (watcher, None), (bob, 1):
        status, out, _ = finished(process)
        start, *_, last = json_lines(out)
        assert (status, start["seat"], last["totals"]) == (0, seat, totals)


def test_a_guests_program_gets_the_usual_protocol(golf, processes):
    write("bot.py", LOGGER)
    game = ["-r", "4card-numbers", "--holes", 2, "--seed", 2, "--set", "end.turn_limit=6"]
    host, links = processes.host(f"run:{sys.executable} bot.py hosts.log", *game)
    bot = f"run:{sys.executable} bot.py guests.log"
    assert finished(processes.start("join", links["url"], "--bot", bot))[0] == 0
    assert finished(host)[0] == 0
    golf("play", *(f"run:{sys.executable} bot.py {seat}.log" for seat in (0, 1)), *game)
    assert Path("hosts.log").read_text() == Path("0.log").read_text()
    assert Path("guests.log").read_text() == Path("1.log").read_text()


def test_a_chosen_seed_is_wide_and_is_never_printed(processes):
    crash = f"run:{sys.executable} -c pass"
    host, _ = processes.host(crash, "--guests", 0, "--record", "game.jsonl")
    status, out, err = finished(host)
    seed = json_lines(Path("game.jsonl").read_text())[0]["seed"]
    assert (status, "the bot" in err, seed > 10**12) == (1, True, True)
    assert str(seed) not in out + err


def test_a_killed_host_resumes_and_its_guests_come_back_by_themselves(processes):
    host, links = processes.host("Ann", "--guests", 2, "--holes", 1, "--deck", DECK)
    bob = processes.start("join", links["url"], "--name", "Bob", "--json")
    until(host.stderr, "Bob has arrived")
    host.kill()
    host.wait()
    host, again = processes.host("--resume")
    assert again == links
    cy = processes.start("join", links["url"], "--name", "Cy", "--bot", "greedy")
    send(host, "flip 1 2\n")
    send(bob, "flip 5\n")
    assert json.loads(until(bob.stdout, '"flip 5", "cards"'))["layouts"][1][4] == "8C"
    host.kill()
    host.wait()
    send(bob, "flip 6\nauto hole\n")
    host, again = processes.host("Ann", "--resume", "--port", 0)
    assert (again, finished(host, "auto hole\n")[0]) == (links, 0)
    assert [finished(each)[0] for each in (bob, cy)] == [0, 0]
    (save,) = Path("home/saves").iterdir()
    moves = [(each["seat"], each["move"]) for each in json_lines(save.read_text())[2:6]]
    assert moves == [(0, "flip 1"), (0, "flip 2"), (1, "flip 5"), (1, "flip 6")]
    assert not list(Path("home/tables").iterdir())


def test_a_seat_is_its_guests_alone(golf, processes, monkeypatch):
    _, links = processes.host("Ann")
    first = processes.start("join", links["url"], "--name", "Bob")
    own_link = until(first.stderr, "Your own link").split()[-1]
    second = processes.start("join", links["url"], "--name", "bob")
    assert (first.wait(30), "opened somewhere else" in first.stderr.read()) == (1, True)
    monkeypatch.setenv("GOLF_HOME", "elsewhere")
    for link, cause in (links["url"], "every seat is taken"), (links["url"][:-1], "no table"):
        result = golf("join", link, "--name", "Bob")
        assert (result.status, cause in result.err) == (2, True)
    assert second.poll() is None
    assert golf("join", f"<{own_link}>", stdin="quit\n").status == 0
    assert second.wait(30) == 1


def test_a_guest_gives_up_on_a_host_that_stays_away(golf, hosted, monkeypatch):
    monkeypatch.setattr(web_socket, "SECONDS_TO_KEEP_TRYING", 0)
    table = hosted()
    socket = web_socket.WebSocketToHost(web_socket.checked_link(table.links.watch), None, False)
    eventually(lambda: socket.inbox)
    table.host.close()
    eventually(lambda: "has not come back" in str(socket.inbox[-1]))
    socket.close()
    result = golf("join", table.links.play)
    assert (result.status, "connection refused" in result.err) == (1, True)


def test_a_script_stops_at_a_bad_line_and_leaves_at_its_end(golf, hosted):
    table = hosted(named=["greedy"], guests=1, deck=DECK)
    result = golf("join", table.links.play, "--name", "Bob", stdin="flip 1\nflip 1\n")
    assert (result.status, "stdin, line 2: card 1 is already face up" in result.err) == (2, True)
    for line, cause in ("hint", "without hints"), ("save", "only the host"), ("start", "only the"):
        assert cause in golf("join", table.links.play, "--name", "Bob", stdin=line).err
    result = golf("join", table.links.play, "--name", "Bob", "--plain", stdin="2\n")
    assert (result.status, "Bob flipped card 1 (the 4 of clubs)" in result.out) == (0, True)
    assert [move for move in table.moves() if move[0] == "1"] == ["1 flip 1", "1 flip 2"]


def test_an_answer_that_the_clock_overtook_is_no_error(hosted, processes):
    table = hosted(
        named=["Ann"],
        guests=1,
        changes=["setup.flip=1", "setup.first=left-of-dealer"],
        turn_time=0.3,
    )
    bob = processes.start("join", table.links.play, "--name", "Bob", "--json")
    until(bob.stdout, '"turn"')
    until(bob.stderr, "greedy moved for Bob")
    send(bob, "flip 2\n")
    assert "came too late" in until(bob.stderr, "golf:")


def test_a_rematch_follows_in_the_same_record_with_the_next_seed(processes):
    host = processes.start(
        "host", "Ann", "--port", 0, "--holes", 1, "--seed", 7, "--record", "r.jsonl"
    )
    link = until(host.stdout, "To play").split()[-1]
    script = "auto hole\nrematch\nauto hole\n"
    send(host, script)
    host.stdin.close()
    status, out, _ = finished(processes.start("join", link, "--name", "Bob"), script)
    assert (status, out.count("Game over"), host.wait(30)) == (0, 2, 0)
    lines = json_lines(Path("r.jsonl").read_text())
    assert [each["seed"] for each in lines if "golf" in each] == [7, 8]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_tls(processes):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=golf"
    make += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    host, links = processes.host("--cert", "cert.pem", "--key", "key.pem", "--holes", 1)
    assert links["url"].startswith("https://127.0.0.1:")
    join = "join", links["url"], "--bot", "greedy"
    status, _, err = finished(processes.start(*join))
    assert (status, "not trusted" in err) == (1, True)
    trusting = os.environ | {"SSL_CERT_FILE": "cert.pem"}
    misnamed = "join", links["url"].replace("127.0.0.1", "localhost")
    err = finished(processes.start(*misnamed, env=trusting))[2]
    assert ("not valid for 'localhost'" in " ".join(err.split()), "SSL_CERT" in err) == (
        True,
        False,
    )
    assert [finished(each)[0] for each in (processes.start(*join, env=trusting), host)] == [0, 0]


def test_a_guest_goes_through_the_systems_proxy_unless_the_host_is_nearby(
    golf, hosted, monkeypatch
):
    """The table itself stands in for the proxy, since it reads only the end of an address."""
    table = hosted(changes=["game.holes=1"], guests=1, named=["greedy"])
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.setenv("http_proxy", table.links.address.base)
    far = f"http://golf.invalid/{table.hosting.play_secret}"
    assert "Game over" in golf("join", far, "--name", "Bob", stdin="auto hole").out
    assert [proxy_for(URL(f"http://{host}")) for host in ("192.168.1.2", "localhost")] == [None] * 2
    table.host.close()
    err = golf("join", far).err
    assert "through the proxy 127.0.0.1: connection refused" in err
    monkeypatch.setenv("http_proxy", "socks5://127.0.0.1:1")
    assert "not an HTTP proxy" in golf("join", far).err


def test_the_board_follows_the_others_and_keeps_what_is_half_typed(hosted):
    table = hosted(deck=DECK)
    (ann,) = table.join("Ann")
    with Terminal("join", table.links.play) as bob:
        bob.wait_for("Type your name")
        bob.type("Bob", "Waiting for Ann>")
        bob.type("flip 1", "It is not your move")
        bob.child.send("say well pla")
        bob.wait_for("say well pla")
        ann.play("flip 1, flip 2")
        assert "Q♥" in bob.wait_for("Bob (flip N)> say well pla")
        bob.type("yed", "Bob: well played")
        bob.type("1 2", "Waiting for Ann>")
        bob.child.send("quit\r")
        assert bob.exit_status() == 0
    assert ann.said("chat") == ["well played"]


def test_the_hosts_terminal_shows_a_qr_code_and_two_people_can_share_it():
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD"
    game = ["-r", "cambio", "--deck", deck, "--snap-time", 60, "--url", "https://golf.example"]
    with Terminal("host", "Ann", "Bob", "--port", 0, *game) as host:
        lobby = host.wait_for("Type start")
        assert re.search(r"To play:  https://golf.example/[0-9a-f]{32}\n", lobby)
        assert lobby.count("█ ▄▄▄▄▄ █") == 3
        host.type("start", "Bob, press Enter>")
        assert "7♥" in host.type("", "Bob, press Enter to hide")
        assert "7♥" not in host.type("", "Ann, press Enter>")
        host.type("", "Ann (draw")
        host.type("draw", "You hold K♦")
        assert "3♠" not in host.type("discard", "; Bob N)>")
        host.type("Bob 1", "Bob, press Enter>")
        assert "missed a snap with card 1 (5♥)" in host.type("", "Bob (draw")
        host.child.sendintr()
        assert host.exit_status() == 130
        assert "golf host --resume" in host.text


def test_plain_tells_the_others_moves_as_they_come(hosted):
    table = hosted(deck=DECK)
    (ann,) = table.join("Ann")
    with Terminal("join", table.links.play, "--name", "Bob", "--plain", rows=40) as bob:
        bob.wait_for("Hole 1 of 9")
        ann.play("flip 1, flip 2")
        assert "Ann flipped card 1 (the 3 of spades)" in bob.wait_for("Bob:")
        bob.type("9", "There is no card '9'")
        bob.type("1 2", "Bob flipped card 1 (the 4 of clubs)")
        bob.child.sendeof()
        assert bob.exit_status() == 0
    assert "\x1b[" not in bob.raw


def test_the_docs_name_every_request_and_event():
    page = (ROOT / "docs" / "messages.md").read_text()
    assert [
        name for name in (*EVENT_NAMES.values(), *Farewell, *_REQUESTS) if f"`{name}`" not in page
    ] == []


def test_half_a_move_is_not_carried_into_the_next_question(hosted):
    table = hosted(deck=DECK, changes=["setup.first=left-of-dealer"])
    with Terminal("join", table.links.play, "--name", "Ann") as ann:
        ann.wait_for("Waiting for 1 guest")
        table.join("Bob")
        ann.wait_for("Ann (flip N)>")
        ann.child.send("3")
        ann.wait_for("(flip N)> 3")
        table.host.change({"event": "bot", "seat": 0, "bot": "greedy"})
        assert "> 3" not in ann.wait_for("Waiting for Bob>")


def test_what_one_person_asked_for_is_not_on_the_screen_when_the_clock_hands_over():
    deck = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD"
    game = ["-r", "4card", "--deck", deck, "--hints", "--turn-time", 3]
    with Terminal("host", "Ann", "Bob", "--guests", 0, "--port", 0, *game) as host:
        host.wait_for("Ann, press Enter>")
        assert "(3S)" in host.type("\rd\rposition", "golf hint")
        assert "3S" not in host.wait_for("Bob, press Enter>")


def test_what_follows_auto_hole_in_a_script_is_run_after_the_hole(golf):
    arguments = "host", "Ann", "greedy", "--guests", 0, "--port", 0, "--holes", 1
    assert "Game over" in golf(*arguments, stdin="auto hole\nquit\n").out


@pytest.mark.parametrize("command", ["play", "host"])
def test_a_rematch_can_have_other_rules(processes, command):
    game = ["--holes", 1, "--record", "r.jsonl", "-r", "classic"]
    script = "auto hole\nrematch {}\nauto hole\n"
    if command == "play":
        host = processes.start("play", "Ann", "greedy", *game)
    else:
        host = processes.start("host", "Ann", "greedy", "--port", 0, *game)
        link = until(host.stdout, "To play").split()[-1]
        bob = processes.start("join", link, "--name", "Bob")
        send(bob, script.format(""))
    send(host, script.format("skyjo"))
    until(host.stdout, "Game over")
    until(host.stdout, "Hole 1 is over")
    if command == "host":
        out = finished(bob)[1]
        assert ("The next game is 12card." in out, out.count("Hole 1 is over")) == (True, 2)
    assert finished(host, "quit\n")[0] == 0
    games = [each for each in json_lines(Path("r.jsonl").read_text()) if "golf" in each]
    assert [each["rules"]["name"] for each in games] == ["classic", "12card"]


def test_only_the_host_chooses_the_rules_of_a_rematch(golf, hosted):
    table = hosted(changes=["game.holes=1"], named=["greedy"], guests=1)
    result = golf("join", table.links.play, stdin="auto hole\nrematch cambio\n")
    assert (result.status, "only the host can choose" in result.err) == (2, True)


def test_a_guests_link_has_a_qr_code_and_a_removed_one_needs_the_hosts_word(golf):
    with Terminal(
        "host", "Ann", "--guests", 2, "--port", 0, "--url", "http://golf.example"
    ) as host:
        host.wait_for("Type start")
        table = read_table(table_files()[0])
        link = f"http://127.0.0.1:{table.settings.port}/{table.play_secret}"

        def sits():
            return golf("join", link, "--name", "Bob", stdin="quit\n")

        own = re.search(r"anywhere: http://[^/]+(\S+)", sits().err)[1]
        assert host.type("link Bob", own).count("█ ▄▄▄▄▄ █") == 3
        host.type("remove Bob", "'back Bob' lets them sit down again")
        assert sits()[::2] == (2, "golf: the host has removed you from this table.\n")
        host.type("back Bob", "Bob may sit down again")
        assert sits().status == 0


def test_a_guest_who_comes_back_is_told_what_was_said(hosted, processes):
    table = hosted()
    (ann,) = table.join("Ann")
    table.host._thread.call(
        lambda: table.host._room.audience.tell_all(
            {"type": "result", "text": "Cy won.", "over": True}
        )
    )
    bob = processes.start("join", table.links.play, "--name", "Bob")
    ann.until("table")
    room = table.host._room

    def drop_bob_and_talk():
        room.audience.holder(room.table.seats[1])._abort()
        room.audience.tell_all({"type": "result", "text": "Ann won."})

    table.host._thread.call(drop_bob_and_talk)
    ann.until("notice", text="Bob is back.")
    ann.play("flip 1, flip 2")
    out = finished(bob, "flip 1\n")[1]
    assert (out.count("In the last game: Cy won."), out.count("Ann won.")) == (1, 1)
