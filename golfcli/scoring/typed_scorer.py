"""Typed layouts to scores under one rule set."""

from collections.abc import Callable
from typing import Final

from golfcli.engine.aliases import NOBODY
from golfcli.engine.cards import HIDDEN
from golfcli.engine.rules import Rules
from golfcli.engine.scorer import Scorer
from golfcli.engine.seating import check_teams, fewest_players
from golfcli.engine.settlement import NO_SWEEP, Settlement
from golfcli.engine.sides import Sides
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.card_warnings import CardWarnings
from golfcli.notation.explanation import Explanation, add_adjustments, add_own_adjustments, explain
from golfcli.notation.fitting import Fitter
from golfcli.notation.typed import TypedLayout
from golfcli.words import listed, name_key, printable, quoted, suggestion


class TypedScorer:
    """`hidden` counts the face-down cards of all the layouts scored so far."""

    def __init__(self, rules: Rules, warn: Callable[[str], None]) -> None:
        variant = Variant(rules)
        self.rules: Final = rules
        self.fitter: Final = Fitter(variant)
        self.hidden = 0
        self._scorer: Final = Scorer(variant)
        self._payoffs: Final = variant.payoffs
        self._warnings: Final = CardWarnings(variant, warn)
        self._packs: Final = rules.deck.packs_for(fewest_players(rules))

    def _fit_alone(self, layout: TypedLayout) -> tuple[list[str], list[int]]:
        names, cards = self.fitter.fit(layout)
        self._warnings.check(names, self._packs)
        self.hidden += cards.count(HIDDEN)
        return names, cards

    def total(self, layout: TypedLayout) -> int:
        score = self._scorer.score_cards(self._fit_alone(layout)[1])
        return self._payoffs.after_reset(score) if self._scorer.sweep() == NO_SWEEP else 0

    def explained(self, layout: TypedLayout) -> Explanation:
        names, cards = self._fit_alone(layout)
        explanation = explain(self._scorer, cards, layout.name, names)
        add_own_adjustments(explanation, self._payoffs)
        return explanation

    def compares_players(self) -> bool:
        """Whether one layout's score can depend on another's, with no closer named."""
        gives = any(pattern.opponents for pattern in self.rules.patterns.values())
        sweeps = self._scorer.variant.has_sweep
        return gives or sweeps or self.rules.hole.lowest != 0 or self.rules.hole.tied != 0

    def table(self, layouts: list[TypedLayout], closer: str | None) -> list[Explanation]:
        seat = _closers_seat([layout.name for layout in layouts], closer)
        if len(layouts) == 1:
            if closer is not None:
                raise InputError("--closer needs the other players' layouts too")
            return [self.explained(layouts[0])]
        check_teams(self.rules, len(layouts))
        settlement = Settlement(self._payoffs, Sides(self.rules, len(layouts)))
        explanations: list[Explanation] = []
        for index, layout in enumerate(layouts):
            names, cards = self.fitter.fit(layout)
            explanations.append(explain(self._scorer, cards, layout.name, names))
            last = explanations[-1]
            settlement.enter(index, last.score, last.opponents, self._scorer.sweep())
            self.hidden += explanations[-1].hidden
        showing = [name for each in explanations for name in each.cards]
        self._warnings.check(showing, self.rules.deck.packs_for(len(layouts)))
        settlement.settle(seat)
        add_adjustments(dict(enumerate(explanations)), settlement)
        return explanations


def _closers_seat(names: list[str], closer: str | None) -> int:
    if closer is None:
        return NOBODY
    seats = [seat for seat, name in enumerate(names) if name_key(name) == name_key(closer)]
    if not seats:
        players = listed([printable(name) for name in names])
        raise InputError(
            f"--closer {quoted(closer)} is not among {players}.{suggestion(closer, names)}"
        )
    return seats[0]
