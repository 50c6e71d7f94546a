"""How a hosted table runs: seats, clocks, snaps, undo and the host's word."""

import time

import pytest
from support import DECK, WHOLE_HOLE
from support.hosting import eventually
from support.models import random_model

import golfcli
from golfcli.coach.review import Reviewer
from golfcli.errors import InputError
from golfcli.online.server import dealer, talk
from golfcli.online.server.saved_table import read_table
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.once
# Ann, Bob and Cy each have a 7 in card 3. Ann draws the 7 of clubs.
SNAPS = "AS 2S 7S 4S  5H 6H 7H 8H  AD 2D 7D 4D  9C  KD QC JC"


def names(client):
    return [player["name"] for player in client.sync()["players"]]


def play_a_hole(guests):
    for move in WHOLE_HOLE:
        guests[guests[0].sync()["waiting_for"][0]].play(move)
    for guest in guests:
        guest.sync()


def test_guests_sit_after_the_named_in_order_of_arrival_and_a_full_table_starts(hosted):
    table = hosted(named=["Ann", "greedy"])
    (bob,) = table.join("Bob")
    assert (bob.table["type"], names(bob)) == ("lobby", ["Ann", "greedy", "Bob", None])
    late = table.connect(table.links.play)
    table.join("Cy")
    assert (bob.sync()["seat"], bob.table["waiting_for"]) == (2, [0])
    assert late.farewell() == "full"


def test_start_drops_the_empty_seats_and_greedy_fills_up_to_the_least(hosted):
    table = hosted(changes=["players.min=3"], guests=5)
    (bob,) = table.join("Bob")
    table.host.start()
    assert names(bob) == ["Bob", "greedy 1", "greedy 2"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ann ", "already called"),
        ("Greedy", "a bot's name"),
        ("run:python3 bot.py", "a bot's name"),
        ("x" * 41, "at most 40"),
        (7, "must be text"),
    ],
)
def test_a_name_that_cannot_be_had(hosted, name, cause):
    table = hosted(named=["Ann"])
    newcomer = table.connect(table.links.play)
    assert cause in newcomer.ask("sit", name=name)
    assert newcomer.ask("sit") is None
    assert names(newcomer) == ["Ann", "Guest 1", None]


def test_names_and_chat_cannot_steer_a_terminal(hosted):
    bob, cy = hosted().join("B\x1b[2Job", "Cy")
    assert bob.ask("chat", text="hi\x07\nthere") is None
    assert (names(cy)[0], cy.said("chat")) == (r"B\x1b[2Job", [r"hi\x07\nthere"])
    assert "1 to 300" in bob.ask("chat", text="x" * 301)


def test_nobody_moves_for_another_seat_or_twice(hosted):
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    watcher, at = table.connect(table.links.watch), bob.table["at"]
    assert "not being asked" in cy.ask("move", move="flip 1")
    assert "not your seat" in cy.ask("move", move="flip 1", seat=0)
    assert "only a player" in watcher.ask("move", move="flip 1", seat=0)
    assert "only a player" in watcher.ask("chat", text="hi")
    assert "link to watch" in watcher.ask("sit")
    assert "cards are 1 to 6" in bob.ask("move", move="flip 7")
    assert bob.ask("move", move="flip 1", at=at) is None
    assert "too late" in bob.ask("move", move="flip 2", at=at)
    assert table.moves() == ["0 flip 1"]


def test_a_newer_connection_replaces_the_older_and_the_seat_is_never_absent(hosted):
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    bob.play("flip 1")
    newer = table.connect(bob.link)
    assert bob.farewell() == "replaced"
    bob.close()
    assert (newer.table["view"], newer.table["first_event"]) == (bob.table["view"], 0)
    newer.play("flip 2")
    cy.sync()
    tables = [each for each in cy.messages if each["type"] == "table"]
    assert all(each["players"][0]["connected"] for each in tables)
    newer.close()
    assert cy.until("notice")["text"] == "Bob is away."


def test_a_newcomer_knows_the_seats_secret_before_sitting(hosted):
    table = hosted()
    newcomer = table.connect(table.links.play)
    own_link = table.links.address.link(newcomer.messages[0]["secret"])
    assert table.status_of(own_link) == 404
    newcomer.ask("sit", name="Bob")
    assert table.connect(own_link).messages[1]["name"] == "Bob"


def test_an_absent_guests_seat_goes_to_a_bot_and_back(hosted):
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    bob.close()
    table.host.change({"event": "bot", "seat": 0, "bot": "greedy"})
    cy.until("table", waiting_for=[1])
    table.host.change({"event": "back", "seat": 0})
    cy.play("flip 1, flip 2")
    assert cy.sync()["players"][0]["bot"] is None
    assert table.moves() == ["0 flip 1*", "0 flip 2*", "1 flip 1", "1 flip 2"]


def test_a_guest_who_returns_has_the_seat_back(hosted):
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    bob.play("flip 1, flip 2")
    table.host.change({"event": "bot", "seat": 0, "bot": "random"})
    assert "Take it back first" in bob.ask("undo")
    assert table.connect(bob.link).table["players"][0]["bot"] is None
    assert "no bot is playing" in cy.ask("back")


def test_a_removed_guests_secret_stops_working_and_a_bot_plays_on(hosted):
    table = hosted()
    bob, cy = table.join("Bob", "Cy")
    bob.play("flip 3")
    table.host.remove("Bob")
    assert (bob.farewell(), table.status_of(bob.link)) == ("removed", 404)
    cy.until("table", waiting_for=[1])
    assert table.moves() == ["0 flip 3", "0 flip 1*"]
    with pytest.raises(InputError, match="Bob was removed"):
        table.host.change({"event": "back", "seat": 0})


def test_removal_in_the_lobby_frees_the_seat(hosted):
    table = hosted()
    table.join("Bob")
    table.host.remove("Bob")
    assert "has removed 'bob'" in table.connect(table.links.play).ask("sit", name="bob")
    with pytest.raises(InputError, match="nobody called 'Cy' was removed"):
        table.host.readmit("Cy")
    assert names(table.join("Cy", "Di")[0]) == ["Cy", "Di"]


def test_an_undo_needs_every_person(hosted):
    table = hosted(guests=3)
    bob, cy, di = table.join("Bob", "Cy", "Di")
    bob.play("flip 1")

    def vote(guest, agree=True):
        guest.sync()
        assert guest.ask("undo", agree=agree) is None

    for guest, agree in (bob, True), (bob, True), (cy, True), (di, False), (di, True), (cy, True):
        vote(guest, agree)
    assert table.moves() == ["0 flip 1"]
    bob.play("flip 2")
    vote(bob)
    assert table.moves() == ["0 flip 1", "0 flip 2"]
    vote(cy)
    vote(di)
    assert table.moves() == ["0 flip 1"]
    assert (bob.sync()["catching_up"], bob.table["view"]["layouts"][0][1]) == (True, "?")


def test_bots_moves_do_not_overtake_an_undo_and_it_cannot_be_sent_twice(hosted):
    table = hosted(changes=["players.min=3"], guests=1)
    (bob,) = table.join("Bob")
    bob.play("flip 1, flip 2")
    at = bob.table["at"]
    bob.until("table", waiting_for=[0])
    assert bob.ask("undo", at=at) is None
    assert "too late" in bob.ask("undo", at=at)
    assert table.moves() == ["0 flip 1"]


def test_the_next_hole_waits_for_all_who_are_connected(hosted):
    bob, cy = guests = hosted(deck=DECK).join("Bob", "Cy")
    play_a_hole(guests)
    assert bob.table["result"]["sums"][0].startswith("Bob scored 3 + 10 + 9")
    assert bob.ask("ready") is None
    assert bob.sync()["view"]["hole"] == 1
    cy.close()
    assert bob.until("table", result=None)["view"]["hole"] == 2


def test_the_host_can_deal_without_waiting(hosted):
    table = hosted(deck=DECK)
    play_a_hole(guests := table.join("Bob", "Cy"))
    table.host.start()
    assert guests[0].sync()["view"]["hole"] == 2


def test_turn_time_makes_every_decision_and_deals(hosted):
    table = hosted("cambio", ["game.holes=2", "setup.peek_where=any"], turn_time=0.001)
    bob, _ = table.join("Bob", "Cy")
    if not bob.table["over"]:
        bob.until("table", over=True)
    assert all(move.endswith("*") for move in table.moves())
    assert "closes after one game" in bob.ask("ready")


def test_hints_only_where_the_host_allows_them(hosted):
    bob, _ = hosted().join("Bob", "Cy")
    assert "without hints" in bob.ask("hint")
    bob, cy = hosted(hints=True).join("Bob", "Cy")
    assert "not being asked" in cy.ask("hint")
    assert bob.ask("hint") is None
    assert bob.until("hint")["moves"][0]["move"] in bob.table["view"]["legal"]


@pytest.fixture
def countdown(hosted):
    """Ann has thrown the 7 of clubs, and all three are being asked."""

    def begin(*changes, **settings):
        changes = ["powers.peek=none", "snap.order=turn", *changes]
        table = hosted("cambio", changes, guests=3, deck=SNAPS.replace("KD", "7C KD"), **settings)
        guests = table.join("Ann", "Bob", "Cy")
        guests[0].play("draw, discard")
        return table, *guests

    return begin


def test_all_are_asked_at_once_and_settled_in_order_from_the_mover(countdown):
    table, ann, bob, cy = countdown()
    assert all(each.sync()["choices"] for each in (ann, bob, cy))
    before = len(bob.messages)
    cy.play("snap 2:1")
    assert "not being asked" in cy.ask("move", move="snap 2:3")
    bob.sync()
    assert [each["type"] for each in bob.messages[before:]] == ["done"]
    bob.play("snap 1:3")
    ann.play("pass")
    assert table.moves()[2:] == ["0 pass", "1 snap 1:3"]
    assert "cost nothing" in cy.said("notice")[-1]
    assert "AD" not in "".join(bob.texts[1:]).replace('"AD":1', "")
    assert len(cy.table["view"]["layouts"][2]) == 4


def test_silence_is_a_pass(countdown):
    table, _, _, cy = countdown(snap_time=0.01)
    eventually(lambda: cy.sync()["view"]["phase"] == "turn-start")
    assert table.moves()[2:] == ["0 pass*", "1 pass*", "2 pass*"]


def test_a_hit_gives_a_new_countdown_and_a_snap_at_a_changed_cell_is_void(countdown):
    table, ann, bob, cy = countdown("snap.once=false")
    bob.play("snap 2:3")
    cy.play("snap 2:3")
    ann.play("snap 0:3")
    assert (ann.table["waiting_for"], bob.sync()["choices"]) == ([0], [])
    ann.play("pass")
    bob.play("give 1")
    assert bob.table["waiting_for"] == [1]
    bob.play("pass")
    assert table.moves()[2:] == [
        "0 snap 0:3",
        "0 pass",
        "1 snap 2:3",
        "1 give 1",
        "1 pass",
        "2 pass*",
    ]


def test_an_illegal_snap_is_refused_at_once_and_costs_no_chance(countdown):
    _, _, _, cy = countdown("snap.cards=own")
    cy.sync()
    assert "only your own" in cy.ask("move", move="snap 0:3")
    assert cy.ask("move", move="snap 2:3") is None


def race(*answers):
    """Each guest's move and the milliseconds that their screen measured, sent in this order."""
    time.sleep(0.05)
    for guest, move, reaction in answers:
        guest.sync()
        assert guest.ask("move", move=move, reaction=reaction) is None


def test_a_race_goes_to_the_quickest_reaction_whenever_it_arrives(countdown):
    table, ann, bob, cy = countdown("snap.order=fastest", "snap.cards=own")
    race((ann, "snap 0:1", 30), (bob, "snap 1:3", 20), (cy, "snap 2:3", 10))
    assert table.moves()[2:] == ["2 snap 2:3"]
    assert "cost nothing" in bob.said("notice")[-1]
    assert ann.sync()["view"]["layouts"][0] == ["?", "?", "7S", "4S"]
    record = "\n".join(table.host.record()[0])
    assert golfcli.Game.from_record(record).seat == 1
    reviewer = Reviewer.of(random_model(table.session.variant), record.splitlines())
    assert [each.played.move.text for each in reviewer._current[2].decisions] == ["snap 2:3"]


def test_in_a_race_a_quick_miss_costs_a_card_and_a_hit_is_finished_first(countdown):
    table, ann, bob, cy = countdown("snap.order=fastest", "snap.once=no")
    race((ann, "snap 0:3", 30), (bob, "snap 1:1", 10), (cy, "snap 1:3", 20))
    cy.play("give 1")
    assert (cy.table["waiting_for"], ann.sync()["choices"]) == ([2], [])
    cy.play("pass")
    ann.play("pass")
    made = "1 snap 1:1, 2 snap 1:3, 2 give 1, 2 pass, 0 snap 0:3, 0 pass"
    assert ", ".join(table.moves()[2:]) == made


def test_a_guest_s_own_bot_gets_a_person_s_reaction_too(countdown):
    table, ann, bob, cy = countdown("snap.order=fastest")
    bob.sync()
    assert bob.ask("move", move="snap 1:3", auto=True, reaction=0) is None
    race((ann, "pass", 0), (cy, "snap 2:3", 40))
    assert table.moves()[-1] == "2 snap 2:3"


def test_after_an_undo_whoever_has_hit_in_a_race_is_still_asked_alone(countdown):
    _, *guests = countdown("snap.order=fastest", "snap.once=no")
    ann, bob, cy = guests
    race((ann, "snap 0:3", 20), (bob, "pass", 0), (cy, "pass", 0))
    ann.play("snap 0:1")
    for guest in guests:
        guest.sync()
        assert guest.ask("undo") is None
    assert bob.sync()["waiting_for"] == [0]


def test_a_race_does_not_wait_for_ever_and_a_reaction_is_checked(countdown):
    table, _, _, cy = countdown("snap.order=fastest", snap_time=1)
    cy.sync()
    assert "'reaction' must be" in cy.ask("move", move="snap 2:3", reaction=-1)
    cy.play("snap 2:3")
    eventually(lambda: table.moves()[2:] == ["0 pass*", "1 pass*", "2 snap 2:3"])


@pytest.mark.parametrize(("reaction", "winner"), [(1, "0 snap 0:3"), (3500, "1 snap 1:3")])
def test_a_bot_snaps_no_faster_than_a_person(hosted, monkeypatch, reaction, winner):
    deck = "AS 2S 7S 4S  5H 6H 7H 8H  9C  7C"
    table = hosted("cambio", ["powers.peek=none"], deck=deck)
    ann, _ = table.join("Ann", "Bob")
    table.host.change({"event": "bot", "seat": 1, "bot": "greedy"})
    ann.play("draw, discard")
    monkeypatch.setattr(table.host._room.dealer, "_asked_at", time.monotonic() - 10)
    race((ann, "snap 0:3", reaction))
    eventually(lambda: table.moves()[2:])
    assert table.moves()[2].removesuffix("*") == winner


def test_an_undo_gets_past_the_passes(countdown):
    table, *guests = countdown()
    for guest in guests:
        guest.play("pass")
    for guest in guests:
        guest.sync()
        assert guest.ask("undo") is None
    assert table.moves() == ["0 draw"]


def test_moves_that_go_first_are_made_with_the_last_or_not_at_all(hosted):
    table = hosted("4card-numbers", ["setup.peek=0"], deck="5 5 9 5  1 2 3 4  6 0")
    ann, _ = table.join("Ann", "Bob")
    assert "only the moves with and pick" in ann.ask("move", first=["draw"], move="swap 1")
    ann.play("draw")
    assert "is not a move" in ann.ask("move", first=[["with 1"]], move="swap 1")
    assert "already marked" in ann.ask("move", first=["with 1"], move="swap 1")
    assert table.moves() == ["0 draw"]
    assert ann.ask("move", first=["with 1", "with 2"], move="swap 4") is None
    assert ann.table["board"][0]["cards"] == [".", ".", "?", "0"]


def test_a_hint_can_be_for_the_second_card_of_a_trade(hosted, untrained):
    table = hosted("cambio", deck="AS 2S 3S 4S 5H 6H 7H 8H 9C JD", hints=True)
    ann, _ = table.join("Ann", "Bob")
    ann.play("draw, discard")
    assert "no card" in ann.ask("hint", first=["pick 0:9"])
    for first, verbs in ([], {"pick", "pass"}), (["pick 0:1"], {"trade"}):
        assert ann.ask("hint", first=first) is None
        assert {each["move"].split()[0] for each in ann.until("hint")["moves"]} <= verbs


def test_neither_chat_nor_arrivals_crowd_out_the_notices_that_are_kept(hosted, monkeypatch):
    monkeypatch.setattr(talk, "_LINES_KEPT", 2)
    table = hosted()
    ann, bob = table.join("Ann", "Bob")
    table.host.change({"event": "holes", "holes": 3})
    for text in "abc":
        ann.ask("chat", text=text)
        bob.close()
        ann.until("notice", text="Bob is away.")
        link, bob = bob.link, table.connect(bob.link)
        bob.link = link
    assert [line["text"] for line in bob.messages[0]["chat"]] == ["b", "c"]
    assert ["3 holes" in line["text"] for line in bob.messages[0]["notices"]] == [True]


def test_a_vote_closes_when_a_bot_takes_the_seat_whose_move_it_meant(hosted):
    table = hosted(guests=3, pace=60)
    ann, bob, _ = table.join("Ann", "Bob", "Cy")
    ann.play("flip 1")
    bob.sync()
    bob.ask("undo")
    assert bob.table["undo"] == "to just before Ann flipped card 1"
    table.host.remove("Ann")
    assert bob.sync()["undo"] is None


def test_other_rules_for_a_rematch_must_fit_the_table_and_are_saved(hosted):
    table = hosted(changes=["game.holes=1"], named=["Cy"], turn_time=0.001)
    ann, _ = table.join("Ann", "Bob")
    eventually(lambda: table.session.is_over)
    with pytest.raises(InputError, match="for 2 to 2 players"):
        table.host.choose_rules(load("cambio", ["players.max=2"]))
    table.host.choose_rules(load("cambio"))
    assert ann.sync()["next_rules"] == "cambio"
    assert read_table(table.hosting.path).next_rules.snap == load("cambio").snap


def test_a_screen_has_the_result_only_once_it_answers(hosted):
    table = hosted("4card", ["game.holes=1"], pace=0)
    ann, bob = table.join("Ann", "Bob")
    ann.play("knock")
    # It is sent everything, and like a phone that has gone to sleep, answers no ping.
    asleep = table.connect(f"{ann.link}?paced", autoping=False)
    bob.play("draw, discard")
    asleep.until("result")
    assert table.host.uninformed_guests() == ["Ann"]
    table.connect(f"{ann.link}?paced")
    eventually(lambda: not table.host.uninformed_guests())


def test_after_a_resume_whoever_was_ready_waits_a_little_for_the_others(hosted, monkeypatch):
    monkeypatch.setattr(dealer, "SECONDS_TO_RETURN", 1.0)
    table = hosted(deck=DECK)
    play_a_hole(guests := table.join("Ann", "Bob"))
    guests[0].ask("ready")
    table.resume()
    ann = table.connect(guests[0].link)
    assert ([each["ready"] for each in ann.table["players"]], ann.table["title"]) == (
        [True, False],
        "Hole 1 of 9",
    )
    ann.until("table", title="Hole 2 of 9")
