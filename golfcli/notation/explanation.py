"""A score taken apart into items that add up to it, for people and for `--json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.scorer import Scorer, UsedMatch
from golfcli.engine.settlement import NO_SWEEP, Payoffs, Settlement


@dataclass
class Explanation:
    """`total` is the sum of the matches' points, the `values` and the `adjustments`."""

    name: str
    cards: list[str]
    matches: list[UsedMatch]
    values: dict[int, int]
    hidden: int
    score: int
    opponents: int
    adjustments: list[tuple[str, int]] = field(default_factory=list)
    # What the layout's sweep gives everyone else, if it has one.
    sweep: int | None = None

    @property
    def total(self) -> int:
        return self.score + sum(points for _, points in self.adjustments)

    def adjust(self, reason: str, points: int) -> None:
        if points:
            self.adjustments.append((reason, points))

    def as_data(self) -> dict[str, Any]:
        """Plain data, with cells counted from 1."""
        return {
            "name": self.name or None,
            "cards": self.cards,
            "matches": [
                match._asdict() | {"cells": [cell + 1 for cell in match.cells]}
                for match in self.matches
            ],
            "values": [
                {"cell": cell + 1, "card": self.cards[cell], "points": points}
                for cell, points in self.values.items()
            ],
            "hidden": self.hidden,
            "score": self.score,
            "opponents": self.opponents,
            "sweep": self.sweep,
            "adjustments": [{"reason": why, "points": points} for why, points in self.adjustments],
            "total": self.total,
        }


def explain(
    scorer: Scorer, cards: Sequence[int], name: str = "", typed: list[str] | None = None
) -> Explanation:
    """One layout's score, before anything that compares it with others or resets it."""
    score = scorer.score_cards(cards)
    values = {
        cell: scorer.variant.value[card]
        for cell, card in enumerate(cards)
        if card >= FIRST_CARD and not scorer.covered >> cell & 1
    }
    names = typed or scorer.variant.pack.spell(cards)
    sweep = None if scorer.sweep() == NO_SWEEP else scorer.sweep()
    matches, hidden = scorer.matches_used(), cards.count(HIDDEN)
    return Explanation(name, names, matches, values, hidden, score, scorer.opponents, sweep=sweep)


def add_own_adjustments(explanation: Explanation, payoffs: Payoffs) -> None:
    """Account for what needs no other layout: its own sweep, or else a reset."""
    score = explanation.score
    if explanation.sweep is not None:
        explanation.adjust("sweep", -score)
    else:
        explanation.adjust(f"exactly {score}", payoffs.after_reset(score) - score)


def add_adjustments(explanations: Mapping[int, Explanation], settled: Settlement) -> None:
    """Account for the rest of each seat's score in a settled hole."""
    closed = f"closed, {settled.closer_standing.value}"
    for seat, each in explanations.items():
        if settled.is_swept:
            reason = "another's sweep" if each.sweep is None else "sweep"
            each.adjust(reason, settled.scores[seat] - each.score)
            continue
        add_own_adjustments(each, settled.payoffs)
        each.adjust(closed, settled.after_closer[seat] - settled.after_resets[seat])
        each.adjust("lowest or tied", settled.after_places[seat] - settled.after_closer[seat])
        each.adjust("from the closer", settled.from_closer_to(seat))
        each.adjust("from others' matches", settled.scores[seat] - each.total)
