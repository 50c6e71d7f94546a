"""The rules of play, as plain fields that compiled code reads without a look-up."""

from typing import Final

from mypy_extensions import i64

from golfcli.engine.bits import mask_of
from golfcli.engine.rules import MAX_CELLS, Rules


class Procedure:
    def __init__(self, rules: Rules) -> None:
        setup, turn, end = rules.setup, rules.turn, rules.end
        self.setup_flips: Final[i64] = setup.flip
        self.flips_in_one_column: Final = setup.flip_where == "one-column"
        self.flips_apart: Final = setup.flip_where == "apart"
        self.chosen_peeks: Final[i64] = setup.peek if setup.peek_where == "any" else 0
        self.dealt_peeks: Final[i64] = _nearest_cells(rules, setup.peek - self.chosen_peeks)
        self.last_closer_starts: Final = setup.first == "last-closer"
        self.highest_starts: Final = setup.first in ("last-closer", "highest-showing")
        self.matching_starts: Final = setup.first == "matches-discard"

        self.flips_after_discard: Final = turn.flip_after_discard != "never"
        # That flip may be passed up with at most this many cards face down.
        self.pass_max_hidden: Final[i64] = {"optional": MAX_CELLS, "unless-last": 1}.get(
            turn.flip_after_discard, 0
        )
        self.flips_instead: Final = turn.flip_instead
        self.places_face_down: Final = turn.place == "face-down"
        self.locks_face_up: Final = turn.lock_face_up

        self.closes_face_up: Final = end.all_face_up
        self.knocks_instead: Final = end.knock == "instead-of-turn"
        self.knocks_after: Final = end.knock == "after-turn"
        self.knock_max_hidden: Final[i64] = (
            MAX_CELLS if end.knock_max_hidden is None else end.knock_max_hidden
        )
        self.has_last_turn: Final = end.last_turn
        self.reveals_on_closing: Final = end.reveal == "before-last-turn"
        self.turn_limit: Final[i64] = end.turn_limit
        self.ends_on_empty_stock: Final = rules.deck.empty == "end"


def _nearest_cells(rules: Rules, count: int) -> int:
    width = rules.layout.columns
    nearest_first = sorted(range(rules.layout.cells), key=lambda cell: -(cell // width))
    return mask_of(nearest_first[:count])
