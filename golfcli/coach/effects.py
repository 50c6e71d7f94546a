"""What each move has done by the end of its turn, in the parts that a reason can name."""

from collections.abc import Iterator
from math import fsum
from typing import Any, NamedTuple, assert_never

from golfcli.bots.expert.features import BY_ME
from golfcli.bots.expert.judge import SAME, Judge
from golfcli.engine.bits import bits_of, count_bits, has
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.moves import PASS, Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, place_of, seat_at

# To see another's card counts as this much of seeing one's own.
_ANOTHERS_CARD = 0.5


class Effect(NamedTuple):
    """For a draw, the numbers are means over the cards that it may bring."""

    # Points off the seat's margin, so more is better: from the cards as they then lie, from the
    # card left on the pile, from the closer's stake, and from a power or a snap that follows.
    saving: float = 0.0
    denial: float = 0.0
    stake: float = 0.0
    power: float = 0.0
    snap: float = 0.0
    # About how many points a card that finishes a match would save, times its chance.
    hope: float = 0.0
    # The chance that it closes the hole, and the chance that a snap or a claim misses.
    closes: float = 0.0
    risk: float = 0.0
    # How many cards it turns up, and how many more the seat then knows.
    turned: float = 0.0
    learned: float = 0.0
    # The move that does it. For a take or a mark, that is the swap to come.
    move: Move = PASS
    # The card that it lays in the layout, and the one that it leaves on the pile.
    laid: int = HIDDEN
    discard: int = HIDDEN
    marked: int = 0
    # For a trade, the other card. For a snap of another's card, the card given for it.
    other: int = NOWHERE


_NUMBERS = Effect._fields[: Effect._fields.index("move")]


class Effects:
    """For a judge that has just weighed a view. Each move is imagined on its table."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._table = judge.table
        self._view = judge.table.view
        self._search = judge.search
        self._kinds = judge.endings.model.kinds
        self._known: dict[Move, Effect] = {}

    def of(self, move: Move) -> Effect:
        if move not in self._known:
            self._known[move] = self._work_out(move)
        return self._known[move]

    def _work_out(self, move: Move) -> Effect:
        view, powers, top = self._view, self._search.powers, self._view.top_discard()
        place = place_of(move.owner(view.seat), move.cell)
        is_taken = view.phase() is Phase.HOLDING_TAKEN
        match move.verb:
            case Verb.DRAW:
                return self._drawing()
            case Verb.TAKE:
                return self._best_swap(top, 0, True)
            case Verb.WITH:
                marked = view.marked_cells() | 1 << move.cell
                return self._best_swap(view.holding(), marked, is_taken)
            case Verb.SWAP | Verb.SWAP_UP:
                return self._swapping(view.holding(), move, view.marked_cells(), is_taken)
            case Verb.DISCARD:
                return self._discarding(view.holding())
            case Verb.FLIP | Verb.PEEK:
                return self._flipping(move, top)
            case Verb.KNOCK:
                return self._as_imagined(move, top)._replace(closes=1.0)
            case Verb.PASS:
                stands = self._as_imagined(move, top)
                return stands._replace(closes=0.0) if view.phase() is Phase.AFTER_TURN else stands
            case Verb.LOOK:
                return self._looking(move, place)
            case Verb.PICK:
                powers.gain_by_picking(place, self._kinds.of_card[top])
                return self._trading(move, place, powers.counterpart)
            case Verb.TRADE:
                return self._trading(move, place, view.target())
            case Verb.SNAP:
                return self._snapping(move, place)
            case Verb.GIVE:
                self._search.shedding.imagine_gift(move.cell, view.target())
                return self._as_imagined(move, top)
            case _:
                assert_never(move.verb)

    def _as_imagined(self, move: Move, discard: int) -> Effect:
        """The effect of the changes that were tried on the table, which are then undone."""
        table, view, endings = self._table, self._view, self._judge.endings
        before, after, sides = table.own.whole, table.own_now(), view.scorecard.sides
        rated = fsum(
            sides.weight(view.seat, seat, view.dealt_in())
            * (table.as_read[seat].whole.rating - table.layouts[seat].whole.rating)
            for seat in bits_of(table.changed)
        )
        likely, is_out = after.likely - before.likely, after.present == 0
        effect = Effect(
            saving=rated - likely,
            hope=after.hope - before.hope + likely,
            turned=float(count_bits(before.face_down) - count_bits(after.face_down)),
            learned=float(count_bits(before.unknown) - count_bits(after.unknown)),
            move=move,
            discard=discard,
        )
        endings.as_imagined(kind := self._kinds.of_card[discard])
        last = endings.last
        return effect._replace(
            denial=last.value(HIDDEN) - last.value(kind),
            stake=-last.baseline - rated if table.is_closed() else 0.0,
            closes=float(not table.is_closed() and (is_out or last.closing == BY_ME)),
        )

    def _best_swap(self, card: int, marked: int, is_taken: bool) -> Effect:
        return self._swapping(card, *self._judge.swap_for(card, marked, is_taken), is_taken)

    def _swapping(self, card: int, move: Move, marked: int, is_taken: bool) -> Effect:
        search, cell, outgoing = self._search, move.cell, self._table.own.cards[move.cell]
        is_down = has(search.face_down_after(move.verb, cell), cell)
        power = search.gain_by_firing_from(cell)
        if marked:
            chance, snap = search.shedding.chance_of_one_rank(marked | 1 << cell), 0.0
            search.shedding.imagine_claim(card, cell, marked, is_down, is_taken)
        else:
            chance, snap = 1.0, search.gain_after_swap(cell) - power
            self._table.lay(cell, card, is_down, is_taken, self._judge.held_is_unseen)
        effect = self._as_imagined(move, outgoing)
        return _by_chance(effect._replace(power=power, snap=snap, laid=card, marked=marked), chance)

    def _discarding(self, card: int) -> Effect:
        search, procedure, kind = self._search, self._view.procedure, self._kinds.of_card[card]
        face_down, discard = self._table.own.whole.face_down, move_of(Verb.DISCARD)
        snap = search.shedding.gain_by_snapping(card) if procedure.has_snap else 0.0
        gain = search.placements.unchanged().after_look(kind) - search.discarding(kind) - snap
        flips = bits_of(procedure.flips_after_discard(face_down))
        if procedure.power_for(card):
            return self._as_imagined(discard, card)._replace(power=gain, snap=snap)
        if flips and (gain > SAME or not procedure.may_skip_flip(face_down)):
            flip = move_of(Verb.FLIP, flips[0])
            return self._flipping(flip, card)._replace(move=discard, snap=snap)
        return self._as_imagined(discard, card)._replace(snap=snap)

    def _flipping(self, move: Move, discard: int) -> Effect:
        return self._as_imagined(move, discard)._replace(
            closes=float(not (self._table.is_closed() or self._judge.leaves_hole_open(move))),
            turned=float(move.verb is Verb.FLIP),
            learned=float(self._table.own.cards[move.cell] == HIDDEN),
        )

    def _drawing(self) -> Effect:
        draws = list(self._draws())
        means: dict[str, Any] = {
            name: fsum(chance * getattr(effect, name) for chance, effect in draws)
            for name in _NUMBERS
        }
        return Effect(move=move_of(Verb.DRAW), **means)

    def _draws(self) -> Iterator[tuple[float, Effect]]:
        for kind in range(FIRST_CARD, self._kinds.count):
            card, chance = self._kinds.example[kind], self._table.odds.stock.chances[kind]
            if self._judge.gain_by_keeping(card) > 0:
                yield chance, self._best_swap(card, 0, False)
            else:
                yield chance, self._discarding(card)

    def _looking(self, move: Move, place: int) -> Effect:
        powers, top = self._search.powers, self._view.top_discard()
        kind, is_own = self._kinds.of_card[top], seat_at(place) == self._view.seat
        return self._as_imagined(move, top)._replace(
            power=powers.gain_by_looking(place, kind) - powers.gain_by_knowing(place, kind),
            learned=(self._table.at(place).card == HIDDEN) * (1.0 if is_own else _ANOTHERS_CARD),
        )

    def _trading(self, move: Move, place: int, other: int) -> Effect:
        self._table.trade(place, other)
        return self._as_imagined(move, self._view.top_discard())._replace(other=other)

    def _snapping(self, move: Move, place: int) -> Effect:
        view, table, given = self._view, self._table, NOWHERE
        chance = self._search.shedding.chance_of_hit(place, view.top_discard())
        if seat_at(place) != view.seat and (cells := view.swappable(view.seat)):
            given = table.own_place(table.own.highest(cells))
            self._search.shedding.imagine_gift(table.own.highest(cells), place)
        else:
            table.remove(place)
        return _by_chance(self._as_imagined(move, view.top_discard())._replace(other=given), chance)


def _by_chance(hit: Effect, chance: float) -> Effect:
    """A snap or a claim that may miss."""
    return hit._replace(
        saving=hit.saving * chance,
        stake=hit.stake if chance == 1 else 0.0,
        closes=hit.closes * chance,
        learned=hit.learned * chance,
        risk=1 - chance,
    )
