"""golf play"""

import sys
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from golfcli import folders
from golfcli.bots.names import DEFAULT_TIMEOUT
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive, stdout_for_record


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
            help="Go on with an unfinished game: the latest, that of the players named, or the "
            "FILE or number that follows.",
        ),
    ] = False,
    record: options.Record = None,
    force: options.Force = False,
    deck: options.Deck = None,
    script: options.Script = None,
    as_json: options.AsMessages = False,
    plain: options.Plain = False,
    memory: options.Memory = False,
    tutor: Annotated[
        bool, Option("--tutor", help="Warn before a costly move, and offer to take it back.")
    ] = False,
    learn: Annotated[
        bool, Option("--learn", help="Play a guided hole, with each step explained.")
    ] = False,
    pace: Annotated[
        float,
        Option(
            "--pace",
            min=0,
            max=60,
            metavar="SECONDS",
            help="How long a terminal shows each bot's turn.",
        ),
    ] = options.DEFAULT_PACE,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Play against bots, or with people at one keyboard.

    \b
    Examples:
      golf play
      golf play --learn
      golf play --rules 9card.yaml expert
      golf play Ann Bob casual --rules 4card --holes 3
      golf play Ann Bob --resume

    The game is saved after every move. Type help at the prompt for the commands.
    """
    from golfcli.bots.background import BackgroundLearner
    from golfcli.bots.seats import people_and_bots
    from golfcli.cli import game_setup
    from golfcli.display.screen import Screen
    from golfcli.library.index import Library
    from golfcli.table.commands import COMMANDS
    from golfcli.table.table import Table

    reporter = ConsoleReporter(animates=not plain)
    options.at_most_one(json=as_json, plain=plain)
    if resume:
        from golfcli.cli.resuming import game_to_resume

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
        can_ask = is_interactive() and script is None and not as_json
        library, screen = Library(reporter), Screen(sys.stderr, plain) if can_ask else None
        source = game_to_resume(names or [], library, reporter, screen)
        opening = game_setup.resumed(source, library, names or [], reporter)
        resolved = opening.session.variant.rules
    else:
        resolved = options.chosen_rules(rules, changes, holes, limit)
        first = options.chosen_rules(rules, changes, holes or "1", limit) if learn else resolved
        seats = people_and_bots(names or [], players, resolved.players.min)
        options.warn_of_length(first, len(seats), reporter)
        opening = game_setup.new_game(first, seats, seed, deck, reporter)
    session = opening.session
    learner = BackgroundLearner(session.variant, len(session.players), reporter)
    with stdout_for_record(record, as_json) as stdout, closing(learner):
        front = game_setup.front_for(session, script, as_json, plain, pace)
        keeping = game_setup.Keeping(record, force, stdout)
        table = Table(session, front, reporter, learner, COMMANDS, memory, tutor)
        # The table is about to cover them.
        for warning in reporter.warnings if front.pauses else []:
            table.warn(warning)
        if front.has_keyboard and not (learn or resume or folders.saves().is_dir()):
            table.say("New to Golf? Type learn for a guided hole, or run 'golf play --learn'.")
        game_setup.play_and_save(table, opening, keeping, timeout, is_guided=learn)
        while table.wants_rematch:
            opening = game_setup.rematch(opening, resolved, seed, keeping, reporter)
            table = Table(opening.session, front, reporter, learner, COMMANDS, memory, tutor)
            game_setup.play_and_save(table, opening, keeping, timeout, is_guided=False)
