"""Hints and reviews as lines."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.coach.advice import Option
from golfcli.coach.review import Decision, SeatReview
from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.moves import DRAW, TAKE
from golfcli.notation.moves import MOVE_TEXT
from golfcli.words import printable


def hint(screen: Screen, options: Sequence[Option]) -> Lines:
    costs = ["best", *(f"{option.loss:.1f}" for option in options[1:])]
    if screen.sentences:
        verdicts = ["is best", *(f"loses {cost} points" for cost in costs[1:])]
        return [
            Text(f"{MOVE_TEXT[option.move]} {verdict}: {option.reason}.")
            for option, verdict in zip(options, verdicts, strict=True)
        ]
    table = columns("Move", "Loses", "Why", left=3)
    for option, cost in zip(options, costs, strict=True):
        table.add_row(
            MOVE_TEXT[option.move],
            cost,
            Text(option.reason),
            style="green" if cost == "best" else "",
        )
    return screen.render(table)


def warning(played: Option, best: Option) -> str:
    return (
        f"'{MOVE_TEXT[played.move]}' loses about {played.loss:.1f} points. "
        f"Better is '{MOVE_TEXT[best.move]}': {best.reason}."
    )


def review(screen: Screen, name: str, seat: SeatReview) -> Lines:
    # Luck takes up the rounding, so that the printed figures add up.
    margin, own, others = (
        round(each, 1) + 0.0 for each in (seat.margin, seat.own_play, seat.others_play)
    )
    split = (
        f" ended {margin:+.1f} against the table (lower is better): own play {own:+.1f}, "
        f"others' play {others:+.1f}, luck {margin - own - others:+.1f}, "
        f"of which own draws {seat.draws:+.1f}."
    )
    lines = screen.wrapped(Text.assemble((printable(name), "bold"), split), 2)
    for decision in seat.costliest():
        lines += screen.wrapped(_decision(screen, decision), 4)
    return lines if seat.costliest() else [*lines, Text("  No move lost a tenth of a point.")]


def _decision(screen: Screen, decision: Decision) -> Text:
    text = Text(f"  Turn {decision.turn}" if decision.turn else "  Setup")
    if decision.card:
        is_on_pile = {decision.played.move, decision.best.move} & {DRAW, TAKE}
        text += Text.assemble(
            ", offered " if is_on_pile else ", holding ", screen.card(decision.card)
        )
    return text + f": {warning(decision.played, decision.best)}"
