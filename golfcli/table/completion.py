"""What could be typed next at the table."""

from golfcli.engine.bits import bits_of
from golfcli.engine.moves import Verb
from golfcli.errors import InputError
from golfcli.table.commands import offered_commands, open_commands, resolve
from golfcli.table.table import Table
from golfcli.table.typed_moves import typed_lines


def next_words(table: Table, words: list[str]) -> list[str]:
    if not words:
        return [command.name for command in open_commands(table)]
    try:
        command, _ = resolve(table, words[0])
    except InputError:
        return []
    view = table.mover()
    legal = list(typed_lines(view, table.session.names))
    if command.name == "take" and view.allowed(Verb.TAKE):
        legal += [f"take {cell + 1}" for cell in bits_of(view.swappable(view.seat))]
    typed = [command.name, *words[1:]]
    following = [
        each.split()[len(typed) :] for each in legal if each.split()[: len(typed)] == typed
    ]
    return list(dict.fromkeys([*(rest[0] for rest in following if rest), *command.words]))


def could_begin_a_line(table: Table, character: str) -> bool:
    return character.lower() in {command.name[0] for command in offered_commands(table)}
