"""Whether a position that was described, not played, could have come about."""

from collections.abc import Sequence
from typing import assert_never

from golfcli.engine import legality, opening
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, count_bits
from golfcli.engine.dealt import NO_SERIAL
from golfcli.engine.game import GameState
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase, is_holding, is_setup
from golfcli.errors import PositionError
from golfcli.words import counted, listed


def require_possible(game: GameState, names: Sequence[str]) -> None:
    """Raise `PositionError` with the first reason why no game could reach this position."""
    hole = game.hole
    _check_game(game)
    for seat, name in enumerate(names):
        _check_gaps(hole, seat, name)
        _check_secrets(hole, seat, name)
    if hole.closer == NOBODY:
        _check_open_hole(hole, names)
    else:
        _check_closed_hole(hole, names)
    _check_turns(hole, names)
    _check_phase(hole, names[hole.to_move])


def _check_game(game: GameState) -> None:
    scorecard, limit = game.scorecard, game.variant.rules.game.limit
    if scorecard.limit_reached():
        raise PositionError(
            f"a total of {max(scorecard.totals)} has ended the game, whose limit is {limit}"
        )
    if scorecard.over:
        raise PositionError(
            f"there is no hole {game.hole_number}: the game has {scorecard.last_hole}"
        )


def _check_gaps(hole: Hole, seat: int, name: str) -> None:
    hand = hole.hands[seat]
    stray = gaps = hole.variant.all_cells & ~hand.present
    for spot in hole.variant.removing_spots:
        if spot.mask & ~gaps == 0:
            stray &= ~spot.mask
    if stray:
        raise PositionError(f"{name}: no match could have removed {_cells(stray)}")
    if hand.turns and not _is_revealed(hole) and (due := hole.removable(seat)[0]):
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
            raise PositionError(
                f"{name}: no other player can have seen the face-down card in cell {cell + 1}"
            )


def _check_open_hole(hole: Hole, names: Sequence[str]) -> None:
    for seat, name in enumerate(names):
        if _has_closed(hole, seat):
            raise PositionError(
                f"{name}: every card is face up, which closes the hole, but no closer is given",
                needs="closer",
            )
    if hole.hit_turn_limit():
        raise PositionError(
            f"the hole is over after {counted(hole.procedure.turn_limit, 'turn')} each"
        )


def _check_closed_hole(hole: Hole, names: Sequence[str]) -> None:
    procedure, closer = hole.procedure, names[hole.closer]
    face_down = hole.hands[hole.closer].face_down
    knocked = procedure.has_knock and legality.meets_knock_terms(hole, hole.closer, face_down)
    if not procedure.closes(face_down, knocked):
        raise PositionError(
            f"{closer} cannot have closed with {counted(count_bits(face_down), 'card')} face down"
        )
    if hole.closer == hole.to_move:
        raise PositionError(f"{closer} closed the hole, and so has no more moves")
    if not procedure.has_last_turn:
        raise PositionError(
            f"the hole ended when {closer} closed it: these rules have no last turn"
        )
    for seat, name in enumerate(names):
        is_waiting = seat == hole.to_move or hole.has_last_turn(seat, hole.to_move, hole.closer)
        if not _is_revealed(hole) and is_waiting and _has_closed(hole, seat):
            raise PositionError(
                f"{name}: every card is face up, so the hole was closed before {closer} closed it"
            )
        # Those who have had their last turn may have laid a card face down since.
        if (
            _is_revealed(hole)
            and hole.hands[seat].face_down
            and (is_waiting or seat == hole.closer)
        ):
            raise PositionError(
                f"{name}: a card is face down, but all were turned up when {closer} closed"
            )


def _check_turns(hole: Hole, names: Sequence[str]) -> None:
    turns = [hand.turns for hand in hole.hands]
    if max(turns) - min(turns) > 1:
        raise PositionError(
            f"turns go round the table, so the players cannot have had {listed(turns)}"
        )
    for seat, name in enumerate(names):
        # A turn brings up one card at most, and the mover's may have done so already.
        most = turns[seat] + (seat == hole.to_move and hole.phase is Phase.AFTER_TURN)
        if not _is_revealed(hole) and -opening.flips_left(hole, seat) > most:
            raise PositionError(
                f"{name}: too many cards are face up after {counted(turns[seat], 'turn')}"
            )


def _check_phase(hole: Hole, mover: str) -> None:
    phase, procedure = hole.phase, hole.procedure
    if phase is Phase.OVER:
        raise PositionError("the hole is over, so there is no move to make")
    if is_holding(phase) != (hole.holding != NO_SERIAL):
        raise PositionError(
            f"the phase {phase.value} needs {'a' if is_holding(phase) else 'no'} card in hand"
        )
    if is_setup(phase):
        if hole.turns or hole.discards.size > 1 or hole.closer != NOBODY:
            raise PositionError("play has begun, so the setup is over")
    elif opening.flips_left(hole, hole.to_move) > 0 and not procedure.places_face_down:
        flips = counted(procedure.setup_flips, "card")
        raise PositionError(
            f"{mover}: too few cards are face up, as each player turns up {flips} before play"
        )
    if phase is Phase.TURN_START and hole.discards.size == 0:
        raise PositionError(
            "the discard pile is never empty at the start of a turn, so its top card is needed",
            needs="discards",
        )
    if phase is Phase.TURN_START and hole.is_out_of_cards():
        raise PositionError("the stock is empty, which ends the hole")
    if not (_is_reached(hole, phase) and legality.legal_moves(hole)):
        raise PositionError(
            f"{mover}: with these cards, these rules never reach the phase {phase.value}"
        )


def _is_reached(hole: Hole, phase: Phase) -> bool:
    seat = hole.to_move
    match phase:
        case Phase.SETUP_FLIP:
            return opening.flips_left(hole, seat) > 0
        case Phase.SETUP_PEEK:
            return opening.flips_left(hole, seat) == 0 and opening.peeks_left(hole, seat) > 0
        case Phase.AFTER_DISCARD:
            return hole.procedure.flips_after_discard(hole.hands[seat].face_down) != 0
        case Phase.AFTER_TURN:
            return legality.offers_knock_after_turn(hole, hole.hands[seat].face_down)
        case Phase.TURN_START | Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN | Phase.OVER:
            return True
        case _:
            assert_never(phase)


def _has_closed(hole: Hole, seat: int) -> bool:
    hand = hole.hands[seat]
    return hand.turns > 0 and hole.procedure.closes(hand.face_down, False)


def _is_revealed(hole: Hole) -> bool:
    return hole.closer != NOBODY and hole.procedure.reveals_on_closing


def _cells(mask: int) -> str:
    numbers = [cell + 1 for cell in bits_of(mask)]
    return f"{'cell' if len(numbers) == 1 else 'cells'} {listed(numbers)}"
