"""Learned weights as data: which rules they are for, and the file that holds them."""

import hashlib
import json
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.expert.model import Model
from golfcli.engine.rules import LABELS, Rules
from golfcli.engine.variant import Variant
from golfcli.notation.rules import rules_data

# Raise this with any change to the features or to how they are learned.
LEARNER_VERSION = 5
# A weight is kept as a whole number of these parts.
_PARTS = 512
_MOST_PARTS = 32767


class Weights(NamedTuple):
    """`holes` and `work` went into them, after any weights that they started from. `shares` has
    those of a loss that come true, from the smallest table that each was measured at."""

    compressed: bytes
    holes: int
    work: int
    shares: dict[int, list[float]]

    def shares_for(self, players: int) -> list[float]:
        sizes = [size for size in self.shares if size <= players]
        return self.shares[max(sizes)] if sizes else []

    def model(self, variant: Variant, players: int) -> Model:
        data, model = zlib.decompress(self.compressed), Model(variant)
        model.load([parts / _PARTS for parts in struct.unpack(f"<{len(data) // 2}h", data)])
        model.shares = self.shares_for(players)
        return model


def compressed(model: Model) -> bytes:
    parts = [max(-_MOST_PARTS, min(_MOST_PARTS, round(each * _PARTS))) for each in model.weights()]
    return zlib.compress(struct.pack(f"<{len(parts)}h", *parts))


def rules_key(rules: Rules) -> str:
    """It leaves out rules that cannot change play in a hole, such as the game's length."""
    ignored = (*LABELS, "players", "game")
    data = {key: value for key, value in rules_data(rules).items() if key not in ignored}
    if rules.game.teams:
        data["teams"] = rules.game.teams, rules.game.team_score
    data["patterns"] = list(data["patterns"].values())
    identity = json.dumps([LEARNER_VERSION, data], sort_keys=True)
    return hashlib.sha256(identity.encode()).hexdigest()[:24]


def as_file(weights: Weights, key: str, **notes: str) -> bytes:
    """A line of JSON, and then the compressed weights."""
    header = {"rules": key, "holes": weights.holes, "work": weights.work, "shares": weights.shares}
    header |= {"sha256": _checksum(weights), **notes}
    return json.dumps(header).encode() + b"\n" + weights.compressed


def header_of(path: Path) -> dict[str, Any]:
    """Empty if it cannot be read."""
    with suppress(OSError, ValueError, TypeError, RecursionError), path.open("rb") as file:
        return dict(json.loads(file.readline(4096)))
    return {}


def read_weights(path: Path, key: str) -> Weights | None:
    """None if the file is missing, damaged or for other rules."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        first_line, _, data = path.read_bytes().partition(b"\n")
        header = json.loads(first_line)
        shares = {int(size): each for size, each in header["shares"].items()}
        weights = Weights(data, header["holes"], header["work"], shares)
        if (header["rules"], header["sha256"]) == (key, _checksum(weights)):
            return weights
    return None


def _checksum(weights: Weights) -> str:
    facts = f"{weights.holes} {weights.work} {weights.shares} "
    return hashlib.sha256(facts.encode() + weights.compressed).hexdigest()
