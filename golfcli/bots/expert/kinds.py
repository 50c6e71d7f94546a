"""The cards of a pack, grouped by what the rules can tell apart."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import zeros
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.variant import Variant


class Kinds:
    """Cards of one *kind* are the same to the rules. Kinds of one *grade* differ only in what they
    match, as do a jack and a queen where pairs cancel. HIDDEN and GAP keep their numbers."""

    def __init__(self, variant: Variant) -> None:
        procedure, cards = variant.procedure, range(len(variant.value))
        staying = [
            int(variant.value[card])
            for card in variant.pack.cards()
            if not procedure.is_redrawn[card]
        ] or [0]
        self.mean: Final[float] = sum(staying) / len(staying)
        # The standard deviation of a card's value: the unit for all that is not in points.
        self.scale: Final = max(1.0, _deviation(staying, self.mean))
        self.per_scale: Final = 1.0 / self.scale
        low = [value for value in staying if value <= self.mean]
        self.low_value: Final[float] = sum(low) / len(low)

        grades = _numbered([_grade_traits(variant, card) for card in cards])
        kinds = _numbered([str([grades[card], *_match_keys(variant, card)]) for card in cards])
        examples = [kinds.index(kind) for kind in range(max(kinds) + 1)]
        self.count: Final[i64] = len(examples)
        self.grades: Final[i64] = max(grades) + 1
        self.of_card: Final = vec[i64](kinds)
        # These have an entry for each kind. A card that will be redrawn is worth the mean.
        self.example: Final = vec[i64](examples)
        self.grade: Final = vec[i64]([grades[card] for card in examples])
        self.value: Final = vec[float](
            [
                self.mean if procedure.is_redrawn[card] else float(variant.value[card])
                for card in examples
            ]
        )
        self.share_of_pack: Final = zeros(self.count)
        for card in variant.pack.cards():
            self.share_of_pack[kinds[card]] += 1.0 / float(variant.pack_size)


def _deviation(values: list[int], mean: float) -> float:
    # Not `sum`, whose rounding of floats depends on the version of Python.
    return math.sqrt(math.fsum([(value - mean) * (value - mean) for value in values]) / len(values))


def _grade_traits(variant: Variant, card: int) -> str:
    procedure = variant.procedure
    tables = [variant.value, variant.wild, procedure.power_of]
    tables += [procedure.is_redrawn, procedure.barred_from_taking]
    return str([min(card, FIRST_CARD), *[table[card] for table in tables]])


def _match_keys(variant: Variant, card: int) -> list[int]:
    keys: list[int] = [pattern.key[card] for pattern in variant.patterns]
    if variant.procedure.has_snap:
        keys.append(variant.procedure.snap_key[card])
    if variant.procedure.swaps_many:
        keys.append(variant.rank[card])
    return keys


def _numbered(traits: list[str]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(each, len(numbers)) for each in traits]
