"""A `turn` message from outside, with the type and range of every key checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import mask_of
from golfcli.engine.cards import FIRST_CARD, HIDDEN, HIDDEN_NAME, Pack
from golfcli.engine.keys import MAX_POINTS
from golfcli.engine.moves import MOVE_BY_TEXT, Move
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, place_of
from golfcli.engine.powers import NO_POWER
from golfcli.engine.rules import MAX_CELLS, MAX_HOLES
from golfcli.engine.seating import check_seating
from golfcli.engine.snapshot import TurnSnapshot
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.json_types import TYPE_NAMES, has_type
from golfcli.notation.places import read_spelled
from golfcli.words import listed, printable, quoted

_T = TypeVar("_T")
_MAX_TOTAL = MAX_POINTS**4


@dataclass
class CellFacts:
    name: str
    face_down: bool
    seen_by: int = 0
    swapped_in: bool = False
    shuffle: int = 0
    kept_over: int = HIDDEN


class Message:
    """Only `layouts` is required. A key that has no plain default is None if it was left out."""

    def __init__(self, turn: object, variant: Variant) -> None:
        if not isinstance(turn, Mapping) or turn.get("type", "turn") != "turn":
            raise InputError('a position is one message of the bot protocol with "type": "turn"')
        self._turn = turn
        layouts = _items(turn.get("layouts"), "layouts", list)
        self.players = len(layouts)
        check_seating(variant.rules, self.players)
        self.seat = self._seat("seat", 0)
        self.to_move = self._seat("to_move", self.seat)
        self.dealer = self._seat("dealer", (self.to_move - 1) % self.players)
        self.closer = self._seat("closer", NOBODY)
        self.last_closer = self._seat("last_closer", NOBODY)
        self.hole = _within(self._get("hole", 1), "hole", 1, MAX_HOLES)
        self.totals = self._per_seat("totals", -_MAX_TOTAL, _MAX_TOTAL) or [0] * self.players
        self.turns = self._per_seat("turns", 0, variant.procedure.turn_limit + 1)
        self.discards = _items(self._get("discards", []), "discards", str)
        self.holding = _typed(self._get("holding", ""), "holding", str)
        stock, legal = turn.get("stock"), turn.get("legal")
        self.stock = None if stock is None else _typed(stock, "stock", int)
        self.legal = None if legal is None else _items(legal, "legal", str)
        self.phase = self._phase()
        reshuffles = _items(self._get("reshuffles", []), "reshuffles", list)
        self.reshuffles = [_items(each, "reshuffles", str) for each in reshuffles]
        self.moves = [self._move(each) for each in _items(self._get("moves", []), "moves", dict)]
        self.layouts = self._layouts(layouts, variant)
        for entry in _items(self._get("seen", []), "seen", dict):
            self._add_seen(entry, variant.pack)
        # golf's own messages list every card that was seen. Any other leaves some to be inferred.
        self.is_whole = "seen" in turn and "to_move" in turn
        self.on_turn = self._seat("on_turn", self.to_move)
        winners = _items(self._get("last_winners", []), "last_winners", int)
        self.last_winners = mask_of(self._a_seat(seat, "last_winners") for seat in winners)
        self.resets = self._per_seat("resets", 0, MAX_HOLES) or [0] * self.players
        self.turn = self._turn_so_far(variant)

    def _get(self, key: str, default: object) -> Any:
        return default if self._turn.get(key) is None else self._turn[key]

    def _a_seat(self, value: object, key: str) -> int:
        return _within(value, key, 0, self.players - 1)

    def _seat(self, key: str, default: int) -> int:
        return default if self._turn.get(key) is None else self._a_seat(self._turn[key], key)

    def _per_seat(self, key: str, low: int, high: int) -> list[int] | None:
        if self._turn.get(key) is None:
            return None
        numbers = [_within(each, key, low, high) for each in _items(self._turn[key], key, int)]
        if len(numbers) != self.players:
            raise InputError(f"'{key}' needs a number for each of the {self.players} players")
        return numbers

    def _phase(self) -> Phase | None:
        name = self._turn.get("phase")
        try:
            return None if name is None else Phase(name)
        except ValueError:
            phases = listed((each.value for each in Phase if each is not Phase.OVER), "or")
            raise InputError(f"'phase' must be {phases}, not {quoted(str(name))}") from None

    def _turn_so_far(self, variant: Variant) -> TurnSnapshot:
        powers, name = variant.rules.powers, _typed(self._get("power", ""), "power", str)
        if name and name not in powers:
            raise InputError(f"'power' is {quoted(name)}, which these rules do not have")
        target = self._turn.get("target")
        return TurnSnapshot(
            list(powers).index(name) if name else NO_POWER,
            _within(self._get("step", 0), "step", 0, len(powers[name].do) - 1 if name else 0),
            self._places("looked"),
            self._places("marked"),
            NOWHERE if target is None else self._place(_typed(target, "target", str), "target"),
        )

    def _places(self, key: str) -> tuple[int, ...]:
        places = tuple(self._place(each, key) for each in _items(self._get(key, []), key, str))
        if len(places) >= MAX_CELLS:
            raise InputError(f"'{key}' has too many cells")
        return places

    def _place(self, text: str, key: str) -> int:
        place = read_spelled(text)
        if place is None:
            raise InputError(f"'{key}' has {quoted(text)} where a seat and cell such as 1:3 belong")
        seat = self._a_seat(place.seat, key)
        return place_of(seat, _within(place.cell + 1, key, 1, len(self.layouts[seat])) - 1)

    def _move(self, entry: dict[str, Any]) -> tuple[int, Move, list[str]]:
        text = _typed(entry.get("move"), "moves.move", str)
        if text not in MOVE_BY_TEXT:
            raise InputError(f"{quoted(text)} in 'moves' is not a move")
        cards = _items(entry.get("cards", []), "moves.cards", str)
        return self._a_seat(entry.get("seat"), "moves.seat"), MOVE_BY_TEXT[text], cards

    def _layouts(self, layouts: list[list[Any]], variant: Variant) -> list[list[CellFacts]]:
        names = [_items(layout, "layouts", str) for layout in layouts]
        shown = [[name != HIDDEN_NAME for name in layout] for layout in names]
        rows = _items(self._get("face_up", shown), "face_up", list)
        face_up = [_items(row, "face_up", bool) for row in rows]
        if not all(variant.cells <= len(each) <= variant.capacity for each in names):
            more = f" to {variant.capacity}" if variant.capacity > variant.cells else ""
            raise InputError(
                f"'layouts' must have {variant.cells}{more} cells for each player under "
                f"{printable(variant.rules.name)}. Are those the game's rules?"
            )
        if list(map(len, face_up)) != list(map(len, names)):
            raise InputError("'face_up' must have an entry for each cell of 'layouts'")
        return [
            [CellFacts(name, not is_up) for name, is_up in zip(*pair, strict=True)]
            for pair in zip(names, face_up, strict=True)
        ]

    def _add_seen(self, entry: dict[str, Any], pack: Pack) -> None:
        layout = self.layouts[self._a_seat(entry.get("seat"), "seen.seat")]
        cell = layout[_within(entry.get("cell"), "seen.cell", 1, len(layout)) - 1]
        seats = _items(entry.get("by"), "seen.by", int)
        cell.seen_by = mask_of(self._a_seat(seat, "seen.by") for seat in seats)
        cell.swapped_in = _typed(entry.get("swapped_in", False), "seen.swapped_in", bool)
        cell.shuffle = _within(entry.get("reshuffle", 0), "seen.reshuffle", 0, len(self.reshuffles))
        if entry.get("kept_over") is not None:
            name = _typed(entry["kept_over"], "seen.kept_over", str)
            cell.kept_over = next(iter(pack.called(name)), HIDDEN)
            if cell.kept_over < FIRST_CARD:
                raise InputError(f"a card was kept over {quoted(name)}, which this deck lacks")


def _typed(value: object, key: str, wanted: type[_T]) -> _T:
    if not has_type(value, wanted):
        raise InputError(f"'{key}' has {quoted(str(value))} where {TYPE_NAMES[wanted]} belongs")
    return value


def _items(value: object, key: str, wanted: type[_T]) -> list[_T]:
    return [_typed(item, key, wanted) for item in _typed(value, key, list)]


def _within(value: object, key: str, low: int, high: int) -> int:
    number = _typed(value, key, int)
    if not low <= number <= high:
        raise InputError(f"'{key}' must be from {low:,} to {high:,}, not {quoted(str(number))}")
    return number
