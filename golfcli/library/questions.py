"""Settling a table's doubts: by the command line, by kept answers, or by asking a person."""

import json
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from golfcli import folders
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import replace_file
from golfcli.progress import Ask
from golfcli.sheet.importing.answers import Answers, DoubtError
from golfcli.sheet.importing.importer import FoundGame, Imported, read_game
from golfcli.sheet.tally import Tally, with_every_hole
from golfcli.words import as_sentence, counted, listed, printable

_QUESTIONS = {
    "names": ("Is it a player?", ["yes", "no"]),
    "blanks": ("What does a blank mean?", ["zero", "missed"]),
    "cells": ("Are the cells single holes' scores, or running totals?", ["scores", "running"]),
}


class TableQuestions:
    """About one table. `kept` has what a person has answered, now or before. `ask` is None in a
    pipe. `can_go_on` is for `golf sheet`, where the last hole may still lack entries."""

    def __init__(
        self,
        path: Path,
        found: FoundGame,
        rules: Rules,
        given: Answers,
        ask: Ask | None,
        can_go_on: bool,
    ) -> None:
        self._path, self._found, self._rules = path, found, rules
        self._given, self._ask, self._can_go_on = given, ask, can_go_on
        self.place = printable(f"{path}: {found.worksheet.name}".removesuffix(": "))
        self._file = folders.answers() / f"{found.id}.json"
        self.kept: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self.kept = dict(json.loads(self._file.read_bytes()))

    def keep(self, **answers: object) -> None:
        self.kept |= answers
        with suppress(OSError):  # They would only be asked for again.
            replace_file(self._file, json.dumps(self.kept).encode())

    def read(self) -> Imported:
        while True:
            answers = self._given._replace(
                blanks=self._given.blanks or self.kept.get("blanks", ""),
                cells=self._given.cells or self.kept.get("cells", ""),
                ticks=self.kept.get("ticks", {}),
            )
            try:
                return read_game(self._found, self._path, self._rules, answers, self._can_go_on)
            except DoubtError as doubt:
                if self._ask is None or (doubt.key == "names" and not doubt.column):
                    raise InputError(f"{self.place}: {doubt} {self._remedy(doubt)}") from None
                question, choices = _QUESTIONS[doubt.key]
                answer = self._ask(f"{self.place}: {doubt}\n{question}", choices)
                ticks = {**answers.ticks, doubt.column: answer == "yes"}
                # Not kept for good until the person has seen what it leads to.
                self.kept |= {"ticks": ticks} if doubt.key == "names" else {doubt.key: answer}
            except InputError as error:
                raise InputError(f"{self.place}: {error}") from None

    def _remedy(self, doubt: DoubtError) -> str:
        if doubt.key != "names":
            return (
                "Add "
                + listed([f"--{doubt.key} {each}" for each in _QUESTIONS[doubt.key][1]], "or")
                + "."
            )
        names = list(filter(None, doubt.players))
        options = [word for name in names for word in ("--player", name)]
        words = ["--resume", str(self._path), *names] if self._can_go_on else options
        return f"Name those of these who play: {printable(shlex.join(words))}"

    def checked(self, imported: Imported) -> Imported:
        """Show a person the players and totals of a table that is new, until they agree."""
        problem = ""
        while self._ask and not self.kept.get("is_checked"):
            headings = [] if self._given.names else list(imported.columns)
            question = "Enter if that is right" + ", or a number to tick or untick" * bool(headings)
            numbers = [str(number) for number, _ in enumerate(headings, 1)]
            answer = self._ask(f"{problem or self._listing(imported)}\n{question}", ["", *numbers])
            if not answer:
                self.keep(is_checked=True)
                break
            heading, ticks = headings[int(answer) - 1], self.kept.get("ticks", {})
            self.kept["ticks"] = ticks | {heading: not imported.columns[heading]}
            try:
                imported, problem = self.read(), ""
            except InputError as error:
                self.kept["ticks"], problem = (
                    ticks,
                    f"That is not changed. {as_sentence(str(error))}",
                )
        return imported

    def _listing(self, imported: Imported) -> str:
        first, *later = imported.sheets
        size = counted(len(first.holes), "hole") if first.holes else counted(len(later) + 1, "game")
        totals = iter(Tally(with_every_hole(first)).totals if first.holes else [])
        width = max(map(len, imported.columns))
        lines = [f"{self.place} has {size}, and these players:"]
        for number, (heading, is_player) in enumerate(imported.columns.items(), 1):
            tick, total = ("x", next(totals, "")) if is_player else (" ", "")
            lines.append(f"  {number} [{tick}] {printable(heading):{width}}  {total}".rstrip())
        return "\n".join(lines)
