"""Fronts that only ever add lines: a script, a JSON feed, and sentences for a screen reader."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine.bits import bits_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError, PromptInterruptedError, TooLateError
from golfcli.notation.protocol import TurnTeller, score_message, start_message
from golfcli.progress import Reporter
from golfcli.table import prompts
from golfcli.table.board import is_first_look
from golfcli.table.client import Client
from golfcli.table.commands import COMMANDS
from golfcli.table.fronts.base import CLEAR_WITH_SCROLLBACK, Front
from golfcli.table.fronts.line_input import LineInput, wait_for
from golfcli.table.hole_result import game_result, hole_result, next_challenge, running_card
from golfcli.table.journal import finished_turns
from golfcli.table.narration import sighting
from golfcli.table.parsing import as_command
from golfcli.table.registry import first_word
from golfcli.words import as_sentence, is_yes, printable


class _Narrator(Front):
    """Tells each deal, turn and result once, in order."""

    def __init__(self, screen: Screen, reporter: Reporter, lines: Iterable[str]) -> None:
        super().__init__(screen, reporter)
        self._input = LineInput(lines)
        self._forget()

    def _forget(self) -> None:
        self._hole = 0
        self._question_told: object = None
        # The first event of this hole that has not been told, and the undos when it was counted.
        self._untold = 0
        self._undos: int | None = None
        self._results = 0
        self._was_over = False
        self._looked: set[tuple[int, int]] = set()

    def finish(self, client: Client) -> None:
        self._forget()

    def catch_up(self, client: Client) -> None:
        session = client.session
        view, results = session.onlooker, session.holes_played
        if self._undos is None:
            self._results = results - session.is_between_holes
        if session.hole_number > self._hole and not session.is_between_holes:
            client.say(client.board().title())
        # After a resume, an undo or an abandoned hole, the turns so far are old news.
        is_news = session.undos == self._undos and session.hole_number >= self._hole
        if not is_news or session.hole_number != self._hole:
            self._untold = 0
        for turn in finished_turns(client.narrated_view(), self._untold):
            self._untold = turn.stop
            if is_news:
                client.say(client.tell(turn))
        has_result = results > max(0, self._results) and session.is_between_holes
        if has_result:
            self.show(hole_result(self.screen, view, session.result))
        if has_result or (session.is_over and not self._was_over):
            self.show([Text(), *running_card(self.screen, session.standings), Text()])
            if session.is_over:
                self.show(game_result(self.screen, view, session.standings, session.undos))
                self.show(next_challenge(self.screen, session.standings, session.bots))
        self._was_over = session.is_over
        self._hole, self._undos, self._results = session.hole_number, session.undos, results

    def show_privately(self, client: Client, seat: int, places: Sequence[int]) -> None:
        session = client.session
        for place in places:
            client.say(sighting(self.screen, session.views[seat], place, session.names))

    def _tell_what_is_asked(self, client: Client) -> None:
        """Only once for each move, and for each change in a lobby."""
        session = client.session
        if not session.has_begun:
            if session.attendance() and self._question_told != (status := session.waiting_status()):
                self._question_told = status
                client.say(status)
        elif session.awaits_move:
            question = session.position, session.to_move, client.guide
            if self._question_told != question:
                self._question_told = question
                self._tell_turn(client, client.mover())

    def _tell_turn(self, client: Client, view: View) -> None:
        names, look = client.session.names, (view.hole_number(), view.seat)
        if view.phase() is Phase.TURN_START and is_first_look(view) and look not in self._looked:
            self._looked.add(look)
            for cell in bits_of(view.face_down(view.seat) & ~view.unseen_by_owner(view.seat)):
                client.say(sighting(self.screen, view, place_of(view.seat, cell), names))
        for text in filter(None, [*client.advice(), prompts.last_turn_warning(view, names)]):
            client.say(text)
        instruction = prompts.typed_instruction(self.screen, view, names, self.has_keyboard)
        client.say(Text(f"{names[view.seat]} to play. ") + instruction)

    def _await_line(self, client: Client, is_due: Callable[[str | None], bool]) -> str | None:
        sys.stdout.flush()
        wakeup = client.session.wakeup
        while not (self._input.has_line(wakeup) and is_due(self._input.peek())):
            if client.is_interrupted():
                raise PromptInterruptedError
            wait_for(wakeup)
        return self._input.take()


class ScriptFront(_Narrator):
    """Commands from a pipe or a file. A bad one stops the run, since the rest would go astray."""

    def __init__(
        self, screen: Screen, reporter: Reporter, lines: Iterable[str], source: str
    ) -> None:
        super().__init__(screen, reporter, lines)
        self._source = printable(source)
        self._number = 0
        # The position at which the script was asked for a move and has given none.
        self._unanswered: str | None = None
        self._is_late = False

    def ask(self, client: Client) -> str | None:
        session = client.session
        self._tell_what_is_asked(client)
        self._is_late = self._unanswered not in (None, session.position)
        is_asked = session.awaits_move or (session.is_over and not session.is_ready)

        def is_due(line: str | None) -> bool:
            if is_asked or line is None:
                return is_asked
            return self._is_late or not _waits_for_a_turn(client, line)

        try:
            line = self._await_line(client, is_due)
        except PromptInterruptedError:
            self._unanswered = self._unanswered or (session.position if is_asked else None)
            raise
        if not self._is_late or _waits_for_a_turn(client, line or ""):
            self._unanswered = None
        self._number += 1
        return line

    def refuse(self, error: InputError) -> None:
        # Being overtaken by the host's clock is no fault of the script's.
        if not isinstance(error, IllegalMoveError if self._is_late else TooLateError):
            raise InputError(f"{self._source}, line {self._number}: {error}")
        self.warn(f"line {self._number} came too late, and was not played")

    def confirm(self, question: str, unattended: bool) -> bool:
        if unattended:
            self.reporter.note(f"line {self._number}: {question} Yes.")
        return unattended


def _waits_for_a_turn(client: Client, line: str) -> bool:
    """At a hosted table, a script's move waits while others play. Most commands do not."""
    if not (line := as_command(line)):
        return False
    command = COMMANDS.exactly(first_word(line)[0])
    if command is None or command.needs_turn or command.waits:
        return True
    if not client.session.has_begun:
        return not command.in_lobby
    # What follows `auto hole` is meant for after the hole.
    return bool(client.on_auto) and not command.is_urgent


class JsonFront(ScriptFront):
    """The bot protocol's messages on stdout. What commands show goes to a screen on stderr."""

    reads_past_the_end = False

    def _forget(self) -> None:
        super()._forget()
        self._tellers: dict[int, TurnTeller] = {}
        self._seats = 0

    def catch_up(self, client: Client) -> None:
        session = client.session
        view = session.views[session.people[0] if session.people else 0]
        results = session.holes_played
        if not self._seats:
            self._results = results - (session.is_between_holes and results > 0)
        if self._seats != view.players:
            self._seats = view.players
            _send(start_message(view))
        if results > self._results and session.is_between_holes:
            _send(score_message(view))
        self._results = results

    def show_privately(self, client: Client, seat: int, places: Sequence[int]) -> None:
        """The next turn message has the cards."""

    def _tell_turn(self, client: Client, view: View) -> None:
        _send(self._tellers.setdefault(view.seat, TurnTeller()).next_turn(view))


def _send(message: object) -> None:
    print(json.dumps(message), flush=True)


class PlainFront(_Narrator):
    """A terminal without drawing or cursor movement."""

    has_keyboard = True
    _seat_at_keyboard: int | None = None
    _prompt_shown: object = None

    def catch_up(self, client: Client) -> None:
        self._hide_from_all_but(client, client.viewer().seat)
        super().catch_up(client)

    def _hide_from_all_but(self, client: Client, seat: int | None) -> None:
        if client.session.has_secrets and self._seat_at_keyboard not in (None, seat):
            self._seat_at_keyboard = None
            print(CLEAR_WITH_SCROLLBACK, end="", flush=True)

    def _hand_over(self, client: Client, seat: int) -> bool:
        """False if the person leaves instead."""
        self._hide_from_all_but(client, seat)
        was_there, self._seat_at_keyboard = self._seat_at_keyboard == seat, seat
        if was_there or not client.session.has_secrets:
            return True
        return self._waits(f"Pass the keyboard to {client.session.names[seat]}, then press Enter. ")

    def _read(self, message: str) -> str | None:
        print(message, end="", flush=True)
        return self._input.take()

    def _waits(self, message: str) -> bool:
        return self.wait_for_enter(lambda: self._read(message))

    def show_privately(self, client: Client, seat: int, places: Sequence[int]) -> None:
        if not self._hand_over(client, seat):
            client.has_quit = True
            return
        super().show_privately(client, seat, places)
        if client.session.has_secrets and client.viewer().seat != seat:
            client.has_quit |= not self._waits("Press Enter to hide that. ")
            self._hide_from_all_but(client, client.viewer().seat)

    def ask(self, client: Client) -> str | None:
        session = client.session
        question = session.position, session.to_move, session.awaits_move
        if not session.has_begun:
            self._tell_what_is_asked(client)
        elif question != self._prompt_shown and (session.awaits_move or session.is_over):
            self._prompt_shown = question
            if (prompt := self._present(client)) is None:
                return None
            print(prompt, end="", flush=True)
        begun = self._count_down(client) if client.countdown_ends else ""
        line = "" if begun.endswith("\n") else self._await_line(client, lambda _: True)
        self._prompt_shown = None
        if line is None:
            print()
        return None if line is None else begun + line

    def _count_down(self, client: Client) -> str:
        """Returns the keys that held the countdown, with which the line begins."""
        from golfcli.table.fronts.keyboard import read_text

        typed = read_text(client.seconds_left())
        print(typed or "Time is up.\n", end="", flush=True)
        if not typed:
            raise PromptInterruptedError
        client.hold_countdown()
        return typed

    def _present(self, client: Client) -> str | None:
        """Tell what there is to tell, and return the prompt. None if the person leaves instead."""
        session = client.session
        if session.is_over:
            return f"{prompts.after_a_hole(session)}: "
        if client.snaps_together:
            client.say(prompts.shared_snap(self.screen, session, client.options.from_memory))
        elif self._hand_over(client, session.to_move):
            self._tell_what_is_asked(client)
        else:
            return None
        if client.countdown_ends:
            client.say(f"You have {client.options.snap_time:g} seconds. Any key stops the clock.")
        return f"{session.names[session.to_move]}: "

    def _tell_turn(self, client: Client, view: View) -> None:
        if view.phase() is Phase.TURN_START:
            self.show(client.board().own_cards())
        super()._tell_turn(client, view)

    def refuse(self, error: InputError) -> None:
        self.show([Text(as_sentence(str(error)))])

    def confirm(self, question: str, unattended: bool) -> bool:
        return is_yes(self._read(f"{question} Type yes or no: "))

    def finish(self, client: Client) -> None:
        super().finish(client)
        if not client.session.is_over:
            self._hide_from_all_but(client, None)
