"""A client is sent all that its seat knows, and nothing else."""

import random
import re
from dataclasses import replace
from io import StringIO

import pytest
from support import BUILT_INS
from support.generated import rules_for

from golfcli.display.screen import Screen
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.view import View
from golfcli.notation.protocol import turn_message
from golfcli.online.client.connection import HostConnection
from golfcli.online.client.remote_table import RemoteTable
from golfcli.rulefile.loader import load
from golfcli.table.hole_result import hole_ending

pytestmark = pytest.mark.once
CASES = ["classic", "12card", "cambio", "4card-numbers", "4card-actions", *range(4)]


def seated(table, players):
    watcher = table.connect(table.links.watch)
    guests = table.join(*(f"P{seat}" for seat in range(players)))
    return dict(enumerate(guests)) | {ONLOOKER: watcher}


def random_move(clients, rng):
    """A seat that is being asked, and a move for it. None when the hole is over."""
    asked = [seat for seat, client in clients.items() if client.sync()["choices"]]
    if not asked:
        return None
    seat = rng.choice(asked)
    legal = clients[seat].table["view"]["legal"]
    quiet = [move for move in legal if move in ("pass", "draw")]
    return seat, rng.choice(quiet if quiet and rng.random() < 0.7 else legal)


def everything_sent(client):
    """Without the two things that differ by design: the seat's own secret, and the clock."""
    return re.sub(r'"(secret|time_left)":[^,}]*', "", "\n".join(client.texts))


@pytest.mark.parametrize("case", CASES)
def test_no_byte_depends_on_a_card_that_was_not_seen_or_on_the_seed(hosted, case):
    (rules, players), rng = rules_for(case), random.Random(str(case))
    memory = case in ("4card-actions", 1, 2)
    table = hosted(rules, guests=players, seed=1, memory=memory)
    clients, moves = seated(table, players), []
    while len(moves) < 30 and table.session.onlooker.stock_size() > 4:
        if not (chosen := random_move(clients, rng)):
            break
        moves.append(chosen)
        clients[chosen[0]].play(chosen[1])
    real = View(table.session._game, REFEREE).shuffled(0)

    for viewer in rng.randrange(players), ONLOOKER:
        other = table.session._game.copy()
        other.resample(viewer, 5)
        cards = View(other, REFEREE).shuffled(0)
        assert cards != real
        deck = " ".join(table.session.variant.pack.spell(cards))
        again = seated(hosted(rules, guests=players, seed=2, deck=deck, memory=memory), players)
        for seat, move in moves:
            again[seat].play(move)
        sent = [each[viewer] for each in (clients, again)]
        for client in sent:
            client.sync()
            client.texts = [text for text in client.texts if not text.startswith('{"type":"done"')]
        assert everything_sent(sent[0]) == everything_sent(sent[1])


class Replayed(HostConnection):
    """Gives golf's own client the messages that a test's client has been sent."""

    table = None

    def send(self, request):
        raise AssertionError(request)

    def session_after(self, client):
        while client.messages:
            self.deliver(client.messages.pop(0))
        self.table = self.table or RemoteTable(self, seed=0, has_keyboard=False)
        while self.table.receive():
            pass
        return self.table.session


def facts(view):
    events = [(each.type, each.seat, each.cell, each.card, each.move) for each in view.events()]
    return turn_message(view, 0), events


def ending_of(session):
    lines = hole_ending(Screen(StringIO()), session.onlooker, session.result)
    return " ".join(line.plain for line in lines)


@pytest.mark.parametrize("case", [*CASES, "reshuffles"])
def test_a_client_rebuilds_just_what_its_seat_knows(hosted, case):
    if case == "reshuffles":
        rules, players = (
            load("cambio", ["layout.columns=5", "end.knock_from_turn=9", "deck.jokers=0"]),
            4,
        )
    else:
        rules, players = rules_for(case)
    rules = replace(rules, end=replace(rules.end, turn_limit=min(12, rules.end.turn_limit)))
    table, rng = hosted(rules, guests=players), random.Random(3)
    clients = seated(table, players)
    viewers = rng.randrange(players), ONLOOKER
    remotes = {viewer: Replayed() for viewer in viewers}
    while True:
        chosen = random_move(clients, rng)
        for viewer, replayed in remotes.items():
            remote = replayed.session_after(clients[viewer])
            real, rebuilt = (View(each._game, viewer) for each in (table.session, remote))
            (turn, events), wanted = facts(rebuilt), facts(real)
            if message_asks := clients[viewer].table["view"]["legal"]:
                asked = table.session.frozen_view(viewer)
                assert message_asks == [move.text for move in asked.legal_moves()]
                wanted[0].update(legal=message_asks, to_move=viewer)
            assert (turn, events) == wanted
        if not chosen:
            break
        clients[chosen[0]].play(chosen[1])
    for each in (replayed.table.session for replayed in remotes.values()):
        assert each.result.explanations == table.session.result.explanations
        assert ending_of(each) == ending_of(table.session)
        assert each.standings == table.session.standings
    assert case != "reshuffles" or table.session.onlooker.reshuffles()


@pytest.mark.parametrize("rules", BUILT_INS)
def test_every_choice_has_a_label_and_no_two_look_alike(hosted, rules):
    clients, rng = seated(hosted(rules), 2), random.Random(1)
    for _ in range(25):
        if not (chosen := random_move(clients, rng)):
            break
        asked = clients[chosen[0]].table
        assert asked["prompt"].endswith(".")
        assert [each["move"] for each in asked["choices"]] == asked["view"]["legal"]
        looks = {(each["label"], each["at"]) for each in asked["choices"]}
        assert len(looks) == len(asked["choices"])
        clients[chosen[0]].play(chosen[1])


def test_from_memory_a_card_is_on_the_board_only_until_its_viewer_moves_on(hosted):
    ann, _ = hosted("cambio", deck="AS 2S 3S 4S 5H 6H 7H 8H 9C KD", memory=True).join("Ann", "Bob")
    assert ann.table["board"][0] == {"cards": ["?", "?", "3S", "4S"], "showing": 7, "matched": []}
    ann.play("draw")
    assert ann.table["board"][0]["cards"] == ["?"] * 4


def test_from_memory_a_trade_does_not_show_a_known_card_again(hosted):
    deck = "AS 2S 3S 4S 5H 6H 7H 8H 9C 2D 7D JD"
    ann, bob = hosted("cambio", ["snap.cards=never"], deck=deck, memory=True).join("Ann", "Bob")
    ann.play("draw, discard")
    bob.play("take, swap 1")
    ann.play("draw, discard, look 0:1")
    assert ann.table["board"][0]["cards"] == ["AS", "?", "?", "?"]
    bob.play("draw, discard, pick 1:1, trade 0:1")
    assert ann.sync()["view"]["layouts"][0][0] == "2D"
    assert ann.table["board"][0]["cards"] == ["?"] * 4


def test_from_memory_the_news_names_no_card_that_was_seen_in_private(hosted):
    deck = "AS 2S 3S 4S 5H 6H 7H 8H 9C 9D"
    for memory in True, False:
        ann, _ = hosted("cambio", deck=deck, memory=memory).join("Ann", "Bob")
        ann.play("draw, discard, look 1:1")
        (told,) = (news for each in ann.messages for news in each.get("news", []))
        assert ("5 of hearts" in told) != memory


def test_a_client_knows_which_resets_are_used_up(hosted):
    changes = ["game.resets={10: 0}", "game.resets_each=1"]
    table = hosted("4card", changes, deck="AS 3S 3H 3D 5H 6H 7H 8H 9C KD")
    ann, bob = table.join("Ann", "Bob")
    ann.play("knock")
    bob.play("draw, discard")
    ann.sync()
    card = Replayed().session_after(ann).onlooker.scorecard
    assert (list(card.totals), list(card.resets_used)) == ([0, 26], [1, 0])
