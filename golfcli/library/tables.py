"""The games in a file that has no id: which golf has already, and asking about the rest."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from golfcli import folders
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import path_key, replace_file
from golfcli.library.index import Library, SavedGame
from golfcli.progress import Ask, Reporter
from golfcli.rulefile.loader import load
from golfcli.sheet.card import about_players
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.reader import Found, Imported, read_game
from golfcli.sheet.model import Sheet, entries_fingerprint
from golfcli.sheet.own_csv import OwnCsv
from golfcli.sheet.tally import Tally, with_every_hole
from golfcli.words import as_sentence, counted, listed, printable

# For each kind of doubt, the question at a terminal and the words that settle it anywhere.
_QUESTIONS = {
    "names": ("Is it a player?", ["yes", "no"]),
    "blanks": ("What does a blank mean?", ["zero", "missed"]),
    "cells": ("Are the cells single holes' scores, or running totals?", ["scores", "running"]),
}


@dataclass
class TableReader:
    """`can_go_on` is for `golf sheet`, where the last hole may still lack entries. `ask` is None
    in a pipe. A date that is in doubt is an error only if `needs_dates`."""

    library: Library
    chosen_rules: Rules | str | None
    answers: Answers
    reporter: Reporter
    ask: Ask | None
    can_go_on: bool = False
    needs_dates: bool = False

    @cached_property
    def rules(self) -> Rules:
        """A name is not looked up until a table needs it: it may be that of a file long gone."""
        return (
            self.chosen_rules if isinstance(self.chosen_rules, Rules) else load(self.chosen_rules)
        )

    @cached_property
    def _known(self) -> dict[str, SavedGame]:
        """Each sheet by its id, and by the fingerprint of each file that it stands for."""
        shelf = self.library.sheets
        games = sorted(
            map(shelf.current, shelf.versions), key=lambda each: each.identity.last_change
        )
        return {
            key: game for game in games for key in (*game.origin.fingerprints, game.identity.id)
        }

    def earlier_csv(self, csv: OwnCsv, path: Path) -> SavedGame | Sheet:
        """The sheet that an earlier release wrote it from, or else what it says itself."""
        if game := self._known.get(csv.fingerprint) or self._known.get(csv.entries_fingerprint()):
            return game
        sheet = csv.sheet(csv.blank_sheet(self.rules), lambda text: self._warn(path, text))
        origin = sheet.origin._replace(holes=0 if sheet.length else len(sheet.holes))
        sheet = replace(sheet, origin=origin).with_fingerprint(csv.fingerprint)
        return sheet.with_fingerprint(csv.entries_fingerprint())

    def read(self, path: Path, found: Found, all_found: Sequence[Found]) -> SavedGame | list[Sheet]:
        """The sheet of golf's that a table stands for, or else the table's own games."""
        if game := self._known.get(found.id):
            return game
        kept = _kept_answers(found)
        before = dict(kept)
        imported = self._settled(path, found, kept)
        table = imported.sheets[0] if imported.sheets else None
        if table and (
            game := self._known.get(entries_fingerprint("table", table.names, table.entry_texts()))
        ):
            return game
        if table and not kept.get("is_new") and (game := self._begun_here(path, found, all_found)):
            if self._prefers_the_sheet(path, game, table):
                return game
            kept["is_new"] = True
        while self.ask and not kept.get("is_checked"):
            imported = self._checked(path, found, imported, kept, self.ask)
        if kept != before:
            with suppress(OSError):  # It would only be asked again.
                replace_file(_answers_file(found), json.dumps(kept).encode())
        self._tell(path, found, imported)
        return [
            replace(each, origin=each.origin._replace(place=path_key(path)))
            for each in imported.sheets
        ]

    def _settled(self, path: Path, found: Found, kept: dict[str, Any]) -> Imported:
        given = self.answers
        while True:
            answers = given._replace(
                blanks=given.blanks or kept.get("blanks", ""),
                cells=given.cells or kept.get("cells", ""),
                ticks=kept.get("ticks", {}),
            )
            try:
                return read_game(found, path, self.rules, answers, self.can_go_on)
            except DoubtError as doubt:
                if self.ask is None or (doubt.key == "names" and not doubt.column):
                    raise InputError(
                        f"{_worksheet(found)}{doubt} {self._remedy(path, doubt)}"
                    ) from None
                question, choices = _QUESTIONS[doubt.key]
                answer = self.ask(f"{_place(path, found)}: {doubt}\n{question}", choices)
                ticks = {**answers.ticks, doubt.column: answer == "yes"}
                kept |= {"ticks": ticks} if doubt.key == "names" else {doubt.key: answer}
            except InputError as error:
                raise InputError(f"{_worksheet(found)}{error}") from None

    def _remedy(self, path: Path, doubt: DoubtError) -> str:
        if doubt.key != "names":
            return f"Add {listed((f'--{doubt.key} {each}' for each in _QUESTIONS[doubt.key][1]), 'or')}."
        names = list(filter(None, doubt.players))
        options = [word for name in names for word in ("--player", name)]
        words = ["--resume", str(path), *names] if self.can_go_on else options
        return f"Name the players, without any that is none: {printable(shlex.join(words))}"

    def _begun_here(self, path: Path, found: Found, all_found: Sequence[Found]) -> SavedGame | None:
        """A sheet that began as a table in this place, which the file no longer has."""
        place, ids = path_key(path), {each.id for each in all_found}
        return next(
            (
                game
                for game in reversed(self._known.values())
                if game.origin.place == place
                and game.origin.worksheet in ("", found.worksheet.name)
                and game.identity.id not in ids
            ),
            None,
        )

    def _prefers_the_sheet(self, path: Path, game: SavedGame, table: Sheet) -> bool:
        if entries_fingerprint("csv", table.names, table.entry_texts()) in game.origin.fingerprints:
            return True  # The new entries have been copied into the file.
        number = self.library.number_of(game) if game in self.library.sheets.games() else None
        doubt = (
            f"it has changed since golf went on with it in the sheet {printable(str(game.path))}."
        )
        if self.ask:
            question = (
                f"{printable(str(path))}: {doubt}\nUse that sheet, or the file as a new game?"
            )
            return self.ask(question, ["sheet", "file"]) == "sheet"
        replaces = f" To use the file in its place, run 'golf games --delete {number}'." * bool(
            number
        )
        raise InputError(
            f"{doubt} Name that sheet to go on with it.{replaces} If the file is a new game, give "
            "it a new name."
        )

    def _checked(
        self, path: Path, found: Found, imported: Imported, kept: dict[str, Any], ask: Ask
    ) -> Imported:
        """Show the players and their totals, and take one change to them."""
        sheets, columns = imported.sheets, imported.columns
        totals = Tally(with_every_hole(sheets[0])).totals if len(sheets) == 1 else []
        shown = iter(map(str, totals)) if len(totals) == sum(columns.values()) else iter(())
        size = (
            counted(len(sheets[0].holes), "hole")
            if totals and sheets[0].holes
            else counted(len(sheets), "game")
        )
        lines = [
            f"  {number} [{'x' if is_player else ' '}] {printable(heading)}  {next(shown, '') if is_player else ''}".rstrip()
            for number, (heading, is_player) in enumerate(columns.items(), 1)
        ]
        choices = [""] + [str(each + 1) for each in range(len(columns)) if not self.answers.names]
        question = "Enter if that is right" + ", or a number to tick or untick" * bool(choices[1:])
        answer = ask(
            "\n".join([f"{_place(path, found)} has {size}, and these players:", *lines, question]),
            choices,
        )
        if not answer:
            kept["is_checked"] = True
            return imported
        heading, ticks = list(columns)[int(answer) - 1], kept.get("ticks", {})
        kept["ticks"] = ticks | {heading: not columns[heading]}
        try:
            return self._settled(path, found, kept)
        except InputError as error:
            self.reporter.note(as_sentence(str(error)))
            kept["ticks"] = ticks
            return imported

    def _tell(self, path: Path, found: Found, imported: Imported) -> None:
        notes = list(imported.notes)
        if imported.date_doubt:
            if self.needs_dates:
                raise InputError(imported.date_doubt)
            notes.append(f"The file's time dates it, as {imported.date_doubt}")
        for sheet in imported.sheets[:1] if imported.sheets and imported.sheets[0].holes else []:
            notes += about_players(Tally(with_every_hole(sheet)))
        self.reporter.note(f"{_place(path, found)}: " * (not self.can_go_on) + " ".join(notes))
        for warning in imported.warnings:
            self._warn(path, _worksheet(found) + warning)

    def _warn(self, path: Path, text: str) -> None:
        self.reporter.warn(f"{printable(str(path))}: {text}")


def _worksheet(found: Found) -> str:
    return f"{printable(found.worksheet.name)}: " * bool(found.worksheet.name)


def _place(path: Path, found: Found) -> str:
    return f"{printable(str(path))}: {_worksheet(found)}".removesuffix(": ")


def _answers_file(found: Found) -> Path:
    return folders.answers() / f"{found.id}.json"


def _kept_answers(found: Found) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_answers_file(found).read_bytes()))
    return {}
