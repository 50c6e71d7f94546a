"""Hints, and comments on moves, as lines."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.coach.advice import Option
from golfcli.coach.plans import Hint
from golfcli.display.screen import Lines, Screen, columns
from golfcli.notation.places import as_typed

_MOST_IN_A_SHORT_HINT = 12
_ROUGH = "This is a first guess. The expert is still learning these rules."


def hint(screen: Screen, options: Sequence[Option], mover: int, names: Sequence[str]) -> Lines:
    rows = [(as_typed(each.move, mover, names), each.loss, each.reason) for each in options]
    return _ranking(screen, rows)


def hint_forms(
    screen: Screen, options: Sequence[Option], mover: int, names: Sequence[str], is_rough: bool
) -> list[Lines]:
    """The whole hint, then with ever fewer of its moves, down to one line."""
    caveat = screen.wrapped(_ROUGH) if is_rough else []
    forms = [[*caveat, *hint(screen, options, mover, names)]]
    for count in reversed(range(1, min(len(options) - 1, _MOST_IN_A_SHORT_HINT + 1))):
        rest = Text(f"'hint all' lists {len(options) - count} more.", "dim")
        forms.append([*caveat, *hint(screen, options[:count], mover, names), rest])
    label, move = "A first guess" if is_rough else "Best", as_typed(options[0].move, mover, names)
    best = Text(f"{label}: {move}, {options[0].reason}.", "green")
    best.truncate(screen.width)
    return [*forms, [best]]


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


def comment(played: Option, best: Option, mover: int, names: Sequence[str]) -> Text:
    """On a move that has been made."""
    typed, better = as_typed(played.move, mover, names), as_typed(best.move, mover, names)
    if not played.loss or played.is_for_game:
        return Text(f"'{typed}' was best.", "green")
    return Text(f"'{typed}' lost about {_points(played.loss)} points against '{better}'.", "yellow")
