"""Playing the rest of a hole again from a mistake. Nothing is saved."""

from golfcli.bots.background import BackgroundLearner
from golfcli.bots.names import BOTS, DEFAULT_TIMEOUT, EXPERT
from golfcli.bots.roster import make_bot
from golfcli.coach.review import Decision, Reviewer
from golfcli.progress import Reporter
from golfcli.table.commands import COMMANDS
from golfcli.table.loop import play_on
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.table import Front, Table
from golfcli.words import counted


def try_again(front: Front, learner: BackgroundLearner, review: Reviewer, mistake: Decision) -> str:
    """Returns how it went. The expert stands in for other people, and for programs."""
    session = RecordedSession(review.replay.lines[: mistake.lines], people=[mistake.seat])
    table = Table(session, front, Reporter(), learner, COMMANDS, is_practice=True)
    for seat, player in enumerate(session.players):
        if seat != mistake.seat:
            name = player if player in BOTS else EXPERT
            table.bots[seat] = make_bot(name, session.variant, table.model, DEFAULT_TIMEOUT)
    table.start_bots()
    play_on(table)
    if len(session.scores) < mistake.hole:
        return ""
    front.ask(table)
    now, then = session.scores[-1], review.replay.scores[mistake.hole - 1]
    return f"This time {_outcome(now, mistake.seat)}. In the game {_outcome(then, mistake.seat)}."


def _outcome(scores: list[int], seat: int) -> str:
    lead = min(scores[:seat] + scores[seat + 1 :]) - scores[seat]
    standing = f"{counted(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}"
    return f"the score was {scores[seat]}, {standing if lead else 'level'}"
