"""golf join"""

import sys
from contextlib import closing
from typing import Annotated

from typer import Abort, Argument, Option

from golfcli.bots.names import DEFAULT_TIMEOUT, bot_spelling
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter
from golfcli.errors import InputError
from golfcli.words import printable


def join(
    url: Annotated[str, Argument(metavar="URL", help="The link that golf host printed.")],
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="Your name. The same one returns to your seat."),
    ] = None,
    bot: Annotated[
        str | None, Option("--bot", metavar="BOT", help="Let a bot, or run:COMMAND, play the seat.")
    ] = None,
    script: options.Script = None,
    as_json: options.AsMessages = False,
    plain: options.Plain = False,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="Repeat a bot's random choices.")
    ] = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Take a seat at a table that golf host has opened, or watch it.

    \b
    Examples:
      golf join http://192.168.1.20:4653/SECRET --name Bob
      golf join http://192.168.1.20:4653/SECRET --name Robot --bot 'run:python3 bot.py'

    The prompt is that of golf play. If the host is lost, it keeps trying for a minute.
    """
    from golfcli.bots.roster import check_bot
    from golfcli.cli.live_fronts import FrontChoice
    from golfcli.engine.rng import fresh_seed
    from golfcli.online.client.commands import Client
    from golfcli.online.client.loop import ClientLoop
    from golfcli.online.client.seat_links import SeatLinks
    from golfcli.online.client.socket_line import SocketLine, checked_link
    from golfcli.online.client.visit import Visit
    from golfcli.online.messages import Role

    reporter, link = ConsoleReporter(animates=False), checked_link(url)
    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(bot=bot, script=script)
    if name is not None and not name.strip():
        raise InputError("a player's name cannot be empty")
    if bot is not None:
        check_bot(bot := bot_spelling(bot))
    choice, seat_links = FrontChoice(script, as_json, plain, bot is None), SeatLinks(link.name)
    if name is None and choice.has_keyboard and (known := list(seat_links.by_name())):
        name = _asked_name(known[0])

    with closing(SocketLine(link, seat_links.secret_of(name or ""), choice.draws_table)) as line:
        visit = Visit(line, fresh_seed() if seed is None else seed)
        visit.await_welcome()
        if visit.role is Role.WATCHER and bot:
            raise InputError("this is the link to watch, so there is no seat for a bot")
        if visit.role is Role.WATCHER:
            reporter.note("This is the link to watch, so you have no seat.")
        if visit.role is Role.NEWCOMER:
            # With no name and nobody to ask, the host chooses one.
            name, secret = visit.sit(name or (_asked_name() if choice.has_keyboard else ""))
            seat_links.keep(name, secret)
            own_link = printable(str(link.with_name(secret)))
            reporter.note(f"Your own link, which opens your seat anywhere: {own_link}")
        ClientLoop(Client(visit, choice.front(visit)), reporter, bot, timeout).run()
    if visit.role is Role.GUEST and not (visit.session and visit.session.is_over):
        reporter.note("Your seat is kept. The same link and name return to it.")


def _asked_name(default: str = "") -> str:
    usual = f", or Enter for {printable(default)}" if default else ""
    print(f"Type your name{usual}: ", end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise Abort
    return line.strip() or default
