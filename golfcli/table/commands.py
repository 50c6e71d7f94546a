"""The registry of the client's commands, and those of them that make no move."""

import json
import shlex
from collections.abc import Iterable
from functools import partial

from rich.text import Text

from golfcli.bots.names import BOTS, DEFAULT_BOT
from golfcli.coach.advice import ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.display import coaching
from golfcli.display.screen import definitions
from golfcli.engine.events import EventType
from golfcli.errors import InputError
from golfcli.files import holds_something, is_same, locked, replace_file, typed_path
from golfcli.notation.changes import unquoted
from golfcli.notation.protocol import turn_message
from golfcli.notation.text import cause
from golfcli.positions.typed import can_be_written, written
from golfcli.records.saves import as_bytes
from golfcli.rulefile.arguments import rule_arguments
from golfcli.rulefile.handbook import as_text
from golfcli.rulefile.loader import load
from golfcli.table.board import shown_layout
from golfcli.table.change_commands import CHANGE_COMMANDS
from golfcli.table.client import Client
from golfcli.table.hole_result import running_card
from golfcli.table.journal import finished_turns
from golfcli.table.move_commands import MOVE_COMMANDS
from golfcli.table.registry import Command, Registry, nothing_more
from golfcli.table.session import HostControls
from golfcli.words import listed, printable, quoted, shown_path, suggestion

COMMANDS = Registry[Client](
    {"?": "help", "exit": "quit", "score": "scores", "again": "rematch"}
    | {"deal": "start", "chat": "say"}
)
COMMANDS.commands |= MOVE_COMMANDS.commands | CHANGE_COMMANDS.commands
command = COMMANDS.command
hosted_command = partial(command, hosted_only=True, is_urgent=True)


def offered_commands(client: Client) -> list[Command[Client]]:
    """Those that this person, under these rules, has a use for."""
    session = client.session
    return [
        each
        for each in COMMANDS.commands.values()
        if (not each.verbs or {*each.verbs} & {*session.variant.procedure.verbs})
        and (session.is_hosted or not each.hosted_only)
        and not (session.is_guest and each.host_only)
        and (session.has_begun or each.in_lobby)
    ]


def command_called(client: Client, word: str, *preferred: Iterable[str]) -> Command[Client]:
    """The command that a word or prefix means, looking among the preferred groups first."""
    if found := COMMANDS.exactly(word):
        return found
    offered = [each.name for each in offered_commands(client)]
    changes = [name for name in offered if name in CHANGE_COMMANDS.commands]
    usual = (set(group) - set(changes) for group in (*preferred, offered, MOVE_COMMANDS.commands))
    # A slip of one letter must not end the game, or send a player away.
    for group in (*usual, changes * (len(word) > 1)):
        names = [
            name for name in COMMANDS.commands if name in group and name.startswith(word.lower())
        ]
        if len(names) > 1:
            raise InputError(f"{quoted(word)} could mean {listed(names, 'or')}")
        if names:
            return COMMANDS.commands[names[0]]
    hint = suggestion(word, offered)
    raise InputError(f"{quoted(word)} is not a command.{hint} Type help for the list.")


@command("hint [all]", words=("all",), needs_turn=True, needs_hints=True)
def _hint(client: Client, rest: str) -> None:
    """Rank your moves by the points that each is expected to lose."""
    model, is_rough = client.learner.model_at_hand()
    session, screen = client.session, client.front.screen
    options = ranked_moves(model, client.mover(), session.names)
    forms = coaching.hint_forms(screen, options, session.to_move, session.names, is_rough)
    if rest.lower() == "all":
        client.front.show(forms[0])
    else:
        client.front.show_hint(forms)


@command("learn", needs_hints=True, waits=True)
def _learn(client: Client, rest: str) -> None:
    """Have each step of this hole explained, with a move to try."""
    nothing_more("learn", rest)
    if client.session.is_over:
        raise InputError("the game is over. 'golf play --learn' starts a guided hole.")
    client.start_guide()


@command("position", needs_turn=True, needs_hints=True)
def _position(client: Client, rest: str) -> None:
    """Print the golf hint command for this position."""
    nothing_more("position", rest)
    view, from_memory = client.mover(), client.options.from_memory
    words = ["golf", "hint", *rule_arguments(view.variant.rules)]
    # Only a message can say what a reshuffle put in the stock.
    if can_be_written(view) and (from_memory or not view.reshuffles()):
        layouts = [shown_layout(view, seat, from_memory) for seat in range(view.players)]
        line = shlex.join([*words, *written(view, client.session.names, layouts).arguments()])
    elif from_memory:
        raise InputError("in mid-move a position shows every card that you have seen. Try hint.")
    else:
        message = json.dumps(turn_message(view, view.move_count()), separators=(",", ":"))
        line = f"{shlex.join(['printf', '%s', message])} | {shlex.join(words)}"
    client.front.show([Text(printable(line), no_wrap=True)])


@command("auto [hole] [BOT]", words=("hole", *BOTS), needs_turn=True)
def _auto(client: Client, rest: str) -> None:
    """Let greedy, or BOT, play your turn or the rest of the hole."""
    words, session = rest.lower().split(), client.session
    for word in words:
        if word not in ("turn", "hole", *BOTS):
            raise InputError(f"auto takes hole or a bot ({listed(BOTS, 'or')}), not {quoted(word)}")
    name = next((word for word in words if word in BOTS), DEFAULT_BOT)
    view = client.mover()
    if "hole" in words:
        client.on_auto[view.seat] = name
    start = view.event_count()
    while "hole" not in words and session.awaits_move and session.to_move == view.seat:
        if any(event.type is EventType.TURN_ENDED for event in view.events(start)):
            return
        client.let_move(name)


@command("undo")
def _undo(client: Client, rest: str) -> None:
    """Take back a person's last move or change. At a hosted table, all must agree."""
    nothing_more("undo", rest)
    client.say(client.session.undo())


@command("board")
def _board(client: Client, rest: str) -> None:
    """Show the table."""
    client.front.show_board(client)


@command("scores")
def _scores(client: Client, rest: str) -> None:
    """Show the scorecard."""
    client.front.show(running_card(client.front.screen, client.session.standings))


@command("log")
def _log(client: Client, rest: str) -> None:
    """List this hole's turns."""
    turns = finished_turns(client.narrated_view())
    client.say(Text("\n").join(map(client.tell, turns)) if turns else "Nobody has moved yet.")


@command("review", host_only=True, waits=True)
def _review(client: Client, rest: str) -> None:
    """Go over the finished holes: a verdict, a grade, and each mistake."""
    client.require_real_game()
    if not client.session.holes_played:
        raise InputError("no hole is finished yet. Try hint.")
    lines, _ = client.session.record()
    client.front.show_review(client, Reviewer.of(client.learner.model(), lines))


@command("rematch [RULES]", waits=True)
def _rematch(client: Client, rest: str) -> None:
    """After a game, play another for those who are here, under RULES or else the same."""
    if not client.session.is_over:
        raise InputError("a rematch comes after the game, and this one is not over")
    if rest and client.session.is_guest:
        raise InputError("only the host can choose other rules. Type rematch alone.")
    client.session.rematch(load(unquoted(rest)) if rest else None)


@command("rules", in_lobby=True)
def _rules(client: Client, rest: str) -> None:
    """Show the rules of this game."""
    text = as_text(client.session.variant.rules, min(client.front.screen.width, 80))
    client.front.show([Text(line) for line in text.splitlines()])


@command("save [FILE]", host_only=True)
def _save(client: Client, rest: str) -> None:
    """Say where every move is saved, or write a copy to FILE."""
    lines, file = client.session.record()
    if file and file.is_current and (not rest or is_same(typed_path(rest), file.path)):
        client.say(f"Every move is saved in {shown_path(file.path)}")
    elif not rest:
        client.say("The game is not being saved. Type 'save FILE' to write it somewhere.")
    else:
        _write_copy(client, rest, as_bytes(lines))


def _write_copy(client: Client, name: str, content: bytes) -> None:
    path = typed_path(name)
    shown = shown_path(path)
    try:
        is_taken = holds_something(path) and path not in client.copies
        if is_taken and not client.front.confirm(
            f"{shown} exists. Overwrite it?", unattended=False
        ):
            raise InputError(f"{shown} exists, and was left alone. Choose another name.")
        with locked(path):
            replace_file(path, content)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {shown}: {cause(error)}") from None
    client.copies.add(path)
    client.say(f"Saved a copy in {shown}")


@hosted_command("say TEXT", in_lobby=True)
def _say(client: Client, rest: str) -> None:
    """Say something to everybody."""
    client.session.request("chat", text=rest)


@hosted_command("who", in_lobby=True)
def _who(client: Client, rest: str) -> None:
    """List the players, and who is away."""
    client.say(f"At the table: {listed(client.session.attendance())}.")


@hosted_command("no")
def _no(client: Client, rest: str) -> None:
    """Refuse an undo."""
    nothing_more("no", rest)
    client.session.request("undo", agree=False)


def _host(client: Client) -> HostControls:
    assert client.session.host is not None
    return client.session.host


@hosted_command("start", host_only=True, in_lobby=True)
def _start(client: Client, rest: str) -> None:
    """Begin without the empty seats, or deal without waiting."""
    nothing_more("start", rest)
    _host(client).start()


@hosted_command("link [NAME]", host_only=True, in_lobby=True)
def _link(client: Client, rest: str) -> None:
    """Show the links, or the one to a guest's own seat, with a QR code."""
    client.front.show(_host(client).link_lines(client.front.screen, rest))


@hosted_command("remove NAME", host_only=True, in_lobby=True)
def _remove(client: Client, rest: str) -> None:
    """Send a guest away for good. A bot plays their seat."""
    _host(client).remove(rest)


@command("help", in_lobby=True)
def _help(client: Client, rest: str) -> None:
    """List these commands."""
    shown = [command_called(client, rest)] if rest else offered_commands(client)
    client.front.show(definitions(client.front.screen, {c.usage: c.summary for c in shown}))
    client.say("The first letters of a command are enough.")


@command("quit", in_lobby=True)
def _quit(client: Client, rest: str) -> None:
    """Leave. The game is saved: resume it, or as a guest join again."""
    client.has_quit = True
