"""The messages of the bot protocol, made from a seat's view and events."""

from typing import Annotated, Any, NotRequired, TypedDict

from golfcli.engine.aliases import NOBODY, ONLOOKER
from golfcli.engine.bits import bits_of, has
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.events import EventType
from golfcli.engine.keys import MAX_POINTS
from golfcli.engine.phases import Phase, is_setup, is_snapping
from golfcli.engine.places import NOWHERE, place_of
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import scores_or_none
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.notation.places import spelled
from golfcli.notation.rules import rules_data

PROTOCOL = 1
_ALREADY_FACE_UP = (EventType.REMOVED, EventType.WITHDRAWN)


# `positions/turn_reader.py` checks a message from outside against these annotations.
A_SEAT, ONE_FOR_EACH_SEAT = "a seat", "one for each seat"
_Seat = Annotated[int, A_SEAT]
_Count = Annotated[int, range(MAX_HOLES + 1)]
_Hole = Annotated[int, range(1, MAX_HOLES + 1)]
_Total = Annotated[int, range(-(MAX_POINTS**4), MAX_POINTS**4 + 1)]


class PastMove(TypedDict):
    seat: _Seat
    move: str
    cards: NotRequired[list[str]]


class SeenCard(TypedDict):
    """What everybody knows about a face-down card that was seen, or came from a reshuffle."""

    seat: _Seat
    cell: int
    by: list[_Seat]
    swapped_in: NotRequired[bool]
    reshuffle: NotRequired[int]
    kept_over: NotRequired[str | None]


class Turn(TypedDict):
    """All that a seat knows of a position. golf can read one with fewer keys than it sends."""

    type: str
    seat: _Seat
    legal: list[str]
    hole: _Hole
    layouts: list[list[str]]
    face_up: list[list[bool]]
    discards: list[str]
    stock: int
    holding: str | None
    closer: _Seat | None
    totals: Annotated[list[_Total], ONE_FOR_EACH_SEAT]
    moves: list[PastMove]
    phase: NotRequired[str]
    to_move: NotRequired[_Seat]
    dealer: NotRequired[_Seat]
    last_closer: NotRequired[_Seat | None]
    turns: NotRequired[Annotated[list[int], ONE_FOR_EACH_SEAT]]
    seen: NotRequired[list[SeenCard]]
    reshuffles: NotRequired[list[list[str]]]
    on_turn: NotRequired[_Seat | None]
    power: NotRequired[str | None]
    step: NotRequired[int]
    looked: NotRequired[list[str]]
    marked: NotRequired[list[str]]
    target: NotRequired[str | None]
    last_winners: NotRequired[list[_Seat]]
    resets: NotRequired[Annotated[list[_Count], ONE_FOR_EACH_SEAT]]
    # These are sent only where they have something to say.
    opened: NotRequired[list[str]]
    answered: NotRequired[list[_Seat]]
    has_hit: NotRequired[bool]
    out_after: NotRequired[Annotated[list[_Count | None], ONE_FOR_EACH_SEAT]]
    left: NotRequired[list[_Seat]]
    last_hole: NotRequired[_Hole]
    tied: NotRequired[list[_Seat]]
    contenders: NotRequired[list[_Seat]]
    past_scores: NotRequired[list[Annotated[list[_Total | None], ONE_FOR_EACH_SEAT]]]


def seat_or_none(seat: int) -> int | None:
    return None if seat in (NOBODY, ONLOOKER) else seat


def card_values(variant: Variant) -> dict[str, int]:
    names = variant.pack.names
    return {names[card]: variant.value[card] for card in range(FIRST_CARD, len(names))}


def start_message(view: View) -> dict[str, Any]:
    return {
        "type": "start",
        "protocol": PROTOCOL,
        "rules": rules_data(view.variant.rules),
        "players": view.players,
        "seat": seat_or_none(view.seat),
        "values": card_values(view.variant),
    }


def turn_message(view: View, moves_told: int) -> Turn:
    """`moves_told` is how many of this hole's moves the seat has already been sent."""
    pack, seats, power = view.variant.pack, range(view.players), view.power()
    turn: Turn = {
        "type": "turn",
        "seat": view.seat,
        "legal": [move.text for move in view.legal_moves() if view.to_move() == view.seat],
        "hole": view.hole_number(),
        "layouts": _layouts(view),
        "face_up": [_face_up(view, seat) for seat in seats],
        "discards": pack.spell(view.discards()),
        "stock": view.stock_size(),
        "holding": _name_or_none(view, view.holding()),
        "closer": seat_or_none(view.closer()),
        "totals": list(view.scorecard.totals),
        "moves": _past_moves(view, moves_told),
        "phase": view.phase().value,
        "to_move": view.to_move(),
        "dealer": view.dealer(),
        "last_closer": seat_or_none(view.last_closer()),
        "turns": [view.turns_taken(seat) for seat in seats],
        "seen": [each for seat in seats for each in _seen(view, seat)],
        "reshuffles": [pack.spell(view.unseen(n + 1)) for n in range(view.reshuffles())],
        "on_turn": seat_or_none(view.on_turn()),
        "power": None if power is None else power.name,
        "step": view.step_number(),
        "looked": [spelled(place) for place in view.looked()],
        "marked": [spelled(place) for place in view.marked()],
        "target": None if view.target() == NOWHERE else spelled(view.target()),
        "last_winners": bits_of(view.last_winners()),
        "resets": list(view.scorecard.resets_used),
    }
    _add_the_turn(turn, view)
    _add_the_game(turn, view.scorecard)
    return turn


def _add_the_turn(turn: Turn, view: View) -> None:
    """Only what cannot be worked out from the other keys."""
    procedure, phase = view.procedure, view.phase()
    if procedure.opens_in_turn and is_setup(phase):
        turn["opened"] = [
            spelled(place_of(view.to_move(), cell)) for cell in bits_of(view.opened())
        ]
    if procedure.snaps_by_speed and is_snapping(phase):
        turn["answered"] = bits_of(view.answered())
    if phase is Phase.SNAP and view.has_hit() and (procedure.snaps_once or "answered" in turn):
        turn["has_hit"] = True


def _add_the_game(turn: Turn, card: Scorecard) -> None:
    if card.eliminates:
        turn["out_after"] = [hole or None for hole in card.out_after]
    if card.left:
        turn["left"] = bits_of(card.left)
    if card.planned_holes != (card.rules.game.holes_for(card.players) or 0):
        turn["last_hole"] = card.last_hole()
    if card.has_begun_play_off or card.is_play_off():
        turn["tied"], turn["contenders"] = bits_of(card.tied), bits_of(card.contenders)
    if card.counts_back:
        turn["past_scores"] = card.scores()


def _name_or_none(view: View, card: int) -> str | None:
    return None if card == HIDDEN else view.variant.pack.names[card]


def _face_up(view: View, seat: int) -> list[bool]:
    face_down = view.face_down(seat)
    return [not has(face_down, cell) for cell in range(view.size(seat))]


def _past_moves(view: View, moves_told: int) -> list[PastMove]:
    moves: list[PastMove] = []
    for event in view.events_since_move(moves_told):
        if event.move is not None:
            moves.append({"seat": event.seat, "move": event.move.text, "cards": []})
        elif event.card != HIDDEN and event.type not in _ALREADY_FACE_UP:
            moves[-1]["cards"].append(view.variant.pack.names[event.card])
    return moves


def _seen(view: View, seat: int) -> list[SeenCard]:
    if not (view.procedure.has_secrets or view.procedure.has_actions):
        return []
    return [
        {
            "seat": seat,
            "cell": cell + 1,
            "by": bits_of(view.seen_by(seat, cell)),
            "swapped_in": has(view.swapped_in(seat), cell),
            "reshuffle": view.shuffle_of(seat, cell),
            "kept_over": _name_or_none(view, view.kept_over(seat, cell)),
        }
        for cell in bits_of(view.face_down(seat))
        if view.seen_by(seat, cell) or view.shuffle_of(seat, cell)
    ]


def score_message(view: View) -> dict[str, Any]:
    return {
        "type": "score",
        "layouts": _layouts(view),
        "closer": seat_or_none(view.closer()),
        "scores": scores_or_none(view.settlement.scores),
        "totals": list(view.scorecard.totals),
    }


def _layouts(view: View) -> list[list[str]]:
    return [view.variant.pack.spell(view.layout(seat)) for seat in range(view.players)]


class TurnTeller:
    """Makes one seat's `turn` messages, each with the moves since it was last asked."""

    def __init__(self) -> None:
        self._hole = 0
        self._told = 0

    def next_turn(self, view: View) -> Turn:
        told = min(self._told, view.move_count()) if self._hole == view.hole_number() else 0
        self._hole, self._told = view.hole_number(), view.move_count()
        return turn_message(view, told)
