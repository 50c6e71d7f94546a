"""The line to write, for what people write from memory: `cards: 6`, `pairs`, `players: 2-6`."""

import re
from collections.abc import Callable

from golfcli.engine.keys import leaf_keys
from golfcli.engine.rules import MAX_CELLS, MAX_PLAYERS, Rules
from golfcli.notation.cards import plain_text, read_card_name
from golfcli.rulefile.nodes import Entries, Items, Node, Scalar
from golfcli.rulefile.scalars import folded
from golfcli.words import printable

# Each takes the value as it was written, and gives a dotted key with a value for it.
_Remedy = Callable[[str], tuple[str, str]]
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3}
_TIE_BREAKS = {
    r"(not|non).?(clos|knock|call)|(clos|knock|call).* los": "not-closer",
    r"clos|knock|call": "closer",
    r"count|last|back|final": "countback",
    r"shar|split|draw|both": "share",
}
_STAKES = "stake stakes bet bets betting wager wagers ante pot money chips payout buyin gambling"
_LAYOUT_ROWS = {9: 3, 12: 3, 15: 3, 16: 4}


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,5}", text)]


def _points(text: str, usual: int) -> int:
    found = re.search(r"[-+]?\d{1,4}", text)
    return int(found[0]) if found else usual


def _is_no(text: str) -> bool:
    return folded(text) in ("no", "n", "false", "off", "none", "never")


def _count(key: str, usual: int) -> _Remedy:
    return lambda text: (key, "0" if _is_no(text) else str(next(iter(_numbers(text)), usual)))


def _layout(text: str) -> tuple[str, str]:
    cells, *more = _numbers(text) or [6]
    rows, columns = (cells, more[0]) if more else (0, 0)
    if not 2 <= rows * columns <= MAX_CELLS:
        cells = cells if 2 <= cells <= MAX_CELLS else 6
        rows = _LAYOUT_ROWS.get(cells, 2 - cells % 2)
        columns = cells // rows
    return "layout", f"{{rows: {rows}, columns: {columns}}}"


def _players(text: str) -> tuple[str, str]:
    counts = _numbers(text) or [2, 6]
    least = min(counts) if counts[1:] else 2
    return "players", f"{{min: {least}, max: {max(counts)}}}"


def _adjustment(key: str, usual: int) -> _Remedy:
    def remedy(text: str) -> tuple[str, str]:
        if _is_no(text):
            return key, "none"
        times = [times for word, times in _MULTIPLES.items() if word in text.lower()]
        if times or re.search(r"(?i)[x×*] ?\d|\d ?(x|times)", text):
            return key, f"{{multiply: {(times or _numbers(text))[0]}}}"
        if folded(text) in ("0", "zero"):
            return key, "{set: 0}"
        return key, f"{{add: {_points(text, usual)}}}"

    return remedy


def _pairs(text: str) -> tuple[str, str]:
    if _is_no(text):
        return "patterns", "none"
    shape = next((each for each in ("row", "adjacent") if each in text.lower()), "column")
    return "patterns.pair", f"{{shape: {shape}, score: {_points(text, 0)}}}"


def _wild(text: str) -> tuple[str, str]:
    return "wild", f"[{', '.join(filter(None, map(_card, text.split(',')))) or '2'}]"


def _card(word: str) -> str | None:
    """Also in the plural, as in `kings`. A rank and an s, such as `2s`, is a spade."""
    word = word.strip()
    return read_card_name(word) or read_card_name(word.lower().removesuffix("s"))


def _game(text: str) -> tuple[str, str]:
    is_limit = re.search(r"(?i)\bto\b|point", text)
    return (_count("game.limit", 100) if is_limit else _count("game.holes", 9))(text)


def _teams(text: str) -> tuple[str, str]:
    """`2 teams of 3` and `3v3` are two teams. In `pairs` or `yes`, there are taken to be two."""
    if _is_no(text):
        return "game.teams", "none"
    sides = re.split(r"(?i)(?<=\d) ?vs?\.? ?(?=\d)", text)
    count = len(sides) if sides[1:] else next(iter(_numbers(text)), 2)
    return "game.teams", str(count if 2 <= count <= MAX_PLAYERS // 2 else 2)


def _elimination(text: str) -> tuple[str, str]:
    if _is_no(text):
        return "game.at_limit", "end"
    return "game", f"{{holes: none, limit: {next(iter(_numbers(text)), 100)}, at_limit: out}}"


def _lives(text: str) -> tuple[str, str]:
    lives = next(iter(_numbers(text)), 3)
    return "game", f"{{holes: none, count: holes-lost, limit: {lives}, at_limit: out}}"


def _tie_break(text: str) -> tuple[str, str]:
    found = (choice for words, choice in _TIE_BREAKS.items() if re.search(words, text.lower()))
    return "game.tie", "share" if _is_no(text) else next(found, "play-off")


def _as_written(key: str, usual: str) -> _Remedy:
    return lambda text: (key, text or usual)


_PENALTY, _REWARD = _adjustment("closer.if_not_lowest", 10), _adjustment("closer.if_lowest", -10)
_BY_WORDS: dict[str, _Remedy] = {
    "cards numcards cardseach cardsperplayer hand handsize grid size layout": _layout,
    "players numplayers playercount": _players,
    "minplayers": _count("players.min", 2),
    "maxplayers": _count("players.max", 6),
    "deck decks pack packs numdecks": _count("deck.packs", 2),
    "jokers usejokers": _count("deck.jokers", 2),
    "game length rounds round hands deals holes numholes numrounds": _game,
    "limit target playto upto maxscore scorelimit pointlimit": _count("game.limit", 100),
    "setup flip flips faceup turnup initialflips": _count("setup.flip", 2),
    "peek peeks look": _count("setup.peek", 2),
    "pair pairs paircancels pairscancel cancel cancels match matches matching patterns": _pairs,
    "corner corners fourcorners": lambda text: (
        "patterns.corners",
        f"{{shape: cells, cells: [[1, 3, 4, 6]], bonus: {_points(text, -20)}}}",
    ),
    "block blocks square squares": lambda text: (
        "patterns.block",
        f"{{shape: block, score: {_points(text, -25)}}}",
    ),
    "wilds wildcard wildcards": _wild,
    "end knock knocks knocking": lambda text: (
        "end.knock",
        "never" if _is_no(text) else "after-turn" if "after" in text else "instead-of-turn",
    ),
    "closer ifnotlowest penalty closerpenalty knockpenalty": _PENALTY,
    "iflowest reward closerbonus knockbonus": _REWARD,
    "values points scoring scores cardvalues": lambda text: ("values", "{K: 0, J: 11}"),
    "powers power powercards specialcards": lambda text: (
        "powers.peek",
        "{cards: [7, 8], do: [look-own]}",
    ),
    "snap snaps snapping slap": lambda text: ("snap.cards", "never" if _is_no(text) else "own"),
    "team teams partner partners partnership partnerships doubles": _teams,
    "elimination eliminate eliminated knockout outat dropout laststanding": _elimination,
    "lives": _lives,
    "tiebreak tiebreaks tiebreaker tiebreakers ties playoff suddendeath": _tie_break,
    "countback": lambda text: ("game.tie", "share" if _is_no(text) else "countback"),
    "matchplay holeswon": lambda text: ("game.count", "points" if _is_no(text) else "holes-won"),
    "base basedon from inherits parent variant": _as_written("extends", "6card"),
}
_BY_WORD = {word: remedy for words, remedy in _BY_WORDS.items() for word in words.split()}
_NOTES = {"patterns.corners": " Those cells are the corners of 2 rows of 3."}


def remedy(key: str, value: Node) -> str:
    """A sentence with the line to write, or nothing if it is not known what was meant."""
    text = printable(_text(value))[:100]
    homes = [path for path, each in leaf_keys(Rules) if folded(each.name) == folded(key)]
    if folded(key) in _STAKES.split():
        return " golf does not do this: it keeps scores, and has no stakes or bets. Leave it out."
    if folded(key) in _BY_WORD:
        dotted, written = _BY_WORD[folded(key)](text)
        if isinstance(value, Entries) and (dotted == "values" or homes == [dotted]):
            written = text
    elif card := _card(key):
        dotted, written = f"values.{card}", str(_points(text, 0))
    elif len(homes) == 1 and text:
        dotted, written = homes[0], text
    else:
        return ""
    first, *inner = dotted.split(".")
    for name in reversed(inner):
        written = f"{{{name}: {written}}}"
    return f"{_NOTES.get(dotted, '')} Write: {first}: {written}"


def _text(node: Node) -> str:
    if isinstance(node, Scalar):
        return plain_text(node.text).strip()
    if isinstance(node, Items):
        return ", ".join(map(_text, node.items))
    return "{" + ", ".join(f"{_text(key)}: {_text(value)}" for key, value in node.entries) + "}"
