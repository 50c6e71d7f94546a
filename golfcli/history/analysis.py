"""What each person gave away in each saved game."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.expert.cache import cache_path, learned_model, stamp
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.weights import LEARNER_VERSION
from golfcli.bots.seats import people_among
from golfcli.coach.puzzles import is_clear
from golfcli.coach.review import Reviewer
from golfcli.coach.verdict import Verdict
from golfcli.engine.variant import Variant
from golfcli.library.cache import CachedWork, cached_facts
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines, read_games
from golfcli.records.replay import Replay


class Slip(NamedTuple):
    """A move that gave points away. The record's first `lines` lines lead up to it."""

    kinds: Sequence[str]
    loss: float
    deed: str
    layout: str
    hole: int
    turn: int
    lines: int
    is_clear: bool


class OwnPlay(NamedTuple):
    """Over the finished holes. `holes` counts those with a move of the person's own.
    `beginners_loss` is what the expert's lowest level would have given away in their place."""

    holes: int = 0
    loss: float = 0.0
    beginners_loss: float = 0.0
    slips: Sequence[Slip] = ()


def own_play(paths: Sequence[Path], reporter: Reporter) -> dict[Path, list[list[OwnPlay]]]:
    """By file, game and seat."""
    analyst = _Analyst(reporter)
    name = f"analysis-{LEARNER_VERSION}"
    work = CachedWork(name, "Reviewing", analyst.analyse, many=1, is_current=analyst.is_current)
    facts, errors = cached_facts(work, paths, reporter)
    for error in errors.values():
        reporter.warn(str(error))
    return {path: [list(map(_read, game)) for game in facts[path]["games"]] for path in facts}


def _read(cached: list[Any]) -> OwnPlay:
    play = OwnPlay(*cached)
    return play._replace(slips=[Slip(*each) for each in play.slips])


class _Analyst:
    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._stamp = cache(stamp)
        self._model = lru_cache(maxsize=16)(self._loaded_model)

    def is_current(self, facts: dict[str, Any]) -> bool:
        """A cached review is out of date once the expert has trained for longer."""
        return all(self._stamp(Path(path)) == kept for path, kept in facts["experts"].items())

    def _loaded_model(self, variant: Variant, players: int) -> tuple[Model, dict[str, str]]:
        model = learned_model(variant, players, self._reporter)
        path = cache_path(variant, players)
        return model, {str(path): stamp(path)}

    def analyse(self, path: Path) -> dict[str, Any]:
        experts: dict[str, str] = {}
        games = [self._game(each, experts) for each in read_games(file_lines(path), str(path))]
        return {"experts": experts, "games": games}

    def _game(self, replay: Replay, experts: dict[str, str]) -> list[OwnPlay]:
        """The expert may have to learn first, so it is called only if there is a move to judge."""
        seats = range(len(replay.players))
        people = replay.own_movers.intersection(people_among(replay.players))
        if not (people and replay.game.scorecard.holes_played):
            return [OwnPlay() for _ in seats]
        model, stamps = self._model(replay.game.variant, len(seats))
        experts |= stamps
        reviewer = Reviewer.of(model, replay.lines, people)
        return [_summed_up(model, Verdict(reviewer, seat)) for seat in seats]


def _summed_up(model: Model, verdict: Verdict) -> OwnPlay:
    slips = [
        Slip(
            [kind.name for kind in each.mistake.kinds],
            round(each.loss, 6),
            each.mistake.deed,
            each.layout,
            each.hole,
            each.turn,
            each.lines,
            is_clear(model, each.played),
        )
        for each in verdict.decisions
        if each.loss
    ]
    beginners_loss = sum(each.beginners_loss for each in verdict.decisions)
    return OwnPlay(verdict.own_holes, verdict.loss, beginners_loss, slips)
