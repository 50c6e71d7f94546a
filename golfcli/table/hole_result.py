"""The end of a hole, and of a game: what happened, and the lines that show it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from librt.vecs import vec
from mypy_extensions import i64
from rich.text import Text

from golfcli.display import scores
from golfcli.display.cards import Size, draw_panels
from golfcli.display.headline import hole_headline
from golfcli.display.screen import Lines, Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.events import Event, EventType
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View
from golfcli.notation.explanation import Explanation, add_adjustments, explain


class HoleResult(NamedTuple):
    headline: str
    explanations: list[Explanation]
    # Each card that was withdrawn at the end, with the one drawn in its place.
    redraws: Sequence[tuple[Event, Event]]

    @property
    def scores(self) -> list[int]:
        return [each.total for each in self.explanations]


def result_of(view: View, names: Sequence[str], holes: Sequence[list[int]]) -> HoleResult:
    """For a hole that is over. `holes` has the scores of at least those before it."""
    scorer, rules, number = Scorer(view.variant), view.variant.rules, view.hole_number()
    explanations = [explain(scorer, view.layout(seat), name) for seat, name in enumerate(names)]
    add_adjustments(explanations, view.settlement)
    events = view.events() if view.procedure.has_redraw else []
    redraws = [pair for pair in pairwise(events) if pair[1].type is EventType.REDRAWN]
    before, totals = Scorecard(rules, view.players), []
    if rules.game.resets:
        for hole in holes[: number - 1]:
            before.add_hole(vec[i64](hole))
        totals = list(zip(list(before.totals), list(view.scorecard.totals), strict=True))
    headline = hole_headline(number, rules, names, view.settlement, totals)
    if view.closer() == NOBODY:
        is_limit = view.hit_turn_limit()
        headline += " Nobody closed before the turn limit." if is_limit else " The stock ran out."
    return HoleResult(headline, explanations, redraws)


def hole_ending(screen: Screen, view: View, result: HoleResult) -> Lines:
    cards, lines = view.variant.pack.names, screen.wrapped(Text(result.headline, "bold"))
    for old, new in result.redraws:
        name = result.explanations[old.seat].name
        drawn, withdrawn = screen.card(cards[new.card]), screen.card(cards[old.card])
        lines += screen.wrapped(
            Text.assemble(f"{name} drew ", drawn, f" for card {old.cell + 1} (", withdrawn, ").")
        )
    return lines


def hole_result(screen: Screen, view: View, result: HoleResult, size: Size = Size.FULL) -> Lines:
    panels = [scores.panel_of(each, view.variant.columns) for each in result.explanations]
    return [
        *hole_ending(screen, view, result),
        *draw_panels(screen, panels, size),
        *(line for each in result.explanations for line in scores.summed(screen, each)),
    ]


def game_result(screen: Screen, view: View, standings: scores.Standings, undos: int) -> Lines:
    notes = []
    if view.scorecard.stopped_at_max_holes():
        notes.append(f"No game goes past {MAX_HOLES:,} holes, so this one ends here.")
    if undos:
        notes.append(f"Undo was used {'once' if undos == 1 else f'{undos} times'}.")
    verdict = Text(f"Game over. {scores.verdict(standings)}", "bold")
    return screen.wrapped(Text(" ").join([verdict, *map(Text, notes)]))
