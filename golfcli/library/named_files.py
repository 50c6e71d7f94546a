"""The games in the files and folders that a person names, each counted once."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import blaming, path_key
from golfcli.identity import content_id, read_identity
from golfcli.library.cache import CachedWork, cached_facts
from golfcli.library.index import Kind, SavedGame, is_indexed
from golfcli.library.results import GameResult, sheet_result
from golfcli.library.table_reader import NO_TABLE, TableReader
from golfcli.notation.rules import rules_data
from golfcli.notation.tables import read_worksheets
from golfcli.notation.text import open_input
from golfcli.progress import Reporter
from golfcli.sheet.csv_reader import own_csv
from golfcli.sheet.importing.importer import find_games
from golfcli.sheet.json_format import is_json
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import with_every_hole
from golfcli.words import counted, listed, name_key, quoted, shown_path

_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")


def games_named(paths: Sequence[Path], reader: TableReader) -> list[SavedGame]:
    """Each as it was last changed, even if that was in golf's own folder."""
    library, reporter = reader.library, reader.reporter
    files = _files(paths, reporter)
    kinds = {path: _kind(path) for path in files}
    found: list[SavedGame] = []
    tables: list[Path] = []
    for kind in dict.fromkeys(filter(None, kinds.values())):
        games, errors = library.shelf(kind).add([path for path in files if kinds[path] == kind])
        for error in errors.values():
            raise error
        found += [game for each in games.values() for game in each]
        tables += [path for path in files if games.get(path) == []]
    for game in found:
        for warning in game.warnings:
            reporter.warn(warning)
    found = [library.shelf(game.kind).current(game.identity.id) for game in found]
    in_tables = _Tables(reader, tables).games()
    found += [game for games in in_tables.values() for game in games]
    seen = {name_key(name) for game in found for name in game.result.players}
    if unknown := [name for name in reader.answers.names if name_key(name) not in seen]:
        raise InputError(f"no table has scores for {listed(map(quoted, unknown), 'or')}")
    for path in (each for each in files if not kinds[each] or in_tables.get(each) == []):
        if path in paths:
            raise InputError(f"{shown_path(path)}: {NO_TABLE}")
        reporter.note(f"{shown_path(path)} has no game in it, and is passed over.")
    once = list({game.identity.id: game for game in found}.values())
    if repeats := len(found) - len(once):
        reporter.note(
            f"A game that is in several files is counted once, which leaves out {repeats:,}."
        )
    return once


def _files(paths: Sequence[Path], reporter: Reporter) -> list[Path]:
    files: dict[str, Path] = {}
    for path in paths:
        for each in _inside(path, reporter) if path.is_dir() else [path]:
            files.setdefault(path_key(each), each)
    return list(files.values())


def _inside(folder: Path, reporter: Reporter) -> Iterator[Path]:
    """Without hidden files, the mark of an open workbook, or golf's own tables and answers."""
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        if any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts):
            continue
        is_golfs_note = path.suffix == ".json" and folders.is_own(path) and not is_indexed(path)
        if path.suffix.lower() in _OTHER_SPREADSHEETS:
            reporter.warn(f"{shown_path(path)} is not counted. Save it as .xlsx or CSV.")
        elif path.suffix.lower() in _SUFFIXES and not is_golfs_note:
            yield path


def _kind(path: Path) -> Kind | None:
    """A table is read as a sheet. None is for JSON about something else."""
    if not is_json(path):
        return "sheet"
    with open_input(path) as file:
        content = file.read(1 << 20).replace(b"\0", b"")
    return "sheet" if b'"golf_sheet"' in content else "game" if b'"golf"' in content else None


class _Tables(Reporter):
    """Reads the files that have no id. Each one's games are cached with what was said of it, for
    as long as the options, the kept answers and the sheets that could stand for it are the same."""

    def __init__(self, reader: TableReader, paths: Sequence[Path]) -> None:
        self._reporter, self._paths = reader.reporter, paths
        self._reader = replace(reader, reporter=self)
        self._said: list[tuple[str, str]] = []

    def note(self, text: str) -> None:
        self._said.append(("note", text))

    def warn(self, text: str) -> None:
        self._said.append(("warn", text))

    def games(self) -> dict[Path, list[SavedGame]]:
        reader, games = self._reader, {}
        if not self._paths:
            return {}
        answered = folders.answers().stat().st_mtime_ns if folders.answers().is_dir() else 0
        options = reader.answers, reader.needs_dates, bool(reader.ask), len(self._paths) > 1
        context = content_id([rules_data(reader.rules), options, answered])
        job = CachedWork(
            "tables",
            "Reading",
            lambda path: self._facts(path) | {"context": context},
            # A bar would be drawn over the questions.
            many=sys.maxsize if reader.ask else 50,
            is_current=lambda facts: (
                facts["context"] == context and not reader.knows(facts["keys"])
            ),
        )
        facts, errors = cached_facts(job, self._paths, self._reporter)
        for path in self._paths:
            if path in errors:
                raise errors[path]
            for kind, text in facts[path]["said"]:
                (self._reporter.note if kind == "note" else self._reporter.warn)(text)
            games[path] = [
                SavedGame("sheet", path, read_identity(identity, None, path), GameResult(*result))
                for identity, result in facts[path]["games"]
            ]
        return games

    def _facts(self, path: Path) -> dict[str, Any]:
        self._said, self._reader.keys_sought = [], []
        with blaming(path):
            games = [
                (each.identity.as_data(), _result(each) if isinstance(each, Sheet) else each.result)
                for each in self._read(path)
            ]
        return {"games": games, "said": self._said, "keys": self._reader.keys_sought}

    def _read(self, path: Path) -> Iterator[SavedGame | Sheet]:
        reader, worksheets, shown = self._reader, read_worksheets(path), shown_path(path)
        if csv := own_csv(worksheets, path):
            yield reader.earlier_csv(csv, path)
            return
        found = [each for each in find_games(worksheets, reader.rules) if each.game.has_begun()]
        used = {each.worksheet.name for each in found}
        if used and (others := [quoted(each.name) for each in worksheets if each.name not in used]):
            self.note(f"{shown}: Hidden, or with no game: {listed(others)}.")
        if found[1:]:
            self.note(f"{shown} has {counted(len(found), 'table')}.")
        reader.answers = reader.answers._replace(for_many=bool(found[1:] or self._paths[1:]))
        for each in found:
            read = reader.read(path, each, found)
            yield from [read] if isinstance(read, SavedGame) else read


def _result(sheet: Sheet) -> GameResult:
    is_only_totals = not sheet.holes and sheet.players[0].start is not None
    return sheet_result(with_every_hole(sheet), is_only_totals)
