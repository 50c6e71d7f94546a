"""Everything that can be typed at the table."""

import os
import re
import shlex
from pathlib import Path

from rich.text import Text

from golfcli.bots.names import BOTS, DEFAULT_BOT, DEFAULT_TIMEOUT
from golfcli.bots.roster import make_bot
from golfcli.coach.advice import matters, ranked_moves
from golfcli.coach.review import Reviewer
from golfcli.display import coaching
from golfcli.display.scores import scorecard
from golfcli.display.screen import columns
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.rules import MAX_CELLS
from golfcli.errors import InputError
from golfcli.files import holds_something, replace_file
from golfcli.notation.text import cause
from golfcli.positions.typed import written
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.saves import as_bytes
from golfcli.rulefile.arguments import rule_arguments
from golfcli.rulefile.handbook import as_text
from golfcli.table.board import shown_layout
from golfcli.table.journal import finished_turns
from golfcli.table.registry import Command, Registry, first_word
from golfcli.table.table import Table
from golfcli.words import listed, printable, quoted

COMMANDS = Registry[Table]({"?": "help", "exit": "quit", "score": "scores"})
command = COMMANDS.command


def open_commands(table: Table) -> list[Command[Table]]:
    allowed = table.session.onlooker.allowed
    every = COMMANDS.commands.values()
    return [each for each in every if not each.verbs or any(map(allowed, each.verbs))]


def resolve(table: Table, line: str) -> tuple[Command[Table], str]:
    """The command that a line means now. A prefix means an open move before anything else."""
    if line[:1].isdecimal():
        for each in open_commands(table):
            if each.name in ("swap", "flip", "peek"):
                return each, line
        raise InputError(
            "a cell number alone means nothing here. Type a move, such as draw or 'take 3'."
        )
    word, rest = first_word(line)
    open_now = [each.name for each in open_commands(table) if each.verbs]
    has_cell = rest[:1].isdecimal()
    others = [name for name, each in COMMANDS.commands.items() if bool(each.verbs) == has_cell]
    # When they are not open, d and p still mean these moves, so that the refusal says why.
    usual = ["draw", "pass"]
    groups = [open_now, others, usual] if has_cell else [open_now, usual, others]
    return COMMANDS.find(word, groups), rest


def _cells(table: Table, text: str, most: int, needed_by: str = "") -> list[int]:
    words = [word for word in re.split(r"[\s,]+", text) if word and word != "and"]
    count = table.mover().size(table.session.to_move)
    for word in words:
        if not word.isdecimal() or not 1 <= int(word[:9]) <= count:
            raise InputError(f"there is no cell {quoted(word)}: the cells are 1 to {count}")
    if len(words) > most:
        raise InputError("give only one cell here" if most else "that move takes no cell")
    if needed_by and not words:
        raise InputError(f"say which cell, as in '{needed_by} 3'")
    return [int(word) - 1 for word in words]


def _on_cells(verb: Verb, cells: list[int]) -> list[Move]:
    return [move_of(verb, cell) for cell in cells]


def _swaps(table: Table, text: str, needed_by: str = "") -> list[Move]:
    cell, is_up = re.subn(r"(?i)\s*(face[ -]?)?up?$", "", text)
    cells = _cells(table, cell, 1, needed_by or ("take" if is_up else ""))
    return _on_cells(Verb.SWAP_UP if is_up else Verb.SWAP, cells)


def _play(table: Table, moves: list[Move]) -> None:
    if table.tutor and not _passes_the_tutor(table, moves):
        table.say("Taken back.")
    else:
        table.play(*moves)


def _passes_the_tutor(table: Table, moves: list[Move]) -> bool:
    for view, move in table.session.rehearse(table.session.to_move, moves):
        options = ranked_moves(table.model(), view)
        played = next(option for option in options if option.move is move)
        if matters(table.model(), played.loss):
            question = f"Tutor: {coaching.warning(played, options[0])} Play it anyway?"
            if not table.front.confirm(question, unattended=True):
                return False
    return True


def _nothing_more(name: str, rest: str) -> None:
    if rest:
        raise InputError(f"{name} takes nothing after it, but found {quoted(rest)}")


@command("draw", (Verb.DRAW,))
def _draw(table: Table, rest: str) -> None:
    """Draw the top card of the stock."""
    _nothing_more("draw", rest)
    _play(table, [move_of(Verb.DRAW)])


@command("take [N]", (Verb.TAKE,))
def _take(table: Table, rest: str) -> None:
    """Take the top discard, and with N swap it into that cell."""
    _play(table, [move_of(Verb.TAKE), *_swaps(table, rest)])


@command("swap N [up]", (Verb.SWAP, Verb.SWAP_UP))
def _swap(table: Table, rest: str) -> None:
    """Put the card in hand into cell N. N alone does the same."""
    _play(table, _swaps(table, rest, "swap"))


@command("discard [N]", (Verb.DISCARD,))
def _discard(table: Table, rest: str) -> None:
    """Discard the drawn card, and with N flip that cell."""
    _play(table, [move_of(Verb.DISCARD), *_on_cells(Verb.FLIP, _cells(table, rest, 1))])


@command("flip N...", (Verb.FLIP,))
def _flip(table: Table, rest: str) -> None:
    """Turn up face-down cards. N alone does the same."""
    _play(table, _on_cells(Verb.FLIP, _cells(table, rest, MAX_CELLS, "flip")))


@command("peek N...", (Verb.PEEK,))
def _peek(table: Table, rest: str) -> None:
    """Look privately at your opening cards."""
    _play(table, _on_cells(Verb.PEEK, _cells(table, rest, MAX_CELLS, "peek")))


@command("knock", (Verb.KNOCK,))
def _knock(table: Table, rest: str) -> None:
    """Close the hole."""
    _nothing_more("knock", rest)
    _play(table, [move_of(Verb.KNOCK)])


@command("pass", (Verb.PASS,))
def _pass(table: Table, rest: str) -> None:
    """End the turn without a flip or a knock."""
    _nothing_more("pass", rest)
    _play(table, [move_of(Verb.PASS)])


def _require_a_turn(table: Table) -> None:
    if table.session.is_between_holes:
        raise InputError("the hole is over, so there is no move to make")


@command("hint")
def _hint(table: Table, rest: str) -> None:
    """Rank your moves by the points that each is expected to lose."""
    _require_a_turn(table)
    options = ranked_moves(table.model(), table.mover())
    table.front.show(coaching.hint(table.front.screen, options))


@command("position")
def _position(table: Table, rest: str) -> None:
    """Print the golf hint command for this position."""
    _nothing_more("position", rest)
    _require_a_turn(table)
    view = table.mover()
    layouts = [shown_layout(view, seat, table.from_memory) for seat in range(view.players)]
    position = written(view, table.session.names, layouts)
    words = ["golf", "hint", *rule_arguments(view.variant.rules), *position.arguments()]
    table.front.show([Text(printable(shlex.join(words)))])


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
    while not finished_turns(view, start):
        table.play(bot.choose(view))


@command("undo")
def _undo(table: Table, rest: str) -> None:
    """Take back a person's last move, and the bots' moves since."""
    _nothing_more("undo", rest)
    move = table.session.undo()
    table.stand_ins.clear()
    table.start_bots()
    table.say(f"Took back '{move}'.")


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
    """Go over the last hole: costly moves, and luck against play."""
    session = table.session
    hole = len(session.results)
    if not hole:
        raise InputError("no hole is finished yet. Try hint.")
    reviewers: list[Reviewer] = []

    def attach(replay: Replay) -> None:
        reviewers.append(Reviewer(table.model(), replay.game, only_hole=hole))
        replay.observers.append(reviewers[0].follow)

    next(read_games(session.lines, on_start=attach))
    reviews = [(session.names[seat], reviewers[0].seats[seat]) for seat in session.people]
    table.front.show(
        [line for each in reviews for line in coaching.review(table.front.screen, *each)]
    )


@command("rules")
def _rules(table: Table, rest: str) -> None:
    """Show the rules of this game."""
    text = as_text(table.session.variant.rules, min(table.front.screen.width, 80))
    table.front.show([Text(line) for line in text.splitlines()])


@command("save [FILE]")
def _save(table: Table, rest: str) -> None:
    """Say where every move is saved, or write a copy to FILE."""
    save_file = table.session.save_file
    if not rest and save_file and save_file.is_current:
        table.say(f"Every move is saved in {printable(str(save_file.path))}")
    elif not rest:
        table.say("The game is not being saved. Type 'save FILE' to write it somewhere.")
    else:
        _write_copy(table, rest, as_bytes(table.session.lines))


def _write_copy(table: Table, name: str, content: bytes) -> None:
    path = Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111 - this one never raises
    shown = printable(str(path))
    try:
        is_taken = holds_something(path) and path not in table.copies
        if is_taken and not table.front.confirm(f"{shown} exists. Overwrite it?", unattended=False):
            raise InputError(f"{shown} exists, and was left alone. Choose another name.")
        replace_file(path, content)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {shown}: {cause(error)}") from None
    table.copies.add(path)
    table.say(f"Saved a copy in {shown}")


@command("help")
def _help(table: Table, rest: str) -> None:
    """List these commands."""
    screen = table.front.screen
    shown = [COMMANDS.find(rest)] if rest else list(COMMANDS.commands.values())
    if screen.sentences:
        table.say("\n".join(f"{each.usage}: {each.summary}" for each in shown))
        return
    listing = columns("", "", left=2)
    for each in shown:
        listing.add_row(Text(each.usage, "bold"), Text(each.summary))
    table.front.show(
        [*screen.render(listing), *screen.wrapped("The first letters of a command are enough.")]
    )


@command("quit")
def _quit(table: Table, rest: str) -> None:
    """Leave. 'golf play --resume' goes on from this move."""
    table.has_quit = True
