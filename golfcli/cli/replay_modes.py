"""The ways in which `golf replay` goes through a record."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import Any

from typer import Exit

from golfcli.bots.background import BackgroundLearner
from golfcli.cli.console import ask, is_interactive
from golfcli.cli.options import DEFAULT_PACE
from golfcli.coach.review import Reviewer
from golfcli.coach.verdict import Verdict, verdicts
from golfcli.display.screen import Screen
from golfcli.progress import Reporter
from golfcli.records.reader import read_games
from golfcli.records.replay import Replay
from golfcli.table.replay_viewer import ReplayViewer


@dataclass
class Replayer:
    """`count` is the number of games read so far."""

    lines: Iterable[str]
    source: str
    screen: Screen
    reporter: Reporter
    count: int = 0

    def __post_init__(self) -> None:
        self._learner = lru_cache(maxsize=2)(BackgroundLearner)

    def _games(self, on_start: Callable[[Replay], None] | None = None) -> Iterator[Replay]:
        for game in read_games(self.lines, self.source, on_start, self.reporter.warn):
            self.count += 1
            yield game

    def _learner_for(self, game: Replay) -> BackgroundLearner:
        return self._learner(game.game.variant, len(game.players), self.reporter)

    def _review(self, game: Replay) -> Reviewer:
        return Reviewer.of(self._learner_for(game).model(), game.lines)

    def check(self) -> None:
        deque(self._games(), maxlen=0)

    def tell(self, step: bool) -> None:
        self._tell(self._games, step, ())

    def tell_with_reviews(self, step: bool) -> None:
        """Each game is read whole first, since its verdict comes before its moves."""
        for game in self._games():
            again = partial(read_games, game.lines, self.source)
            self._tell(again, step, verdicts(self._review(game)))

    def _tell(
        self,
        games: Callable[[Callable[[Replay], None]], Iterator[Replay]],
        step: bool,
        found: Sequence[Verdict],
    ) -> None:
        viewers: list[ReplayViewer] = []
        pause = _wait if step else None
        for _ in games(lambda game: viewers.append(ReplayViewer(self.screen, game, pause, found))):
            viewers.pop().finish()

    def as_data(self, with_reviews: bool) -> list[dict[str, Any]]:
        games = []
        for game in self._games():
            card = game.game.scorecard
            data = {
                "rules": game.game.variant.rules.name,
                "players": game.players,
                "holes": card.scores(),
                "totals": list(card.totals),
                "over": card.over,
                "winners": [game.players[seat] for seat in card.winners()],
                "places": card.places(),
            }
            if with_reviews:
                data["reviews"] = [each.as_data() for each in verdicts(self._review(game))]
            games.append(data)
        return games

    def browse(self) -> None:
        """The last verdicts that were read stay on the screen."""
        from golfcli.table.fronts.terminal import TerminalFront

        front = TerminalFront(self.screen, self.reporter, DEFAULT_PACE)
        said = ["No hole is finished yet."]
        games = chain((game for game in self._games() if game.game.scorecard.holes_played), [None])
        try:
            for game, following in pairwise(games):
                assert game is not None
                review = self._review(game)
                said = [f"{each.result()} {each.grade_in_words()}" for each in verdicts(review)]
                if not front.browse(review, self._learner_for(game), None, following is not None):
                    break
        finally:
            front.leave_screen()
        self.screen.show(self.screen.wrapped("\n".join(said)))


def _wait() -> None:
    if is_interactive() and ask("Enter for the next turn, q to stop> ", str.lower).startswith("q"):
        raise Exit
