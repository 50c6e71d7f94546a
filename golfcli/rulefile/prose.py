"""Rules in plain English, built from the sentence that each key declares."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import is_dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from golfcli.engine.cards import FIRST_CARD, Pack
from golfcli.engine.keys import Key, key_called, keys_of
from golfcli.engine.rules import (
    MAX_CELLS,
    MINUS_VALUE,
    Adjustment,
    End,
    Pattern,
    Power,
    Replacement,
    Rules,
)
from golfcli.engine.scorer import Scorer
from golfcli.engine.seating import player_counts
from golfcli.engine.settlement import NO_SWEEP
from golfcli.engine.spots import NO_KEY, Spot
from golfcli.engine.steps import Step, is_look, is_trade
from golfcli.engine.variant import Variant
from golfcli.notation.cards import spoken
from golfcli.notation.powers import steps_in_words
from golfcli.rulefile.examples import can_match, example_layout
from golfcli.words import counted, listed, printable


class Example(NamedTuple):
    """A scored layout, for the pattern with this index."""

    rows: list[list[str]]
    sum: str
    pattern: int


class ValueTable(NamedTuple):
    rows: list[tuple[str, int]]


Block = str | Example | ValueTable


class Chapter(NamedTuple):
    title: str
    blocks: list[Block]


def chapters(rules: Rules, is_brief: bool = False) -> list[Chapter]:
    """If it `is_brief`, it leaves out the limits that no real game meets, and any pattern that
    cannot be made."""
    setup = rules.setup
    # Any other way to win is told with the game's keys.
    is_plain = (rules.game.count, rules.game.at_limit) == ("points", "end")
    opening = "Each deal is called a hole. The lowest score wins the hole"
    opening += ", and the lowest total wins the game." if is_plain else "."
    opening += " A tie is shared." * (rules.game.tie == "share")
    taking = ", or take the top discard" if rules.turn.take else ""
    turn = (
        f"Draw the top card of the stock{taking}. Swap it for one of your cards, without looking "
        "at that one first, and put the old card face up on the discard pile. "
        f"{sentence(rules, 'turn', 'place')} A card drawn from the stock may be discarded instead."
    )
    deal = "Turn up one card to start the discard pile. " * setup.discard
    has_numbers = not all(isinstance(each, str) for each in (setup.flip_where, setup.peek_where))
    numbering = "Cards are numbered from the top left, row by row." * has_numbers
    unsaid = ["place"]
    unsaid += ["turn_limit"] * (is_brief and rules.end.turn_limit >= End().turn_limit)
    unsaid += ["max_cards"] * (is_brief and rules.layout.max_cards == MAX_CELLS)

    def said(*names: str) -> list[str]:
        return [sentences(rules, name, unsaid) for name in names]

    book: dict[str, list[Block]] = {
        "The aim": [_joined(*said("players"), opening)],
        "The deal": [
            _joined(_deck(rules), *said("layout"), f"{deal}The rest lie face down as the stock."),
            _joined(*said("setup"), numbering),
        ],
        "Your turn": [_joined(turn, *said("turn"), sentence(rules, "deck", "empty"))],
        "Powers": [*_powers(rules)],
        "Snapping": [*said("snap")],
        "Closing the hole": [*said("end")],
        "Card values": [value_table(rules), *said("wild")],
        "Matches": [*_matches(rules, is_brief)],
        "Scoring the hole": ["Add up your cards.", *said("closer", "hole")],
        "The game": [
            _joined(
                *said("game"), *_partners(rules), "The deal passes to the left after each hole."
            )
        ],
    }
    return [
        Chapter(title, [*filter(None, blocks)]) for title, blocks in book.items() if any(blocks)
    ]


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def sentences(rules: Rules, name: str, unsaid: Collection[str] = ()) -> str:
    """What one top-level key or section says, where that is worth saying."""
    section = getattr(rules, name)
    if is_dataclass(section):
        keys = [key for key in keys_of(type(section)) if key.name not in unsaid]
    else:
        section, keys = rules, [key_called(Rules, name)]
    return _joined(*(_says(section, key) for key in keys if not key.is_moot(rules)))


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
        if spec == "time" and value in (1, 2):
            return "once" if value == 1 else "twice"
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


def _deck(rules: Rules) -> str:
    by_packs = [list(each) for _, each in groupby(player_counts(rules), rules.deck.packs_for)]
    uses = []
    for players in by_packs:
        packs = counted(rules.deck.packs_for(players[0]), "pack")
        who = listed(players, "or") if len(players) < 3 else f"{players[0]} to {players[-1]}"
        uses.append(packs + f" for {who} players" * (len(by_packs) > 1))
    if rules.deck.cards is not None:
        jokers = sentence(rules, "deck", "jokers") * bool(rules.deck.jokers)
        return _joined(_pack(rules), jokers, f"Use {listed(uses)}." * (uses != ["1 pack"]))
    each = "" if uses == ["1 pack"] else " in each"
    jokers = f"with {counted(rules.deck.jokers, 'joker')}{each}" if rules.deck.jokers else ""
    return f"Use {listed(uses)}, {jokers or 'without jokers'}."


def _partners(rules: Rules) -> Iterator[str]:
    patterns, closer = rules.patterns.values(), rules.closer
    if rules.game.teams is None:
        return
    if closer.matters:
        yield "A closer is compared only with the other teams' players."
    changes = filter(None, [closer.if_lowest, closer.if_not_lowest])
    if any(each.opponents for each in patterns) or any(each.opponents for each in changes):
        yield "Points for the other players do not go to partners."
    if any(each.sweep is not None for each in patterns):
        yield "Partners share a sweep."


def _powers(rules: Rules) -> Iterator[Block]:
    for name, power in rules.powers.items():
        yield f"{printable(name)}: {power_sentence(power)}"
    steps = {Step(step) for power in rules.powers.values() for step in power.do}
    flips = rules.turn.flip_after_discard != "never"
    yield _joined(
        "You may stop part-way." * any(power.do[1:] for power in rules.powers.values()),
        "A card that you look at stays face down, and only you see it." * any(map(is_look, steps)),
        "A trade shows no card." * any(map(is_trade, steps)),
        "Once you swap a card in, you draw no more." * (Step.DRAW in steps),
        "After a power you turn nothing up." * bool(steps and flips),
    )


def power_sentence(power: Power) -> str:
    cards, steps = listed(map(spoken, power.cards), "or"), [Step(each) for each in power.do]
    which = "need not" if power.free else "must"
    limit = f" The trade {which} include what you looked at." * (
        is_trade(steps[-1]) and len(steps) > 1
    )
    return f"With the {cards}, {steps_in_words(steps)}.{limit}"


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


def _matches(rules: Rules, is_brief: bool) -> Iterator[Block]:
    variant = Variant(rules)
    for index, (name, pattern) in enumerate(rules.patterns.items()):
        layout = example_layout(variant, index)
        if layout or not is_brief or can_match(variant, index):
            yield f"{printable(name)}: {pattern_sentence(pattern)}"
        if layout:
            yield _example(variant, layout, index)
    yield _joined(*_when_matches_meet(variant))


def _when_matches_meet(variant: Variant) -> Iterator[str]:
    """Only what can happen under these patterns."""
    patterns = list(variant.rules.patterns.values())
    rivals = [[patterns[spot.pattern.index] for spot in spots] for spots in variant.spots_through]
    if any(_can_clash(each) for each in rivals):
        others = (
            "Otherwise, where" if any(each.share or each.remove for each in patterns) else "Where"
        )
        yield f"{others} two matches need the same card, count the one that scores less."
    if any(each.bonus is not None and set(here) - {each} for here in rivals for each in here):
        yield "Points that a match adds come on top of any other kind of match."
    if any(_can_cost_points(patterns[spot.pattern.index], spot, variant) for spot in variant.spots):
        which = "A match without wild cards" if variant.rules.wild else "A match"
        yield f"{which} counts even if its cards alone would score less."


def _can_clash(through_a_cell: list[Pattern]) -> bool:
    own = [each for each in through_a_cell if not (each.share or each.remove or each.sweep)]
    return len(set(own)) < len(own) or sum(each.score is not None for each in own) > 1


def _can_cost_points(pattern: Pattern, spot: Spot, variant: Variant) -> bool:
    if pattern.score is None and not pattern.remove:
        return (pattern.bonus or 0) > 0
    cards = range(FIRST_CARD, len(variant.value))
    values = [int(variant.value[card]) for card in cards if spot.pattern.key[card] != NO_KEY]
    return min(values, default=0) * int(spot.size) < (
        pattern.score if isinstance(pattern.score, int) else 0
    )


def _example(variant: Variant, layout: list[int], pattern: int) -> Example:
    scorer = Scorer(variant)
    total = scorer.score_cards(layout)
    names, width = variant.pack.spell(layout), variant.columns
    rows = [names[start : start + width] for start in range(0, len(names), width)]
    if scorer.sweep() != NO_SWEEP:
        swept = listed(printable(match.pattern) for match in scorer.matches_used())
        return Example(rows, f"a sweep ({swept}) = 0, and {scorer.sweep()} for the others", pattern)
    parts = [f"{m.points} ({printable(m.pattern)})" for m in scorer.matches_used()]
    parts += [
        str(variant.value[card])
        for cell, card in enumerate(layout)
        if not scorer.covered >> cell & 1
    ]
    gift = f", and {scorer.opponents:+} for each opponent" if scorer.opponents else ""
    return Example(rows, f"{' + '.join(parts).replace('+ -', '- ')} = {total}{gift}", pattern)


def pattern_sentence(pattern: Pattern) -> str:
    agreement = {
        "rank": "of one rank",
        "value": "of one value",
        "suit": "of one suit",
        "run": "with consecutive ranks in order, ace low,",
    }[pattern.match]
    where = listed((_shape(shape, pattern) for shape in pattern.shape), "or")
    if not pattern.size and {*pattern.shape} <= {"row", "column", "diagonal"}:
        where = f"filling a {listed(pattern.shape, 'or')}"
    if pattern.cards:
        agreement = f"that are {listed(map(spoken, pattern.cards))}, in any order,"
    said = [f"Cards {agreement} {where} {listed(_effects(pattern))}."]
    if pattern.only:
        said.append(f"Every card must be {_any_of(pattern.only)}.")
    if pattern.except_:
        said.append(f"No card may be {_any_of(pattern.except_)}.")
    if pattern.share:
        said.append("A card can be in several matches at once.")
    return " ".join(said)


def _any_of(cards: tuple[str, ...]) -> str:
    names = listed(map(spoken, cards), "or")
    return f"{'an' if names.startswith(('ace', '8', '11', '18')) else 'a'} {names}"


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
