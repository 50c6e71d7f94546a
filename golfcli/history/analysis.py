"""What each person gave away in each saved game."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.expert import training
from golfcli.bots.expert.model import Model
from golfcli.bots.seats import people_among
from golfcli.coach.review import Reviewer
from golfcli.coach.verdict import Verdict
from golfcli.engine.variant import Variant
from golfcli.library.cache import CachedWork, cached_facts
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines, read_games
from golfcli.records.replay import Replay


class OwnPlay(NamedTuple):
    """`holes` counts those with a move of the person's own. `mistakes` has, by kind, how many
    there were and what they cost."""

    holes: int = 0
    loss: float = 0.0
    mistakes: dict[str, tuple[int, float]] | None = None


def own_play(paths: Sequence[Path], reporter: Reporter) -> dict[Path, list[list[OwnPlay]]]:
    """By file, game and seat."""
    analyst = _Analyst(reporter)
    name = f"analysis-{training.LEARNER_VERSION}"
    work = CachedWork(name, "Reviewing", analyst.analyse, many=1, is_current=analyst.is_current)
    facts, errors = cached_facts(work, paths, reporter)
    for error in errors.values():
        reporter.warn(str(error))
    return {
        path: [[OwnPlay(*seat) for seat in game] for game in facts[path]["games"]] for path in facts
    }


class _Analyst:
    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._stamp = cache(training.stamp)
        self._model = lru_cache(maxsize=16)(self._loaded_model)

    def is_current(self, facts: dict[str, Any]) -> bool:
        """A cached review is out of date once the expert has trained for longer."""
        return all(self._stamp(Path(path)) == stamp for path, stamp in facts["experts"].items())

    def _loaded_model(self, variant: Variant, players: int) -> tuple[Model, dict[str, str]]:
        model = training.weights_for(variant, players, self._reporter).model(variant)
        path = training.cache_path(variant, players)
        return model, {str(path): training.stamp(path)}

    def analyse(self, path: Path) -> dict[str, Any]:
        experts: dict[str, str] = {}
        games = [self._game(each, experts) for each in read_games(file_lines(path), str(path))]
        return {"experts": experts, "games": games}

    def _game(self, replay: Replay, experts: dict[str, str]) -> list[OwnPlay]:
        """The expert may have to learn first, so it is called only if there is a move to judge."""
        seats = range(len(replay.players))
        people = replay.own_movers.intersection(people_among(replay.players))
        if not (people and replay.game.scorecard.over):
            return [OwnPlay() for _ in seats]
        model, stamps = self._model(replay.game.variant, len(seats))
        experts |= stamps
        reviewer = Reviewer.of(model, replay.lines, people)
        return [_summed_up(Verdict(reviewer, seat)) for seat in seats]


def _summed_up(verdict: Verdict) -> OwnPlay:
    mistakes: dict[str, tuple[int, float]] = {}
    for decision in verdict.decisions:
        if decision.loss:
            count, points = mistakes.get(decision.kind.name, (0, 0.0))
            mistakes[decision.kind.name] = count + 1, points + decision.loss
    return OwnPlay(verdict.own_holes, verdict.loss, mistakes)
