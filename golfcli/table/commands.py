"""What a typed line means, and the commands that make no move."""

import json
import shlex
from collections.abc import Collection, Iterable
from typing import Any

from rich.text import Text

from golfcli.bots.names import BOTS, DEFAULT_BOT, DEFAULT_TIMEOUT
from golfcli.bots.roster import make_bot
from golfcli.coach.advice import ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.display import coaching
from golfcli.display.scores import scorecard
from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.aliases import NOBODY
from golfcli.engine.events import EventType
from golfcli.engine.moves import Verb
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.files import holds_something, is_same, locked, replace_file, typed_path
from golfcli.notation.protocol import turn_message
from golfcli.notation.text import cause
from golfcli.positions.typed import can_be_written, written
from golfcli.records.saves import as_bytes
from golfcli.rulefile.arguments import rule_arguments
from golfcli.rulefile.handbook import as_text
from golfcli.table.board import shown_layout
from golfcli.table.move_commands import MOVE_COMMANDS
from golfcli.table.registry import Command, Registry, first_word, nothing_more
from golfcli.table.table import Table
from golfcli.words import listed, printable, quoted

COMMANDS = Registry[Table]({"?": "help", "exit": "quit", "score": "scores", "again": "rematch"})
COMMANDS.commands |= MOVE_COMMANDS.commands
command = COMMANDS.command
_MADE_BY_A_CELL_ALONE = ("swap", "flip", "peek", "look", "trade", "snap", "give")


def offered_commands(table: Table) -> list[Command[Table]]:
    """The commands that these rules have a use for."""
    return _commands_for(table, table.session.variant.procedure.verbs)


def open_commands(table: Table) -> list[Command[Table]]:
    return _commands_for(table, {move.verb for move in table.session.onlooker.legal_moves()})


def _commands_for(table: Table, verbs: Collection[Verb]) -> list[Command[Table]]:
    every = [each for each in table.commands.commands.values() if each.is_listed]
    return [each for each in every if not each.verbs or not set(each.verbs).isdisjoint(verbs)]


def resolve(table: Table, line: str) -> tuple[Command[Table], str]:
    """The command that a line means now. A prefix means an open move before anything else."""
    if line[:1].isdecimal() or _opens_with_a_name(table, line):
        for each in open_commands(table):
            if each.name in _MADE_BY_A_CELL_ALONE:
                return each, line
        raise InputError(
            "a cell number alone means nothing here. Type a move, such as draw or 'take 3'."
        )
    word, rest = first_word(line)
    offered = offered_commands(table)
    # Where both are open, p is for pass.
    open_now = [each.name for each in open_commands(table) if each.verbs and each.name != "pick"]
    has_cell = rest[:1].isdecimal()
    others = [each.name for each in offered if bool(each.verbs) == has_cell]
    # When they are not open, d and p still mean these moves, so that the refusal says why.
    usual = ["draw", "pass"]
    groups = [open_now, others, usual] if has_cell else [open_now, usual, others]
    found = table.commands.find(word, [*groups, [each.name for each in offered]])
    if found.is_listed and found not in offered:
        raise InputError(f"these rules have no use for {found.name}. Type help for the list.")
    return found, rest


def _opens_with_a_name(table: Table, line: str) -> bool:
    """As in `Bob 3`, when another player's card can be named."""
    session = table.session
    if table.commands.exactly(first_word(line)[0]) or not any(map(str.isdecimal, line)):
        return False
    is_open = any(move.seat != NOBODY for move in session.onlooker.legal_moves())
    return is_open and line.casefold().startswith(tuple(map(str.casefold, session.names)))


def _require_a_turn(table: Table) -> None:
    if table.session.is_between_holes:
        raise InputError("the hole is over, so there is no move to make")
    if table.snaps_together:
        raise InputError("that is for one player's eyes, and everybody is being asked to snap")


@command("hint [all]", words=("all",))
def _hint(table: Table, rest: str) -> None:
    """Rank your moves by the points that each is expected to lose."""
    _require_a_turn(table)
    model, is_rough = table.learner.model_at_hand()
    options, session = ranked_moves(model, table.mover()), table.session
    screen = table.front.screen
    forms = coaching.hint_forms(screen, options, session.to_move, session.names, is_rough)
    if rest.lower() == "all":
        table.front.show(forms[0])
    else:
        table.front.show_hint(forms)


@command("learn", yields=True)
def _learn(table: Table, rest: str) -> None:
    """Have each step of this hole explained, with a move to try."""
    nothing_more("learn", rest)
    if table.session.is_over:
        raise InputError("the game is over. 'golf play --learn' starts a guided hole.")
    table.start_guide()


@command("position")
def _position(table: Table, rest: str) -> None:
    """Print the golf hint command for this position."""
    nothing_more("position", rest)
    _require_a_turn(table)
    view = table.mover()
    words = ["golf", "hint", *rule_arguments(view.variant.rules)]
    # Only a message can say what a reshuffle put in the stock.
    if can_be_written(view) and (table.from_memory or not view.reshuffles()):
        layouts = [shown_layout(view, seat, table.from_memory) for seat in range(view.players)]
        line = shlex.join([*words, *written(view, table.session.names, layouts).arguments()])
    elif table.from_memory:
        raise InputError("in mid-move a position shows every card that you have seen. Try hint.")
    else:
        message = json.dumps(turn_message(view, view.move_count()), separators=(",", ":"))
        line = f"{shlex.join(['printf', '%s', message])} | {shlex.join(words)}"
    table.front.show([Text(printable(line))])


@command("auto [hole] [BOT]", words=("hole", *BOTS))
def _auto(table: Table, rest: str) -> None:
    """Let greedy, or BOT, play your turn or the rest of the hole."""
    _require_a_turn(table)
    words, session = rest.lower().split(), table.session
    for word in words:
        if word not in ("turn", "hole", *BOTS):
            raise InputError(f"auto takes hole or a bot ({listed(BOTS, 'or')}), not {quoted(word)}")
    name = next((word for word in words if word in BOTS), DEFAULT_BOT)
    view, bot = table.mover(), make_bot(name, session.variant, table.model, DEFAULT_TIMEOUT)
    table.start_bot(bot, view.seat)
    if "hole" in words:
        table.stand_ins[view.seat] = bot
        return
    start = view.event_count()
    while session.awaits_move and session.to_move == view.seat:
        if _has_ended_a_turn(view, start):
            return
        table.let_move(bot)


def _has_ended_a_turn(view: View, start: int) -> bool:
    return any(event.type is EventType.TURN_ENDED for event in view.events(start))


@command("undo")
def _undo(table: Table, rest: str) -> None:
    """Take back a person's last move, and the bots' moves since."""
    nothing_more("undo", rest)
    said = table.session.undo()
    table.stand_ins.clear()
    table.start_bots()
    table.say(said)


@command("board")
def _board(table: Table, rest: str) -> None:
    """Show the table."""
    table.front.show_board(table)


@command("scores")
def _scores(table: Table, rest: str) -> None:
    """Show the scorecard."""
    table.front.show(scorecard(table.front.screen, table.session.standings()))


@command("log")
def _log(table: Table, rest: str) -> None:
    """List this hole's turns."""
    turns = table.turns()
    table.say(Text("\n").join(map(table.tell, turns)) if turns else "Nobody has moved yet.")


@command("review")
def _review(table: Table, rest: str) -> None:
    """Go over the finished holes: a verdict, a grade, and each mistake."""
    if table.is_practice:
        raise InputError("this is practice from a review, which quit goes back to")
    if not table.session.scores:
        raise InputError("no hole is finished yet. Try hint.")
    table.front.show_review(table, Reviewer.of(table.model(), table.session.lines))


@command("rematch", yields=True)
def _rematch(table: Table, rest: str) -> None:
    """After a game, start another with the same players and rules."""
    nothing_more("rematch", rest)
    if not table.session.is_over:
        raise InputError("a rematch comes after the game, and this one is not over")
    table.wants_rematch = table.has_quit = True


@command("rules")
def _rules(table: Table, rest: str) -> None:
    """Show the rules of this game."""
    text = as_text(table.session.variant.rules, min(table.front.screen.width, 80))
    table.front.show([Text(line) for line in text.splitlines()])


@command("save [FILE]")
def _save(table: Table, rest: str) -> None:
    """Say where every move is saved, or write a copy to FILE."""
    save_file = table.session.save_file
    if (
        save_file
        and save_file.is_current
        and (not rest or is_same(typed_path(rest), save_file.path))
    ):
        table.say(f"Every move is saved in {printable(str(save_file.path))}")
    elif not rest:
        table.say("The game is not being saved. Type 'save FILE' to write it somewhere.")
    else:
        _write_copy(table, rest, as_bytes(table.session.lines))


def _write_copy(table: Table, name: str, content: bytes) -> None:
    path = typed_path(name)
    shown = printable(str(path))
    try:
        is_taken = holds_something(path) and path not in table.copies
        if is_taken and not table.front.confirm(f"{shown} exists. Overwrite it?", unattended=False):
            raise InputError(f"{shown} exists, and was left alone. Choose another name.")
        with locked(path):
            replace_file(path, content)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {shown}: {cause(error)}") from None
    table.copies.add(path)
    table.say(f"Saved a copy in {shown}")


@command("help")
def _help(table: Table, rest: str) -> None:
    """List these commands."""
    shown = [table.commands.find(rest)] if rest else offered_commands(table)
    table.front.show(command_list(table.front.screen, shown))


def command_list(screen: Screen, commands: Iterable[Command[Any]]) -> Lines:
    if screen.sentences:
        return [Text(f"{each.usage}: {each.summary}") for each in commands]
    listing = columns("", "", left=2)
    for each in commands:
        listing.add_row(Text(each.usage, "bold"), Text(each.summary))
    return [*screen.render(listing), *screen.wrapped("The first letters of a command are enough.")]


@command("quit")
def _quit(table: Table, rest: str) -> None:
    """Leave. 'golf play --resume' goes on from this move."""
    table.has_quit = True
