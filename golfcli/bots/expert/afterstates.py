"""The position just after a move, as a sample to learn from.

It is built by changing the judge's believed table. The view cannot simply be read after the move:
by then the hole may be over and every card shown. The referee's view is asked only for the cards
that the move is about to show to its player.
"""

from typing import assert_never

from golfcli.bots.expert.endings import NEVER
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.samples import Sample
from golfcli.engine.aliases import Card
from golfcli.engine.bits import has, lowest_bit
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.view import View


def trace_move(move: Move, referee: View, judge: Judge, sample: Sample) -> bool:
    """Fill the sample. False for a move that cannot end a turn, or for a missed snap."""
    verb, table = move.verb, judge.table
    in_cell = referee.card(move.owner(referee.to_move()), move.cell)
    if not _imagine(move, in_cell, referee, judge):
        return False
    closing = judge.endings.closing(table.own_now().face_down, verb is Verb.KNOCK)
    evaluator = judge.endings.evaluators[closing]
    evaluator.trace(sample.inputs)
    table.restore()
    is_swap = verb is Verb.SWAP or verb is Verb.SWAP_UP
    discard = in_cell if is_swap else referee.holding() or referee.top_discard()
    sample.closing, sample.baseline = closing, evaluator.baseline
    sample.value = evaluator.value(judge.endings.model.kinds.of_card[discard])
    sample.variance = evaluator.variance()
    sample.offers.copy_from(judge.endings.offers)
    sample.next_value, sample.luck, sample.exploration = NEVER, 0.0, 0.0
    sample.has_discards = False
    return True


def _imagine(move: Move, in_cell: Card, referee: View, judge: Judge) -> bool:
    table, shedding, procedure = judge.table, judge.search.shedding, referee.procedure
    verb, cell, held = move.verb, move.cell, referee.holding()
    place = place_of(move.owner(referee.to_move()), cell)
    is_down = has(judge.search.face_down_after(verb, cell), cell)
    is_taken = referee.phase() is Phase.HOLDING_TAKEN
    match verb:
        case Verb.DRAW | Verb.TAKE | Verb.WITH | Verb.PICK:
            return False
        case Verb.SWAP | Verb.SWAP_UP if referee.marked_cells():
            if not _is_right_claim(in_cell, referee):
                return False
            shedding.imagine_claim(held, cell, referee.marked_cells(), is_down, is_taken)
        case Verb.SWAP | Verb.SWAP_UP:
            table.lay(cell, held, is_down, is_taken, judge.held_is_unseen)
        case Verb.DISCARD:
            flips = procedure.flips_after_discard(table.own.whole.face_down)
            return procedure.has_actions or flips == 0
        case Verb.FLIP | Verb.PEEK:
            table.lay(cell, in_cell, is_down, False, has(table.own.whole.unknown, cell))
        case Verb.LOOK:
            table.show(place, in_cell)
        case Verb.TRADE:
            table.trade(referee.target(), place)
        case Verb.SNAP:
            if procedure.snap_key[in_cell] != procedure.snap_key[referee.top_discard()]:
                return False
            table.remove(place)
        case Verb.GIVE:
            shedding.imagine_gift(cell, referee.target())
        case Verb.KNOCK | Verb.PASS:
            pass
        case _:
            assert_never(verb)
    return True


def _is_right_claim(card: Card, referee: View) -> bool:
    marked, rank = referee.marked_cells(), referee.variant.rank
    while marked and rank[referee.card(referee.to_move(), lowest_bit(marked))] == rank[card]:
        marked &= marked - 1
    return marked == 0
