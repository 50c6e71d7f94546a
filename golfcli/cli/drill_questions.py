"""Putting drills to a person, at a terminal or through a pipe, and telling them how they did."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.text import Text
from typer import Abort

from golfcli.bots.expert.model import Model
from golfcli.cli.console import ask, is_interactive
from golfcli.coach.advice import Option, is_mistake
from golfcli.coach.plans import Planner
from golfcli.coach.puzzles import costliest_step
from golfcli.display.screen import Screen
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.history.drills import Drill, note_answer
from golfcli.history.schedule import Schedule
from golfcli.notation.places import as_typed
from golfcli.notation.text import read_lines
from golfcli.positions.rebuild import Position, position_of
from golfcli.table.board import Board
from golfcli.table.move_words import legal_words, moves_in
from golfcli.table.parsing import as_command
from golfcli.table.prompts import typed_instruction

_GIVING_UP = ("?", "show")
_LEAVING = ("q", "quit", "exit")


def practise(
    drills: Sequence[Drill],
    schedule: Schedule,
    model_for: Callable[[Rules, int], Model],
    plain: bool,
) -> None:
    screen, results = Screen(sentences=plain), []
    lines = enumerate(read_lines(sys.stdin.buffer), 1)
    if is_interactive():
        screen.show(screen.wrapped("Type your move. ? shows the answer, and quit stops."))
    for number, drill in enumerate(drills, 1):
        model = model_for(drill.rules, len(drill.names))
        position = position_of(drill.turn, model.variant, names=drill.names)
        title = Text.assemble((f"{number} of {len(drills)}.", "bold"), f" {drill.source}")
        _show_position(screen, title, position)
        read = partial(_judged, model, position)
        try:
            if is_interactive():
                prompt = f"{drill.names[position.view.seat]}{': ' if plain else '> '}"
                played = ask(prompt, read, not plain, legal_words(position.view))
            else:
                played = _piped(lines, read)
        except Abort:
            break
        results.append(played is not None and not is_mistake(model, played.given_away))
        note_answer(schedule, drill, results[-1])
        for said in _verdict(model, drill, position, played, results[-1]):
            screen.show(screen.wrapped(said, 2))
    if results:
        again = " What you missed comes back next time." * (not all(results))
        screen.show([Text(), *screen.wrapped(f"{sum(results)} of {len(results)} right.{again}")])


def _show_position(screen: Screen, title: Text, position: Position) -> None:
    view, names = position.view, position.names
    board = Board(screen, view, names, card_names=position.card_names)
    question = typed_instruction(screen, view, names, has_keyboard=False)
    screen.show([Text(), *screen.wrapped(title), *board.position(), *screen.wrapped(question)])
    sys.stdout.flush()


def _judged(model: Model, position: Position, line: str) -> Option | None:
    """None for giving up."""
    if line.lower() in _LEAVING:
        raise Abort
    if line.lower() in _GIVING_UP:
        return None
    if not line:
        raise InputError("type a move, ? for the answer, or quit")
    return costliest_step(model, position, moves_in(position.view, position.names, line))


def _piped(lines: Iterator[tuple[int, str]], read: Callable[[str], Option | None]) -> Option | None:
    """A bad line stops the run, since the answers after it would go astray."""
    for number, line in lines:
        if command := as_command(line):
            try:
                return read(command)
            except InputError as error:
                raise InputError(f"stdin, line {number}: {error}") from None
    raise Abort


def _verdict(
    model: Model, drill: Drill, position: Position, played: Option | None, is_solved: bool
) -> Iterator[Text]:
    planner = Planner(model, position.view, position.names)
    best = planner.options[0]
    if played and played.given_away:
        typed = as_typed(played.move, position.view.seat, position.names)
        opening, colour = ("Close enough", "yellow") if is_solved else ("No", "red")
        loses = f"'{typed}' loses about {played.loss:.1f} points"
        yield Text(f"{opening}: {loses}. It {played.effect}.", colour)
    elif played:
        yield Text("Right: that is as good as any move.", "green")
    yield Text(f"Best is to {planner.in_words(best)}. That {best.effect}.")
    if drill.deed:
        yield Text(f"In the game you {drill.deed}.", "dim")
