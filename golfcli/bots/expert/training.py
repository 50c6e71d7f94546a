"""Learning on first use: the budget of work, and the cache that keeps the result."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from golfcli import folders
from golfcli.bots.expert.calibration import Calibrator, needs_calibrating
from golfcli.bots.expert.learner import Learner
from golfcli.bots.expert.model import Model
from golfcli.engine.bits import COMPILED
from golfcli.engine.rules import LABELS
from golfcli.engine.variant import Variant
from golfcli.errors import GolfError
from golfcli.files import OWNER_ONLY, replace_file
from golfcli.notation.rules import rules_data
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.words import printable, shown_path

# Raise this with any change to the features or to how they are learned.
LEARNER_VERSION = 4
# Work is counted, never timed, in rough nanoseconds of the compiled engine on a slow machine.
_WORK_FOR_SMALL_LAYOUTS = 9e9
_WORK_FOR_LARGE_LAYOUTS = 19e9
_INTERPRETED_SLOWDOWN = 80
STEPS_SHOWN = 100
# Calibration comes after the learning, and takes at most these steps of the whole.
_STEPS_TO_CALIBRATE = 70


class Weights(NamedTuple):
    """Learned weights, compressed, the holes and the work that went into them, and the shares of
    their losses that come true."""

    compressed: bytes
    holes: int
    work: int
    shares: list[float]

    def model(self, variant: Variant) -> Model:
        model = Model(variant)
        model.load(zlib.decompress(self.compressed))
        model.shares = self.shares
        return model


def budget(variant: Variant) -> int:
    """The usual amount of work."""
    work = _WORK_FOR_SMALL_LAYOUTS if variant.cells <= 9 else _WORK_FOR_LARGE_LAYOUTS
    return int(work if COMPILED else work / _INTERPRETED_SLOWDOWN)


def _work_done(model: Model, moves: int) -> int:
    """The costs were fitted to the times of the built-in and benchmark rules."""
    variant = model.variant
    in_spots = sum(int(spot.size) for spot in variant.spots)
    wilds = sum(
        int(variant.wild[card]) * face.copies for card, face in enumerate(variant.pack.faces)
    )
    return (
        50 * model.rows_added
        + (520 + 220 * in_spots * wilds // variant.pack.size) * model.cards_tried
        + (1200 + 23 * in_spots) * model.layouts_scored
        + (6900 + 160 * model.kinds.count) * moves
    )


def weights_for(
    variant: Variant,
    players: int,
    reporter: Reporter,
    holes: int | None = None,
    must_keep: bool = False,
) -> Weights:
    """The cached weights if they took the usual work, or at least these holes. Else new ones.

    Failing to cache them is only a warning, unless they `must_keep`.
    """
    path = cache_path(variant, players)
    weights = _cached(path, variant, holes)
    if weights is None:
        with _only_learner(path, reporter):
            weights = _cached(path, variant, holes)
            if weights is None:
                if not COMPILED and holes is None:
                    reporter.note(
                        "golf is running interpreted, so the expert learns from a smaller "
                        "budget and is weaker."
                    )
                weights = learn(variant, players, holes, reporter)
                try:
                    _store(path, weights)
                except GolfError as error:
                    if must_keep:
                        raise
                    reporter.warn(str(error))
    return weights


def learn(variant: Variant, players: int, holes: int | None, reporter: Reporter) -> Weights:
    """From this many holes, or else for the usual amount of work."""
    model = Model(variant)
    learner, goal = Learner(model, players), budget(variant) if holes is None else holes
    steps = STEPS_SHOWN - _STEPS_TO_CALIBRATE * needs_calibrating(variant)
    with reporter.progress(progress_title(variant, players), STEPS_SHOWN) as show:
        done = 0
        for step in range(1, steps + 1):
            while done < goal * step / steps:
                learner.learn_a_hole(done / goal)
                done = _work_done(model, learner.moves) if holes is None else learner.holes
            show(step)
        work = _work_done(model, learner.moves)
        weights = Weights(zlib.compress(model.to_bytes(), 1), learner.holes, work, [])
        if work and needs_calibrating(variant):
            shares = _calibrate(weights.model(variant), players, work // steps, show)
            weights = weights._replace(shares=shares)
    return weights


def _calibrate(
    model: Model, players: int, work_per_step: int, show: Callable[[int], None]
) -> list[float]:
    calibrator = Calibrator(model, players)
    for step in range(1, _STEPS_TO_CALIBRATE + 1):
        goal = work_per_step * step
        while _work_done(model, calibrator.moves()) < goal and not calibrator.is_sure():
            calibrator.measure_a_hole()
        show(STEPS_SHOWN - _STEPS_TO_CALIBRATE + step)
    return calibrator.shares()


def progress_title(variant: Variant, players: int) -> str:
    return f"The expert is learning {printable(variant.rules.name)} for {players} players"


def cache_path(variant: Variant, players: int) -> Path:
    """The key leaves out rules that cannot change play in a hole, such as the game's length."""
    ignored = (*LABELS, "players", "game")
    rules: dict[str, Any] = {
        key: value for key, value in rules_data(variant.rules).items() if key not in ignored
    }
    if (game := variant.rules.game).teams:
        rules["teams"] = game.teams, game.team_score
    rules["patterns"] = list(rules["patterns"].values())
    identity = json.dumps([LEARNER_VERSION, players, rules], sort_keys=True)
    return (
        folders.cache() / "expert" / f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}.weights"
    )


def _header(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError, RecursionError), path.open("rb") as file:
        return dict(json.loads(file.readline(1024)))
    return {}


def stamp(path: Path) -> str:
    """It changes whenever the weights in a cache file do, and is empty if there are none."""
    return str(_header(path).get("sha256", ""))


def seems_learned(variant: Variant, players: int) -> bool:
    """A quick look, which does not check the weights themselves."""
    work = _header(cache_path(variant, players)).get("work")
    return isinstance(work, int) and work >= budget(variant)


def _checksum(path: Path, weights: Weights) -> str:
    facts = f"{path.name} {weights.holes} {weights.work} {weights.shares} "
    return hashlib.sha256(facts.encode() + weights.compressed).hexdigest()


def _cached(path: Path, variant: Variant, holes: int | None) -> Weights | None:
    try:
        first_line, _, compressed = path.read_bytes().partition(b"\n")
        header = json.loads(first_line)
        weights = Weights(compressed, header["holes"], header["work"], header["shares"])
        is_enough = weights.work >= budget(variant) if holes is None else weights.holes >= holes
        if not is_enough or header["sha256"] != _checksum(path, weights):
            return None
        weights.model(variant)
    except (OSError, ValueError, KeyError, TypeError, RecursionError, zlib.error):
        return None
    return weights


def _store(path: Path, weights: Weights) -> None:
    header = {
        "learner": LEARNER_VERSION,
        "holes": weights.holes,
        "work": weights.work,
        "shares": weights.shares,
        "sha256": _checksum(path, weights),
    }
    try:
        replace_file(path, json.dumps(header).encode() + b"\n" + weights.compressed)
    except OSError as error:
        raise GolfError(
            f"cannot keep what the expert learned in {shown_path(path.parent)}: "
            f"{cause(error)}. $GOLF_HOME names another folder."
        ) from None


@contextmanager
def _only_learner(path: Path, reporter: Reporter) -> Iterator[None]:
    lock = FileLock(path.with_suffix(".lock"), mode=OWNER_ONLY)
    with suppress(OSError, NotImplementedError):
        folders.make_own(path.parent)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reporter.note("Waiting for another golf, which is learning the same rules.")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
