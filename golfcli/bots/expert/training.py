"""Learning on first use: the budget of holes, and the cache that keeps the result."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from golfcli import folders
from golfcli.bots.expert.learner import Learner
from golfcli.bots.expert.model import Model, can_learn
from golfcli.bots.greedy import Greedy
from golfcli.engine.bits import COMPILED
from golfcli.engine.game import GameState
from golfcli.engine.phases import Phase
from golfcli.engine.rules import LABELS
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.files import replace_file
from golfcli.notation.rules import rules_data
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.words import printable

# Raise this with any change to the features or to how they are learned.
LEARNER_VERSION = 2
# Work is counted in rough nanoseconds of the compiled engine.
_WORK_FOR_SMALL_LAYOUTS = 7e9
_WORK_FOR_LARGE_LAYOUTS = 16e9
_INTERPRETED_SLOWDOWN = 50
_TURNS_PLAYED_OUT = 8_000
_PILOT_HOLES = 8
_MAX_HOLES = 60_000


class Weights(NamedTuple):
    """Learned weights, compressed, and how many holes taught them. Where nothing can be learned,
    there are no weights, and that many holes are played out for each move."""

    compressed: bytes
    holes: int

    def model(self, variant: Variant) -> Model:
        model = Model(variant, self.holes)
        if model.is_learned:
            model.load(zlib.decompress(self.compressed))
        return model


def budget(variant: Variant, players: int) -> int:
    """How many holes to learn from. It depends on the rules, never on the clock."""
    slowdown = 1 if COMPILED else _INTERPRETED_SLOWDOWN
    if not can_learn(variant):
        return max(1, int(_TURNS_PLAYED_OUT / _usual_turns(variant, players) / slowdown))
    model = Model(variant)
    cells = variant.rules.layout.cells
    in_features = sum(int(feature.mask).bit_count() for feature in model.spot_features)
    scored = sum(int(spot.size) for spot in variant.spots)
    wild_share = sum(int(variant.wild[card]) for card in variant.pack.cards()) / variant.pack.size
    per_card = 230 * cells + 90 * in_features + (10 + 1500 * wild_share) * scored
    if variant.rules.end.knock == "after-turn":
        per_card *= 1.6
    per_turn = int(model.kinds) * per_card + players * (400 * cells + 100 * in_features)
    work = _WORK_FOR_SMALL_LAYOUTS if cells <= 9 else _WORK_FOR_LARGE_LAYOUTS
    holes = work / (per_turn * _usual_turns(variant, players))
    holes = min(holes, _MAX_HOLES) / slowdown
    return max(1, int(float(f"{holes:.2g}")))


def _usual_turns(variant: Variant, players: int) -> float:
    """A hole's turns among experts, who take about a third longer than greedy players."""
    game, bot, turns = GameState(variant, players), Greedy(variant), 0
    views = [View(game, seat) for seat in range(players)]
    for number in range(_PILOT_HOLES):
        game.start(0, number)
        game.deal()
        while game.hole.phase is not Phase.OVER:
            game.play(bot.choose(views[game.hole.to_move]))
        turns += game.hole.turns
    return max(players, 1.3 * turns / _PILOT_HOLES)


def weights_for(
    variant: Variant, players: int, reporter: Reporter, holes: int | None = None
) -> Weights:
    """The cached weights if they come from at least as many holes as asked for, else new ones."""
    wanted = holes or budget(variant, players)
    if not can_learn(variant):
        return learn(variant, players, wanted, reporter)
    path = cache_path(variant, players)
    weights = _cached(path, variant, wanted)
    if weights is None:
        with _only_learner(path, reporter):
            weights = _cached(path, variant, wanted)
            if weights is None:
                if not COMPILED and holes is None:
                    reporter.note(
                        "golf is running interpreted, so the expert learns from a smaller "
                        "budget and is weaker."
                    )
                weights = learn(variant, players, wanted, reporter)
                _store(path, weights, reporter)
    return weights


def learn(variant: Variant, players: int, holes: int, reporter: Reporter) -> Weights:
    if not can_learn(variant):
        return Weights(b"", holes)
    model = Model(variant)
    learner = Learner(model, players, holes)
    title = f"The expert is learning {printable(variant.rules.name)} for {players} players"
    with reporter.progress(title, holes) as show:
        while learner.done < holes:
            learner.learn(max(1, min(holes // 100, 200)))
            show(learner.done)
    return Weights(zlib.compress(model.to_bytes()), holes)


def cache_path(variant: Variant, players: int) -> Path:
    """The key leaves out rules that cannot change a hole, such as the game's length."""
    ignored = (*LABELS, "players", "game")
    rules = {key: value for key, value in rules_data(variant.rules).items() if key not in ignored}
    rules["patterns"] = list(rules["patterns"].values())
    identity = json.dumps([LEARNER_VERSION, players, rules], sort_keys=True)
    return (
        folders.cache() / "expert" / f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}.weights"
    )


def _checksum(path: Path, weights: Weights) -> str:
    return hashlib.sha256(f"{path.name} {weights.holes} ".encode() + weights.compressed).hexdigest()


def _cached(path: Path, variant: Variant, wanted: int) -> Weights | None:
    try:
        first_line, _, compressed = path.read_bytes().partition(b"\n")
        header = json.loads(first_line)
        weights = Weights(compressed, header["holes"])
        if weights.holes < wanted or header["sha256"] != _checksum(path, weights):
            return None
        weights.model(variant)
    except (OSError, ValueError, KeyError, TypeError, RecursionError, zlib.error):
        return None
    return weights


def _store(path: Path, weights: Weights, reporter: Reporter) -> None:
    header = {
        "learner": LEARNER_VERSION,
        "holes": weights.holes,
        "sha256": _checksum(path, weights),
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, json.dumps(header).encode() + b"\n" + weights.compressed)
    except OSError as error:
        reporter.warn(f"cannot keep what the expert learned in {path.parent}: {cause(error)}")


@contextmanager
def _only_learner(path: Path, reporter: Reporter) -> Iterator[None]:
    lock = FileLock(path.with_suffix(".lock"))
    with suppress(OSError, NotImplementedError):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            reporter.note("Waiting for another golf, which is learning the same rules.")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
