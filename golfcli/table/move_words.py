"""The words for moves, and the moves that a line which opens with one stands for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from golfcli.engine.moves import PASS, Move, Verb, move_of
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.table import typed_moves
from golfcli.table.registry import first_word, nothing_more
from golfcli.words import listed, quoted

# It takes the mover's view, the players' names and the rest of the line. Its docstring is its help.
MoveReader = Callable[[View, Sequence[str], str], list[Move]]
_MADE_BY_A_NUMBER_ALONE = ("swap", "flip", "peek", "look", "trade", "snap", "give")


class MoveWord(NamedTuple):
    usage: str
    verbs: tuple[Verb, ...]
    read: MoveReader


MOVE_WORDS: dict[str, MoveWord] = {}


def legal_words(view: View) -> list[str]:
    legal = {move.verb for move in view.legal_moves()}
    return [name for name, word in MOVE_WORDS.items() if legal.intersection(word.verbs)]


def without_a_word(view: View, line: str) -> tuple[str, str]:
    """The word, and the rest of the line, that cards alone stand for: `3`, or `Bob 3`."""
    word = next((each for each in legal_words(view) if each in _MADE_BY_A_NUMBER_ALONE), None)
    if word is None:
        raise InputError("a number alone means nothing here. Type a move, such as 'take 3'.")
    must_lie_up = view.allowed(Verb.SWAP_UP) and not view.allowed(Verb.SWAP)
    return word, f"{line} up" if must_lie_up and line[-1].isdecimal() else line


def moves_in(view: View, names: Sequence[str], line: str) -> list[Move]:
    """For a prompt that takes moves and no other commands."""
    (typed, rest), legal = first_word(line), legal_words(view)
    words = [word for word in legal if word.startswith(typed.lower())]
    folded = tuple(map(str.casefold, names))
    if line[0].isdecimal() or (not words and line.casefold().startswith(folded)):
        word, rest = without_a_word(view, line)
    elif words or typed.lower() in MOVE_WORDS:
        word = words[0] if words else typed.lower()
    else:
        raise InputError(f"{quoted(line)} is not a move. You can {listed(legal, 'or')}.")
    return MOVE_WORDS[word].read(view, names, rest)


def _word(usage: str, *verbs: Verb) -> Callable[[MoveReader], MoveReader]:
    def register(read: MoveReader) -> MoveReader:
        MOVE_WORDS[usage.split()[0]] = MoveWord(usage, verbs, read)
        return read

    return register


def _cells(view: View, text: str, most: int, needed_by: str = "") -> list[int]:
    words = [word for word in re.split(r"[\s,]+", text) if word not in ("", "and", "card", "cards")]
    count = view.size(view.seat)
    for word in words:
        if not word.isdecimal() or not 1 <= int(word[:9]) <= count:
            raise InputError(f"there is no card {quoted(word)}: your cards are 1 to {count}")
    if len(words) > most:
        raise InputError("give only one card here" if most else "that move takes no number")
    if needed_by and not words:
        raise InputError(f"say which card, as in '{needed_by} 3'")
    return [int(word) - 1 for word in words]


def _on_cells(verb: Verb, cells: list[int]) -> list[Move]:
    return [move_of(verb, cell) for cell in cells]


def _swaps(view: View, text: str, needed_by: str = "", must_lie_up: bool = False) -> list[Move]:
    cell, is_up = re.subn(r"(?i)\s*(face[ -]?)?up?$", "", text)
    most = MAX_CELLS if view.procedure.swaps_many else 1
    cells = _cells(view, cell, most, needed_by or ("take" if is_up else ""))
    swap = Verb.SWAP_UP if is_up or must_lie_up else Verb.SWAP
    return _on_cells(Verb.WITH, cells[:-1]) + _on_cells(swap, cells[-1:])


@_word("draw", Verb.DRAW)
def _draw(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Draw the top card of the stock."""
    nothing_more("draw", rest)
    return [move_of(Verb.DRAW)]


@_word("take [N]", Verb.TAKE)
def _take(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Take the top discard, and with N swap it for that card."""
    must_lie_up = view.procedure.must_swap_up(is_drawn=False)
    return [move_of(Verb.TAKE), *_swaps(view, rest, must_lie_up=must_lie_up)]


@_word("swap N [up]", Verb.SWAP, Verb.SWAP_UP)
def _swap(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Swap the card in hand for card N. N alone does the same."""
    return _swaps(view, rest, "swap")


@_word("discard [N]", Verb.DISCARD)
def _discard(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Discard the drawn card, and with N flip that card."""
    return [move_of(Verb.DISCARD), *_on_cells(Verb.FLIP, _cells(view, rest, 1))]


@_word("flip N...", Verb.FLIP)
def _flip(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Turn up face-down cards. N alone does the same."""
    return _on_cells(Verb.FLIP, _cells(view, rest, MAX_CELLS, "flip"))


@_word("peek N...", Verb.PEEK)
def _peek(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Look privately at your opening cards."""
    return _on_cells(Verb.PEEK, _cells(view, rest, MAX_CELLS, "peek"))


@_word("knock", Verb.KNOCK)
def _knock(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Close the hole."""
    nothing_more("knock", rest)
    return [move_of(Verb.KNOCK)]


@_word("pass", Verb.PASS)
def _pass(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Go without the flip, knock, power, snap or gift on offer, or pass a turn."""
    nothing_more("pass", rest)
    return [PASS]


@_word("with N...", Verb.WITH)
def _with(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Mark cards as matching the one that you swap. 'swap 1 3' does both."""
    return _on_cells(Verb.WITH, _cells(view, rest, MAX_CELLS, "with"))


@_word("look [NAME] N", Verb.LOOK)
def _look(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Use a power to see a face-down card. pass lets a power go."""
    return typed_moves.looks(view, names, rest)


@_word("trade N NAME N", Verb.PICK, Verb.TRADE)
def _trade(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Use a power to exchange two cards."""
    return typed_moves.trade(view, names, rest)


@_word("pick [NAME] N", Verb.PICK)
def _pick(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Choose only the first card of a trade."""
    return [typed_moves.one_move(Verb.PICK, view, names, rest)]


@_word("snap [NAME] N", Verb.SNAP)
def _snap(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Throw a card that matches the discard. Enter passes."""
    return [typed_moves.one_move(Verb.SNAP, view, names, rest)]


@_word("give N", Verb.GIVE)
def _give(view: View, names: Sequence[str], rest: str) -> list[Move]:
    """Give one of your cards for the one that you snapped."""
    return _on_cells(Verb.GIVE, _cells(view, rest, 1, "give"))
