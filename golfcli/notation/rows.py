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
_DRESSING: Final = re.compile(r"[\])]\.$|[\[\](){}\"'`]|(?<=\w)\*\*|\*\*(?=\w)")
_GLUED: Final = re.compile(r"[\U0001f0a0-\U0001f0df]|(?:10|[2-9atjqk])[shdc♠-♧]", re.IGNORECASE)
_HYPHENATED: Final = re.compile(r"(?<=[a-z]{2})[-_](?=[a-z]{2})", re.IGNORECASE)
_BETWEEN_CARDS: Final = re.compile(r"(?<=[^-+])-(?=.)")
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


_KNOWN_WORDS: Final[dict[str, str]] = {}
_LONGEST_SHORT_CARD: Final = len(" 10H ")


def quick_cells(line: str) -> Cells | None:
    """A short cut for streams: the cards of a line that has only short cards and separators."""
    comma = "," if "," in line else ""
    delimiter = "\t" if "\t" in line else ";" if ";" in line else comma
    rows = _quick_rows(line, "/", delimiter)
    if rows is None and delimiter == ";":
        rows = _quick_rows(line, ";", comma)
        if rows is not None and min([len(row) for row in rows]) < 2:
            return None
    return None if rows is None else Cells(rows, delimiter)


def _quick_rows(line: str, between_rows: str, between_cards: str) -> list[list[str]] | None:
    rows: list[list[str]] = []
    for part in line.split(between_rows):
        row: list[str] = []
        for word in part.split(between_cards) if between_cards else part.split():
            card = _KNOWN_WORDS.get(word)
            if card is None:
                card = read_card(word.strip(" ")) if len(word) <= _LONGEST_SHORT_CARD else None
                if card is None or word.strip().lower() in RANK_BY_WORD:
                    return None
                _KNOWN_WORDS[word] = card
            row.append(card)
        if not row:
            return None
        rows.append(row)
    return rows


def read_cells(text: str) -> Cells:
    """The cards of a line, or `NotCardsError` with the first thing that is not one."""
    quick = quick_cells(text)
    return quick if quick is not None and len(quick.rows[0]) > 1 else read_any_cells(text)


def read_any_cells(text: str) -> Cells:
    text = _BETWEEN_LISTS.sub("/", _EMPTY_BRACKETS.sub(f" {HIDDEN_NAME} ", plain_text(text)))
    if found := re.search(r"\( *[0-9]+ *\)", text):
        raise NotCardsError(
            f"{quoted(found[0])} could be a negative number. Write it without brackets."
        )
    delimiter, fields = split_fields(text)
    filled = [index for index, field in enumerate(fields) if _DRESSING.sub("", field).strip()]
    if not filled:
        return Cells([], delimiter)
    if filled[-1] - filled[0] >= len(filled):
        gap = next(index for index in range(filled[0], filled[-1]) if index not in filled)
        raise EmptyCellError(f"field {gap + 1} is empty. Write ? for a face-down card.")
    spelled = any(word in _CARD_WORDS for word in re.findall(r"[a-z]+", text.lower()))
    cells = Cells(_rows([fields[index] for index in filled], spelled), delimiter)
    cells.indent = filled[0]
    cells.padding = len(fields) - 1 - filled[-1]
    return cells


def _rows(fields: list[str], spelled: bool) -> list[list[str]]:
    """Fields are cells, unless each holds several cards: then they are rows."""
    parts = [
        [_field(part, spelled) for part in field.strip().replace("\n", "/").split("/")]
        for field in fields
    ]
    if all(len(field) == 1 and len(field[0]) > 1 for field in parts):
        return [field[0] for field in parts]
    rows: list[list[str]] = [[]]
    for field in parts:
        rows[-1].extend(field[0])
        rows.extend(field[1:])
    if len(rows) > 2 and all(len(row) == 1 for row in rows):
        return [[row[0] for row in rows]]
    return [row for row in rows if row]


def _field(text: str, spelled: bool) -> list[str]:
    pieces = re.split("[,;]", text.strip(" ,;"))
    if len(pieces) > 1 and not all(piece.strip() for piece in pieces):
        raise EmptyCellError("a cell is empty. Write ? for a face-down card.")
    return [card for piece in pieces for card in _cards(_words(piece), spelled)]


def _words(text: str) -> list[str]:
    words: list[str] = []
    text = _DRESSING.sub(" ", text)
    # Among cards parted by spaces, 3-2 is more likely a slip for 3 -2.
    joined = [_BETWEEN_CARDS.split(word) for word in text.split()] if "-" in text else []
    if joined and all(len(cards) > 1 and all(map(read_card, cards)) for cards in joined):
        return [card for cards in joined for card in cards]
    for word in _HYPHENATED.sub(" ", text).split():
        if len(word) > 1 and word.strip("."):
            word = word.rstrip(".!") or word
        glued = _GLUED.findall(word)
        words += glued if "".join(glued) == word else [word]
    return words


def _cards(words: list[str], spelled: bool) -> list[str]:
    cards: list[str] = []
    index = 0
    while index < len(words):
        if words[index].lower() in _FILLERS or (spelled and _is_article(words, index)):
            index += 1
            continue
        phrase = read_phrase(words, index)
        if phrase is None:
            following = (
                words[index + 1] if words[index] == "of" and index + 1 < len(words) else None
            )
            raise NotCardsError(why_not_a_card(following or words[index]))
        cards.append(phrase[0])
        index = phrase[1]
    return cards


def _is_article(words: list[str], index: int) -> bool:
    """Whether "a" is the word, as in "a 3 of clubs" or "a queen", and not an ace."""
    word, following = words[index], [each.lower() for each in words[index + 1 : index + 3]]
    if word.lower() not in ("a", "an") or not following:
        return False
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
