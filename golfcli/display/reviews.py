"""A review as lines: the verdict on a game, and each hole's costliest moves."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.coach.review import Decision
from golfcli.coach.verdict import Verdict
from golfcli.display.charts import bar_chart
from golfcli.display.coaching import better_move
from golfcli.display.screen import Lines, Screen
from golfcli.engine.moves import Verb

_COSTLIEST_LISTED = 3


def costliest(mistakes: Sequence[Decision]) -> list[Decision]:
    return sorted(mistakes, key=lambda each: -each.loss)[:_COSTLIEST_LISTED]


def overview(
    screen: Screen, verdict: Verdict, only_hole: int | None = None, chart_height: int = 5
) -> Lines:
    """With `only_hole`, the mistakes listed are that hole's."""
    listed = costliest(verdict.mistakes_in(only_hole))
    where = f" of hole {only_hole}" if only_hole else ""
    lines = [
        *screen.wrapped(verdict.in_words()),
        *screen.wrapped(Text(verdict.grade_in_words(), "bold")),
        Text(),
        Text("The lead after each hole", "bold"),
        *bar_chart(screen, verdict.leads, "Hole", "Lead", height=chart_height),
    ]
    if listed:
        lines += [Text(), Text(f"The costliest moves{where}", "bold")]
    elif verdict.decisions:
        lines += [Text(), Text(f"No move{where} was a clear mistake.")]
    for number, each in enumerate(listed, 1):
        said = f"{number}. {when(each)}: {each.mistake.deed}, which lost {each.loss:.1f}."
        lines += screen.wrapped(said, 3)
    return lines


def when(decision: Decision) -> str:
    return f"Hole {decision.hole}, {f'turn {decision.turn}' if decision.turn else 'setup'}"


def hole_review(screen: Screen, verdict: Verdict, hole: int) -> Lines:
    seat = verdict.holes[hole - 1]
    if not seat.is_dealt_in:
        return []
    luck = f"{'cost' if seat.luck > 0 else 'saved'} {abs(seat.luck):.1f}"
    split = f" gave away {seat.own_play:.1f} points in hole {hole}, and luck {luck}."
    lines = screen.wrapped(Text.assemble((verdict.name, "bold"), split), 2)
    for decision in seat.costliest():
        lines += screen.wrapped(_decision(screen, decision, verdict.names), 4)
    return (
        lines if seat.costliest() else [*lines, Text("  Every move was about as good as the best.")]
    )


def _decision(screen: Screen, decision: Decision, names: Sequence[str]) -> Text:
    text = Text(f"  Turn {decision.turn}" if decision.turn else "  Setup")
    if decision.card:
        is_on_pile = {decision.played.move.verb, decision.best.move.verb} & {Verb.DRAW, Verb.TAKE}
        text += Text.assemble(
            ", offered " if is_on_pile else ", holding ", screen.card(decision.card)
        )
    better = better_move(decision.played, decision.best, decision.seat, names)
    text += f": {decision.mistake.deed}, which lost about {decision.loss:.1f} points. {better}"
    return text + " That move was left to auto." * decision.is_auto
