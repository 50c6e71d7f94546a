"""Feeding a sheet, from a person at a terminal or from a pipe."""

import sys
from collections.abc import Iterable
from copy import deepcopy
from typing import TYPE_CHECKING

from rich.text import Text

from golfcli.errors import InputError
from golfcli.rulefile.loader import default_rules, load
from golfcli.rulefile.locate import known_names
from golfcli.sheet.keeper import SHEET_COMMANDS, Keeper
from golfcli.table.registry import without_comment
from golfcli.words import as_sentence, printable

if TYPE_CHECKING:
    from golfcli.table.prompt import Prompt


def read_from(keeper: Keeper, lines: Iterable[str]) -> None:
    for number, line in enumerate(lines, 1):
        try:
            if line := without_comment(line):
                keeper.run(line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if keeper.has_quit:
            return


def _prompt() -> "Prompt":
    from golfcli.table.prompt import Prompt

    return Prompt(keeps_history=False)


def ask_names() -> list[str]:
    typed = _prompt().read("Who is playing? Names in seat order, with commas: ") or ""
    return typed.split(",") if "," in typed else typed.split()


def ask_rules() -> str:
    prompt, default = _prompt(), default_rules()
    question = f"Which rules? Tab lists them. [{printable(default)}] "
    while name := (prompt.read(question, lambda _: known_names()) or "").strip():
        try:
            load(name)
        except InputError as error:
            print(error, file=sys.stderr)
        else:
            return name
    return default


def converse(keeper: Keeper) -> None:
    prompt, screen, sheet = _prompt(), keeper.screen, keeper.sheet
    game = f"The game is {printable(sheet.rules.name)}."
    screen.show(keeper.card())
    screen.show(screen.wrapped(f"{game} Type each player's total or layout. help lists more."))
    words = [*sheet.names, *SHEET_COMMANDS.commands]
    while (
        not keeper.has_quit
        and (line := prompt.read(_question(keeper), lambda _: words)) is not None
    ):
        before = deepcopy(sheet.holes), sheet.standings()
        try:
            if line := without_comment(line):
                keeper.run(line)
        except InputError as error:
            screen.show(screen.wrapped(Text(as_sentence(str(error)), "bold red")))
        for old, new in zip([*before[0], None], sheet.holes, strict=False):
            for seat, entry in new.entries.items():
                if entry.cards and (old is None or old.entries.get(seat) != entry):
                    screen.show(
                        screen.wrapped(
                            f"{printable(sheet.names[seat])}: {entry.cards} = {entry.score}"
                        )
                    )
        if sheet.standings() != before[1]:
            screen.show([Text(), *keeper.card()])


def _question(keeper: Keeper) -> str:
    sheet = keeper.sheet
    if sheet.settled()[0].over:
        return "Game over (fix, quit)> "
    waiting = sheet.waiting_for()
    return (
        f"Hole {sheet.open_hole()[0]}, "
        f"{printable(sheet.names[waiting[0]]) if waiting else 'who closed'}> "
    )
