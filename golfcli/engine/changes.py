"""When the table may change, at a game or on a sheet. Each check raises the reason why not."""

from golfcli.engine.bits import has
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.scorecard import Ending, Scorecard
from golfcli.errors import InputError
from golfcli.words import counted

FIXED_TEAMS = "under teams, nobody can join, leave or sit out"


def _check_open_table(card: Scorecard) -> None:
    if card.over:
        raise InputError("the game is over")
    if card.sides.has_teams:
        raise InputError(FIXED_TEAMS)


def check_join(card: Scorecard) -> None:
    _check_open_table(card)
    if card.is_play_off():
        raise InputError("nobody can join a play-off")


def check_leave(card: Scorecard, seat: int, name: str) -> None:
    _check_open_table(card)
    playing = card.contenders & ~card.left if card.is_play_off() else card.still_in()
    if has(card.left, seat):
        raise InputError(f"{name} has left already")
    if not has(playing, seat):
        raise InputError(f"{name} is out of the game already")
    if playing == 1 << seat:
        raise InputError(f"only {name} is still here. end finishes the game.")


def why_no_longer(card: Scorecard) -> str:
    """Why more holes cannot be added. Empty if they can."""
    if card.ending is Ending.LIMIT:
        return f"a total has reached {card.limit}, which ends the game"
    if card.ending is Ending.LAST_ONE_IN:
        return "fewer than two sides are still in, which ends the game"
    return "a play-off has begun, so the length is settled" * card.has_begun_play_off


def check_length(card: Scorecard, holes: int) -> None:
    least = max(1, card.holes_played)
    if not least <= holes <= MAX_HOLES:
        played = counted(card.holes_played, "hole")
        raise InputError(f"after {played}, give {least} to {MAX_HOLES:,}")
    if reason := why_no_longer(card):
        raise InputError(reason)


def check_stop(card: Scorecard) -> None:
    if not card.holes_played:
        raise InputError("no hole is complete, so nobody has won. quit leaves the game as it is.")
