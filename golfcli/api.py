"""golf from Python. `golfcli` itself exports every name here."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from golfcli.bots.roster import Player, check_bot
from golfcli.engine.game import GameState
from golfcli.engine.moves import OVER
from golfcli.engine.rng import fresh_seed
from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError, InputError
from golfcli.notation.explanation import Explanation
from golfcli.notation.layouts import read_layouts
from golfcli.notation.moves import MOVE_BY_TEXT, MOVE_TEXT
from golfcli.notation.protocol import Turn, turn_message
from golfcli.progress import Reporter
from golfcli.records.writer import Recorder, header, line_of
from golfcli.rulefile.loader import load
from golfcli.scoring.typed_scorer import TypedScorer
from golfcli.simulation.plan import Plan, prepare, samples_for
from golfcli.simulation.report import Report, report
from golfcli.simulation.runner import run
from golfcli.words import quoted

RulesLike = Rules | str | Path | None


def load_rules(
    name: str | Path | None = None, changes: Mapping[str, object] | None = None
) -> Rules:
    """Load a rule set by name or path. `changes` acts as one more file: `{"values.K": 0}`."""
    return load(name, [changes] if changes else [])


def _resolved(rules: RulesLike) -> Rules:
    return rules if isinstance(rules, Rules) else load(rules)


def explain(layout: str | Sequence[str], rules: RulesLike = None) -> Explanation:
    """One layout's score with its matches. The layout is text as for `golf score`, or cards."""
    resolved, quiet = _resolved(rules), Reporter()
    text = layout if isinstance(layout, str) else ", ".join(layout)
    layouts = list(
        read_layouts(
            text.splitlines(), resolved.layout, quiet.note, resolved.deck.cards is not None
        )
    )
    if len(layouts) != 1:
        raise InputError(f"expected one layout, but found {len(layouts)}")
    return TypedScorer(resolved, quiet.warn).explained(layouts[0])


def score(layout: str | Sequence[str], rules: RulesLike = None) -> int:
    """One layout's total."""
    return explain(layout, rules).total


class Game:
    """A game to step through. Each hole is dealt as soon as the one before is scored."""

    def __init__(self, rules: RulesLike = None, players: int = 2, seed: int | None = None) -> None:
        self.rules = _resolved(rules)
        self.seed = fresh_seed() if seed is None else seed
        self.scores: list[list[int]] = []
        self._game = GameState(Variant(self.rules), players)
        self._lines = [
            line_of(header(self.rules, [f"Seat {n}" for n in range(players)], self.seed))
        ]
        self._game.listeners.append(Recorder(self._lines))
        self._game.start(self.seed)
        self._game.deal()

    @property
    def over(self) -> bool:
        return self._game.scorecard.over

    @property
    def seat(self) -> int:
        """Who is to move."""
        return self._game.hole.seat

    @property
    def totals(self) -> list[int]:
        return list(self._game.scorecard.totals)

    @property
    def winners(self) -> list[int]:
        """The seats with the lowest total. Empty until the game is over."""
        return self._game.scorecard.leaders() if self.over else []

    def legal_moves(self) -> list[str]:
        return [MOVE_TEXT[move] for move in self._game.hole.legal_moves()]

    def view(self, seat: int | None = None) -> Turn:
        """What a seat knows, by default the one to move. `moves` has all of this hole's."""
        if seat is not None and not 0 <= seat < self._game.players:
            raise InputError(f"there is no seat {seat}")
        return turn_message(View(self._game, self.seat if seat is None else seat), 0)

    def play(self, move: str) -> None:
        """Make a move such as `"swap 3"`, or raise `IllegalMoveError` and change nothing."""
        if move not in MOVE_BY_TEXT:
            raise IllegalMoveError(f"{quoted(move)} is not a move")
        self._game.play(MOVE_BY_TEXT[move])
        if self._game.hole.phase == OVER:
            self.scores.append(list(self._game.scorecard.scores))
            if not self.over:
                self._game.deal()

    def record(self) -> str:
        """The game so far, as `golf replay` reads it."""
        return "".join(f"{line}\n" for line in self._lines)


def simulate(
    bots: Sequence[Player] = ("greedy", "greedy"),
    rules: RulesLike = None,
    games: int = 1000,
    seed: int | None = None,
    jobs: int = 1,
) -> Report:
    """Play games and return what `golf simulate --json` prints.

    A bot is a name, or a function from a `Turn` to one of its legal moves. With several `jobs`,
    define such a function at the top level of a module.
    """
    if games < 1 or jobs < 1:
        raise InputError("games and jobs must be at least 1")
    for bot in bots:
        check_bot(bot)
    lineup = prepare(_resolved(rules), list(bots), Reporter())
    plan = Plan((lineup,), samples_for(games, lineup), fresh_seed() if seed is None else seed)
    outcome = run(plan, Reporter(), jobs)
    if outcome.is_partial:
        raise KeyboardInterrupt
    return report(outcome)
