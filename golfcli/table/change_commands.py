"""The commands that change the table: who plays, under which name, and for how long."""

from functools import partial

from golfcli.bots.names import BOTS, DEFAULT_BOT, bot_spelling, is_bot
from golfcli.bots.roster import check_bot
from golfcli.errors import InputError
from golfcli.notation.changes import name_and_number, old_and_new, typed_length, unquoted
from golfcli.notation.places import leading_player
from golfcli.table.client import Client
from golfcli.table.registry import Registry, nothing_more
from golfcli.words import listed, name_key, printable, quoted, suggestion

CHANGE_COMMANDS = Registry[Client]({})
command = partial(CHANGE_COMMANDS.command, host_only=True)


def _seat(client: Client, text: str) -> int:
    names, text = client.session.names, unquoted(text)
    keys = list(map(name_key, names))
    if name_key(text) in keys:
        return keys.index(name_key(text))
    if (found := leading_player(text, names)) and not found[1]:
        return found[0]
    problem = f"{quoted(text)} does not name one player.{suggestion(text, names)}"
    raise InputError(f"{problem if text else 'say which player.'} They are {listed(names)}.")


def _change(client: Client, kind: str, **fields: object) -> None:
    client.require_real_game()
    if said := client.session.change({"event": kind, **fields}):
        client.say(said)


@command("join NAME [TOTAL]")
def _join(client: Client, rest: str) -> None:
    """Add a player from the next hole, with TOTAL, or else charged for the holes so far."""
    name, total = name_and_number(rest)
    if not name:
        raise InputError("say who joins, as in 'join Cy' or 'join Cy 40'")
    if is_bot(name := bot_spelling(name)):
        check_bot(name)
    session = client.session
    is_at_keyboard = name_key(name) in (name_key(session.names[seat]) for seat in session.people)
    _change(client, "join", name=name, total=total)
    if session.host and not (is_bot(name) or is_at_keyboard):
        client.front.show(session.host.link_lines(client.front.screen, printable(name)))


@command("leave NAME", is_urgent=True)
def _leave(client: Client, rest: str) -> None:
    """A player goes, and cannot win. greedy finishes their hole."""
    if not rest:
        raise InputError("say who leaves, as in 'leave Tom'. quit closes golf, and keeps the game.")
    _change(client, "leave", seat=_seat(client, rest))


@command("rename OLD NEW")
def _rename(client: Client, rest: str) -> None:
    """Give a player another name."""
    found = leading_player(rest, client.session.names)
    old, new = old_and_new(rest, rest.removesuffix(found[1]) if found else "")
    _change(client, "rename", seat=_seat(client, old), name=new)


@command("holes N")
def _holes(client: Client, rest: str) -> None:
    """Make the game N holes long, even after it has ended."""
    _change(client, "holes", holes=typed_length(rest, client.session.onlooker.scorecard))


@command("end")
def _end(client: Client, rest: str) -> None:
    """End the game now, with a winner. The hole in hand does not count."""
    nothing_more("end", rest)
    _change(client, "stop")


@command("bot NAME [BOT]", is_urgent=True)
def _bot(client: Client, rest: str) -> None:
    """Let greedy, or BOT, play somebody's seat until they are back."""
    name, _, last = rest.rpartition(" ")
    name, bot = (name, last.lower()) if name and last.lower() in BOTS else (rest, DEFAULT_BOT)
    _change(client, "bot", seat=_seat(client, name), bot=bot)


@command("back [NAME]", is_urgent=True, host_only=False, in_lobby=True)
def _back(client: Client, rest: str) -> None:
    """Take a seat back from a bot, or before the game let a removed guest sit down again."""
    session = client.session
    if session.is_guest and rest:
        raise InputError("only the host can name a guest. Type back alone for your own seat.")
    if session.is_guest:
        session.request("back")
    elif session.host and rest and not session.has_begun:
        session.host.readmit(unquoted(rest))
    else:
        is_plain = not rest and len(session.stand_ins) == 1
        _change(client, "back", seat=min(session.stand_ins) if is_plain else _seat(client, rest))
