"""Feeding a sheet, from a person at a terminal or from a pipe."""

import sys
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from rich.text import Text

from golfcli.errors import InputError
from golfcli.notation.text import read_lines
from golfcli.rulefile.loader import default_rules, load
from golfcli.rulefile.locate import known_names
from golfcli.sheet.card import card
from golfcli.sheet.commands import SHEET_COMMANDS, run
from golfcli.sheet.keeper import Keeper
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally
from golfcli.words import as_sentence, printable

if TYPE_CHECKING:
    from golfcli.table.prompt import Prompt


def read_from(keeper: Keeper, stream: IO[bytes]) -> None:
    for number, line in enumerate(read_lines(stream, before_waiting=keeper.save), 1):
        try:
            run(keeper, line)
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
    prompt, screen = _prompt(), keeper.screen
    game = f"The game is {printable(keeper.sheet.rules.name)}."
    screen.show(card(screen, keeper.tally))
    screen.show(screen.wrapped(f"{game} Type each player's total or layout. help lists more."))

    def choices(before: list[str]) -> list[str]:
        return [*keeper.sheet.names, *([] if before else SHEET_COMMANDS.commands)]

    while not keeper.has_quit and (text := prompt.read(_question(keeper), choices)) is not None:
        before = keeper.tally
        for line in text.splitlines():
            try:
                run(keeper, line)
            except InputError as error:
                screen.show(screen.wrapped(Text(as_sentence(str(error)), "bold red")))
                break
        keeper.save()
        for layout in _new_layouts(before.sheet, keeper.sheet):
            screen.show(screen.wrapped(layout))
        if _outline(keeper.tally) != _outline(before):
            screen.show([Text(), *card(screen, keeper.tally, before)])


def _new_layouts(before: Sheet, sheet: Sheet) -> Iterator[str]:
    for number, hole in enumerate(sheet.holes, 1):
        for seat, entry in hole.entries.items():
            if entry and entry.cards and before.hole(number).entries.get(seat) != entry:
                yield f"{printable(sheet.names[seat])}: {entry.cards} = {entry.score}"


def _outline(tally: Tally) -> object:
    """All that the card shows, but for the entries of the open hole."""
    return tally.as_data(), tally.sheet.planned_holes


def _question(keeper: Keeper) -> str:
    if keeper.tally.is_over:
        return "Game over (again, fix, quit)> "
    number = keeper.tally.open_hole
    waiting = keeper.sheet.waiting_for(number)
    asked = printable(keeper.sheet.names[waiting[0]]) if waiting else "who closed"
    return f"Hole {number}, {asked}> "
