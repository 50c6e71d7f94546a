"""Sets of cells as bit masks, and the native arrays that the compiled code works on."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

COMPILED: Final = not __file__.endswith(".py")


def has(mask: i64, bit: i64) -> bool:
    return (mask >> bit) & 1 != 0


def count_bits(mask: i64) -> i64:
    """The number of cells in a mask of up to 16."""
    mask -= (mask >> 1) & 0x5555
    mask = (mask & 0x3333) + ((mask >> 2) & 0x3333)
    mask = (mask + (mask >> 4)) & 0x0F0F
    return (mask + (mask >> 8)) & 0x1F


def lowest_bit(mask: i64) -> i64:
    return count_bits((mask & -mask) - 1)


def bits_of(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if (mask >> bit) & 1]


def mask_of(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in set(bits))


def filled(size: i64, item: i64 = 0) -> vec[i64]:
    return vec[i64]([item] * size)


def zeros(size: i64) -> vec[float]:
    return vec[float]([0.0] * size)
