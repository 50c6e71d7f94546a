"""One game as the client sees it, whether the cards are in this process or with a host."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Protocol

from rich.text import Text

from golfcli.display.screen import Lines, Screen
from golfcli.engine.game import GameState
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.rules import Rules
from golfcli.engine.standings import Standings
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError
from golfcli.records.saves import SaveFile
from golfcli.records.table import Change
from golfcli.table.hole_result import HoleResult


class Listener(Protocol):
    """What a hosted session calls as messages arrive."""

    def catch_up(self) -> None: ...

    def hear(self, said: Text) -> None: ...

    def warn(self, text: str) -> None: ...


class HostControls(Protocol):
    """What can be done only at the keyboard of `golf host`."""

    def start(self) -> None: ...

    def remove(self, name: str) -> None: ...

    def readmit(self, name: str) -> None: ...

    def change(self, change: Change) -> None: ...

    def choose_rules(self, rules: Rules) -> None: ...

    def link_lines(self, screen: Screen, name: str) -> Lines: ...

    def lobby(self, screen: Screen, said: list[Text], rows: int) -> Lines: ...

    def record(self) -> tuple[list[str], SaveFile | None]: ...


class Session(ABC):
    """It hands out views and takes moves. The defaults are those of a game with no guests."""

    variant: Variant
    names: list[str]
    # The seats of the people at this keyboard, and the bots that this client runs, by seat.
    people: list[int]
    bots: dict[int, str]
    views: list[View]
    onlooker: View
    # By seat, the bots that play for people until they are back.
    stand_ins: dict[int, str]
    # How the game stands, and the last hole explained.
    standings: Standings
    result: HoleResult
    undos: int
    # The bots' random choices depend on these.
    seed: int
    number: int
    # The seats whose snap was beaten by another. Whoever tells them empties the list.
    void_snaps: list[int]

    is_hosted = False
    host: HostControls | None = None
    listener: Listener | None = None
    allows_hints = True
    # False in a hosted table's lobby.
    has_begun = True
    # When the host's clock runs out, by `time.monotonic`.
    deadline: float | None = None
    # Another thread sets it when a message or a line of input has arrived.
    wakeup = threading.Event()

    @property
    @abstractmethod
    def position(self) -> str:
        """An id for this moment of the game."""

    @property
    @abstractmethod
    def has_ended(self) -> bool:
        """Whether the table has closed, or gone on to another game."""

    @abstractmethod
    def asked_seats(self) -> list[int]:
        """The seats that can move from here now, in order. Only a snap asks more than one."""

    @abstractmethod
    def submit(self, seat: int, *moves: Move, by_bot: bool = False) -> None:
        """Make all of the moves or none. The record marks those that a person did not choose."""

    @abstractmethod
    def deal(self) -> None: ...

    @abstractmethod
    def change(self, change: Change) -> str:
        """Change the table, by an event of the record. Returns what to say of it."""

    @abstractmethod
    def undo(self) -> str:
        """Take back a person's last move or change, and all since. Returns what to say of it."""

    @abstractmethod
    def rematch(self, rules: Rules | None = None) -> None:
        """Ask for another game, under these rules or else the same."""

    @abstractmethod
    def next_game(self) -> "Session | None":
        """The session that follows one that has ended."""

    @abstractmethod
    def record(self) -> tuple[list[str], SaveFile | None]:
        """The record's lines and the file that they are saved in. A guest has neither."""

    @abstractmethod
    def _copy_for(self, seat: int) -> GameState:
        """A copy of the game. At a chance to snap, it is that seat's turn to answer."""

    def has_news(self) -> bool:
        return False

    def receive(self) -> bool:
        """Take in one message from the host. False if there was none."""
        return False

    def request(self, kind: str, **fields: object) -> None:
        """Send the host one of the requests in docs/messages.md, and wait for its reply."""
        raise NotImplementedError

    def attendance(self) -> list[str]:
        """The names, with a note on whoever is away."""
        return self.names

    def waiting_status(self) -> str:
        return f"Waiting for {self.names[self.to_move]}."

    @property
    def is_ready(self) -> bool:
        """Whether this client only waits for the others to want the next hole, or a rematch."""
        return False

    @property
    def has_undo_vote(self) -> bool:
        return False

    @property
    def is_guest(self) -> bool:
        return self.is_hosted and self.host is None

    @property
    def is_over(self) -> bool:
        return self.onlooker.scorecard.over

    @property
    def is_between_holes(self) -> bool:
        return self.has_begun and self.onlooker.phase() is Phase.OVER

    @property
    def hole_number(self) -> int:
        return self.onlooker.hole_number()

    @property
    def holes_played(self) -> int:
        return self.onlooker.scorecard.holes_played

    @property
    def to_move(self) -> int:
        return self.onlooker.to_move()

    @property
    def awaits_move(self) -> bool:
        """Whether the next move is to come from here."""
        return not self.is_between_holes

    @property
    def awaits_snap(self) -> bool:
        return self.onlooker.phase() is Phase.SNAP and self.awaits_move

    @property
    def awaits_deal(self) -> bool:
        return self.is_between_holes and not (self.is_over or self.is_ready)

    @property
    def people_in_play(self) -> list[int]:
        """The people here who have cards in this hole, and are still playing them."""
        away = (*self.stand_ins, *self.standings.left)
        return [seat for seat in self.people if seat in self.onlooker.seats() and seat not in away]

    @property
    def has_secrets(self) -> bool:
        """Whether people who share the screen can have cards that the others must not see."""
        return len(self.people_in_play) > 1 and self.variant.procedure.has_secrets

    def rehearse(self, seat: int, moves: Sequence[Move]) -> Iterator[tuple[View, Move]]:
        """Try moves on a copy. Each legal one is yielded with the seat's view just before it."""
        copy = self._copy_for(seat)
        before = copy.hole.to_move, copy.hole.turns
        for move in moves:
            if (copy.hole.to_move, copy.hole.turns) != before:
                raise IllegalMoveError("that is more than you can do now: give one step fewer")
            require_legal(copy.hole, move)
            yield View(copy, seat), move
            copy.play(move)
