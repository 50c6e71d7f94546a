"""Opening a sheet, and choosing the files that it is kept in."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_player_count
from golfcli.errors import InputError
from golfcli.files import is_same
from golfcli.progress import Reporter
from golfcli.sheet.card import about_players, uncounted
from golfcli.sheet.importing import import_sheet
from golfcli.sheet.importing.players import Ask
from golfcli.sheet.model import Player, Sheet
from golfcli.sheet.names import check_new_name
from golfcli.sheet.sequel import sequel_path, with_later_entries
from golfcli.sheet.storage import latest_sheet, read_sheet, saved_twin
from golfcli.sheet.store import Store, fresh_path
from golfcli.sheet.tally import Tally
from golfcli.words import counted, printable


class Opened(NamedTuple):
    """`path` is where it is saved, unless the user says otherwise."""

    sheet: Sheet
    path: Path
    source: Path | None = None
    # Whether the source is a CSV that golf wrote, and can keep up to date.
    is_export: bool = False


def new_sheet(names: Sequence[str], rules: Rules) -> Opened:
    if len(names) < 2:
        raise InputError("name the players, as in 'golf sheet Ann Bob', or add --resume")
    names = [name.strip() for name in names]
    check_player_count(rules, len(names))
    for seat, name in enumerate(names):
        check_new_name(name, names[:seat])
    return Opened(Sheet(rules, tuple(map(Player, names))), fresh_path())


def would_hide_a_game() -> bool:
    """Whether a bare --resume now opens a game that is under way."""
    with suppress(InputError):
        if path := latest_sheet():
            sheet = read_sheet(path)
            return bool(sheet.holes) and not Tally(sheet).is_over
    return False


class TableOptions(NamedTuple):
    """What the command line adds to a table, which has no rules of its own."""

    rules: Rules
    names: Sequence[str]
    has_named_rules: bool
    has_chosen_rules: bool
    has_chosen_length: bool


def resumed_table(source: Path, options: TableOptions, reporter: Reporter, ask: Ask) -> Opened:
    imported = import_sheet(source, options.rules, options.names, reporter, ask)
    path = sequel_path(source, imported.sheet)
    sheet = with_later_entries(source, imported.sheet, options.has_chosen_rules, reporter)
    if options.has_chosen_length and sheet.length:
        reporter.warn(f"the sheet has its own length, {sheet.length}. 'holes N' changes that.")
    if sheet.rules is options.rules and not options.has_named_rules:
        length = counted(sheet.planned_holes, "hole") if sheet.planned_holes else "a game"
        reporter.note(
            f"A table has no rules in it, so this is taken as {length} of "
            f"{printable(sheet.rules.name)}. --rules and --holes choose otherwise."
        )
    tally = Tally(sheet)
    if not imported.is_export:
        for sentence in about_players(Tally(imported.sheet)):
            reporter.note(sentence)
    if problem := uncounted(tally):
        state = "ends the game" if tally.is_over else "is not complete"
        reporter.warn(f"hole {tally.open_hole - tally.is_over} {state}. {problem}")
    is_export = imported.is_export and imported.can_be_rewritten and os.access(source, os.W_OK)
    return Opened(sheet, path, source, is_export)


def choose_files(store: Store, opened: Opened, save: Path | None, csv: Path | None) -> None:
    """`save` and `csv` are the files that the user names."""
    path, source = save or opened.path, opened.source
    is_table = source is not None and source != opened.path
    if csv and (is_same(csv, path) or is_same(csv, opened.path)):
        raise InputError(f"{printable(str(csv))} cannot be both the sheet and its CSV")
    if save and not is_same(save, opened.path):
        store.may_overwrite(save)
    if csv:
        store.check_csv(opened.sheet, csv)
    csv_paths = [csv] if csv else []
    is_rewritten = source is not None and any(is_same(source, each) for each in csv_paths)
    if source and opened.is_export and not (is_rewritten or is_same(source, path)):
        csv_paths, is_rewritten = [*csv_paths, source], True
    if is_table and is_rewritten:
        # A second copy of one game would count twice in the standings.
        store.keep_in(save or saved_twin(opened.sheet) or fresh_path(), csv_paths)
    else:
        store.keep_in(path, csv_paths)
    if save or csv or not is_table:
        store.require_writable()
    if is_table and not is_rewritten:
        again = printable(str(save or source))
        store.news = (
            f"{printable(str(source))} is left as it is. golf keeps the new entries, and "
            f"'--resume {again}' has them."
        )
