"""What people mean by the keys that they write from memory: `cards: 6`, `pairs`, `players: 2-6`.

Each reader takes the value in lower case, and the rules so far. It returns the settings that say
the same, or nothing if it does not understand the whole value.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from golfcli.engine.rules import Adjustment, Layout, Rules
from golfcli.rulefile.scalars import FLAGS, cards_called, folded

# Dotted keys, each with its value as YAML.
Meaning = dict[str, str]
_Reader = Callable[[str, Rules], Meaning | None]

_COUNTS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER = re.compile(
    rf"(?:(?:play |first |up |out )?(?:to|at) )?([-+]?\d{{1,5}}|{_COUNTS})"
    r"(?: (?:card|point|pt|hole|round|hand|pack|deck|player|team|live|life|joker)s?)?"
    r"(?: each| per (?:pack|deck))?"
)
_MULTIPLES = {"double": 2, "doubled": 2, "twice": 2, "triple": 3, "tripled": 3}
_TIE_BREAKS = {
    r"(not|non).?(clos|knock|call)|(clos|knock|call).* los": "not-closer",
    r"clos|knock|call": "closer",
    r"count|last|back|final": "countback",
    r"shar|split|draw|both": "share",
    r"play.?off|sudden|extra|another": "play-off",
}
_PAIR_SHAPES = {
    r"adjacent|next to|neighbou?r|touch": "adjacent",
    r"\bany": "any",
    r"\brow|horizontal|across": "row",
    r"column|vertical|^(yes|true|on|cancel( out)?|zero|[-+]?\d+)$": "column",
}
STAKES = "stake stakes bet bets betting wager wagers ante pot money chips payout buyin gambling"
_LAYOUT_ROWS = {9: 3, 12: 3, 15: 3, 16: 4}
_MOST_PACKS = 8
_MOST_JOKERS = 4


def _number(text: str) -> int | None:
    if not (found := _NUMBER.fullmatch(text)):
        return None
    return _COUNTS.split("|").index(found[1]) if found[1].isalpha() else int(found[1])


def _is_no(text: str) -> bool:
    return FLAGS.get(text) is False or text in ("none", "never")


def _first_found(patterns: dict[str, str], text: str) -> str | None:
    return next((each for pattern, each in patterns.items() if re.search(pattern, text)), None)


def _count(key: str, no: str | None = None) -> _Reader:
    def read(text: str, rules: Rules) -> Meaning | None:
        value = no if _is_no(text) else _number(text)
        return None if value is None else {key: str(value)}

    return read


def _choice(key: str, patterns: dict[str, str], no: str) -> _Reader:
    def read(text: str, rules: Rules) -> Meaning | None:
        value = no if _is_no(text) else _first_found(patterns, text)
        return {key: value} if value else None

    return read


def layout_size(text: str) -> tuple[int, int] | None:
    """Rows and columns, from "3x4", "2 rows of 3" or a number of cards."""
    if found := re.fullmatch(r"(\d\d?) ?(?:x|×|by|rows? of) ?(\d\d?)(?: cards)?", text):
        return int(found[1]), int(found[2])
    cards = _number(text) or 0
    rows = _LAYOUT_ROWS.get(cards, 2)
    return (rows, cards // rows) if 2 < cards <= 16 and cards % rows == 0 else None


def _layout(text: str, rules: Rules) -> Meaning | None:
    size = layout_size(text)
    return size and {"layout.rows": str(size[0]), "layout.columns": str(size[1])}


def _players(text: str, rules: Rules) -> Meaning | None:
    if found := re.fullmatch(r"(\d\d?) ?(?:-|to|or) ?(\d\d?)(?: players)?", text):
        return {"players.min": found[1], "players.max": found[2]}
    if found := re.fullmatch(r"(\d\d?) ?(?:\+|or more)", text):
        return {"players.min": found[1]}
    return _count("players.max")(text, rules)


def _packs(text: str, rules: Rules) -> Meaning | None:
    """A large number is the cards in a pack."""
    return _count("deck.packs")(text, rules) if (_number(text) or 0) <= _MOST_PACKS else None


def _jokers(text: str, rules: Rules) -> Meaning | None:
    """A few is how many there are, and a signed or large number what each counts."""
    number = _number(text)
    if _is_no(text) or FLAGS.get(text):
        return {"deck.jokers": "0" if _is_no(text) else "2"}
    if number is None or re.search(r"^[-+]|point|pt", text) or number >= 10:
        return card_reader(("JK",))(text, rules)
    is_count = 0 < number <= _MOST_JOKERS or re.search("joker|pack|deck|card", text)
    return {"deck.jokers": str(number)} if is_count else None


def card_reader(cards: tuple[str, ...]) -> _Reader:
    def read(text: str, rules: Rules) -> Meaning | None:
        if text in ("wild", "are wild", "is wild"):
            return {"wild": f"[{', '.join(dict.fromkeys(rules.wild + cards))}]"}
        points = _number(text)
        return None if points is None else {f"values.{card}": str(points) for card in cards}

    return read


def _wild(text: str, rules: Rules) -> Meaning | None:
    if _is_no(text):
        return {"wild": "none"}
    names = re.split(r" ?, ?(?:and )?| and | & ", text.strip("[]"))
    # "2s" could be the twos, or the two of spades.
    if not all(cards_called(name) and not re.fullmatch(r"\d+s", name) for name in names):
        return None
    return {"wild": f"[{', '.join(card for name in names for card in cards_called(name))}]"}


def _adjustment(key: str, sign: int) -> _Reader:
    """A penalty adds points and a reward takes them off, whichever sign was written."""

    def read(text: str, rules: Rules) -> Meaning | None:
        times = re.fullmatch(r"(?:[x×*]|times) ?(\d)|(\d) ?(?:[x×]|times)", text)
        multiple = _MULTIPLES.get(text) or (times and int(times[1] or times[2]))
        points = _number(text)
        if _is_no(text) or (points == 0 and sign > 0):
            return {f"closer.{key}": "none"}
        if multiple and sign > 0:
            change = {"multiply": str(multiple)}
        elif points:
            change = {"add": str(sign * abs(points))}
        else:
            return None
        inherited = vars(getattr(rules.closer, key) or Adjustment())
        cleared = {name: "none" for name, each in inherited.items() if each is not None}
        return {f"closer.{key}.{name}": value for name, value in (cleared | change).items()}

    return read


def _pattern(name: str, keys: dict[str, object]) -> Meaning:
    return {f"patterns.{name}.{key}": str(value) for key, value in keys.items()}


def _pairs(text: str, rules: Rules) -> Meaning | None:
    if _is_no(text):
        return {"patterns.pair": "none"}
    shape, points = _first_found(_PAIR_SHAPES, text), re.findall(r"[-+]?\d+", text)
    if shape is None or points[1:] or re.search(r"\b(or|and|not|except|only)\b|,", text):
        return None
    whole = {"row": rules.layout.columns, "column": rules.layout.rows, "adjacent": 2}.get(shape)
    size: dict[str, object] = {} if whole == 2 else {"size": 2}
    return _pattern("pair", {"shape": shape, **size, "score": int(points[0]) if points else 0})


def corner_cells(layout: Layout) -> tuple[int, ...]:
    return 1, layout.columns, layout.cells - layout.columns + 1, layout.cells


def _corners(text: str, rules: Rules) -> Meaning | None:
    if not (points := _number(text)):
        return None
    cells = [list(corner_cells(rules.layout))]
    return _pattern("corners", {"shape": "cells", "cells": cells, "bonus": -abs(points)})


def _blocks(text: str, rules: Rules) -> Meaning | None:
    points = _number(text)
    return None if points is None else _pattern("block", {"shape": "block", "score": -abs(points)})


def _holes(text: str, rules: Rules) -> Meaning | None:
    holes = _count("game.holes")(text, rules)
    return holes and holes | ({"game.deals_each": "none"} if rules.game.deals_each else {})


def _game(text: str, rules: Rules) -> Meaning | None:
    if re.search(r"\b(to|at)\b|point", text):
        return _count("game.limit")(text, rules)
    return _holes(text, rules)


def _teams(text: str, rules: Rules) -> Meaning | None:
    if re.fullmatch(r"\d(?: ?vs?\.? ?\d)+", text):
        return {"game.teams": str(len(re.findall(r"\d", text)))}
    return _count("game.teams", no="none")(re.sub(r" of \w+$", "", text), rules)


def _elimination(count: Meaning) -> _Reader:
    def read(text: str, rules: Rules) -> Meaning | None:
        if _is_no(text):
            return {"game.at_limit": "end"}
        limit = _count("game.limit")(text, rules)
        return limit and count | limit | {"game.at_limit": "out"}

    return read


def _only_no(key: str) -> _Reader:
    return lambda text, rules: {key: "none"} if _is_no(text) else None


class Remedy(NamedTuple):
    """Where the value is not understood, `example` shows the form: a value to read in its place,
    or settings, after the `doubt`. A game that `is_played_to` a total has no set length."""

    read: _Reader
    example: str | Meaning
    is_played_to: bool = False
    doubt: str = ""


_YES = "^(yes|y|true|on)$"
_KNOCKS = {"after": "after-turn", f"instead|{_YES}": "instead-of-turn"}
_BY_WORDS = {
    "cards numcards cardseach cardsperplayer hand handsize grid size layout": Remedy(_layout, "6"),
    "players numplayers playercount": Remedy(_players, "2-6"),
    "minplayers": Remedy(_count("players.min"), "2"),
    "maxplayers": Remedy(_count("players.max"), "6"),
    "deck decks pack packs numdecks": Remedy(_packs, "2"),
    "jokers usejokers": Remedy(
        _jokers, "2", doubt="Use deck.jokers for how many, and values.JK for what each counts."
    ),
    "game length hole rounds round hands deals holes numholes numrounds": Remedy(
        _game, "9", is_played_to=True
    ),
    "target playto upto": Remedy(_count("game.limit"), "100", is_played_to=True),
    "limit maxscore scorelimit pointlimit": Remedy(_count("game.limit", no="none"), "100"),
    "setup flip flips faceup turnup initialflips": Remedy(_count("setup.flip", no="0"), "2"),
    "peek peeks look": Remedy(_count("setup.peek", no="0"), "2"),
    "pair pairs paircancels pairscancel cancel cancels": Remedy(_pairs, "cancel"),
    "match matches matching patterns": Remedy(
        lambda text, rules: _only_no("patterns")(text, rules) or _pairs(text, rules), "cancel"
    ),
    "corner corners fourcorners": Remedy(_corners, "-20"),
    "block blocks square squares": Remedy(_blocks, "-25"),
    "wilds wildcard wildcards": Remedy(_wild, "2"),
    "knock knocks knocking": Remedy(_choice("end.knock", _KNOCKS, "never"), "yes"),
    "end": Remedy(_choice("end.knock", {"^knock(ing)?$": "instead-of-turn"}, "never"), "knock"),
    "closer ifnotlowest penalty closerpenalty knockpenalty": Remedy(
        _adjustment("if_not_lowest", 1), "10"
    ),
    "iflowest reward closerbonus knockbonus": Remedy(_adjustment("if_lowest", -1), "10"),
    "values points scoring scores cardvalues": Remedy(
        lambda text, rules: None, {"values.K": "0", "values.J": "11"}
    ),
    "powers power powercards specialcards": Remedy(
        _only_no("powers"), {"powers.peek.cards": "[7, 8]", "powers.peek.do": "[look-own]"}
    ),
    "snap snaps snapping slap": Remedy(
        _choice("snap.cards", {r"^any": "any", r"^own": "own"}, "never"), "own"
    ),
    "team teams partner partners partnership partnerships doubles": Remedy(_teams, "2"),
    "elimination eliminate eliminated knockout outat dropout laststanding": Remedy(
        _elimination({}), "100", is_played_to=True
    ),
    "lives": Remedy(_elimination({"game.count": "holes-lost"}), "3", is_played_to=True),
    "tiebreak tiebreaks tiebreaker tiebreakers ties": Remedy(
        _choice("game.tie", _TIE_BREAKS, "share"), "play-off"
    ),
    "playoff suddendeath": Remedy(_choice("game.tie", {_YES: "play-off"}, "share"), "yes"),
    "countback": Remedy(_choice("game.tie", {_YES: "countback"}, "share"), "yes"),
    "matchplay holeswon": Remedy(_choice("game.count", {_YES: "holes-won"}, "points"), "yes"),
}
BY_WORD = {word: remedy for words, remedy in _BY_WORDS.items() for word in words.split()}


def remedy_for(key: str) -> Remedy | None:
    if folded(key) in BY_WORD:
        return BY_WORD[folded(key)]
    cards = cards_called(key)
    return Remedy(card_reader(cards), "0") if cards else None
