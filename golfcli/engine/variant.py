"""A version of the game: its rules, resolved once into what scoring and play read."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import CellMask
from golfcli.engine.bits import filled, mask_of
from golfcli.engine.cards import Pack
from golfcli.engine.procedure import Procedure
from golfcli.engine.rules import Rules
from golfcli.engine.seating import packs_in_play
from golfcli.engine.settlement import NO_SWEEP, Payoffs
from golfcli.engine.shapes import cell_sets, whole_layout_set
from golfcli.engine.spots import ResolvedPattern, Spot, match_keys


class Variant:
    def __init__(self, rules: Rules) -> None:
        pack = Pack(rules.deck)
        layout = rules.layout
        self.rules: Final = rules
        self.procedure: Final = Procedure(rules, pack)
        self.payoffs: Final = Payoffs(rules)
        self.pack: Final = pack
        # The grid as dealt. A layout in play has its own size.
        self.cells: Final[i64] = layout.cells
        self.capacity: Final[i64] = layout.max_cards if rules.resizes_layouts else layout.cells
        self.columns: Final[i64] = layout.columns
        self.all_cells: Final[CellMask] = (1 << layout.cells) - 1
        self.first_column: Final[CellMask] = mask_of(range(0, layout.cells, layout.columns))

        self.value: Final = vec[i64]([face.value(rules.values) for face in pack.faces])
        self.wild: Final = vec[i64]([int(face.is_among(rules.wild)) for face in pack.faces])
        self.rank: Final = vec[i64](match_keys("rank", rules, pack))
        self.pack_size: Final[i64] = pack.size
        self.pack_value: Final[i64] = sum(
            face.value(rules.values) * face.copies for face in pack.faces
        )
        # Two cards that are not wild can be in one match only if their numbers here are equal.
        # Class 0 matches nothing.
        self.match_class: Final = vec[i64](_match_classes(rules, pack))

        spots: list[Spot] = []
        self.patterns: Final[list[ResolvedPattern]] = []
        for index, pattern in enumerate(rules.patterns.values()):
            resolved = ResolvedPattern(index, pattern, rules, pack)
            self.patterns.append(resolved)
            whole = whole_layout_set(pattern, layout)
            for cells in cell_sets(pattern, layout):
                spots.append(Spot(len(spots), resolved, cells, cells == whole))
        self.spots: Final = vec[Spot](spots)
        self.removing_spots: Final = vec[Spot]([spot for spot in spots if spot.pattern.removes])
        self.spots_through: Final = vec[vec[Spot]](
            [_through(spots, cell) for cell in range(self.capacity)]
        )
        self.has_gaps: Final = rules.resizes_layouts or len(self.removing_spots) > 0
        self.has_sweep: Final = any(spot.pattern.sweep != NO_SWEEP for spot in spots)
        # False where a higher score can pay: by a reset, a tie or a sweep.
        self.lower_is_better: Final = not (
            rules.hole.resets or self.payoffs.for_tied or self.has_sweep
        )
        self._completions: Final = filled(1 << self.cells, -1)
        self._filled: Final = filled(1 << self.cells, -1)
        self._decks: Final[dict[int, vec[i64]]] = {}

    def deck_for(self, players: i64) -> vec[i64]:
        """Every card in play when this many are dealt in, in a fixed order."""
        if players not in self._decks:
            self._decks[players] = vec[i64](self.pack.cards(packs_in_play(self.rules, players)))
        return self._decks[players]

    def columns_of(self, cells: CellMask) -> CellMask:
        """The whole of each column that has one of these cells."""
        columns: CellMask = 0
        for column in range(self.columns):
            if cells & (self.first_column << column):
                columns |= self.first_column << column
        return columns

    def rows_of(self, cells: CellMask) -> CellMask:
        rows: CellMask = 0
        row: CellMask = (1 << self.columns) - 1
        while row & self.all_cells:
            if cells & row:
                rows |= row
            row <<= self.columns
        return rows

    def filled_by(self, agreeing: CellMask) -> CellMask:
        """The cells of the spots that lie wholly among the `agreeing`."""
        agreeing &= self.all_cells
        cells = self._filled[agreeing]
        if cells < 0:
            cells = 0
            for spot in self.spots:
                if spot.mask & ~agreeing == 0:
                    cells |= spot.mask
            self._filled[agreeing] = cells
        return cells

    def completions(self, agreeing: CellMask) -> CellMask:
        """The cells where one more card would fill a spot whose other cells are all `agreeing`."""
        agreeing &= self.all_cells
        cells = self._completions[agreeing]
        if cells < 0:
            cells = self.filled_by(agreeing)
            for spot in self.spots:
                missing = spot.mask & ~agreeing
                if missing & (missing - 1) == 0:
                    cells |= missing
            self._completions[agreeing] = cells
        return cells


def _through(spots: list[Spot], cell: int) -> vec[Spot]:
    return vec[Spot]([spot for spot in spots if (spot.mask >> cell) & 1])


def _match_classes(rules: Rules, pack: Pack) -> list[int]:
    ways = {"cards" if pattern.cards else pattern.match for pattern in rules.patterns.values()}
    if len(ways) == 1 and not ways & {"run", "cards"}:
        keys = match_keys(ways.pop(), rules, pack)
    else:
        keys = [min(key, 0) for key in match_keys("rank", rules, pack)]
    return [max(0, key + 1) for key in keys]
