"""Looks, trades and snaps as people type them: `look Bob 3`, `trade 2 Bob 3`, `snap 2`."""

from collections.abc import Iterator, Sequence

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import Move, Verb, move_of
from golfcli.engine.phases import Phase
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.steps import Step
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.places import TypedPlace, as_typed, read_places
from golfcli.words import possessive


def one_move(verb: Verb, view: View, names: Sequence[str], text: str) -> Move:
    """A cell with no name is one of the viewer's own."""
    word, typed = verb.name.lower(), read_places(text, view.seat, names)
    if len(typed) != 1:
        raise InputError(
            "give only one card here" if typed else f"say which card, as in '{word} 3'"
        )
    return _move(verb, _place(view, names, typed[0], view.seat))


def looks(view: View, names: Sequence[str], text: str) -> list[Move]:
    """One look for each step of the power, from the present one on."""
    typed, power = read_places(text, view.seat, names), view.power()
    if not typed:
        raise InputError("say which card, as in 'look 3'")
    steps = power.steps[view.step_number() :] if power else []
    moves = []
    for index, each in enumerate(typed):
        is_anothers = steps[index : index + 1] == [Step.LOOK_OTHER]
        owner = _only_opponent(view) if is_anothers else view.seat
        moves.append(_move(Verb.LOOK, _place(view, names, each, owner)))
    return moves


def trade(view: View, names: Sequence[str], text: str) -> list[Move]:
    """The two cards may come in either order. One that was picked or looked at may be left out."""
    is_picked = view.phase() is Phase.TRADING
    implied = [view.target()] if is_picked else view.looked()
    places: list[int] = []
    typed = read_places(text, view.seat, names)
    for each in typed:
        first = places[:1] or (implied if is_picked and len(typed) == 1 else [])
        is_second = first and seat_at(first[0]) == view.seat and not _may_stay_in_layout(view)
        owner = _only_opponent(view) if is_second else view.seat
        places.append(_place(view, names, each, owner))
    if len(places) < 2:
        places += [place for place in implied if place not in places]
    if len(places) != 2:
        other = names[view.left_of(view.seat)]
        raise InputError(f"a trade is of two cards, as in 'trade 2 {other} 3'")
    first_place, second_place = sorted(
        places,
        key=lambda place: place != view.target() if is_picked else seat_at(place) != view.seat,
    )
    picking = [] if is_picked and first_place == view.target() else [_move(Verb.PICK, first_place)]
    return [*picking, _move(Verb.TRADE, second_place)]


def _may_stay_in_layout(view: View) -> bool:
    power = view.power()
    return power is not None and power.steps[-1] is Step.EXCHANGE


def typed_lines(view: View, names: Sequence[str]) -> Iterator[str]:
    """Every legal move as it would be typed. A pick comes with each trade that could follow."""
    mover = view.to_move()
    for move in view.legal_moves():
        line = as_typed(move, mover, names)
        if move.verb is Verb.PICK:
            for owner in range(view.players):
                for cell in bits_of(view.counterparts(place_of(move.seat, move.cell), owner)):
                    second = as_typed(move_of(Verb.TRADE, cell, owner), mover, names)
                    yield f"trade {line.partition(' ')[2]} {second.partition(' ')[2]}"
        yield line


def _only_opponent(view: View) -> int:
    return view.left_of(view.seat) if view.seat_count() == 2 else NOBODY


def _place(view: View, names: Sequence[str], typed: TypedPlace, usual_owner: int) -> int:
    owner = usual_owner if typed.seat == NOBODY else typed.seat
    if owner == NOBODY:
        other = names[view.left_of(view.seat)]
        raise InputError(f"say whose card that is, as in '{other} {typed.cell + 1}'")
    if owner >= view.players:
        raise InputError(f"there is no seat {owner}: the seats are 0 to {view.players - 1}")
    if owner not in view.seats():
        raise InputError(f"{names[owner]} has no cards in this hole")
    if not 0 <= typed.cell < view.size(owner):
        raise InputError(
            f"there is no card {typed.cell + 1}: {possessive(names[owner])} cards are 1 to "
            f"{view.size(owner)}"
        )
    return place_of(owner, typed.cell)


def _move(verb: Verb, place: int) -> Move:
    return move_of(verb, cell_at(place), seat_at(place))
