"""golf join"""

from contextlib import closing
from typing import Annotated

from golfcli.bots.names import DEFAULT_TIMEOUT, bot_spelling
from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, ask
from golfcli.cli.options import argument, option
from golfcli.errors import InputError
from golfcli.words import printable


def join(
    url: Annotated[str, argument("URL", "The link that golf host printed.")],
    name: Annotated[
        str | None, option("--name NAME", "Your name. The same one returns to your seat.")
    ] = None,
    bot: Annotated[
        str | None, option("--bot BOT", "Let a bot, or run:COMMAND, play the seat.")
    ] = None,
    script: options.Script = None,
    as_json: options.AsMessages = False,
    plain: options.Plain = False,
    snaps: options.Snaps = "auto",
    seed: Annotated[int | None, option("--seed N", "Repeat a bot's random choices.")] = None,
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
    from golfcli.cli.client_setup import chosen_front
    from golfcli.engine.rng import fresh_seed
    from golfcli.online.client.remote_table import RemoteTable
    from golfcli.online.client.seat_links import SeatLinks
    from golfcli.online.client.web_socket import WebSocketToHost, checked_link
    from golfcli.online.messages import ClientRole
    from golfcli.table.client import PlayOptions
    from golfcli.table.loop import play_games

    reporter, link = ConsoleReporter(animates=False), checked_link(url)
    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(bot=bot, script=script)
    if name is not None and not name.strip():
        raise InputError("a player's name cannot be empty")
    if bot is not None:
        check_bot(bot := bot_spelling(bot))
    # Before connecting, so that a script that cannot be read costs nobody a seat.
    front, seat_links = (
        chosen_front(script, as_json, plain, not bot, reporter),
        SeatLinks(link.name),
    )
    if name is None and front.has_keyboard and (known := next(iter(seat_links.by_name()), None)):
        name = ask(f"Type your name, or Enter for {printable(known)}: ", str) or known

    with closing(WebSocketToHost(link, seat_links.secret_of(name or ""), front.pauses)) as socket:
        table = RemoteTable(socket, fresh_seed() if seed is None else seed, front.has_keyboard, bot)
        if table.role is ClientRole.WATCHER and bot:
            raise InputError("this is the link to watch, so there is no seat for a bot")
        if table.role is ClientRole.WATCHER:
            reporter.note("This is the link to watch, so you have no seat.")
        if table.role is ClientRole.NEWCOMER:
            # With no name and nobody to ask, the host chooses one.
            name = name or (ask("Type your name: ", str) if front.has_keyboard else "")
            table.request({"type": "sit", "name": name})
            assert table.seat is not None
            seat_links.keep(*table.seat)
            own_link = printable(str(link.with_name(table.seat[1])))
            reporter.note(f"Your own link, which opens your seat anywhere: {own_link}")
        own = PlayOptions(table.welcome["memory"], False, snaps == "always", bot_timeout=timeout)
        play_games(table.session, front, own)
    if table.role is ClientRole.GUEST and not table.session.is_over:
        reporter.note("Your seat is kept. The same link and name return to it.")
