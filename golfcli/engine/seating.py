"""Whether a rule set can serve a number of players."""

from golfcli.engine.cards import Pack
from golfcli.engine.rules import MAX_PLAYERS, Rules
from golfcli.errors import InputError
from golfcli.words import counted, listed, printable


def _cards_needed(rules: Rules, players: int) -> int:
    return players * rules.layout.cells + 2


def packs_in_play(rules: Rules, dealt_in: int) -> int:
    """When the table changes in mid-game, there are never fewer than the deal needs."""
    needed = -(-_cards_needed(rules, dealt_in) // Pack(rules.deck).size)
    return max(needed, rules.deck.packs_for(dealt_in))


def deck_shortage(rules: Rules, players: int) -> str | None:
    """Say why the deck is too small for this many players, and how to fix it."""
    pack_size, needed = Pack(rules.deck).size, _cards_needed(rules, players)
    held = pack_size * rules.deck.packs_for(players)
    if held >= needed:
        return None
    fix = f"Set deck.packs to {-(-needed // pack_size)}." if pack_size else "Add some cards."
    return f"a deal for {players} players needs {needed} cards, but the deck has {held}. {fix}"


def makes_teams(rules: Rules, players: int) -> bool:
    teams = rules.game.teams
    return teams is None or (players % teams == 0 and players >= 2 * teams)


def player_counts(rules: Rules) -> list[int]:
    """The numbers of players that a game can start with."""
    allowed = range(rules.players.min, rules.players.max + 1)
    return [players for players in allowed if makes_teams(rules, players)]


def fewest_players(rules: Rules, at_least: int = 0) -> int:
    """If no number that large fits, it is `at_least`, for `check_seating` to refuse."""
    return next((each for each in player_counts(rules) if each >= at_least), at_least)


def check_teams(rules: Rules, players: int) -> None:
    if not makes_teams(rules, players):
        raise InputError(
            f"{counted(players, 'player')} cannot make {rules.game.teams} equal teams of two or "
            f"more. {printable(rules.name)} is for {listed(player_counts(rules), 'or')} players."
        )


def check_player_count(rules: Rules, players: int) -> None:
    least, most = rules.players.min, rules.players.max
    check_teams(rules, players)
    if least <= players <= most:
        return
    problem = f"{printable(rules.name)} is for {least} to {most} players, not {players}."
    if 2 <= players <= MAX_PLAYERS:
        problem += (
            f" To allow it, add --set players.{'min' if players < least else 'max'}={players}"
        )
    raise InputError(problem)


def check_seating(rules: Rules, players: int) -> None:
    """For the start of a game."""
    check_player_count(rules, players)
    if shortage := deck_shortage(rules, players):
        raise InputError(shortage)
