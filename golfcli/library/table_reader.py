"""Reading a file that has no id, and finding any sheet of golf's that was made from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import path_key
from golfcli.library.index import Library, SavedGame
from golfcli.library.questions import TableQuestions
from golfcli.library.results import sheet_result
from golfcli.progress import Ask, Reporter
from golfcli.rulefile.loader import load
from golfcli.sheet.card import about_players
from golfcli.sheet.csv_reader import OwnCsv
from golfcli.sheet.importing.answers import Answers
from golfcli.sheet.importing.importer import FoundGame, Imported
from golfcli.sheet.model import Sheet, entries_fingerprint
from golfcli.sheet.tally import Tally, with_every_hole
from golfcli.words import shown_path

NO_TABLE = "found no table of scores. Its first row must name the players, as in Hole,Ann,Bob."


@dataclass
class TableReader:
    """`ask` and `can_go_on` are as for `TableQuestions`. A date that is in doubt is an error only
    if `needs_dates`."""

    library: Library
    chosen_rules: Rules | str | None
    answers: Answers
    reporter: Reporter
    ask: Ask | None
    can_go_on: bool = False
    needs_dates: bool = False
    keys_sought: list[str] = field(default_factory=list)

    @cached_property
    def rules(self) -> Rules:
        """The rules are loaded only when a table needs them, since their file may be long gone."""
        chosen = self.chosen_rules
        return chosen if isinstance(chosen, Rules) else load(chosen)

    @cached_property
    def _known(self) -> dict[str, SavedGame]:
        """Each sheet by its id, and by the fingerprint and the place of each file behind it."""
        shelf, known = self.library.sheets, {}
        for game in sorted(
            map(shelf.current, shelf.versions), key=lambda each: each.identity.last_change
        ):
            origin = game.origin
            for key in game.identity.id, *origin.fingerprints, f"{origin.place}:{origin.worksheet}":
                known[key] = game
        return known

    def _sheet_for(self, key: str) -> SavedGame | None:
        self.keys_sought.append(key)
        return self._known.get(key)

    def knows(self, keys: Sequence[str]) -> bool:
        return any(key in self._known for key in keys)

    def earlier_csv(self, csv: OwnCsv, path: Path) -> SavedGame | Sheet:
        """The sheet that an earlier release wrote it from, or else what it says itself."""
        if game := self._sheet_for(csv.fingerprint) or self._sheet_for(csv.entries_fingerprint()):
            return game
        blank, shown = csv.blank_sheet(self.rules), shown_path(path)
        sheet = csv.sheet(blank, lambda text: self.reporter.warn(f"{shown}: {text}"))
        sheet = replace(sheet, origin=sheet.origin._replace(holes=len(sheet.holes)))
        return sheet.with_fingerprint(csv.fingerprint).with_fingerprint(csv.entries_fingerprint())

    def read(
        self, path: Path, found: FoundGame, in_file: Sequence[FoundGame]
    ) -> SavedGame | list[Sheet]:
        """The sheet of golf's that a table stands for, or else the table's own games."""
        if game := self._sheet_for(found.id):
            return game
        questions = TableQuestions(path, found, self.rules, self.answers, self.ask, self.can_go_on)
        imported, place = questions.read(), path_key(path)
        names, entries = imported.sheets[0].names, imported.sheets[0].entry_texts()
        if game := self._sheet_for(entries_fingerprint("table", names, entries)):
            # An earlier release did not keep how many holes the table had.
            sheet = self.library.sheets.sheet(game.identity.id, lambda path, conflict: True)
            origin = sheet.origin._replace(holes=len(entries))
            return game._replace(result=sheet_result(replace(sheet, origin=origin)))
        game = self._sheet_for(f"{place}:{found.worksheet.name}") or self._sheet_for(f"{place}:")
        if game and all(each.id != game.identity.id for each in in_file):
            has_caught_up = entries_fingerprint("csv", names, entries) in game.origin.fingerprints
            if has_caught_up or self._means_the_sheet(game, questions):
                return game
        was_checked = questions.kept.get("is_checked", False)
        imported = questions.checked(imported)
        self._tell(imported, questions.place, with_notes=self.can_go_on or not was_checked)
        return [replace(each, origin=each.origin._replace(place=place)) for each in imported.sheets]

    def _means_the_sheet(self, game: SavedGame, questions: TableQuestions) -> bool:
        """Whether to use golf's sheet for a file that has changed since the sheet was made from
        it."""
        if questions.kept.get("is_new_game"):
            return False
        sheet = shown_path(game.path)
        doubt = (
            f"{questions.place}: it has changed since golf went on with it in the sheet {sheet}."
        )
        if self.ask is None:
            raise InputError(
                f"{doubt} Name that sheet to go on with it, or use the file in its place after "
                "'golf games --delete'. If the file is a new game, give it a new name."
            )
        if (
            self.ask(f"{doubt}\nUse that sheet, or the file as a new game?", ["sheet", "file"])
            == "sheet"
        ):
            return True
        questions.keep(is_new_game=True)
        return False

    def _tell(self, imported: Imported, place: str, with_notes: bool) -> None:
        notes, sheet = list(imported.notes), imported.sheets[0]
        if imported.date_doubt and self.needs_dates:
            raise InputError(f"{place}: {imported.date_doubt}")
        if imported.date_doubt:
            notes.append(f"The file's time dates it, as {imported.date_doubt}")
        if with_notes:
            notes += about_players(Tally(with_every_hole(sheet))) if sheet.holes else []
            self.reporter.note(f"{place}: " * (not self.can_go_on) + " ".join(notes))
        for warning in imported.warnings:
            self.reporter.warn(f"{place}: {warning}")
