"""A game to step through, copy, and deal again."""

import warnings
from collections import deque
from copy import deepcopy
from typing import Any, Self, SupportsIndex

from golfcli.api.arguments import RulesLike, seats_from, seed_from, variant_from, whole_number
from golfcli.api.bots import built_in
from golfcli.bots.base import play_out
from golfcli.bots.names import DEFAULT_BOT
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import MOVE_BY_TEXT
from golfcli.engine.phases import Phase
from golfcli.engine.rules import Rules
from golfcli.engine.snapshot import rebuilt, snapshot_of
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.notation.places import seat_names
from golfcli.notation.protocol import Turn, score_message, turn_message
from golfcli.positions.rebuild import position_of
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.records.table import with_changes
from golfcli.records.writer import header, identified, line_of, record_lines
from golfcli.words import quoted


class Game:
    """A game to step through. Each hole is dealt as soon as the one before is scored."""

    def __init__(
        self,
        rules: RulesLike = None,
        players: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
    ) -> None:
        variant = variant_from(rules)
        state = GameState(variant, seats_from(players, variant.rules))
        seed = seed_from(seed)
        state.start(seed)
        state.deal()
        names = seat_names(state.players)
        self._set_up(state, seed, header(state.variant.rules, names, seed))
        if isinstance(rules, Rules):
            self.rules = rules

    def _set_up(self, state: GameState, seed: int, first_line: dict[str, Any] | None) -> None:
        self.rules = state.variant.rules
        self.seed = seed
        self.scores: list[list[int | None]] = []
        self._state = state
        # A copy shares these lists, so they are replaced and never changed in place. `_lines` has
        # the finished holes. The hole in play is written from its events when the record is asked
        # for.
        self._header = first_line
        self._lines: tuple[str, ...] = ()
        self._hole_as_read: tuple[str, ...] = ()
        self._results: tuple[dict[str, Any], ...] = ()
        self._auto_moves: frozenset[int] = frozenset()

    @classmethod
    def from_record(cls, text: str) -> Self:
        """The game as it stands at the end of a record. Of several games, it is the last."""
        results: list[dict[str, Any]] = []

        def follow(replay: Replay) -> None:
            results.clear()
            replay.observers.append(lambda: results.extend(_result_if_over(replay.game)))

        read = read_games(text.removeprefix("\ufeff").split("\n"), "record", follow, warnings.warn)
        (replay,), game = deque(read, maxlen=1), cls.__new__(cls)
        game._set_up(replay.game, replay.seed, identified(replay.header, None))
        game._results, game.scores = tuple(results), replay.game.scorecard.scores()
        lines = tuple(map(str.strip, replay.whole_lines()))
        if replay.game.scorecard.is_hole_in_hand:
            lines, game._hole_as_read = lines[: replay.deal_line], lines[replay.deal_line :]
            game._auto_moves = frozenset(replay.auto_moves)
        game._lines = lines[1:]
        game._deal_if_due()
        return game

    @classmethod
    def from_turn(
        cls, turn: Turn, rules: RulesLike = None, seed: SupportsIndex | None = None
    ) -> Self:
        """A game that fits a `turn` message. The seed deals what its seat has not seen."""
        game, state = cls.__new__(cls), position_of(turn, variant_from(rules), seed_from(seed)).game
        game._set_up(state, state.seed, None)
        return game

    def copy(self) -> Self:
        """An independent game with the same cards to come."""
        twin = type(self).__new__(type(self))
        twin.__dict__ = self.__dict__ | {
            "scores": [list(hole) for hole in self.scores],
            "_state": self._state.copy(),
        }
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = memo[id(self)] = self.copy()
        for name in vars(self).keys() - _OWN_FIELDS:
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_state": snapshot_of(self._state)}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.__dict__ = saved | {"_state": rebuilt(variant_from(saved["rules"]), saved["_state"])}

    def resample(self, seat: SupportsIndex, seed: SupportsIndex | None = None) -> Self:
        """A copy in which all that the seat has not seen is dealt again, later holes too."""
        twin = self.copy()
        twin._state.resample(self._a_seat(seat), seed_from(seed))
        twin.seed = twin._state.seed
        if self._header is not None:
            twin._header = self._header | {"seed": twin.seed}
            twin._header.pop("game", None)
        return twin

    @property
    def over(self) -> bool:
        return self._state.scorecard.over

    @property
    def seat(self) -> int:
        """Who is to move."""
        return self._state.hole.to_move

    @property
    def totals(self) -> list[int]:
        return list(self._state.scorecard.totals)

    @property
    def winners(self) -> list[int]:
        """Every seat of a winning side. Empty until the game is over."""
        return self._state.scorecard.winners()

    @property
    def places(self) -> list[int]:
        """Each seat's place, from 1, as the game stands. Partners and tied seats have the same."""
        return self._state.scorecard.places()

    @property
    def results(self) -> list[dict[str, Any]]:
        """The protocol's `score` message for each finished hole."""
        return deepcopy(list(self._results))

    def legal_moves(self) -> list[str]:
        return [move.text for move in legal_moves(self._state.hole)]

    def view(self, seat: SupportsIndex | None = None) -> Turn:
        """What a seat knows, by default the one to move. `moves` has all of this hole's."""
        return turn_message(View(self._state, self.seat if seat is None else self._a_seat(seat)), 0)

    def _a_seat(self, seat: SupportsIndex) -> int:
        number = whole_number(seat, "a seat")
        if not 0 <= number < self._state.players:
            raise InputError(f"there is no seat {number}")
        return number

    def play(self, move: str) -> None:
        """Make a move such as `"swap 3"`, or raise `IllegalMoveError` and change nothing."""
        if move not in MOVE_BY_TEXT:
            raise IllegalMoveError(f"{quoted(move)} is not a move")
        self._state.play(MOVE_BY_TEXT[move])
        self._keep_result()
        self._deal_if_due()

    def finish_hole(self, bot: str = DEFAULT_BOT) -> list[int | None]:
        """Let a built-in bot play every seat to the end of this hole, and return its scores."""
        if self.over:
            raise IllegalMoveError("the game is over")
        play_out(self._state, built_in(bot, self._state.variant, self._state.players))
        self._keep_result()
        self._deal_if_due()
        return list(self.scores[-1])

    def _keep_result(self) -> None:
        for result in _result_if_over(self._state):
            self._results += (result,)
            self.scores.append(list(result["scores"]))
            if self._header is not None:
                self._lines += tuple(self._hole_lines())
            self._auto_moves, self._hole_as_read = frozenset(), ()

    def _hole_lines(self) -> list[str]:
        lines = record_lines(View(self._state, REFEREE), 0, self._auto_moves)
        return with_changes(lines, self._hole_as_read)

    def _deal_if_due(self) -> None:
        if self._state.hole.phase is Phase.OVER and not self.over:
            self._state.deal()

    def record(self) -> str:
        """The game so far, as `golf replay` reads it."""
        if self._header is None:
            raise InputError("a game made from a turn message has no record: its deal is not known")
        in_play = [] if self.over else self._hole_lines()
        return "".join(f"{line}\n" for line in (line_of(self._header), *self._lines, *in_play))


def _result_if_over(state: GameState) -> list[dict[str, Any]]:
    return [score_message(View(state, ONLOOKER))] if state.hole.phase is Phase.OVER else []


# What `copy` makes independent or may safely share. A subclass's fields are copied as usual.
_OWN_FIELDS = {
    *("rules", "seed", "scores", "_state", "_header"),
    *("_lines", "_hole_as_read", "_results", "_auto_moves"),
}
