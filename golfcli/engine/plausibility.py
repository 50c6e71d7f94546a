"""Whether a position that was described, not played, could have come about."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from golfcli.engine import legality, opening, snapping, targets
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, count_bits, has
from golfcli.engine.dealt import NO_SERIAL
from golfcli.engine.game import GameState
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase, is_holding, is_setup, is_snapping
from golfcli.engine.places import NOWHERE, cell_at, seat_at
from golfcli.engine.powers import NO_POWER
from golfcli.engine.steps import Step, is_trade
from golfcli.errors import PositionError
from golfcli.words import cells_in_words, counted, listed


def require_possible(game: GameState, names: Sequence[str]) -> None:
    """Raise `PositionError` with the first reason why no game could reach this position."""
    hole = game.hole
    _check_game(game, names)
    seated = {seat: names[seat] for seat in bits_of(hole.dealt_in)}
    # Powers and snaps show, move and shed cards, so a layout then says little of its past.
    knows_history = not hole.procedure.has_actions
    for seat, name in seated.items():
        _check_gaps(hole, seat, name)
        if knows_history:
            _check_secrets(hole, seat, name)
    if hole.closer != NOBODY:
        _check_closer(hole, names[hole.closer])
    if knows_history:
        _check_facing(hole, seated)
    _check_turns(hole)
    _check_phase(hole, names[hole.to_move])


def _check_game(game: GameState, names: Sequence[str]) -> None:
    card, hole = game.scorecard, game.hole
    for seat, name in enumerate(names):
        first = bits_of(card.sides.of(seat))[0]
        is_in, is_first_in = has(hole.dealt_in, seat), has(hole.dealt_in, first)
        if (card.totals[seat], is_in) != (card.totals[first], is_first_in):
            raise PositionError(
                f"{names[first]} and {name} are partners, so they have one total, and are in or "
                "out together"
            )
        if not is_in and seat in (hole.dealer, hole.to_move, hole.on_turn, hole.closer):
            raise PositionError(f"{name} is not dealt in, and so cannot deal, move or close")
    if card.sides.among(hole.dealt_in) < 2:
        raise PositionError("a hole needs two sides")
    if card.is_play_off():
        return
    if game.hole_number > card.last_hole():
        raise PositionError(f"there is no hole {game.hole_number}: the game has {card.last_hole()}")
    total, seat = max((card.totals[seat], seat) for seat in bits_of(hole.dealt_in))
    if card.limit is not None and card.holes_played and total >= card.limit:
        effect = f"put {names[seat]} out of" if card.eliminates else "ended"
        raise PositionError(
            f"a total of {total} has {effect} the game, whose limit is {card.limit}"
        )


def _check_gaps(hole: Hole, seat: int, name: str) -> None:
    hand, procedure = hole.hands[seat], hole.procedure
    if hole.variant.rules.resizes_layouts:
        awaits_gift = hole.phase is Phase.GIVING and seat == seat_at(hole.target)
        may_lose_all = procedure.snaps_others and not procedure.must_give
        if not (hand.present or awaits_gift or may_lose_all or len(hole.variant.removing_spots)):
            raise PositionError(f"{name}: with no cards left, the hole would be over")
        return
    stray = gaps = hole.variant.all_cells & ~hand.present
    for spot in hole.variant.removing_spots:
        if spot.mask & ~gaps == 0:
            stray &= ~spot.mask
    if stray:
        raise PositionError(f"{name}: no match could have removed {_cells(stray)}")
    may_be_due = procedure.has_actions or _is_revealed(hole, seat)
    if hand.turns and not may_be_due and (due := hole.removable(seat)[0]):
        raise PositionError(
            f"{name}: the match in {_cells(due)} would have been removed. Write . for each card."
        )


def _check_secrets(hole: Hole, seat: int, name: str) -> None:
    hand, procedure = hole.hands[seat], hole.procedure
    if procedure.places_face_down:
        return
    seen = hand.face_down & ~hole.unseen_by_owner(seat)
    if count_bits(seen) > procedure.setup_peeks:
        peeks = counted(procedure.setup_peeks, "card") if procedure.setup_peeks else "no card"
        raise PositionError(
            f"{name}: {_cells(seen)} cannot have been seen face down: a player peeks at {peeks}"
        )
    for cell in bits_of(hand.face_down):
        if hole.cards.seen_by(hand.serials[cell]) & ((1 << hole.players) - 1) & ~(1 << seat):
            raise PositionError(f"{name}: no other player can have seen face-down card {cell + 1}")


def _check_closer(hole: Hole, closer: str) -> None:
    if hole.on_turn in (hole.closer, NOBODY):
        raise PositionError(f"{closer} closed the hole, and so has no more moves")
    if not hole.procedure.has_last_turn:
        raise PositionError(
            f"the hole ended when {closer} closed it: these rules have no last turn"
        )


def _check_facing(hole: Hole, names: Mapping[int, str]) -> None:
    if hole.closer != NOBODY:
        _check_closed_facing(hole, names)
    for seat, name in names.items():
        if hole.closer == NOBODY and _has_closed(hole, seat):
            raise PositionError(
                f"{name}: every card is face up, which closes the hole, but no closer is given",
                needs="closer",
            )
    for seat, name in names.items():
        turns = hole.hands[seat].turns
        # A turn brings up one card at most, and the mover's may have done so already.
        most = turns + (seat == hole.to_move and hole.phase is Phase.AFTER_TURN)
        if not _is_revealed(hole, seat) and _face_up_beyond_setup(hole, seat) > most:
            raise PositionError(
                f"{name}: too many cards are face up after {counted(turns, 'turn')}"
            )


def _check_closed_facing(hole: Hole, names: Mapping[int, str]) -> None:
    procedure, closer = hole.procedure, names[hole.closer]
    face_down = hole.hands[hole.closer].face_down
    knocked = procedure.has_knock and legality.meets_knock_terms(hole, hole.closer, face_down)
    if not procedure.closes(face_down, knocked):
        raise PositionError(
            f"{closer} cannot have closed with {counted(count_bits(face_down), 'card')} face down"
        )
    for seat, name in names.items():
        is_waiting, is_revealed = _is_waiting(hole, seat), _is_revealed(hole, seat)
        if not is_revealed and is_waiting and _has_closed(hole, seat):
            raise PositionError(
                f"{name}: every card is face up, so the hole was closed before {closer} closed it"
            )
        # Those who have had their last turn may have laid a card face down since the reveal.
        may_have_laid = procedure.reveals_on_closing and not is_waiting and seat != hole.closer
        if is_revealed and hole.hands[seat].face_down and not may_have_laid:
            when = "when" if procedure.reveals_on_closing else "for that player after"
            raise PositionError(
                f"{name}: a card is face down, but all were turned up {when} {closer} closed"
            )


def _check_turns(hole: Hole) -> None:
    turns, procedure = [hand.turns for hand in hole.hands if hand.size], hole.procedure
    if hole.hit_turn_limit():
        raise PositionError(f"the hole is over after {counted(procedure.turn_limit, 'turn')} each")
    if max(turns) - min(turns) > 1:
        raise PositionError(
            f"turns go round the table, so the players cannot have had {listed(turns)}"
        )


def _check_phase(hole: Hole, mover: str) -> None:
    phase, procedure = hole.phase, hole.procedure
    may_turn_down = procedure.places_face_down or procedure.has_actions
    if phase is Phase.OVER:
        raise PositionError("the hole is over, so there is no move to make")
    if is_holding(phase) != (hole.holding != NO_SERIAL):
        raise PositionError(
            f"the phase {phase.value} needs {'a' if is_holding(phase) else 'no'} card in hand"
        )
    if is_setup(phase):
        has_begun = hole.turns or hole.discards.size > procedure.deals_discard
        if hole.hands[hole.to_move].turns if procedure.opens_in_turn else has_begun:
            raise PositionError("play has begun, so the setup is over")
    elif _face_up_beyond_setup(hole, hole.to_move) < 0 and not may_turn_down:
        flips = counted(procedure.setup_flips, "card")
        raise PositionError(
            f"{mover}: too few cards are face up, as each player turns up {flips} before play"
        )
    if phase is Phase.TURN_START and hole.discards.size == 0 and not _may_lack_a_pile(hole):
        raise PositionError(
            "the discard pile is never empty at the start of a turn, so its top card is needed",
            needs="discards",
        )
    if phase is Phase.TURN_START and hole.is_out_of_cards():
        raise PositionError("the stock is empty, which ends the hole")
    if phase in (Phase.POWER, Phase.SNAP) and hole.discards.size == 0:
        raise PositionError(
            f"the phase {phase.value} follows a discard, so the top card is needed",
            needs="discards",
        )
    if not (_fits_the_turn(hole) and _is_reached(hole, phase) and legality.legal_moves(hole)):
        raise PositionError(
            f"{mover}: with these cards, these rules never reach the phase {phase.value}"
        )


def _fits_the_turn(hole: Hole) -> bool:
    """Whether the power, the marks and the target are there just when the phase has them."""
    phase, seat, has_power = hole.phase, hole.to_move, hole.power != NO_POWER
    if has_power and phase is Phase.HOLDING_DRAWN:
        power_fits = hole.power_step() is Step.DRAW
    else:
        power_fits = has_power == (phase in (Phase.POWER, Phase.TRADING))
    marks_fit = hole.marked.size == 0 or (
        hole.procedure.swaps_many
        and is_holding(phase)
        and count_bits(hole.marked.cells_of(seat) & hole.unlocked(seat)) == hole.marked.size
    )
    return (
        power_fits
        and marks_fit
        and hole.looked.size <= hole.step
        and (hole.target != NOWHERE) == (phase in (Phase.TRADING, Phase.GIVING))
        and (is_snapping(phase) or not (hole.answered or hole.has_hit))
        and (is_setup(phase) or not hole.opened)
        and (seat == hole.on_turn or is_setup(phase) or is_snapping(phase))
    )


def _is_reached(hole: Hole, phase: Phase) -> bool:
    seat = hole.to_move
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            return opening.flips_left(hole) >= 0 and opening.next_phase(hole) is phase
        case Phase.AFTER_DISCARD:
            return hole.procedure.flips_after_discard(hole.hands[seat].face_down) != 0
        case Phase.AFTER_TURN:
            return legality.offers_knock_after_turn(hole, hole.hands[seat].face_down)
        case Phase.POWER:
            return targets.step_has_target(hole)
        case Phase.TRADING:
            is_own = seat_at(hole.target) == seat or hole.power_step() is not Step.TRADE
            is_open = has(hole.unlocked(seat_at(hole.target)), cell_at(hole.target))
            return is_trade(hole.power_step()) and is_own and is_open
        case Phase.SNAP:
            may_go_on = hole.procedure.snaps_after_a_hit or not hole.has_hit
            return hole.procedure.has_snap and may_go_on and snapping.may_answer(hole, seat)
        case Phase.GIVING:
            is_gap = not has(hole.hands[seat_at(hole.target)].present, cell_at(hole.target))
            return hole.procedure.snaps_others and is_gap and seat_at(hole.target) != seat
        case Phase.TURN_START | Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN | Phase.OVER:
            return True
        case _:
            assert_never(phase)


def _face_up_beyond_setup(hole: Hole, seat: int) -> int:
    hand = hole.hands[seat]
    return hand.size - count_bits(hand.face_down) - hole.procedure.setup_flips


def _may_lack_a_pile(hole: Hole) -> bool:
    """A wrong claim can keep the pile's only card, and a stock may have had none to start it."""
    procedure = hole.procedure
    barred = sum(not procedure.starts_pile(card) for card in hole.cards.deck)
    return procedure.keeps_after_wrong_claim or barred >= hole.cards.stock_size()


def _has_closed(hole: Hole, seat: int) -> bool:
    hand = hole.hands[seat]
    return hand.turns > 0 and hole.procedure.closes(hand.face_down, False)


def _is_waiting(hole: Hole, seat: int) -> bool:
    """Whether a seat's last turn is not yet over, in a closed hole."""
    return seat == hole.on_turn or hole.has_last_turn(seat, hole.on_turn, hole.closer)


def _is_revealed(hole: Hole, seat: int) -> bool:
    procedure = hole.procedure
    if hole.closer == NOBODY:
        return False
    return procedure.reveals_on_closing or (
        procedure.reveals_in_turn and not _is_waiting(hole, seat)
    )


def _cells(mask: int) -> str:
    return cells_in_words(bits_of(mask))
