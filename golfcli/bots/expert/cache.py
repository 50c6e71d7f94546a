"""The weights for a table: those that come with golf, or else learned on first use and kept."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from golfcli import folders
from golfcli.bots.expert import shipped, training
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.weights import Weights, as_file, header_of, read_weights, rules_key
from golfcli.engine.bits import COMPILED
from golfcli.engine.variant import Variant
from golfcli.errors import GolfError
from golfcli.files import OWNER_ONLY, replace_file
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.words import printable, shown_path


def learned_model(variant: Variant, players: int, reporter: Reporter) -> Model:
    return weights_for(variant, players, reporter).model(variant, players)


def weights_for(
    variant: Variant,
    players: int,
    reporter: Reporter,
    holes: int | None = None,
    must_keep: bool = False,
) -> Weights:
    """Weights that took the usual work, or at least these holes on this computer.

    Failing to cache new ones is only a warning, unless they `must_keep`.
    """
    if weights := at_hand(variant, players, holes):
        return weights
    path = cache_path(variant, players)
    with _only_learner(path, reporter):
        if weights := at_hand(variant, players, holes):
            return weights
        weights = _learn(variant, players, holes, reporter)
        try:
            replace_file(path, as_file(weights, rules_key(variant.rules)))
        except OSError as error:
            failure = (
                f"cannot keep what the expert learned in {shown_path(path.parent)}: "
                f"{cause(error)}. $GOLF_HOME names another folder."
            )
            if must_keep:
                raise GolfError(failure) from None
            reporter.warn(failure)
    return weights


def at_hand(variant: Variant, players: int, holes: int | None = None) -> Weights | None:
    """None if they have yet to be learned."""
    cached = read_weights(cache_path(variant, players), rules_key(variant.rules))
    if holes is not None:
        return cached if cached and cached.holes >= holes else None
    if cached and cached.work >= training.budget(variant):
        return cached
    # A built-in's training went on from the shipped weights, so however short, it is the longer.
    built_in = shipped.shipped_weights(variant.rules, players)
    return built_in and (cached or built_in)


def _learn(variant: Variant, players: int, holes: int | None, reporter: Reporter) -> Weights:
    if not COMPILED and holes is None:
        reporter.note(
            "golf is running interpreted, so the expert learns these rules from a smaller budget."
        )
    with reporter.progress(progress_title(variant, players), training.STEPS_SHOWN) as show:
        parent = shipped.nearest_parent(variant.rules, players)
        goal = training.Goal(holes=holes) if holes else training.usual_goal(variant, parent)
        return training.train(variant, players, goal, parent, show)


def progress_title(variant: Variant, players: int) -> str:
    return f"The expert is learning {printable(variant.rules.name)} for {players} players"


def cache_path(variant: Variant, players: int) -> Path:
    return folders.cache() / "expert" / f"{rules_key(variant.rules)}-{players}.weights"


def stamp(path: Path) -> str:
    """It changes whenever the weights in a cache file do, and is empty if there are none."""
    return str(header_of(path).get("sha256", ""))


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
