"""Small pieces of English, and making a user's text safe to print."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

YOU = "You"
# A private-use character, one column wide.
GLUE = "\uf8fe"
_QUOTED = re.compile(r"(?<!\w)'[^'\n]+'(?!\w)")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# Unicode calls these letters, marks or symbols, but they draw nothing.
_BLANK_GLYPHS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Return "a, b and c"."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}"


def cells_in_words(cells: Sequence[int]) -> str:
    """Return "card 1" or "cards 1 and 4", for cells that count from 0."""
    return f"{'cards' if cells[1:] else 'card'} {listed(cell + 1 for cell in cells)}"


def is_yes(answer: str | None) -> bool:
    return (answer or "").strip().lower() in ("y", "yes")


def possessive(name: str) -> str:
    """Return "Ann's". A player who gave no name is called You."""
    return "your" if name == YOU else f"{name}'s"


def name_key(name: str) -> str:
    """What is the same in every spelling of a name: any letter case, Unicode form or spacing.
    It is empty for a name with nothing visible in it."""
    if not name.isascii():
        name = _BLANK_GLYPHS.sub("", unicodedata.normalize("NFKD", name))
        name = "".join(each for each in name if unicodedata.category(each) != "Cf")
        name = unicodedata.normalize("NFKC", name.casefold())
    return " ".join(name.casefold().split())


def is_repeated(name: str, names: Sequence[str]) -> bool:
    return [*map(name_key, names)].count(name_key(name)) > 1


def as_sentence(text: str) -> str:
    """An error's text with a full stop, and a capital unless it opens with a rule's key."""
    first = text[:1] if re.match(r"\w+\.\w", text) else text[:1].upper()
    return first + text[1:] + ("" if text.endswith((".", "?")) else ".")


def glue_commands(text: str, width: int) -> str:
    """Put `GLUE` for the spaces of each quoted command that fits on a line, so that wrapping keeps
    it whole."""
    return _QUOTED.sub(lambda q: q[0].replace(" ", GLUE) if len(q[0]) < width - 1 else q[0], text)


def printable(text: str) -> str:
    """Spell out the characters that would steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found.group())[1:-1], text)


def shown_path(path: Path | str) -> str:
    return printable(str(path))


def quoted(text: str, limit: int = 60) -> str:
    """Quote a user's text for a message, cut to a readable length."""
    return f"'{printable(text if len(text) <= limit else text[:limit] + '...')}'"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice that `word` most resembles, if any is close."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=cutoff)
    return by_folded[found[0]] if found else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return " Did you mean 'x'?", or nothing."""
    close = nearest(word, choices, cutoff=0.65)
    return f" Did you mean {quoted(close)}?" if close else ""
