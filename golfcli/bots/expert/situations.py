"""How near a spot is to matching, boiled down to one small number that can index a row."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import filled, zeros
from golfcli.engine.cards import HIDDEN
from golfcli.engine.spots import NO_KEY, Spot
from golfcli.engine.variant import Variant

# For one pattern a card is one of these symbols, or FIRST_KEY plus its key.
UNKNOWN: Final = 0
USELESS: Final = 1
WILD: Final = 2
FIRST_KEY: Final = 3
NOT_WANTED: Final = -1

_MAX_SYMBOLS: Final = 32
_MAX_CODES: Final = 100_000


def can_tabulate(spot: Spot) -> bool:
    symbols = int(spot.pattern.key_count) + FIRST_KEY
    is_small = symbols <= _MAX_SYMBOLS and symbols ** int(spot.size) <= _MAX_CODES
    return spot.size > 1 and is_small and not spot.pattern.is_exact


def _saving(spot: Spot, value: float) -> float:
    pattern = spot.pattern
    counted = -max(0.0, value) if pattern.minus_value else float(pattern.points)
    replaced = value * float(spot.size) if pattern.replaces_values else 0.0
    return replaced - counted + float(pattern.opponents)


class Situations:
    """A table of the situations for one pattern's spots of one size.

    It is indexed by a code, whose digits are the symbols in a spot. For each code, `wanted` holds
    up to two ways to finish the match with one card, each as symbol * 16 + place in the spot.
    """

    def __init__(self, spot: Spot, variant: Variant) -> None:
        pattern = spot.pattern
        self._spot: Final = spot
        self.symbols: Final[i64] = pattern.key_count + FIRST_KEY
        self._row: Final[i64] = self.symbols + spot.size * (spot.size + 1) + 1
        self.count: Final[i64] = self.symbols * self._row
        self.symbol: Final = filled(len(pattern.key), USELESS)
        for card in range(len(pattern.key)):
            if variant.wild[card] and not pattern.removes:
                self.symbol[card] = WILD
            elif pattern.key[card] != NO_KEY:
                self.symbol[card] = FIRST_KEY + pattern.key[card]
        self.symbol[HIDDEN] = UNKNOWN
        self.replaces_values: Final = pattern.replaces_values
        # For each symbol, a card's value, and about what a match of such cards saves.
        self.value: Final = zeros(self.symbols)
        for card in range(len(pattern.key)):
            self.value[self.symbol[card]] = float(variant.value[card])
        self.saving: Final = vec[float]([_saving(spot, value) for value in self.value])
        codes: int = int(self.symbols) ** int(spot.size)
        self._known: Final = filled(codes, -1)
        self.wanted: Final = filled(2 * codes, NOT_WANTED)

    def of(self, code: i64) -> i64:
        situation = self._known[code]
        if situation < 0:
            situation = self._work_out(code)
            self._known[code] = situation
        return situation

    def counterpart(self, situation: i64, other: "Situations", symbols: list[int]) -> i64:
        """The same situation in another table for spots of this size, given what each of these
        symbols is there."""
        anchor, rest = situation // self._row, situation % self._row
        rest = symbols[rest] if rest < self.symbols else rest - self.symbols + other.symbols
        return symbols[anchor] * other._row + rest

    def _work_out(self, code: i64) -> i64:
        size = self._spot.size
        symbols = filled(size)
        rest = code
        for place in reversed(range(size)):
            symbols[place] = rest % self.symbols
            rest //= self.symbols
        unknown = sum([1 for symbol in symbols if symbol == UNKNOWN])
        lines = self._lines(symbols)
        if not lines:
            return self.symbols + unknown + size * sum([1 for each in symbols if each == WILD])
        lines.sort(key=lambda line: (len(line[2]), self.value[line[0]], -line[0]))
        anchor, _, missing = lines[0]
        if len(missing) == 1:
            finishing = [(line[1], line[2][0]) for line in lines if len(line[2]) == 1]
            for way, (wanted, place) in enumerate(list(dict.fromkeys(finishing))[:2]):
                self.wanted[2 * code + way] = wanted * 16 + place
            return anchor * self._row + symbols[missing[0]]
        agreeing = size - len(missing)
        if agreeing == 1 and unknown < len(missing):
            anchor = USELESS
        return anchor * self._row + self.symbols + agreeing * size + unknown

    def _lines(self, symbols: vec[i64]) -> list[tuple[int, int, list[int]]]:
        """Each match that some card here belongs to: its lowest symbol, the symbol that its
        first missing place needs, and the places that miss."""
        spot = self._spot
        lines: list[tuple[int, int, list[int]]] = []
        steps: list[int] = [1, -1] if spot.pattern.is_run else [0]
        for step in steps:
            for place in range(int(spot.size)):
                first = int(symbols[place]) - step * place
                if symbols[place] < FIRST_KEY or (
                    step and not spot.has_run(first - FIRST_KEY, step)
                ):
                    continue
                missing = [
                    other
                    for other in range(int(spot.size))
                    if symbols[other] != WILD and symbols[other] != first + step * other
                ]
                lowest = min(first, first + step * (int(spot.size) - 1))
                lines.append((lowest, first + step * missing[0] if missing else 0, missing))
        return lines
