"""golf sheet"""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from golfcli.cli import options
from golfcli.cli.console import (
    ConsoleReporter,
    confirm,
    is_interactive,
    print_json,
    require_writable,
)
from golfcli.errors import InputError


def sheet(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="The players in seat order. The last deals first."),
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    holes: options.Holes = None,
    limit: options.Limit = None,
    resume: Annotated[
        bool,
        Option(
            "--resume",
            help="Go on with the last sheet, or with FILE: a sheet, CSV, Markdown or .xlsx. "
            "Names after FILE choose its players.",
        ),
    ] = False,
    save: Annotated[
        Path | None,
        Option("--save", metavar="FILE", help="Keep the sheet in FILE, not in golf's own folder."),
    ] = None,
    csv: Annotated[
        Path | None,
        Option(
            "--csv",
            metavar="FILE",
            help="Also keep the card as CSV in FILE. - prints it at the end.",
        ),
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Keep the score sheet for a game with real cards.

    \b
    Examples:
      golf sheet Ann Bob Cy --rules classic
      printf 'Ann 12\\nBob: 3 Q 9 / 2 K A\\n' | golf sheet Ann Bob --csv card.csv
      golf sheet --resume
      golf sheet --resume card.csv --rules classic

    Enter each player's total or layout, hole by hole. 'fix 2 Ann 14' corrects an earlier hole,
    'join Cy' adds a player, and help lists the rest. Every entry is saved.
    """
    from golfcli.display.screen import Screen
    from golfcli.sheet import dialogue, storage
    from golfcli.sheet.card import card
    from golfcli.sheet.export import sheet_csv
    from golfcli.sheet.keeper import Keeper
    from golfcli.sheet.opening import (
        Opened,
        TableOptions,
        choose_files,
        new_sheet,
        resumed_table,
        would_hide_a_game,
    )
    from golfcli.sheet.store import Store

    reporter, prints_csv, names = ConsoleReporter(), str(csv) == "-", names or []
    options.at_most_one(json=as_json, csv=prints_csv)
    csv = None if prints_csv else csv
    source = _source(names) if resume else None
    if source is None:
        if not names and is_interactive():
            names, rules = dialogue.ask_names(), rules or dialogue.ask_rules()
        opened = new_sheet(names, options.chosen_rules(rules, changes, holes, limit))
        options.warn_of_length(opened.sheet.rules, len(names), reporter)
    elif storage.is_own_format(source):
        options.none_with_resume("sheet", rules=rules, set=changes, holes=holes, limit=limit)
        if names[1:]:
            raise InputError("a saved sheet has its own players. Names go only with a table.")
        opened = Opened(storage.read_sheet(source), source, source)
    else:
        is_named = bool(rules or os.environ.get("GOLF_RULES"))
        is_changed = any((changes, holes, limit))
        resolved = options.chosen_rules(rules, changes, holes, limit)
        chosen = TableOptions(resolved, names[1:], is_named, is_named or is_changed, bool(holes))
        opened = resumed_table(source, chosen, reporter, confirm if is_interactive() else None)

    # A conversation stays on the terminal when the result goes to a file.
    is_aside = as_json or prints_csv or (is_interactive() and not sys.stdout.isatty())
    screen = Screen(sys.stderr if is_aside else sys.stdout, sentences=plain)
    with Store(reporter, lambda path: require_writable(path, force)) as store:
        keeper = Keeper(opened.sheet, store, screen, reporter)
        choose_files(store, opened, save, csv)
        # Only a change saves a sheet, but for the files asked for and a new one that hides no game.
        is_kept = not (source or save or would_hide_a_game())
        store.write(keeper.tally, filter(None, [opened.path if is_kept else save, csv]))
        try:
            if is_interactive():
                dialogue.converse(keeper)
            else:
                dialogue.read_from(keeper, sys.stdin.buffer)
        finally:
            keeper.save()
    if as_json:
        print_json(keeper.tally.as_data())
    elif prints_csv:
        print(sheet_csv(keeper.tally), end="")
    elif is_aside or not is_interactive():
        result = Screen(sentences=plain)
        result.show(card(result, keeper.tally))


def _source(arguments: list[str]) -> Path:
    from golfcli.sheet.storage import latest_sheet

    source = Path(arguments[0]) if arguments else latest_sheet()
    if source is None:
        raise InputError("there is no sheet to resume. Start one with 'golf sheet Ann Bob'.")
    return source
