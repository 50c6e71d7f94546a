"""Fitting the table, and all that is said about it, onto one screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from golfcli.display.cards import Size
from golfcli.display.scores import scorecard
from golfcli.display.screen import Lines, Screen, side_by_side, widest
from golfcli.engine.standings import Standings
from golfcli.notation.drawn import PANEL_DIVIDERS
from golfcli.table.board import Board

_LEAST_PANEL_WIDTH, _MOST_PANEL_WIDTH = 30, 50
# The piles and a card in hand need this much.
_LEAST_BOARD_WIDTH = 46
_DIVIDER_WIDTH = 4
# Besides a line of news for each player. Room is kept even while it is not needed, so that the
# board does not change its size from move to move.
_ROWS_FOR_TALK = 4
# A heading, four moves, and a line about the rest.
_ROWS_FOR_A_HINT = 6


class Drawing(NamedTuple):
    """A board, and the reminders that go under it if there is room."""

    board: Lines
    reminders: Sequence[Text] = ()
    is_large: bool = False


def drawings(
    screen: Screen, board: Board, standings: Standings, reminders: list[str], room: int
) -> Iterator[Drawing]:
    """The most generous first: large cards, with the scorecard and reminders beside them."""
    panel_width = min(_MOST_PANEL_WIDTH, max(_LEAST_PANEL_WIDTH, screen.width // 3))
    board_width = screen.width - panel_width - _DIVIDER_WIDTH
    if board_width >= _LEAST_BOARD_WIDTH:
        narrow, aside = board.on(screen.narrowed(board_width)), screen.narrowed(panel_width)
        rows = room - 1 - len(standings.names) - _ROWS_FOR_TALK
        for size in Size.LARGE, Size.FULL:
            cards = narrow.cards(size)
            is_no_taller = size is Size.FULL and len(cards) == len(board.cards(size))
            if widest(cards) <= board_width and (len(cards) <= rows or is_no_taller):
                title = screen.wrapped(narrow.with_note(narrow.title(), size))
                panel = [*scorecard(aside, standings), Text()][: max(len(cards), rows)]
                # A reminder that does not fit beside the cards goes under them.
                rest = list(reminders)
                while rest and len(panel) + len(more := _cyan(aside, rest[:1], 2)) <= len(cards):
                    panel, rest = panel + more, rest[1:]
                both = _with_panel(screen, cards, panel, board_width)
                yield Drawing([*title, *both], _cyan(screen, rest), size is Size.LARGE)
    yield from (Drawing(each, _cyan(screen, reminders)) for each in board.sizes())


def _cyan(screen: Screen, sentences: list[str], indent: int = 0) -> Lines:
    return screen.wrapped(Text(" ".join(sentences), "cyan"), indent) if sentences else []


def _cut(lines: Sequence[Text], count: int) -> Lines:
    """The last line that is kept says that there is more."""
    kept = [line.copy() for line in lines[: max(0, count)]]
    if kept and len(lines) > count:
        more = " ... type rules"
        kept[-1].rstrip()
        while kept[-1].cell_len + len(more) > max(map(len, lines)) and " " in kept[-1].plain:
            kept[-1] = kept[-1][: kept[-1].plain.rindex(" ")]
        kept[-1].append(more, "dim")
    return kept


def beside(screen: Screen, left: Lines, right: Lines) -> Lines | None:
    """None if they are too wide. The first lines of `left` may run across both."""
    width = screen.width - widest(right) - _DIVIDER_WIDTH
    start = max((at + 1 for at, line in enumerate(left) if line.cell_len > width), default=0)
    if start + len(right) > len(left):
        return None
    return [*left[:start], *_with_panel(screen, left[start:], right, width)]


def _with_panel(screen: Screen, cards: Lines, panel: Lines, most_width: int) -> Lines:
    # In steps of 8, so that a heading that grows by a digit seldom moves the panel.
    width = min(most_width, max(_LEAST_BOARD_WIDTH, (widest(cards) + 11) // 8 * 8))
    divider = Text(screen.symbol(*PANEL_DIVIDERS), "dim")
    return side_by_side(cards, panel, width, divider)


def rows_of(screen: Screen, lines: Sequence[Text]) -> int:
    """A line that is to be copied whole is left for the terminal to wrap."""
    return sum(max(1, -(-line.cell_len // screen.width)) for line in lines)


def fitted(
    screen: Screen,
    choices: Sequence[Drawing],
    news: Lines,
    messages: Sequence[Lines],
    footer: Lines,
    room: int,
) -> tuple[Drawing, Lines]:
    """The largest board that leaves room for the rest, and the whole screen with it.

    `messages` has one message in ever shorter forms. Reminders are given up first, down to one
    line, then the size of the cards, and then the older news.
    """
    sizes = [rows_of(screen, each) for each in messages]
    wanted = next((size for size in sizes if size <= _ROWS_FOR_A_HINT), sizes[-1])
    news = news if wanted <= 2 else []
    room -= len(footer)
    fitting = (
        each
        for news_rows in (len(news), min(1, len(news)))
        for each in choices
        if len(each.board) + bool(each.reminders) + news_rows + wanted <= room
    )
    chosen = next(fitting, min(choices, key=lambda each: len(each.board)))
    board, reminders, _ = chosen
    room -= len(board)
    spare = room - min(1, len(news)) - bool(reminders)
    message = next((each for each in messages if rows_of(screen, each) <= spare), messages[-1])
    room -= rows_of(screen, message)
    if message and -len(footer) <= room < 0:
        # The prompt names the legal moves too, so a message may take the instruction's place.
        footer = footer[:room]
    news = news[max(0, len(news) - max(min(1, room), room - bool(reminders))) :]
    below = _cut(reminders, room - len(news))
    # A spare line goes under the prompt, for completions, before one goes here.
    gap = [Text()] * (len(below) + len(news) + 1 < room)
    return chosen, [*board, *below, *gap, *news, *message, *footer]
