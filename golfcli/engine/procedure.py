"""The rules of play, as plain fields and as questions about a layout's face-down cells.

The engine plays by these answers, and bots ask the same questions about the moves that they weigh.
"""

from typing import Final, assert_never

from mypy_extensions import i64

from golfcli.engine.aliases import Cell, CellMask
from golfcli.engine.bits import count_bits, mask_of
from golfcli.engine.moves import Verb
from golfcli.engine.rules import MAX_CELLS, Rules


class Procedure:
    def __init__(self, rules: Rules) -> None:
        setup, turn, end = rules.setup, rules.turn, rules.end
        self.setup_flips: Final[i64] = setup.flip
        self.flips_in_one_column: Final = setup.flip_where == "one-column"
        self.flips_apart: Final = setup.flip_where == "apart"
        self.setup_peeks: Final[i64] = setup.peek
        self.chosen_peeks: Final[i64] = setup.peek if setup.peek_where == "any" else 0
        self.dealt_peeks: Final[CellMask] = _nearest_cells(rules, setup.peek - self.chosen_peeks)
        self.last_closer_starts: Final = setup.first == "last-closer"
        self.highest_starts: Final = setup.first in ("last-closer", "highest-showing")
        self.matching_starts: Final = setup.first == "matches-discard"

        self._flips_after_discard: Final = turn.flip_after_discard != "never"
        # That flip may be passed up with at most this many cards face down.
        self._pass_max_hidden: Final[i64] = {"optional": MAX_CELLS, "unless-last": 1}.get(
            turn.flip_after_discard, 0
        )
        self.flips_instead: Final = turn.flip_instead
        self.places_face_down: Final = turn.place == "face-down"
        self.locks_face_up: Final = turn.lock_face_up

        self.closes_face_up: Final = end.all_face_up
        self.has_knock: Final = end.knock != "never"
        self.knocks_instead: Final = end.knock == "instead-of-turn"
        self.knocks_after: Final = end.knock == "after-turn"
        self.knock_max_hidden: Final[i64] = (
            MAX_CELLS if end.knock_max_hidden is None else end.knock_max_hidden
        )
        self.has_last_turn: Final = end.last_turn
        self.reveals_on_closing: Final = end.reveal == "before-last-turn"
        self.turn_limit: Final[i64] = end.turn_limit
        self.ends_on_empty_stock: Final = rules.deck.empty == "end"

        # Whether a player can know a card in a layout that another does not.
        self.has_secrets: Final = setup.peek > 0 or self.places_face_down

    def swappable(self, present: CellMask, face_down: CellMask) -> CellMask:
        return face_down if self.locks_face_up else present

    def may_swap_up(self, is_drawn: bool) -> bool:
        """Whether a drawn or a taken card may be laid face up by choice."""
        return self.places_face_down and not is_drawn

    def face_down_after(self, verb: Verb, cell: Cell, face_down: CellMask) -> CellMask:
        """The mover's face-down cells after a move."""
        match verb:
            case Verb.SWAP if self.places_face_down:
                return face_down | (1 << cell)
            case Verb.SWAP | Verb.SWAP_UP | Verb.FLIP:
                return face_down & ~(1 << cell)
            case Verb.DRAW | Verb.TAKE | Verb.PEEK | Verb.DISCARD | Verb.KNOCK | Verb.PASS:
                return face_down
            case _:
                assert_never(verb)

    def flips_after_discard(self, face_down: CellMask) -> CellMask:
        """The cells on offer for a flip after a discard."""
        if self._flips_after_discard:
            return face_down
        return 0

    def may_skip_flip(self, face_down: CellMask) -> bool:
        return count_bits(self.flips_after_discard(face_down)) <= self._pass_max_hidden

    def closes(self, face_down: CellMask, knocked: bool) -> bool:
        """Whether a turn that ends like this closes a hole that is still open."""
        return knocked or (self.closes_face_up and face_down == 0)


def _nearest_cells(rules: Rules, count: int) -> int:
    width = rules.layout.columns
    nearest_first = sorted(range(rules.layout.cells), key=lambda cell: -(cell // width))
    return mask_of(nearest_first[:count])
