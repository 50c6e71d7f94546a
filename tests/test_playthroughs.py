"""Every message that each seat and a watcher are sent, over several holes, against a stored copy.

After a change that is meant, set GOLF_REWRITE=1 to store them afresh, and read the diff.
"""

import json
import os
import random

import pytest
from support import ROOT

pytestmark = pytest.mark.once
SHORT = ["game.holes=3", "end.turn_limit=3"]
GAMES = {
    "cambio-from-memory": ("cambio", SHORT, True),
    "4card-with-a-reset": ("4card", [*SHORT, "game.resets={21: 0}", "game.resets_each=1"], False),
}
# They differ from run to run, or only repeat the rules.
LEFT_OUT = {"id", "secret", "time_left", "rules", "values", "handbook"}


def flattened(message):
    view = {f"view.{key}": value for key, value in message.get("view", {}).items()}
    return {key: value for key, value in (message | view).items() if key not in {*LEFT_OUT, "view"}}


def news(client, last):
    """Each message since the last call. A `table` has only the keys that have changed."""
    client.sync()
    while client.messages:
        message = flattened(client.messages.pop(0))
        if message["type"] == "table":
            changed = {key: value for key, value in message.items() if last.get(key, ...) != value}
            last.update(message)
            yield changed
        elif message["type"] != "done":
            yield message


def playthrough(table):
    watcher = table.connect(table.links.watch)
    guests = dict(zip(["Ann", "Bob"], table.join("Ann", "Bob"), strict=True))
    clients, rng = guests | {"watcher": watcher}, random.Random(4)
    last = {name: {} for name in clients}
    while True:
        for name, client in clients.items():
            for message in news(client, last[name]):
                yield f"{name} < {json.dumps(message, separators=(',', ':'))}"
        if watcher.table["over"]:
            return
        if asked := [name for name, guest in guests.items() if guest.table["choices"]]:
            legal = guests[asked[0]].table["view"]["legal"]
            usual = [move for move in legal if move in ("draw", "discard", "pass")]
            is_power = "look" in legal[0] or "pick" in legal[0]
            move = rng.choice(usual if usual and not is_power and rng.random() < 0.7 else legal)
            yield f"\n{asked[0]} > {move}"
            guests[asked[0]].play(move)
        else:
            yield "\nAnn and Bob > ready"
            assert [guest.ask("ready") for guest in guests.values()] == [None, None]


@pytest.mark.parametrize("game", GAMES)
def test_every_seat_is_sent_what_is_stored(hosted, game):
    rules, changes, memory = GAMES[game]
    sent = "\n".join([*playthrough(hosted(rules, changes, memory=memory)), ""])
    stored = ROOT / "tests" / "playthroughs" / f"{game}.txt"
    if os.environ.get("GOLF_REWRITE"):
        stored.write_text(sent)
    assert sent.splitlines() == stored.read_text().splitlines()
