"""The terminal's front at a hosted table. It is drawn again whenever anything happens."""

import math
import time
from collections import deque
from collections.abc import Sequence
from functools import partial

from prompt_toolkit.document import Document
from rich.text import Text

from golfcli.coach.review import Reviewer
from golfcli.display.screen import Lines, Screen
from golfcli.online import invitation
from golfcli.online.client.commands import IN_THE_LOBBY, is_chat
from golfcli.online.client.front import LiveFront
from golfcli.online.client.status import is_ready, lobby_status, waiting_status
from golfcli.online.client.visit import Visit
from golfcli.table import guidance
from golfcli.table.completion import next_words
from golfcli.table.fitting import Drawing
from golfcli.table.prompt import Choices, PromptInterruptedError
from golfcli.table.table import Table
from golfcli.table.terminal import TerminalFront

_TALK_ROWS = 3
_SECONDS_FOR_TALK = 30
# What a command showed stays until the game moves on, and at least this long.
_SECONDS_FOR_AN_ANSWER = 4


class LiveTerminalFront(TerminalFront, LiveFront):
    """`links` is given at the host's keyboard."""

    _toolbar_commands = " help  rules  say  quit"

    def __init__(self, screen: Screen, visit: Visit, links: invitation.Links | None) -> None:
        super().__init__(screen, pace=0)
        self._visit = visit
        self._links = links
        # Chat and notices, each with the time at which it came.
        self._talk: deque[tuple[float, Text]] = deque(maxlen=_TALK_ROWS)
        self._typed = Document()
        # The question that the half-typed line was to answer, if any.
        self._typed_for: str | None = None
        # The position and the time at which the last line was entered.
        self._answered_at, self._answered_when = "", 0.0

    def hear(self, said: Text) -> None:
        self._talk.append((time.monotonic(), said))

    def ask_in_lobby(self) -> str | None:
        screen, links = self.screen, self._links
        said = [Text(lobby_status(self._visit))]
        said += [Text("Type start to begin without them.")] if links else []
        page = invitation.lobby(screen, links, [*said, *self._recent_talk()], self._room)
        super()._draw([Drawing(page)], [], [])
        typed, self._typed_ahead = self._typed_ahead, None
        commands = sorted(IN_THE_LOBBY)
        return typed or self._read_live(
            "> ", lambda words: [] if words else commands, self._toolbar_commands, None
        )

    def show_review(self, table: Table, review: Reviewer) -> None:
        """A mistake is tried again in a game of its own, which the table must not interrupt."""
        TerminalFront(self.screen, pace=0).show_review(table, review)

    def leave_lobby(self) -> None:
        self.leave_screen()

    def _present(self, table: Table) -> str | None:
        visit, session = self._visit, self._visit.session
        assert session is not None
        if session.position != self._answered_at:
            self._hint = ()
            if time.monotonic() - self._answered_when > _SECONDS_FOR_AN_ANSWER:
                self._message = []
        if session.awaits_move or (session.is_between_holes and not is_ready(visit, session)):
            return super()._present(table)
        self._hide_secrets(table)
        if session.is_between_holes:
            self._draw_results(table)
        else:
            warning = guidance.last_turn_warning(session.onlooker, session.names)
            self._draw(self._drawings(table), self._news(table), [warning] if warning else [])
        return f"{waiting_status(visit, session).removesuffix('.')}> "

    def _draw(self, choices: Sequence[Drawing], news: Lines, guide: Lines) -> None:
        super()._draw(choices, news, [*self._talk_lines(), *guide])

    def _recent_talk(self) -> list[Text]:
        return [said for at, said in self._talk if time.monotonic() - at < _SECONDS_FOR_TALK]

    def _talk_lines(self) -> Lines:
        wrapped = [self.screen.wrapped(said, 2) for said in self._recent_talk()]
        # The latest is shown whole, however long.
        rows = max([_TALK_ROWS, *map(len, wrapped[-1:])])
        return [line for lines in wrapped for line in lines][-rows:]

    def _read(self, table: Table, message: str) -> str | None:
        session = table.session
        question = session.position if session.awaits_move else None
        return self._read_live(message, partial(next_words, table), self._toolbar(table), question)

    def _read_live(
        self, message: str, choices: Choices, toolbar: str, question: str | None
    ) -> str | None:
        visit, typed = self._visit, self._typed
        # Half a move would mean something else after the next question.
        if self._typed_for not in (None, question) and not is_chat(typed.text):
            typed = Document()
        self._typed, self._typed_for = Document(), question

        def with_clock() -> str:
            if visit.deadline is None:
                return message
            return f"[{max(0, math.ceil(visit.deadline - time.monotonic()))} s] {message}"

        try:
            line = self._prompt.read_unless(
                visit.line.has_message, with_clock, choices, toolbar, typed
            )
        except PromptInterruptedError as interruption:
            self._typed, (self._message, self._hint) = interruption.typed, self._drawn
            raise
        self._answered_at = visit.session.position if visit.session else ""
        self._answered_when = time.monotonic()
        return line
