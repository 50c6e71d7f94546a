"""A `turn` message from outside: checked against its declaration, and with its gaps filled."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, NotRequired, Union, get_args, get_origin, get_type_hints

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, mask_of
from golfcli.engine.cards import FIRST_CARD, HIDDEN, HIDDEN_NAME, Pack
from golfcli.engine.moves import MOVE_BY_TEXT, Move
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE, cell_at, place_of, seat_at
from golfcli.engine.powers import NO_POWER
from golfcli.engine.rules import MAX_CELLS, MAX_PLAYERS, Rules
from golfcli.engine.seating import check_player_count, check_seating, check_teams
from golfcli.engine.snapshot import TurnSnapshot
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.json_types import TYPE_NAMES, has_type
from golfcli.notation.places import read_spelled
from golfcli.notation.protocol import A_SEAT, ONE_FOR_EACH_SEAT, PastMove, SeenCard, Turn
from golfcli.words import listed, printable, quoted


@dataclass
class CellFacts:
    name: str
    face_down: bool
    seen_by: int = 0
    swapped_in: bool = False
    shuffle: int = 0
    kept_over: int = HIDDEN


class ParsedTurn:
    """Only `layouts` is required. A key that has no plain default is None if it was left out."""

    def __init__(self, message: object, variant: Variant) -> None:
        if not isinstance(message, Mapping) or message.get("type", "turn") != "turn":
            raise InputError('a position is one message of the bot protocol with "type": "turn"')
        _check(message.get("layouts"), list[list[str]], "layouts", 0)
        players = self.players = len(message["layouts"])
        self.dealt_in = mask_of(seat for seat, cells in enumerate(message["layouts"]) if cells)
        _check_seats(variant.rules, players, self.dealt_in.bit_count(), message.get("hole"))
        turn: dict[str, Any] = {key: each for key, each in message.items() if each is not None}
        for key, declared in _keys_of(Turn).items():
            if key in turn:
                _check(turn[key], declared, key, players)

        self.seat: int = turn.get("seat", 0)
        self.to_move: int = turn.get("to_move", self.seat)
        self.on_turn: int = turn.get("on_turn", self.to_move)
        seats = bits_of(self.dealt_in)
        on_the_right = [seat for seat in seats if seat < self.to_move] or seats
        self.dealer: int = turn.get("dealer", on_the_right[-1])
        self.closer: int = turn.get("closer", NOBODY)
        self.last_closer: int = turn.get("last_closer", NOBODY)
        self.last_winners = mask_of(turn.get("last_winners", []))
        self.hole: int = turn.get("hole", 1)
        self.totals: list[int] = turn.get("totals", [0] * players)
        self.resets: list[int] = turn.get("resets", [0] * players)
        self.left = mask_of(turn.get("left", []))
        self.last_hole: int | None = turn.get("last_hole")
        self.tied = mask_of(turn.get("tied", []))
        self.contenders = mask_of(turn.get("contenders", []))
        self.past_scores: list[list[int | None]] = turn.get("past_scores", [])
        self.out_after: list[int | None] | None = turn.get("out_after")
        self.turns: list[int] | None = turn.get("turns")
        for count in self.turns or []:
            _require_in(range(variant.procedure.turn_limit + 2), count, "turns")
        self.discards: list[str] = turn.get("discards", [])
        self.holding: str = turn.get("holding", "")
        self.stock: int | None = turn.get("stock")
        self.legal: list[str] | None = turn.get("legal")
        self.reshuffles: list[list[str]] = turn.get("reshuffles", [])
        self.phase = _phase(turn["phase"]) if "phase" in turn else None
        self.moves = list(map(_move, turn.get("moves", [])))
        self.layouts = _layouts(turn["layouts"], turn.get("face_up"), variant)
        for entry in turn.get("seen", []):
            self._add_seen(entry, variant.pack)
        # golf's own messages list every card that was seen. Any other leaves some to be inferred.
        self.is_whole = "seen" in turn and "to_move" in turn
        self.answered = mask_of(turn["answered"]) if "answered" in turn else None
        self.opened = self._opened(turn["opened"]) if "opened" in turn else None
        self.turn = self._turn_so_far(turn, variant)

    def _turn_so_far(self, turn: dict[str, Any], variant: Variant) -> TurnSnapshot:
        powers, name, step = variant.rules.powers, turn.get("power"), turn.get("step", 0)
        if name and name not in powers:
            raise InputError(f"'power' is {quoted(name)}, which these rules do not have")
        _require_in(range(len(powers[name].do) if name else 1), step, "step")
        return TurnSnapshot(
            list(powers).index(name) if name else NO_POWER,
            step,
            self._places(turn.get("looked", []), "looked"),
            self._places(turn.get("marked", []), "marked"),
            self._places([turn["target"]], "target")[0] if "target" in turn else NOWHERE,
            has_hit=turn.get("has_hit", False),
        )

    def _opened(self, texts: list[str]) -> int:
        places = self._places(texts, "opened")
        if any(seat_at(place) != self.to_move for place in places):
            raise InputError("'opened' can have only cells of the player to move")
        return mask_of(map(cell_at, places))

    def _places(self, texts: list[str], key: str) -> tuple[int, ...]:
        if len(texts) >= MAX_CELLS:
            raise InputError(f"'{key}' has too many cells")
        places = []
        for text in texts:
            if (place := read_spelled(text)) is None:
                raise InputError(f"'{key}' has {quoted(text)}, not a seat and cell such as 1:3")
            _require_in(range(self.players), place.seat, key)
            _require_in(range(1, len(self.layouts[place.seat]) + 1), place.cell + 1, key)
            places.append(place_of(*place))
        return tuple(places)

    def _add_seen(self, entry: SeenCard, pack: Pack) -> None:
        layout = self.layouts[entry["seat"]]
        _require_in(range(1, len(layout) + 1), entry["cell"], "seen.cell")
        cell = layout[entry["cell"] - 1]
        cell.seen_by, cell.swapped_in = mask_of(entry["by"]), bool(entry.get("swapped_in"))
        cell.shuffle = entry.get("reshuffle") or 0
        _require_in(range(len(self.reshuffles) + 1), cell.shuffle, "seen.reshuffle")
        if (name := entry.get("kept_over")) is not None:
            cell.kept_over = next(iter(pack.called(name)), HIDDEN)
            if cell.kept_over < FIRST_CARD:
                raise InputError(f"a card was kept over {quoted(name)}, which this deck lacks")


def _check_seats(rules: Rules, seats: int, dealt_in: int, hole: object) -> None:
    """After the first deal, players may have come and gone."""
    if dealt_in < 2 or seats > MAX_PLAYERS:
        check_player_count(rules, dealt_in if dealt_in < 2 else seats)
    elif dealt_in < seats:
        check_teams(rules, seats)
    elif hole in (None, 1):
        check_seating(rules, seats)
    else:
        check_player_count(rules, seats)


def _phase(name: str) -> Phase:
    try:
        return Phase(name)
    except ValueError:
        phases = listed((each.value for each in Phase if each is not Phase.OVER), "or")
        raise InputError(f"'phase' must be {phases}, not {quoted(name)}") from None


def _move(entry: PastMove) -> tuple[int, Move, list[str]]:
    if entry["move"] not in MOVE_BY_TEXT:
        raise InputError(f"{quoted(entry['move'])} in 'moves' is not a move")
    return entry["seat"], MOVE_BY_TEXT[entry["move"]], entry.get("cards") or []


def _layouts(
    names: list[list[str]], face_up: list[list[bool]] | None, variant: Variant
) -> list[list[CellFacts]]:
    if not all(variant.cells <= len(each) <= variant.capacity for each in names if each):
        more = f" to {variant.capacity}" if variant.capacity > variant.cells else ""
        raise InputError(
            f"'layouts' must have {variant.cells}{more} cells for each player under "
            f"{printable(variant.rules.name)}. Are those the game's rules?"
        )
    if face_up is None:
        face_up = [[name != HIDDEN_NAME for name in layout] for layout in names]
    if list(map(len, face_up)) != list(map(len, names)):
        raise InputError("'face_up' must have an entry for each cell of 'layouts'")
    return [
        [CellFacts(name, not is_up) for name, is_up in zip(*pair, strict=True)]
        for pair in zip(names, face_up, strict=True)
    ]


@cache
def _keys_of(typed_dict: type) -> dict[str, Any]:
    return get_type_hints(typed_dict, include_extras=True)


def _check(value: Any, declared: Any, key: str, players: int) -> None:
    """Refuse a value that does not fit its annotation in `protocol.py`."""
    origin, arguments = get_origin(declared), get_args(declared)
    if origin in (NotRequired, Union, UnionType):
        if value is not None:
            _check(value, arguments[0], key, players)
    elif origin is Annotated:
        inner, limit = arguments
        _check(value, inner, key, players)
        if limit != ONE_FOR_EACH_SEAT:
            _require_in(range(players) if limit == A_SEAT else limit, value, key)
        elif len(value) != players:
            raise InputError(f"'{key}' needs a number for each of the {players} players")
    elif origin is list:
        _check(value, list, key, players)
        for item in value:
            _check(item, arguments[0], key, players)
    elif declared not in TYPE_NAMES:
        _check(value, dict, key, players)
        for name, inner in _keys_of(declared).items():
            _check(value.get(name), inner, f"{key}.{name}", players)
    elif not has_type(value, declared):
        raise InputError(f"'{key}' has {quoted(str(value))} where {TYPE_NAMES[declared]} belongs")


def _require_in(allowed: range, number: int, key: str) -> None:
    if number not in allowed:
        bounds = f"from {allowed[0]:,} to {allowed[-1]:,}"
        raise InputError(f"'{key}' must be {bounds}, not {quoted(str(number))}")
