"""Feeding a sheet, from a person at a terminal or from a pipe."""

from collections.abc import Iterator
from typing import IO

from rich.text import Text

from golfcli.errors import InputError
from golfcli.notation.text import read_lines
from golfcli.sheet.card import card
from golfcli.sheet.commands import SHEET_COMMANDS, run
from golfcli.sheet.model import Sheet
from golfcli.sheet.open_sheet import OpenSheet
from golfcli.sheet.tally import Tally
from golfcli.words import as_sentence, printable


def read_from(keeper: OpenSheet, stream: IO[bytes]) -> None:
    for number, line in enumerate(read_lines(stream, before_waiting=keeper.save), 1):
        try:
            run(keeper, line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if keeper.has_quit:
            return


def converse(keeper: OpenSheet) -> None:
    from golfcli.display.line_editor import LineEditor

    prompt, screen = LineEditor(), keeper.screen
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
        if keeper.tally.holes_played == before.holes_played + 1:
            screen.show(screen.wrapped(Text(keeper.tally.headline(), "bold")))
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


def _question(keeper: OpenSheet) -> str:
    if keeper.tally.is_over:
        return "Game over (again, fix, quit)> "
    number = keeper.tally.open_hole
    waiting = keeper.tally.waiting_for()
    asked = printable(keeper.sheet.names[waiting[0]]) if waiting else "who closed"
    return f"Hole {number}, {asked}> "
