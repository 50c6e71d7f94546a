"""A program that uses every public name."""

import json
from pathlib import Path

import golfcli


class LastLegal:
    def __call__(self, turn: golfcli.Turn) -> str:
        return turn["legal"][-1]

    def score(self):
        raise AssertionError("a bot's own methods are not for golf to call")


def show(*values):
    print(json.dumps([{"values": values}]))


rules: golfcli.Rules = golfcli.load_rules(name=Path("grandma.yaml"), changes={"values.K": -1})
show(rules.name, rules.layout.cells, rules.turn.place, rules.game.deals_each, rules.values["K"])
show(
    golfcli.score(layout="3 Q 9 / 2 K A"), golfcli.score(["9", "A", "K", "9", "2", "3"], "classic")
)
explanation: golfcli.Explanation = golfcli.explain(layout="9 A K / 9 2 ?", rules="classic")
show(explanation.as_data(), explanation.total, explanation.matches[0].cells, explanation.hidden)

game = golfcli.Game(rules="secrets.yaml", players=3, seed=4)
for step in range(1000):
    if step % 25 == 0:
        show(game.seat, game.legal_moves(), game.view(), game.view(seat=0), game.winners)
    if not game.over:
        game.play(move=game.legal_moves()[step % len(game.legal_moves())])
    elif step % 25 == 0:
        break
show(game.seed, game.rules.name, game.scores, game.totals, game.winners)
print(game.record(), end="")

report: golfcli.Report = golfcli.simulate(
    bots=[LastLegal(), "casual"], rules="four-turns", games=4, seed=2, jobs=1
)
show(report)

for mistake in (
    lambda: game.play("draw"),
    lambda: golfcli.Game().play("dance"),
    lambda: golfcli.Game().view(5),
    lambda: golfcli.load_rules("nothing"),
    lambda: golfcli.score("3 Q"),
    lambda: golfcli.simulate([lambda turn: "no", "greedy"], games=2),
):
    try:
        mistake()
    except golfcli.GolfError as error:
        kinds = "InputError", "RuleError", "IllegalMoveError", "BotError"
        show([kind for kind in kinds if isinstance(error, getattr(golfcli, kind))])
