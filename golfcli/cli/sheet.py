"""golf sheet"""

import sys
from pathlib import Path
from typing import Annotated

from golfcli.cli import options
from golfcli.cli.console import (
    ConsoleReporter,
    choose,
    is_interactive,
    print_json,
    require_writable,
)
from golfcli.cli.options import argument, option
from golfcli.errors import InputError


def sheet(
    names: Annotated[
        list[str] | None, argument("[NAME]...", "The players in seat order. The last deals first.")
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    holes: options.Holes = None,
    limit: options.Limit = None,
    resume: Annotated[
        bool,
        option(
            "--resume",
            "Go on with the sheet changed last, or with the number or FILE that follows: a "
            "sheet, CSV, Markdown or .xlsx. Names after FILE choose its players.",
        ),
    ] = False,
    save: Annotated[Path | None, option("--save FILE", "Also keep the sheet in FILE.")] = None,
    csv: Annotated[
        Path | None,
        option("--csv FILE", "Also keep the card as CSV in FILE. - prints it at the end."),
    ] = None,
    date: Annotated[
        str | None, option("--date DATE", "When the game was played, if not today: YYYY-MM-DD.")
    ] = None,
    worksheet: Annotated[
        str | None, option("--worksheet NAME", "Which of a workbook's to open.")
    ] = None,
    blanks: options.Blanks = None,
    cells: options.Cells = None,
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
      golf sheet --resume family.xlsx --rules classic

    Enter each player's total or layout, hole by hole. 'fix 2 Ann 14' corrects an earlier hole,
    'join Cy' adds a player, and help lists the rest. Every entry is saved.
    """
    from golfcli.cli.sheet_setup import RuleOptions, ask_names, ask_rules, resumed_sheet
    from golfcli.display.screen import Screen
    from golfcli.library.index import Library
    from golfcli.library.opening import choose_files, new_sheet, would_hide_a_game
    from golfcli.notation.dates import typed_date
    from golfcli.sheet import dialogue
    from golfcli.sheet.card import card
    from golfcli.sheet.csv_writer import sheet_csv
    from golfcli.sheet.importing.answers import Answers
    from golfcli.sheet.open_sheet import OpenSheet
    from golfcli.sheet.sheet_files import SheetFiles
    from golfcli.sheet.tally import Tally
    from golfcli.sheet.versions import asking

    reporter, prints_csv, names = ConsoleReporter(), str(csv) == "-", names or []
    options.at_most_one(json=as_json, csv=prints_csv)
    csv = None if prints_csv else csv
    library, asker = Library(reporter), choose if is_interactive() else None
    if (worksheet or blanks or cells) and not (resume and names):
        raise InputError("--worksheet, --blanks and --cells are for a table: give --resume FILE")
    if resume:
        answers = Answers(names[1:], blanks or "", cells or "")
        chosen = RuleOptions(rules, changes, holes, limit)
        opened = resumed_sheet(names[:1], library, chosen, answers, worksheet, reporter, asker)
    else:
        if not names and is_interactive():
            names, rules = ask_names(), rules or ask_rules()
        opened = new_sheet(names, options.chosen_rules(rules, changes, holes, limit))
        options.warn_of_length(opened.sheet.rules, len(names), reporter)
    day = None if date is None else typed_date(date, "--date", opened.sheet.identity.date.time())
    if day:
        opened = opened._replace(sheet=opened.sheet.with_date(day))

    # A conversation stays on the terminal when the result goes to a file.
    is_aside = as_json or prints_csv or (is_interactive() and not sys.stdout.isatty())
    screen = Screen(sys.stderr if is_aside else sys.stdout, sentences=plain)
    with SheetFiles(reporter, lambda path: require_writable(path, force), asking(asker)) as store:
        keeper = OpenSheet(opened.sheet, store, screen, reporter)
        keeper.named_date = day
        choose_files(store, opened, save, csv)
        # Only a change saves a sheet, but for the files asked for and a new one that hides no game.
        is_changed = resume and bool(day or (opened.has_new_edits and not store.refusal))
        has_own_file = bool(is_changed or opened.own or not (resume or would_hide_a_game(library)))
        if is_changed or save or csv or not resume:
            store.require_writable()
            keeper.take_saved(store.save(keeper.sheet, is_changed, has_own_file))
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
        print(sheet_csv(Tally(store.saved)), end="")
    elif is_aside or not is_interactive():
        result = Screen(sentences=plain)
        result.show(card(result, keeper.tally))
    store.require_saved()
