"""A game's events as the lines of a record."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from golfcli.engine.events import EventType
from golfcli.engine.rules import Rules
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import scores_or_none
from golfcli.engine.view import View
from golfcli.identity import IDENTITY_KEYS, Identity
from golfcli.notation.protocol import seat_or_none
from golfcli.notation.rules import rules_data

RECORD_FORMAT = 1
# In the first line of golf's own save: the user's file that is kept equal to it.
COPY_KEY = "copy"


def line_of(data: dict[str, Any]) -> str:
    return json.dumps(data)


def header(rules: Rules, players: Sequence[str], seed: int) -> dict[str, Any]:
    return {
        "golf": RECORD_FORMAT,
        "rules": rules_data(rules),
        "players": list(players),
        "seed": seed,
    }


def identified(first_line: dict[str, Any], identity: Identity | None) -> dict[str, Any]:
    """A header with this identity or with none, and nothing about where the game is kept."""
    dropped = (*IDENTITY_KEYS, COPY_KEY)
    kept = {key: value for key, value in first_line.items() if key not in dropped}
    return {"golf": kept["golf"], **(identity.as_data() if identity else {}), **kept}


def record_lines(referee: View, start: int = 0, auto_moves: Collection[int] = ()) -> list[str]:
    """The lines for this hole's events, from the one numbered `start` on.

    `auto_moves` has the numbers of the moves that a bot made for a person.
    """
    lines = []
    events = referee.events(start)
    reshuffles = referee.reshuffles() - sum(each.type is EventType.RESHUFFLED for each in events)
    number = referee.move_count() - sum(each.move is not None for each in events)
    for event in events:
        if event.move is not None:
            auto = ', "auto": true' if number in auto_moves else ""
            lines.append(
                f'{{"event": "move", "seat": {event.seat}, "move": "{event.move.text}"{auto}}}'
            )
            number += 1
        elif event.type is EventType.DEALT:
            lines.append(line_of(_deal(referee)))
        elif event.type is EventType.RESHUFFLED:
            reshuffles += 1
            stock = referee.variant.pack.spell(referee.shuffled(reshuffles))
            lines.append(line_of({"event": "reshuffle", "stock": stock}))
        elif event.type is EventType.HOLE_ENDED:
            lines += map(line_of, outcomes(referee))
    return lines


def _deal(referee: View) -> dict[str, Any]:
    stock, cells = referee.variant.pack.spell(referee.shuffled(0)), int(referee.variant.cells)
    layouts: list[list[str]] = [[] for _ in range(referee.players)]
    for seat in referee.seats():
        layouts[seat], stock = stock[:cells], stock[cells:]
    starts_pile = referee.procedure.starts_pile(referee.variant.pack.by_name[stock[0]])
    return {
        "event": "deal",
        "dealer": referee.dealer(),
        "layouts": layouts,
        "discard": stock.pop(0) if starts_pile else None,
        "stock": stock,
    }


def outcomes(view: View) -> list[dict[str, Any]]:
    """What a record says after a hole's last move: its score, and the game's end if it has come."""
    scores = scores_or_none(view.settlement.scores)
    score = {"event": "score", "closer": seat_or_none(view.closer()), "scores": scores}
    return [score, *end_of(view.scorecard)]


def end_of(card: Scorecard) -> list[dict[str, Any]]:
    if not card.over:
        return []
    return [{"event": "end", "totals": list(card.totals), "winners": card.winners()}]


class Recorder:
    """Writes the lines for whatever has happened since it last did, or since it was made."""

    def __init__(self, referee: View) -> None:
        self._referee = referee
        self._hole, self._written = referee.hole_number(), referee.event_count()

    def new_lines(self, is_auto: bool = False) -> list[str]:
        referee = self._referee
        start = self._written if self._hole == referee.hole_number() else 0
        self._hole, self._written = referee.hole_number(), referee.event_count()
        return record_lines(referee, start, range(referee.move_count() if is_auto else 0))
