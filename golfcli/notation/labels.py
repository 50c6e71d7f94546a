"""Telling names, titles and headers from cards, without ever swallowing a mistyped card."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Final, NamedTuple

from golfcli.notation.cards import RANK_BY_WORD, plain_text, read_card
from golfcli.notation.rows import NotCardsError, is_like_a_card, read_cells, split_fields

TOTAL_WORDS: Final = ("total", "totals", "sum")
_MAX_WORDS: Final = 40
_MAX_WORDS_IN_A_NAME: Final = 4
_NAME_HEADINGS: Final = frozenset(("player", "players", "name", "names", "who", "playername"))
_OTHER_HEADINGS: Final = re.compile(
    r"(total|score|point|sum|note|comment|remark|date|hole|round|row)s?|id|no"
)
_ROW_LABEL: Final = re.compile(
    r"row ?\d+|(top|middle|bottom|first|second|third|fourth|front|back)( row)?", re.IGNORECASE
)
_HEADING: Final = re.compile(
    r"(scores?|results?|golf|layouts?|hands?|cards|(hole|round|game) \d+)", re.IGNORECASE
)
_CAPTION_WORD: Final = re.compile(
    r"\b(date|rules?|game|hole|round|table|golf|scores?|total|notes?|title|report|export\w*|source"
    r"|stock|discard)\b",
    re.IGNORECASE,
)
_CARDS_HEADING: Final = re.compile(r"(card|layout|hand|grid)s?")
_NUMBERED_SEAT: Final = re.compile(r"(.*\s)?(player|team|seat) \d+", re.IGNORECASE)
_TOTAL_AFTER: Final = re.compile(r"= *[-−+]?\d+ *$")
_DASHES: Final = ("-", "–", "—", "=")
_FIRST_FIELD: Final = re.compile(r'([^,;|\t"]+)([,;|\t])(.*)')
_DATE: Final = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?(T[\d:.Z]+)?|\d\d?[-/.]\d\d?[-/.]\d{4}")
_DATE_OR_TIME: Final = re.compile(_DATE.pattern + r"|\d\d?:\d\d(:\d\d)?|\b\d{4}\b")
_NAME_AND_COLON: Final = re.compile(r"([^:：]+)[:：](.*)")
_TIME_AT_FIRST_COLON: Final = re.compile(r"[^:：]*(\b|\dT)\d\d?[:：]\d\d($|[ :]\D)")
# Neither "Player #1:" nor a spreadsheet's #N/A begins a comment.
_COMMENT: Final = re.compile(r"(^|[\s,;|])#(?!\d+\w*:|N/A|[A-Z]+(/0)?[!?])")


class Header(NamedTuple):
    """A table's header row: which column has the names, and which have no cards."""

    delimiter: str
    name_column: int | None
    other_columns: frozenset[int]

    @property
    def only_cards(self) -> bool:
        return self.name_column is None and not self.other_columns

    def is_name_then_cards(self, delimiter: str) -> bool:
        return self.delimiter == delimiter and self.name_column == 0 and not self.other_columns


def without_comment(line: str) -> str:
    found = _COMMENT.search(line) if "#" in line else None
    return line[: found.start()] if found else line


def without_total(line: str) -> str:
    """Cards without the `= 21` that someone has worked out after them."""
    found = _TOTAL_AFTER.search(line) if "=" in line else None
    before = line[: found.start()] if found else ""
    return before if found and _holds_cards(before) else line


def tidy_name(text: str) -> str:
    """A name without the quotes, bullet or emphasis around it."""
    name = re.sub(r"^[-*•▶>] +", "", text.strip(" \t,;|\ufeff")).strip('"“”*_` ')
    return " ".join(name.removesuffix(":").split())


def name_before_colon(line: str) -> tuple[str, str] | None:
    found = _NAME_AND_COLON.fullmatch(line)
    if not found or not tidy_name(found[1]):
        return None
    if _TIME_AT_FIRST_COLON.match(line) and not _is_numbered_seat(found[1]):
        return None
    rest = found[2].removeprefix("**") if "**" in found[1] else found[2]
    if found[1].count('"') % 2:
        rest = rest.replace('"', "", 1)
    return tidy_name(found[1]), rest


def is_row_label(name: str) -> bool:
    return _ROW_LABEL.fullmatch(name) is not None


def is_heading(name: str) -> bool:
    """Whether text with a colon and nothing after it is a heading rather than a player."""
    return _HEADING.fullmatch(name) is not None or len(name.split()) > 2


def card_count(text: str) -> int:
    try:
        return sum(len(row) for row in read_cells(text).rows)
    except NotCardsError:
        return 0


def may_be_a_name(word: str) -> bool:
    """Whether a word that stands before cards can be a name, such as Ann, Jake or even Jack."""
    word = plain_text(word)
    if word.istitle() and word.isalpha():
        return word.lower() in (*RANK_BY_WORD, "jo") or (len(word) > 1 and not read_card(word))
    return any(each.isalpha() for each in word) and not is_like_a_card(word)


@lru_cache(maxsize=1024)
def is_surely_a_name(text: str) -> bool:
    """Whether text is a player's name whatever cards follow it: Ann, but not Jack or Player."""
    words = text.split(" ")
    return (
        len(words) <= _MAX_WORDS_IN_A_NAME
        and all(word.isalpha() and may_be_a_name(word) for word in words)
        and not any(card_count(f"{word} 2") for word in words)
        and not (_is_numbered_seat(f"{text} 2") or is_row_label(text) or is_total(text))
    )


def is_total(name: str) -> bool:
    return name.lower() in TOTAL_WORDS


def leading_name(line: str, fewest_cards: int) -> tuple[str, str] | None:
    """A name with no colon, and the rest of the line, if that is enough cards."""
    for name, rest in chain(_first_fields(line), _first_words(line)):
        if card_count(rest) >= fewest_cards:
            return name, rest
    return None


def _first_fields(line: str) -> Iterator[tuple[str, str]]:
    """The first field as a name. Another delimiter may part it from the cards than parts those."""
    delimiter, fields = split_fields(line)
    splits = []
    if (found := _FIRST_FIELD.fullmatch(line)) and found[2] != delimiter:
        splits.append((found[1], found[3]))
    filled = [index for index, field in enumerate(fields) if field.strip()]
    if delimiter and filled:
        splits.append((fields[filled[0]], delimiter.join(["", *fields[filled[0] + 1 :]])))
    for field, rest in splits:
        name = tidy_name(field)
        if name and may_be_a_name(name.split()[0]) and not _ends_in_cards(name):
            yield name, rest


def _first_words(line: str) -> Iterator[tuple[str, str]]:
    """The first word as a name, then the first two, and so on within the first field."""
    words = list(re.finditer(r"\S+", re.split(r"[,;|]", line)[0]))[:_MAX_WORDS_IN_A_NAME]
    for index, word in enumerate(words):
        name, is_dash = line[: word.end()], index > 0 and word[0] in _DASHES
        if not (is_dash or may_be_a_name(tidy_name(word[0])) or _is_numbered_seat(name)):
            return
        if not any(_is_numbered_seat(line[: later.end()]) for later in words[index + 1 :]):
            yield tidy_name(name.rstrip("".join(_DASHES))), line[word.end() :].lstrip()


def _is_numbered_seat(name: str) -> bool:
    return _NUMBERED_SEAT.fullmatch(name) is not None


def _ends_in_cards(name: str) -> bool:
    """Before a comma, "Ann 3" is a name and a card, but "Player 3" is a name."""
    words = re.split(r"[\s,;]+", name)
    endings = (" ".join(words[start:]) for start in range(1, len(words))[-3:])
    return card_count(name) > 1 or (any(map(card_count, endings)) and not _is_numbered_seat(name))


def are_names_side_by_side(line: str, columns: int) -> bool:
    """Whether a line has names far enough apart for a layout to stand under each."""
    parts = re.split(rf"(?:[\t,;|] *){{{max(2, columns)},}}| {{3,}}", line.strip(" \t,;|"))
    return len(parts) > 1 and all(
        0 < len(part.split()) <= 2 and may_be_a_name(part.split()[0]) and not is_row_label(part)
        for part in map(tidy_name, parts)
    )


def is_dated_title(line: str) -> bool:
    """Whether a line is prose with a date, whose numbers must not be taken for cards."""
    return _DATE.search(line) is not None and is_title(line)


def is_title(line: str) -> bool:
    """Whether a line is prose: mostly plain words, with no row of cards among them."""
    text = _DATE_OR_TIME.sub(" date ", plain_text(line))
    words = [word.strip(".!-=_*") for word in re.split(r"[\s,;|/:\"()\[\]]+", text)]
    words = [word for word in words if word][:_MAX_WORDS]
    if len(words) == 1:
        return may_be_a_name(words[0])
    cardlike = sum(
        is_like_a_card(word) and not (word.istitle() and may_be_a_name(word) and len(words) == 2)
        for word in words
    )
    return 2 * cardlike <= len(words) and not _has_a_row_of_cards(words)


def _has_a_row_of_cards(words: list[str]) -> bool:
    """Whether three cards, or two spelled out, stand together among the words."""
    return any(
        card_count(" ".join(words[start : start + length])) >= cards
        for length, cards in ((3, 3), (6, 2))
        for start in range(len(words) - length + 1)
        if is_like_a_card(words[start])
    )


def read_header(line: str, numbered_cards: bool) -> Header | None:
    """The header row that a line is, if it is one."""
    delimiter, fields = split_fields(plain_text(line))
    fields = fields if delimiter else line.split()
    labels = [re.sub(r"\.0+$|[\W_]", "", field).lower() for field in fields]
    names = [index for index, label in enumerate(labels) if label in _NAME_HEADINGS]
    others = {index for index, label in enumerate(labels) if _OTHER_HEADINGS.fullmatch(label)}
    # No playing card is called 1, so whatever stands before 1, 2, 3 heads the names.
    if not (names or others or numbered_cards) and len(labels) > 4 and is_numbering(labels[1:]):
        names = [0]
    rest = [label for index, label in enumerate(labels) if label and index not in {*names, *others}]
    if (
        not 0 < len(rest) < _MAX_WORDS
        or ":" in line
        or not (is_numbering(rest) or _are_headings(rest, fields))
    ):
        return None
    if not delimiter:
        return Header("", None, frozenset()) if names and is_numbering(rest) else None
    # A caption such as "Note,at the lake" must not hide the first column of the rows below.
    is_note = len(rest) < 2 and not (others and _CARDS_HEADING.fullmatch(rest[0]))
    if not names and (is_note or (not others and rest[0] == "1" == labels[0])):
        return None
    others |= {index for index in range(names[0] if names else 0) if not labels[index]}
    return Header(delimiter, names[0] if names else None, frozenset(others))


def _are_headings(labels: list[str], fields: list[str]) -> bool:
    words = [label for label in labels if not re.fullmatch(r"r\dc\d", label)]
    return not any(map(is_like_a_card, words)) and not any(map(_holds_cards, fields))


def _holds_cards(field: str) -> bool:
    """Whether a field has cards in it, even mistyped ones. "Card 1" and "Row 1 col 2" do not."""
    words = [word for word in re.split(r"[\s,;|/]+", field) if word.lower() not in ("", "of")]
    has_two_together = any(
        is_like_a_card(word) and is_like_a_card(following) for word, following in pairwise(words)
    )
    return has_two_together or card_count(field) > 0


def is_numbering(labels: list[str]) -> bool:
    """Whether labels count up from 1, as in `1 2 3` or `card1 card2 card3`, or run `a b c`."""
    prefix = labels[0].removesuffix("1")
    by_number = all(label == f"{prefix}{number}" for number, label in enumerate(labels, 1))
    return len(labels) > 1 and (by_number or "abcdefghijklmnop".startswith("".join(labels)))


def may_begin_with_a_name(line: str) -> bool:
    """Whether a line of short cards opens with the one of them that is also a name."""
    return line.startswith("Jo")


def is_caption(name: str, rest: str) -> bool:
    """Whether `name: rest` is a note such as `Date: 5 May`, and not a player's mistyped cards."""
    return is_caption_word(name) or len(rest.split()) > 1


def is_caption_word(text: str) -> bool:
    return _CAPTION_WORD.search(text) is not None


def without_first_name(line: str) -> str:
    found = re.match(r"\s*([^\W\d]+)[\s,;]+", line)
    is_name = found is not None and found[1].istitle() and not is_like_a_card(found[1])
    return line[found.end() :] if found and is_name else line
