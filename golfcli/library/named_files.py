"""The games in the files and folders that a person names, each counted once."""

from collections.abc import Sequence
from pathlib import Path

from golfcli.errors import InputError
from golfcli.files import path_key
from golfcli.library.index import Kind, SavedGame
from golfcli.library.opening import NO_TABLE
from golfcli.library.results import sheet_result
from golfcli.library.tables import TableReader
from golfcli.notation.tables import read_worksheets
from golfcli.notation.text import open_input
from golfcli.sheet.importing.reader import Found, find_games
from golfcli.sheet.model import Sheet
from golfcli.sheet.own_csv import own_csv
from golfcli.sheet.storage import is_json
from golfcli.sheet.tally import with_every_hole
from golfcli.sheet.versions import named
from golfcli.words import counted, listed, name_key, printable, quoted

_SUFFIXES = (
    ".jsonl",
    ".json",
    ".csv",
    ".tsv",
    ".txt",
    ".md",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".numbers",
)


def games_named(paths: Sequence[Path], reader: TableReader) -> list[SavedGame]:
    """Each as it was last changed, even if that was in golf's own folder."""
    library, reporter = reader.library, reader.reporter
    files = _files(paths)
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
    from_tables, others = _tables(tables, reader)
    found += from_tables
    for path in others + [path for path in files if not kinds[path]]:
        if path in paths:
            raise InputError(f"{printable(str(path))}: {NO_TABLE}")
        reporter.note(f"{printable(str(path))} has no game in it, and is passed over.")
    once = list({game.identity.id: game for game in found}.values())
    if repeats := len(found) - len(once):
        reporter.note(
            f"A game that is in several files is counted once, which leaves out {repeats:,}."
        )
    return once


def _files(paths: Sequence[Path]) -> list[Path]:
    """A folder's hidden files are left out, and so is the mark of a workbook that is open."""
    files: dict[str, Path] = {}
    for path in paths:
        inside = sorted(
            each
            for each in (path.rglob("*") if path.is_dir() else [])
            if each.suffix.lower() in _SUFFIXES
            and each.is_file()
            and not any(part.startswith((".", "~$")) for part in each.relative_to(path).parts)
        )
        for each in inside if path.is_dir() else [path]:
            files.setdefault(path_key(each), each)
    return list(files.values())


def _kind(path: Path) -> Kind | None:
    """A table is read as a sheet. None is for JSON about something else."""
    if not is_json(path):
        return "sheet"
    with open_input(path) as file:
        content = file.read(1 << 20).replace(b"\0", b"")
    return "sheet" if b'"golf_sheet"' in content else "game" if b'"golf"' in content else None


def _tables(paths: Sequence[Path], reader: TableReader) -> tuple[list[SavedGame], list[Path]]:
    """The games in these files, and the files that have none."""
    games: list[SavedGame] = []
    tables: dict[Path, list[Found]] = {}
    for path in paths:
        with named(path):
            worksheets = read_worksheets(path)
            if csv := own_csv(worksheets, path):
                game = reader.earlier_csv(csv, path)
                games.append(_from_sheet(game, path) if isinstance(game, Sheet) else game)
            else:
                found = find_games(worksheets, reader.rules)
                tables[path] = [
                    each for each in found if any(map(each.game.table.values, each.game.holes))
                ]
    reader.answers = reader.answers._replace(for_many=sum(map(len, tables.values())) > 1)
    for path, its_games in tables.items():
        with named(path):
            if len(its_games) > 1:
                reader.reporter.note(
                    f"{printable(str(path))} has {counted(len(its_games), 'table')}."
                )
            for each in its_games:
                read = reader.read(path, each, its_games)
                games += (
                    [read]
                    if isinstance(read, SavedGame)
                    else [_from_sheet(sheet, path) for sheet in read]
                )
    seen = {name_key(name) for game in games for name in game.result.players}
    if unknown := [name for name in reader.answers.names if name_key(name) not in seen]:
        raise InputError(f"no table has scores for {listed(map(quoted, unknown), 'or')}")
    return games, [path for path in tables if not tables[path]]


def _from_sheet(sheet: Sheet, path: Path) -> SavedGame:
    result = sheet_result(
        with_every_hole(sheet),
        is_only_totals=not sheet.holes and sheet.players[0].start is not None,
    )
    return SavedGame("sheet", path, sheet.identity, result)
