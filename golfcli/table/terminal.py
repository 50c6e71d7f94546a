"""The front for a terminal: the table is drawn afresh, on the alternate screen, for every move."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from golfcli.bots.background import BackgroundLearner
from golfcli.coach.review import Reviewer
from golfcli.display.cards import Size
from golfcli.display.scores import scorecard
from golfcli.display.screen import Lines, Screen
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.rulefile.reminders import reminders
from golfcli.table import guidance, keyboard, shared_snap
from golfcli.table.board import Board
from golfcli.table.browser import Browser, Host
from golfcli.table.completion import could_begin_a_line, next_words
from golfcli.table.fitting import Drawing, drawings, fitted, rows_of
from golfcli.table.journal import HoleResult
from golfcli.table.narration import game_result, hole_result, sighting
from golfcli.table.pacing import seconds_for_a_turn
from golfcli.table.practice import try_again
from golfcli.table.prompt import Prompt
from golfcli.table.signs import changed_places
from golfcli.table.streams import CLEAR_WITH_SCROLLBACK
from golfcli.table.table import Front, Table
from golfcli.words import as_sentence

# The prompt and the toolbar.
_PROMPT_LINES = 2


class TerminalFront(Front):
    """`pace` is the seconds for which each bot's turn is shown."""

    pauses = True
    has_keyboard = True
    _toolbar_commands = " help  rules  hint  undo  quit"

    def __init__(self, screen: Screen, pace: float) -> None:
        self.screen = screen
        self._pace = pace
        self._prompt = Prompt()
        self._message: Lines = []
        self._hint: Sequence[Lines] = ()
        self._drawn: tuple[Lines, Sequence[Lines]] = [], ()
        self._typed_ahead: str | None = None
        self._seat_at_keyboard: int | None = None
        self._is_on_alternate_screen = False
        self._result_shown: HoleResult | None = None
        # Both since a person was last asked.
        self._pauses_made = 0
        self._is_skipping = False

    @property
    def _room(self) -> int:
        return max(6, self.screen.console.height - _PROMPT_LINES)

    def show(self, lines: Lines) -> None:
        self._message += lines

    def show_page(self, lines: Lines) -> None:
        self._page(lines)

    def show_hint(self, forms: Sequence[Lines]) -> None:
        self._hint = forms

    def show_board(self, table: Table) -> None:
        """The table is about to be drawn anyway, so page it only if it cannot all fit."""
        if table.session.is_between_holes:
            self._result_shown = None
        elif min(map(len, table.board().sizes())) + len(self._guidance(table)) > self._room:
            self.show(table.board().whole())

    def show_review(self, table: Table, review: Reviewer) -> None:
        self.browse(review, table.learner, None if table.session.is_over else len(review.holes))

    def browse(
        self,
        review: Reviewer,
        learner: BackgroundLearner,
        latest_hole: int | None = None,
        has_next_game: bool = False,
    ) -> bool:
        """Whether the reader wants the next game."""
        host = Host(self.screen, self._clear, partial(try_again, self, learner))
        seat, result = self._seat_at_keyboard, self._result_shown
        wants_next = Browser(host, review, latest_hole, has_next_game).run()
        self._seat_at_keyboard, self._result_shown = seat, result
        return wants_next

    def refuse(self, error: InputError) -> None:
        self.show(self.screen.wrapped(Text(as_sentence(str(error)), "bold red")))

    def confirm(self, question: str, unattended: bool) -> bool:
        *before, last = self.screen.wrapped(question)
        self.screen.show(before)
        return self._prompt.confirm(last.plain.rstrip())

    def ask(self, table: Table) -> str | None:
        self._pauses_made, self._is_skipping = 0, False
        message = self._present(table)
        typed, self._typed_ahead = self._typed_ahead, None
        return message and (typed or self._read(table, message))

    def _read(self, table: Table, message: str) -> str | None:
        return self._prompt.read(message, partial(next_words, table), self._toolbar(table))

    def _present(self, table: Table) -> str | None:
        """Draw the table, and return the prompt. None if the person leaves instead."""
        session = table.session
        if session.is_between_holes:
            self._seat_at_keyboard = None
            self._draw_results(table)
            message = f"{table.between_holes_question()}> "
        elif table.snaps_together:
            self._hide_secrets(table)
            self._draw(self._drawings(table), self._news(table), self._guidance(table))
            message = f"{shared_snap.prompt(table)} (NAME N, pass)> "
        else:
            if not self._hand_over(table, session.to_move):
                return None
            view = table.mover()
            news = self._news(table)
            if table.guide:
                news = news[1 - view.players :]
            elif _is_new_to_the_game(view):
                news += self.screen.wrapped(guidance.aim(view))
            self._draw(self._drawings(table), news, self._guidance(table))
            message = f"{session.names[view.seat]} ({', '.join(guidance.open_moves(view))})> "
        return message

    def before_bot_moves(self, table: Table) -> None:
        """Show what the last turn did for a moment, before a bot's turn changes it."""
        session = table.session
        is_watched = any(seat not in table.stand_ins for seat in session.people)
        is_due = session.to_move in table.bots and session.onlooker.phase() is Phase.TURN_START
        if not (self._pace and is_watched and is_due) or self._is_skipping:
            return
        if keyboard.has_typed_ahead():
            self._is_skipping = True
            return
        self._hide_secrets(table)
        playing = Text(f"{session.names[session.to_move]} is playing. Any key skips.", "dim")
        self._show_fitted(self._drawings(table), self._news(table), [[]], [playing])
        seconds = seconds_for_a_turn(self._pace, len(table.bots))
        # The first pause shows only a person's own move.
        if key := keyboard.read_key(seconds if self._pauses_made else seconds / 2):
            self._is_skipping = True
            if could_begin_a_line(table, key.data) or keyboard.has_typed_ahead():
                keyboard.put_back(key)
        self._pauses_made += 1

    def confide(self, table: Table, seat: int, places: Sequence[int]) -> None:
        """It waits only if the next board will not show the cards."""
        session = table.session
        if not table.from_memory and table.viewer().seat == seat:
            return
        if not self._hand_over(table, seat):
            table.has_quit = True
            return
        view, names = session.views[seat], session.names
        board = Board(self.screen, view, names, table.from_memory, glimpsed=places)
        seen = Text(" ").join(sighting(self.screen, view, place, names) for place in places)
        self._draw(self._drawings(table, board), [], self.screen.wrapped(seen))
        table.has_quit |= not self._waits(f"{names[seat]}, press Enter to hide the cards> ")

    def finish(self, table: Table) -> None:
        self.leave_screen(table.session.has_secrets)
        if table.session.is_over:
            self.screen.show(next(self._results(table)))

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

    def _hide_secrets(self, table: Table) -> None:
        if table.session.has_secrets and self._seat_at_keyboard is not None:
            self._clear(with_scrollback=True)
        self._seat_at_keyboard = None

    def _hand_over(self, table: Table, seat: int) -> bool:
        """Hide everything until the next person has the keyboard. False if input ends first."""
        session = table.session
        if not session.has_secrets or self._seat_at_keyboard == seat:
            return True
        self._clear(with_scrollback=True)
        self._seat_at_keyboard = seat
        name = session.names[seat]
        self.screen.show(
            self.screen.wrapped(f"Pass the keyboard to {name}. Everyone else, look away.")
        )
        return self._waits(f"{name}, press Enter> ")

    def _waits(self, message: str) -> bool:
        """False if the answer is to leave."""
        return self.wait_for_enter(partial(self._prompt.read, message))

    def _drawings(self, table: Table, board: Board | None = None) -> list[Drawing]:
        session = table.session
        board = board or table.board(marked=changed_places(session.onlooker))
        notes = list(reminders(session.variant.rules))
        return list(drawings(self.screen, board, session.standings(), notes, self._room))

    def _draw(self, choices: Sequence[Drawing], news: Lines, guide: Lines) -> None:
        """A long message is paged first."""
        message, hint, self._message, self._hint = self._message, self._hint, [], ()
        spare = self._room - min(len(each.board) for each in choices) - len(guide) - 1
        if rows_of(self.screen, message) > max(3, spare):
            self._page(message)
            message = []
        self._drawn = message, hint
        self._show_fitted(choices, news, [[*message, *form] for form in hint] or [message], guide)

    def _show_fitted(
        self, choices: Sequence[Drawing], news: Lines, messages: Sequence[Lines], guide: Lines
    ) -> None:
        lines = fitted(self.screen, choices, news, messages, guide, self._room)
        # In one write, so that the screen does not flicker.
        with self.screen.console:
            self._clear()
            self.screen.show(lines)

    def _page(self, lines: Lines, following: str = "the table") -> None:
        """Anything typed at a page, but q, is kept as the next command."""
        size = self._room + 1
        for start in range(0, len(lines), size):
            self._clear()
            self.screen.show(lines[start : start + size])
            is_last = start + size >= len(lines)
            answer = self._prompt.read(
                f"Enter for {following}> " if is_last else f"Enter for more, q for {following}> "
            )
            if answer != "":
                self._typed_ahead = None if answer == "q" else answer
                return

    def _draw_results(self, table: Table) -> None:
        """Layouts that cannot share the screen with the scorecard are paged before it, once."""
        sizes, result = list(self._results(table)), table.session.result
        if all(len(each) > self._room for each in sizes):
            if result is not self._result_shown:
                self._page(self._result(table, Size.FULL), "the scorecard")
            sizes = [self._scorecard(table)]
        self._result_shown = result
        self._draw(list(map(Drawing, sizes)), [], [])

    def _result(self, table: Table, size: Size) -> Lines:
        return hole_result(self.screen, table.session.onlooker, table.session.result, size)

    def _scorecard(self, table: Table) -> Lines:
        session, standings = table.session, table.session.standings()
        lines = scorecard(self.screen, standings)
        if session.is_over and not table.is_practice:
            lines += game_result(self.screen, session.onlooker, standings, session.undos)
        return lines

    def _results(self, table: Table) -> Iterator[Lines]:
        card = [Text(), *self._scorecard(table)]
        yield [*self._news(table), *self._result(table, Size.FULL), *card]
        for size in Size.FULL, Size.NUMBERED, Size.FACES:
            yield [*self._result(table, size), *card]

    def _news(self, table: Table) -> Lines:
        """The last turn of each player."""
        told = map(table.tell, table.recent_turns())
        return [line for sentence in told for line in self.screen.wrapped(sentence, 2)]

    def _guidance(self, table: Table) -> Lines:
        session = table.session
        view = table.mover()
        if table.snaps_together:
            return self.screen.wrapped(shared_snap.instruction(table))
        said = [
            Text("Practice, which is not saved. quit goes back to the review." * table.is_practice),
            *table.advice(),
            guidance.last_turn_warning(view, session.names),
            guidance.instruction(self.screen, view, session.names, "Enter"),
        ]
        return [line for text in said if text for line in self.screen.wrapped(text)]

    def _toolbar(self, table: Table) -> str:
        session, width = table.session, self.screen.width - 1
        commands = self._toolbar_commands
        totals = zip(session.names, session.onlooker.scorecard.totals, strict=True)
        card = "  |  Game totals  " + ", ".join(f"{name}: {total}" for name, total in totals)
        # Totals that were cut short would mislead.
        bars = [commands + card, " help" + card, f"{commands}  scores"] if session.scores else []
        return set_cell_size(next((bar for bar in bars if cell_len(bar) <= width), commands), width)


def _is_new_to_the_game(view: View) -> bool:
    if view.hole_number() != 1:
        return False
    return not any(event.move and event.seat == view.seat for event in view.events())
