"""Positions that are fit to practise on, and judging the answer to one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Adviser, Option, is_mistake, matters
from golfcli.coach.mistakes import MistakeKind
from golfcli.coach.plans import turn_and_unseen
from golfcli.engine.game import GameState
from golfcli.engine.legality import require_legal
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError
from golfcli.notation.protocol import Turn, turn_message
from golfcli.positions.rebuild import Position

# The search gives up after this many holes in a row without a puzzle.
_MOST_BARREN_HOLES = 200


def is_clear(model: Model, played: Option) -> bool:
    """Whether an explained move is wrong far beyond the advice's error, for a known reason."""
    return bool(played.mistake and played.mistake.is_explained) and matters(model, played.loss)


def puzzles(
    model: Model, players: int, seed: int, only: MistakeKind | None
) -> Iterator[tuple[Turn, MistakeKind]]:
    """One from each of the expert's own holes that has any, of the kind given least so far."""
    game, rng, given = GameState(model.variant, players), random.Random(seed), Counter[object]()
    adviser, number, barren = Adviser(model, View(game, 0)), 0, 0
    while barren < _MOST_BARREN_HOLES:
        game.start(seed, number)
        game.deal()
        found = [each for each in _puzzles_in(game, model, adviser) if only in (None, each[1])]
        number, barren = number + 1, 0 if found else barren + 1
        if found:
            turn, kind = min(found, key=lambda each: (given[each[1]], rng.random()))
            given[kind] += 1
            yield turn, kind


def _puzzles_in(
    game: GameState, model: Model, adviser: Adviser
) -> Iterator[tuple[Turn, MistakeKind]]:
    """Where every move but one is a mistake, and the natural move is among them."""
    while game.hole.phase is not Phase.OVER:
        view = View(game, game.hole.to_move)
        best, *others = adviser.ranked(view)
        natural = adviser.natural_move()
        if natural is not best.move and all(is_mistake(model, each.given_away) for each in others):
            played = adviser.explained(next(each for each in others if each.move is natural))
            if played.mistake and is_clear(model, played):
                yield turn_message(view, view.move_count()), played.mistake.kind
        game.play(best.move)


def costliest_step(model: Model, position: Position, moves: Sequence[Move]) -> Option:
    """Of an answer such as `take 4`, the step that loses most, explained."""
    game = position.game.copy()
    view, steps = View(game, position.view.seat), []
    adviser, before = Adviser(model, view, position.names), turn_and_unseen(view)
    for move in moves:
        if turn_and_unseen(view) != before:
            raise IllegalMoveError("that is more than you can do now: give one step fewer")
        require_legal(game.hole, move)
        steps.append(adviser.explained(next(o for o in adviser.ranked(view) if o.move is move)))
        game.play(move)
    return max(steps, key=lambda step: step.given_away)
