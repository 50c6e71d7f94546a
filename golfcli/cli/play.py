"""golf play"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from golfcli.bots.names import DEFAULT_TIMEOUT
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter


def play(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[PLAYER]...",
            help="People's names and bots: random, casual, greedy, expert or run:COMMAND.",
        ),
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: options.PlayerCount = None,
    holes: options.Holes = None,
    limit: options.Limit = None,
    seed: options.Seed = None,
    resume: Annotated[
        bool,
        Option(
            "--resume",
            help="Go on with the last unfinished game, or the one in the FILE that follows.",
        ),
    ] = False,
    record: options.Record = None,
    force: options.Force = False,
    deck: Annotated[
        str | None,
        Option(
            "--deck",
            metavar="CARDS",
            help="Stack the first deal: each seat's cells, any first discard, then the stock.",
        ),
    ] = None,
    script: Annotated[
        Path | None, Option("--script", metavar="FILE", help="Read commands from FILE.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print the bot protocol's messages, one a line.")
    ] = False,
    plain: options.Plain = False,
    memory: Annotated[
        bool, Option("--memory", help="Show peeked cards only once, as at a real table.")
    ] = False,
    tutor: Annotated[
        bool, Option("--tutor", help="Warn before a costly move, and offer to take it back.")
    ] = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Play against bots, or with people at one keyboard.

    \b
    Examples:
      golf play
      golf play --rules 9card.yaml expert
      golf play Ann Bob casual --rules 4card --holes 3
      golf play --resume

    The game is saved after every move. Type help at the prompt for the commands.
    """
    from golfcli.bots.seats import people_and_bots
    from golfcli.cli import game_setup
    from golfcli.table.table import Table

    reporter = ConsoleReporter(animates=not plain)
    options.at_most_one(json=as_json, plain=plain)
    if resume:
        options.none_with_resume(
            "game",
            rules=rules,
            set=changes,
            players=players,
            holes=holes,
            limit=limit,
            seed=seed,
            deck=deck,
        )
        opening = game_setup.resumed(names or [], reporter)
    else:
        resolved = options.chosen_rules(rules, changes, holes, limit)
        seats = people_and_bots(names or [], players, resolved.players.min)
        opening = game_setup.new_game(resolved, seats, seed, deck, reporter)
    front = game_setup.front_for(opening.session, script, as_json, plain)
    table = Table(opening.session, front, reporter, from_memory=memory, tutor=tutor)
    game_setup.play_and_save(table, opening, record, force, timeout)
