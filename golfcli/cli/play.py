"""golf play"""

import os
import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

from golfcli import folders
from golfcli.bots.names import DEFAULT_TIMEOUT, is_bot
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive, require_writable, stdout_for_record
from golfcli.cli.options import argument, option, seconds

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules
    from golfcli.table.recorded_session import RecordedSession

_WELCOME = "New to Golf? Type learn for a guided hole, or run 'golf play --learn'."
_CLASSIC = "Next, try 'golf play --rules classic', where pairs cancel."


def play(
    names: Annotated[
        list[str] | None,
        argument(
            "[PLAYER]...", "People's names and bots: random, casual, greedy, expert or run:COMMAND."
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
        option(
            "--resume",
            "Go on with an unfinished game: the latest, that of the players named, or the "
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
    snaps: options.Snaps = "auto",
    snap_time: options.SnapTime = None,
    tutor: Annotated[
        bool, option("--tutor", "Warn before a costly move, and offer to take it back.")
    ] = False,
    learn: Annotated[
        bool, option("--learn", "Play a guided hole, with each step explained.")
    ] = False,
    pace: Annotated[
        float, seconds("--pace", "How long a terminal shows each bot's turn.", 0)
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
    from golfcli.bots.seats import fill_seats, people_and_bots
    from golfcli.cli.client_setup import check_players, chosen_front
    from golfcli.display.screen import Screen
    from golfcli.engine.rng import fresh_seed
    from golfcli.engine.seating import fewest_players
    from golfcli.library.index import Library
    from golfcli.table.client import DEFAULT_SNAP_TIME, PlayOptions
    from golfcli.table.loop import play_games
    from golfcli.table.series import GameSeries, OpenGame, is_a_stream, new_game

    reporter = ConsoleReporter(animates=not plain)
    options.at_most_one(json=as_json, plain=plain)

    def dealt(
        rules: "Rules", seats: list[str], given_seed: int | None, deck: str | None = None
    ) -> "RecordedSession":
        session = new_game(rules, seats, fresh_seed() if given_seed is None else given_seed, deck)
        if given_seed is None:
            reporter.note(f"Seed {session.seed}.")
        return session

    if resume:
        from golfcli.cli.resuming import game_to_resume, resumed

        given = {"rules": rules, "set": changes, "players": players, "holes": holes, "limit": limit}
        options.none_with_resume("game", **given, seed=seed, deck=deck)
        can_ask = is_interactive() and script is None and not as_json
        library, screen = Library(reporter), Screen(sys.stderr, plain) if can_ask else None
        source = game_to_resume(names or [], library, reporter, screen)
        first = resumed(source, library, names or [], reporter)
        resolved = first.session.variant.rules
        check_players(filter(is_bot, first.session.players), reporter)
    else:
        resolved = options.chosen_rules(rules, changes, holes, limit)
        guided = options.chosen_rules(rules, changes, holes or "1", limit) if learn else resolved
        seats = people_and_bots(names or [], players, fewest_players(resolved))
        options.warn_of_length(guided, len(seats), reporter)
        check_players(seats, reporter)
        first = OpenGame(dealt(guided, seats, seed, deck))
    if record and not (is_a_stream(record) or first.is_kept_in(record)):
        require_writable(record, force)
    chosen = PlayOptions(memory, tutor, snaps == "always", snap_time or DEFAULT_SNAP_TIME, timeout)
    chosen.is_guided = learn
    suggests_classic = learn and not (rules or resume or os.environ.get("GOLF_RULES"))
    chosen.farewell += f" {_CLASSIC}" * suggests_classic
    session, resumed_as = first.session, first.session.identity if resume else None

    with (
        stdout_for_record(record, as_json) as stdout,
        closing(GameSeries(first, record, stdout)) as series,
    ):
        front = chosen_front(script, as_json, plain, bool(session.people), reporter, pace)
        if front.has_keyboard and not (learn or resume or folders.saves().is_dir()):
            front.show(front.screen.wrapped(_WELCOME))

        def rematch(rules: "Rules") -> "RecordedSession":
            nonlocal session
            seats = fill_seats(
                session.players_here, None, fewest_players(rules, len(session.players_here))
            )
            session = dealt(rules, seats, None if seed is None else session.seed + 1)
            session.begin_rematch = rematch
            return series.add(session, front.warn)

        series.open(front.warn).begin_rematch = rematch
        try:
            play_games(session, front, chosen)
        finally:
            with suppress(OSError):
                _say_goodbye(session, session.identity == resumed_as, reporter)
                # The screen that said it has gone.
                if suggests_classic and front.pauses and session.holes_played:
                    reporter.note(_CLASSIC)


def _say_goodbye(session: "RecordedSession", is_unchanged: bool, reporter: ConsoleReporter) -> None:
    if not (session.save_file and session.save_file.is_current):
        reporter.warn("this game is not saved")
    elif is_unchanged and not session.is_over:
        reporter.note("No move was made, and the game is saved as it was.")
    elif not session.is_over:
        reporter.note("The game is saved. 'golf play --resume' goes on from this move.")
    elif is_interactive() and session.people:
        reporter.note("'golf games' lists your games, and 'golf stats' shows your progress.")
