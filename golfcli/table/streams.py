"""Fronts that only ever add lines: a script, a JSON feed, and sentences for a screen reader."""

import json
import sys
from collections.abc import Iterable, Sequence

from rich.text import Text

from golfcli.display.scores import scorecard
from golfcli.display.screen import Lines, Screen
from golfcli.engine.bits import bits_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.protocol import TurnTeller, score_message, start_message
from golfcli.table import guidance, shared_snap
from golfcli.table.board import is_first_look
from golfcli.table.narration import game_result, hole_result, sighting
from golfcli.table.table import Front, Table
from golfcli.words import as_sentence, printable

CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Narrator(Front):
    """Tells each deal, turn and result once, in order."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._forget()

    def _forget(self) -> None:
        self._hole = 0
        self._position: object = None
        # The first event of this hole that has not been told, and the undos when it was counted.
        self._untold = 0
        self._undos: int | None = None
        self._results = 0
        self._looked: set[tuple[int, int]] = set()

    def show(self, lines: Lines) -> None:
        self.screen.show(lines)

    def finish(self, table: Table) -> None:
        """A rematch may follow."""
        self._forget()

    def catch_up(self, table: Table) -> None:
        session = table.session
        view, results = session.onlooker, len(session.scores)
        if self._undos is None:
            self._results = results - session.is_between_holes
        if session.hole_number > self._hole and not session.is_between_holes:
            table.say(table.board().title())
        # After a resume or an undo, the turns so far are old news.
        is_news = session.undos == self._undos
        if not is_news or session.hole_number != self._hole:
            self._untold = 0
        for turn in table.turns(self._untold):
            self._untold = turn.stop
            if is_news:
                table.say(table.tell(turn))
        if results > max(0, self._results) and session.is_between_holes:
            self.show(hole_result(self.screen, view, session.result))
            self.show([Text(), *scorecard(self.screen, session.standings()), Text()])
            if session.is_over:
                self.show(game_result(self.screen, view, session.standings(), session.undos))
        self._hole, self._undos, self._results = session.hole_number, session.undos, results

    def confide(self, table: Table, seat: int, places: Sequence[int]) -> None:
        for place in places:
            table.say(sighting(self.screen, table.session.views[seat], place, table.session.names))

    def _is_new_position(self, table: Table) -> bool:
        """True once for each move that is asked for."""
        before, session = self._position, table.session
        self._position = session.position, session.to_move, table.guide
        return self._position != before

    def _tell_situation(self, table: Table) -> None:
        session = table.session
        view = table.mover()
        self._tell_first_look(table, view)
        for advice in table.advice():
            table.say(advice)
        if warning := guidance.last_turn_warning(view, session.names):
            table.say(warning)
        passing = "Enter" if self.has_keyboard else "p"
        instruction = guidance.instruction(self.screen, view, session.names, passing)
        table.say(Text(f"{session.names[view.seat]} to play. ") + instruction)

    def _tell_first_look(self, table: Table, view: View) -> None:
        look = view.hole_number(), view.seat
        if view.phase() is Phase.TURN_START and is_first_look(view) and look not in self._looked:
            self._looked.add(look)
            for cell in bits_of(view.face_down(view.seat) & ~view.unseen_by_owner(view.seat)):
                place = place_of(view.seat, cell)
                table.say(sighting(self.screen, view, place, table.session.names))


class ScriptFront(Narrator):
    """Commands from a pipe or a file. A bad one stops the run, since the rest would go astray."""

    def __init__(self, screen: Screen, lines: Iterable[str], source: str) -> None:
        super().__init__(screen)
        self._lines = enumerate(lines, 1)
        self._source = printable(source)
        self._number = 0

    def ask(self, table: Table) -> str | None:
        if table.session.awaits_move and self._is_new_position(table):
            self._tell_situation(table)
        sys.stdout.flush()
        return self._next_line()

    def _next_line(self) -> str | None:
        self._number, line = next(self._lines, (self._number, None))
        return line

    def refuse(self, error: InputError) -> None:
        raise InputError(f"{self._source}, line {self._number}: {error}")

    def confirm(self, question: str, unattended: bool) -> bool:
        if unattended:
            print(f"line {self._number}: {question} Yes.", file=sys.stderr)
        return unattended


class JsonFront(ScriptFront):
    """The bot protocol's messages on stdout. What commands show goes to a screen on stderr."""

    reads_past_the_end = False

    def _forget(self) -> None:
        super()._forget()
        self._tellers: dict[int, TurnTeller] = {}
        self._has_started = False

    def catch_up(self, table: Table) -> None:
        session = table.session
        view = session.views[session.people[0] if session.people else 0]
        results = len(session.scores)
        if not self._has_started:
            self._has_started = True
            self._results = results - (session.is_between_holes and results > 0)
            _send(start_message(view))
        if results > self._results and session.is_between_holes:
            _send(score_message(view))
        self._results = results

    def confide(self, table: Table, seat: int, places: Sequence[int]) -> None:
        """The next turn message has the cards."""

    def _tell_situation(self, table: Table) -> None:
        seat = table.session.to_move
        _send(self._tellers.setdefault(seat, TurnTeller()).next_turn(table.session.views[seat]))


def _send(message: object) -> None:
    print(json.dumps(message), flush=True)


class SpokenFront(Narrator):
    """A terminal without drawing or cursor movement."""

    has_keyboard = True

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._seat: int | None = None

    def catch_up(self, table: Table) -> None:
        self._hide_from_all_but(table, table.viewer().seat)
        super().catch_up(table)

    def _hide_from_all_but(self, table: Table, seat: int) -> None:
        if table.session.has_secrets and self._seat not in (None, seat):
            self._seat = None
            print(CLEAR_WITH_SCROLLBACK, end="", flush=True)

    def _hand_over(self, table: Table, seat: int) -> None:
        self._hide_from_all_but(table, seat)
        if table.session.has_secrets and self._seat != seat:
            self._wait(f"Pass the keyboard to {table.session.names[seat]}, then press Enter. ")
        self._seat = seat

    def _input(self, message: str) -> str:
        return input(message)

    def _wait(self, message: str) -> None:
        """Typing quit is the same as ending the input."""
        if not self.wait_for_enter(lambda: self._input(message)):
            raise EOFError

    def confide(self, table: Table, seat: int, places: Sequence[int]) -> None:
        try:
            self._hand_over(table, seat)
            super().confide(table, seat, places)
            if table.session.has_secrets and table.viewer().seat != seat:
                self._wait("Press Enter to hide that. ")
                self._hide_from_all_but(table, table.viewer().seat)
        except EOFError:
            print()
            table.has_quit = True

    def ask(self, table: Table) -> str | None:
        try:
            return self._input(self._present(table))
        except EOFError:
            print()
            return None

    def _present(self, table: Table) -> str:
        """Tell what there is to tell, and return the prompt."""
        session = table.session
        if session.is_over:
            return f"{table.between_holes_question()}: "
        if table.snaps_together:
            table.say(shared_snap.instruction(table))
            return f"{shared_snap.prompt(table)}: "
        self._hand_over(table, session.to_move)
        if self._is_new_position(table):
            if session.onlooker.phase() is Phase.TURN_START:
                self.show(table.board().own_cards())
            self._tell_situation(table)
        return f"{session.names[session.to_move]}: "

    def refuse(self, error: InputError) -> None:
        self.show([Text(as_sentence(str(error)))])

    def confirm(self, question: str, unattended: bool) -> bool:
        try:
            return self._input(f"{question} Type yes or no: ").strip().lower() in ("y", "yes")
        except EOFError:
            return False

    def finish(self, table: Table) -> None:
        super().finish(table)
        if table.session.has_secrets and self._seat is not None and not table.session.is_over:
            print(CLEAR_WITH_SCROLLBACK, end="", flush=True)
