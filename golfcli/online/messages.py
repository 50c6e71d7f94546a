"""What the host and its clients agree on. docs/messages.md describes every message."""

import json
from enum import StrEnum
from typing import Any, TypedDict

from golfcli.engine.cards import HIDDEN, Pack
from golfcli.engine.events import Event, EventType
from golfcli.engine.moves import MOVE_BY_TEXT
from golfcli.positions.rebuild import ObservedEvent

TABLE_PROTOCOL = 1
HEARTBEAT_SECONDS = 20
WRONG_LINK = "this link leads to no table. Check that it is whole, or ask the host for it again."
# What a sentence or a chat program may put around a link.
LINK_PUNCTUATION = "<>()\"'.,;:!/"
# HTTP headers on a guest's own link: the guest's name, or why the link has stopped working.
SEAT_HEADER, FAREWELL_HEADER = "Golf-Seat", "Golf-Farewell"
Message = dict[str, Any]

EVENT_NAMES = {each: each.name.lower().replace("_", "-") for each in EventType}
_EVENT_TYPES = {name: each for each, name in EVENT_NAMES.items()}


class ClientRole(StrEnum):
    HOST = "host"
    GUEST = "guest"
    # Has the link to play, and no seat yet.
    NEWCOMER = "newcomer"
    WATCHER = "watcher"


class Farewell(StrEnum):
    """Why the host closes a connection. Only after STOPPED is it worth trying again."""

    OVER = "over"
    STOPPED = "stopped"
    REPLACED = "replaced"
    REMOVED = "removed"
    FULL = "full"
    MISUSE = "misuse"


class SeatStatus(TypedDict):
    """`name` is None for a seat that waits for a guest. `bot` is the one that plays it now."""

    name: str | None
    guest: bool
    bot: str | None
    connected: bool
    ready: bool
    wants_undo: bool


def encoded(message: Message) -> str:
    return json.dumps(message, separators=(",", ":"))


def event_data(seen: Event, public: Event, pack: Pack) -> Message:
    """`seen` and `public` are one event, as the viewer and as an onlooker saw it."""
    data: Message = {"type": EVENT_NAMES[seen.type], "seat": seen.seat, "cell": seen.cell + 1}
    if seen.move is not None:
        data["move"] = seen.move.text
    if seen.card != HIDDEN:
        data["card"] = pack.names[seen.card]
    if seen.card != public.card:
        data["private"] = True
    return data


def observed_event(data: Message, pack: Pack) -> ObservedEvent:
    return ObservedEvent(
        _EVENT_TYPES[data["type"]],
        data["seat"],
        data["cell"] - 1,
        pack.by_name[data["card"]] if "card" in data else HIDDEN,
        MOVE_BY_TEXT[data["move"]] if "move" in data else None,
        data.get("private", False),
    )
