"""Helpers that several test files share."""

import json
import re
import sys
from pathlib import Path

import pytest

from golfcli.engine.bits import COMPILED
from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import MOVE_BY_TEXT
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.notation.stack import read_stack
from golfcli.rulefile.loader import load

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released"
BUILT_INS = sorted(path.stem for path in (ROOT / "rulesets").glob("*.yaml"))
WINDOWS = sys.platform == "win32"
GOLF = str(Path(sys.executable).with_name("golf.exe" if WINDOWS else "golf"))
needs_unix = pytest.mark.skipif(WINDOWS, reason="needs a Unix shell, signals or file modes")

DECK = "3S QH 8D 2S KD AH  4C 5C 6C 7C 8C 10C  9C  4D 5D 6D 7D 4H 5H 6H 7H"
SEVENS = "7S KH 8D 2S 9D AH  4C 5C 6C QC 8C 10C  7H  JD"
# With DECK, Ann closes with 31 and Bob has one last turn and ends with 36.
WHOLE_HOLE = [
    "flip 1",
    "flip 2",
    "flip 1",
    "flip 2",
    "take",
    "swap 3",
    "draw",
    "discard",
    "pass",
    "draw",
    "discard",
    "flip 4",
    "draw",
    "discard",
    "pass",
    "draw",
    "discard",
    "flip 5",
    "draw",
    "discard",
    "pass",
    "draw",
    "discard",
    "flip 6",
    "draw",
    "swap 6",
]


def scaled(count):
    """Fewer repeats on the interpreted engine, which is far slower."""
    return count if COMPILED else max(1, count // 20)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def without_identity(record):
    """A record less the id and times, in which two playings of one deal differ."""
    return re.sub(r'"(id|date|changed)": "[^"]*", ', "", record)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


class Rigged:
    """A game with a stacked first deal, driven by moves as text."""

    def __init__(self, rules="6card", changes=(), deck=DECK, players=2):
        self.game = GameState(Variant(load(rules, changes)), players)
        self.hole, self.scorecard = self.game.hole, self.game.scorecard
        self.game.start(1)
        self.game.deal(read_stack(deck, self.game.variant, players))

    def play(self, moves):
        for move in moves.split(",") if isinstance(moves, str) else moves:
            self.game.play(MOVE_BY_TEXT[move.strip()])
        return self

    def legal(self):
        return [move.text for move in legal_moves(self.hole)]

    def view(self, seat):
        return View(self.game, seat)

    def seen(self, viewer, seat):
        return " ".join(self.game.variant.pack.spell(self.view(viewer).layout(seat)))

    def discards(self):
        return self.game.variant.pack.spell(self.view(0).discards())
