"""golf host"""

import gc
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, stdout_for_record
from golfcli.errors import InputError

if TYPE_CHECKING:
    from golfcli.cli.game_setup import Keeping, Opening
    from golfcli.cli.live_fronts import FrontChoice
    from golfcli.online.server.hosting import Hosting

_EVERY_ADDRESS = "0.0.0.0"


def _seconds(flag: str, help_text: str, least: float = 0.001) -> Any:
    return Option(flag, min=least, max=86_400, metavar="SECONDS", help=help_text)


def host(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[PLAYER]...", help="The people at this keyboard, and bots."),
    ] = None,
    guests: Annotated[
        int | None,
        Option("--guests", min=0, max=16, metavar="N", help="Seats for guests. Default: 1."),
    ] = None,
    lan: Annotated[
        bool, Option("--lan", help="Let phones and computers on this network join.")
    ] = False,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: options.PlayerCount = None,
    holes: options.Holes = None,
    limit: options.Limit = None,
    turn_time: Annotated[
        float | None, _seconds("--turn-time", "After this long, greedy makes a person's decision.")
    ] = None,
    snap_time: Annotated[
        float | None, _seconds("--snap-time", "The countdown for a snap. Default: 5.")
    ] = None,
    hints: Annotated[bool, Option("--hints", help="Allow hints.")] = False,
    memory: options.Memory = False,
    resume: Annotated[
        bool,
        Option(
            "--resume",
            help="Open a table again, with the same links: the latest, that of the players named, "
            "or the FILE or number that follows.",
        ),
    ] = False,
    bind: Annotated[
        str | None, Option("--bind", metavar="ADDRESS", help="Listen there. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[
        int | None,
        Option(
            "--port",
            min=0,
            max=65535,
            metavar="N",
            help="0 is any free one. Default: 4653, if it is free.",
        ),
    ] = None,
    url: Annotated[
        str | None,
        Option("--url", metavar="BASE", help="Begin the links so, for a tunnel or a proxy."),
    ] = None,
    cert: Annotated[
        Path | None, Option("--cert", metavar="FILE", help="Serve HTTPS with this PEM certificate.")
    ] = None,
    key: Annotated[
        Path | None, Option("--key", metavar="FILE", help="The certificate's private key.")
    ] = None,
    seed: options.Seed = None,
    record: options.Record = None,
    force: options.Force = False,
    deck: options.Deck = None,
    script: options.Script = None,
    as_json: options.AsMessages = False,
    plain: options.Plain = False,
    pace: Annotated[
        float | None, _seconds("--pace", "How long screens show each bot's turn. Default: 1.", 0)
    ] = None,
    timeout: Annotated[
        float | None, _seconds("--timeout", "How long a run: bot may take for a move. Default: 10.")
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
    from golfcli.cli import game_setup, hosted_games
    from golfcli.cli.live_fronts import FrontChoice
    from golfcli.online.server.addresses import checked_base
    from golfcli.online.server.hosting import Hosting, Settings

    reporter, resumed = ConsoleReporter(animates=False), None
    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(lan=lan, bind=bind)
    if key and not cert:
        raise InputError("--key needs --cert, the certificate that it belongs to")
    if resume:
        given = {"rules": rules, "set": changes, "players": players, "holes": holes, "limit": limit}
        options.none_with_resume("game", **given, guests=guests, seed=seed, deck=deck)
        hosting, resumed = hosted_games.table_to_resume(names or [], reporter)
        # The port that the links have is as free as any.
        port = port or None
    else:
        resolved = options.chosen_rules(rules, changes, holes, limit)
        seats = hosted_games.planned_seats(
            resolved, names or [], 1 if guests is None else guests, players, deck, reporter
        )
        options.warn_of_length(resolved, max(len(seats), resolved.players.min), reporter)
        hosting = Hosting(resolved, seats, Settings(), seed, deck)
    if record:
        hosted_games.keep_record_in(record, force, hosting)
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
    hosting.settings = replace(
        hosting.settings, **{name: value for name, value in chosen.items() if value is not None}
    )
    if script and not hosting.has_keyboard_seat:
        raise InputError("--script needs a person to play for. Name one, as in 'golf host Ann'.")
    record = Path(hosting.record) if hosting.record else None
    with stdout_for_record(record, as_json) as stdout:
        choice = FrontChoice(script, as_json, plain, hosting.has_keyboard_seat)
        # The record has the seed, and so all the cards to come.
        keeping = game_setup.Keeping(record, True, stdout, is_private=True)
        _serve(hosting, keeping, resumed, choice, as_json, reporter)


def _serve(
    hosting: "Hosting",
    keeping: "Keeping",
    resumed: "Opening | None",
    choice: "FrontChoice",
    as_json: bool,
    reporter: ConsoleReporter,
) -> None:
    from golfcli.cli.hosted_games import HostedGames
    from golfcli.engine.rng import fresh_seed
    from golfcli.online.client.commands import Client
    from golfcli.online.client.loop import ClientLoop
    from golfcli.online.client.visit import Visit
    from golfcli.online.host import Host

    # A full collection of all that was imported would hold a move up for tens of milliseconds.
    gc.freeze()
    server = Host(hosting, HostedGames(hosting, keeping, resumed), choice.draws_table)
    try:
        with closing(server):
            links, screen = server.links, choice.screen
            if as_json:
                hosting_line = {"type": "hosting", "url": links.play, "watch_url": links.watch}
                print(json.dumps(hosting_line), flush=True)
            else:
                screen.show(links.lines())
                screen.show([] if choice.draws_table else links.qr_code(screen))
            for note in links.notes():
                reporter.note(note)
            seats = sum(seat.is_at_keyboard for seat in hosting.seats)
            visit = Visit(
                server.line, fresh_seed() if hosting.seed is None else hosting.seed, seats
            )
            visit.await_welcome()
            loop = ClientLoop(Client(visit, choice.front(visit, links), server), reporter)
            # The table is about to cover them.
            for warning in reporter.warnings if choice.draws_table else []:
                loop.warn(warning)
            loop.run()
    finally:
        if hosting.path.exists():
            reporter.note(
                "The table is saved. 'golf host --resume' opens it again, with the same links."
            )
