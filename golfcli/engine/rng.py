"""Seeded randomness that is the same compiled or not, and from one release to the next."""

import os
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

_WORD: Final = 0xFFFFFFFF
SEED_BITS: Final = 63

# A hole's randomness is split into streams, so that no choice shifts the cards to come.
DEAL_STREAM: Final = 0
RESHUFFLE_STREAM: Final = 1
BOT_STREAM: Final = 2
RESAMPLE_STREAM: Final = 3


def fresh_seed() -> int:
    """A seed short enough to type again."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000


def fold_seed(seed: int) -> i64:
    """Any whole number as a seed that fits a machine word."""
    return seed % (1 << SEED_BITS)


def _step(a: i64, b: i64, c: i64, counter: i64) -> tuple[i64, i64, i64, i64]:
    """The next three words of state, and a random word."""
    result = (a + b + counter) & _WORD
    return b ^ (b >> 9), (c + (c << 3)) & _WORD, (((c << 21) | (c >> 11)) + result) & _WORD, result


class Rng:
    """The sfc32 generator. Its 32-bit words never overflow an i64."""

    def __init__(self) -> None:
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._counter: i64 = 1

    def start(self, seed: i64, game: i64, hole: i64, stream: i64, step: i64) -> None:
        """Begin the sequence that belongs to one step of one stream of one hole."""
        self._a = seed & _WORD
        self._b = seed >> 32
        self._c = game & _WORD
        self._counter = 1
        self._stir(6)
        self._b ^= hole & _WORD
        self._c ^= (step * 4 + stream) & _WORD
        self._stir(12)

    def _stir(self, rounds: i64) -> None:
        while rounds:
            self._next()
            rounds -= 1

    def _next(self) -> i64:
        self._a, self._b, self._c, result = _step(self._a, self._b, self._c, self._counter)
        self._counter += 1
        return result

    def below(self, bound: i64) -> i64:
        return (self._next() * bound) >> 32

    def new_seed(self) -> i64:
        high = self._next() >> 1
        return (high << 32) | self._next()

    def shuffle(self, cards: vec[i64], start: i64, stop: i64) -> None:
        # This is `below` with the state in local variables, which stay in registers.
        a, b, c, counter = self._a, self._b, self._c, self._counter
        for index in range(start, stop - 1):
            a, b, c, word = _step(a, b, c, counter)
            counter += 1
            other = index + ((word * (stop - index)) >> 32)
            card = cards[index]
            cards[index] = cards[other]
            cards[other] = card
        self._a, self._b, self._c, self._counter = a, b, c, counter
