"""golf host"""

import gc
import json
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, stdout_for_record
from golfcli.cli.options import argument, option, seconds
from golfcli.errors import InputError
from golfcli.progress import Reporter
from golfcli.words import listed

if TYPE_CHECKING:
    from golfcli.online.server.saved_table import SavedTable
    from golfcli.online.table_server import TableServer
    from golfcli.table.client import PlayOptions
    from golfcli.table.fronts.base import Front
    from golfcli.table.series import GameSeries

_EVERY_ADDRESS = "0.0.0.0"
SECONDS_FOR_RESULT = 60.0


def host(
    names: Annotated[
        list[str] | None, argument("[PLAYER]...", "The people at this keyboard, and bots.")
    ] = None,
    guests: Annotated[
        int | None, option("--guests N", "Seats for guests. Default: 1.", min=0, max=16)
    ] = None,
    lan: Annotated[bool, option("--lan", "Let phones and computers on this network join.")] = False,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: options.PlayerCount = None,
    holes: options.Holes = None,
    limit: options.Limit = None,
    turn_time: Annotated[
        float | None,
        seconds("--turn-time", "After this long, greedy makes a person's decision."),
    ] = None,
    snap_time: options.SnapTime = None,
    snaps: options.Snaps = "auto",
    hints: Annotated[bool, option("--hints", "Allow hints.")] = False,
    memory: options.Memory = False,
    resume: Annotated[
        bool,
        option(
            "--resume",
            "Open a table again, with the same links: the latest, that of the players named, "
            "or the FILE or number that follows.",
        ),
    ] = False,
    bind: Annotated[
        str | None, option("--bind ADDRESS", "Listen there. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None,
        option("--port N", "0 is any free one. Default: 4653, if it is free.", min=0, max=65535),
    ] = None,
    url: Annotated[
        str | None, option("--url BASE", "Begin the links so, for a tunnel or a proxy.")
    ] = None,
    cert: Annotated[
        Path | None, option("--cert FILE", "Serve HTTPS with this PEM certificate.")
    ] = None,
    key: Annotated[Path | None, option("--key FILE", "The certificate's private key.")] = None,
    seed: options.Seed = None,
    record: options.Record = None,
    force: options.Force = False,
    deck: options.Deck = None,
    script: options.Script = None,
    as_json: options.AsMessages = False,
    plain: options.Plain = False,
    pace: Annotated[
        float | None,
        seconds("--pace", "How long screens show each bot's turn. Default: 1.", 0),
    ] = None,
    timeout: Annotated[
        float | None,
        seconds("--timeout", "How long a run: bot may take for a move. Default: 10."),
    ] = None,
) -> None:
    """Open a table that guests join from a browser, or with golf join.

    \b
    Examples:
      golf host Ann --guests 3 --lan -r cambio
      golf host Ann greedy --url https://golf.example.com
      golf host --guests 2 --turn-time 30 --lan
      golf host --resume

    It prints a link to play and a link to watch. The game starts when the seats are full, or when
    you type start. With no person named, it reads no input and exits after the game.
    """
    from golfcli.cli import host_setup
    from golfcli.cli.client_setup import chosen_front
    from golfcli.engine.seating import fewest_players
    from golfcli.online.server.addresses import checked_base
    from golfcli.online.server.saved_table import SavedTable, Settings
    from golfcli.table.client import PlayOptions
    from golfcli.table.series import GameSeries

    reporter, resumed = ConsoleReporter(animates=False), None
    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(lan=lan, bind=bind)
    if key and not cert:
        raise InputError("--key needs --cert, the certificate that it belongs to")
    if resume:
        given = {"rules": rules, "set": changes, "players": players, "holes": holes, "limit": limit}
        options.none_with_resume("game", **given, guests=guests, seed=seed, deck=deck)
        table, resumed = host_setup.table_to_resume(names or [], reporter)
        # The port that the links have is as free as any.
        port = port or None
    else:
        resolved = options.chosen_rules(rules, changes, holes, limit)
        seats = host_setup.planned_seats(
            resolved, names or [], 1 if guests is None else guests, players, deck, reporter
        )
        options.warn_of_length(resolved, fewest_players(resolved, len(seats)), reporter)
        table = SavedTable(resolved, seats, Settings(), seed, deck)
    if record:
        host_setup.keep_record_in(record, force, table)
    chosen: dict[str, Any] = {
        "bind": _EVERY_ADDRESS if lan else bind,
        "port": port,
        "url": url and checked_base(url),
        "cert": cert and str(cert.absolute()),
        "key": key and str(key.absolute()),
        "turn_time": turn_time,
        "snap_time": snap_time,
        "pace": pace,
        "timeout": timeout,
        "hints": hints or None,
        "memory": memory or None,
    }
    table.settings = replace(
        table.settings, **{name: value for name, value in chosen.items() if value is not None}
    )
    if script and not table.has_keyboard_seat:
        raise InputError("--script needs a person to play for. Name one, as in 'golf host Ann'.")
    record = Path(table.record) if table.record else None
    with stdout_for_record(record, as_json) as stdout:
        front = chosen_front(script, as_json, plain, table.has_keyboard_seat, reporter)
        # The record has the seed, and so all the cards to come.
        games = GameSeries(resumed, record, stdout, is_private=True)
        own = PlayOptions(table.settings.memory, asks_every_snap=snaps == "always")
        try:
            _serve(table, games, front, own, as_json)
        finally:
            if table.path.exists():
                reporter.note(
                    "The table is saved. 'golf host --resume' opens it again, with the same links."
                )


def _serve(
    table: "SavedTable", games: "GameSeries", front: "Front", own: "PlayOptions", as_json: bool
) -> None:
    from golfcli.engine.rng import fresh_seed
    from golfcli.online.client.remote_table import RemoteTable
    from golfcli.online.table_server import TableServer
    from golfcli.table.loop import play_games

    # A full collection of all that was imported would hold a move up for tens of milliseconds.
    gc.freeze()
    with closing(TableServer(table, games, is_paced=front.pauses)) as server:
        links, screen = server.links, front.screen
        if as_json:
            line = {"type": "hosting", "url": links.play, "watch_url": links.watch}
            print(json.dumps(line), flush=True)
        else:
            screen.show(
                [*links.lines(), *([] if front.pauses else links.qr_code(screen, links.play))]
            )
        for note in links.notes():
            front.reporter.note(note)
        seed = fresh_seed() if table.seed is None else table.seed
        remote = RemoteTable(server.connection, seed, front.has_keyboard, host=server)
        play_games(remote.session, front, own)
        # A script is not kept waiting for guests that have gone.
        if front.has_keyboard or not table.has_keyboard_seat:
            _wait_until_all_know_the_result(server, front.reporter)


def _wait_until_all_know_the_result(server: "TableServer", reporter: Reporter) -> None:
    began, has_said = time.monotonic(), False
    while (guests := server.uninformed_guests()) and time.monotonic() - began < SECONDS_FOR_RESULT:
        # Those who are connected confirm within a moment, which is not worth a note.
        if not has_said and time.monotonic() - began > 1:
            has_said = True
            reporter.note(
                f"Waiting up to a minute for {listed(guests)} to get the result. Ctrl-C stops now."
            )
        time.sleep(0.02)
