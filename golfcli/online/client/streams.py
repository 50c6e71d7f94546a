"""The fronts that only add lines, at a hosted table."""

import sys
import threading
from collections.abc import Iterable, Iterator
from queue import SimpleQueue

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.errors import IllegalMoveError, InputError
from golfcli.online.client.commands import ANY_TIME, IN_THE_LOBBY, WHILE_WAITING
from golfcli.online.client.front import LiveFront
from golfcli.online.client.line import Line
from golfcli.online.client.status import lobby_status
from golfcli.online.client.visit import Visit
from golfcli.online.messages import TooLateError
from golfcli.table.prompt import PromptInterruptedError
from golfcli.table.registry import first_word, without_comment
from golfcli.table.streams import JsonFront, Narrator, ScriptFront, SpokenFront
from golfcli.table.table import Table


class Lookahead:
    """Reads one line ahead in a thread, so that nothing need block on the input."""

    def __init__(self, lines: Iterable[str], line: Line) -> None:
        # The next line once it has come: None at the end of input, or the error in reading it.
        self.waiting: list[str | Exception | None] = []
        self._wanted: SimpleQueue[None] = SimpleQueue()
        threading.Thread(target=self._read, args=(iter(lines), line), daemon=True).start()

    def _read(self, lines: Iterator[str], line: Line) -> None:
        while True:
            try:
                self.waiting.append(next(lines, None))
            except (InputError, OSError) as error:
                self.waiting.append(error)
            line.ring()
            self._wanted.get()

    def __iter__(self) -> Iterator[str]:
        """Take a line only when one is `waiting`."""
        while (item := self.waiting[0]) is not None:
            if isinstance(item, Exception):
                raise item
            self.waiting.clear()
            self._wanted.put(None)
            yield item


class _LiveNarrator(Narrator, LiveFront):
    _visit: Visit
    _input_ahead: Lookahead
    _lobby_told = ""

    def _tell_lobby(self) -> None:
        status = lobby_status(self._visit)
        if self._visit.players and status != self._lobby_told:
            self._lobby_told = status
            self.show([Text(status)])

    def _wait_for_news(self) -> PromptInterruptedError:
        sys.stdout.flush()
        self._visit.line.wait()
        return PromptInterruptedError()


class LiveScriptFront(ScriptFront, _LiveNarrator):
    """A move waits for its turn, and so do the lines after it. Other commands are run at once."""

    def __init__(self, screen: Screen, lines: Iterable[str], source: str, visit: Visit) -> None:
        self._visit, self._input_ahead = visit, Lookahead(lines, visit.line)
        super().__init__(screen, self._input_ahead, source)
        # The position whose question has had no answer, though the game may have left it.
        self._unanswered: str | None = None
        self._is_late = False

    def ask_in_lobby(self) -> str | None:
        self._tell_lobby()
        if self._opens_with(IN_THE_LOBBY):
            return self._next_line()
        raise self._wait_for_news()

    def ask(self, table: Table) -> str | None:
        session = table.session
        is_late = self._unanswered not in (None, session.position)
        if session.awaits_move and self._is_new_position(table):
            self._tell_situation(table)
            sys.stdout.flush()
        if self._opens_with(ANY_TIME if table.stand_ins else WHILE_WAITING):
            return self._next_line()
        waiting = self._input_ahead.waiting[:]
        awaits_rematch = any(self._visit.players[seat]["ready"] for seat in session.people)
        is_asked = session.awaits_move or (session.is_over and not awaits_rematch)
        if waiting and (is_asked or (is_late and waiting[0])):
            self._is_late, self._unanswered = is_late, None
            return self._next_line()
        if session.awaits_move:
            self._unanswered = self._unanswered or session.position
        raise self._wait_for_news()

    def _opens_with(self, commands: frozenset[str]) -> bool:
        """A blank line or a comment counts too."""
        line = next(iter(self._input_ahead.waiting), None)
        return isinstance(line, str) and first_word(without_comment(line))[0].lower() in {
            *commands,
            "",
        }

    def refuse(self, error: InputError) -> None:
        """Being overtaken by the clock is not a fault of the script's."""
        if isinstance(error, TooLateError) or (
            self._is_late and isinstance(error, IllegalMoveError)
        ):
            print(
                f"golf: warning: line {self._number} came too late, and was not played",
                file=sys.stderr,
            )
        else:
            super().refuse(error)


class LiveJsonFront(LiveScriptFront, JsonFront):
    """The messages that a script gets from `golf play --json`."""


class LiveSpokenFront(SpokenFront, _LiveNarrator):
    def __init__(self, screen: Screen, lines: Iterable[str], visit: Visit) -> None:
        super().__init__(screen)
        self._visit, self._input_ahead = visit, Lookahead(lines, visit.line)
        self._lines = iter(self._input_ahead)
        self._prompt_shown: object = None

    def ask_in_lobby(self) -> str | None:
        self._tell_lobby()
        return self._typed_meanwhile()

    def ask(self, table: Table) -> str | None:
        session = table.session
        question = session.position, session.to_move, session.awaits_move
        if question != self._prompt_shown and (session.awaits_move or session.is_over):
            self._prompt_shown = question
            try:
                print(self._present(table), end="", flush=True)
            except EOFError:
                print()
                return None
        line = self._typed_meanwhile()
        self._prompt_shown = None
        return line

    def _typed_meanwhile(self) -> str | None:
        if self._input_ahead.waiting:
            return next(self._lines, None)
        raise self._wait_for_news()

    def _input(self, message: str) -> str:
        print(message, end="", flush=True)
        while not self._input_ahead.waiting:
            self._visit.line.wait_for_ring()
        if (line := next(self._lines, None)) is None:
            raise EOFError
        return line
