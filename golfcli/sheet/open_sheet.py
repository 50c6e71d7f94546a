"""Keeping a sheet: its changes, taking them back, and saving them."""

from collections import deque
from collections.abc import Callable
from datetime import datetime

from golfcli.display.screen import Screen
from golfcli.engine.changes import why_no_longer
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.hole_editor import HoleEditor
from golfcli.sheet.merge import merged
from golfcli.sheet.model import Sheet
from golfcli.sheet.names import Names
from golfcli.sheet.sheet_files import SheetFiles
from golfcli.sheet.tally import Tally
from golfcli.words import counted

_MAX_UNDOS = 1_000


class OpenSheet:
    """Changes wait for `save`, so that a pipe's many entries are written once."""

    def __init__(self, sheet: Sheet, store: SheetFiles, screen: Screen, reporter: Reporter) -> None:
        self.tally = Tally(sheet)
        self.store = store
        self.screen = screen
        self.reporter = reporter
        self.has_quit = False
        # The time that `date` or --date gave, which the next game of the evening gets too.
        self.named_date: datetime | None = None
        # The sheet before and after each change.
        self._changes: deque[tuple[Sheet, Sheet]] = deque(maxlen=_MAX_UNDOS)
        self._is_saved = True
        self._meet_players()

    @property
    def sheet(self) -> Sheet:
        return self.tally.sheet

    def _meet_players(self) -> None:
        self.names = Names(self.sheet.names)
        self._reader = EntryReader(self.sheet.rules, len(self.sheet.players), self.reporter.warn)

    def change(self, sheet: Sheet) -> None:
        self.store.require_writable()
        before = self.sheet
        self._take(sheet)
        self._changes.append((before, sheet))

    def undo(self) -> None:
        if not self._changes:
            raise InputError("there is nothing more to take back. Use fix.")
        before, after = self._changes.pop()
        # Changes that were merged in from a spreadsheet since then are kept.
        is_last = self.sheet is after
        self._take(before if is_last else merged(after, self.sheet, before, lambda _: False))

    def start_again(self, sheet: Sheet) -> None:
        self.save()
        if self.named_date:
            sheet = sheet.with_date(self.named_date)
            self.reporter.note(f"The new game is dated {self.named_date:%Y-%m-%d} too.")
        self.store.move_on(sheet)
        self._changes.clear()
        self._take(sheet)

    def _take(self, sheet: Sheet) -> None:
        before, self.tally, self._is_saved = self.tally, Tally(sheet, self.tally), False
        if sheet.players != before.sheet.players:
            self._meet_players()
        lost = min(before.holes_played, len(sheet.holes)) - self.tally.holes_played
        if self.tally.is_over and lost > 0:
            self.reporter.warn(f"the game now ends {counted(lost, 'hole')} earlier")

    def require_running(self) -> None:
        if self.tally.is_over:
            more = "" if why_no_longer(self.tally.card) else " play on with 'holes N',"
            raise InputError(
                f"the game is over. Correct a hole with 'fix HOLE NAME SCORE',{more} or start "
                "the next game with 'again'."
            )

    def edit(self, number: int | None, read: Callable[[HoleEditor], None]) -> None:
        """Change the hole with this number, or the open one. An error changes nothing."""
        tally = self.tally
        if number is None:
            self.require_running()
        elif not 1 <= number <= max(len(self.sheet.holes), tally.open_hole - tally.is_over):
            raise InputError(f"there is no hole {number} on the sheet yet")
        editor = HoleEditor(tally, number or tally.open_hole, self.names, self._reader)
        read(editor)
        self.change(self.sheet.with_hole(editor.number, editor.finished()))
        for note in editor.notes:
            self.reporter.note(f"Hole {editor.number}: {note}")
        for warning in editor.warnings:
            self.reporter.warn(f"hole {editor.number}: {warning}")

    def save(self) -> None:
        if not self._is_saved:
            self.take_saved(self.store.save(self.sheet))

    def take_saved(self, sheet: Sheet) -> None:
        """Go on with a sheet that the store returned, which may have a file's changes in it."""
        if sheet is not self.sheet:
            self._take(sheet)
        self._is_saved = True
