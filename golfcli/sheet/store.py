"""The files that a sheet is kept in, locked for as long as it is open."""

import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import fresh_name, is_free, is_same, locked, path_key, replace_file
from golfcli.notation.tables import is_workbook
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.sheet.export import csv_bytes
from golfcli.sheet.importing import is_earlier_export
from golfcli.sheet.model import Sheet
from golfcli.sheet.storage import sheet_json
from golfcli.sheet.tally import Tally
from golfcli.words import listed, printable


def fresh_path() -> Path:
    return folders.sheets() / fresh_name(".json")


class Store(ExitStack):
    """`may_overwrite` asks about a file that has something to lose, and raises on a no."""

    def __init__(self, reporter: Reporter, may_overwrite: Callable[[Path], None]) -> None:
        super().__init__()
        self._reporter = reporter
        self.may_overwrite = may_overwrite
        self._path = fresh_path()
        self._csv_paths: list[Path] = []
        self._refusal: InputError | None = None
        self._exported: set[str] = set()
        self._unwritable: set[Path] = set()
        # Said once, when the first change has been saved.
        self.news = ""

    def keep_in(self, path: Path, csv_paths: list[Path]) -> None:
        """If another golf has one of them open, the sheet can only be read."""
        self.close()
        self._path, self._csv_paths, self._refusal = path, csv_paths, None
        try:
            for each in path, *csv_paths:
                self.enter_context(locked(each))
        except InputError as error:
            self._refusal = error

    def require_writable(self) -> None:
        if self._refusal:
            raise self._refusal

    def check_csv(self, sheet: Sheet, path: Path) -> None:
        if is_workbook(path):
            raise InputError("golf reads workbooks, but writes CSV. Give a name that ends in .csv.")
        if not is_earlier_export(path, sheet):
            self.may_overwrite(path)

    def write(self, tally: Tally, paths: Iterable[Path]) -> None:
        """Write only these of its files."""
        for path in paths:
            self._replace(path, sheet_json(tally.sheet) if path == self._path else csv_bytes(tally))

    def save(self, tally: Tally) -> None:
        self.write(tally, [self._path, *self._csv_paths])
        if self.news and not self._unwritable:
            self._reporter.note(self.news)
            self.news = ""

    def _replace(self, path: Path, content: bytes) -> None:
        try:
            if path == self._path:
                path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content)
        except OSError as error:
            if path not in self._unwritable:
                self._reporter.warn(
                    f"cannot save the sheet in {_shown(path)}: {cause(error)}. 'export FILE' "
                    "writes it elsewhere."
                )
            self._unwritable.add(path)

    def export(self, tally: Tally, path: Path) -> None:
        if any(is_same(path, each) for each in (self._path, *self._csv_paths)):
            self.require_writable()
            self.save(tally)
            self._reporter.note(f"The sheet is kept in {_shown(path)} already.")
            return
        is_json = path.suffix.lower() == ".json"
        with locked(path):
            if path_key(path) in self._exported:
                pass
            elif is_json:
                self.may_overwrite(path)
            else:
                self.check_csv(tally.sheet, path)
            try:
                replace_file(path, sheet_json(tally.sheet) if is_json else csv_bytes(tally))
            except OSError as error:
                raise InputError(f"cannot write {_shown(path)}: {cause(error)}") from None
        self._exported.add(path_key(path))
        self._reporter.note(f"Wrote {_shown(path)}.")

    def move_on(self) -> None:
        """Leave these files to the game that is in them, and take new ones beside them."""
        is_own = is_same(self._path.parent, folders.sheets())
        earlier = self._csv_paths or [self._path]
        self.keep_in(
            fresh_path() if is_own else _next_beside(self._path),
            [_next_beside(path) for path in self._csv_paths],
        )
        self._exported.clear()
        self.news = ""
        named = self._csv_paths if is_own else [self._path, *self._csv_paths]
        new = f" The new one goes in {listed(map(_shown, named))}." if named else ""
        if earlier[0].exists():
            self._reporter.note(f"That game stays in {_shown(earlier[0])}.{new}")


def _next_beside(path: Path) -> Path:
    """card-2.csv after card.csv, then card-3.csv."""
    if path.exists() and not path.is_file():
        return path
    stem = re.sub(r"(?<!\d)-\d{1,2}$", "", path.stem)
    paths = (path.with_stem(f"{stem}-{number}") for number in count(2))
    return next(each for each in paths if not each.exists() and is_free(each))


def _shown(path: Path) -> str:
    return printable(str(path))
