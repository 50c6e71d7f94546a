"""The saved games, with how each stands."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.names import is_bot
from golfcli.history.cache import Study, studied
from golfcli.history.results import GameResult, record_result
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines, last_game, read_games
from golfcli.records.saves import Save


class SavedGame(NamedTuple):
    """A file's last game, which `earlier` others stand before."""

    save: Save
    result: GameResult
    earlier: int
    warnings: list[str]

    @property
    def people(self) -> set[str]:
        return {name.casefold() for name in self.result.players if not is_bot(name)}

    def as_data(self) -> dict[str, Any]:
        result = self.result
        return {
            "number": self.save.number,
            "file": str(self.save.path),
            "date": datetime.fromtimestamp(self.save.time).isoformat(timespec="seconds"),
            "players": result.players,
            "rules": result.rules,
            "hole": result.hole,
            "over": result.is_over,
            "totals": result.totals,
            "winners": [result.players[seat] for seat in result.winners],
        }


def _last_game(path: Path) -> tuple[GameResult, int, list[str]]:
    warnings: list[str] = []
    earlier = 0

    def count(_: object) -> None:
        nonlocal earlier
        earlier += 1

    return record_result(last_game(path, warnings.append, count)), earlier, warnings


def saved_games(saves: Sequence[Save], reporter: Reporter) -> list[SavedGame]:
    """A damaged one is warned of and left out, so that it hides no other."""
    study = Study("last-games", "Reading", _last_game)
    facts, errors = studied(study, [save.path for save in saves], reporter)
    games = []
    for save in saves:
        if save.path in errors:
            reporter.warn(f"game {save.number} is left out: {errors[save.path]}")
        else:
            result, earlier, warnings = facts[save.path]
            games.append(SavedGame(save, GameResult(*result), earlier, warnings))
    return games


def results_in(path: Path, reporter: Reporter) -> list[GameResult]:
    return list(map(record_result, read_games(file_lines(path), str(path), warn=reporter.warn)))


def every_result(saves: Sequence[Save], reporter: Reporter) -> list[tuple[Save, list[GameResult]]]:
    """Each file with all of its games, the oldest file first."""
    games = saved_games(saves, reporter)[::-1]
    study = Study("all-games", "Reading", lambda path: results_in(path, Reporter()))
    several, errors = studied(study, [each.save.path for each in games if each.earlier], reporter)
    for error in errors.values():
        reporter.warn(f"a file of games is left out: {error}")
    return [
        (game.save, [GameResult(*each) for each in several.get(game.save.path, [game.result])])
        for game in games
        if game.save.path not in errors
    ]
