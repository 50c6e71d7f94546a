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
from golfcli.bots.expert.model import Model
from golfcli.bots.greedy import Greedy
from golfcli.engine.bits import COMPILED
from golfcli.engine.game import Game
from golfcli.engine.moves import OVER
from golfcli.engine.tables import Tables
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
_PILOT_HOLES = 8
_MAX_HOLES = 60_000


class Lesson(NamedTuple):
    """Learned weights, compressed, and how many holes taught them."""

    weights: bytes
    holes: int

    def model(self, tables: Tables) -> Model:
        model = Model(tables)
        model.load(zlib.decompress(self.weights))
        return model


def budget(tables: Tables, players: int) -> int:
    """How many holes to learn from. It depends on the rules, never on the clock."""
    model = Model(tables)
    cells = tables.rules.layout.cells
    watched = sum(int(watch.mask).bit_count() for watch in model.watches)
    scored = sum(int(spot.size) for spot in tables.spots)
    wild_share = sum(int(tables.wild[card]) for card in tables.pack.cards()) / tables.pack.size
    per_card = 230 * cells + 90 * watched + (10 + 1500 * wild_share) * scored
    if tables.rules.end.knock == "after-turn":
        per_card *= 1.6
    per_turn = int(model.kinds) * per_card + players * (400 * cells + 100 * watched)
    work = _WORK_FOR_SMALL_LAYOUTS if cells <= 9 else _WORK_FOR_LARGE_LAYOUTS
    holes = work / (per_turn * _usual_turns(tables, players))
    holes = min(holes, _MAX_HOLES) / (1 if COMPILED else _INTERPRETED_SLOWDOWN)
    return max(1, int(float(f"{holes:.2g}")))


def _usual_turns(tables: Tables, players: int) -> float:
    """A hole's turns among experts, who take about a third longer than greedy players."""
    game, bot, turns = Game(tables, players), Greedy(tables), 0
    views = [View(game, seat) for seat in range(players)]
    for number in range(_PILOT_HOLES):
        game.start(0, number)
        game.deal()
        while game.hole.phase != OVER:
            game.play(bot.choose(views[game.hole.seat]))
        turns += game.hole.turns
    return max(players, 1.3 * turns / _PILOT_HOLES)


def lesson_for(
    tables: Tables, players: int, reporter: Reporter, holes: int | None = None
) -> Lesson:
    """The cached lesson if it is at least as long as asked for, else a new one."""
    wanted = holes or budget(tables, players)
    path = cache_path(tables, players)
    lesson = _cached(path, tables, wanted)
    if lesson is None:
        with _only_learner(path, reporter):
            lesson = _cached(path, tables, wanted)
            if lesson is None:
                if not COMPILED and holes is None:
                    reporter.note(
                        "golf is running interpreted, so the expert learns from a smaller "
                        "budget and is weaker."
                    )
                lesson = learn(tables, players, wanted, reporter)
                _store(path, lesson, reporter)
    return lesson


def learn(tables: Tables, players: int, holes: int, reporter: Reporter) -> Lesson:
    model = Model(tables)
    learner = Learner(model, players, holes)
    title = f"The expert is learning {printable(tables.rules.name)} for {players} players"
    with reporter.progress(title, holes) as show:
        while learner.done < holes:
            learner.learn(max(1, min(holes // 100, 200)))
            show(learner.done)
    return Lesson(zlib.compress(model.to_bytes()), holes)


def cache_path(tables: Tables, players: int) -> Path:
    """Only what changes a hole counts, so a shorter game or a new name learns nothing again."""
    ignored = ("name", "description", "players", "game")
    rules = {key: value for key, value in rules_data(tables.rules).items() if key not in ignored}
    rules["patterns"] = list(rules["patterns"].values())
    identity = json.dumps([LEARNER_VERSION, players, rules], sort_keys=True)
    return (
        folders.cache() / "expert" / f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}.weights"
    )


def _checksum(path: Path, lesson: Lesson) -> str:
    return hashlib.sha256(f"{path.name} {lesson.holes} ".encode() + lesson.weights).hexdigest()


def _cached(path: Path, tables: Tables, wanted: int) -> Lesson | None:
    try:
        first_line, _, weights = path.read_bytes().partition(b"\n")
        header = json.loads(first_line)
        lesson = Lesson(weights, header["holes"])
        if lesson.holes < wanted or header["sha256"] != _checksum(path, lesson):
            return None
        lesson.model(tables)
    except (OSError, ValueError, KeyError, TypeError, RecursionError, zlib.error):
        return None
    return lesson


def _store(path: Path, lesson: Lesson, reporter: Reporter) -> None:
    header = {"learner": LEARNER_VERSION, "holes": lesson.holes, "sha256": _checksum(path, lesson)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, json.dumps(header).encode() + b"\n" + lesson.weights)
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
