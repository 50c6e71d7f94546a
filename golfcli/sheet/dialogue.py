"""Feeding a sheet, from a person at a terminal or from a pipe."""

from collections.abc import Iterable
from copy import deepcopy

from rich.text import Text

from golfcli.errors import InputError
from golfcli.sheet.keeper import SHEET_COMMANDS, Keeper
from golfcli.table.registry import without_comment
from golfcli.words import as_sentence, printable


def read_from(keeper: Keeper, lines: Iterable[str]) -> None:
    for number, line in enumerate(lines, 1):
        try:
            if line := without_comment(line):
                keeper.run(line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        if keeper.has_quit:
            return


def converse(keeper: Keeper) -> None:
    from golfcli.table.prompt import Prompt

    prompt, screen, sheet = Prompt(keeps_history=False), keeper.screen, keeper.sheet
    screen.show(keeper.card())
    screen.show(screen.wrapped("Type each player's total or layout. help lists more."))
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
