"""A spot is one pattern at one set of cells. It tells whether the cards there match."""

from collections.abc import Hashable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import lowest_bit, mask_of
from golfcli.engine.cards import FIRST_CARD, Face, Pack
from golfcli.engine.rules import MINUS_VALUE, Pattern, Rules
from golfcli.engine.settlement import NO_SWEEP

NO_KEY: Final = -100
NO_MATCH: Final = -(1 << 40)


class ResolvedPattern:
    """One pattern as tables. Two cards agree when their keys are equal, or in step for a run."""

    def __init__(self, index: i64, pattern: Pattern, rules: Rules, pack: Pack) -> None:
        score = pattern.score
        self.index: Final = index
        self.is_run: Final = pattern.match == "run"
        self.removes: Final = pattern.remove
        self.sweep: Final[i64] = NO_SWEEP if pattern.sweep is None else pattern.sweep
        self.shares: Final = pattern.share or pattern.remove or pattern.sweep is not None
        self.takes_wilds: Final = not (pattern.remove or pattern.cards) and pattern.sweep is None
        self.replaces_values: Final = score is not None or pattern.remove
        self.minus_value: Final = score == MINUS_VALUE
        self.points: Final[i64] = score if isinstance(score, int) else pattern.bonus or 0
        self.opponents: Final[i64] = pattern.opponents or 0
        # Matches can clash only within a group. All that replace values are group 0.
        self.group: Final[i64] = 0 if self.replaces_values else index + 1
        keys = match_keys(pattern.match, rules, pack)
        self.key_count: Final[i64] = max(0, *keys) + 1
        self.stretch: Final = vec[i64](_stretches(keys, self.key_count))
        self.key: Final = vec[i64](
            [
                keys[card] if _admits(pattern, face) else NO_KEY
                for card, face in enumerate(pack.faces)
            ]
        )
        # The keys that the cells must hold, in any order, where the pattern lists its cards.
        self.exact_keys: Final = vec[i64]([keys[pack.called(rank)[0]] for rank in pattern.cards])
        self.is_exact: Final = bool(pattern.cards)


def match_keys(match: str, rules: Rules, pack: Pack) -> list[int]:
    """A small number for each card, equal for the cards that agree in this way."""
    faces = pack.faces[FIRST_CARD:]
    traits: list[Hashable]
    if match == "run":
        traits = [face.order for face in faces]
    elif match == "suit":
        traits = [face.suit or None for face in faces]
    elif match == "value":
        traits = [face.value(rules.values) for face in faces]
    else:
        traits = [face.rank for face in faces]
    numbers: dict[Hashable, int] = {None: NO_KEY}
    following = 0
    for trait in traits:
        if trait not in numbers:
            if match == "run" and isinstance(trait, int) and following and trait - 1 not in numbers:
                following += 1  # no run crosses a number that the pack lacks
            numbers[trait] = following
            following += 1
    return [NO_KEY] * FIRST_CARD + [numbers[trait] for trait in traits]


def _stretches(keys: list[int], count: int) -> list[int]:
    """For each key, how many keys in a row the pack holds from there up."""
    held = set(keys)
    lengths = [0] * (count + 1)
    for key in reversed(range(count)):
        lengths[key] = lengths[key + 1] + 1 if key in held else 0
    return lengths


def _admits(pattern: Pattern, face: Face) -> bool:
    return (not pattern.only or face.is_among(pattern.only)) and not face.is_among(pattern.except_)


class Spot:
    def __init__(
        self, index: i64, pattern: ResolvedPattern, cells: tuple[int, ...], is_whole_layout: bool
    ) -> None:
        self.is_whole_layout: Final = is_whole_layout
        self.index: Final = index
        self.pattern: Final = pattern
        self.cells: Final = vec[i64](cells)
        self.size: Final[i64] = len(cells)
        self.mask: Final[i64] = mask_of(cells)

    def is_natural(self, cards: vec[i64]) -> bool:
        if self.pattern.is_run:
            return self._agrees(cards, 1) or self._agrees(cards, -1)
        return self._holds_exactly(cards) if self.pattern.is_exact else self._agrees(cards, 0)

    def _holds_exactly(self, cards: vec[i64]) -> bool:
        unused = self.mask
        for wanted in self.pattern.exact_keys:
            cells = unused
            while cells and self.pattern.key[cards[lowest_bit(cells)]] != wanted:
                cells &= cells - 1
            if cells == 0:
                return False
            unused &= ~(cells & -cells)
        return True

    def _agrees(self, cards: vec[i64], step: i64) -> bool:
        wanted = self.pattern.key[cards[self.cells[0]]]
        if wanted == NO_KEY:
            return False
        for place in range(1, self.size):
            wanted += step
            if self.pattern.key[cards[self.cells[place]]] != wanted:
                return False
        return True

    def top_value(self, cards: vec[i64], value: vec[i64]) -> i64:
        top: i64 = NO_MATCH
        for cell in self.cells:
            top = max(top, value[cards[cell]])
        return top

    def wild_top_value(self, cards: vec[i64], value: vec[i64], wild_cells: i64) -> i64:
        """The highest value of a card that is itself in a wild match here, or `NO_MATCH`."""
        top: i64 = NO_MATCH
        for place in range(self.size):
            cell = self.cells[place]
            card = cards[cell]
            key = self.pattern.key[card]
            if key != NO_KEY and value[card] > top:
                if self.pattern.is_run:
                    fits = self._fits(cards, wild_cells, key - place, 1) or self._fits(
                        cards, wild_cells, key + place, -1
                    )
                else:
                    fits = self._fits(cards, wild_cells, key, 0)
                if fits:
                    top = value[card]
        return top

    def _fits(self, cards: vec[i64], wild_cells: i64, first_key: i64, step: i64) -> bool:
        if step != 0 and not self.has_run(first_key, step):
            return False
        wanted = first_key
        for cell in self.cells:
            if self.pattern.key[cards[cell]] != wanted and (wild_cells >> cell) & 1 == 0:
                return False
            wanted += step
        return True

    def has_run(self, first_key: i64, step: i64) -> bool:
        """Whether the pack holds every rank of the run that starts with this key."""
        lowest = first_key if step > 0 else first_key - self.size + 1
        return 0 <= lowest < self.pattern.key_count and self.pattern.stretch[lowest] >= self.size
