"""One recorded game, played again through the engine so that every line is checked."""

import json
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from golfcli.engine import snapping
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.bits import count_bits, has
from golfcli.engine.game import GameState
from golfcli.engine.moves import MOVE_BY_TEXT, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.seating import check_seating
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.identity import Identity, read_identity
from golfcli.notation.json_types import field
from golfcli.records.table import CHANGES, Change, RecordedTable
from golfcli.records.writer import RECORD_FORMAT, end_of, line_of, outcomes
from golfcli.rulefile.loader import load_data
from golfcli.words import quoted


@lru_cache(maxsize=16)
def stored_variant(rules_json: str) -> Variant:
    return Variant(load_data(json.loads(rules_json), "in its rules"))


class Replay:
    """Made from a header. `apply` takes each later line, and raises `InputError` at a wrong one."""

    def __init__(self, header: dict[str, Any], line: str) -> None:
        version = field(header, "golf", int)
        if version != RECORD_FORMAT:
            needs = "needs a newer golf" if version > RECORD_FORMAT else "does not exist"
            raise InputError(f"record format {version} {needs}")
        self.header = header
        players = field(header, "players", list)
        if not all(isinstance(name, str) for name in players):
            raise InputError("'players' must be a list of names")
        if not all(name.strip() for name in players):
            raise InputError("a player's name cannot be empty")
        self.seed = field(header, "seed", int, 0)
        self.number = field(header, "game", int, 0) % (1 << 32)
        self.undos = field(header, "undos", int, 0)
        variant = stored_variant(json.dumps(field(header, "rules", dict)))
        check_seating(variant.rules, len(players))
        self.table = RecordedTable(GameState(variant, len(players)), players)
        self.game.start(self.seed, self.number)
        self.lines = [line]
        # The index of the last deal among them.
        self.deal_line = 0
        # Each is called after every deal and every move.
        self.observers: list[Callable[[], None]] = []
        # Each is called after every change to the table, with what to say of it.
        self.change_observers: list[Callable[[str], None]] = []
        self.change_count = 0
        # The numbers of this hole's moves that a bot made for a person.
        self.auto_moves: set[int] = set()
        # The seats that have made a move that is not one of those, in any hole.
        self.own_movers: set[int] = set()
        self._view = View(self.game, ONLOOKER)
        self._due: list[dict[str, Any]] = []
        self._reshuffle: tuple[list[int], str] | None = None

    @property
    def game(self) -> GameState:
        return self.table.game

    @property
    def players(self) -> list[str]:
        return self.table.players

    @property
    def is_finished(self) -> bool:
        return self.game.scorecard.over and not self._due

    def identity(self, path: Path) -> Identity:
        """`path` is the file that it was read from."""
        return read_identity(self.header, [line.strip() for line in self.lines], path)

    def whole_lines(self) -> list[str]:
        """The lines so far, and any scores that a cut left out."""
        return self.lines + [line_of(event) for event in self._due]

    def apply(self, event: dict[str, Any], line: str) -> None:
        kind = field(event, "event", str)
        expected = self._expected()
        if kind not in expected:
            wanted = f"a '{expected[0]}' belongs" if expected else "the game is over"
            raise InputError(f"found the event {quoted(kind)} where {wanted}")
        if kind == "reshuffle":
            self._reshuffle = self._new_stock(event), line
            return
        if kind in CHANGES:
            self._change(event)
        elif kind == "deal":
            self._deal(event)
        elif kind == "move":
            self._move(event)
        else:
            for key, value in self._due.pop(0).items():
                if event.get(key) != value:
                    raise InputError(f"'{key}' should be {json.dumps(value)}, as the moves show")
        self.lines.append(line)

    def _expected(self) -> tuple[str, ...]:
        """A change that is made after the last hole stands before the `end`."""
        if self._due:
            return ("end", *CHANGES) if self._due[0]["event"] == "end" else ("score",)
        if self.game.hole.phase is not Phase.OVER:
            return ("move",) if self._reshuffle else ("move", "reshuffle", *CHANGES)
        return () if self.game.scorecard.over else ("deal", *CHANGES)

    def _change(self, event: Change) -> None:
        said = self.table.change(event)
        self.change_count += 1
        self._view = View(self.game, ONLOOKER)
        self._due = end_of(self.game.scorecard)
        for observer in self.change_observers:
            observer(said)

    def _cards(self, names: list[Any]) -> list[int]:
        by_name = self.game.variant.pack.by_name
        for name in names:
            if not isinstance(name, str) or name not in by_name:
                raise InputError(f"{quoted(str(name))} is not a card of this deck")
        return [by_name[name] for name in names]

    def _deal(self, event: dict[str, Any]) -> None:
        game = self.game
        if field(event, "dealer", int) != game.scorecard.dealer():
            raise InputError(f"it is seat {game.scorecard.dealer()}'s deal")
        layouts = field(event, "layouts", list)
        sizes = [len(layout) if isinstance(layout, list) else None for layout in layouts]
        cells, dealt_in = game.variant.cells, game.scorecard.dealt_in
        if sizes != [cells * has(dealt_in, seat) for seat in range(game.players)]:
            count = count_bits(dealt_in)
            absent = ", with [] for each seat that is not dealt in" * (count < game.players)
            raise InputError(f"a deal has {count} layouts of {cells} cards{absent}")
        names = [name for layout in layouts for name in layout]
        cards = self._cards(names) + self._first_discard_and_stock(event)
        self._require_same(cards, list(game.next_deck()), "the deal is not the whole deck")
        self.table.deal(cards)
        self.deal_line = len(self.lines)
        self.auto_moves.clear()
        self._notify()

    def _first_discard_and_stock(self, event: dict[str, Any]) -> list[int]:
        procedure, stock = self.game.variant.procedure, self._cards(field(event, "stock", list))
        if event.get("discard") is None and not any(map(procedure.starts_pile, stock)):
            return stock
        if not procedure.deals_discard:
            raise InputError("'discard' must be null, as these rules start the pile empty")
        discard = self._cards([field(event, "discard", str)])
        if not procedure.starts_pile(discard[0]):
            raise InputError(f"these rules do not let {quoted(event['discard'])} start the pile")
        return discard + stock

    def _notify(self) -> None:
        for observer in self.observers:
            observer()

    def _require_same(self, cards: list[int], wanted: list[int], problem: str) -> None:
        found, whole = Counter(cards), Counter(wanted)
        for odd, fault in (found - whole, "is extra"), (whole - found, "is missing"):
            if odd:
                raise InputError(f"{problem}: {self.game.variant.pack.names[min(odd)]} {fault}")

    def _draw_needs_reshuffle(self) -> bool:
        return self._view.stock_size() == 0 and self._view.allowed(Verb.DRAW) != 0

    def _new_stock(self, event: dict[str, Any]) -> list[int]:
        if not self._draw_needs_reshuffle():
            raise InputError("a reshuffle belongs just before a draw from an empty stock")
        cards = self._cards(field(event, "stock", list))
        self._require_same(cards, self._view.discards()[:-1], "the stock is not the discards")
        return cards

    def _move(self, event: dict[str, Any]) -> None:
        game, text = self.game, field(event, "move", str)
        seat = field(event, "seat", int)
        if seat not in range(game.players) or not snapping.cut_in(game.hole, seat):
            raise InputError(f"it is seat {game.hole.to_move}'s move, not seat {seat}'s")
        if text not in MOVE_BY_TEXT:
            raise InputError(f"{quoted(text)} is not a move")
        move = MOVE_BY_TEXT[text]
        needs_reshuffle = move.verb is Verb.DRAW and self._draw_needs_reshuffle()
        if needs_reshuffle != (self._reshuffle is not None):
            raise InputError("a reshuffle and a draw from an empty stock belong together")
        if self._reshuffle:
            (stock, line), self._reshuffle = self._reshuffle, None
            game.reshuffle(stock)
            self.lines.append(line)
        try:
            game.play(move)
        except InputError as error:
            raise InputError(f"{quoted(text)} is not legal: {error}") from None
        if event.get("auto") is True:
            self.auto_moves.add(game.hole.move_count - 1)
        else:
            self.own_movers.add(seat)
        if game.hole.phase is Phase.OVER:
            self._due = outcomes(self._view)
        self._notify()
