"""One line of typed text as cards: its name, if it has one, and its rows."""

import re
from functools import lru_cache
from typing import Final

from golfcli.engine.cards import HIDDEN_NAME
from golfcli.notation.cards import (
    RANK_BY_WORD,
    SUIT_BY_WORD,
    plain_text,
    read_card,
    read_phrase,
)
from golfcli.notation.tables import split_fields
from golfcli.words import nearest, quoted, suggestion

_CARD_WORDS: Final = [*RANK_BY_WORD, *SUIT_BY_WORD, "joker", "hidden", "minus"]
_LETTERS: Final = {word: set(word) for word in _CARD_WORDS}
_FILLERS: Final = frozenset(
    "the and & plus then i my have has had got is are was were cards hand private matched".split()  # noqa: SIM905
)
_SHORT_WORDS: Final = frozenset("an at by in is it me my no of on or to up us vs we".split())  # noqa: SIM905
_EMPTY_BRACKETS: Final = re.compile(r"\[\s*\]")
_BETWEEN_LISTS: Final = re.compile(r"\]\s*,\s*\[(?=[^\]]*,)")
_STOP_OR_BOLD: Final = re.compile(r"[\])]\.$|(?<=\w)\*\*|\*\*(?=\w)")
_BRACKETS_AND_QUOTES: Final = str.maketrans(dict.fromkeys("[](){}\"'`", " "))
_GLUED: Final = re.compile(r"[\U0001f0a0-\U0001f0df]|(?:10|[2-9atjqk])[shdc♠-♧]", re.IGNORECASE)
_HYPHENATED: Final = re.compile(r"(?<=[a-z]{2})[-_](?=[a-z]{2})", re.IGNORECASE)
_BETWEEN_CARDS: Final = re.compile(r"(?<=[^-+])-(?=.)")
_IN_PARENTHESES: Final = re.compile(r"\( *[0-9]+ *\)")
_A_CARD_WORD: Final = re.compile(rf"(?<![a-z])(?:{'|'.join(_CARD_WORDS)})(?![a-z])")
_SUIT_SYMBOL: Final = re.compile("[♠-♧❤]")


class NotCardsError(Exception):
    """The text is not a list of cards. It may still be a name or a title."""


class EmptyCellError(NotCardsError):
    pass


class Cells:
    """The cards of a line, by row. `indent` and `padding` count empty fields before and after."""

    def __init__(self, rows: list[list[str]], delimiter: str = "") -> None:
        self.rows: Final = rows
        self.delimiter: Final = delimiter
        self.indent = 0
        self.padding = 0

    def count(self) -> int:
        total = 0
        for row in self.rows:
            total += len(row)
        return total


def read_any_cells(text: str) -> Cells:
    """The cards of a line, or `NotCardsError` with the first thing that is not one."""
    text = with_lists_as_rows(plain_text(text))
    if "(" in text and (found := _IN_PARENTHESES.search(text)):
        raise NotCardsError(
            f"{quoted(found[0])} could be a negative number. Write it without brackets."
        )
    delimiter, fields = split_fields(text)
    filled = [index for index, field in enumerate(fields) if _is_filled(field)]
    if not filled:
        return Cells([], delimiter)
    if filled[-1] - filled[0] >= len(filled):
        gap = next(index for index in range(filled[0], filled[-1]) if index not in filled)
        raise EmptyCellError(f"field {gap + 1} is empty. Write ? for a face-down card.")
    spelled = is_spelled(text)
    cells = Cells(_rows([fields[index] for index in filled], spelled), delimiter)
    cells.indent = filled[0]
    cells.padding = len(fields) - 1 - filled[-1]
    return cells


def apparent_widths(text: str) -> list[int]:
    """How many cards were probably meant in each row of a line that cannot be read."""
    widths: list[int] = []
    for row in with_lists_as_rows(text).split("/"):
        fields = [field for field in split_fields(row)[1] if field.strip()]
        words = re.sub(r"(?i)\s+of\s+", "", row).split()
        widths.append(max(len(fields), len([word for word in words if word not in "|,;"])))
    return widths


def with_lists_as_rows(text: str) -> str:
    if "]" not in text:
        return text
    return _BETWEEN_LISTS.sub("/", _EMPTY_BRACKETS.sub(f" {HIDDEN_NAME} ", text))


def is_spelled(text: str) -> bool:
    """Whether cards are written in words, so that "a" may be the article."""
    return _A_CARD_WORD.search(text.lower()) is not None


# In a stream the same fields, words and phrases come again and again, so each is read once.
@lru_cache(maxsize=4096)
def _rows_in(field: str, spelled: bool) -> list[list[str]]:
    """The result is shared, so copy a row before changing it."""
    return [_field(part, spelled) for part in field.strip().replace("\n", "/").split("/")]


def _rows(fields: list[str], spelled: bool) -> list[list[str]]:
    """Fields are cells, unless each holds several cards: then they are rows."""
    parts = [_rows_in(field, spelled) for field in fields]
    if all(len(field) == 1 and len(field[0]) > 1 for field in parts):
        return [field[0].copy() for field in parts]
    rows: list[list[str]] = [[]]
    for field in parts:
        rows[-1].extend(field[0])
        for row in field[1:]:
            rows.append(row.copy())
    if len(rows) > 2 and all(len(row) == 1 for row in rows):
        return [[row[0] for row in rows]]
    return [row for row in rows if row]


def _field(text: str, spelled: bool) -> list[str]:
    pieces = text.strip(" ,;").replace(";", ",").split(",")
    if len(pieces) > 1 and not all(piece.strip() for piece in pieces):
        raise EmptyCellError("a cell is empty. Write ? for a face-down card.")
    return [card for piece in pieces for card in _cards(_words(piece), spelled)]


def _is_filled(field: str) -> bool:
    return field[-1:].isalnum() or bool(_undressed(field).strip())


def _undressed(text: str) -> str:
    if "." in text or "*" in text:
        text = _STOP_OR_BOLD.sub(" ", text)
    return text.translate(_BRACKETS_AND_QUOTES)


def _words(text: str) -> list[str]:
    text = _undressed(text)
    if "-" in text or "_" in text:
        # Among cards parted by spaces, 3-2 is more likely a slip for 3 -2.
        joined = [_BETWEEN_CARDS.split(word) for word in text.split()]
        if all(len(cards) > 1 and all(map(read_card, cards)) for cards in joined):
            return [card for cards in joined for card in cards]
        text = _HYPHENATED.sub(" ", text)
    return [each for word in text.split() for each in _unglued(word)]


@lru_cache(maxsize=4096)
def _unglued(word: str) -> list[str]:
    if len(word) > 1 and word.strip("."):
        word = word.rstrip(".!") or word
    glued = _GLUED.findall(word)
    return glued if "".join(glued) == word else [word]


def _cards(words: list[str], spelled: bool) -> list[str]:
    cards: list[str] = []
    index = 0
    while index < len(words):
        if words[index].lower() in _FILLERS or (spelled and _is_article(words, index)):
            index += 1
            continue
        card = read_card(words[index])
        if card is not None and (index + 1 == len(words) or read_card(words[index + 1])):
            cards.append(card)
            index += 1
        else:
            card, length = _phrase(*words[index : index + 3])
            cards.append(card)
            index += length
    return cards


@lru_cache(maxsize=4096)
def _phrase(*words: str) -> tuple[str, int]:
    """The card that these words begin with, and how many of them it takes."""
    phrase = read_phrase(list(words), 0)
    if phrase is None:
        raise NotCardsError(why_not_a_card(words[1 if words[0] == "of" and words[1:] else 0]))
    return phrase


def _is_article(words: list[str], index: int) -> bool:
    """Whether "a" is the word, as in "a 3 of clubs" or "a queen", and not an ace."""
    word = words[index]
    if len(word) > 2 or word.lower() not in ("a", "an") or index + 1 == len(words):
        return False
    following = [each.lower() for each in words[index + 1 : index + 3]]
    is_spelled = following[0] in RANK_BY_WORD or following[0] == "joker"
    ends_a_phrase = following[1:2] in ([], ["of"], ["and"])
    if word == "A":
        return index == 0 and ends_a_phrase and (is_spelled or following[1:2] == ["of"])
    return word.lower() == "an" or is_spelled or (following[0].isdigit() and ends_a_phrase)


@lru_cache(maxsize=1024)  # in a stream, the same names fail to be cards again and again
def why_not_a_card(word: str) -> str:
    if re.fullmatch(r"(x|0|1|11)[shdc♠-♧]?|[shdc♠-♧](x|0|1|11)", word.lower()):
        return ambiguous_card(word)
    hint = suggestion(word, _card_words_near(word)) if len(word) > 2 else ""
    return (
        f"{quoted(word)} is not a card.{hint or ' Write cards like QH, 10, ace of clubs, JK or ?.'}"
    )


def ambiguous_card(word: str) -> str:
    meanings = {
        "X": "10 for a ten, JK for a joker or ? for a face-down card",
        "0": "10 for a ten, K for a king or JK for a joker",
        "1": "A for an ace or 10 for a ten",
        "11": "J for a jack or A for an ace",
    }
    rank = word.upper().strip("SHDC♠♡♢♣♤♥♦♧")
    return f"{quoted(word)} could mean several cards. Write {meanings[rank]}."


@lru_cache(maxsize=4096)
def is_like_a_card(word: str) -> bool:
    """Whether a word is a card, or probably a slip for one."""
    if read_card(word) or _SUIT_SYMBOL.search(word):
        return True
    if len(word) <= 3 and (len(word) == 1 or not word.isalpha()):
        return word.isascii()
    if len(word) == 2:
        return word.isascii() and not word.istitle() and word.lower() not in _SHORT_WORDS
    return nearest(word, _card_words_near(word), cutoff=0.74) is not None


def _card_words_near(word: str) -> list[str]:
    """Those with nearly the same letters. Comparing prose with all the others would be slow."""
    letters = set(word.lower())
    return [each for each, own in _LETTERS.items() if len(letters ^ own) <= 3]
