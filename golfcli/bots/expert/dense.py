"""Arithmetic on rows of the network.

Each function first checks the rows' length, which lets the C compiler drop the check on each item
and use vector instructions.
"""

import math
from typing import Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.bits import zeros

WIDTH: Final = 32
Row: TypeAlias = vec[float]


def new_row() -> Row:
    return zeros(WIDTH)


def _require_rows(one: Row, other: Row) -> None:
    if len(one) != WIDTH or len(other) != WIDTH:
        raise ValueError


def clear(row: Row) -> None:
    _require_rows(row, row)
    for unit in range(i64(WIDTH)):
        row[unit] = 0.0


def copy(target: Row, source: Row) -> None:
    _require_rows(target, source)
    for unit in range(i64(WIDTH)):
        target[unit] = source[unit]


def add_scaled(target: Row, source: Row, factor: float) -> None:
    _require_rows(target, source)
    for unit in range(i64(WIDTH)):
        target[unit] += factor * source[unit]


def add_three(target: Row, rows: vec[Row], first: i64, a: float, b: float, c: float) -> None:
    """Add three rows that follow each other, times these factors, in one pass."""
    one, two, three = rows[first], rows[first + 1], rows[first + 2]
    _require_rows(target, one)
    _require_rows(two, three)
    for unit in range(i64(WIDTH)):
        target[unit] += a * one[unit] + b * two[unit] + c * three[unit]


def blend(target: Row, source: Row, share: float) -> None:
    _require_rows(target, source)
    for unit in range(i64(WIDTH)):
        target[unit] += share * (source[unit] - target[unit])


def relu(row: Row) -> None:
    _require_rows(row, row)
    for unit in range(i64(WIDTH)):
        row[unit] = 0.5 * (row[unit] + math.fabs(row[unit]))


def keep_where_active(gradient: Row, activations: Row) -> None:
    _require_rows(gradient, activations)
    for unit in range(i64(WIDTH)):
        gradient[unit] = gradient[unit] if activations[unit] > 0.0 else 0.0


def dot(one: Row, other: Row) -> float:
    _require_rows(one, other)
    # Four sums, because the compiler may not reorder one.
    first = second = third = fourth = 0.0
    for unit in range(i64(0), i64(WIDTH), 4):
        first += one[unit] * other[unit]
        second += one[unit + 1] * other[unit + 1]
        third += one[unit + 2] * other[unit + 2]
        fourth += one[unit + 3] * other[unit + 3]
    return (first + third) + (second + fourth)
