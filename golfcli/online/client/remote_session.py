"""A hosted game as this client's seats know it."""

from collections.abc import Callable, Collection

from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.online.messages import Message, observed_event
from golfcli.positions.rebuild import ObservedEvent, observed_game
from golfcli.table.journal import result_of
from golfcli.table.session import Session


class RemoteSession(Session):
    """Each seat's message is rebuilt into a game whose unseen cards are only placeholders. So the
    board, the commands and the bots work as they do on the real one.

    `request` waits for the host's answer, and meanwhile passes what arrives to `update`.
    """

    latest: Message

    def __init__(
        self, variant: Variant, names: list[str], seed: int, request: Callable[[Message], None]
    ) -> None:
        self.variant, self.names, self.seed, self.number = variant, names, seed, 0
        self.people, self.lines = [], []
        self._request = request
        self._game = GameState(variant, len(names))
        self.onlooker = View(self._game, ONLOOKER)
        # Of a seat that is played elsewhere, no more is known than an onlooker knows.
        self.views = [self.onlooker] * len(names)
        self._games: dict[int, GameState] = {}
        self._events: dict[int, list[ObservedEvent]] = {}
        self._latest: dict[int, Message] = {}

    def update(self, messages: list[Message]) -> None:
        """Take one `table` message for each seat that is played here, or an onlooker's."""
        for message in messages:
            self._update_seat(ONLOOKER if message["seat"] is None else message["seat"], message)
        self.latest = messages[-1]
        self.scores, self.undos = self.latest["scores"], self.latest["undos"]
        # In a countdown, those at this keyboard are asked in the order of play.
        asked = [seat for seat in self.latest["waiting_for"] if seat in self.open_seats]
        self._game.copy_from(self._games[next(iter(asked or self._games))])
        if self.is_between_holes:
            self.result = result_of(self.onlooker, self.names)

    def _update_seat(self, viewer: int, message: Message) -> None:
        if viewer not in self._games:
            self._games[viewer] = GameState(self.variant, len(self.names))
            if viewer != ONLOOKER:
                self.people.append(viewer)
                self.views[viewer] = View(self._games[viewer], viewer)
        events = self._events.setdefault(viewer, [])
        new = [observed_event(each, self.variant.pack) for each in message["events"]]
        events[message["first_event"] :] = new
        self._games[viewer].copy_from(observed_game(message["view"], events, self.variant, viewer))
        self._latest[viewer] = message

    @property
    def position(self) -> str:
        return str(self.latest["at"])

    @property
    def open_seats(self) -> Collection[int]:
        return [seat for seat, message in self._latest.items() if message["choices"]]

    def submit(self, seat: int, move: Move, *further: Move, by_bot: bool = False) -> None:
        """The host takes one move at a time: its refusal of a later one could betray a card."""
        moves = [each for _, each in self.rehearse(seat, [move, *further])]
        for each in moves:
            self._ask("move", seat=seat, move=each.text, auto=by_bot)

    def deal(self) -> None:
        """Say that this client is ready for the next hole, or for a rematch."""
        self._ask("ready")

    def undo(self) -> str:
        before = self.undos
        self._ask("undo")
        return "Everybody agreed." if self.undos > before else "It is undone when all have agreed."

    def _ask(self, kind: str, **fields: object) -> None:
        self._request({"type": kind, "at": self.position, **fields})
