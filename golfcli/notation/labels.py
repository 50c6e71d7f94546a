"""Telling names and titles from cards, without ever swallowing a mistyped card."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Final

from golfcli.notation.cards import RANK_BY_WORD, plain_text, read_card
from golfcli.notation.heading_words import Role, is_numbered_seat, mentions, role_of
from golfcli.notation.quick_rows import read_cells
from golfcli.notation.rows import NotCardsError, is_like_a_card
from golfcli.notation.tables import split_fields

# Text that goes on for longer is the wrong file, and reading all of it would be slow.
MAX_LINES_OF_PROSE: Final = 200
_MAX_WORDS: Final = 40
_MAX_WORDS_IN_A_NAME: Final = 4
_ROW_LABEL: Final = re.compile(
    r"row ?\d+|(top|middle|bottom|first|second|third|fourth|front|back)( row)?", re.IGNORECASE
)
_DASHES: Final = ("-", "–", "—", "=")
_FIRST_FIELD: Final = re.compile(r'([^,;|\t"]+)([,;|\t])(.*)', re.DOTALL)
_DATE: Final = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?(T[\d:.Z]+)?|\d\d?[-/.]\d\d?[-/.](\d{4}|[2-9]\d\b)"
)
# A date, a time, a year, or what follows a word as in "Holes 1-9".
_NUMBERS_IN_PROSE: Final = re.compile(
    _DATE.pattern + r"|\d\d?:\d\d(:\d\d)?|\b(19|20)\d\d\b|(?<=[a-z] )\d+[-.]\d+(?!\s*[-/.\d])"
)
_NAME_AND_COLON: Final = re.compile(r"([^:：]+)[:：](.*)", re.DOTALL)
_TIME_AT_FIRST_COLON: Final = re.compile(r"[^:：]*(\b|\dT)\d\d?[:：]\d\d($|[ :]\D)")
# Whatever might part cards, but not the hyphen of a name such as T-Rex.
_BETWEEN_WORDS: Final = re.compile(r"(?!(?<=^[A-Z])-[a-zA-Z]{3})[\s,;|/:\"()\[\].!=_*+\\~>·•-]+")
_JACK_FIRST: Final = re.compile(r"\W*Jack\b")
_GLUED_RANKS: Final = re.compile(r"(?!(19|20)\d\d$)(?=.*\d|[A-Z]+$)(10|[2-9AJQKTajqkt]){3,}")


def tidy_name(text: str) -> str:
    """A name without the quotes, bullet or emphasis around it."""
    name = re.sub(r"^[-*•▶>] +", "", text.strip(" \t,;|\ufeff")).strip('"“”*_` ')
    return " ".join(name.removesuffix(":").split())


def name_before_colon(line: str) -> tuple[str, str] | None:
    found = _NAME_AND_COLON.fullmatch(line)
    if not found or not tidy_name(found[1]):
        return None
    if _TIME_AT_FIRST_COLON.match(line) and not is_numbered_seat(found[1]):
        return None
    rest = found[2].removeprefix("**") if "**" in found[1] else found[2]
    if found[1].count('"') % 2:
        rest = rest.replace('"', "", 1)
    return tidy_name(found[1]), rest


def is_json_key(name: str, line: str) -> bool:
    """Whether what stands before a colon opens an object, or is a key such as "cards"."""
    return "{" in name or (line.lstrip().startswith(f'"{name}":') and role_of(name) is not None)


def is_row_label(name: str) -> bool:
    return _ROW_LABEL.fullmatch(name) is not None


def is_heading(name: str) -> bool:
    """Whether text with a colon and nothing after it is a heading rather than a player."""
    return role_of(name.rstrip(" 0123456789")) not in (None, Role.NAME) or len(name.split()) > 2


def card_count(text: str) -> int:
    try:
        return read_cells(text).count()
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
        and not (is_numbered_seat(f"{text} 2") or is_row_label(text) or is_total(text))
    )


def is_total(name: str) -> bool:
    return role_of(name) is Role.TOTAL


def is_jack_a_name(text: str) -> bool:
    """Whether a line begins with a Jack who may be a player, as no other card is spelled out."""
    if not _JACK_FIRST.match(text):
        return False
    rest = re.findall(r"\w+", text)[1:]
    return not any(word.lower() in (*RANK_BY_WORD, "of") for word in rest)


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
        if not (is_dash or may_be_a_name(tidy_name(word[0])) or is_numbered_seat(name)):
            return
        if not any(is_numbered_seat(line[: later.end()]) for later in words[index + 1 :]):
            yield tidy_name(name.rstrip("".join(_DASHES))), line[word.end() :].lstrip()


def _ends_in_cards(name: str) -> bool:
    """Before a comma, "Ann 3" is a name and a card, but "Player 3" is a name."""
    words = re.split(r"[\s,;]+", name)
    endings = (" ".join(words[start:]) for start in range(1, len(words))[-3:])
    return card_count(name) > 1 or (any(map(card_count, endings)) and not is_numbered_seat(name))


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
    text = _NUMBERS_IN_PROSE.sub(" date ", plain_text(line))
    pieces = _BETWEEN_WORDS.split(text, maxsplit=_MAX_WORDS)[:_MAX_WORDS]
    words = [word for piece in pieces for word in _unglued(piece) if word]
    if len(words) == 1:
        return may_be_a_name(words[0])
    cardlike = sum(
        is_like_a_card(word) and not (word.istitle() and may_be_a_name(word) and len(words) == 2)
        for word in words
    )
    return 2 * cardlike <= len(words) and not _has_a_row_of_cards(words)


def _unglued(word: str) -> list[str]:
    """`3Q9` is no way to write cards, but it must not pass for prose."""
    return re.findall("10|.", word) if _GLUED_RANKS.fullmatch(word) else [word]


def _has_a_row_of_cards(words: list[str]) -> bool:
    """Whether three cards, or two spelled out, stand together among the words."""
    return any(
        card_count(" ".join(words[start : start + length])) >= cards
        for length, cards in ((3, 3), (6, 2))
        for start in range(len(words) - length + 1)
        if is_like_a_card(words[start])
    )


def holds_cards(field: str) -> bool:
    """Whether a field has cards in it, even mistyped ones. "Card 1" and "Row 1 col 2" do not."""
    words = [word for word in re.split(r"[\s,;|/]+", field) if word.lower() not in ("", "of")]
    has_two_together = any(
        is_like_a_card(word) and is_like_a_card(following) for word, following in pairwise(words)
    )
    return has_two_together or card_count(field) > 0


def may_begin_with_a_name(line: str) -> bool:
    """Whether a line of short cards opens with the one of them that is also a name."""
    return line.startswith("Jo")


def is_caption(name: str, rest: str) -> bool:
    """Whether `name: rest` is a note such as `Date: 5 May`, and not a player's mistyped cards."""
    return is_caption_word(name) or len(rest.split()) > 1


def is_caption_word(text: str) -> bool:
    return mentions(text, Role.TOTAL, Role.REMARK, Role.HOLE, Role.FIGURE, Role.TITLE)


def apparent_name(line: str) -> tuple[str, str]:
    """The name, if any, at the start of a line that cannot be read, and the rest."""
    found = re.match(r"\s*([^\W\d]+)[\s,;]+", line)
    if found and found[1].istitle() and not is_like_a_card(found[1]):
        return found[1], line[found.end() :]
    return "", line
