"""The rules of play, as plain fields and as questions about a layout's face-down cells.

The engine plays by these answers, and bots ask the same questions about the moves that they weigh.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import count_bits, mask_of
from golfcli.engine.cards import Pack
from golfcli.engine.moves import Verb
from golfcli.engine.powers import NO_POWER, ResolvedPower, power_of_each_card
from golfcli.engine.rules import MAX_CELLS, Rules
from golfcli.engine.spots import match_keys
from golfcli.engine.steps import is_look, is_trade


class Procedure:
    def __init__(self, rules: Rules, pack: Pack) -> None:
        setup, turn, end = rules.setup, rules.turn, rules.end
        self.setup_flips: Final[i64] = setup.flip
        self.flips_in_one_column: Final = setup.flip_where == "one-column"
        self.flips_apart: Final = setup.flip_where == "apart"
        self.flips_one_per_row: Final = setup.flip_where == "one-per-row"
        self.flip_cells: Final[CellMask] = _cells_to_choose_from(rules, setup.flip_where)
        self.setup_peeks: Final[i64] = setup.peek
        self.chosen_peeks: Final[i64] = setup.chosen_peeks
        self.peek_cells: Final[CellMask] = _cells_to_choose_from(rules, setup.peek_where)
        self.dealt_peeks: Final[CellMask] = _nearest_cells(rules, setup.peek - self.chosen_peeks)
        self.opens_before_play: Final = setup.has_choices and setup.when == "before-play"
        self.opens_in_turn: Final = setup.has_choices and setup.when == "first-turn"
        self.deals_discard: Final = setup.discard
        self._barred_from_starting: Final = _flags(pack, setup.discard_except)
        self.dealer_starts: Final = setup.first == "dealer"
        self.last_winner_starts: Final = setup.first == "last-winner"
        self.last_closer_starts: Final = setup.first == "last-closer"
        self.left_of_closer_starts: Final = setup.first == "left-of-closer"
        self.highest_total_starts: Final = setup.first == "highest-total"
        self.highest_starts: Final = setup.first in ("last-closer", "highest-showing")
        self.matching_starts: Final = setup.first == "matches-discard"

        self._flips_after_discard: Final = turn.flip_after_discard != "never"
        # That flip may be passed up with at most this many cards face down.
        self._pass_max_hidden: Final[i64] = {"optional": MAX_CELLS, "unless-last": 1}.get(
            turn.flip_after_discard, 0
        )
        self.flips_instead: Final = turn.flip_instead
        self.passes_instead: Final = turn.pass_
        # Whether a swap can lay a card face down.
        self.places_face_down: Final = turn.place != "face-up"
        self.places_as_replaced: Final = turn.place == "as-replaced"
        self._places_taken_up: Final = turn.place == "taken-up"
        self._drawn_may_lie_up: Final = turn.place == "either"
        self._taken_may_lie_up: Final = self.places_face_down and not self.places_as_replaced
        self.locks_face_up: Final = turn.lock_face_up
        self.has_take: Final = turn.take
        # These tables have an entry for each card of the pack.
        self.barred_from_taking: Final = _flags(pack, turn.take_except)
        self.swaps_many: Final = turn.swap_many != "never"
        self.keeps_after_wrong_claim: Final = turn.swap_many == "keep"

        powers = [ResolvedPower(name, power) for name, power in rules.powers.items()]
        steps = [step for power in powers for step in power.steps]
        self.powers: Final = vec[ResolvedPower](powers)
        self.power_of: Final = power_of_each_card(rules, pack)
        self.fires_swapped_out: Final = turn.powers_from == "any-discard"
        self.has_looks: Final = any(is_look(step) for step in steps)
        self.has_trades: Final = any(is_trade(step) for step in steps)

        self.has_snap: Final = rules.snap.cards != "never"
        self.snaps_others: Final = rules.snap.cards == "any"
        self.snap_key: Final = vec[i64](match_keys(rules.snap.match, rules, pack))
        self.snaps_once: Final = rules.snap.once
        self.snaps_after_a_hit: Final = rules.snap.again or not rules.snap.once
        self.must_give: Final = rules.snap.give == "must"
        self.snaps_by_speed: Final = self.has_snap and rules.snap.order == "fastest"
        self.snap_penalty: Final[i64] = rules.snap.penalty

        self.closes_face_up: Final = end.all_face_up
        self.has_knock: Final = end.knock != "never"
        self.knocks_instead: Final = end.knock == "instead-of-turn"
        self.knocks_after: Final = end.knock == "after-turn"
        self.knock_max_hidden: Final[i64] = (
            MAX_CELLS if end.knock_max_hidden is None else end.knock_max_hidden
        )
        self.knock_from_turn: Final[i64] = end.knock_from_turn
        self.locks_closer: Final = end.lock_closer
        self.has_redraw: Final = bool(end.redraw)
        self.is_redrawn: Final = _flags(pack, end.redraw)
        self.has_last_turn: Final = end.last_turn
        self.reveals_on_closing: Final = end.reveal == "before-last-turn"
        self.reveals_in_turn: Final = end.reveal == "after-own-turn"
        self.turn_limit: Final[i64] = end.turn_limit
        self.ends_on_empty_stock: Final = rules.deck.empty == "end"

        # Whether a player can know a card in a layout that another does not.
        self.has_secrets: Final = setup.peek > 0 or self.places_face_down or self.has_looks
        # Whether cards can be seen, moved or shed other than by a swap, a flip or a match.
        self.has_actions: Final = bool(powers) or rules.resizes_layouts
        self.verbs: Final = self._verbs()

    def _verbs(self) -> list[Verb]:
        """The verbs worth offering or explaining under these rules."""
        needs = {
            Verb.WITH: self.swaps_many,
            Verb.LOOK: self.has_looks,
            Verb.PICK: self.has_trades,
            Verb.TRADE: self.has_trades,
            Verb.SNAP: self.has_snap,
            Verb.GIVE: self.snaps_others,
        }
        return [verb for verb in Verb if needs.get(verb, True)]

    def power_for(self, card: Card) -> ResolvedPower | None:
        return self.power_at(self.power_of[card])

    def power_at(self, index: i64) -> ResolvedPower | None:
        return None if index == NO_POWER else self.powers[index]

    def starts_pile(self, card: Card) -> bool:
        return self.deals_discard and not self._barred_from_starting[card]

    def may_take(self, card: Card) -> bool:
        return self.has_take and not self.barred_from_taking[card]

    def swappable(self, present: CellMask, face_down: CellMask) -> CellMask:
        return face_down if self.locks_face_up else present

    def may_swap_up(self, is_drawn: bool) -> bool:
        """Whether a drawn or a taken card may be laid with `swap N up`."""
        return self._drawn_may_lie_up if is_drawn else self._taken_may_lie_up

    def must_swap_up(self, is_drawn: bool) -> bool:
        return self._places_taken_up and not is_drawn

    def face_down_after(self, verb: Verb, cell: Cell, face_down: CellMask) -> CellMask:
        """The mover's face-down cells after a move, apart from any that it sheds or trades."""
        if verb is Verb.SWAP and self.places_face_down:
            return face_down if self.places_as_replaced else face_down | (1 << cell)
        if verb is Verb.SWAP or verb is Verb.SWAP_UP or verb is Verb.FLIP:
            return face_down & ~(1 << cell)
        return face_down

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


def _flags(pack: Pack, names: tuple[str, ...]) -> vec[i64]:
    return vec[i64]([int(face.is_among(names)) for face in pack.faces])


def _cells_to_choose_from(rules: Rules, where: str | tuple[int, ...]) -> int:
    if isinstance(where, str):
        # Before a first turn, a missed snap may have added cells.
        return mask_of(range(MAX_CELLS if where == "any" else rules.layout.cells))
    return mask_of([number - 1 for number in where])


def _nearest_cells(rules: Rules, count: int) -> int:
    width = rules.layout.columns
    nearest_first = sorted(range(rules.layout.cells), key=lambda cell: -(cell // width))
    return mask_of(nearest_first[:count])
