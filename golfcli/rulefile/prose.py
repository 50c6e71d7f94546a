"""Rules in plain English, built from the sentence that each key declares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from typing import Any, NamedTuple

from golfcli.engine.cards import FIRST_CARD, Pack
from golfcli.engine.keys import Key, key_called, keys_of
from golfcli.engine.rules import MINUS_VALUE, Adjustment, Pattern, Power, Replacement, Rules
from golfcli.engine.scorer import Scorer
from golfcli.engine.settlement import NO_SWEEP
from golfcli.engine.steps import Step
from golfcli.engine.variant import Variant
from golfcli.notation.cards import spoken
from golfcli.notation.powers import steps_in_words
from golfcli.rulefile.examples import example_layout
from golfcli.words import counted, listed, printable


class Example(NamedTuple):
    rows: list[list[str]]
    sum: str


class ValueTable(NamedTuple):
    rows: list[tuple[str, int]]


Block = str | Example | ValueTable


class Chapter(NamedTuple):
    title: str
    blocks: list[Block]


def chapters(rules: Rules) -> list[Chapter]:
    # Any other way to win is told with the game's keys.
    is_plain = (rules.game.count, rules.game.at_limit) == ("points", "end")
    opening = "The lowest score wins the hole" + ", and the lowest total wins the game" * is_plain
    opening += ". Ties share." if rules.game.tie == "share" else "."
    taking = ", or take the top discard" if rules.turn.take else ""
    turn = (
        f"Draw the top card of the stock{taking}. Swap it for one of your cards, "
        "without looking at that one first, and put the old card face up on the discard pile. "
        "A card drawn from the stock may be discarded instead."
    )
    deal = "Turn up one card to start the discard pile; the rest is the stock."
    deal = deal if rules.setup.discard else "The rest is the stock."
    scoring = [sentences(rules, "closer"), sentences(rules, "hole")]
    dealing = [_pack(rules), sentences(rules, "deck"), sentences(rules, "layout"), deal]
    ending = f"{sentences(rules, 'game')} The deal passes to the left after each hole."
    book = [
        Chapter("The aim", [f"{sentences(rules, 'players')} {opening}"]),
        Chapter("The deal", [" ".join(dealing), sentences(rules, "setup")]),
        Chapter("Your turn", [f"{turn} {sentences(rules, 'turn')}"]),
        Chapter("Powers", list(_powers(rules))),
        Chapter("Snapping", [sentences(rules, "snap")]),
        Chapter("Closing the hole", [sentences(rules, "end")]),
        Chapter("Card values", [value_table(rules), sentences(rules, "wild")]),
        Chapter("Matches", list(_matches(rules))),
        Chapter("Scoring the hole", ["Add up your cards.", *scoring]),
        Chapter("The game", [ending]),
    ]
    return [Chapter(title, [b for b in blocks if b]) for title, blocks in book if any(blocks)]


def sentences(rules: Rules, name: str) -> str:
    """What one top-level key or section says, where that is worth saying."""
    section = getattr(rules, name)
    if not is_dataclass(section):
        return _says(rules, key_called(Rules, name))
    said = [_says(section, key) for key in keys_of(type(section)) if not key.is_moot(rules)]
    return " ".join(filter(None, said))


def sentence(rules: Rules, *path: str) -> str:
    """What one key says, even if it is switched off."""
    if path == ("deck", "cards"):
        return _pack(rules)
    section = getattr(rules, path[0]) if len(path) > 1 else rules
    key = key_called(type(section), path[-1])
    return _says(section, key) or _filled_in(key.otherwise, section, key)


def _says(section: object, key: Key) -> str:
    value = getattr(section, key.attribute)
    if not isinstance(key.says, str) and type(value) not in key.says:
        return key.says.get(value, "")
    template = key.says if isinstance(key.says, str) else key.says[type(value)]
    # Where a key can be none, zero is a real setting.
    is_off = value is None if key.optional else not value
    return "" if is_off else _filled_in(template, section, key)


def _filled_in(template: str, section: object, key: Key) -> str:
    return template.format(n=_Said(getattr(section, key.attribute)), s=_SectionSaid(section))


class _Said:
    """A value as it stands in a sentence. A noun as the format gives "2 cards"."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __format__(self, spec: str) -> str:
        value = self._value
        if isinstance(value, Adjustment):
            return _adjustment(value)
        if isinstance(value, Replacement):
            return str(value.set)
        if isinstance(value, Mapping):
            return listed(f"exactly {old} becomes {new}" for old, new in value.items())
        if isinstance(value, tuple):
            return listed(spoken(str(item)) for item in value)
        return counted(value, spec) if spec.isalpha() else format(value, spec)


class _SectionSaid:
    def __init__(self, section: object) -> None:
        self._section = section

    def __getattr__(self, name: str) -> _Said:
        return _Said(getattr(self._section, name))


def _adjustment(change: Adjustment) -> str:
    steps = []
    if change.set is not None:
        steps.append(f"becomes {_points(change.set)}")
    if change.multiply is not None:
        steps.append(f"is multiplied by {change.multiply} if it is above 0")
    if isinstance(change.add, int):
        steps.append(f"gets {change.add:+}")
    elif change.add is not None:
        steps.append(f"has {_points(change.add)} added")
    others = "" if change.opponents is None else f", and everyone else gets {change.opponents:+}"
    return (", then ".join(steps) or "stays as it is") + others


def _points(amount: int | str) -> str:
    return str(amount) if isinstance(amount, int) else f"the {amount} score at the table"


def _pack(rules: Rules) -> str:
    if rules.deck.cards is None:
        return "A pack is the usual 52 cards."
    pack = Pack(replace(rules.deck, jokers=0))
    by_copies: dict[int, list[str]] = {}
    for face in pack.faces[FIRST_CARD:]:
        by_copies.setdefault(face.copies, []).append(face.name)
    parts = [f"{copies} of {listed(names)}" for copies, names in by_copies.items()]
    cards = "cards without suits" if pack.named else "number cards"
    return f"A pack has {cards}, with these copies of each: {'; '.join(parts)}."


def _powers(rules: Rules) -> Iterator[Block]:
    for name, power in rules.powers.items():
        yield f"{printable(name)}: {power_sentence(power)}"
    if rules.powers:
        yield (
            "You may stop a power before any step. A card that you look at stays face down, and "
            "only you see it. A trade shows no card, and must include each that the power looked "
            "at. A swap ends a power that draws. After a power you turn nothing up."
        )


def power_sentence(power: Power) -> str:
    cards = listed(map(spoken, power.cards), "or")
    return f"With the {cards}, {steps_in_words(map(Step, power.do))}."


def value_table(rules: Rules) -> ValueTable:
    """Each rank's value, with the ranks that count their face together, then the exceptions."""
    pack = Pack(rules.deck)
    rows: list[tuple[str, int]] = []
    for rank in pack.ranks:
        faces = [face for face in pack.faces[FIRST_CARD:] if face.rank == rank]
        names = Counter(
            next((alias for alias in face.aliases if alias in rules.values), rank) for face in faces
        )
        for name in sorted(names, key=lambda each: each != rank):
            face = next(face for face in faces if name in face.aliases)
            rows.append((name, rules.values.get(name, face.value({}))))
    return ValueTable(rows)


def _matches(rules: Rules) -> Iterator[Block]:
    variant = Variant(rules)
    for index, (name, pattern) in enumerate(rules.patterns.items()):
        yield f"{printable(name)}: {pattern_sentence(pattern)}"
        if layout := example_layout(variant, index):
            yield _example(variant, layout)
    if rules.patterns:
        which = "A match made without wild cards" if rules.wild else "A match"
        yield (
            "Unless a rule above says otherwise, a card serves in one match of a kind, and in one "
            "that replaces its value. Where matches compete, count those that give the lowest "
            f"score. {which} must be counted, even if it raises the score."
        )


def _example(variant: Variant, layout: list[int]) -> Example:
    scorer = Scorer(variant)
    total = scorer.score_cards(layout)
    names, width = variant.pack.spell(layout), variant.columns
    rows = [names[start : start + width] for start in range(0, len(names), width)]
    if scorer.sweep() != NO_SWEEP:
        swept = listed(printable(match.pattern) for match in scorer.matches_used())
        return Example(rows, f"a sweep ({swept}) = 0, and {scorer.sweep()} for the others")
    parts = [f"{m.points} ({printable(m.pattern)})" for m in scorer.matches_used()]
    parts += [
        str(variant.value[card])
        for cell, card in enumerate(layout)
        if not scorer.covered >> cell & 1
    ]
    gift = f", and {scorer.opponents:+} for each opponent" if scorer.opponents else ""
    return Example(rows, f"{' + '.join(parts).replace('+ -', '- ')} = {total}{gift}")


def pattern_sentence(pattern: Pattern) -> str:
    agreement = {
        "rank": "of one rank",
        "value": "of one value",
        "suit": "of one suit",
        "run": "with consecutive ranks in order, ace low,",
    }[pattern.match]
    where = listed((_shape(shape, pattern) for shape in pattern.shape), "or")
    if pattern.cards:
        agreement = f"that are {listed(map(spoken, pattern.cards))}, in any order,"
    said = [f"Cards {agreement} {where} {listed(_effects(pattern))}."]
    if pattern.only:
        said.append(f"Only these count: {listed(map(spoken, pattern.only))}.")
    if pattern.except_:
        said.append(f"These do not count: {listed(map(spoken, pattern.except_))}.")
    if pattern.share:
        said.append("A card may serve in several matches.")
    return " ".join(said)


def _shape(shape: str, pattern: Pattern) -> str:
    size = pattern.size
    if shape in ("row", "column"):
        return f"in {size} neighbouring places of a {shape}" if size else f"filling a {shape}"
    if shape == "cells":
        return "at cards " + ", or at cards ".join(listed(cells) for cells in pattern.cells)
    return {
        "diagonal": "filling a diagonal",
        "adjacent": "in two places that share an edge",
        "block": "filling a square of four",
        "any": f"in any {counted(size or 0, 'place')}",
        "columns": f"filling any {counted(size or 0, 'column')}",
        "layout": "filling the whole layout",
    }[shape]


def _effects(pattern: Pattern) -> Iterator[str]:
    if pattern.remove:
        yield "go to the discard pile at the end of your turn if all are face up, and count 0"
    if pattern.score == MINUS_VALUE:
        yield "together count minus the highest value among them, but never more than 0"
    elif pattern.score is not None:
        yield f"together count {pattern.score}"
    if pattern.bonus is not None:
        yield f"keep their values and add {pattern.bonus:+} to your score"
    if pattern.sweep is not None:
        yield f"sweep the hole: you score 0, and everyone with no such match scores {pattern.sweep}"
    if pattern.opponents is not None:
        yield f"add {pattern.opponents:+} to every other player's score"
