"""Opening a sheet, and choosing the files that it is kept in."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.files import blaming, holds_something, is_same
from golfcli.library.index import Library, SavedGame, changed_last, is_indexed
from golfcli.library.table_reader import NO_TABLE, TableReader
from golfcli.notation.tables import Worksheet, is_workbook, read_worksheets
from golfcli.sheet.csv_reader import own_csv
from golfcli.sheet.importing.importer import FoundGame, find_games
from golfcli.sheet.json_format import Copy, is_json
from golfcli.sheet.model import Player, Sheet
from golfcli.sheet.names import check_new_name
from golfcli.sheet.sheet_files import SheetFiles, fresh_path
from golfcli.sheet.versions import Settle, read_version
from golfcli.words import counted, listed, name_key, quoted, shown_path


class SheetSources(NamedTuple):
    """`own` is golf's own file, if it has one yet. `table` is a person's file that was named."""

    sheet: Sheet
    own: Path | None = None
    copies: Sequence[Copy] = ()
    table: Path | None = None
    has_own_rules: bool = True
    has_new_edits: bool = False


def new_sheet(names: Sequence[str], rules: Rules) -> SheetSources:
    if len(names) < 2:
        raise InputError("name the players, as in 'golf sheet Ann Bob', or add --resume")
    names = [name.strip() for name in names]
    check_player_count(rules, len(names))
    for seat, name in enumerate(names):
        check_new_name(name, names[:seat])
    return SheetSources(Sheet(rules, tuple(map(Player, names))))


def would_hide_a_game(library: Library) -> bool:
    """Whether a bare --resume now opens a game that is under way."""
    game = max(library.sheets.games(), key=lambda each: each.identity.last_change, default=None)
    return game is not None and game.progress > 0 and not game.result.is_over


def latest(library: Library) -> SavedGame:
    if game := changed_last(library.sheets.with_damaged()):
        return game
    raise InputError("there is no sheet to resume. Start one with 'golf sheet Ann Bob'.")


class Opener(NamedTuple):
    reader: TableReader
    settle: Settle
    worksheet: str | None

    def saved(self, game_id: str, source: Path | None = None) -> SheetSources:
        """A sheet, merged from all of its files. `source` is the one that the user named."""
        shelf = self.reader.library.sheets
        sheet, versions = shelf.sheet(game_id, self.settle), shelf.versions[game_id]
        newest = max(versions, key=lambda each: each.freshness)
        own = next((each.path for each in shelf.own_files(game_id)), None)
        is_behind = any(
            each.path == source and each.freshness < newest.freshness for each in versions
        )
        if is_behind:
            self.reader.reporter.note(
                "That file is behind, so the sheet is opened as last changed."
            )
        # An outdated JSON sheet may be a backup, so it is not written to. A CSV always is.
        copies = _kept_up(source) if source and not (is_behind and is_json(source)) else []
        holder = read_version(own or source or newest.path)
        for copy in holder.copies if holder else []:
            if not any(is_same(copy.path, each.path) for each in copies):
                is_replaced = any(each.is_csv == copy.is_csv for each in copies)
                copies += self._if_in_force(
                    copy, game_id, may_be_made=bool(own) and not is_replaced
                )
        has_new_edits = not {*sheet.origin.fingerprints} <= {*newest.origin.fingerprints}
        return SheetSources(sheet, own, copies, has_new_edits=has_new_edits)

    def _if_in_force(self, copy: Copy, game_id: str, may_be_made: bool) -> list[Copy]:
        """The copy, if it still holds this game. A sheet that came from elsewhere could name any
        file."""
        if holds_something(copy.path):
            version = read_version(copy.path)
            if version and version.written.identity.id == game_id:
                return [copy]
        elif may_be_made and copy.path.parent.is_dir():
            return [copy]
        option = "--csv" if copy.is_csv else "--save"
        self.reader.reporter.note(
            f"The sheet is no longer in {shown_path(copy.path)}. {option} keeps it in a file again."
        )
        return []

    def file(self, path: Path) -> SheetSources:
        games, errors = self.reader.library.sheets.add([path])
        if errors:
            raise errors[path]
        if games[path]:
            return self.saved(games[path][0].identity.id, path)
        with blaming(path):
            worksheets = read_worksheets(path)
            if csv := own_csv(worksheets, path):
                game = self.reader.earlier_csv(csv, path)
                if isinstance(game, Sheet):
                    return SheetSources(game, None, _kept_up(path), has_own_rules=False)
                opened = self.saved(game.identity.id)
                others = [each for each in opened.copies if not is_same(each.path, path)]
                sheet = opened.sheet.with_fingerprint(csv.fingerprint)
                return opened._replace(sheet=sheet, copies=[*others, *_kept_up(path)])
            found = list(find_games(worksheets, self.reader.rules))
            read = self.reader.read(path, self._only_game(worksheets, found), found)
        if isinstance(read, SavedGame):
            self.reader.reporter.note(
                f"What was entered since is read from {shown_path(read.path)}."
            )
            return self.saved(read.identity.id)._replace(table=path)
        read[0].check_seating(len(read[0].holes) + 1)
        return SheetSources(read[0], table=path, has_own_rules=False)

    def _only_game(self, worksheets: list[Worksheet], found: list[FoundGame]) -> FoundGame:
        """Of the worksheet that is named, or else in front, or else the first with a table."""
        if (wanted := self.worksheet) is not None:
            names = {name_key(each.name): quoted(each.name) for each in worksheets if each.name}
            if name_key(wanted) not in names:
                has = f" It has {listed(names.values())}." * bool(names)
                raise InputError(f"it has no worksheet {quoted(wanted)}.{has}")
            found = [each for each in found if name_key(each.worksheet.name) == name_key(wanted)]
        if not found:
            raise InputError(NO_TABLE)
        chosen = max(found, key=lambda each: each.worksheet.is_in_front).worksheet
        if any(each.worksheet is not chosen for each in found):
            self.reader.reporter.note(
                f"The worksheet {quoted(chosen.name)} is read. --worksheet chooses another."
            )
        games = [each for each in found if each.worksheet is chosen]
        is_by_rows = not self.reader.answers.cells
        count = sum(
            len(each.game.holes) if is_by_rows and each.game.is_season() else 1 for each in games
        )
        if count > 1:
            raise InputError(
                f"it has {counted(count, 'game')}, and a sheet is of one. 'golf standings' counts "
                "them all."
            )
        return games[0]


def _kept_up(path: Path) -> list[Copy]:
    """A file of golf's that the user resumes is written from then on, if it can be."""
    can_be_written = os.access(path, os.W_OK) and not (is_workbook(path) or is_indexed(path))
    return [Copy(path, not is_json(path))] * can_be_written


def choose_files(
    store: SheetFiles, opened: SheetSources, save: Path | None, csv: Path | None
) -> None:
    """`save` and `csv` are the files that the user names. Each takes the place of its kind."""
    named_copies = [Copy(path, is_csv) for path, is_csv in ((save, False), (csv, True)) if path]
    copies = [each for each in opened.copies if not (csv if each.is_csv else save)] + named_copies
    own = opened.own or fresh_path()
    copies = [each for each in copies if each.is_csv or not is_same(each.path, own)]
    for copy in named_copies:
        others = [Copy(own, False), *opened.copies, *copies]
        if any(each.is_csv != copy.is_csv and is_same(each.path, copy.path) for each in others):
            raise InputError(f"{shown_path(copy.path)} cannot be both the sheet and its CSV")
    store.table = opened.table
    for copy in named_copies:
        if not any(is_same(copy.path, each.path) for each in opened.copies):
            store.clear_for_use(copy, opened.sheet)
    store.keep(opened.sheet, own, copies)
    if opened.table and not opened.own:
        store.news = (
            f"{shown_path(opened.table)} is left as it is. golf keeps the new entries, and "
            f"'--resume {shown_path(opened.table)}' has them."
        )
