"""What has happened in a game, kept so that it can be told to each seat in its own way."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golfcli.engine import moves
from golfcli.engine.bits import bits_of, has
from golfcli.engine.game import GameState, Listener
from golfcli.engine.scorer import Scorer
from golfcli.notation.explanation import Explanation, add_adjustments, explain


class Step(NamedTuple):
    """`card` is the one drawn, taken, turned up or peeked at; for a swap, the one that left."""

    move: int
    card: str
    after_reshuffle: bool = False


@dataclass
class Entry:
    """One seat's setup or turn."""

    hole: int
    seat: int
    steps: list[Step] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    closes: bool = False
    is_done: bool = False


class HoleResult(NamedTuple):
    explanations: list[Explanation]
    closer: int
    hit_turn_limit: bool


class Journal(Listener):
    def __init__(self, names: list[str]) -> None:
        self.entries: list[Entry] = []
        self.results: list[HoleResult] = []
        self._names = names
        self._reshuffled = False
        self._present = 0
        self._turns = 0
        self._was_setup = False

    def hole_scores(self) -> list[list[int]]:
        return [[each.total for each in result.explanations] for result in self.results]

    def of_hole(self, hole: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.hole == hole and entry.is_done]

    def reshuffled(self, game: GameState) -> None:
        self._reshuffled = True

    def before_move(self, game: GameState, move: int) -> None:
        hole, kind = game.hole, moves.kind_of(move)
        hand = hole.hands[hole.seat]
        if not self.entries or self.entries[-1].is_done:
            self.entries.append(Entry(game.hole_number, hole.seat))
        if kind in moves.CELL_KINDS:
            card = hand.cards[moves.cell_of(move)]
        else:
            card = hole.stock.top() if kind == moves.DRAW else hole.discards.top()
        self.entries[-1].steps.append(Step(move, game.variant.pack.names[card], self._reshuffled))
        self._reshuffled = False
        self._present, self._turns = hand.present, hole.turns
        self._was_setup = is_setup(hole.phase)

    def after_move(self, game: GameState, seat: int, move: int) -> None:
        hole, entry = game.hole, self.entries[-1]
        left = bits_of(self._present)
        entry.removed += [cell for cell in left if not has(hole.hands[seat].present, cell)]
        entry.closes = hole.closer == seat
        ends_setup = self._was_setup and (hole.seat != seat or not is_setup(hole.phase))
        entry.is_done = ends_setup or hole.turns > self._turns

    def scored(self, game: GameState) -> None:
        scorer, hole = Scorer(game.variant), game.hole
        explanations = [
            explain(scorer, list(hand.cards), name)
            for hand, name in zip(hole.hands, self._names, strict=True)
        ]
        add_adjustments(explanations, game.scorecard)
        self.results.append(HoleResult(explanations, hole.closer, hole.hit_turn_limit))


def is_setup(phase: int) -> bool:
    return phase in (moves.SETUP_FLIP, moves.SETUP_PEEK)
