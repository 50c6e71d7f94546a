"""What `golf rules check` warns of: rules that work, but probably not as meant."""

from collections import Counter
from collections.abc import Iterator, Mapping

from golfcli.engine.rules import MAX_HOLES, Rules, Snap
from golfcli.engine.seating import deck_shortage
from golfcli.engine.steps import Step, is_trade
from golfcli.engine.variant import Variant
from golfcli.rulefile.examples import matching_cards
from golfcli.words import quoted


def warnings(rules: Rules, inherited_values: Mapping[str, int] | None = None) -> Iterator[str]:
    for card, points in (inherited_values or {}).items():
        yield (
            f"the number card {card} counts {points}, a value inherited from rules for playing "
            f"cards. Write values: {{{card}: {card}}} to undo that, or {{{card}: {points}}} to "
            "keep it."
        )
    for players in range(rules.players.min, rules.players.max + 1):
        if shortage := deck_shortage(rules, players):
            yield f"players.max is {rules.players.max}, but {shortage}"
            break
    variant = Variant(rules)
    deck = Counter(variant.pack.cards(rules.deck.packs_for(rules.players.max)))
    for index, name in enumerate(rules.patterns):
        if next(matching_cards(variant, index, deck), None) is None:
            yield f"the pattern {quoted(name)} can never match with the cards in this deck"
    yield from _idle_keys(rules)
    if rules.end.knock != "never" and rules.end.knock_from_turn > rules.end.turn_limit:
        yield "nobody can knock, because end.knock_from_turn is above end.turn_limit"
    for name, power in rules.powers.items():
        steps = [Step(each) for each in power.do]
        if is_trade(steps[-1]) and (len(steps) > 3 or steps.count(Step.LOOK_OWN) > 1):
            yield (
                f"the power {quoted(name)} never gets to its trade, which must include every card "
                "that it has looked at"
            )
    if (rules.game.holes_for(rules.players.min) or 0) > MAX_HOLES:
        yield f"every game ends after {MAX_HOLES:,} holes"


def _idle_keys(rules: Rules) -> Iterator[str]:
    end, turn, no_knock = rules.end, rules.turn, rules.end.knock == "never"
    no_snap = rules.snap.cards == "never"
    for key, is_idle, reason in [
        (
            "end.knock_max_hidden",
            end.knock_max_hidden is not None and no_knock,
            "end.knock is never",
        ),
        ("end.knock_from_turn", end.knock_from_turn > 1 and no_knock, "end.knock is never"),
        ("turn.take_except", turn.take_except and not turn.take, "turn.take is off"),
        (
            "turn.powers_from",
            turn.powers_from != "stock" and not rules.powers,
            "there are no powers",
        ),
        ("snap", rules.snap != Snap() and no_snap, "snap.cards is never"),
        (
            "game.resets_each",
            rules.game.resets_each is not None and not rules.game.resets,
            "game.resets is empty",
        ),
    ]:
        if is_idle:
            yield f"{key} does nothing, because {reason}"
