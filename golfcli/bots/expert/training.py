"""One training: self-play for a counted amount of work, and then calibration."""

from collections.abc import Callable
from typing import NamedTuple

from golfcli.bots.expert.calibration import Calibrator, needs_calibrating
from golfcli.bots.expert.learner import Learner
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.optimizer import randomize
from golfcli.bots.expert.shipped import Parent
from golfcli.bots.expert.transfer import transfer
from golfcli.bots.expert.weights import Weights, compressed, rules_key
from golfcli.engine.bits import COMPILED
from golfcli.engine.variant import Variant

# Work is counted, never timed, in rough nanoseconds of the compiled engine on a slow machine.
_WORK_FOR_SMALL_LAYOUTS = 3e9
_WORK_FOR_LARGE_LAYOUTS = 6e9
_INTERPRETED_SLOWDOWN = 80
# Smaller steps keep what a parent's weights know.
_PACE_FROM_A_PARENT = 0.6
# Rules further than this from their parent get more work, in proportion, up to so many budgets.
_NEAR = 20
_MOST_BUDGETS = 3
STEPS_SHOWN = 100
# Calibration comes after the learning, and takes at most these steps of the whole.
_STEPS_TO_CALIBRATE = 70

Show = Callable[[int], None]


class Goal(NamedTuple):
    """A training stops at whichever of these is not 0."""

    work: int = 0
    holes: int = 0


def budget(variant: Variant) -> int:
    """The work for rules that are near to a built-in."""
    work = _WORK_FOR_SMALL_LAYOUTS if variant.cells <= 9 else _WORK_FOR_LARGE_LAYOUTS
    return int(work if COMPILED else work / _INTERPRETED_SLOWDOWN)


def usual_goal(variant: Variant, parent: Parent | None) -> Goal:
    budgets = min(_MOST_BUDGETS, max(1, parent.distance / _NEAR)) if parent else _MOST_BUDGETS
    return Goal(work=int(budgets * budget(variant)))


def _work_done(model: Model, moves: int) -> int:
    """The costs were fitted to the times of the built-in and benchmark rules."""
    variant = model.variant
    in_spots = sum(int(spot.size) for spot in variant.spots)
    wilds = sum(
        int(variant.wild[card]) * face.copies for card, face in enumerate(variant.pack.faces)
    )
    return (
        50 * model.rows_added
        + (520 + 220 * in_spots * wilds // variant.pack.size) * model.cards_tried
        + (1200 + 23 * in_spots) * model.layouts_scored
        + (6900 + 160 * model.kinds.count) * moves
    )


def first_model(variant: Variant, players: int, parent: Parent | None) -> Model:
    """The model before it has learned anything of these rules."""
    model = Model(variant)
    if parent:
        inherited = parent.weights.model(Variant(parent.rules), players)
        transfer(inherited, model)
        model.shares = inherited.shares if needs_calibrating(variant) else []
    else:
        randomize(model)
    return model


def train(variant: Variant, players: int, goal: Goal, parent: Parent | None, show: Show) -> Weights:
    """For one table. `show` is told of each step."""
    model, pace = first_model(variant, players, parent), _PACE_FROM_A_PARENT if parent else 1.0
    if parent and rules_key(parent.rules) == rules_key(variant.rules):
        # With nothing new to learn, a short training could only add noise.
        pace *= min(1.0, goal.holes / parent.weights.holes)
    steps = STEPS_SHOWN - _STEPS_TO_CALIBRATE * needs_calibrating(variant)
    weights = self_play(model, [players], goal, pace, steps, show)
    if weights.work and needs_calibrating(variant):
        work = weights.work * _STEPS_TO_CALIBRATE // steps
        weights.shares[players] = calibrate(
            weights.model(variant, players), players, work, model.shares, show
        )
    return weights


def self_play(
    model: Model, table_sizes: list[int], goal: Goal, pace: float, steps: int, show: Show
) -> Weights:
    learner, whole, done = Learner(model, table_sizes), goal.holes or goal.work, 0
    for step in range(1, steps + 1):
        while done < whole * step / steps:
            learner.learn_a_hole(pace * (1 - done / whole))
            done = learner.holes if goal.holes else _work_done(model, learner.moves())
        show(step)
    return Weights(compressed(model), learner.holes, _work_done(model, learner.moves()), {})


def calibrate(
    model: Model, players: int, work: int, inherited: list[float], show: Show
) -> list[float]:
    calibrator = Calibrator(model, players)
    for step in range(1, _STEPS_TO_CALIBRATE + 1):
        goal = work * step // _STEPS_TO_CALIBRATE
        while _work_done(model, calibrator.moves()) < goal and not calibrator.is_sure():
            calibrator.measure_a_hole()
        show(STEPS_SHOWN - _STEPS_TO_CALIBRATE + step)
    return calibrator.shares(inherited)
