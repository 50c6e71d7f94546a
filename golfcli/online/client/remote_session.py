"""A hosted game as this client's seats know it."""

import time
from typing import TYPE_CHECKING

from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.game import GameState
from golfcli.engine.moves import Move
from golfcli.engine.rules import Rules
from golfcli.engine.seating import fewest_players
from golfcli.engine.standings import standings_of
from golfcli.engine.view import View
from golfcli.online.messages import Message, SeatStatus, observed_event
from golfcli.positions.rebuild import ObservedEvent, observed_game
from golfcli.records.saves import SaveFile
from golfcli.records.table import Change
from golfcli.table.hole_result import HoleResult, explained_layouts
from golfcli.table.session import Session
from golfcli.words import counted, listed, printable

if TYPE_CHECKING:
    from golfcli.online.client.remote_table import RemoteTable


class RemoteSession(Session):
    """Each seat's message is rebuilt into a game whose unseen cards are only placeholders. So the
    board, the commands and the bots work as they do on the real one.

    `game` is the game's number at the table, or None for the lobby.
    """

    is_hosted = True

    def __init__(self, table: "RemoteTable", game: int | None) -> None:
        self._table, self.game, self.has_begun = table, game, game is not None
        self.variant, self.seed, self.number = table.variant, table.seed, 0
        self.host, self.wakeup = table.host, table.connection.wakeup
        self.allows_hints = table.welcome["hints"]
        self.void_snaps, self.undos = [], 0
        self._events: dict[int, list[ObservedEvent]] = {}
        self._latest: Message = {"at": "", "waiting_for": []}
        self._asked: list[int] = []
        self._asked_at = 0.0
        self._take_seats()
        self._read_players()

    def _take_seats(self) -> None:
        """At first, and whenever the number of seats changes."""
        seats = len(self._table.players) if self.has_begun else fewest_players(self.variant.rules)
        self._game = GameState(self.variant, seats)
        self.onlooker = View(self._game, ONLOOKER)
        # Of a seat that is played elsewhere, no more is known than an onlooker knows.
        self.views = [self.onlooker] * seats
        self._games: dict[int, GameState] = {}
        self.people, self.bots = [], {}

    def _read_players(self) -> None:
        players = self._table.players
        self.names = [player["name"] or "" for player in players]
        self.stand_ins = {
            seat: each["bot"]
            for seat, each in enumerate(players)
            if each["bot"] and each["bot"] != each["name"]
        }
        self.standings = standings_of(self._game.scorecard, self.names)

    def update(self, messages: list[Message]) -> None:
        """Take one `table` message for each seat that is played here, or an onlooker's."""
        if len(self._table.players) != self._game.players:
            self._take_seats()
        for message in messages:
            self._update_seat(ONLOOKER if message["seat"] is None else message["seat"], message)
        was_asked = bool(self._asked) and self.position == messages[-1]["at"]
        latest = self._latest = messages[-1]
        if not was_asked:
            self._asked_at = time.monotonic()
        self.undos = latest["undos"]
        with_choices = [message["seat"] for message in messages if message["choices"]]
        self._asked = [seat for seat in latest["waiting_for"] if seat in with_choices]
        self._game.copy_from(self._games[next(iter(self._asked or self._games))])
        if latest["over"]:
            self._game.scorecard.stop()
        self._read_players()
        if self.is_between_holes:
            layouts = explained_layouts(self.onlooker, self.names)
            self.result = HoleResult(printable(latest["result"]["ending"]), layouts)

    def _update_seat(self, viewer: int, message: Message) -> None:
        if viewer not in self._games:
            self._games[viewer] = GameState(self.variant, self._game.players)
            if viewer != ONLOOKER:
                self.people.append(viewer)
                self.views[viewer] = View(self._games[viewer], viewer)
                self.bots |= {viewer: self._table.bot} if self._table.bot else {}
        events = self._events.setdefault(viewer, [])
        new = [observed_event(each, self.variant.pack) for each in message["events"]]
        events[message["first_event"] :] = new
        seen = observed_game(message["view"], events, self.variant, viewer, message["scores"])
        self._games[viewer].copy_from(seen)

    @property
    def position(self) -> str:
        return str(self._latest["at"])

    @property
    def has_ended(self) -> bool:
        return self._table.is_closed or self._table.session is not self

    def next_game(self) -> Session | None:
        return None if self._table.is_closed else self._table.session

    def asked_seats(self) -> list[int]:
        return self._asked if self._table.can_send and not self.has_ended else []

    @property
    def awaits_move(self) -> bool:
        return bool(self.asked_seats())

    def _copy_for(self, seat: int) -> GameState:
        return self._games[seat].copy()

    def record(self) -> tuple[list[str], SaveFile | None]:
        return self.host.record() if self.host else ([], None)

    def has_news(self) -> bool:
        return bool(self._table.connection.inbox)

    def receive(self) -> bool:
        return self._table.receive()

    def request(self, kind: str, **fields: object) -> None:
        self._table.request({"type": kind, "at": self.position, **fields})

    def submit(self, seat: int, *moves: Move, by_bot: bool = False) -> None:
        """The host takes one move at a time: its refusal of a later one could betray a card."""
        for _, move in list(self.rehearse(seat, moves)):
            reaction = round(1000 * (time.monotonic() - self._asked_at))
            self.request("move", seat=seat, move=move.text, auto=by_bot, reaction=reaction)

    def deal(self) -> None:
        self.request("ready")

    def rematch(self, rules: Rules | None = None) -> None:
        if rules and self.host:
            self.host.choose_rules(rules)
        self.deal()

    def change(self, change: Change) -> str:
        """Everybody is told of it by a notice."""
        assert self.host is not None
        self.host.change(change)
        return ""

    def undo(self) -> str:
        before = self.undos
        self.request("undo")
        return "Everybody agreed." if self.undos > before else "It is undone when all have agreed."

    @property
    def has_undo_vote(self) -> bool:
        return any(player["wants_undo"] for player in self._table.players)

    @property
    def is_ready(self) -> bool:
        own = [self._table.players[seat] for seat in self.people if seat not in self.standings.left]
        if self.is_over:
            return any(each["ready"] for each in own)
        return not self._table.can_send or all(each["ready"] or each["bot"] for each in own)

    def attendance(self) -> list[str]:
        return list(map(_described, self._table.players))

    def waiting_status(self) -> str:
        players = self._table.players
        if not (self._table.is_connected and players):
            return "Waiting for the host."
        if not self.has_begun:
            here = [_described(each) for each in players if each["name"]]
            game = f"The game is {printable(self.variant.rules.name)}."
            seated = f" At the table: {listed(here)}." * bool(here)
            return f"{game}{seated} Waiting for {counted(len(players) - len(here), 'guest')}."
        if self.is_between_holes:
            awaited = [p for p in players if p["connected"] and not (p["ready"] or p["bot"])]
        else:
            seats = self._latest["waiting_for"]
            awaited = [players[at] for at in seats if at not in self.people or seats == [at]]
        return f"Waiting for {listed(map(_described, awaited)) or 'the others'}."


def _described(player: SeatStatus) -> str:
    name, bot = player["name"] or "an empty seat", player["bot"]
    notes = ["away"] * bool(player["guest"] and player["name"] and not player["connected"])
    notes += [f"played by {bot}"] * bool(bot and bot != name)
    return f"{name} ({', '.join(notes)})" if notes else name
