"""The front for a terminal: the table is drawn afresh, on the alternate screen, for every move."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import set_cell_size
from rich.text import Text

from golfcli.display.cards import Size
from golfcli.display.scores import scorecard
from golfcli.display.screen import Lines, Screen
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import Verb
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.table import guidance, shared_snap
from golfcli.table.board import Board
from golfcli.table.commands import open_commands, resolve
from golfcli.table.journal import HoleResult
from golfcli.table.narration import game_result, hole_result, sighting
from golfcli.table.prompt import Prompt
from golfcli.table.streams import CLEAR_WITH_SCROLLBACK
from golfcli.table.table import Front, Table
from golfcli.table.typed_moves import typed_lines
from golfcli.words import as_sentence

# The prompt, the toolbar, and a line between them for completions.
_PROMPT_LINES = 3


class TerminalFront(Front):
    pauses = True
    has_keyboard = True

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._prompt = Prompt()
        self._message: Lines = []
        self._typed_ahead: str | None = None
        self._seat_at_keyboard: int | None = None
        self._is_on_alternate_screen = False
        self._result_shown: HoleResult | None = None

    @property
    def _room(self) -> int:
        return max(5, self.screen.console.height - _PROMPT_LINES)

    def show(self, lines: Lines) -> None:
        self._message += lines

    def show_board(self, table: Table) -> None:
        """The table is about to be drawn anyway, so page it only if it cannot all fit."""
        if table.session.is_between_holes:
            self._result_shown = None
        elif min(map(len, table.board().sizes())) + len(self._guidance(table)) > self._room + 1:
            self.show(table.board().whole())

    def refuse(self, error: InputError) -> None:
        self.show(self.screen.wrapped(Text(as_sentence(str(error)), "bold red")))

    def confirm(self, question: str, unattended: bool) -> bool:
        *before, last = self.screen.wrapped(question)
        self.screen.show(before)
        return self._prompt.confirm(last.plain.rstrip())

    def ask(self, table: Table) -> str | None:
        session = table.session
        if session.is_between_holes:
            self._seat_at_keyboard = None
            self._draw_results(table)
            message = "Enter for the next hole, or review> "
        elif table.snaps_together:
            self._hide_secrets(table)
            self._draw(table.board().sizes(), self._news(table), self._guidance(table))
            message = f"{shared_snap.prompt(table)} (NAME N, pass)> "
        else:
            if not self._hand_over(table, session.to_move):
                return None
            view = table.mover()
            news = self._news(table)
            if _is_new_to_the_game(view):
                news += self.screen.wrapped(guidance.aim(view))
            self._draw(table.board().sizes(), news, self._guidance(table))
            message = f"{session.names[view.seat]} ({', '.join(guidance.open_moves(view))})> "
        typed, self._typed_ahead = self._typed_ahead, None
        return typed or self._prompt.read(
            message, lambda words: _choices(table, words), self._toolbar(table)
        )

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
        self._draw(board.sizes(), [], self.screen.wrapped(seen))
        table.has_quit |= not self._waits(f"{names[seat]}, press Enter to hide the cards> ")

    def finish(self, table: Table) -> None:
        session = table.session
        if self._is_on_alternate_screen:
            self._clear(session.has_secrets)
            self.screen.console.set_alt_screen(False)
        if session.is_over:
            self.screen.show(next(self._results(table)))
            self.screen.show(
                game_result(self.screen, session.onlooker, session.standings(), session.undos)
            )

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
        answer = self._prompt.read(message)
        return answer is not None and answer.strip().lower() not in ("q", "quit")

    def _draw(self, boards: Iterable[Lines], news: Lines, guide: Lines) -> None:
        """Draw the largest board that leaves room for the rest. A long message is paged."""
        sizes, message, self._message = list(boards), self._message, []
        smallest = min(sizes, key=len)
        if self._rows(message) > max(3, self._room - len(smallest) - len(guide)):
            self._page(message)
            message = []
        if self._rows(message) > 2:
            news = []
        room = self._room - len(guide) - self._rows(message)
        # The line for completions is given up before the cards shrink.
        fitting = (
            each for spare in (len(news), 1) for each in sizes if len(each) + spare <= room + 1
        )
        board = next(fitting, smallest)
        news = news[max(0, len(news) - (room + 1 - len(board))) :]
        gap = [Text()] if len(board) + len(news) < room else []
        self._clear()
        self.screen.show([*board, *gap, *news, *message, *guide])

    def _rows(self, lines: Lines) -> int:
        """A line that is to be copied whole is left for the terminal to wrap."""
        return sum(max(1, -(-line.cell_len // self.screen.width)) for line in lines)

    def _page(self, lines: Lines, following: str = "the table") -> None:
        """Anything typed at a page, but q, is kept as the next command."""
        size = self._room + 2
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
        sizes, result = list(self._results(table)), table.session.results[-1]
        if all(len(each) > self._room + 1 for each in sizes):
            if result is not self._result_shown:
                self._page(self._result(table, Size.FULL), "the scorecard")
            sizes = [scorecard(self.screen, table.session.standings())]
        self._result_shown = result
        self._draw(sizes, [], [])

    def _result(self, table: Table, size: Size) -> Lines:
        return hole_result(self.screen, table.session.onlooker, table.session.results[-1], size)

    def _results(self, table: Table) -> Iterator[Lines]:
        card = [Text(), *scorecard(self.screen, table.session.standings())]
        yield [*self._news(table), *self._result(table, Size.FULL), *card]
        for size in Size:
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
            guidance.last_turn_warning(view, session.names),
            guidance.instruction(self.screen, view, session.names, "Enter"),
        ]
        return [line for text in said if text for line in self.screen.wrapped(text)]

    def _toolbar(self, table: Table) -> str:
        session = table.session
        totals = zip(session.names, session.onlooker.scorecard.totals, strict=True)
        commands = " help  rules  hint  undo  quit"
        standings = "  |  " + ", ".join(f"{name}: {total}" for name, total in totals)
        return set_cell_size(commands + standings * bool(session.results), self.screen.width - 1)


def _is_new_to_the_game(view: View) -> bool:
    if view.hole_number() != 1:
        return False
    return not any(event.move and event.seat == view.seat for event in view.events())


def _choices(table: Table, words: list[str]) -> list[str]:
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
