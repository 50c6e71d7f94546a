"""Trains an agent with masked PPO, and reports its margin over `random` and `greedy`.

pip install '.[rl]' sb3-contrib
python examples/train_agent.py [RULES] [STEPS]
"""

import statistics
import sys

from gymnasium.wrappers import TransformReward
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from golfcli import envs, load_rules

TEST_HOLES = 3000


def train(rules: str, steps: int) -> MaskablePPO:
    # With one hole to an episode, and rewards near 1, credit is easier to assign.
    one_hole = load_rules(rules, {"game.holes": 1})
    tables = make_vec_env(
        lambda: TransformReward(envs.versus(one_hole, "greedy"), lambda points: float(points) / 10),
        n_envs=32,
        seed=1,
    )
    agent = MaskablePPO(
        "MlpPolicy",
        tables,
        n_steps=256,
        batch_size=512,
        n_epochs=3,
        gamma=1.0,
        gae_lambda=0.8,
        learning_rate=lambda left: 1e-3 * left,
        seed=1,
    )
    return agent.learn(steps)


def margins(agent: MaskablePPO, rules: str, opponent: str) -> list[float]:
    """The points by which the agent wins each of many holes that it has not trained on."""
    env, results = envs.versus(load_rules(rules, {"game.holes": 1}), opponent), []
    for seed in range(10**6, 10**6 + TEST_HOLES):
        observation, _ = env.reset(seed=seed)
        is_over = False
        while not is_over:
            action, _ = agent.predict(
                observation, action_masks=env.action_masks(), deterministic=True
            )
            observation, reward, is_over, _, _ = env.step(action)
        results.append(reward)
    return results


if __name__ == "__main__":
    rules = sys.argv[1] if len(sys.argv) > 1 else "classic"
    agent = train(rules, int(sys.argv[2]) if len(sys.argv) > 2 else 3_000_000)
    for opponent in "random", "greedy":
        results = margins(agent, rules, opponent)
        error = 1.96 * statistics.stdev(results) / len(results) ** 0.5
        print(
            f"Margin over {opponent}: {statistics.mean(results):+.1f} ± {error:.1f} points a hole"
        )
