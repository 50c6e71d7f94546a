"""Showing a record as it is replayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text

from golfcli.coach.verdict import Verdict
from golfcli.display import reviews
from golfcli.display.screen import Screen
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.phases import Phase
from golfcli.engine.standings import standings_of
from golfcli.engine.view import View
from golfcli.records.replay import Replay
from golfcli.table.board import Board
from golfcli.table.hole_result import game_result, hole_result, result_of, running_card
from golfcli.table.journal import finished_turns
from golfcli.table.narration import told
from golfcli.words import listed, printable


@dataclass
class ReplayViewer:
    """Tells every turn. With `pause`, it also draws the board after each and waits."""

    screen: Screen
    replay: Replay
    pause: Callable[[], None] | None
    verdicts: Sequence[Verdict] = ()

    def __post_init__(self) -> None:
        self._untold = 0
        self._take_seats()
        self.replay.observers.append(self._follow)
        self.replay.change_observers.append(self._tell_change)

    def _take_seats(self) -> None:
        self._names = self.replay.table.names
        # A record holds every card, so its turns are told with their secrets.
        self._referee = View(self.replay.game, REFEREE)
        self._onlooker = View(self.replay.game, ONLOOKER)

    def _tell_change(self, said: str) -> None:
        self._take_seats()
        self._say(said)

    def _say(self, text: Text | str) -> None:
        self.screen.show(self.screen.wrapped(text, 2))

    def _board(self) -> Board:
        return Board(self.screen, self._onlooker, self._names)

    def _follow(self) -> None:
        view = self._onlooker
        if view.move_count() == 0:
            self._tell_deal()
        for turn in finished_turns(self._referee, self._untold):
            self._untold = turn.stop
            self._say(told(self.screen, view, turn, self._names))
            if self.pause and view.phase() is not Phase.OVER:
                self.screen.show([*self._board().whole(), Text()])
                self.pause()
        if view.phase() is Phase.OVER:
            self._tell_result()

    def _tell_deal(self) -> None:
        self._untold = 0
        if self._onlooker.hole_number() == 1:
            self._say(f"{listed(self._names)} play {printable(self._onlooker.variant.rules.name)}.")
            for verdict in self.verdicts:
                self.screen.show([Text(), *reviews.overview(self.screen, verdict)])
        self.screen.show([Text()])
        self._say(self._board().title())

    def _tell_result(self) -> None:
        view = self._onlooker
        result = result_of(view, self._names)
        self.screen.show(hole_result(self.screen, view, result))
        for verdict in self.verdicts:
            self.screen.show(reviews.hole_review(self.screen, verdict, view.hole_number()))
        if self.pause and not view.scorecard.over:
            self.pause()

    def finish(self) -> None:
        view = self._onlooker
        standings = standings_of(view.scorecard, self._names)
        self.screen.show([Text(), *running_card(self.screen, standings)])
        if view.scorecard.over:
            self.screen.show(game_result(self.screen, view, standings, self.replay.undos))
        else:
            self._say("The record ends here, with the game unfinished.")
