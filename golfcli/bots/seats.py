"""Who sits where."""

from collections.abc import Sequence
from pathlib import Path

from golfcli.bots.names import BOTS, DEFAULT_BOT, PROGRAM_PREFIX, bot_spelling, is_bot
from golfcli.errors import InputError
from golfcli.words import YOU, is_repeated, name_key, printable, quoted


def fill_seats(
    given: Sequence[str], count: int | None, least: int, filler: str = DEFAULT_BOT
) -> list[str]:
    """The players given, then bots up to `count` seats, or up to the fewest the rules allow."""
    if count is not None and count < len(given):
        raise InputError(f"--players is {count}, but {len(given)} players are named")
    return [*map(bot_spelling, given), *[filler] * ((count or least) - len(given))]


def people_and_bots(given: Sequence[str], count: int | None, least: int) -> list[str]:
    """Naming nobody, or a single bot, means that you want to play."""
    names = [bot_spelling(name.strip()) for name in given]
    if not names or (len(names) == 1 and is_bot(names[0]) and count is None):
        names.insert(0, YOU)
    require_distinct([name for name in names if not is_bot(name)])
    return fill_seats(names, count, least)


def people_among(players: Sequence[str]) -> list[int]:
    return [seat for seat, player in enumerate(players) if not is_bot(player)]


def require_distinct(people: Sequence[str]) -> None:
    for name in people:
        if not name_key(name):
            raise InputError("a player's name cannot be empty, or have only invisible characters")
        if is_repeated(name, people):
            raise InputError(
                f"two players are called {quoted(name)}. Give each a name of their own."
            )


def shown_names(players: Sequence[str]) -> list[str]:
    """Names for the screen: programs by their file, and bots of one kind by number."""
    names = [printable(_short(player)) for player in players]
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def _short(player: str) -> str:
    if player in BOTS or not player.startswith(PROGRAM_PREFIX):
        return player
    words = player.removeprefix(PROGRAM_PREFIX).split() or ["program"]
    return Path(next((word for word in words if "." in word), words[0])).stem.strip("'\"")
