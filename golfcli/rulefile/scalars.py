"""One piece of text to a value of its key's type, taking what people mean."""

import re
from collections.abc import Iterable, Mapping

from golfcli.engine.keys import POINTS, Choice, ValueType, Whole
from golfcli.notation.cards import RANK_BY_WORD, plain_text, read_card_name
from golfcli.rulefile.nodes import Scalar
from golfcli.words import listed, nearest, quoted, suggestion

FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "y"), True),
    **dict.fromkeys(("false", "no", "off", "n"), False),
}
_WHOLE = re.compile(r"([+-]?) ?([0-9]+|[0-9]{1,3}(?:[,_ ][0-9]{3})+)(?:\.0{1,2})?")
_CARD_NAME = re.compile(r"[^\W\d_][^\W_]{0,11}")
_NONE = ("none", "null", "~")
_CLOSE_ENOUGH = 0.8
_NICKNAMES = {
    r"(1|one)eyedjacks?": ("JS", "JH"),
    r"(1|one)eyedking": ("KD",),
    r"suicidekings?": ("KH",),
    r"(face|picture|court)cards?|pictures|courts": ("J", "Q", "K"),
}


class BadValueError(Exception):
    """The message completes a sentence that begins with the key's name. `meant` is the text that
    should stand there, if there is no doubt."""

    def __init__(self, problem: str, meant: str | None = None) -> None:
        super().__init__(problem)
        self.meant = meant


def misspelt(text: str, words: Iterable[str]) -> str | None:
    """The word that the text is a slip for, if it is close to one and to no other."""
    close = [each for each in words if nearest(folded(text), [folded(each)], _CLOSE_ENOUGH)]
    return close[0] if len(close) == 1 else None


def folded(text: str) -> str:
    """A key or choice without its letter case and separators."""
    return re.sub(r"[-_\s]+", "", _bare(text).casefold())


def _bare(text: str) -> str:
    return plain_text(text).strip().strip("\"'")


def is_none(node: Scalar, value_type: ValueType) -> bool:
    return not (node.quoted and value_type == "text") and _bare(node.text).lower() in _NONE


def cards_called(text: str) -> tuple[str, ...]:
    """The cards that a name or a nickname means, such as "one-eyed jacks". Empty if none."""
    if card := read_card_name(_bare(text)):
        return (card,)
    name = folded(text).removeprefix("the")
    return next((cards for each, cards in _NICKNAMES.items() if re.fullmatch(each, name)), ())


def scalar_value(text: str, value_type: ValueType, named: Mapping[str, str]) -> object:
    """`named` has the pack's named cards so far, by their folded names."""
    if value_type == "text":
        return text.strip()
    if isinstance(value_type, Whole):
        return _whole(text, value_type)
    if isinstance(value_type, Choice):
        return _choice(text, value_type.options)
    if value_type == "flag":
        if folded(text) not in FLAGS:
            raise BadValueError(f"must be yes or no, not {quoted(text)}")
        return FLAGS[folded(text)]
    if value_type == "new card":
        return named.get(folded(text)) or _new_card(text)
    card = read_card_name(_bare(text)) or named.get(folded(text))
    if card is None:
        words = [*named.values(), *RANK_BY_WORD, "joker"]
        hint = suggestion(text, words)
        hint = hint or " Write one like K, red K, QS or JK, or name it in deck.cards."
        meant = misspelt(text, words)
        raise BadValueError(f"has {quoted(text)}, which is not a card.{hint}", meant)
    return card


def _new_card(text: str) -> int | str:
    name = _bare(text)
    if not name[:1].isalpha():
        return _whole(text, POINTS)
    if read_card_name(name) is not None:
        raise BadValueError(
            f"cannot be {quoted(text)}, which is a playing card. Use a number or another name; "
            "jokers come from deck.jokers."
        )
    if not _CARD_NAME.fullmatch(name) or name.lower() in _NONE:
        raise BadValueError(
            f"cannot be {quoted(text)}. A card is a whole number, or a name of up to 12 letters "
            "and digits, such as Draw2."
        )
    return name


def _whole(text: str, value_type: Whole) -> int | str:
    for word in value_type.words:
        if folded(text) == folded(word):
            return word
    found = _WHOLE.fullmatch(_bare(text))
    if not found:
        wanted = listed(["a whole number", *value_type.words], "or")
        raise BadValueError(f"must be {wanted}, not {quoted(text)}")
    digits = re.sub(r"\D", "", found[2]).lstrip("0")[:20]
    number = int(f"{found[1]}0{digits}")
    if not value_type.low <= number <= value_type.high:
        raise BadValueError(
            f"must be from {value_type.low:,} to {value_type.high:,}, not {quoted(text)}"
        )
    return number


def _choice(text: str, options: tuple[str, ...]) -> str:
    by_folded = {folded(option): option for option in options}
    if folded(text) in by_folded:
        return by_folded[folded(text)]
    if FLAGS.get(folded(text)) is False and "never" in options:
        return "never"
    close = nearest(text, options)
    hint = f" Did you mean '{close}'?" if close else ""
    problem = f"cannot be {quoted(text)}.{hint} It is {listed(options, 'or')}."
    raise BadValueError(problem, misspelt(text, options))
