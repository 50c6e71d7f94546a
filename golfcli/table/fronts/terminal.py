"""The front for a terminal: the table is drawn afresh, on the alternate screen, for every move."""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from prompt_toolkit.document import Document
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.coach.review import Reviewer
from golfcli.display.cards import Size
from golfcli.display.line_editor import LineEditor
from golfcli.display.scores import named
from golfcli.display.screen import Lines, Screen
from golfcli.engine.phases import Phase
from golfcli.errors import InputError, PromptInterruptedError
from golfcli.progress import Reporter
from golfcli.rulefile.reminders import reminders
from golfcli.table import prompts
from golfcli.table.board import Board, changed_places
from golfcli.table.client import Client
from golfcli.table.commands import offered_commands
from golfcli.table.fronts import keyboard
from golfcli.table.fronts.base import CLEAR_WITH_SCROLLBACK, Front
from golfcli.table.fronts.review_browser import ReviewBrowser
from golfcli.table.fronts.screen_space import Drawing, beside, drawings, fitted, rows_of
from golfcli.table.hole_result import game_result, hole_result, next_challenge, running_card
from golfcli.table.journal import PlayedTurn, recent_turns
from golfcli.table.narration import seconds_for_a_turn, sighting
from golfcli.table.parsing import is_chat, next_words
from golfcli.words import as_sentence, is_yes

# The prompt and the toolbar.
_PROMPT_LINES = 2
_TALK_ROWS = 3
_SECONDS_FOR_TALK = 30
# What a command showed stays until the game moves on, and at least this long.
_SECONDS_FOR_AN_ANSWER = 4
_TOOLBAR = ("help", "rules", "hint", "undo", "say", "quit")


class _Interrupted(NamedTuple):
    """What was on the screen when a message from the host made it redraw."""

    message: Lines
    hint: Sequence[Lines]
    typed: Document
    position: str
    was_asked: bool


class TerminalFront(Front):
    """`pace` is the seconds for which each bot's turn is shown."""

    pauses = True
    has_keyboard = True

    def __init__(self, screen: Screen, reporter: Reporter, pace: float) -> None:
        super().__init__(screen, reporter)
        self._pace = pace
        self._editor = LineEditor(keeps_history=True)
        # What commands have shown since the last drawing, and what that drawing had.
        self._message: Lines = []
        self._hint: Sequence[Lines] = ()
        self._drawn: tuple[Lines, Sequence[Lines]] = [], ()
        self._interrupted: _Interrupted | None = None
        # Chat, notices and warnings, each with the time at which it came.
        self._talk: deque[tuple[float, Text]] = deque(maxlen=_TALK_ROWS)
        self._answered_at = 0.0
        self._typed_ahead: str | None = None
        self._seat_at_keyboard: int | None = None
        self._is_on_alternate_screen = False
        self._has_large_cards = False
        self._result_paged: str | None = None
        # Both since a person was last asked.
        self._pauses_made = 0
        self._is_skipping = False

    @property
    def _room(self) -> int:
        return max(6, self.screen.console.height - _PROMPT_LINES)

    # What the commands call

    def show(self, lines: Lines) -> None:
        self._message += lines

    def hear(self, said: Text) -> None:
        self._talk.append((time.monotonic(), said))

    def warn(self, text: str) -> None:
        # On stderr it would be wiped before it could be read.
        self.hear(Text(f"Warning: {text}", "bold red"))

    def refuse(self, error: InputError) -> None:
        self.show(self.screen.wrapped(Text(as_sentence(str(error)), "bold red")))

    def confirm(self, question: str, unattended: bool) -> bool:
        *before, last = self.screen.wrapped(f"{question} [y/N]")
        self.screen.show(before)
        return is_yes(self._editor.read(f"{last.plain} "))

    def show_hint(self, forms: Sequence[Lines]) -> None:
        self._hint = forms

    def show_board(self, client: Client) -> None:
        """The table is about to be drawn anyway, so page it only if it cannot all fit."""
        if client.session.is_between_holes:
            self._result_paged = None
        elif min(map(len, client.board().sizes())) + len(self._instruction(client)) > self._room:
            self.show(client.board().whole())

    def show_review(self, client: Client, review: Reviewer) -> None:
        self.browse(review, client.learner, None if client.session.is_over else len(review.holes))

    def browse(
        self,
        review: Reviewer,
        learner: BackgroundLearner,
        latest_hole: int | None = None,
        has_next_game: bool = False,
    ) -> bool:
        """Whether the reader wants the next game."""
        # A mistake is tried again on this front, in a game of its own.
        before = self._seat_at_keyboard, self._result_paged
        browser = ReviewBrowser(self, self._clear, learner, review, latest_hole, has_next_game)
        wants_next = browser.run()
        self._seat_at_keyboard, self._result_paged = before
        return wants_next

    def show_page(self, lines: Lines, following: str = "the table") -> None:
        """Anything typed at a page, but q, is kept as the next command."""
        size = self._room + 1
        for start in range(0, len(lines), size):
            self._clear()
            self.screen.show(lines[start : start + size])
            is_last = start + size >= len(lines)
            answer = self._editor.read(
                f"Enter for {following}> " if is_last else f"Enter for more, q for {following}> "
            )
            if answer != "":
                self._typed_ahead = None if answer == "q" else answer
                return

    def show_privately(self, client: Client, seat: int, places: Sequence[int]) -> None:
        """It waits only if the next board will not show the cards."""
        session, from_memory = client.session, client.options.from_memory
        if not from_memory and client.viewer().seat == seat:
            return
        if not self._hand_over(client, seat):
            client.has_quit = True
            return
        view, names = session.views[seat], session.names
        board = Board(self.screen, view, names, from_memory, glimpsed=places)
        seen = Text(" ").join(sighting(self.screen, view, place, names) for place in places)
        self._draw(self._drawings(client, board), [], self.screen.wrapped(seen))
        client.has_quit |= not self._waits(f"{names[seat]}, press Enter to hide the cards> ")

    def before_bot_moves(self, client: Client) -> None:
        """Show what the last turn did for a moment, before a bot's turn changes it."""
        session = client.session
        is_watched = any(
            seat not in client.on_auto for seat in session.people_in_play or session.people
        )
        is_due = session.to_move in session.bots and session.onlooker.phase() is Phase.TURN_START
        if not (self._pace and is_watched and is_due) or self._is_skipping:
            return
        if keyboard.has_typed_ahead():
            self._is_skipping = True
            return
        self._hide_secrets(client)
        playing = Text(f"{session.names[session.to_move]} is playing. Any key skips.", "dim")
        self._show_fitted(self._drawings(client), self._news(client), [[]], [playing])
        seconds = seconds_for_a_turn(self._pace, len(session.bots))
        # The first pause shows only a person's own move.
        if key := keyboard.read_key(seconds if self._pauses_made else seconds / 2):
            self._is_skipping = True
            initials = {command.name[0] for command in offered_commands(client)}
            if key.data.lower() in initials or keyboard.has_typed_ahead():
                keyboard.put_back(key)
        self._pauses_made += 1

    def finish(self, client: Client) -> None:
        self.leave_screen(client.session.has_secrets)
        self._interrupted = self._seat_at_keyboard = self._result_paged = None
        if client.session.is_over:
            self._talk.clear()
            result = self._result(client, Size.FULL)
            self.screen.show([*self._news(client), *result, Text(), *self._scorecard(client)])

    # Asking for a line

    def ask(self, client: Client) -> str | None:
        session = client.session
        self._pauses_made, self._is_skipping = 0, False
        begun = self._restore(client)
        if (prompt := self._present(client)) is None:
            return None
        line, self._typed_ahead = self._typed_ahead, None

        def with_clock() -> str:
            seconds = client.seconds_left()
            return prompt if seconds is None else f"[{math.ceil(seconds)} s] {prompt}"

        try:
            line = line or self._editor.read(
                with_clock,
                partial(next_words, client),
                self._toolbar(client),
                begun,
                client.is_interrupted if session.is_hosted or client.countdown_ends else None,
                on_key=client.hold_countdown,
            )
        except PromptInterruptedError:
            typed, was_asked = self._editor.typed, session.awaits_move
            self._interrupted = _Interrupted(*self._drawn, typed, session.position, was_asked)
            raise
        self._answered_at = time.monotonic()
        return line

    def _restore(self, client: Client) -> Document:
        """Put back what an interruption took off the screen, and return the half-typed line."""
        before, self._interrupted = self._interrupted, None
        if before is None:
            return Document()
        has_moved_on = before.position != client.session.position
        is_fresh = time.monotonic() - self._answered_at < _SECONDS_FOR_AN_ANSWER
        if not has_moved_on:
            self._message, self._hint = before.message + self._message, before.hint
        elif is_fresh and not client.session.has_secrets:
            self._message = before.message + self._message
        # Half a move would mean something else at the next question.
        is_stale = before.was_asked and (has_moved_on or not client.session.awaits_move)
        return Document() if is_stale and not is_chat(before.typed.text) else before.typed

    def _present(self, client: Client) -> str | None:
        """Draw the screen, and return the prompt. None if the person leaves instead."""
        session = client.session
        if not session.has_begun:
            said = [Text(session.waiting_status())]
            page = session.host.lobby(self.screen, said, self._room) if session.host else None
            self._draw([Drawing(page or self.screen.wrapped(said[0], 2))], [], [])
            return "> "
        if session.is_between_holes:
            self._seat_at_keyboard = None
            self._draw_results(client)
            return f"{prompts.after_a_hole(session, client.options.is_practice)}> "
        if client.snaps_together or not session.awaits_move:
            self._hide_secrets(client)
        elif not self._hand_over(client, session.to_move):
            return None
        self._draw(self._drawings(client), self._news(client), self._instruction(client))
        if not session.awaits_move:
            return f"{session.waiting_status().removesuffix('.')}> "
        moves = ", ".join(prompts.legal_commands(client.mover()))
        others = client.snappers()[1:] if client.snaps_together else []
        by_name = "; NAME N" if others[1:] else "".join(f"; {session.names[n]} N" for n in others)
        return f"{session.names[session.to_move]} ({moves}{by_name})> "

    def _toolbar(self, client: Client) -> str:
        session, width = client.session, self.screen.width - 1
        offered = [each.name for each in offered_commands(client)]
        names = [name for name in _TOOLBAR if name != "hint" or session.allows_hints]
        commands = " " + "  ".join(name for name in names if name in offered)
        if client.countdown_ends:
            commands = " Any key stops the clock"
        if not session.holes_played:
            return set_cell_size(commands, width)
        standings = session.standings
        card = "  |  Game totals  " + ", ".join(
            f"{named(standings, seats)}: {standings.totals[seats[0]]}"
            for seats, _ in standings.sides
        )
        # Totals that were cut short would mislead.
        bars = [commands + card, " help" + card, f"{commands}  scores"]
        return set_cell_size(next((bar for bar in bars if cell_len(bar) <= width), commands), width)

    # Keeping people's cards from each other

    def _hide_secrets(self, client: Client) -> None:
        if client.session.has_secrets and self._seat_at_keyboard is not None:
            self._clear(with_scrollback=True)
        self._seat_at_keyboard = None

    def _hand_over(self, client: Client, seat: int) -> bool:
        """Show only what is public until the next person has the keyboard. False if they leave."""
        session = client.session
        if not session.has_secrets or self._seat_at_keyboard == seat:
            return True
        self._clear(with_scrollback=True)
        self._seat_at_keyboard = seat
        name, public = session.names[seat], session.onlooker
        board = client.board(public, changed_places(public))
        said = Text(f"Pass the keyboard to {name}. Everyone else, look away.", "bold")
        news = self._news(client, recent_turns(public))
        self._draw(self._drawings(client, board), news, self.screen.wrapped(said))
        return self._waits(f"{name}, press Enter> ")

    def _waits(self, message: str) -> bool:
        return self.wait_for_enter(partial(self._editor.read, message))

    # Drawing

    def leave_screen(self, with_scrollback: bool = False) -> None:
        if self._is_on_alternate_screen:
            self._clear(with_scrollback)
            self.screen.console.set_alt_screen(False)
        self._is_on_alternate_screen = False

    def _clear(self, with_scrollback: bool = False) -> None:
        console = self.screen.console
        if not self._is_on_alternate_screen:
            self._is_on_alternate_screen = True
            console.set_alt_screen(True)
        if with_scrollback:
            console.file.write(CLEAR_WITH_SCROLLBACK)
        console.clear()

    def _drawings(self, client: Client, board: Board | None = None) -> list[Drawing]:
        session = client.session
        board = board or client.board(marked=changed_places(session.onlooker))
        notes = list(reminders(session.variant.rules))
        return list(drawings(self.screen, board, session.standings, notes, self._room))

    def _draw(self, choices: Sequence[Drawing], news: Lines, instruction: Lines) -> None:
        """A long message is paged first."""
        message, hint, self._message, self._hint = self._message, self._hint, [], ()
        footer = [*self._recent_talk(), *instruction]
        spare = self._room - min(len(each.board) for each in choices) - len(footer) - 1
        if rows_of(self.screen, message) > max(3, spare):
            self.show_page(message)
            message = []
        self._drawn = message, hint
        self._show_fitted(choices, news, [[*message, *form] for form in hint] or [message], footer)

    def _show_fitted(
        self, choices: Sequence[Drawing], news: Lines, messages: Sequence[Lines], footer: Lines
    ) -> None:
        drawing, lines = fitted(self.screen, choices, news, messages, footer, self._room)
        self._has_large_cards = drawing.is_large
        # In one write, so that the screen does not flicker.
        with self.screen.console:
            self._clear()
            self.screen.show(lines)

    def _recent_talk(self) -> Lines:
        recent = [said for at, said in self._talk if time.monotonic() - at < _SECONDS_FOR_TALK]
        wrapped = [self.screen.wrapped(said, 2) for said in recent]
        # The latest is shown whole, however long.
        rows = max([_TALK_ROWS, *map(len, wrapped[-1:])])
        return [line for lines in wrapped for line in lines][-rows:]

    def _news(self, client: Client, turns: Sequence[PlayedTurn] | None = None) -> Lines:
        """The last turn of each player."""
        turns = recent_turns(client.narrated_view()) if turns is None else turns
        return [line for turn in turns for line in self.screen.wrapped(client.tell(turn), 2)]

    def _instruction(self, client: Client) -> Lines:
        session, view = client.session, client.mover()
        said = [prompts.last_turn_warning(session.onlooker, session.names)]
        if client.snaps_together:
            said.append(prompts.shared_snap(self.screen, session, client.options.from_memory))
        elif session.awaits_move:
            notes = client.advice() if client.guide else [prompts.aim(view)]
            if client.options.is_practice:
                notes = [Text("Practice, which is not saved. quit goes back to the review.")]
            said = [
                *notes,
                *said,
                prompts.typed_instruction(self.screen, view, session.names, True),
            ]
        return [line for text in said if text for line in self.screen.wrapped(text)]

    def _draw_results(self, client: Client) -> None:
        """Layouts that cannot share the screen with the scorecard are paged before it, once."""
        choices, position = list(self._results(client)), client.session.position
        if all(len(each.board) > self._room for each in choices):
            if position != self._result_paged:
                self.show_page(self._result(client, Size.FULL), "the scorecard")
            choices = [Drawing(self._scorecard(client))]
        self._result_paged = position
        # The last turns are told only if the cards need not shrink for them.
        rows = next((len(each.board) for each in choices if len(each.board) <= self._room), 0)
        news = self._news(client)
        self._draw(choices, news if rows + len(news) < self._room else [], [])

    def _results(self, client: Client) -> Iterator[Drawing]:
        """The cards stay as large as they were in play, if they can."""
        card = self._scorecard(client)
        for size in list(Size)[0 if self._has_large_cards else 1 :]:
            result, is_large = self._result(client, size), size is Size.LARGE
            yield Drawing([*result, Text(), *card], is_large=is_large)
            if together := beside(self.screen, result, card):
                yield Drawing(together, is_large=is_large)

    def _result(self, client: Client, size: Size) -> Lines:
        return hole_result(self.screen, client.session.onlooker, client.session.result, size)

    def _scorecard(self, client: Client) -> Lines:
        session, standings = client.session, client.session.standings
        lines = running_card(self.screen, standings)
        if session.is_over and not client.options.is_practice:
            lines += game_result(self.screen, session.onlooker, standings, session.undos)
            lines += next_challenge(self.screen, standings, session.bots)
        return lines
