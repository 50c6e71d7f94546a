"""Hints, and comments on moves, as lines."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from golfcli.coach.advice import Option, like_moves
from golfcli.coach.plans import Planner
from golfcli.display.screen import Lines, Screen, columns
from golfcli.notation.places import as_typed, or_alike

_MOST_IN_A_SHORT_HINT = 12
_ROUGH = "This is a first guess. The expert is still learning these rules."
_BEST, _EQUAL = "best", "about equal"


class _Row(NamedTuple):
    move: str
    standing: str
    reason: str


def hint_forms(
    screen: Screen, options: Sequence[Option], mover: int, names: Sequence[str], is_rough: bool
) -> list[Lines]:
    """The whole hint, then with ever fewer of its rows, down to one line."""
    rows = [
        _Row(
            or_alike(as_typed(like[0].move, mover, names), [each.move for each in like]),
            _standing(like[0], options),
            like[0].reason,
        )
        for like in like_moves(options)
    ]
    caveat = screen.wrapped(_ROUGH) if is_rough else []
    forms = [[*caveat, *_ranking(screen, rows)]]
    for count in reversed(range(1, min(len(rows) - 1, _MOST_IN_A_SHORT_HINT + 1))):
        rest = Text(f"'hint all' lists {len(rows) - count} more.", "dim")
        forms.append([*caveat, *_ranking(screen, rows[:count]), rest])
    label, move = "A first guess" if is_rough else "Best", as_typed(options[0].move, mover, names)
    best = Text(f"{label}: {move}, {options[0].reason}.", "green")
    best.truncate(screen.width)
    return [*forms, [best]]


def whole_turns(screen: Screen, planner: Planner) -> Lines:
    lead_in = "To " if screen.sentences else ""
    rows = [
        _Row(lead_in + planner.in_words(*like), _standing(like[0], planner.options), like[0].effect)
        for like in planner.groups()
    ]
    return _ranking(screen, rows)


def _standing(option: Option, among: Sequence[Option]) -> str:
    if not option.is_equal:
        return f"{option.loss:.1f}"
    return _EQUAL if sum(each.is_equal for each in among) > 1 else _BEST


def _ranking(screen: Screen, rows: Sequence[_Row]) -> Lines:
    if screen.sentences:
        verdicts = {_BEST: "is best", _EQUAL: "is about equal best"}
        return [
            Text(f"{move} {verdicts.get(standing, f'loses {standing} points')}: {reason}.")
            for move, standing, reason in rows
        ]
    table = columns("Move", "Loses", "Why", left=3)
    table.columns[1].no_wrap = True
    for move, standing, reason in rows:
        style = "green" if standing in (_BEST, _EQUAL) else ""
        table.add_row(Text(move), standing, Text(reason), style=style)
    return screen.render(table)


def better_move(played: Option, best: Option, mover: int, names: Sequence[str]) -> str:
    assert played.mistake is not None
    remedy = best.about_its_swap(played.mistake.remedy)
    return f"Better is '{as_typed(best.move, mover, names)}': {remedy}."


def warning(played: Option, best: Option, mover: int, names: Sequence[str]) -> str:
    typed, better = as_typed(played.move, mover, names), better_move(played, best, mover, names)
    return f"'{typed}' loses about {played.loss:.1f} points. {better}"


def comment(played: Option, best: Option, mover: int, names: Sequence[str]) -> Text:
    """On a move that has been made."""
    typed = as_typed(played.move, mover, names)
    if played.given_away:
        better = better_move(played, best, mover, names)
        return Text(f"'{typed}' lost about {played.loss:.1f} points. {better}", "yellow")
    is_best = played.move is best.move or played.is_for_game
    return Text(f"'{typed}' was {'best' if is_best else 'about as good as any move'}.", "green")
