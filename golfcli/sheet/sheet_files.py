"""The files that a sheet is kept in, locked for as long as it is open."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from golfcli import folders
from golfcli.errors import GolfError, InputError
from golfcli.files import (
    fresh_name,
    holds_something,
    is_free,
    is_ordinary,
    is_same,
    locked,
    replace_file,
)
from golfcli.notation.tables import is_workbook
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.sheet.csv_writer import Additions, csv_bytes
from golfcli.sheet.json_format import Copy, sheet_json
from golfcli.sheet.merge import merged
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally
from golfcli.sheet.versions import Settle, read_version, with_edits
from golfcli.words import listed, shown_path


def fresh_path() -> Path:
    return folders.sheets() / fresh_name(".json")


class SheetFiles(ExitStack):
    """Writes golf's own file and the user's copies, after taking in any changes made to those.

    `may_overwrite` asks about a file that has something to lose, and raises on a no.
    """

    def __init__(
        self, reporter: Reporter, may_overwrite: Callable[[Path], None], settle: Settle
    ) -> None:
        super().__init__()
        self._reporter = reporter
        self._may_overwrite = may_overwrite
        self._settle = settle
        # By path: the content of each copy as golf last saw it, and what a person has added around
        # golf's cells.
        self._seen: dict[Path, bytes] = {}
        self._additions: dict[Path, Additions | None] = {}
        self._failures: dict[Path, GolfError] = {}
        # A person's own file, which the sheet was opened from.
        self.table: Path | None = None
        # Said once, when the first change has been saved.
        self.news = ""

    def keep(self, sheet: Sheet, own: Path, copies: Sequence[Copy]) -> None:
        """Lock the sheet's files and start saving. If another golf has one open, the sheet can only
        be read."""
        self.close()
        self.saved, self._own, self._copies = sheet, own, list(copies)
        self.refusal: InputError | None = None
        try:
            for path in *(each.path for each in copies), own:
                self.enter_context(locked(path))
        except InputError as error:
            self.refusal = error

    def require_writable(self) -> None:
        if self.refusal:
            raise self.refusal

    def clear_for_use(self, copy: Copy, sheet: Sheet) -> None:
        """Before a file that the user names is first written, make sure that nothing is lost."""
        if self.table and is_same(copy.path, self.table):
            raise InputError(f"{shown_path(copy.path)} is your own table, which golf never writes")
        if copy.is_csv and is_workbook(copy.path):
            raise InputError("golf reads workbooks, but writes CSV. Give a name that ends in .csv.")
        with suppress(InputError):
            version = read_version(copy.path, sheet) if holds_something(copy.path) else None
            if version and bool(version.csv) == copy.is_csv:
                if version.written.identity.id == sheet.identity.id:
                    return
                if (csv := version.csv) and csv.names == sheet.names and not any(csv.additions):
                    # It may be overwritten if it is this sheet's CSV from an earlier release, or
                    # has no entries.
                    entries = csv.entry_texts()
                    if entries == sheet.entry_texts()[: len(entries) * (not csv.id)]:
                        self._seen[copy.path] = copy.path.read_bytes()
                        return
        self._may_overwrite(copy.path)
        if holds_something(copy.path):
            self._seen[copy.path] = copy.path.read_bytes()

    def save(self, sheet: Sheet, is_changed: bool = True, has_own_file: bool = True) -> Sheet:
        """Returns the same sheet object, unless changes from a file were merged into it."""
        given, writable = sheet, []
        for copy in self._copies:
            try:
                sheet = self._with_changes_in(copy.path, sheet)
                writable.append(copy)
            except InputError as error:
                self._fail(copy.path, InputError(f"{error} The file is left as it is."))
        identity = sheet.identity._replace(changed=self.saved.identity.changed)
        is_changed |= sheet is not given
        self.saved = replace(sheet, identity=identity.touched() if is_changed else identity)
        for copy in [Copy(self._own, False)] * has_own_file + writable:
            try:
                self._write(copy)
                self._failures.pop(copy.path, None)
            except OSError as error:
                problem = f"cannot save the sheet in {shown_path(copy.path)}: {cause(error)}."
                self._fail(copy.path, GolfError(problem), " 'export FILE' writes it elsewhere.")
        if self.news and is_changed and not self._failures:
            self._reporter.note(self.news)
            self.news = ""
        return sheet

    def _with_changes_in(self, path: Path, sheet: Sheet) -> Sheet:
        with suppress(OSError):
            if not holds_something(path) or path.read_bytes() == self._seen.get(path):
                return sheet
        version = read_version(path, sheet)
        is_unmarked = version and version.csv and not version.csv.id
        if not version or not (is_unmarked or version.written.identity.id == sheet.identity.id):
            raise InputError(f"{shown_path(path)} now holds something other than this sheet.")
        given, written = sheet, version.written
        if written.identity.stamp > self.saved.identity.stamp:
            # A golf on another computer has written it, through a shared folder.
            sheet = merged(self.saved, sheet, written, partial(self._settle, path))
        sheet = with_edits(sheet, version, self._settle, self._reporter.warn)
        self._additions[path] = version.additions
        if sheet is not given:
            self._reporter.note(f"The changes made to {shown_path(path)} are taken in.")
        return sheet

    def _write(self, copy: Copy, is_export: bool = False) -> None:
        if copy.is_csv:
            content = csv_bytes(Tally(self.saved), self._additions.get(copy.path))
        else:
            kept = [each for each in self._copies if not is_export and is_ordinary(each.path)]
            content = sheet_json(self.saved, copy.path, kept)
        replace_file(copy.path, content)
        self._seen[copy.path] = content

    def _fail(self, path: Path, error: GolfError, advice: str = "") -> None:
        if str(self._failures.get(path)) != str(error):
            self._reporter.warn(f"{error}{advice}")
        self._failures[path] = error

    def require_saved(self) -> None:
        """The file of --save can do the job of golf's own."""
        if any(not each.is_csv and each.path not in self._failures for each in self._copies):
            self._failures.pop(self._own, None)
        for path, error in self._failures.items():
            raise type(error)(f"the sheet is not saved in {shown_path(path)}")

    def export(self, sheet: Sheet, path: Path) -> Sheet:
        """Write a copy of what was last saved, once. Like `save`, it may take in changes."""
        if any(is_same(path, each) for each in (self._own, *(each.path for each in self._copies))):
            self._reporter.note(f"The sheet is kept in {shown_path(path)} already.")
            return sheet
        copy = Copy(path, path.suffix.lower() != ".json")
        with locked(path):
            self.clear_for_use(copy, sheet)
            if (changed := self._with_changes_in(path, sheet)) is not sheet:
                self.require_writable()
                sheet = self.save(changed)
            try:
                self._write(copy, is_export=True)
            except OSError as error:
                raise InputError(f"cannot write {shown_path(path)}: {cause(error)}") from None
        self._reporter.note(f"Wrote {shown_path(path)}.")
        return sheet

    def move_on(self, sheet: Sheet) -> None:
        """Leave the finished game in its files, and choose new files beside them for the next."""
        earlier = [each.path for each in self._copies] or [self._own]
        copies = [each._replace(path=_next_beside(each.path)) for each in self._copies]
        self.keep(sheet, fresh_path(), copies)
        self._seen.clear()
        self.news = ""
        new = listed(shown_path(each.path) for each in copies)
        if earlier[0].exists():
            stays = f"That game stays in {listed(map(shown_path, earlier))}."
            self._reporter.note(stays + f" The new one goes in {new}." * bool(new))


def _next_beside(path: Path) -> Path:
    """card-2.csv after card.csv, then card-3.csv."""
    if not is_ordinary(path):
        return path
    stem, last = path.stem, 1
    # A number is a count only if the first file is there. It may be part of a date.
    if (found := re.fullmatch(r"(.+)-(\d+)", stem)) and path.with_stem(found[1]).exists():
        stem, last = found[1], int(found[2])
    paths = (path.with_stem(f"{stem}-{number}") for number in count(last + 1))
    return next(each for each in paths if not each.exists() and is_free(each))
