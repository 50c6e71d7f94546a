"""A game's events as the lines of a record."""

import json
from collections.abc import Sequence
from typing import Any

from golfcli.engine.game import GameState, Listener
from golfcli.engine.rules import Rules
from golfcli.notation.moves import MOVE_TEXT
from golfcli.notation.protocol import seat_or_none
from golfcli.notation.rules import rules_data

RECORD_FORMAT = 1


def line_of(data: dict[str, Any]) -> str:
    return json.dumps(data)


def header(rules: Rules, players: Sequence[str], seed: int) -> dict[str, Any]:
    return {
        "golf": RECORD_FORMAT,
        "rules": rules_data(rules),
        "players": list(players),
        "seed": seed,
    }


def score_event(game: GameState) -> dict[str, Any]:
    closer = seat_or_none(game.hole.closer)
    return {"event": "score", "closer": closer, "scores": list(game.scorecard.scores)}


def end_event(game: GameState) -> dict[str, Any]:
    return {
        "event": "end",
        "totals": list(game.scorecard.totals),
        "winners": game.scorecard.leaders(),
    }


class Recorder(Listener):
    """Adds a line to `lines` for each event."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def dealt(self, game: GameState) -> None:
        names = game.variant.pack.spell(game.dealt_order())
        cells = game.variant.cells
        in_layouts = game.players * cells
        event = {
            "event": "deal",
            "dealer": game.hole.dealer,
            "layouts": [names[start : start + cells] for start in range(0, in_layouts, cells)],
            "discard": names[in_layouts],
            "stock": names[in_layouts + 1 :],
        }
        self._lines.append(line_of(event))

    def reshuffled(self, game: GameState) -> None:
        stock = game.variant.pack.spell(reversed(game.hole.stock.bottom_up()))
        self._lines.append(line_of({"event": "reshuffle", "stock": stock}))

    def after_move(self, game: GameState, seat: int, move: int) -> None:
        self._lines.append(f'{{"event": "move", "seat": {seat}, "move": "{MOVE_TEXT[move]}"}}')

    def scored(self, game: GameState) -> None:
        self._lines.append(line_of(score_event(game)))
        if game.scorecard.over:
            self._lines.append(line_of(end_event(game)))
