"""golf games, golf stats and golf standings"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, print_json
from golfcli.words import counted, printable

Since = Annotated[
    str | None, Option("--since", metavar="DATE", help="Only games from this day on: YYYY-MM-DD.")
]
OnlyRules = Annotated[
    str | None, Option("--rules", "-r", metavar="RULES", help="Only games under this rule set.")
]


def games(
    show_all: Annotated[
        bool, Option("--all", help="On a terminal, list more than fit the screen.")
    ] = False,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """List the saved games, newest first.

    \b
    Examples:
      golf games
      golf play --resume 2
      golf replay 3 --review
    """
    from golfcli.display.screen import Screen
    from golfcli.history.reports import game_list, screenful
    from golfcli.history.saved_games import saved_games
    from golfcli.records.saves import all_saves

    options.at_most_one(json=as_json, plain=plain)
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    saves = all_saves()
    must_fit = screen.is_terminal and not (show_all or as_json)
    if must_fit:
        found = screenful(screen, saved_games(saves[: screen.console.height], reporter))
    else:
        found = saved_games(saves, reporter)
    for game in found:
        for warning in game.warnings:
            reporter.warn(f"game {game.save.number}: {warning}")
    if as_json:
        print_json([game.as_data() for game in found])
    elif not saves:
        reporter.note("No game is saved yet. 'golf play' starts one.")
    elif found:
        screen.show(game_list(screen, found))
        if must_fit and (older := len(saves) - found[-1].save.number):
            reporter.note(f"--all lists {counted(older, 'older game')} too.")
        if screen.is_terminal:
            reporter.note("'golf play --resume N' goes on with one, and 'golf replay N' shows it.")


def stats(
    name: Annotated[
        str | None,
        Argument(metavar="[NAME]", help="A person. Default: whoever has finished the most games."),
    ] = None,
    since: Since = None,
    rules: OnlyRules = None,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Show a person's wins, the points that they give away, and whether they are improving.

    \b
    Examples:
      golf stats
      golf stats Ann --rules classic --since 2026-09-01

    It covers finished games. The first run reviews each of them, and later runs only the new ones.
    """
    from golfcli.display.screen import Screen
    from golfcli.history.reports import stats_report
    from golfcli.history.results import Selection
    from golfcli.history.stats import stats_for

    options.at_most_one(json=as_json, plain=plain)
    selection, screen = Selection(since, rules), Screen(sentences=plain)
    found = stats_for(name, selection, ConsoleReporter(animates=not plain))
    if as_json:
        print_json(found)
    elif found["games"]:
        screen.show(stats_report(screen, found))
    else:
        which = "such " * selection.is_narrow
        print(f"{printable(found['name'])} finished no {which}game yet, which is too few to tell.")


def standings(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILE]...", help="Records, sheets or tables. Default: all that are saved."
        ),
    ] = None,
    since: Since = None,
    rules: OnlyRules = None,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Show a league table over finished games and sheets.

    \b
    Examples:
      golf standings
      golf standings --since 2026-09-01 --rules classic
      golf standings monday.csv tuesday.json game.jsonl

    It is ordered by wins, then by score a hole. A shared win is split.
    """
    from golfcli.display.screen import Screen
    from golfcli.history.league import league, named_results, saved_results
    from golfcli.history.reports import league_table
    from golfcli.history.results import Selection

    options.at_most_one(json=as_json, plain=plain)
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    selection = Selection(since, rules)
    results = named_results(files, rules, reporter) if files else saved_results(reporter)
    table = league(results, selection)
    if as_json:
        print_json(table)
    elif table:
        screen.show(league_table(screen, table))
    else:
        reporter.note(f"There is no {'such ' * selection.is_narrow}finished game or sheet yet.")
