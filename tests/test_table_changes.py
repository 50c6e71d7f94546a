"""`join`, `leave`, `rename`, `holes`, `end`, `bot` and `back`, at one keyboard and hosted."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from support import json_lines, scaled
from support.generated import rules_for
from support.hosting import eventually

import golfcli
from golfcli.engine.aliases import ONLOOKER
from golfcli.errors import InputError
from golfcli.notation.protocol import turn_message
from golfcli.positions.rebuild import observed_game
from golfcli.records.reader import read_games
from golfcli.rulefile.loader import load
from golfcli.table.series import new_game

FAMILY = ["Mum", "Dad", "Tom", "--seed", 1, "--holes", 3, "-r", "4card", "--record", "g.jsonl"]
CHANGES = ["join Cy", "join Cy 40", "leave Tom", "rename Tom Tim", "holes 5", "end", "bot Tom"]
SAID = ["Cy joins", "Tom left", "is now Tim", "5 holes long", "ends after", "plays for Tom"]


def hole(people):
    return "auto hole\n" * people


def events(kind=None):
    every = json_lines(Path("g.jsonl").read_text())[1:]
    return [each for each in every if kind in (None, each["event"])]


@pytest.fixture
def play(golf):
    """Play a script, and give what it printed and what `replay --json` makes of its record."""

    def played(script, *arguments):
        result = golf("play", *(arguments or FAMILY), stdin=script)
        assert result.status == 0, result.err
        (game,) = json.loads(golf("replay", "g.jsonl", "--json").out)["games"]
        return " ".join(result.out.split()), game

    return played


def test_greedy_finishes_the_hole_for_a_leaver_whose_total_then_stands_last(play):
    out, game = play(f"{hole(3)}leave Tom\n{hole(4)}")
    assert "Tom left the game, and greedy finishes the hole." in out
    assert [scores[2] is None for scores in game["holes"]] == [False, False, True]
    assert game["totals"][2] == game["holes"][0][2] + game["holes"][1][2] < max(game["totals"])
    assert game["places"][2] == 3
    assert [deal["dealer"] for deal in events("deal")] == [2, 0, 1]


def test_if_the_last_winner_has_left_the_next_lowest_starts():
    session = new_game(load("4card", ["setup.first=last-winner"]), ["A", "B", "C", "D"], 2, None)
    while session.awaits_move:
        session.submit(session.to_move, session.onlooker.legal_moves()[-1])
    lowest, second, *_ = sorted(range(4), key=session.standings.holes[0].__getitem__)
    session.change({"event": "leave", "seat": lowest})
    session.deal()
    assert session.to_move == second != session.onlooker.left_of(session.onlooker.dealer())


def test_the_last_one_here_wins_after_the_hole(play):
    _, game = play(f"leave Tom\nleave Dad\n{hole(1)}")
    assert (len(game["holes"]), game["winners"]) == (1, ["Mum"])


@pytest.mark.parametrize("total", [None, 40])
def test_a_newcomer_has_the_last_seat_from_the_next_hole(play, total):
    _, game = play(f"{hole(3)}join Cy {total or ''}\n{hole(7)}")
    first, second, third = game["holes"]
    assert (game["players"][3], first[3], second[3]) == ("Cy", None, None)
    assert game["totals"][3] == (total or max(first[:3]) + max(second[:3])) + third[3]
    assert json_lines(Path("g.jsonl").read_text())[0]["players"] == ["Mum", "Dad", "Tom"]


def test_one_who_comes_back_is_charged_for_the_holes_missed(play):
    _, game = play(f"leave Tom\n{hole(2)}join tom\n{hole(5)}")
    first, second, third = game["holes"]
    assert game["totals"][2] == first[2] + max(second[:2]) + third[2]


@pytest.mark.parametrize("line", ["end", "holes 1"])
def test_the_hole_in_hand_is_abandoned(golf, play, line):
    out, game = play(f"{hole(3)}draw\n{line}\n")
    assert "Hole 2 does not count." in out
    assert out.count("Hole 1 is over") == out.count("Game over.") == 1
    assert (game["over"], game["totals"]) == (True, game["holes"][0])
    assert json.loads(golf("games", "--json").out)[0]["over"]


def test_a_game_that_has_ended_can_be_made_longer_and_its_record_has_one_end(play):
    _, game = play(f"holes 1\n{hole(3)}rename Tom Tim\nholes +1\n{hole(3)}")
    assert (len(game["holes"]), game["players"][2]) == (2, "Tim")
    assert events("end") == events()[-1:]


def test_a_bot_keeps_a_seat_from_hole_to_hole_until_its_owner_is_back(play):
    play(f"bot Tom casual\n{hole(4)}back\n" + "draw\ndiscard\n" * 3)
    toms = ["auto" in each for each in events("move") if each["seat"] == 2]
    assert toms[-2:] == [False, False]
    assert all(toms[:-2])


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_undone_like_a_move(play, change):
    play(f"{hole(3)}draw\ndiscard\n")
    before = events()
    out, _ = play(f"{change}\nundo\n", "--resume")
    assert f"Took back '{change.split()[0]}" in out
    assert events() == before


@pytest.mark.parametrize("change", [each for each in CHANGES if each != "end"])
@pytest.mark.once
def test_a_resumed_game_goes_on_as_if_it_had_not_stopped(play, golf, change):
    script = [f"{hole(3)}{change}\n", hole(15)]
    play("".join(script))
    whole = events()
    play(script[0], *FAMILY, "--force")
    play(script[1], "--resume", "g.jsonl")
    assert events() == whole


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.once
def test_replay_review_and_python_follow_a_change(play, golf, untrained, change):
    out, game = play(f"{hole(3)}draw\n{change}\n{hole(5)}")
    told = " ".join(golf("replay", "g.jsonl", "--review").out.split())
    assert any(said in out and said in told for said in SAID)
    loaded = golfcli.Game.from_record(Path("g.jsonl").read_text())
    assert (loaded.totals, loaded.places) == (game["totals"], game["places"])
    while not loaded.over:
        loaded.finish_hole()
    assert golfcli.Game.from_record(loaded.record()).totals == loaded.totals


def test_python_writes_the_hole_in_hand_again_with_its_newcomer(play):
    play("draw\njoin Cy\n")
    game = golfcli.Game.from_record(Path("g.jsonl").read_text()).resample(0, 1)
    game.finish_hole()
    assert golfcli.Game.from_record(game.record()).view(3) == game.view(3)


def test_a_rematch_is_for_those_who_are_here(golf):
    script = f"join Cy\nleave Tom\nrename Mum Ann\n{hole(2)}end\nrematch\n"
    assert golf("play", *FAMILY, stdin=script).status == 0
    headers = [each for each in json_lines(Path("g.jsonl").read_text()) if "golf" in each]
    assert headers[1]["players"] == ["Ann", "Dad", "Cy"]


def test_json_and_the_bots_start_again_at_a_larger_table(golf, untrained):
    script = f"{hole(1)}join expert\n{hole(2)}"
    result = golf("play", "Ann", "expert", "--holes", 3, "--seed", 1, "--json", stdin=script)
    messages = json_lines(result.out)
    assert [each["players"] for each in messages if each["type"] == "start"] == [2, 3]
    assert None not in messages[-1]["scores"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("join mum", "two players are called"),
        ("join", "say who joins"),
        ("join A\njoin B", "the table is full"),
        ("leave", "quit closes golf"),
        ("leave Zed", "'Zed' does not name one player"),
        ("leave Tom\nleave Tom", "Tom has left already"),
        ("leave Tom\nleave Dad\nleave Mum", "only Mum is still here"),
        ("leave Tom\nback Tom", "Tom has left. join brings them back"),
        ("leave Tom\njoin Tom 5", "Tom has a total already"),
        ("rename Tom Dad", "two players are called"),
        ("rename Tom run:sh", "is a bot's name"),
        ("holes 0", "give 1 to 1,000"),
        ("end", "no hole is complete"),
        ("e", "'e' is not a command"),
        ("back Tom", "no bot is playing for Tom"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(golf, script, reason):
    result = golf("play", *FAMILY, "--set", "players.max=4", stdin=script)
    assert result.status == 2
    assert reason in result.err


@pytest.mark.parametrize(
    "event",
    [
        {"event": "bot", "seat": 0, "bot": "run:sh"},
        {"event": "rename", "seat": 1, "name": "Bob"},
        {"event": "leave", "seat": 7},
        {"event": "join", "name": "Cy", "total": 10**30},
    ],
)
def test_a_record_cannot_hide_a_program_or_a_bad_value_in_a_change(event):
    record = golfcli.Game(seed=1).record().replace('"Seat 1"', '"run:sh"')
    with pytest.raises(InputError, match="line 3: "):
        golfcli.Game.from_record(record + json.dumps(event))


def random_change(rng, seats):
    seat, name = rng.randrange(seats), rng.choice(["Ann", "Bob", "Cy", "Di", "Ed", "greedy"])
    return rng.choice(
        [
            {"event": "join", "name": name, "total": rng.choice([None, 3])},
            {"event": "leave", "seat": seat},
            {"event": "rename", "seat": seat, "name": name},
            {"event": "holes", "holes": rng.randint(1, 5)},
            {"event": "bot", "seat": seat, "bot": "casual"},
            {"event": rng.choice(["back", "back", "stop"]), "seat": seat},
        ]
    )


def as_a_guest_sees_it(session):
    turn, view = turn_message(session.onlooker, session.onlooker.move_count()), session.onlooker
    turn = turn | {"seat": None}
    card = observed_game(turn, [], view.variant, ONLOOKER, session.standings.holes).scorecard
    if session.is_over:
        card.stop()
    return card


@pytest.mark.parametrize("case", range(max(10, scaled(50))))
def test_random_changes_leave_a_record_and_a_message_that_give_the_same_game(case):
    (rules, players), rng = rules_for(case), random.Random(case)
    session = new_game(rules, ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"][:players], case, None)
    for _ in range(25):
        with suppress(InputError):
            session.change(random_change(rng, len(session.players)))
        if rng.random() < 0.1:
            with suppress(InputError):
                session.undo()
        if session.awaits_deal and rng.random() < 0.7:
            session.deal()
        for _ in range(rng.choice([0, 3, 1000])):
            if session.awaits_move:
                session.submit(session.to_move, rng.choice(session.onlooker.legal_moves()))
        (replay,) = read_games(session.lines)
        card = session.onlooker.scorecard
        assert card.over or card.sides.among(card.dealt_in) > 1
        assert bool(card.winners()) == card.over == replay.is_finished
        for other in replay.game.scorecard, as_a_guest_sees_it(session):
            assert (other.over, other.places()) == (card.over, card.places())
            assert (list(other.totals), other.winners()) == (list(card.totals), card.winners())


# Hosted

QUICK = ["game.holes=3", "end.turn_limit=1", "setup.flip=0", "turn.flip_after_discard=never"]


def finish_hole(table, guests):
    while not table.session.is_between_holes:
        for guest in guests:
            if guest.sync()["choices"]:
                guest.play("draw, discard")


def test_a_newcomer_gets_a_link_and_nobodys_move_comes_too_late(hosted):
    table = hosted(changes=QUICK)
    ann, bob = table.join("Ann", "Bob")
    table.host.change({"event": "join", "name": "Cy"})
    assert ann.ask("move", move="draw") is None
    cy = table.connect(table.links.address.link(table.hosting.seats[2].secret))
    assert (cy.table["seat"], cy.table["board"][2]["cards"]) == (2, [])
    ann.play("discard")
    finish_hole(table, [bob])
    for guest in ann, bob, cy:
        guest.sync()
        guest.ask("ready")
    assert len(cy.sync()["board"][2]["cards"]) == 6
    assert "Cy is here." in ann.said("notice")


def test_undoing_a_join_takes_the_seat_away(hosted):
    table = hosted(changes=QUICK)
    ann, bob = table.join("Ann", "Bob")
    table.host.change({"event": "join", "name": "Cy"})
    cy = table.connect(link := table.links.address.link(table.hosting.seats[2].secret))
    for guest in ann, bob:
        guest.ask("undo")
    asking = "Ann wants an undo, to just before the host's 'join Cy'. Bob and Cy must agree."
    assert asking in ann.said("notice")
    cy.send(json.dumps({"type": "undo", "at": cy.table["at"]}))
    assert cy.farewell() == "removed"
    assert (len(ann.sync()["players"]), table.status_of(link)) == (2, 404)


def test_a_newcomer_who_never_came_need_not_agree_to_an_undo(hosted):
    table = hosted(changes=QUICK)
    guests = table.join("Ann", "Bob")
    finish_hole(table, guests)
    table.host.change({"event": "join", "name": "Cy"})
    for guest in guests:
        guest.sync()
        guest.ask("undo")
    assert table.session.players == ["Ann", "Bob"]


def test_the_hosts_keyboard_changes_the_table_and_is_given_only_a_guests_link(golf):
    script = f"leave Al\n{hole(1)}join Al\njoin Cy\nrename Cy Di\nflip 1\nend\nscores\n"
    result = golf(
        "host", "Ann", "Al", "greedy", "--guests", 0, "--port", 0, "--seed", 1, stdin=script
    )
    assert result.status == 0, result.err
    links = [line for line in result.out.splitlines() if line.startswith("http")]
    assert len(links) == 1
    assert "Di " in result.out.partition("Game over.")[2]


def test_an_undo_leaves_a_guest_who_came_back_in_their_seat(hosted):
    table = hosted(changes=QUICK, guests=3)
    ann, bob, cy = table.join("Ann", "Bob", "Cy")
    cy.close()
    table.host.change({"event": "bot", "seat": 2, "bot": "greedy"})
    ann.play("draw")
    cy = table.connect(cy.link)
    for guest in ann, bob, cy:
        guest.sync()
        assert guest.ask("undo") is None
    assert (table.moves(), ann.sync()["players"][2]["bot"]) == ([], None)


def test_whoever_is_out_watches_and_nobody_waits_for_them(hosted):
    out = "game={limit: 1, count: holes-lost, at_limit: out}"
    table = hosted(changes=[*QUICK, out], guests=3)
    guests = table.join("Ann", "Bob", "Cy")
    finish_hole(table, guests)
    (seat,) = guests[0].sync()["standings"]["out"]
    loser = guests.pop(seat)
    for guest in guests:
        guest.sync()
        guest.ask("ready")
    seen = loser.sync()
    assert (seen["view"]["hole"], seen["choices"], seen["board"][seat]["cards"]) == (2, [], [])
    finish_hole(table, guests)
    assert loser.sync()["standings"]["places"][seat] == 3


def test_a_hosted_game_ends_early_and_its_rematch_is_without_the_leaver(hosted):
    table = hosted(changes=QUICK, named=["greedy", "Host"], guests=2, pace=0)
    ann, bob = table.join("Ann", "Bob")
    for change in {"event": "leave", "seat": 3}, {"event": "bot", "seat": 1, "bot": "casual"}:
        table.host.change(change)
    finish_hole(table, [ann])
    first = ann.sync()
    ann.ask("ready")
    eventually(lambda: ann.sync()["choices"])
    table.host.change({"event": "stop"})
    ended = ann.sync()
    assert (ended["over"], ended["view"]["hole"], ended["choices"]) == (True, 1, [])
    assert (ended["board"], ended["result"]["sums"]) == (first["board"], first["result"]["sums"])
    assert ended["result"]["verdict"].startswith("Game over.")
    ann.ask("ready")
    assert bob.farewell() == "removed"
    players = [(each["name"], each["bot"]) for each in ann.sync()["players"]]
    assert players == [("greedy", "greedy"), ("Host", "casual"), ("Ann", None)]
