"""Makes the weights that come with golf, in golfcli/bots/expert/learned.

Run it with a compiled golf. It makes those of the built-ins that are named, or else all.
"""

import hashlib
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from golfcli.bots.expert import shipped, training
from golfcli.bots.expert.calibration import needs_calibrating
from golfcli.bots.expert.weights import Weights, as_file, rules_key
from golfcli.engine.bits import COMPILED
from golfcli.engine.variant import Variant
from golfcli.rulefile.loader import load

FOLDER = Path(__file__).parents[1] / "golfcli/bots/expert/learned"
# Large layouts gain most from a long training, so this is multiplied by the square of the cells.
_WORK_TO_LEARN = 1_500_000_000
# Powers and snaps make for many more moves in a hole.
_MORE_WORK_FOR_ACTIONS = 4
# So long a training ends stronger with smaller steps. Where cards lie face down, larger ones also
# teach it to close so early that it beats weak players by less.
_PACE, _PACE_FACE_DOWN = 0.4, 0.2
_WORK_TO_CALIBRATE = 25_000_000_000
# For two players and for more: the tables that are dealt to in turn, and those that are calibrated.
_TABLES = {2: [2], 3: [3, 4, 3, 4, 5, 3, 4, 6, 8]}
_CALIBRATED = {2: [2], 3: [3, 4, 6]}
_SHARE_FOR_A_FINGERPRINT = 1 / 1000


def learned(variant: Variant, players: int, share: float = 1.0) -> Weights:
    """With this share of the work."""
    most, model = variant.rules.players.max, training.first_model(variant, players, None)
    work = _WORK_TO_LEARN * int(variant.cells) ** 2
    work *= _MORE_WORK_FOR_ACTIONS if variant.procedure.has_actions else 1
    pace = _PACE_FACE_DOWN if variant.procedure.places_face_down else _PACE
    tables = [min(size, most) for size in _TABLES[players]]
    goal = training.Goal(work=int(share * work))
    weights = training.self_play(model, tables, goal, pace, 1, lambda step: None)
    for size in _CALIBRATED[players]:
        if needs_calibrating(variant) and size <= most:
            work = int(share * _WORK_TO_CALIBRATE)
            model = weights.model(variant, size)
            weights.shares[size] = training.calibrate(model, size, work, [], lambda step: None)
    return weights


def fingerprint(variant: Variant, players: int) -> str:
    """A very short training. Whatever would change the long one is all but sure to change this."""
    weights = learned(variant, players, _SHARE_FOR_A_FINGERPRINT)
    facts = f"{weights.holes} {weights.shares}".encode() + zlib.decompress(weights.compressed)
    return hashlib.sha256(facts).hexdigest()[:16]


def make(name: str, players: int) -> str:
    variant = Variant(load(shipped.built_ins()[name]))
    weights, path = learned(variant, players), FOLDER / shipped.path_of(name, players).name
    key = rules_key(variant.rules)
    path.write_bytes(as_file(weights, key, fingerprint=fingerprint(variant, players)))
    return f"{path.name}: {weights.holes:,} holes, {path.stat().st_size:,} bytes"


def main(names: list[str]) -> None:
    if not COMPILED:
        sys.exit("This golf is interpreted, so it would take days. Use a compiled one.")
    if unknown := set(names) - set(shipped.built_ins()):
        sys.exit(f"no such built-in: {', '.join(sorted(unknown))}")
    FOLDER.mkdir(exist_ok=True)
    jobs = [(name, players) for name in names or shipped.built_ins() for players in _TABLES]
    with ProcessPoolExecutor() as pool:
        for line in pool.map(make, *zip(*jobs, strict=True)):
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
