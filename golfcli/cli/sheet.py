"""golf sheet"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive, print_json, require_writable
from golfcli.errors import InputError
from golfcli.words import printable

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules
    from golfcli.sheet.model import Sheet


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
            "--resume", help="Go on with the last sheet, or the sheet or CSV FILE that follows."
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
    and help lists the rest. The sheet is saved after every entry.
    """
    from golfcli import folders
    from golfcli.display.screen import Screen
    from golfcli.files import claim, fresh_name
    from golfcli.notation.text import read_lines
    from golfcli.sheet import dialogue, storage
    from golfcli.sheet.keeper import Keeper
    from golfcli.sheet.spreadsheet import sheet_csv

    reporter, prints_csv = ConsoleReporter(), str(csv) == "-"
    options.at_most_one(json=as_json, csv=prints_csv)
    source = _source(names or []) if resume else None
    if source and storage.is_own_format(source):
        options.none_with_resume("sheet", rules=rules, set=changes, holes=holes, limit=limit)
        opened, path = storage.read_sheet(source, None, reporter.warn), save or source
    else:
        if not source and not names and is_interactive():
            names, rules = dialogue.ask_names(), rules or dialogue.ask_rules()
        resolved = options.chosen_rules(rules, changes, holes, limit)
        opened = (
            storage.read_sheet(source, resolved, reporter.warn)
            if source
            else _new(names or [], resolved)
        )
        path = save or folders.sheets() / fresh_name(".json")
    csv = None if prints_csv else csv
    if save and save != source:
        require_writable(save, force)
    if csv and not storage.is_earlier_export(csv, opened):
        require_writable(csv, force)
    lock = claim(path)
    if lock is None:
        raise InputError(f"{printable(str(path))} is open in another golf")
    screen = Screen(sys.stderr if as_json or prints_csv else sys.stdout, sentences=plain)
    keeper = Keeper(opened, path, csv, screen, reporter)
    keeper.save()
    if is_interactive():
        dialogue.converse(keeper)
    else:
        dialogue.read_from(keeper, read_lines(sys.stdin.buffer))
    if as_json:
        print_json(opened.as_data())
    elif prints_csv:
        print(sheet_csv(opened), end="")
    elif not is_interactive():
        screen.show(keeper.card())


def _source(arguments: list[str]) -> Path:
    from golfcli.sheet.storage import latest_sheet

    if len(arguments) > 1:
        raise InputError("--resume takes one file. The players are those of the sheet.")
    source = Path(arguments[0]) if arguments else latest_sheet()
    if source is None:
        raise InputError("there is no sheet to resume. Start one with 'golf sheet Ann Bob'.")
    return source


def _new(names: list[str], rules: "Rules") -> "Sheet":
    from golfcli.bots.seats import require_distinct
    from golfcli.engine.seating import check_player_count
    from golfcli.sheet.model import Sheet

    if len(names) < 2:
        raise InputError("name the players, as in 'golf sheet Ann Bob', or add --resume")
    names = [name.strip() for name in names]
    require_distinct(names)
    check_player_count(rules, len(names))
    return Sheet(rules, names)
