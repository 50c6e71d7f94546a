"""Which sheet `golf sheet --resume` means, and what its other options make of it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from golfcli.cli import console, options
from golfcli.errors import InputError
from golfcli.library.index import Library, SavedGame
from golfcli.library.opening import Opener, SheetSources, latest
from golfcli.library.table_reader import TableReader
from golfcli.notation.rules import rules_data
from golfcli.progress import Ask, Reporter
from golfcli.rulefile.loader import default_rules, load
from golfcli.rulefile.locate import known_names
from golfcli.sheet.card import uncounted
from golfcli.sheet.importing.answers import Answers
from golfcli.sheet.json_format import is_json, sheet_data, sheet_from
from golfcli.sheet.model import Sheet
from golfcli.sheet.tally import Tally, with_every_hole
from golfcli.sheet.versions import asking
from golfcli.words import counted, name_key, printable


class RuleOptions(NamedTuple):
    rules: str | None
    changes: list[str] | None
    holes: str | None
    limit: str | None


def ask_names() -> list[str]:
    typed = console.ask("Who is playing? Names in seat order, with commas: ", str, editor=True)
    return typed.split(",") if "," in typed else typed.split()


def ask_rules() -> str:
    def read(name: str) -> str:
        load(name or default_rules())
        return name or default_rules()

    question = f"Which rules? Tab lists them. [{printable(default_rules())}] "
    return console.ask(question, read, editor=True, completions=known_names())


def resumed_sheet(
    argument: Sequence[str],
    library: Library,
    chosen: RuleOptions,
    answers: Answers,
    worksheet: str | None,
    reporter: Reporter,
    ask: Ask | None,
) -> SheetSources:
    source = library.called(argument[0], "sheet") if argument else latest(library)
    is_table = isinstance(source, Path) and not is_json(source)
    if not is_table:
        given = {"rules": chosen.rules, "set": chosen.changes, "holes": chosen.holes}
        options.none_with_resume("sheet", **given, limit=chosen.limit)
        if answers.names:
            raise InputError("a saved sheet has its own players. Names go only with a table.")
    rules = options.chosen_rules(*chosen) if is_table and any(chosen) else None
    reader = TableReader(library, rules, answers, reporter, ask, can_go_on=True)
    opener = Opener(reader, asking(ask), worksheet)
    opened = (
        opener.saved(source.identity.id) if isinstance(source, SavedGame) else opener.file(source)
    )
    sheet = opened.sheet
    is_read_anew = opened.table and not opened.has_own_rules
    has_other_names = answers.names and {*map(name_key, answers.names)} != {
        *map(name_key, sheet.names)
    }
    if not is_read_anew and (has_other_names or answers.blanks or answers.cells):
        reporter.warn("this is a sheet of golf's, so names, --blanks and --cells change nothing")
    if opened.has_own_rules and any(chosen):
        sheet = _under_chosen_rules(sheet, chosen, reporter)
    elif not opened.has_own_rules:
        sheet = _long_enough(sheet, chosen, reporter)
        if not (chosen.rules or os.environ.get("GOLF_RULES")):
            reporter.note(
                f"A table has no rules in it, so this is taken as {_game(sheet)}. --rules and "
                "--holes choose otherwise."
            )
    if is_table and (problem := uncounted(tally := Tally(sheet))):
        state = "ends the game" if tally.is_over else "is not complete"
        reporter.warn(f"hole {tally.open_hole - tally.is_over} {state}. {problem}")
    return opened._replace(sheet=sheet)


def _under_chosen_rules(sheet: Sheet, chosen: RuleOptions, reporter: Reporter) -> Sheet:
    """Naming the rule set that a sheet has already changes nothing, not even its length."""
    is_its_own = (
        not chosen.rules or options.chosen_rules(chosen.rules, None).name == sheet.rules.name
    )
    parent = rules_data(sheet.rules) if is_its_own else chosen.rules
    rules = rules_data(options.chosen_rules(parent, *chosen[1:]))
    if rules == rules_data(sheet.rules) and not (chosen.holes and sheet.length):
        return sheet
    changed = sheet_from(sheet_data(sheet) | {"rules": rules}, Path())
    changed = _long_enough(changed, chosen, reporter)
    if rules != rules_data(sheet.rules):
        reporter.note(f"The sheet was {_game(sheet)}. As you ask, it is now {_game(changed)}.")
    return changed


def _long_enough(sheet: Sheet, chosen: RuleOptions, reporter: Reporter) -> Sheet:
    if chosen.holes and sheet.length:
        reporter.warn(f"the sheet has its own length, {sheet.length}. 'holes N' changes that.")
    longer = with_every_hole(sheet, bool(chosen.holes), bool(chosen.limit))
    if longer is not sheet:
        reporter.note(f"It goes on past the end that its rules set, so it is {_game(longer)}.")
    return longer


def _game(sheet: Sheet) -> str:
    length = counted(sheet.planned_holes, "hole") if sheet.planned_holes else "a game"
    return f"{length} of {printable(sheet.rules.name)}"
