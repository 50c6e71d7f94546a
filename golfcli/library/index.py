"""One index over golf's folders. Files with the same id are one game, and the latest counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import bookmarked, holds_something
from golfcli.identity import Identity, read_identity
from golfcli.library.cache import CachedWork, cached_facts
from golfcli.library.links import replace_links
from golfcli.library.results import GameResult, record_result, sheet_result
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines, last_game, read_games
from golfcli.records.replay import Replay
from golfcli.records.writer import COPY_KEY
from golfcli.sheet.merge import MergeConflict
from golfcli.sheet.model import Origin, Sheet, entries_fingerprint
from golfcli.sheet.versions import Settle, latest_sheet, read_version
from golfcli.words import counted, quoted, shown_path

Kind = Literal["game", "sheet"]
# The position of a file's last game, where those before it have not been counted.
LAST = -1


class SavedGame(NamedTuple):
    """A game as one file has it. `position` counts the file's games from 0.

    `progress` orders files with the same time stamp, such as one that was cut short.
    """

    kind: Kind
    path: Path
    identity: Identity
    result: GameResult
    position: int = 0
    progress: int = 0
    copies: Sequence[Path] = ()
    origin: Origin = Origin()
    is_edited: bool = False
    warnings: Sequence[str] = ()

    @property
    def freshness(self) -> tuple[datetime, int]:
        return self.identity.stamp, self.progress


class DamagedFile(NamedTuple):
    """It keeps its place in the list, so that the numbers of the others hold."""

    kind: Kind
    path: Path
    identity: Identity
    error: InputError


class Shelf:
    """The index of one kind of file: golf's own, the user's copies of them, and any that are
    added."""

    def __init__(self, kind: Kind, paths: Iterable[Path], reporter: Reporter) -> None:
        self.kind: Kind = kind
        self.versions: defaultdict[str, list[SavedGame]] = defaultdict(list)
        self._reporter = reporter
        self._current: dict[str, SavedGame] = {}
        own, errors = self.add(sorted(filter(Path.is_file, paths)))
        self.damaged = [DamagedFile(kind, path, _salvaged(path), errors[path]) for path in errors]
        self._own_ids = list(self.versions)
        named = (path for games in own.values() for game in games for path in game.copies)
        work = _LAST_GAME if kind == "game" else _SHEET
        present = list(filter(holds_something, dict.fromkeys(named)))
        copies, errors = _read(kind, work, present, reporter)
        for game in (game for games in copies.values() for game in games):
            if game.identity.id in self.versions:
                self.versions[game.identity.id].append(game)
        for error in errors.values() if kind == "sheet" else []:
            reporter.warn(f"a sheet's copy is passed over: {error}")

    def add(
        self, paths: Sequence[Path]
    ) -> tuple[dict[Path, list[SavedGame]], dict[Path, InputError]]:
        """The games in each file, and what is wrong with each of the others."""
        games, errors = _read(
            self.kind, _GAMES if self.kind == "game" else _SHEET, paths, self._reporter
        )
        for game in (game for each in games.values() for game in each):
            self.versions[game.identity.id].append(game)
            self._current.pop(game.identity.id, None)
        return games, errors

    def games(self) -> list[SavedGame]:
        """Those that golf keeps."""
        return list(map(self.current, self._own_ids))

    def with_damaged(self) -> list[SavedGame | DamagedFile]:
        return [*self.games(), *self.damaged]

    def current(self, game_id: str) -> SavedGame:
        if game_id not in self._current:
            # Of equal records, the last is the user's own file, which is the name that they know.
            versions = self.versions[game_id][:: -1 if self.kind == "game" else 1]
            game = max(versions, key=lambda each: each.freshness)
            if any(each.is_edited for each in self.versions[game_id]):
                sheet = self.sheet(game_id, self._take_the_file)
                game = game._replace(identity=sheet.identity, result=sheet_result(sheet))
            self._current[game_id] = game
        return self._current[game_id]

    def _take_the_file(self, path: Path, conflict: MergeConflict) -> bool:
        self._reporter.warn(
            f"{conflict.what} is {conflict.ours} in golf, but {conflict.theirs} in "
            f"{shown_path(path)}, which is counted. Resume the sheet to settle it."
        )
        return True

    def sheet(self, game_id: str, settle: Settle) -> Sheet:
        """With every change that was made in a spreadsheet."""
        paths = dict.fromkeys(each.path for each in self.versions[game_id])
        return latest_sheet(
            list(filter(None, map(read_version, paths))), settle, self._reporter.warn
        )

    def own_files(self, game_id: str) -> list[SavedGame]:
        """The freshest first."""
        own = [each for each in self.versions.get(game_id, []) if is_indexed(each.path)]
        return sorted(own, key=lambda each: (each.freshness, bool(each.copies)), reverse=True)


class Library:
    """Nothing is read until it is wanted."""

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        folders.close_to_others()

    @cached_property
    def records(self) -> Shelf:
        replace_links(self._reporter)
        return Shelf("game", _visible(folders.saves(), "*.jsonl"), self._reporter)

    @cached_property
    def sheets(self) -> Shelf:
        return Shelf("sheet", _visible(folders.sheets(), "*.json"), self._reporter)

    def shelf(self, kind: Kind) -> Shelf:
        return self.records if kind == "game" else self.sheets

    @cached_property
    def numbered(self) -> dict[int, SavedGame | DamagedFile]:
        """From 1, the newest first."""
        games = self.records.with_damaged() + self.sheets.with_damaged()
        games.sort(key=lambda each: (each.identity.date, each.identity.id), reverse=True)
        return dict(enumerate(games, 1))

    def sound_games(self) -> dict[int, SavedGame]:
        """By number. A damaged one is warned of and left out, so that it hides no other."""
        for number, each in self.numbered.items():
            if isinstance(each, DamagedFile):
                self._reporter.warn(f"{each.kind} {number} is left out: {each.error}")
        return {at: each for at, each in self.numbered.items() if isinstance(each, SavedGame)}

    def number_of(self, game: SavedGame) -> int:
        return next(
            at for at, each in self.numbered.items() if each.identity.id == game.identity.id
        )

    def by_number(self, number: int, problem: str = "there is") -> SavedGame | DamagedFile:
        if number not in self.numbered:
            raise InputError(
                f"{problem} no saved game of that number: 'golf games' lists "
                f"{counted(len(self.numbered), 'game')}"
            )
        return self.numbered[number]

    def called(self, name: str, kind: Kind) -> SavedGame | Path:
        """A file, or where no file has that name, a game by its number."""
        if not name.isdecimal() or Path(name).is_file():
            return Path(name)
        game = self.by_number(int(name[:20]), f"there is no file {quoted(name)}, and")
        if game.kind != kind:
            command = "sheet" if game.kind == "sheet" else "play"
            raise InputError(
                f"number {name} is a {game.kind}. 'golf {command} --resume {name}' opens it."
            )
        return sound(game)


def sound(game: SavedGame | DamagedFile) -> SavedGame:
    if isinstance(game, DamagedFile):
        raise game.error
    return game


def changed_last(games: Iterable[SavedGame | DamagedFile]) -> SavedGame | None:
    """The game changed last. If it is damaged that is an error, rather than a reason to take
    another."""
    game = max(games, key=lambda each: (each.identity.last_change, each.identity.id), default=None)
    return game and sound(game)


def is_indexed(path: Path) -> bool:
    folder = {".jsonl": folders.saves(), ".json": folders.sheets()}.get(path.suffix)
    return folder is not None and path.resolve().is_relative_to(folder.resolve())


def _visible(folder: Path, pattern: str) -> Iterable[Path]:
    """A draft that a crash left behind, or a sync tool's, begins with a dot."""
    paths = folder.absolute().rglob(pattern)
    return (each for each in paths if not each.name.startswith("."))


def _read(
    kind: Kind, work: CachedWork, paths: Sequence[Path], reporter: Reporter
) -> tuple[dict[Path, list[SavedGame]], dict[Path, InputError]]:
    facts, errors = cached_facts(work, paths, reporter)
    return {path: [_saved_game(kind, path, each) for each in facts[path]] for path in facts}, errors


def _saved_game(kind: Kind, path: Path, facts: dict[str, Any]) -> SavedGame:
    copies = [copy for each in facts["copies"] if (copy := bookmarked(each, path))]
    plain = {
        key: facts[key] for key in facts.keys() & {"position", "progress", "is_edited", "warnings"}
    }
    game = SavedGame(
        kind, path, read_identity(facts, None, path), GameResult(*facts["result"]), **plain
    )
    return game._replace(copies=copies, origin=Origin(*facts.get("origin", ())))


def _record_facts(game: Replay, path: Path, position: int, warnings: list[str]) -> dict[str, Any]:
    return {
        **game.identity(path).as_data(),
        "result": record_result(game),
        "position": position,
        "progress": len(game.whole_lines()),
        "copies": [game.header.get(COPY_KEY)],
        "warnings": warnings,
    }


def _games_in(path: Path) -> list[dict[str, Any]]:
    warnings: list[str] = []
    games = read_games(file_lines(path), str(path), warn=warnings.append)
    facts = [_record_facts(game, path, position, []) for position, game in enumerate(games)]
    facts[-1]["warnings"] = warnings
    return facts


def _sheet_in(path: Path) -> list[dict[str, Any]]:
    """Nothing for a table that does not say which sheet it is."""
    if (version := read_version(path)) is None:
        return []
    sheet = version.written
    its_csv = entries_fingerprint("csv", sheet.names, sheet.entry_texts())
    facts = {
        **sheet.identity.as_data(),
        "result": sheet_result(sheet),
        "progress": len(sheet.holes),
        "copies": version.bookmarks,
        "origin": sheet.with_fingerprint(its_csv).origin,
        "is_edited": version.edited(lambda warning: None) != sheet,
    }
    return [facts]


_GAMES = CachedWork("games", "Reading", _games_in)
_LAST_GAME = CachedWork(
    "last-games", "Reading", lambda path: [_record_facts(last_game(path), path, LAST, [])]
)
_SHEET = CachedWork("sheets", "Reading", _sheet_in)


def _salvaged(path: Path) -> Identity:
    """The identity of a damaged file, as far as it can be read. With no time stamp, it is taken as
    possibly the latest."""
    data: dict[str, str] = {
        "changed": datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()
    }
    with suppress(OSError), path.open("rb") as file:
        data |= re.findall(r'"(id|date|changed)": "([^"]+)"', file.read(300).decode("latin-1"))
    return read_identity(data, path.name, path)
