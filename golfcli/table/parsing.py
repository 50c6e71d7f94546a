"""What a typed line means at this moment, whether it is allowed, and what could be typed next."""

import re

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import Verb
from golfcli.errors import IllegalMoveError, InputError
from golfcli.notation.places import leading_player
from golfcli.table.client import Client
from golfcli.table.commands import COMMANDS, command_called, offered_commands
from golfcli.table.move_words import without_a_word
from golfcli.table.registry import Command, first_word
from golfcli.table.typed_moves import typed_lines
from golfcli.words import quoted

NO_HINTS = "this table plays without hints. A host allows them with --hints."


def is_chat(line: str) -> bool:
    return COMMANDS.exactly(first_word(line)[0]) is COMMANDS.commands["say"]


def as_command(line: str) -> str:
    """The line without its comment. In chat, a # is text."""
    return (line if is_chat(line) else re.sub(r"(^|\s)#.*", "", line)).strip()


def usable_commands(client: Client) -> list[Command[Client]]:
    """Those on offer, less the moves that are not legal now."""
    legal = {move.verb for move in client.session.onlooker.legal_moves()}
    return [each for each in offered_commands(client) if not each.verbs or legal & {*each.verbs}]


def named_snapper(client: Client, line: str) -> tuple[int, str] | None:
    """At a chance to snap, the person here whose name opens the line, and the rest of it."""
    session = client.session
    named = leading_player(line, session.names) if session.awaits_snap else None
    if named is None or named[0] not in session.people_in_play or "pass".startswith(line.lower()):
        return None
    word, has_number = first_word(line)[0].lower(), any(map(str.isdecimal, named[1]))
    if (command := COMMANDS.exactly(word)) and (command.verbs or not has_number):
        return None
    is_whole_name = line.casefold().startswith(session.names[named[0]].casefold())
    return named if is_whole_name or (has_number and not "snap".startswith(word)) else None


def resolve(client: Client, line: str, checks_policy: bool = True) -> tuple[Command[Client], str]:
    """The command that a line means, and its arguments. A prefix means a legal move first."""
    moves = [each for each in usable_commands(client) if each.verbs]
    if line[:1].isdecimal() or _opens_with_a_name(client, line):
        if not client.session.awaits_move:
            _require_allowed(client, COMMANDS.commands["swap"])
        word, rest = without_a_word(client.session.onlooker, line)
        found = COMMANDS.commands[word]
    else:
        word, rest = first_word(line)
        # Where both are legal, p is for pass.
        legal = [each.name for each in moves if each.name != "pick"]
        has_number = rest[:1].isdecimal()
        likely = [each.name for each in offered_commands(client) if bool(each.verbs) == has_number]
        # When they are not legal, d and p still mean these moves, so that the refusal says why.
        usual = ["draw", "pass"]
        groups = [legal, likely, usual] if has_number else [legal, usual, likely]
        found = command_called(client, word, *groups)
    if checks_policy:
        _require_allowed(client, found)
    return found, rest


def _opens_with_a_name(client: Client, line: str) -> bool:
    """As in `Bob 3`, when another player's card can be named."""
    session, command = client.session, COMMANDS.exactly(first_word(line)[0])
    if command in offered_commands(client) or not any(map(str.isdecimal, line)):
        return False
    can_name = any(move.seat != NOBODY for move in session.onlooker.legal_moves())
    return can_name and line.casefold().startswith(tuple(map(str.casefold, session.names)))


def _require_allowed(client: Client, command: Command[Client]) -> None:
    session, name = client.session, command.name
    if command.hosted_only and not session.is_hosted:
        raise InputError(f"{name} is for a table with guests, which 'golf host' opens")
    if command.host_only and session.is_guest:
        raise InputError(f"only the host can use {name}")
    if not (command.in_lobby or session.has_begun):
        raise InputError(f"the game has not begun, so {quoted(name)} means nothing yet. Type help.")
    if command not in offered_commands(client):
        raise InputError(f"these rules have no use for {name}. Type help for the list.")
    if command.needs_hints and not session.allows_hints:
        raise InputError(NO_HINTS)
    if command.needs_turn and session.is_between_holes:
        raise IllegalMoveError("the hole is over, so there is no move to make")
    if command.needs_turn and not session.awaits_move:
        raise IllegalMoveError(f"it is not your move. {session.waiting_status()}")
    if command.needs_turn and not command.verbs and client.snaps_together:
        raise InputError("that is for one player's eyes, and everybody is being asked to snap")


def next_words(client: Client, words: list[str]) -> list[str]:
    if not words:
        return [command.name for command in usable_commands(client)]
    try:
        command, _ = resolve(client, words[0])
    except InputError:
        return []
    if not command.verbs:
        return list(command.words)
    view = client.mover()
    legal = list(typed_lines(view, client.session.names))
    if command.name == "take" and view.allowed(Verb.TAKE):
        legal += [f"take {cell + 1}" for cell in bits_of(view.swappable(view.seat))]
    typed = [command.name, *words[1:]]
    rests = [each.split()[len(typed) :] for each in legal if each.split()[: len(typed)] == typed]
    return list(dict.fromkeys(rest[0] for rest in rests if rest))
