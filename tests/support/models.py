"""Experts that need no training."""

import random

from golfcli.bots.expert.dense import WIDTH
from golfcli.bots.expert.model import Model
from golfcli.coach.advice import ranked_moves


def random_model(variant, size=0.2):
    """Every input changes its values, so it shows any that is wrong, stale or secret."""
    model, rng = Model(variant), random.Random(1)
    pool, count = [rng.uniform(-size, size) for _ in range(4999)], len(model.rows) * WIDTH
    model.load((pool * (count // len(pool) + 1))[:count])
    return model


def advice(game, model=None):
    """By move, for the player to move in a `Rigged` game. By default no weight is learned, so a
    position is worth just the margin that shows."""
    options = ranked_moves(model or Model(game.game.variant), game.view(game.hole.to_move))
    return {each.move.text: each for each in options}
