"""Steps a second in `golfcli.envs`, with an observation, a mask and a random action at each."""

import random
import time
from collections.abc import Callable

from measure import heading, row, run_parts

from golfcli import envs

STEPS = 30_000


def every_seat(rules: str) -> Callable[[], object]:
    env, rng = envs.env(rules), random.Random(1)
    env.reset(seed=1)

    def step() -> None:
        seen, _, is_over, _, _ = env.last()
        if is_over:
            env.reset()
        else:
            env.step(rng.choice(seen["action_mask"].nonzero()[0]))

    return step


def one_seat(rules: str) -> Callable[[], object]:
    env, rng = envs.versus(rules, "greedy"), random.Random(1)
    env.reset(seed=1)

    def step() -> None:
        _, _, is_over, _, _ = env.step(rng.choice(env.action_masks().nonzero()[0]))
        if is_over:
            env.reset()

    return step


def rate(step: Callable[[], object]) -> str:
    start = time.process_time()
    for _ in range(STEPS):
        step()
    return f"{round(STEPS / (time.process_time() - start), -3):,.0f}"


def steps() -> None:
    heading("Rules", "Actions", "Observation", "`env`, steps a second", "`versus`")
    for rules in "classic", "9card", "12card", "cambio":
        env = envs.versus(rules)
        sizes = len(env.actions), len(env.reset()[0])
        row(f"`{rules}`", *sizes, rate(every_seat(rules)), rate(one_seat(rules)))


if __name__ == "__main__":
    run_parts(steps)
