"""Powers that cannot be played as written."""

from collections.abc import Iterator

from golfcli.engine.cards import Pack
from golfcli.engine.rules import MAX_STEPS, Power, Rules
from golfcli.engine.steps import Step, is_trade
from golfcli.rulefile.conflict import Conflict
from golfcli.words import quoted


def power_conflicts(rules: Rules) -> Iterator[Conflict]:
    for name, power in rules.powers.items():
        for key, problem in _faults(power):
            keys = [("powers", name, key), ("powers", name)]
            yield Conflict(keys, f"the power {quoted(name)} {problem}")
    yield from _shared_cards(rules)


def _faults(power: Power) -> Iterator[tuple[str, str]]:
    steps = [Step(each) for each in power.do]
    if not power.cards:
        yield "cards", "needs cards, as in cards: [7, 8]"
    if not steps:
        yield "do", "needs steps, as in do: [look-own]"
    if len(steps) > MAX_STEPS:
        yield "do", f"has {len(steps)} steps; the limit is {MAX_STEPS}"
    if any(map(is_trade, steps[:-1])):
        yield "do", "has a step after its trade, but a trade can only be the last step"
    if Step.DRAW in steps and len(set(steps)) > 1:
        yield "do", "mixes draw with other steps, but draw goes only with draw"


def _shared_cards(rules: Rules) -> Iterator[Conflict]:
    pack = Pack(rules.deck)
    # For each card, the first power that has it and what that power calls it.
    owners: dict[int, tuple[str, str]] = {}
    for name, power in rules.powers.items():
        for called in power.cards:
            claims = [owners.setdefault(card, (name, called)) for card in pack.called(called)]
            for other, as_other in sorted({claim for claim in claims if claim[0] != name}):
                yield Conflict(
                    [("powers", name, "cards", called), ("powers", other, "cards", as_other)],
                    f"the card {max(called, as_other, key=len)} has two powers, {quoted(other)} "
                    f"and {quoted(name)}. A card may have only one.",
                )
