"""Cards that can be scored, but probably were not on the table as typed."""

from collections.abc import Callable
from typing import Final

from golfcli.engine.cards import GAP_NAME, HIDDEN_NAME
from golfcli.engine.variant import Variant
from golfcli.words import counted


class CardWarnings:
    """Warns once for each card: of more copies than the deck holds, or that it is redrawn."""

    def __init__(self, variant: Variant, warn: Callable[[str], None]) -> None:
        self._warn: Final = warn
        self._warned: Final[set[str]] = {HIDDEN_NAME, GAP_NAME}
        self._held: Final[dict[str, int]] = {}
        self._rank: Final[dict[str, str]] = {}
        self._redrawn: Final = set(variant.rules.end.redraw)
        for card, face in enumerate(variant.pack.faces):
            if variant.procedure.is_redrawn[card]:
                self._redrawn.add(face.name)
            for name in {face.name, face.rank}:
                self._held[name] = self._held.get(name, 0) + face.copies
                self._rank[name] = face.rank

    def check(self, names: list[str], packs: int) -> None:
        counts: dict[str, int] = {}
        for name in names:
            counts[name] = counts.get(name, 0) + 1
            rank = self._rank[name]
            if rank != name:
                counts[rank] = counts.get(rank, 0) + 1
        for name, count in counts.items():
            if count > 1 and count > self._held[name] * packs:
                deck, held = counted(packs, "pack"), self._held[name] * packs
                self._once(name, f"{name} appears {count} times, but a deck of {deck} has {held}")
        if self._redrawn:
            for name in sorted(self._redrawn.intersection(names)):
                self._once(name, f"{name} is scored as it lies, but should first be redrawn")

    def _once(self, name: str, warning: str) -> None:
        if name not in self._warned:
            self._warned.add(name)
            self._warn(warning)
