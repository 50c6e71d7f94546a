"""The questions of `golf rules new`. Each answer becomes some `--set`s."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from golfcli.engine.keys import Choice, key_called
from golfcli.engine.rules import Adjustment, GameRules, Layout, Pattern, Rules
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.rulefile.prose import value_table
from golfcli.rulefile.remedies import corner_cells, layout_size
from golfcli.rulefile.writer import flow_yaml
from golfcli.words import counted, listed

# The answer that stands for a rule which the question has no words for.
_AS_IT_IS = "as it is"
_NO = ("no", "n", "none", "never", "nothing")
_CANCELLING = {
    "columns": Pattern(("column",), score=0),
    "rows": Pattern(("row",), score=0),
    "lines": Pattern(("row", "column"), score=0, share=True),
    "lines and diagonals": Pattern(("row", "column", "diagonal"), score=0, share=True),
    "neighbours": Pattern(("adjacent",), score=0),
    "any pair": Pattern(("any",), size=2, score=0),
}
# A number alone is taken for holes only while it is too small to be a total.
_ENDINGS = {
    "holes": r"(after )?(\d+ *(holes?|rounds?|hands?|deals?)|[12]?\d)",
    "deals_each": r"(after )?\d+ *deals? each",
    "limit": r"((first |play |up )?to|at) *-?\d+( points)?|-?\d+ *points",
}
_POWERS = {
    "peek": ("look-own", "look at one of your own"),
    "spy": ("look-other", "look at another player's"),
    "switch": ("trade", "trade one with another player"),
}


class Question(NamedTuple):
    """`current` is how the rules stand, in words that would do as an answer. To give that answer
    changes nothing. `follow_ups` are asked after a yes."""

    text: str
    current: str
    changes: Callable[[str], list[str]]
    choices: tuple[str, ...] = ()
    follow_ups: tuple[Callable[[Rules], "Question"], ...] = ()


def _choice(
    opening: str, current: str, choices: list[str], changes: Callable[[str], list[str]]
) -> Question:
    offered = list(dict.fromkeys([*choices, current]))

    def chosen(answer: str) -> list[str]:
        word = answer.lower().replace("-", " ")
        word = next((each for each in offered if each in _NO and word in _NO), word)
        found = [each for each in offered if each == word]
        found = found or [each for each in offered if each.startswith(word)]
        if not found or (found[1:] and not found[1].startswith(found[0])):
            raise InputError(f"answer {listed(offered, 'or')}")
        return [] if found[0] == current else changes(found[0])

    return Question(f"{opening}: {listed(offered, 'or')}?", current, chosen, tuple(offered))


def _points(answer: str, example: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", plain_text(answer)):
        raise InputError(f"answer {example}")
    return int(plain_text(answer))


def _without(section: str, names: list[str]) -> list[str]:
    """A name may have a dot in it, so it is not written as a dotted key."""
    return [f"{section}={flow_yaml({name: None})}" for name in names]


def _card_list(answer: str) -> str:
    if found := re.search(r"\b(\d+)s\b", answer):
        raise InputError(f"write {found[1]} for all of them, or {found[1]}S for the spade")
    return "none" if answer.lower() in _NO else re.sub(r"(?i),? (and|&) ", ", ", answer)


def _layout(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        if (size := layout_size(" ".join(answer.lower().split()))) is None:
            raise InputError("answer as in 6, 9, or 2 rows of 4")
        new = replace(rules.layout, rows=size[0], columns=size[1])
        keys = [f"layout.rows={new.rows}", f"layout.columns={new.columns}"]
        return keys + list(_refitted(rules, new))

    current = f"{counted(rules.layout.rows, 'row')} of {rules.layout.columns}"
    return Question(
        "How many cards does each player have, as in 9, or 2 rows of 4?", current, changes
    )


def _refitted(rules: Rules, layout: Layout) -> Iterator[str]:
    """The changes that keep the usual rules fit for another layout."""
    for name, pattern in rules.patterns.items():
        others = [shape for shape in pattern.shape if shape != "diagonal"]
        if pattern.cells == (corner_cells(rules.layout),):
            yield f"patterns={flow_yaml({name: {'cells': [list(corner_cells(layout))]}})}"
        elif "diagonal" in pattern.shape and others and layout.rows != layout.columns:
            yield f"patterns={flow_yaml({name: {'shape': others}})}"
    if layout.max_cards < layout.cells:
        yield "layout.max_cards=none"


def _how_many(text: str, key: str) -> Callable[[Rules], Question]:
    return lambda rules: Question(
        text,
        str(attrgetter(key)(rules)),
        lambda answer: [f"{key}={0 if answer.lower() in _NO else answer}"],
    )


def _one_of(opening: str, key: str, values: Mapping[str, object]) -> Callable[[Rules], Question]:
    """About a key that has one of a few values, each with its word."""

    def question(rules: Rules) -> Question:
        (current,) = (word for word, value in values.items() if value == attrgetter(key)(rules))
        return _choice(opening, current, list(values), lambda word: [f"{key}={values[word]}"])

    return question


def _values(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        answer = re.sub(r"(?i) (is|are|counts?)( worth)? ", "=", _card_list(answer))
        pair = r"\s*([^,=:]+?)\s*[=: ]\s*([-+−]?\d+)\s*,?"
        if re.sub(pair, "", answer).strip().lower() not in ("", *_NO):
            raise InputError("give cards and their points, as in K=0, J=11, QS=20")
        return [f"values.{card}={points}" for card, points in re.findall(pair, answer)]

    rows = value_table(rules).rows
    unusual = ", ".join(f"{card}={points}" for card, points in rows if card != str(points))
    return Question("Card values to change, as in K=0, J=11, or none?", unusual or "none", changes)


def _wild(rules: Rules) -> Question:
    return Question(
        "Wild cards, as in jokers, one-eyed jacks, or none?",
        ", ".join(rules.wild) or "none",
        lambda answer: [f"wild={_card_list(answer)}"],
    )


def _is_a_block(pattern: Pattern) -> bool:
    return pattern.shape == ("block",)


def _has_blocks(layout: Layout) -> bool:
    return min(layout.rows, layout.columns) > 1


def _cancelling(rules: Rules) -> Question:
    found = {
        name: pattern
        for name, pattern in rules.patterns.items()
        if (pattern.score == 0 or pattern.remove) and not (_is_a_block(pattern) or pattern.cells)
    }
    shapes = [(set(pattern.shape), pattern.size) for pattern in found.values()]
    words = [word for word, each in _CANCELLING.items() if shapes == [(set(each.shape), each.size)]]

    def changes(word: str) -> list[str]:
        if word == "nothing":
            return _without("patterns", list(found))
        like = _CANCELLING[word]
        keys = {"shape": list(like.shape), "size": like.size, "score": 0, "share": like.share}
        name = "line" if like.share else "pair"
        return [*_without("patterns", [*found, name]), f"patterns.{name}={flow_yaml(keys)}"]

    is_square = rules.layout.rows == rules.layout.columns
    choices = [word for word in _CANCELLING if is_square or "diagonal" not in word]
    current = words[0] if words else _AS_IT_IS if found else "nothing"
    return _choice("Cards of one rank that cancel", current, [*choices, "nothing"], changes)


def _worth(
    text: str, name: str, found: dict[str, Pattern], key: str, shape: dict[str, object]
) -> Question:
    """About a pattern that is worth so many points, as its `key`."""

    def changes(answer: str) -> list[str]:
        if answer.lower() in _NO:
            return _without("patterns", list(found))
        keys = flow_yaml(shape | {key: _points(answer, "points, as in -20, or no")})
        return [*_without("patterns", [*found, name]), f"patterns.{name}={keys}"]

    points = [getattr(pattern, key) for pattern in found.values()]
    is_plain = len(points) == 1 and isinstance(points[0], int)
    return Question(text, str(points[0]) if is_plain else _AS_IT_IS if found else "no", changes)


def _corners(rules: Rules) -> Question | None:
    if not _has_blocks(rules.layout) or rules.layout.cells == 4:
        return None
    cells = corner_cells(rules.layout)
    found = {name: each for name, each in rules.patterns.items() if each.cells == (cells,)}
    text = "Four corners of one rank: the points that they add, as in -20, or no?"
    return _worth(text, "corners", found, "bonus", {"shape": "cells", "cells": [list(cells)]})


def _blocks(rules: Rules) -> Question | None:
    if not _has_blocks(rules.layout):
        return None
    found = {name: each for name, each in rules.patterns.items() if _is_a_block(each)}
    text = "A block of four of one rank: the points that it counts, as in -25, or no?"
    return _worth(text, "block", found, "score", {"shape": "block"})


def _placing(rules: Rules) -> Question | None:
    """Only a game of memory has cards go in face down."""
    ways = ("face-up", "face-down", "either", "taken-up", "as-replaced")
    words = ("face up", "face down", "either", "up if taken from the pile", "as the old card did")
    question = _one_of("  A new card lies", "turn.place", dict(zip(words, ways, strict=True)))
    return question(rules) if rules.setup.peek or rules.turn.place != "face-up" else None


def _knock(rules: Rules) -> Question:
    keys = {"no": "never", "instead of a turn": "instead-of-turn", "after a turn": "after-turn"}
    words = {key: word for word, key in keys.items()}

    def changes(word: str) -> list[str]:
        return [*["end.all_face_up=yes"] * (word == "no"), f"end.knock={keys[word]}"]

    question = _choice("May a player knock", words[rules.end.knock], list(keys), changes)
    also = words | dict.fromkeys(("yes", "y"), "instead of a turn")
    return question._replace(changes=lambda typed: question.changes(also.get(typed.lower(), typed)))


def _penalty(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        key = "closer.if_not_lowest"
        if answer.lower() in _NO:
            return [f"{key}=none"]
        if "double".startswith(answer.lower()):
            return [f"{key}=none", f"{key}.multiply=2"]
        return [f"{key}=none", f"{key}.add={_points(answer, 'points, as in 10, double or no')}"]

    penalty = rules.closer.if_not_lowest
    words: dict[Adjustment | None, str] = {None: "no", Adjustment(multiply=2): "double"}
    if penalty and isinstance(penalty.add, int):
        words[Adjustment(add=penalty.add)] = str(penalty.add)
    text = "A penalty for a closer who is not lowest: points, as in 10, double or no?"
    return Question(text, words.get(penalty, _AS_IT_IS), changes, ("double", "no"))


def _power(name: str) -> Callable[[Rules], Question]:
    step, words = _POWERS[name]

    def question(rules: Rules) -> Question:
        found = {key: power for key, power in rules.powers.items() if power.do == (step,)}

        def changes(answer: str) -> list[str]:
            new = [f"powers.{name}.cards={_card_list(answer)}", f"powers.{name}.do={step}"]
            return [*_without("powers", list(found)), *new * (answer.lower() not in _NO)]

        cards = ", ".join(card for power in found.values() for card in power.cards)
        text = f"  The cards that let you {words}, as in 7, 8, or none?"
        return Question(text, cards or "none", changes)

    return question


def _powers(rules: Rules) -> Question:
    question = _choice(
        "Do some cards have powers",
        "yes" if rules.powers else "no",
        ["yes", "no"],
        lambda word: ["powers=none", "turn.powers_from=stock"] * (word == "no"),
    )
    return question._replace(follow_ups=tuple(map(_power, _POWERS)))


def _length(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        keys = dict.fromkeys(_ENDINGS, "none")
        for part in filter(str.strip, re.split(r",| or ", answer.lower())):
            readings = {key: re.fullmatch(form, part.strip()) for key, form in _ENDINGS.items()}
            found = {key: re.sub(r"[^-\d]", "", part) for key in readings if readings[key]}
            if not found:
                raise InputError("answer as in 9 holes, 2 deals each or at 100 points")
            keys |= found
        return [f"game.{key}={value}" for key, value in keys.items()]

    game = rules.game
    length = [
        f"{game.deals_each} deals each" if game.deals_each else "",
        f"{game.holes} holes" if game.holes and not game.deals_each else "",
        f"at {game.limit} points" if game.limit is not None else "",
    ]
    current = ", ".join(filter(None, length))
    return Question(
        "How does the game end, as in 9 holes, 2 deals each or at 100 points?", current, changes
    )


def _game_choice(opening: str, name: str) -> Callable[[Rules], Question]:
    choice = key_called(GameRules, name).value_type
    assert isinstance(choice, Choice)
    return _one_of(
        opening, f"game.{name}", {each.replace("-", " "): each for each in choice.options}
    )


def _teams(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        if answer.lower() in _NO:
            return ["game.teams=none", "game.team_score=sum"]
        count, _, score = answer.replace(",", " ").partition(" ")
        return [f"game.teams={count}", f"game.team_score={score.strip() or 'sum'}"]

    game = rules.game
    current = f"{game.teams} {game.team_score}".removesuffix(" sum") if game.teams else "no"
    text = "  How many teams, as in 2, or '2 best' where a team's lowest score counts, or no?"
    return Question(text, current, changes)


def _elimination(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        if answer.lower() in _NO:
            return ["game.at_limit=end"]
        return [f"game.limit={_points(answer, 'a total, as in 100, or no')}", "game.at_limit=out"]

    current = str(rules.game.limit) if rules.game.at_limit == "out" else "no"
    return Question("  The total at which a player is out, as in 100, or no?", current, changes)


def _whole_game(rules: Rules) -> Question:
    keys = "teams", "team_score", "count", "at_limit", "tie"
    usual = {key: getattr(GameRules(), key) for key in keys}
    question = _choice(
        "Are there teams, elimination, holes that are counted, or a tie-break",
        "no" if rules.game == replace(rules.game, **usual) else "yes",
        ["yes", "no"],
        lambda word: [f"game={flow_yaml(usual)}"] * (word == "no"),
    )
    count = _game_choice("  A total counts", "count")
    tie = _game_choice("  A tie for first", "tie")
    return question._replace(follow_ups=(_teams, count, _elimination, tie))


# Each is made from the rules as they stand when its time comes, and None is not asked.
QUESTIONS: tuple[Callable[[Rules], Question | None], ...] = (
    _layout,
    _how_many("How many jokers are in each pack?", "deck.jokers"),
    _values,
    _wild,
    _cancelling,
    _corners,
    _blocks,
    _how_many("How many cards are turned up at the start?", "setup.flip"),
    _how_many("How many may each player peek at, which then stay face down?", "setup.peek"),
    _placing,
    _one_of(
        "After discarding the drawn card, does a player turn one up",
        "turn.flip_after_discard",
        {
            "no": "never",
            "may": "optional",
            "must": "always",
            "must but not the last": "unless-last",
        },
    ),
    _knock,
    _one_of(
        "Once a player has closed the hole, do the others get a last turn",
        "end.last_turn",
        {"yes": True, "no": False},
    ),
    _penalty,
    _powers,
    _length,
    _whole_game,
)
