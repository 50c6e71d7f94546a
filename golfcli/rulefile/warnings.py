"""What `golf rules check` finds: mistakes, and rules that work but probably not as meant."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from golfcli.engine.cards import JOKER
from golfcli.engine.rules import MAX_CELLS, MAX_HOLES, Adjustment, Rules, Snap
from golfcli.engine.seating import deck_shortage, fewest_players, player_counts
from golfcli.engine.steps import Step, is_trade
from golfcli.engine.variant import Variant
from golfcli.errors import InputError, RuleError
from golfcli.rulefile.examples import can_match
from golfcli.rulefile.idle_patterns import patterns_that_override
from golfcli.rulefile.inheritance import Provenance
from golfcli.rulefile.loader import load_with_provenance
from golfcli.words import listed, quoted


class Checkup(NamedTuple):
    rules: str
    warnings: list[str]
    error: InputError | None = None

    def as_data(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "ok": self.error is None,
            "errors": self._errors(),
            "warnings": self.warnings,
        }

    def _errors(self) -> list[dict[str, Any]]:
        mistakes = self.error.mistakes if isinstance(self.error, RuleError) else ()
        if self.error and not mistakes:
            return [{"file": None, "line": None, "column": None, "message": str(self.error)}]
        return [
            {
                "file": place.source,
                "line": place.line or None,
                "column": place.column or None,
                "message": problem,
            }
            for place, problem, _ in mistakes
        ]


def checkup(
    name: str, changes: Sequence[str], find_warnings: Callable[[Rules, Provenance], list[str]]
) -> Checkup:
    """The caller finds the warnings, since some take a bot's play."""
    try:
        return Checkup(name, find_warnings(*load_with_provenance(name, changes)))
    except InputError as error:
        return Checkup(name, [], error)


def warnings(rules: Rules, provenance: Provenance) -> Iterator[str]:
    for card, points in provenance.foreign_values.items():
        yield (
            f"the number card {card} counts {points}, a value inherited from rules for playing "
            f"cards. Write values: {{{card}: {card}}} to undo that, or {{{card}: {points}}} to "
            "keep it."
        )
    for players in player_counts(rules):
        if shortage := deck_shortage(rules, players):
            yield f"players.max is {rules.players.max}, which is too many: {shortage}"
            break
    variant = Variant(rules)
    for index, name in enumerate(rules.patterns):
        if not can_match(variant, index):
            yield f"the pattern {quoted(name)} can never match with the cards in this deck"
        elif (others := patterns_that_override(variant, name)) is not None:
            reason = "its cards count just the same without it"
            if others:
                reason = (
                    f"its cards always score less as {listed(map(quoted, others), 'or')}, and the "
                    "lowest score counts. List those cards under the other pattern's except."
                )
            yield f"the pattern {quoted(name)} does nothing, because {reason}"
    yield from _idle_keys(rules)
    for key, reason in _overridden_keys(variant):
        if key in provenance.own_keys:
            yield f"{key} does nothing, because {reason}"
    if rules.end.knock != "never" and rules.end.knock_from_turn > rules.end.turn_limit:
        yield "nobody can knock, because end.knock_from_turn is above end.turn_limit"
    yield from _idle_powers(rules)
    if warning := too_long(rules, fewest_players(rules)):
        yield warning


def too_long(rules: Rules, players: int) -> str | None:
    holes = rules.game.holes_for(players) or 0
    if holes <= MAX_HOLES:
        return None
    return f"every game ends after {MAX_HOLES:,} holes, so this one will not reach {holes:,}"


def _idle_powers(rules: Rules) -> Iterator[str]:
    for name, power in rules.powers.items():
        *looks, last = map(Step, power.do)
        most_own = 2 if last is Step.EXCHANGE else 1
        if power.free and not (looks and is_trade(last)):
            yield f"free does nothing in the power {quoted(name)}, which has no look before a trade"
        elif (
            is_trade(last)
            and not power.free
            and (looks[2:] or looks.count(Step.LOOK_OWN) > most_own)
        ):
            yield (
                f"the power {quoted(name)} never gets to its trade, which must include every card "
                "that it has looked at. To lift that, give it free: yes."
            )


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


def _overridden_keys(variant: Variant) -> Iterator[tuple[str, str]]:
    """With the reason. A file that only inherits one of these has no cause to hear of it."""
    rules, procedure = variant.rules, variant.procedure
    setup, closer, game = rules.setup, rules.closer, rules.game
    in_force = {
        next((name for name in face.aliases if name in rules.values), "")
        for face in variant.pack.faces
    }
    for card in rules.values:
        if card not in in_force:
            no_jokers = "the pack has no jokers. Set deck.jokers."
            yield f"values.{card}", no_jokers if card == JOKER else "more specific values cover it"
    takes_wilds = any(pattern.takes_wilds for pattern in variant.patterns)
    reaches_others = procedure.has_looks or procedure.has_trades or procedure.has_snap
    for key, is_idle, reason in [
        ("wild", rules.wild and not takes_wilds, "no pattern takes wild cards"),
        ("setup.flip_where", setup.flip_where != "any" and not setup.flip, "setup.flip is 0"),
        ("setup.peek_where", setup.peek_where != "nearest" and not setup.peek, "setup.peek is 0"),
        (
            "setup.when",
            setup.when != "before-play" and not setup.has_choices,
            "no card is flipped or chosen for a peek",
        ),
        (
            "setup.discard_except",
            setup.discard_except and not setup.discard,
            "setup.discard is off",
        ),
        (
            "layout.max_cards",
            rules.layout.max_cards < MAX_CELLS and not rules.grows_layouts,
            "no rule adds a card to a layout",
        ),
        ("snap.again", rules.snap.again and not rules.snap.once, "snap.once is off"),
        ("snap.give", not procedure.must_give and rules.snap.cards == "own", "snap.cards is own"),
        (
            "end.lock_closer",
            procedure.locks_closer and not reaches_others,
            "no power or snap reaches a card",
        ),
        (
            "closer.tie",
            closer.tie != "neither" and not closer.matters,
            "the closer has no reward or penalty",
        ),
        (
            "closer.at_most",
            closer.at_most is not None and not closer.matters,
            "the closer has no reward or penalty",
        ),
        ("game.team_score", game.team_score != "sum" and not game.teams, "there are no teams"),
        ("closer.if_lowest", _changes_nothing(closer.if_lowest), "it changes no score"),
        ("closer.if_not_lowest", _changes_nothing(closer.if_not_lowest), "it changes no score"),
        (
            "game.holes",
            game.holes not in (None, Rules().game.holes) and game.deals_each,
            "game.deals_each is set",
        ),
    ]:
        if is_idle:
            yield key, reason


def _changes_nothing(change: Adjustment | None) -> bool:
    if change is None:
        return False
    return (
        change.set is None and change.multiply in (None, 1) and not (change.add or change.opponents)
    )
