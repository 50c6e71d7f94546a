"""Keeping a sheet: its commands, and saving after every entry."""

import re
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from rich.text import Text

from golfcli.display.scores import scorecard, verdict
from golfcli.display.screen import Lines, Screen, columns
from golfcli.errors import InputError
from golfcli.files import replace_file
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.model import Sheet, SheetHole
from golfcli.sheet.spreadsheet import sheet_csv
from golfcli.sheet.storage import sheet_json
from golfcli.table.registry import Registry, first_word
from golfcli.words import counted, listed, printable

SHEET_COMMANDS = Registry["Keeper"](
    {"?": "help", "exit": "quit", "scores": "card", "hole": "fix", "correct": "fix"}
)
ENTRIES = {
    "12": "The next player's total for the hole, before any closer's rule.",
    "Ann 12": "A player's total. Add 'gives 10' for points for opponents, or 'closed'.",
    "Ann: 3 Q 9 / 2 K A": "A player's layout, written as for golf score.",
    "12 7": "Everyone's totals, in order.",
}


class Keeper:
    def __init__(
        self, sheet: Sheet, path: Path, csv_path: Path | None, screen: Screen, reporter: Reporter
    ) -> None:
        self.sheet = sheet
        self.screen = screen
        self.reader = EntryReader(sheet, reporter.warn)
        self.has_quit = False
        self.earlier: list[list[SheetHole]] = []
        self._path = path
        self._csv_path = csv_path
        self._reporter = reporter
        self._unwritable: set[Path] = set()

    def run(self, line: str) -> None:
        """Take one line. A bad one changes nothing."""
        word, rest = first_word(line)
        command = SHEET_COMMANDS.exactly(word)
        if command and not (self.reader.starts_with_a_name(line) and rest.startswith(":")):
            command.run(self, rest)
        else:
            self.change(None, lambda hole: self._enter(hole, line))

    def _enter(self, hole: SheetHole, line: str) -> None:
        if len(hole.entries) < len(self.sheet.names):
            self.reader.read_into(hole, line)
            return
        # Only the closer is missing, so anything else would overwrite this hole by accident.
        try:
            hole.closer = self.reader.closer(re.sub(r"(?i):? +(closed|knocked)$", "", line))
        except InputError:
            raise InputError(
                "first say who closed this hole: 'closer NAME' or 'closer nobody'"
            ) from None

    def change(self, number: int | None, edit: Callable[[SheetHole], None]) -> None:
        """Edit the hole with this number, or the open one."""
        sheet = self.sheet
        open_number, is_over = sheet.open_hole()[0], sheet.settled()[0].over
        last = max(len(sheet.holes), open_number - is_over)
        if number is None and is_over:
            raise InputError("the game is over. Correct a hole with 'fix HOLE NAME SCORE'.")
        if number is not None and not 1 <= number <= last:
            raise InputError(f"there is no hole {number} on the sheet yet")
        before = deepcopy(sheet.holes)
        try:
            edit(sheet.hole(number or open_number))
        except InputError:
            sheet.holes = before
            raise
        self.earlier.append(before)
        self.save()

    def save(self) -> None:
        self._write(self._path, sheet_json(self.sheet).encode())
        if self._csv_path:
            # Without a byte-order mark, Excel misreads every name that is not ASCII.
            text = sheet_csv(self.sheet)
            self._write(
                self._csv_path, text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
            )

    def _write(self, path: Path, content: bytes) -> None:
        try:
            if path == self._path:
                path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content)
        except OSError as error:
            if path not in self._unwritable:
                self._reporter.warn(
                    f"cannot save the sheet in {printable(str(path))}: {cause(error)}"
                )
            self._unwritable.add(path)

    def card(self) -> Lines:
        return [
            *scorecard(self.screen, self.sheet.standings()),
            *self.screen.wrapped(self._status()),
        ]

    def _status(self) -> str:
        sheet = self.sheet
        scorecard, names = sheet.settled()[0], [printable(name) for name in sheet.names]
        if scorecard.over:
            unused = len(sheet.holes) - scorecard.holes_played
            kept = f" {counted(unused, 'later hole')} will not count." if unused else ""
            return f"Game over. {verdict(sheet.standings())}{kept}"
        number, hole = sheet.open_hole()
        length = f" of {scorecard.planned_holes}" if scorecard.planned_holes else ""
        status = f"Hole {number}{length}: {names[scorecard.dealer()]} deals."
        if hole.entries:
            entered = listed(
                f"{names[seat]} {entry.score}" for seat, entry in sorted(hole.entries.items())
            )
            status += f" Entered: {entered}." + ("" if sheet.waiting_for() else " Who closed?")
        if len(sheet.holes) > number:
            status += " The later holes count once this one is complete."
        return status


@SHEET_COMMANDS.command("closer NAME")
def _closer(keeper: Keeper, rest: str) -> None:
    """Say who closed the hole, or nobody."""
    closer, sheet = keeper.reader.closer(rest.lstrip(": ")), keeper.sheet
    number, hole = sheet.open_hole()
    # Where the rules do not wait for a closer, the hole is already complete when it is named.
    is_afterthought = number > 1 and not hole.entries and sheet.holes[number - 2].closer is None
    keeper.change(
        number - 1 if is_afterthought else None, lambda each: setattr(each, "closer", closer)
    )


@SHEET_COMMANDS.command("totals N...")
def _totals(keeper: Keeper, rest: str) -> None:
    """Everyone's totals, where they could be taken for a layout."""
    keeper.change(None, lambda hole: keeper.reader.read_totals(hole, rest.lstrip(": ")))


@SHEET_COMMANDS.command("fix HOLE ENTRY")
def _fix(keeper: Keeper, rest: str) -> None:
    """Correct any hole, as in 'fix 2 Ann 14' or 'fix 2 closer Bob'."""
    found = re.fullmatch(r"(\d{1,9})[\s:,]+(.+)", rest)
    if not found:
        raise InputError("say which hole and what it should be, as in 'fix 2 Ann 14'")
    word, after = first_word(found[2])

    def edit(hole: SheetHole) -> None:
        if word.lower() == "closer":
            hole.closer = keeper.reader.closer(after)
        elif word.lower() == "totals":
            keeper.reader.read_totals(hole, after)
        else:
            keeper.reader.read_into(hole, found[2])

    keeper.change(int(found[1]), edit)


@SHEET_COMMANDS.command("undo")
def _undo(keeper: Keeper, rest: str) -> None:
    """Take back the last entry or correction."""
    if not keeper.earlier:
        raise InputError("there is nothing to take back since this sheet was opened. Use fix.")
    keeper.sheet.holes = keeper.earlier.pop()
    keeper.save()


@SHEET_COMMANDS.command("card")
def _card(keeper: Keeper, rest: str) -> None:
    """Show the running card."""
    keeper.screen.show(keeper.card())


@SHEET_COMMANDS.command("help")
def _help(keeper: Keeper, rest: str) -> None:
    """List what can be typed."""
    listing = columns("", "", left=2)
    commands = {each.usage: each.summary for each in SHEET_COMMANDS.commands.values()}
    for usage, summary in (ENTRIES | commands).items():
        listing.add_row(Text(usage, "bold"), Text(summary))
    keeper.screen.show(keeper.screen.render(listing))


@SHEET_COMMANDS.command("quit")
def _quit(keeper: Keeper, rest: str) -> None:
    """Leave. 'golf sheet --resume' goes on."""
    keeper.has_quit = True
