"""The end of a hole, and of a game: what happened, and the lines that show it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from golfcli.bots.names import BOTS, next_level, strength
from golfcli.display import scores
from golfcli.display.cards import Size, draw_panels
from golfcli.display.headline import hole_headline
from golfcli.display.screen import Lines, Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.events import Event, EventType
from golfcli.engine.scorer import Scorer
from golfcli.engine.standings import Standings
from golfcli.engine.view import View
from golfcli.notation.explanation import Explanation, add_adjustments, explain


class HoleResult(NamedTuple):
    headline: str
    # By seat, for those that were dealt in.
    explanations: dict[int, Explanation]
    # Each card that was withdrawn at the end, with the one drawn in its place.
    redraws: Sequence[tuple[Event, Event]] = ()


def explained_layouts(view: View, names: Sequence[str]) -> dict[int, Explanation]:
    scorer = Scorer(view.variant)
    explanations = {seat: explain(scorer, view.layout(seat), names[seat]) for seat in view.seats()}
    add_adjustments(explanations, view.settlement)
    return explanations


def result_of(view: View, names: Sequence[str]) -> HoleResult:
    """For a hole that is over."""
    events = view.events() if view.procedure.has_redraw else []
    redraws = [pair for pair in pairwise(events) if pair[1].type is EventType.REDRAWN]
    headline = hole_headline(view.scorecard, names, view.settlement)
    if view.closer() == NOBODY:
        is_limit = view.hit_turn_limit()
        headline += " Nobody closed before the turn limit." if is_limit else " The stock ran out."
    return HoleResult(headline, explained_layouts(view, names), redraws)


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
    explanations = [result.explanations[seat] for seat in view.seats_by_side()]
    panels = [scores.panel_of(each, view.variant.columns) for each in explanations]
    return [
        *hole_ending(screen, view, result),
        *draw_panels(screen, panels, size),
        *(line for each in explanations for line in scores.summed(screen, each)),
    ]


def running_card(screen: Screen, standings: Standings) -> Lines:
    notes = " ".join(scores.absences(standings))
    return [*scores.scorecard(screen, standings), *(screen.wrapped(notes) if notes else [])]


def game_result(screen: Screen, view: View, standings: Standings, undos: int) -> Lines:
    said = Text.assemble((scores.game_over(view.scorecard, standings), "bold"))
    if undos:
        said += f" Undo was used {'once' if undos == 1 else f'{undos} times'}."
    return screen.wrapped(said)


def next_challenge(screen: Screen, standings: Standings, bots: Mapping[int, str]) -> Lines:
    """For somebody who has played built-in bots alone, and come first or last."""
    places = standings.places
    people = [seat for seat in range(len(places)) if bots.get(seat) not in BOTS]
    if len(people) != 1 or people[0] in bots:
        return []
    has_won, is_last = people[0] in standings.winners, places[people[0]] == max(places)
    level = next_level(max(bots.values(), key=strength), has_won)
    if has_won == is_last or not level:
        return []
    return screen.wrapped(f"For {'a harder' if has_won else 'an easier'} game, play {level}.")
