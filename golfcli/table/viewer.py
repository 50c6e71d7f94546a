"""Showing a record as it is replayed."""

from collections.abc import Callable

from rich.text import Text

from golfcli.bots.expert.model import Model
from golfcli.bots.names import is_bot
from golfcli.bots.seats import shown_names
from golfcli.coach.review import Reviewer
from golfcli.display import coaching
from golfcli.display.scores import Standings, scorecard
from golfcli.display.screen import Screen
from golfcli.engine.game import GameState, Listener
from golfcli.engine.moves import OVER
from golfcli.engine.view import ONLOOKER
from golfcli.records.replay import Replay
from golfcli.table.board import Board
from golfcli.table.journal import Journal
from golfcli.table.narration import game_result, hole_result, told
from golfcli.words import listed, printable


class Viewer(Listener):
    """Tells every turn. With `pause`, it also draws the board after each and waits."""

    def __init__(
        self, screen: Screen, replay: Replay, model: Model | None, pause: Callable[[], None] | None
    ) -> None:
        self._screen = screen
        self._replay = replay
        self._pause = pause
        self._names = shown_names(replay.players)
        self._journal = Journal(self._names)
        self._reviewer = Reviewer(model) if model else None
        replay.game.listeners.extend(filter(None, [self._journal, self._reviewer, self]))

    def _say(self, text: Text | str) -> None:
        self._screen.show(self._screen.wrapped(text, 2))

    def _board(self, game: GameState) -> Board:
        return Board(self._screen, game, self._names, ONLOOKER)

    def _standings(self, game: GameState) -> Standings:
        return Standings(self._names, self._journal.hole_scores(), list(game.scorecard.totals))

    def dealt(self, game: GameState) -> None:
        if game.hole_number == 1:
            self._say(f"{listed(self._names)} play {printable(game.variant.rules.name)}.")
        self._screen.show([Text()])
        self._say(self._board(game).title())

    def after_move(self, game: GameState, seat: int, move: int) -> None:
        entry = self._journal.entries[-1]
        if entry.is_done:
            self._say(told(self._screen, game, entry, self._names[seat], with_secrets=True))
            if self._pause and game.hole.phase != OVER:
                self._screen.show([*self._board(game).whole(), Text()])
                self._pause()

    def scored(self, game: GameState) -> None:
        self._screen.show(
            hole_result(self._screen, game, game.hole_number, self._journal.results[-1])
        )
        if self._reviewer:
            people = [
                seat for seat, player in enumerate(self._replay.players) if not is_bot(player)
            ]
            for seat in people or range(game.players):
                self._screen.show(
                    coaching.review(self._screen, self._names[seat], self._reviewer.seats[seat])
                )
        if self._pause and not game.scorecard.over:
            self._pause()

    def finish(self) -> None:
        game = self._replay.game
        self._screen.show([Text(), *scorecard(self._screen, self._standings(game))])
        if game.scorecard.over:
            self._screen.show(
                game_result(self._screen, game, self._standings(game), self._replay.undos)
            )
        else:
            self._say("The record ends here, with the game unfinished.")
