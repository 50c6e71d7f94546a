"""Showing a record as it is replayed."""

from collections.abc import Callable, Sequence

from rich.text import Text

from golfcli.bots.seats import shown_names
from golfcli.coach.verdict import Verdict
from golfcli.display import reviews
from golfcli.display.scores import Standings, scorecard
from golfcli.display.screen import Screen
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.records.replay import Replay
from golfcli.table.board import Board
from golfcli.table.hole_result import game_result, hole_result, result_of
from golfcli.table.journal import finished_turns
from golfcli.table.narration import told
from golfcli.words import listed, printable


class ReplayViewer:
    """Tells every turn. With `pause`, it also draws the board after each and waits."""

    def __init__(
        self,
        screen: Screen,
        replay: Replay,
        pause: Callable[[], None] | None,
        verdicts: Sequence[Verdict] = (),
    ) -> None:
        self._screen = screen
        self._replay = replay
        self._pause = pause
        self._names = shown_names(replay.players)
        # A record holds every card, so its turns are told with their secrets.
        self._referee = View(replay.game, REFEREE)
        self._onlooker = View(replay.game, ONLOOKER)
        self._untold = 0
        self._verdicts = verdicts
        replay.observers.append(self._follow)

    def _say(self, text: Text | str) -> None:
        self._screen.show(self._screen.wrapped(text, 2))

    def _board(self) -> Board:
        return Board(self._screen, self._onlooker, self._names)

    def _follow(self) -> None:
        view = self._onlooker
        if view.move_count() == 0:
            self._tell_deal()
        for turn in finished_turns(self._referee, self._untold):
            self._untold = turn.stop
            self._say(told(self._screen, view, turn, self._names))
            if self._pause and view.phase() is not Phase.OVER:
                self._screen.show([*self._board().whole(), Text()])
                self._pause()
        if view.phase() is Phase.OVER:
            self._tell_result()

    def _tell_deal(self) -> None:
        self._untold = 0
        if self._onlooker.hole_number() == 1:
            self._say(f"{listed(self._names)} play {printable(self._onlooker.variant.rules.name)}.")
            for verdict in self._verdicts:
                self._screen.show([Text(), *reviews.overview(self._screen, verdict)])
        self._screen.show([Text()])
        self._say(self._board().title())

    def _tell_result(self) -> None:
        view = self._onlooker
        result = result_of(view, self._names, self._replay.scores)
        self._screen.show(hole_result(self._screen, view, result))
        for verdict in self._verdicts:
            self._screen.show(reviews.hole_review(self._screen, verdict, view.hole_number()))
        if self._pause and not view.scorecard.over:
            self._pause()

    def finish(self) -> None:
        view = self._onlooker
        standings = Standings(self._names, self._replay.scores, list(view.scorecard.totals))
        self._screen.show([Text(), *scorecard(self._screen, standings)])
        if view.scorecard.over:
            self._screen.show(game_result(self._screen, view, standings, self._replay.undos))
        else:
            self._say("The record ends here, with the game unfinished.")
