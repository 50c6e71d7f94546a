"""What cards are worth and what they do, in the fewest words, to keep in sight during play."""

from collections.abc import Iterator

from golfcli.engine.cards import JOKER
from golfcli.engine.rules import MINUS_VALUE, Pattern, Rules
from golfcli.engine.steps import Step
from golfcli.notation.powers import steps_in_words
from golfcli.rulefile.prose import value_table
from golfcli.words import listed, printable

_SHAPES = {
    "adjacent": "side by side or stacked",
    "block": "in a square of four",
    "layout": "throughout",
}


def reminders(rules: Rules) -> Iterator[str]:
    """The most needed first."""
    yield f"Values: {values_in_brief(rules)}."
    for name, pattern in rules.patterns.items():
        yield f"{printable(name[:1].upper() + name[1:])}: {_pattern(pattern)}"
    if rules.wild:
        yield f"Wild: {_cards(rules.wild)}."
    for power in rules.powers.values():
        yield f"Discard {_cards(power.cards, 'or')} to {steps_in_words(map(Step, power.do))}."


def values_in_brief(rules: Rules) -> str:
    rows = value_table(rules).rows
    by_points: dict[int, list[str]] = {}
    for card, points in rows:
        if card != str(points):
            by_points.setdefault(points, []).append(card)
    parts = [
        f"{_cards(cards)} {'are' if cards[1:] else 'is'} {points}"
        for points, cards in by_points.items()
    ]
    if sum(map(len, by_points.values())) < len(rows):
        parts.append("the rest as numbered" if parts else "as numbered")
    return "; ".join(parts)


def _cards(names: list[str] | tuple[str, ...], conjunction: str = "and") -> str:
    return printable(listed(("joker" if name == JOKER else name for name in names), conjunction))


def _pattern(pattern: Pattern) -> str:
    what = "a run" if pattern.match == "run" else f"same {pattern.match}"
    if pattern.cards:
        what = " ".join(pattern.cards)
    limits = [f"only {_cards(pattern.only, 'or')}"] * bool(pattern.only)
    limits += [f"not {_cards(pattern.except_, 'or')}"] * bool(pattern.except_)
    which = f" ({'; '.join(limits)})" if limits else ""
    return f"{printable(what)}{which} {listed(_places(pattern), 'or')} {listed(_worth(pattern))}."


def _places(pattern: Pattern) -> Iterator[str]:
    size = pattern.size
    lines = [shape for shape in pattern.shape if shape in ("row", "column", "diagonal")]
    if lines:
        yield f"in {f'{size} places of ' if size else ''}a {listed(lines, 'or')}"
    for shape in pattern.shape:
        if shape == "cells":
            yield "at cards " + " or ".join("-".join(map(str, cells)) for cells in pattern.cells)
        elif shape in ("any", "columns"):
            yield f"in any {size} {'places' if shape == 'any' else shape}"
        elif shape in _SHAPES:
            yield _SHAPES[shape]


def _worth(pattern: Pattern) -> Iterator[str]:
    if pattern.remove:
        yield "is cleared away"
    if pattern.score is not None:
        yield f"counts {'minus its value' if pattern.score == MINUS_VALUE else pattern.score}"
    if pattern.bonus is not None:
        yield f"adds {pattern.bonus:+}"
    if pattern.sweep is not None:
        yield f"scores 0, and the others {pattern.sweep}"
    if pattern.opponents is not None:
        yield f"gives the others {pattern.opponents:+}"
