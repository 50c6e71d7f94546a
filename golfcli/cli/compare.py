"""golf rules compare"""

import re
from typing import TYPE_CHECKING, Annotated

from typer import Exit

from golfcli.bots.names import DEFAULT_BOT, DEFAULT_TIMEOUT, bot_spelling
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, print_json
from golfcli.cli.options import argument, option, seat_count
from golfcli.errors import InputError

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules

_MAX_RULE_SETS = 20


def compare(
    names: Annotated[
        list[str] | None,
        argument("[RULES]...", "Rule sets. Any others are compared with the first."),
    ] = None,
    sweep: Annotated[
        str | None, option("--sweep KEY=V1,V2,...", "Compare the values of one rule.")
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: Annotated[int | None, seat_count("Seats at the table.")] = None,
    bot: Annotated[str, option("--bot BOT", "Who plays every seat.")] = DEFAULT_BOT,
    stronger: Annotated[
        str, option("--stronger BOT", "The stronger bot in the test of skill.")
    ] = DEFAULT_BOT,
    weaker: Annotated[
        str, option("--weaker BOT", "The weaker bot, in all the other seats.")
    ] = "casual",
    games: options.Games = 2000,
    holes: options.Holes = None,
    limit: options.Limit = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    as_csv: options.AsCsv = False,
) -> None:
    """Say whether rules are fair, and what a house rule does, by playing many games.

    \b
    Examples:
      golf rules compare house.yaml
      golf rules compare 6card classic
      golf rules compare classic --sweep values.K=0,5,10
      golf rules compare 9card house.yaml --players 4 --stronger expert --weaker greedy
    """
    from golfcli.bots.roster import BotSpec, check_bot
    from golfcli.engine.rng import fresh_seed
    from golfcli.engine.seating import fewest_players, player_counts
    from golfcli.notation.spreadsheet import csv_text
    from golfcli.simulation.comparison import comparison, lineups
    from golfcli.simulation.csv_rows import comparison_rows
    from golfcli.simulation.plan import Plan
    from golfcli.simulation.runner import run

    options.at_most_one(json=as_json, csv=as_csv)
    bases: list[str | None] = [*filter(None, [rules]), *(names or [])]
    labelled = _rule_sets(bases or [None], sweep, changes or [], holes, limit)
    bot, stronger, weaker = map(bot_spelling, (bot, stronger, weaker))
    for each in bot, stronger, weaker:
        check_bot(each, runs_here=scheduler is None)
    rule_sets, reporter = [each for _, each in labelled], ConsoleReporter()
    fitting = set.intersection(*(set(player_counts(each)) for each in rule_sets))
    seats = players or min(fitting, default=max(map(fewest_players, rule_sets)))
    options.warn_of_length(rule_sets[0], seats, reporter)
    skill_test: list[BotSpec] = [stronger, *[weaker] * (seats - 1)]
    all_lineups = lineups(rule_sets, [bot] * seats, skill_test, reporter)
    plan = Plan(all_lineups, games, fresh_seed() if seed is None else seed, timeout)
    result = comparison(run(plan, reporter, jobs, scheduler), [label for label, _ in labelled])
    if as_json:
        print_json(result)
    elif as_csv:
        print(csv_text(comparison_rows(result)), end="")
    else:
        from golfcli.display import results, screen

        results.show_comparison(screen.Screen(), result)
    if result["partial"]:
        raise Exit(130)


def _rule_sets(
    bases: list[str | None],
    sweep: str | None,
    changes: list[str],
    holes: str | None,
    limit: str | None,
) -> list[tuple[str, "Rules"]]:
    key, equals, values = (sweep or "").partition("=")
    if sweep is not None and not (key and equals and values):
        raise InputError("--sweep takes KEY=V1,V2,..., as in values.K=0,5,10")
    # A comma inside brackets belongs to one value, as in wild=[JS,JH],none.
    swept = [
        f"{key}={value.strip()}" for value in re.findall(r"(?:\[.*?\]+|\{.*?\}+|[^,])+", values)
    ]
    if len(bases) * max(1, len(swept)) > _MAX_RULE_SETS:
        raise InputError(f"compare takes {_MAX_RULE_SETS} rule sets at most, a --sweep's included")
    labelled = []
    for base in bases:
        for change in [[each] for each in swept] or [[]]:
            resolved = options.chosen_rules(base, changes + change, holes, limit)
            prefix = [base] if base and (len(bases) > 1 or not change) else []
            labelled.append((" ".join(prefix + change) or resolved.name, resolved))
    return labelled
