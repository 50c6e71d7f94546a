"""A typed line of entries for one hole: whose they are, and who closed."""

import re
from dataclasses import replace

from golfcli.engine.changes import FIXED_TEAMS
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.notation.labels import is_jack_a_name
from golfcli.notation.spreadsheet import DASH
from golfcli.sheet.entries import SUM, EntryReader
from golfcli.sheet.model import Entry, SheetHole, entry_text
from golfcli.sheet.names import NOBODY_WORD, Names
from golfcli.sheet.tally import Tally
from golfcli.words import counted, printable, quoted

_SCORE = rf"(?:{SUM}|{DASH})"
_SCORES = re.compile(rf"{_SCORE}(?:(?: *[,;\t] *| +){_SCORE})+")
_ANY_NAME_FIRST = re.compile(rf"([^:]+):(.*)|([^\W\d]+) +({_SCORE})")
_CLOSED = re.compile(r"[\s,(:]*\b(closed|closer|knocked)\)?$", re.IGNORECASE)


class HoleEditor:
    """It changes a copy of the hole, and keeps its `notes` and `warnings` until that is taken."""

    def __init__(self, tally: Tally, number: int, names: Names, reader: EntryReader) -> None:
        sheet = tally.sheet
        self.number = number
        self.hole = sheet.hole(number)
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._sheet = sheet
        self._names = names
        self._reader = reader
        self._seats = tally.seats_at(number)

    def finished(self) -> SheetHole:
        hole = self.hole
        if all(map(hole.was_missed_by, self._seats)):
            raise InputError("somebody must play the hole")
        if hole.closer is not None and hole.was_missed_by(hole.closer):
            raise InputError(f"{self._name(hole.closer)} cannot both close the hole and miss it")
        return hole

    def read(self, line: str) -> None:
        """Take `Ann 12, Bob 7`, `Ann: 3 Q 9 / 2 K A`, all totals at once, or the next player's."""
        named = self._names.split(line)
        if not named and (found := _ANY_NAME_FIRST.fullmatch(plain_text(line))):
            named = [(found[1], found[2]) if found[1] else (found[3], found[4])]
        if len(named) == 1 and ":" not in line and self._reader.is_layout(line):
            if is_jack_a_name(line):
                raise InputError("'Jack' could be the player or a card. Write 'Jack:' or J.")
            self._read_as_layout(line, f"{quoted(named[0][0])} is taken as a card")
        elif named:
            for name, text in named:
                self._read_one(self._names.seat(name), text, any_size=":" in line)
        elif _SCORES.fullmatch(plain_text(line)):
            self._read_numbers(plain_text(line))
        else:
            self._refuse_sum_of_everyones_totals(plain_text(line))
            self._read_one(self._next_seat(), line, any_size=False)

    def _refuse_sum_of_everyones_totals(self, line: str) -> None:
        """`12-7` is how two players' scores are often written."""
        totals = re.split(r"(?<=\d)-", line)
        if len(totals) == len(self._seats) > 1 and re.fullmatch(r"-?\d+(--?\d+)+", line):
            raise InputError(
                f"{quoted(line)} could be a sum or everyone's totals. Write '{' '.join(totals)}' "
                f"for the totals, or '={line}' for the sum."
            )

    def read_closer(self, text: str) -> None:
        name = text.lstrip(": ")
        if name.casefold() == NOBODY_WORD != self._names.word_for_nobody():
            raise InputError(f"a player is called {quoted(name)}. Give them another with rename.")
        closer = self._names.closer(
            name if self._names.find(name) is not None else _CLOSED.sub("", name)
        )
        if closer >= 0:
            self._require_present(closer)
        self.hole = replace(self.hole, closer=closer)

    def read_totals(self, line: str) -> None:
        words = re.split(r"[\s,;]+", line.lstrip(": ").strip())
        if len(words) != len(self._seats):
            raise InputError(f"give {len(self._seats)} totals, one for each player in order")
        for seat, word in zip(self._seats, words, strict=True):
            self._put(seat, self._reader.entry(word))

    def _read_numbers(self, line: str) -> None:
        rules, players = self._sheet.rules, counted(len(self._seats), "player")
        count, is_layout = len(re.findall(r"[^\s,;]+", line)), self._reader.is_layout(line)
        if count == len(self._seats):
            if is_layout and not rules.resizes_layouts:
                raise InputError(
                    "that could be everyone's totals or one layout. Put 'totals' or a name first."
                )
            self.read_totals(line)
        elif is_layout:
            self._read_as_layout(line, f"{count} numbers are no totals for {players}")
        else:
            raise InputError(
                f"found {count} numbers for {players}. Give one total, {len(self._seats)} totals, "
                f"or a layout of {rules.layout.cells} cards"
                f"{'. One of another size needs a name and a colon' * rules.resizes_layouts}."
            )

    def _read_as_layout(self, line: str, reason: str) -> None:
        seat = self._next_seat()
        self._read_one(seat, line, any_size=False)
        self.notes.append(f"{reason}, so this is {self._name(seat)}'s layout. undo takes it back.")

    def _next_seat(self) -> int:
        waiting = [seat for seat in self._seats if seat not in self.hole.entries]
        if not waiting:
            raise InputError("every player has a score for this hole. Put a name in front.")
        return waiting[0]

    def _read_one(self, seat: int, text: str, any_size: bool) -> None:
        self._require_present(seat)
        text, closed = _CLOSED.subn("", text.strip(" \t,;"))
        if closed:
            self.hole = replace(self.hole, closer=seat)
        if text or not closed:
            self._put(seat, self._reader.entry(text, any_size))

    def _put(self, seat: int, entry: Entry | None) -> None:
        name, player = self._name(seat), self._sheet.players[seat]
        if entry is None and self._sheet.rules.game.teams:
            raise InputError(FIXED_TEAMS)
        if entry and self.number < player.first_hole:
            raise InputError(f"{name} joined later, with a total that stands for this hole")
        if seat in self.hole.entries and self.hole.entries[seat] != entry:
            self.notes.append(f"{name}'s {entry_text(self.hole.entries[seat])} is replaced.")
        if doubt := self._reader.doubt(entry):
            self.warnings.append(f"{name}: {doubt}")
        self.hole = self.hole.with_entry(seat, entry)

    def _require_present(self, seat: int) -> None:
        if not self._sheet.players[seat].is_at(self.number):
            raise InputError(f"{self._name(seat)} has left. join brings them back.")
        if seat not in self._seats:
            raise InputError(f"{self._name(seat)} is not dealt into hole {self.number}")

    def _name(self, seat: int) -> str:
        return printable(self._sheet.players[seat].name)
