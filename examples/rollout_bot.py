"""A bot that tries each move on many deals of the cards that it cannot see.

Run this file to see it play greedy.
"""

from typing import Any

import golfcli

DEALS = 30


class RolloutBot:
    def on_start(self, message: dict[str, Any]) -> None:
        self.rules = golfcli.load_rules(message["rules"])

    def __call__(self, turn: golfcli.Turn) -> str:
        position, me = golfcli.Game.from_turn(turn, self.rules, seed=0), turn["seat"]
        behind = dict.fromkeys(turn["legal"], 0.0)
        for seed in range(DEALS):
            deal = position.resample(me, seed)
            for move in behind:  # every move gets the same deals, so their luck cancels
                game = deal.copy()
                game.play(move)
                scores = game.scores[0] if game.scores else game.finish_hole("greedy")
                dealt_in = [score for score in scores if score is not None]
                behind[move] += (scores[me] or 0) - sum(dealt_in) / len(dealt_in)
        return min(behind, key=behind.__getitem__)


if __name__ == "__main__":
    report = golfcli.simulate([RolloutBot(), "greedy"], "classic", games=200, seed=1, jobs=2)
    (margin,) = report["margins"]
    print(margin["better"], "is ahead by", margin["points_per_hole"])
