"""The commands that a hosted table adds to those of `golf play`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from golfcli.bots.names import BOTS, DEFAULT_BOT
from golfcli.errors import IllegalMoveError, InputError
from golfcli.online.client.front import LiveFront
from golfcli.online.client.remote_session import RemoteSession
from golfcli.online.client.status import described, waiting_status
from golfcli.online.client.visit import Visit
from golfcli.online.messages import NO_HINTS
from golfcli.rulefile.handbook import as_text
from golfcli.table.commands import COMMANDS, command_list
from golfcli.table.registry import Command, Registry, first_word, nothing_more
from golfcli.table.table import Table
from golfcli.words import listed, quoted

if TYPE_CHECKING:
    from golfcli.online.host import Host


@dataclass
class Client:
    """What these commands work with. `host` is given at the host's own keyboard."""

    visit: Visit
    front: LiveFront
    host: "Host | None" = None

    def say(self, text: str) -> None:
        self.front.show(self.front.screen.wrapped(text, 2))

    def own_host(self) -> "Host":
        if self.host is None:
            raise InputError("only the host can do that")
        return self.host

    def own_session(self) -> RemoteSession:
        if self.visit.session is None:
            raise InputError("the game has not begun")
        return self.visit.session


HOSTED_COMMANDS = Registry[Client](COMMANDS.aliases | {"deal": "start", "chat": "say"})
command = partial(HOSTED_COMMANDS.command, yields=True)
_HOSTS_ONLY = ("start", "link", "bot", "remove", "save", "review")


@command("say TEXT")
def _say(client: Client, rest: str) -> None:
    """Say something to everybody."""
    client.visit.request({"type": "chat", "text": rest})


@command("who")
def _who(client: Client, rest: str) -> None:
    """List the players, and who is away."""
    client.say(f"At the table: {listed(map(described, client.visit.players))}.")


@command("start")
def _start(client: Client, rest: str) -> None:
    """Begin without the empty seats, or deal without waiting."""
    nothing_more("start", rest)
    client.own_host().start()


@command("link [NAME]")
def _link(client: Client, rest: str) -> None:
    """Show the links, or the one to a guest's own seat."""
    host = client.own_host()
    client.front.show([Text(host.seat_link(rest))] if rest else host.links.lines())


@command("bot NAME [BOT]")
def _bot(client: Client, rest: str) -> None:
    """Let greedy, or BOT, play a guest's seat until they are back."""
    name, _, last = rest.rpartition(" ")
    has_bot = name and last.lower() in BOTS
    client.own_host().hand_to_bot(
        name if has_bot else rest, last.lower() if has_bot else DEFAULT_BOT
    )


@command("back [NAME]")
def _back(client: Client, rest: str) -> None:
    """Take your seat back from a bot. The host names the guest."""
    if client.host or rest:
        client.own_host().hand_back(rest)
    else:
        client.visit.request({"type": "back"})


@command("remove NAME")
def _remove(client: Client, rest: str) -> None:
    """Send a guest away for good. A bot plays their seat."""
    client.own_host().remove(rest)


@command("undo")
def _undo(client: Client, rest: str) -> None:
    """Ask to take back a person's last move, or agree. All must."""
    nothing_more("undo", rest)
    client.say(client.own_session().undo())


@command("no")
def _no(client: Client, rest: str) -> None:
    """Refuse an undo."""
    nothing_more("no", rest)
    client.visit.request({"type": "undo", "at": client.own_session().position, "agree": False})


@command("rematch")
def _rematch(client: Client, rest: str) -> None:
    """After a game, ask for another, or agree."""
    nothing_more("rematch", rest)
    if not client.own_session().is_over:
        raise InputError("a rematch comes after the game, and this one is not over")
    client.own_session().deal()


@HOSTED_COMMANDS.command("rules")
def _rules(client: Client, rest: str) -> None:
    """Show the rules of this game."""
    text = as_text(client.visit.variant.rules, min(client.front.screen.width, 80))
    client.front.show([Text(line) for line in text.splitlines()])


@HOSTED_COMMANDS.command("quit")
def _quit(client: Client, rest: str) -> None:
    """Leave. A guest can join again, and 'golf host --resume' goes on."""
    client.visit.has_left = True


# When a script's line is run, by its first word. Any other waits for the script's turn.
ANY_TIME = frozenset({"say", "chat", "who", "start", "deal", "link", "bot", "back", "remove", "no"})
IN_THE_LOBBY = frozenset({"say", "who", "start", "link", "remove", "rules", "help", "quit"})
WHILE_WAITING = ANY_TIME | IN_THE_LOBBY | {"undo", "board", "scores", "log", "save", "exit"}


def is_chat(line: str) -> bool:
    return HOSTED_COMMANDS.exactly(first_word(line)[0]) is HOSTED_COMMANDS.commands["say"]


def run_in_lobby(client: Client, line: str) -> None:
    offered = {
        name: each
        for name, each in HOSTED_COMMANDS.commands.items()
        if name in IN_THE_LOBBY and (client.host or name not in _HOSTS_ONLY)
    }
    word, rest = first_word(line)
    if word.lower() in ("h", "help", "?"):
        client.front.show(command_list(client.front.screen, offered.values()))
    elif HOSTED_COMMANDS.exactly(word) or any(name.startswith(word.lower()) for name in offered):
        HOSTED_COMMANDS.find(word, [offered]).run(client, rest)
    else:
        raise InputError(f"the game has not begun, so {quoted(word)} means nothing yet. Type help.")


def table_commands(client: Client) -> Registry[Table]:
    """Those of `golf play`, each with the check that a hosted table needs, and then these."""
    registry = Registry[Table](HOSTED_COMMANDS.aliases)
    for name, each in COMMANDS.commands.items():
        registry.commands[name] = replace(each, run=partial(_run_checked, client, each))
    for name, hosted in HOSTED_COMMANDS.commands.items():
        yields = hosted.yields and (name not in COMMANDS.commands or COMMANDS.commands[name].yields)
        run: Callable[[Table, str], None] = partial(_run_on_client, client, hosted)
        registry.commands[name] = Command(
            name, hosted.arguments, hosted.summary, run, yields=yields
        )
    if client.host is None:
        for name in _HOSTS_ONLY:
            registry.commands[name] = replace(registry.commands[name], is_listed=False)
    return registry


def _run_on_client(client: Client, hosted: Command[Client], table: Table, rest: str) -> None:
    hosted.run(client, rest)


def _run_checked(client: Client, usual: Command[Table], table: Table, rest: str) -> None:
    session = client.own_session()
    if usual.name in ("hint", "position", "learn") and not client.visit.allows_hints:
        raise InputError(NO_HINTS)
    is_for_the_mover = usual.verbs or usual.name in ("auto", "hint", "position")
    if is_for_the_mover and not (session.awaits_move or session.is_between_holes):
        raise IllegalMoveError(f"it is not your move. {waiting_status(client.visit, session)}")
    if usual.name in _HOSTS_ONLY:
        if client.host is None:
            raise InputError(f"{usual.name} needs the game's record, which stays with the host")
        session.lines, session.save_file = client.host.record()
    usual.run(table, rest)
