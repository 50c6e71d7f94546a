"""How a hole and a game ended, as every client is told it."""

from collections.abc import Iterator
from io import StringIO

from golfcli.display import scores
from golfcli.display.screen import Lines, Screen
from golfcli.online.messages import Message
from golfcli.table.hole_result import game_result, hole_ending
from golfcli.table.recorded_session import RecordedSession

_SCREEN = Screen(StringIO())


def result_data(session: RecordedSession) -> Message:
    explained = list(map(session.result.explanations.get, range(len(session.names))))
    return {
        "ending": _ending(session),
        "sums": [each and _joined(scores.summed(_SCREEN, each)) for each in explained],
        "layouts": [each and each.as_data() for each in explained],
        "verdict": _verdict(session),
        "behind": list(_behind(session)) if session.is_over else None,
    }


def result_in_words(session: RecordedSession) -> str:
    return f"{_ending(session)} {_verdict(session) or ''}".strip()


def resets(session: RecordedSession) -> Iterator[Message]:
    for hole, (totals, reset_by) in enumerate(session.running_totals, 1):
        for seat, change in enumerate(reset_by):
            if change:
                yield {
                    "hole": hole,
                    "seat": seat,
                    "from": totals[seat] - change,
                    "to": totals[seat],
                }


def _joined(lines: Lines) -> str:
    return " ".join(line.plain for line in lines)


def _ending(session: RecordedSession) -> str:
    return _joined(hole_ending(_SCREEN, session.onlooker, session.result))


def _verdict(session: RecordedSession) -> str | None:
    if not session.is_over:
        return None
    return _joined(game_result(_SCREEN, session.onlooker, session.standings, session.undos))


def _behind(session: RecordedSession) -> Iterator[list[int | None]]:
    """After each hole, how far each side that played it was from the best total."""
    best_of = max if session.onlooker.scorecard.counts_wins else min
    sides = session.standings.sides
    for hole, (totals, _) in enumerate(session.running_totals):
        played = [None if own[hole] is None else totals[seats[0]] for seats, own in sides]
        best = best_of(total for total in played if total is not None)
        yield [None if total is None else abs(total - best) for total in played]
