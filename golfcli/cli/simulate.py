"""golf simulate"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

from typer import Exit

from golfcli.bots.names import DEFAULT_TIMEOUT
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, print_json, require_writable, stdout_for_record
from golfcli.cli.options import argument

DEFAULT_GAMES = 1000


def simulate(
    bots: Annotated[
        list[str] | None,
        argument(
            "[BOT]...", "random, casual, greedy, expert or run:COMMAND. Default: two greedy bots."
        ),
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: options.PlayerCount = None,
    games: options.Games = DEFAULT_GAMES,
    holes: options.Holes = None,
    limit: options.Limit = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    record: options.Record = None,
    force: options.Force = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    as_csv: options.AsCsv = False,
) -> None:
    """Play many games between bots, and say which is better.

    \b
    Examples:
      golf simulate --rules 4card --players 4 --games 1000
      golf simulate expert greedy --rules classic --seed 1 --json
      golf simulate 'run:python3 bot.py' greedy --games 200

    Each deal is played again with the bots in every seat. Intervals are 95%. Ctrl-C prints the
    results so far.
    """
    from golfcli.bots.roster import check_bot
    from golfcli.bots.seats import fill_seats
    from golfcli.engine.rng import fresh_seed
    from golfcli.engine.seating import fewest_players
    from golfcli.notation.spreadsheet import csv_text
    from golfcli.simulation.csv_rows import report_rows
    from golfcli.simulation.plan import Plan, prepare, samples_for
    from golfcli.simulation.report import report
    from golfcli.simulation.runner import run

    options.at_most_one(json=as_json, csv=as_csv)
    reporter, resolved = ConsoleReporter(), options.chosen_rules(rules, changes, holes, limit)
    seats = fill_seats(bots or [], players, fewest_players(resolved))
    for bot in seats:
        check_bot(bot, runs_here=scheduler is None)
    options.warn_of_length(resolved, len(seats), reporter)
    with stdout_for_record(record, as_json or as_csv) as stdout:
        if record and not stdout:
            require_writable(record, force)
        lineup = prepare(resolved, list(seats), reporter)
        seed = fresh_seed() if seed is None else seed
        plan = Plan((lineup,), samples_for(games, lineup), seed, timeout, records=bool(record))
        with _record_writer(record, stdout) as write:
            result = report(run(plan, reporter, jobs, scheduler, write))
        if as_json:
            print_json(result)
        elif as_csv:
            print(csv_text(report_rows(result)), end="")
        else:
            from golfcli.display import results, screen

            results.show_simulation(screen.Screen(), result, resolved)
    if result["partial"]:
        raise Exit(130)


@contextmanager
def _record_writer(
    path: Path | None, stdout: TextIO | None
) -> Iterator[Callable[[str], object] | None]:
    from golfcli.files import locked, naming

    if path is None or stdout:
        yield stdout.write if stdout else None
        return

    def write(text: str) -> None:
        with naming(path):
            file.write(text)

    with locked(path):
        file = path.open("w", encoding="utf-8", newline="")
        try:
            yield write
        finally:
            with naming(path):
                file.close()
