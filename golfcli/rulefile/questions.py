"""The questions of `golf rules new`. Each answer becomes some `--set`s."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from golfcli.engine.keys import Choice, key_called
from golfcli.engine.rules import Adjustment, GameRules, Layout, Pattern, Rules
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.rulefile.prose import value_table
from golfcli.rulefile.writer import flow_yaml
from golfcli.words import listed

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


def _jokers(rules: Rules) -> Question:
    return Question(
        "How many jokers are in each pack?",
        str(rules.deck.jokers),
        lambda answer: [f"deck.jokers={0 if answer.lower() in _NO else answer}"],
    )


def _values(rules: Rules) -> Question:
    def changes(answer: str) -> list[str]:
        pair = r"\s*([^,=:]+?)\s*[=: ]\s*([-+−]?\d+)\s*,?"
        if re.sub(pair, "", answer).strip().lower() not in ("", *_NO):
            raise InputError("give cards and their points, as in K=0, J=11, QS=20")
        return [f"values.{card}={points}" for card, points in re.findall(pair, answer)]

    rows = value_table(rules).rows
    unusual = ", ".join(f"{card}={points}" for card, points in rows if card != str(points))
    return Question("Card values to change, as in K=0, J=11, or none?", unusual or "none", changes)


def _wild(rules: Rules) -> Question:
    return Question(
        "Wild cards, as in JK, JS, or none?",
        ", ".join(rules.wild) or "none",
        lambda answer: [f"wild={'none' if answer.lower() in _NO else answer}"],
    )


def _is_a_block(pattern: Pattern) -> bool:
    return pattern.shape == ("block",)


def _corner_cells(layout: Layout) -> tuple[int, ...]:
    return 1, layout.columns, layout.cells - layout.columns + 1, layout.cells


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


def _corners(rules: Rules) -> Question:
    cells = _corner_cells(rules.layout)
    found = {name: each for name, each in rules.patterns.items() if each.cells == (cells,)}
    text = "Four corners of one rank: the points that they add, as in -20, or no?"
    return _worth(text, "corners", found, "bonus", {"shape": "cells", "cells": [list(cells)]})


def _blocks(rules: Rules) -> Question:
    found = {name: each for name, each in rules.patterns.items() if _is_a_block(each)}
    text = "A block of four of one rank: the points that it counts, as in -25, or no?"
    return _worth(text, "block", found, "score", {"shape": "block"})


def _flips(rules: Rules) -> Question:
    return Question(
        "How many cards are turned up at the start?",
        str(rules.setup.flip),
        lambda answer: [f"setup.flip={0 if answer.lower() in _NO else answer}"],
    )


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
            new = [f"powers.{name}.cards={answer}", f"powers.{name}.do={step}"]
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
        keys = dict.fromkeys(("holes", "deals_each", "limit"), "none")
        for part in re.split(r",| or ", answer.lower()):
            found = re.fullmatch(r" *(?:to *(\S+)( points)?|(\S+?) *(holes?|deals? each)?) *", part)
            if not found:
                raise InputError("answer as in 9 holes, 2 deals each or to 100")
            key = "limit" if found[1] else "deals_each" if "each" in part else "holes"
            keys[key] = found[1] or found[3]
        return [f"game.{key}={value}" for key, value in keys.items()]

    game = rules.game
    length = [
        f"{game.deals_each} deals each" if game.deals_each else "",
        f"{game.holes} holes" if game.holes and not game.deals_each else "",
        f"to {game.limit}" if game.limit is not None else "",
    ]
    current = ", ".join(filter(None, length))
    return Question("How long is a game, as in 9 holes, 2 deals each or to 100?", current, changes)


def _one_key(opening: str, name: str) -> Callable[[Rules], Question]:
    """About a key of the game that is one of a few words."""
    choice = key_called(GameRules, name).value_type
    assert isinstance(choice, Choice)
    values = {value.replace("-", " "): value for value in choice.options}

    def question(rules: Rules) -> Question:
        current = getattr(rules.game, name).replace("-", " ")
        return _choice(opening, current, list(values), lambda word: [f"game.{name}={values[word]}"])

    return question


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
    count = _one_key("  A total counts", "count")
    tie = _one_key("  A tie for first", "tie")
    return question._replace(follow_ups=(_teams, count, _elimination, tie))


def questions(layout: Layout) -> Iterator[Callable[[Rules], Question]]:
    """Each is made from the rules as they stand when its time comes."""
    yield from (_jokers, _values, _wild, _cancelling)
    if min(layout.rows, layout.columns) > 1:
        yield from (_corners, _blocks) if layout.cells > 4 else (_blocks,)
    yield from (_flips, _knock, _penalty, _powers, _length, _whole_game)
