"""Mistakes that no single key shows: rules that contradict each other or cannot be played."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.engine.cards import JOKER, Pack
from golfcli.engine.rules import MAX_CARDS, MAX_CELLS, Layout, Pattern, Rules
from golfcli.engine.seating import deck_shortage
from golfcli.engine.shapes import cell_sets, shape_sets
from golfcli.rulefile.layers import KeyPath
from golfcli.words import counted, listed, quoted

MAX_PATTERNS = 32
MAX_CELL_SETS = 5_000
_ROWS: KeyPath = ("layout", "rows")
_COLUMNS: KeyPath = ("layout", "columns")
_DECK = [("deck", name) for name in ("packs", "players_per_pack", "jokers", "cards")]


class Conflict(NamedTuple):
    """A problem, and the keys that have a part in it. The one set last takes the blame."""

    keys: list[KeyPath]
    problem: str


def conflicts(rules: Rules) -> Iterator[Conflict]:
    yield from _ending(rules)
    yield from _deck(rules)
    yield from _cards(rules)
    if not 2 <= rules.layout.cells <= MAX_CELLS:
        problem = f"a layout has 2 to {MAX_CELLS} cells, not {rules.layout.cells}"
        yield Conflict([_ROWS, _COLUMNS], problem)
        return
    yield from _setup(rules)
    yield from _patterns(rules)


def _ending(rules: Rules) -> Iterator[Conflict]:
    if not rules.end.all_face_up and rules.end.knock == "never":
        yield Conflict(
            [("end", "all_face_up"), ("end", "knock")],
            "a hole cannot be closed. Allow a knock with end.knock, or turn end.all_face_up on.",
        )
    if rules.game.holes_for(2) is None and rules.game.limit is None:
        yield Conflict(
            [("game", "holes"), ("game", "limit"), ("game", "deals_each")],
            "the game cannot end. Give game.holes, game.deals_each or game.limit.",
        )


def _deck(rules: Rules) -> Iterator[Conflict]:
    least, most = rules.players.min, rules.players.max
    if least > most:
        problem = f"players.min is {least}, which is above players.max, {most}"
        yield Conflict([("players", "min"), ("players", "max")], problem)
    cards = Pack(rules.deck).size * rules.deck.packs_for(most)
    if cards > MAX_CARDS:
        problem = f"{most} players would use {cards:,} cards; the limit is {MAX_CARDS:,} in play"
        yield Conflict([*_DECK, ("players", "max")], problem)
    elif rules.layout.cells <= MAX_CELLS and (shortage := deck_shortage(rules, least)):
        yield Conflict([*_DECK, ("players", "min"), _ROWS, _COLUMNS], shortage)


def _named_cards(rules: Rules) -> Iterator[tuple[KeyPath, str]]:
    """Each card that the rules name, with the key that names it."""
    lists = {("values",): tuple(rules.values), ("wild",): rules.wild}
    in_patterns = {
        ("patterns", name, key): cards
        for name, pattern in rules.patterns.items()
        for key, cards in (("only", pattern.only), ("except", pattern.except_))
    }
    for path, cards in (*lists.items(), *in_patterns.items()):
        for card in cards:
            yield (*path, card), card


def _cards(rules: Rules) -> Iterator[Conflict]:
    pack = Pack(rules.deck)
    for path, card in _named_cards(rules):
        if card in pack.aliases:
            continue
        if card != JOKER:
            holds = "A, 2 to 10, J, Q and K" if pack.has_suits else listed(pack.ranks[:20])
            problem = f"the pack cannot hold the card {card}. Its ranks are {holds}."
            yield Conflict([path, ("deck", "cards")], problem)
        elif path[0] == "wild":
            problem = "jokers are wild, but the pack has none. Set deck.jokers."
            yield Conflict([path, ("deck", "jokers")], problem)


def _setup(rules: Rules) -> Iterator[Conflict]:
    setup, layout = rules.setup, rules.layout
    room, where = {
        "any": (layout.cells, "the layout"),
        "one-column": (layout.rows, "one column"),
        "apart": (layout.columns, "different columns"),
    }[setup.flip_where]
    if setup.flip > room:
        yield Conflict(
            [("setup", "flip"), ("setup", "flip_where"), _ROWS, _COLUMNS],
            f"setup.flip is {setup.flip}, but only {room} can be turned up in {where}",
        )
        return
    unseen = layout.cells - (setup.flip if setup.peek_where == "any" else 0)
    if setup.peek > unseen:
        yield Conflict(
            [("setup", "peek"), ("setup", "peek_where"), ("setup", "flip"), _ROWS, _COLUMNS],
            f"setup.peek is {setup.peek}, but a player has only {unseen} to peek at",
        )


def _patterns(rules: Rules) -> Iterator[Conflict]:
    if len(rules.patterns) > MAX_PATTERNS:
        problem = f"there are {len(rules.patterns)} patterns; the limit is {MAX_PATTERNS}"
        yield Conflict([("patterns",)], problem)
        return
    sets = 0
    for name, pattern in rules.patterns.items():
        misfits = list(_misfits(pattern, rules.layout))
        for keys, problem in (*_worth(pattern), *misfits):
            paths: list[KeyPath] = [("patterns", name, key) for key in keys]
            paths.append(("patterns", name))
            if (keys, problem) in misfits:
                paths += [_ROWS, _COLUMNS]
            yield Conflict(paths, f"the pattern {quoted(name)} {problem}")
        if not misfits and sets <= MAX_CELL_SETS:
            sets += len(cell_sets(pattern, rules.layout))
            if sets > MAX_CELL_SETS:
                problem = f"the patterns look at more than {MAX_CELL_SETS:,} sets of cells"
                yield Conflict([("patterns", name), _ROWS, _COLUMNS], problem)


def _worth(pattern: Pattern) -> Iterator[tuple[list[str], str]]:
    given = {"score": pattern.score is not None, "bonus": pattern.bonus is not None}
    worth = [key for key, is_given in (given | {"remove": pattern.remove}).items() if is_given]
    if len(worth) > 1:
        yield worth, f"has {listed(worth)}, but may have only one. Set the rest to none."
    if not worth and pattern.opponents is None:
        yield [], "is worth nothing. Give it a score, a bonus, remove or opponents."
    if pattern.remove and pattern.opponents is not None:
        yield ["remove", "opponents"], "has remove, which does not go with opponents"
    if pattern.share and "any" in pattern.shape:
        yield ["share", "shape"], "has share, which does not go with the shape any"


def _misfits(pattern: Pattern, layout: Layout) -> Iterator[tuple[list[str], str]]:
    shapes = set(pattern.shape)
    if not shapes:
        yield ["shape"], "needs a shape, such as row, column or adjacent"
        return
    if pattern.size is not None and not shapes & {"row", "column", "any", "columns"}:
        yield ["size", "shape"], "has a size, which only row, column, any and columns take"
    if pattern.cells and "cells" not in shapes:
        yield ["cells", "shape"], "lists cells, which needs the shape cells"
    for cells in pattern.cells:
        if not cells or len(set(cells)) < len(cells):
            yield ["cells"], "has a list of cells that is empty or names a cell twice"
        elif max(cells) > layout.cells:
            yield ["cells"], f"names cell {max(cells)}, but the cells are 1 to {layout.cells}"
    for shape in pattern.shape:
        if problem := _shape_misfit(shape, pattern, layout):
            yield ["shape", "size"], problem


def _shape_misfit(shape: str, pattern: Pattern, layout: Layout) -> str | None:
    grid = f"{counted(layout.rows, 'row')} of {layout.columns}"
    if shape == "diagonal" and layout.rows != layout.columns:
        return f"has the shape diagonal, which needs a square layout, not {grid}"
    if shape in ("any", "columns") and pattern.size is None:
        return f"has the shape {shape}, which needs a size"
    if shape == "cells":
        return None if pattern.cells else "has the shape cells, which needs a list under cells"
    first = next(iter(shape_sets(shape, pattern, layout)), ())
    if not first or (len(first) == 1 and pattern.size is None):
        size = f" of size {pattern.size}" if pattern.size else ""
        return f"has the shape {shape}{size}, which does not fit {grid}"
    return None
