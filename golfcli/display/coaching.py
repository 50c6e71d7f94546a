"""Hints and reviews as lines."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.coach.advice import Option
from golfcli.coach.plans import Hint
from golfcli.coach.review import Decision, SeatReview
from golfcli.display.screen import Lines, Screen, columns
from golfcli.engine.moves import Verb
from golfcli.notation.places import as_typed
from golfcli.words import printable


def hint(
    screen: Screen, options: Sequence[Option], mover: int = 0, names: Sequence[str] = ()
) -> Lines:
    rows = [(as_typed(each.move, mover, names), each.loss, each.reason) for each in options]
    return _ranking(screen, rows)


def whole_turns(screen: Screen, hints: Sequence[Hint]) -> Lines:
    lead_in = "To " if screen.sentences else ""
    return _ranking(screen, [(lead_in + each["turn"], each["loss"], each["why"]) for each in hints])


def _ranking(screen: Screen, rows: Sequence[tuple[str, float, str]]) -> Lines:
    """Each row is a move, its loss and its reason. The best is first, and may have equals."""
    if screen.sentences:
        return [
            Text(f"{move} {_verdict(place, loss)}: {reason}.")
            for place, (move, loss, reason) in enumerate(rows)
        ]
    table = columns("Move", "Loses", "Why", left=3)
    for move, loss, reason in rows:
        shown = _points(loss) if loss else "best"
        table.add_row(Text(move), shown, Text(reason), style="" if loss else "green")
    return screen.render(table)


def _verdict(place: int, loss: float) -> str:
    return f"loses {_points(loss)} points" if loss else "is as good" if place else "is best"


def _points(loss: float) -> str:
    """A loss is never shown as none."""
    return f"{loss:.1f}" if loss >= 0.05 else f"{loss:.2f}"


def warning(played: Option, best: Option, mover: int = 0, names: Sequence[str] = ()) -> str:
    return (
        f"'{as_typed(played.move, mover, names)}' loses about {played.loss:.1f} points. "
        f"Better is '{as_typed(best.move, mover, names)}': {best.reason}."
    )


def review(screen: Screen, name: str, seat: SeatReview, names: Sequence[str] = ()) -> Lines:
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
        lines += screen.wrapped(_decision(screen, decision, names), 4)
    return lines if seat.costliest() else [*lines, Text("  No move lost a tenth of a point.")]


def _decision(screen: Screen, decision: Decision, names: Sequence[str]) -> Text:
    text = Text(f"  Turn {decision.turn}" if decision.turn else "  Setup")
    if decision.card:
        is_on_pile = {decision.played.move.verb, decision.best.move.verb} & {Verb.DRAW, Verb.TAKE}
        text += Text.assemble(
            ", offered " if is_on_pile else ", holding ", screen.card(decision.card)
        )
    return text + f": {warning(decision.played, decision.best, decision.seat, names)}"
