"""Reading golf's own CSV back, with whatever was done to it in a spreadsheet."""

import re
import zlib
from base64 import b32decode
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.identity import Identity, content_id, file_date
from golfcli.notation import dates
from golfcli.notation.heading_words import role_of
from golfcli.notation.spreadsheet import unguarded
from golfcli.notation.tables import TextRow, Worksheet
from golfcli.sheet.csv_writer import (
    CLOSER,
    DATE,
    ENTERED,
    HOLE,
    ID,
    PACKED,
    RULES,
    TOTAL,
    Additions,
)
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.json_format import read_sheet
from golfcli.sheet.model import Entry, Player, Sheet, SheetHole, entries_fingerprint
from golfcli.sheet.names import Names, check_names, pair_up
from golfcli.sheet.tally import Tally, with_every_hole, with_final_scores
from golfcli.sheet.terms import LABELS, Terms, with_terms
from golfcli.words import printable, quoted

_TERMS = {label: key for key, label in LABELS.items()}
_FACTS = (DATE, RULES, ID, PACKED)
_MOST_PACKED_BYTES = 20_000_000


def own_csv(worksheets: list[Worksheet], path: Path) -> "OwnCsv | None":
    """None for a table that golf did not write. An earlier release's is known by its shape."""
    rows = [
        TextRow(line, [unguarded(cell.strip()) for cell in cells])
        for line, cells in worksheets[0].rows
        if any(cells)
    ]
    labels = [row.cells[0] for row in rows]
    tops = [at for at, row in enumerate(rows) if labels[at] == HOLE and CLOSER in row.cells[3:]]
    if len(tops) != 1 or any(each.rows for each in worksheets[1:]):
        if any(PACKED in row.cells for row in rows):
            raise InputError(
                f"golf wrote this, but it no longer has just one table, headed {HOLE}, the players "
                f"and {CLOSER}. Put that back, or delete the rows '{ID}' and '{PACKED}'."
            )
        return None
    card = OwnCsv(rows, tops[0], path)
    if card.id or card.has_entry_columns or {*labels} & _TERMS.keys() - {LABELS["handicap"]}:
        return card
    # Without any of those marks, golf wrote nothing but whole holes and their totals.
    is_bare = labels[-1] == TOTAL and not any(card.additions) and not any(card.facts.values())
    is_whole = is_bare and all(len(each) == len(card.names) for each in card.entry_texts())
    return card if is_whole else None


class OwnCsv:
    def __init__(self, rows: list[TextRow], top: int, path: Path) -> None:
        self._path = path
        width = max(len(row.cells) for row in rows)
        self._above = [row.cells for row in rows[:top]]
        self._header, *self._rows = (
            TextRow(line, cells + [""] * (width - len(cells))) for line, cells in rows[top:]
        )
        self.fingerprint = "cells:" + content_id([row.cells for row in rows])
        self.facts = {
            label: "".join(self._fact(row) for row in self._rows if row.cells[0] == label)
            for label in _FACTS
        }
        self.written = self._unpacked()
        is_an_id = re.fullmatch(r"[0-9a-f-]{36}", self.facts[ID])
        self.id = self.written.identity.id if self.written else self.facts[ID] * bool(is_an_id)
        headings, known = self._header.cells, self.written.names if self.written else None
        self._closer = width - 1 - headings[::-1].index(CLOSER)
        self._players = [
            at
            for at in range(1, self._closer)
            if headings[at] and (not known or headings[at] in known or not role_of(headings[at]))
        ]
        self.names = [headings[at] for at in self._players]
        # By position, so that a player may be renamed in just the first of their two columns.
        entered = [at for at in range(self._closer + 1, width) if headings[at].endswith(ENTERED)]
        owners = pair_up([headings[at].removesuffix(ENTERED) for at in entered], self.names)
        self._entered = {seat: entered[index] for seat, index in owners.items()}
        self.has_entry_columns = bool(entered)
        self._own_columns = {0, *self._players, self._closer, *entered}

    def _fact(self, row: TextRow) -> str:
        return next(filter(None, row.cells[1:]), "")

    def _unpacked(self) -> Sheet | None:
        """The sheet as golf wrote it, unless those rows are gone."""
        if not self.facts[PACKED]:
            return None
        try:
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(b32decode(self.facts[PACKED]), _MOST_PACKED_BYTES)
            if not unpacker.eof:
                raise ValueError
        except (ValueError, zlib.error):
            raise InputError(f"its row '{PACKED}' was changed. Undo that, or delete it.") from None
        return read_sheet(content, self._path)[0]

    @cached_property
    def _holes(self) -> list[TextRow]:
        """In order, even if the rows were sorted otherwise, up to the last that has anything."""
        numbered = sorted((row for row in self._rows if _number(row)), key=_number)
        for number, row in enumerate(numbered, 1):
            if _number(row) != number:
                raise InputError(f"line {row.line}: expected hole {number}, not {_number(row)}")
        while numbered and not any(numbered[-1].cells[at] for at in self._own_columns - {0}):
            numbered.pop()
        return numbered

    @cached_property
    def _other_rows(self) -> list[TextRow]:
        own = (*_TERMS, *_FACTS, TOTAL)
        return [row for row in self._rows if not (_number(row) or row.cells[0] in own)]

    @cached_property
    def additions(self) -> Additions:
        others = [at for at in range(len(self._header.cells)) if at not in self._own_columns]
        beside = {
            str(_number(row) or row.cells[0]): [row.cells[at] for at in others]
            for row in (self._header, *self._rows)
            if row not in self._other_rows
            and not (row.cells[0] in _FACTS and self._fact(row) in [row.cells[at] for at in others])
        }
        beside = {label: cells for label, cells in beside.items() if any(cells)}
        return Additions(self._above, beside, [row.cells for row in self._other_rows])

    def entry_texts(self) -> list[dict[int, str]]:
        cells = ([self._entry(row, seat) for seat in range(len(self.names))] for row in self._holes)
        return [{seat: text for seat, text in enumerate(texts) if text} for texts in cells]

    def entries_fingerprint(self) -> str:
        return entries_fingerprint("csv", self.names, self.entry_texts())

    def _entry(self, row: TextRow, seat: int) -> str:
        score = row.cells[self._players[seat]]
        return row.cells[self._entered[seat]] or score if seat in self._entered else score

    def blank_sheet(self, rules: Rules) -> Sheet:
        """The base to compare with, for a file that has no packed sheet."""
        identity = Identity(self.id or content_id(self.fingerprint), file_date(self._path))
        return Sheet(rules, tuple(map(Player, self.names)), identity=identity)

    def sheet(self, base: Sheet, warn: Callable[[str], None]) -> Sheet:
        """The sheet that the cells show now. `base` is what golf wrote, or else a blank sheet."""
        if self.names != base.names:
            check_names(self.names)
        if self.facts[RULES] not in ("", printable(base.rules.name).strip()):
            raise InputError(
                f"its rules are {printable(base.rules.name)}, and the row '{RULES}' cannot change "
                "them. Put that back, and give --rules."
            )
        before, seats = Tally(base), pair_up(base.names, self.names)
        reader, names = EntryReader(base.rules, len(self.names)), Names(self.names)
        holes = tuple(self._hole(row, before, seats, reader, names) for row in self._holes)
        sheet = replace(base, players=tuple(map(Player, self.names)), holes=holes, named_deal=None)
        sheet = self._with_absences(with_terms(self._dated(sheet), self._terms()))
        for row in self._other_rows:
            if any(_whole(row.cells[at]) is not None for at in self._players):
                if not row.cells[0]:
                    raise InputError(f"line {row.line} has scores, but no hole's number or label")
                warn(f"line {row.line}: {quoted(row.cells[0])} is no hole, so it is not counted")
        return self._checked(sheet, before, seats, warn)

    def _hole(
        self, row: TextRow, before: Tally, seats: dict[int, int], reader: EntryReader, names: Names
    ) -> SheetHole:
        number, entries, whose = _number(row), {}, ""
        old_entries, old_scores = before.sheet.hole(number).entries, _scores(before, number)
        try:
            for seat, column in enumerate(self._players):
                whose, score = printable(self.names[seat]), row.cells[column]
                if not (text := self._entry(row, seat)):
                    continue
                entry, old_seat = reader.entry(text), seats.get(seat, -1)
                old_score = old_scores.get(old_seat)
                is_old = old_seat in old_entries and entry == old_entries[old_seat]
                if is_old and score != text and _whole(score, score or None) != old_score:
                    # Only the final score was changed, so that is the one that is meant.
                    if not score:
                        continue
                    entry = _corrected(entry, reader.entry(score))
                entries[seat] = entry
            whose, closer = "as the closer", row.cells[self._closer]
            # A closer may still be there under a name that was changed in the header alone.
            renamed = {before.sheet.names[old]: self.names[seat] for seat, old in seats.items()}
            closer = closer if closer in self.names else renamed.get(closer, closer)
            return SheetHole(entries, names.closer(closer) if closer else None)
        except InputError as error:
            raise InputError(f"line {row.line}: {whose}: {error}") from None

    def _terms(self) -> Terms:
        return {
            _TERMS[row.cells[0]]: [
                _whole(row.cells[at], row.cells[at] or None) for at in self._players
            ]
            for row in self._rows
            if row.cells[0] in _TERMS
        }

    def _dated(self, sheet: Sheet) -> Sheet:
        text, date = self.facts[DATE], sheet.identity.date
        found = [each for (each,) in dates.readings([text])]
        # A spreadsheet may write the date back in its own way, and without the seconds.
        if not text or any(each.replace(second=0) == date.replace(second=0) for each in found):
            return sheet
        if ":" not in text and any(each.date() == date.date() for each in found):
            return sheet
        return sheet.with_date(dates.typed_date(text, f"its row '{DATE}'", date.time()))

    def _with_absences(self, sheet: Sheet) -> Sheet:
        """Two or more blanks at the start are a late arrival, and at the end a departure."""
        # A row with no final scores is still waiting for its entries.
        scored = [any(row.cells[at] for at in self._players) for row in self._holes]
        for seat, player in enumerate(sheet.players):
            played = [number for number, hole in enumerate(sheet.holes, 1) if seat in hole.entries]
            first, last = min(played, default=1), max(played, default=0)
            if first > 2 and all(scored[: first - 1]):
                sheet = sheet.with_missed_holes(seat, first)
            has_gone = player.last_hole is None and len(scored) - last > 1 and scored[last]
            # A player who is out, or not in a play-off, has blanks too.
            if has_gone and seat in Tally(sheet).seats_at(last + 1):
                sheet = sheet.with_player(seat, replace(player, last_hole=last))
        if all(player.last_hole is not None for player in sheet.players):
            raise InputError("the last holes have no scores")
        return sheet

    def _checked(
        self, sheet: Sheet, before: Tally, seats: dict[int, int], warn: Callable[[str], None]
    ) -> Sheet:
        """Refuse final scores and totals that contradict the entries, unless they are just left
        over from before an edit."""
        tally = Tally(with_every_hole(sheet))
        for row, scores in zip(self._holes, tally.scores, strict=False):
            old = _scores(before, _number(row))
            for seat in self._entered:
                text = row.cells[self._players[seat]]
                if _whole(text) not in (None, scores[seat], old.get(seats.get(seat, -1))):
                    raise InputError(
                        f"line {row.line}: {printable(self.names[seat])} has {quoted(text)}, but "
                        f"what was entered scores {scores[seat]} in {printable(sheet.rules.name)}. "
                        f"Correct the 'entered' column too{', or give --rules' * (not self.id)}."
                    )
        for row in (row for row in self._rows if row.cells[0] == TOTAL):
            totals = [_whole(row.cells[at]) for at in self._players]
            if not self.id and totals != tally.totals:
                final = with_final_scores(sheet)
                if totals == Tally(with_every_hole(final)).totals:
                    return final
            for seat, total in enumerate(totals):
                stale = before.totals[seats[seat]] if self.written and seat in seats else None
                if total not in (None, tally.totals[seat], stale):
                    warn(
                        f"line {row.line}: the total for {printable(self.names[seat])} is {total}, "
                        f"but the holes add up to {tally.totals[seat]}"
                    )
        return sheet


def _whole(text: str, otherwise: str | None = None) -> object:
    found = re.fullmatch(r"(-?\d{1,9})(?:[.,]0+)?", text.replace("−", "-"))
    return int(found[1]) if found else otherwise


def _number(row: TextRow) -> int:
    """0 for a row that is no hole."""
    number = _whole(row.cells[0])
    return max(0, number) if isinstance(number, int) else 0


def _scores(tally: Tally, number: int) -> dict[int, int | None]:
    return dict(enumerate(tally.scores_of(number))) if number <= tally.holes_played else {}


def _corrected(old: Entry | None, new: Entry | None) -> Entry | None:
    if new is None or new.cards:
        return new
    return new._replace(gives=old.gives if old else 0, is_final=True)
