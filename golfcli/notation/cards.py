"""Card names as people write them. Every spelling becomes a plain name such as `QH` or `-5`."""

import re
import unicodedata
from functools import lru_cache

from golfcli.engine.cards import GAP_NAME, HIDDEN_NAME, JOKER, RANKS, SUITS

# An invisible sign in front of a card's own name. See `named_cards`.
NAME_MARK = "\u2063"
SUIT_WORDS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_COURT_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)

RANK_BY_WORD = {
    **{word: rank for rank, word in _COURT_WORDS.items()},
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS)},
    "deuce": "2",
    "trey": "3",
    "knave": "J",
}
_RANK_BY_SIGN = {rank.lower(): rank for rank in RANKS} | {"t": "10"}
_SUIT_BY_SYMBOL = {
    symbol: suit
    for suit, symbols in zip(SUITS, ("♠♤", "♥♡❤", "♦♢◆◇", "♣♧"), strict=True)
    for symbol in symbols
}
_SUIT_BY_SIGN = _SUIT_BY_SYMBOL | {suit.lower(): suit for suit in SUITS}
SUIT_BY_WORD = {
    spelling: suit for suit, word in SUIT_WORDS.items() for spelling in (word, word[:-1])
}
_SUITLESS = {
    **dict.fromkeys(("jk", "jo", "jkr", "joker", "*", "★", "🂿", "🃏", "🃟"), JOKER),
    **dict.fromkeys(("?", "??", "???", "hidden", "facedown", "unknown", "🂠"), HIDDEN_NAME),
    **dict.fromkeys((".", "·", "gap", "removed"), GAP_NAME),
}
# Each suit's glyphs run ace to king, with a knight between jack and queen.
_GLYPHS = {
    chr(0x1F0A1 + 16 * row + place + (place > 10)): rank + suit
    for row, suit in enumerate(SUITS)
    for place, rank in enumerate(RANKS)
}
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:\.0+)?")
_TYPOGRAPHY = {
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad")),
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u201e"), '"'),
}


def plain_text(text: str) -> str:
    """Undo typography: Unicode minus signs, curly quotes, wide letters, invisible marks."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


@lru_cache(maxsize=4096)
def read_card(word: str) -> str | None:
    """The card that one word means, whether or not a given pack holds it."""
    if word.startswith(NAME_MARK):
        return word[1:] if word[1:].isalnum() else None
    word = word.lower()
    if named := _SUITLESS.get(word) or _GLYPHS.get(word) or read_rank(word):
        return named
    for rank, suit in (word[:-1], word[-1:]), (word[1:], word[:1]):
        if rank in _RANK_BY_SIGN and suit in _SUIT_BY_SIGN:
            return _RANK_BY_SIGN[rank] + _SUIT_BY_SIGN[suit]
    return None


def read_rank(word: str) -> str | None:
    word = word.lower()
    if _NUMBER.fullmatch(word):
        return str(int(word.partition(".")[0]))
    return _RANK_BY_SIGN.get(word) or RANK_BY_WORD.get(word)


def read_suit(word: str) -> str | None:
    word = word.lower()
    return _SUIT_BY_SIGN.get(word) or SUIT_BY_WORD.get(word)


def read_phrase(words: list[str], start: int) -> tuple[str, int] | None:
    """The card that begins at `words[start]`, and the index of the word after it."""
    if words[start].startswith(NAME_MARK) and (named := read_card(words[start])):
        return named, start + 1
    first, second, third = [*(word.lower() for word in words[start : start + 3]), "", ""][:3]
    if (first, second) == ("face", "down"):
        return HIDDEN_NAME, start + 2
    if first in ("minus", "negative") and (number := read_rank(second)) and number.isdigit():
        return str(-int(number)), start + 2
    if (suit := read_suit(first)) and (rank := read_rank(second)) and rank in RANKS:
        return (rank + suit, start + 2) if first in _SUIT_BY_SYMBOL or len(first) > 1 else None
    card = read_card(first)
    if card in RANKS:
        if second == "of" and (suit := read_suit(third)):
            return f"{card}{suit}", start + 3
        # A lone letter is more often a slip than a suit.
        if (suit := read_suit(second)) and second not in "shdc":
            return f"{card}{suit}", start + 2
    return None if card is None else (card, start + 1)


def read_card_name(text: str) -> str | None:
    """A card, rank or coloured rank as a rule file names it: `Q♠`, `kings`, `red K`."""
    words = re.split(r"[\s_]+|(?<=[^\W\d])-", plain_text(text).strip().lower())
    words = [_singular(word) for word in words]
    if words[0] in ("red", "black") and len(words) == 2:
        rank = read_rank(words[1])
        return f"{words[0]} {rank}" if rank in RANKS else None
    phrase = read_phrase(words, 0)
    if phrase is None or phrase[1] != len(words) or phrase[0] in (HIDDEN_NAME, GAP_NAME):
        return None
    return phrase[0]


def _singular(word: str) -> str:
    stem = "six" if word == "sixes" else word.removesuffix("s")
    return stem if stem in RANK_BY_WORD or stem == "joker" else word


def split_name(name: str) -> tuple[str, str]:
    """A plain name's rank and suit. The suit may be empty."""
    return (name[:-1], name[-1]) if name[-1] in SUITS and name[:-1] in RANKS else (name, "")


def with_symbol(name: str) -> str:
    rank, suit = split_name(name)
    return rank + SUIT_SYMBOLS.get(suit, "")


def spoken(name: str) -> str:
    """A plain name in words: "queen of hearts", "red king", "minus 5"."""
    colour, _, card = name.rpartition(" ")
    rank, suit = split_name(card)
    words = {JOKER: "joker", HIDDEN_NAME: "face down", GAP_NAME: "removed", **_COURT_WORDS}
    said = words.get(rank, rank.replace("-", "minus "))
    return f"{said} of {SUIT_WORDS[suit]}" if suit else f"{colour} {said}".strip()
