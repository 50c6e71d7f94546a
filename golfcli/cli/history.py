"""golf games, golf stats and golf standings"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, choose, confirm, is_interactive, print_json
from golfcli.cli.options import argument, option
from golfcli.errors import InputError
from golfcli.words import counted, listed, printable, shown_path

if TYPE_CHECKING:
    from golfcli.history.selection import Selection
    from golfcli.library.index import Library, SavedGame

Since = Annotated[str | None, option("--since DATE", "Only games from this day on: YYYY-MM-DD.")]
Until = Annotated[str | None, option("--until DATE", "Only games up to and on this day.")]
OnlyRules = Annotated[str | None, option("--rules -r RULES", "Only games under this rule set.")]


def games(
    show_all: Annotated[
        bool, option("--all", "On a terminal, list more than fit the screen.")
    ] = False,
    delete: Annotated[
        int | None, option("--delete N", "Delete the game or sheet of this number.")
    ] = None,
    force: Annotated[bool, option("--force", "Delete without asking.")] = False,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """List the saved games and sheets, newest first.

    \b
    Examples:
      golf games
      golf play --resume 2
      golf sheet --resume 4
      golf replay 3 --review
      golf games --delete 5
    """
    from golfcli.display.screen import Screen
    from golfcli.history.reports import game_data, game_list, screenful
    from golfcli.library.index import Library

    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(json=as_json, delete=delete is not None)
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    library = Library(reporter)
    if delete is not None:
        _delete(library, delete, force, reporter)
        return
    found = library.sound_games()
    shown = screenful(screen, found) if screen.is_terminal and not (show_all or as_json) else found
    for number, game in shown.items():
        for warning in game.warnings:
            reporter.warn(f"game {number}: {warning}")
    if as_json:
        print_json([game_data(number, game) for number, game in found.items()])
    elif not library.numbered:
        reporter.note("No game is saved yet. 'golf play' or 'golf sheet' starts one.")
    elif found:
        screen.show(game_list(screen, shown))
        if older := len(found) - len(shown):
            reporter.note(f"--all lists {counted(older, 'older game')} too.")
        if screen.is_terminal:
            reporter.note("'golf play --resume N' or 'golf sheet --resume N' goes on with one.")


def _delete(library: "Library", number: int, force: bool, reporter: ConsoleReporter) -> None:
    from golfcli.bots.seats import shown_names
    from golfcli.library.deleting import delete
    from golfcli.library.index import SavedGame

    game = library.by_number(number)
    whose = (
        f"of {listed(shown_names(game.result.players))}"
        if isinstance(game, SavedGame)
        else "that is damaged"
    )
    what = f"the {game.kind} {whose}, from {game.identity.date:%Y-%m-%d %H:%M}"
    if not (force or is_interactive()):
        raise InputError(f"number {number} is {what}. To delete it, add --force.")
    if not (force or confirm(f"Delete {what}?")):
        reporter.note("It is kept.")
        return
    kept = [shown_path(path) for path in delete(library, game)]
    reporter.note(f"Deleted {what}." + f" Your own {listed(kept)} is left alone." * bool(kept))


def stats(
    name: options.Person = None,
    since: Since = None,
    until: Until = None,
    rules: OnlyRules = None,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Show a person's wins, their level, their costliest habits, and their bests.

    \b
    Examples:
      golf stats
      golf stats Ann --rules classic --since 2026-09-01

    It covers finished games and sheets. The first run reviews each game, and later runs only the
    new ones.
    """
    from golfcli.display.screen import Screen
    from golfcli.history.reports import stats_report
    from golfcli.history.selection import Selection
    from golfcli.history.stats import stats_for

    options.at_most_one(json=as_json, plain=plain)
    selection, screen = Selection(since, until, rules), Screen(sentences=plain)
    found = stats_for(name, selection, ConsoleReporter(animates=not plain))
    if as_json:
        print_json(found)
    elif found["games"]:
        screen.show(stats_report(screen, found))
    else:
        which = "such " * selection.is_narrow
        print(f"There is no {which}finished game of {printable(found['name'])} yet.")


def standings(
    files: Annotated[
        list[Path] | None,
        argument(
            "[FILE]...", "Records, sheets, tables or folders of them. Default: all that are saved."
        ),
    ] = None,
    since: Since = None,
    until: Until = None,
    rules: Annotated[
        str | None,
        option(
            "--rules -r RULES", "Only games under this rule set, which any table is taken to have."
        ),
    ] = None,
    show_all: Annotated[
        bool, option("--all", "Count saved games with fewer than two people too.")
    ] = False,
    order: Annotated[
        Literal["wins", "rating", "score"],
        option("--by ORDER", "Order the table by wins, rating or score."),
    ] = "wins",
    names: Annotated[
        list[str] | None,
        option("--player NAME", "A player's column in your own tables. Repeatable."),
    ] = None,
    blanks: options.Blanks = None,
    cells: options.Cells = None,
    as_json: options.AsJson = False,
    as_csv: Annotated[bool, option("--csv", "Print CSV, one player a row.")] = False,
    plain: options.Plain = False,
) -> None:
    """Show a league table over finished games and sheets.

    \b
    Examples:
      golf standings
      golf standings --since 2026-09-01 --rules classic --by rating
      golf standings monday.csv tuesday.json game.jsonl
      golf standings club --until 2026-12-31 --csv

    It is ordered by wins, then by score a hole. A shared win is split.
    """
    from golfcli.display.screen import Screen
    from golfcli.history.league import LeagueRow, league
    from golfcli.history.reports import league_table, rating_chart
    from golfcli.history.selection import Selection
    from golfcli.library.index import Library
    from golfcli.notation.spreadsheet import csv_text

    options.at_most_one(json=as_json, csv=as_csv, plain=plain)
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    selection, library = Selection(since, until, rules), Library(reporter)
    if files:
        from golfcli.library.named_files import games_named
        from golfcli.library.table_reader import TableReader
        from golfcli.sheet.importing.answers import Answers

        answers = Answers(names or [], blanks or "", cells or "")
        asker = choose if is_interactive() else None
        reader = TableReader(
            library, rules, answers, reporter, asker, needs_dates=bool(since or until)
        )
        found = games_named(files, reader)
    elif names or blanks or cells:
        raise InputError("--player, --blanks and --cells are for your own tables. Name a file.")
    else:
        found = list(library.sound_games().values())
    counted_games = _for_the_league(found, selection, bool(files), show_all, reporter)
    table = league([game.result for game in counted_games], order)
    if as_json:
        print_json(table.rows)
    elif as_csv:
        print(csv_text([LeagueRow.__annotations__, *(row.values() for row in table.rows)]), end="")
    elif table.rows:
        screen.show(league_table(screen, table))
        if screen.is_terminal and not plain and counted_games[1:]:
            first, last = counted_games[0].identity.date, counted_games[-1].identity.date
            screen.show(rating_chart(screen, table, first, last))
    else:
        reporter.note(f"There is no {'such ' * selection.is_narrow}finished game or sheet yet.")


def _for_the_league(
    games: "list[SavedGame]",
    selection: "Selection",
    are_named: bool,
    has_practice: bool,
    reporter: ConsoleReporter,
) -> "list[SavedGame]":
    """In date order. What is left out for a reason that was not asked for is said."""
    chosen = selection.under_its_rules(games)
    if are_named and (others := len(games) - len(chosen)):
        reporter.note(f"Not counted: {counted(others, 'game')} under other rules.")
    chosen = selection.in_its_days(chosen)
    shared = [game for game in chosen if are_named or has_practice or len(game.result.people) > 1]
    finished = [game for game in shared if game.result.is_over]
    if practice := sum(game.result.is_over for game in chosen) - len(finished):
        reporter.note(
            f"Not counted: {counted(practice, 'game')} against bots alone, which --all adds."
        )
    if unfinished := len(shared) - len(finished):
        reporter.note(f"Not counted: {counted(unfinished, 'unfinished game')}.")
    return finished
