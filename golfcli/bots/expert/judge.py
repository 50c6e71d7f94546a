"""The value of every legal move: the margin expected for the hole, so lower is better."""

from typing import Final, assert_never

from mypy_extensions import i64

from golfcli.bots.expert.endings import NEVER, Endings
from golfcli.bots.expert.evidence import uncounted_draw
from golfcli.bots.expert.features import OPEN
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.turns import TurnSearch
from golfcli.engine.aliases import Card, Cell, CellMask
from golfcli.engine.bits import has, zeros
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import MOVES, Move, Verb, move_of
from golfcli.engine.phases import Phase, is_holding
from golfcli.engine.places import place_of
from golfcli.engine.powers import NO_POWER
from golfcli.engine.rules import MAX_CELLS
from golfcli.engine.view import View

# Values this close are equal but for rounding, and the first such move is chosen.
SAME: Final = 1e-9
# The least that a move is taken to lose if it keeps a card one point higher for no gain.
_LEAST_COST_OF_A_POINT: Final = 0.2
_MOST_SWAPS: Final = 2 * MAX_CELLS


class Judge:
    """It serves any seat at tables of one size, and uses nothing but the view that it is given."""

    def __init__(self, model: Model, view: View) -> None:
        self.endings: Final = Endings(model, view)
        self.table: Final = self.endings.table
        self.search: Final = TurnSearch(self.endings)
        self._kinds: Final = model.kinds
        self.moves: list[Move] = []
        self.values: Final = zeros(len(MOVES))
        self.best: i64 = 0
        self._plain_mistakes: i64 = 0
        self._swap_found = move_of(Verb.SWAP)
        self._marks_found: CellMask = 0
        # Whether the odds still count the card in hand as unseen.
        self.held_is_unseen = False

    def weigh(self, view: View, variance_weight: float = 0.0) -> Move:
        """Fill `moves`, `values` and `best`, and return the best move. A value is the expected
        margin plus `variance_weight` times its variance."""
        self.read(view, variance_weight)
        return self.weigh_all()

    def read(self, view: View, variance_weight: float = 0.0) -> None:
        """Fill `table` and `moves`."""
        self.endings.read(view, variance_weight)
        self.held_is_unseen = uncounted_draw(view) != HIDDEN
        self.moves = view.legal_moves()

    def weigh_all(self) -> Move:
        for index in range(len(self.moves)):
            self.values[index] = self.value(self.moves[index])
        return self._find_best()

    def choose(self) -> Move:
        """The move that `weigh_all` finds best, but sooner: `values` are worked out only as far as
        the choice needs."""
        phase = self.table.view.phase()
        if phase is Phase.SNAP:
            self.moves = [move for move in self.moves if self._could_pay(move)]
        moves, least = self.moves, NEVER
        if len(moves) == 1:
            return moves[0]
        # A draw is the first of the moves, so all the others have their values before it.
        for index in reversed(range(len(moves))):
            is_draw = moves[index].verb is Verb.DRAW and phase is Phase.TURN_START
            value = self.search.drawing_against(least) if is_draw else self.value(moves[index])
            self.values[index], least = value, min(least, value)
        return self._find_best()

    def _could_pay(self, move: Move) -> bool:
        view = self.table.view
        place, top = place_of(move.owner(view.seat), move.cell), view.top_discard()
        return move.verb is not Verb.SNAP or self.search.shedding.could_pay(place, top)

    def is_plain_mistake(self, index: i64) -> bool:
        """Whether another move does the same and leaves a lower score."""
        return index < _MOST_SWAPS and has(self._plain_mistakes, index)

    def leaves_hole_open(self, move: Move) -> bool:
        face_down = self.search.face_down_after(move.verb, move.cell)
        return self.endings.closing(face_down, move.verb is Verb.KNOCK) == OPEN

    def swap_after_taking(self) -> Move:
        """At the start of a turn, where the top discard would go."""
        return self.swap_for(self.table.view.top_discard(), 0, True)[0]

    def swap_for(self, card: Card, marked: CellMask, is_taken: bool) -> tuple[Move, CellMask]:
        """Where a card would go, and the cells that would be marked by then."""
        self._best_swap(card, marked, is_taken)
        return self._swap_found, self._marks_found

    def gain_by_keeping(self, card: Card) -> float:
        """At the start of a turn, how much better a drawn card is swapped in than discarded."""
        kind = self._kinds.of_card[card]
        self.search.weigh_draws()
        return self.search.discarding(kind) - self.search.keeping[kind]

    def _find_best(self) -> Move:
        self._plain_mistakes = 0
        if self.search.placements.is_plain_sum and is_holding(self.table.view.phase()):
            self._rule_out_plain_mistakes()
        self.best = 0
        for index in range(len(self.moves)):
            if self.values[index] < self.values[self.best] - SAME:
                self.best = index
        return self.moves[self.best]

    def value(self, move: Move) -> float:  # noqa: C901 - one case for each verb
        view, search, verb = self.table.view, self.search, move.verb
        top = self._kinds.of_card[view.top_discard()]
        place = place_of(move.owner(view.seat), move.cell)
        match verb:
            case Verb.DRAW:
                return search.drawing(max(1, self._draws_left()))
            case Verb.TAKE:
                return self._best_swap(view.top_discard(), 0, True)
            case Verb.SWAP | Verb.SWAP_UP:
                is_taken, marked = view.phase() is Phase.HOLDING_TAKEN, view.marked_cells()
                return search.swapping(
                    view.holding(), verb, move.cell, marked, is_taken, self.held_is_unseen
                )
            case Verb.WITH:
                marked = view.marked_cells() | (1 << move.cell)
                return self._best_swap(view.holding(), marked, view.phase() is Phase.HOLDING_TAKEN)
            case Verb.DISCARD:
                return self._discarding(view.holding())
            case Verb.FLIP | Verb.PEEK:
                return search.flipping(verb, move.cell, top)
            case Verb.KNOCK:
                return self.endings.as_it_is(True, top)
            case Verb.PASS if view.phase() is Phase.AFTER_TURN:
                return self.endings.as_it_is(False, top)
            case Verb.PASS:
                return self._unchanged(top)
            case Verb.LOOK:
                return self._unchanged(top) - search.powers.gain_by_looking(place, top)
            case Verb.PICK:
                return self._unchanged(top) - search.powers.gain_by_picking(place, top)
            case Verb.TRADE:
                gain = search.powers.gain_by_trading(view.target(), place, top)
                return self._unchanged(top) - gain
            case Verb.SNAP:
                return search.shedding.snapping(place, view.top_discard())
            case Verb.GIVE:
                return search.shedding.giving(move.cell, view.target(), top)
            case _:
                assert_never(verb)

    def _unchanged(self, discard: i64) -> float:
        return self.search.placements.unchanged().after_look(discard)

    def _draws_left(self) -> i64:
        """Under a power that draws, the present one included."""
        view = self.table.view
        power = view.power()
        return 0 if power is None else len(power.steps) - view.step_number()

    def _discarding(self, card: Card) -> float:
        kind, draws = self._kinds.of_card[card], self._draws_left()
        if draws == 0 or self.table.view.procedure.power_of[card] != NO_POWER:
            return self.search.discarding(kind)
        return min(self._unchanged(kind), self.search.drawing(draws - 1) if draws > 1 else NEVER)

    def _best_swap(self, card: Card, marked: CellMask, is_taken: bool) -> float:
        """The value of the best swap with these cells marked, or with more that are known to
        match."""
        search, procedure, best = self.search, self.table.view.procedure, NEVER
        cells = self.table.own.swappable() & ~marked
        first_way = i64(procedure.must_swap_up(not is_taken))
        ways = 1 + i64(procedure.may_swap_up(not is_taken))
        while cells:
            cell = search.likeliest(cells)
            cells &= ~(1 << cell)
            if marked or search.is_worth_trying(cell):
                twins = search.shedding.twins_of(cell) & ~marked if procedure.swaps_many else 0
                for is_up in range(first_way, ways):
                    verb = Verb.SWAP_UP if is_up else Verb.SWAP
                    value = claim = NEVER
                    if marked or search.could_beat(best, card, verb, cell):
                        value = search.swapping(card, verb, cell, marked, is_taken, False)
                    if twins:
                        claim = search.swapping(card, verb, cell, marked | twins, is_taken, False)
                    if min(value, claim) < best - SAME:
                        best, self._swap_found = min(value, claim), move_of(verb, cell)
                        self._marks_found = marked | twins if claim < value else marked
        return best

    def _rule_out_plain_mistakes(self) -> None:
        """Where nothing cancels, a swap is worse than one that sheds a higher card, and than a
        discard if it sheds a card no higher. No noise in the network may say otherwise."""
        view, own = self.table.view, self.table.own
        held = self._kinds.value[self._kinds.of_card[view.holding()]]
        may_stand = view.allowed(Verb.DISCARD) and view.procedure.may_skip_flip(own.whole.face_down)
        for index, move in enumerate(self.moves):
            if move.verb is Verb.DISCARD or own.cards[move.cell] == HIDDEN:
                continue
            turns_a_card = self.search.face_down_after(move.verb, move.cell) != own.whole.face_down
            if may_stand and not turns_a_card and held >= own.worth[move.cell]:
                self._rank_below(index, move_of(Verb.DISCARD), held - own.worth[move.cell])
        for index, move in enumerate(self.moves):
            better: Cell = self.search.placements.better_to_replace(move.cell)
            if move.verb is not Verb.DISCARD and better != move.cell:
                points = own.worth[better] - own.worth[move.cell]
                self._rank_below(index, move_of(move.verb, better), points)

    def _rank_below(self, index: i64, better: Move, points: float) -> None:
        least = self.values[self.moves.index(better)] + _LEAST_COST_OF_A_POINT * points + 2 * SAME
        self.values[index] = max(self.values[index], least)
        self._plain_mistakes |= 1 << index
