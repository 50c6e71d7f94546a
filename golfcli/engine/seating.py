"""Whether a rule set can serve a number of players."""

from golfcli.engine.cards import Pack
from golfcli.engine.rules import MAX_PLAYERS, Rules
from golfcli.errors import InputError
from golfcli.words import printable


def deck_shortage(rules: Rules, players: int) -> str | None:
    """Say why the deck is too small for this many players, and how to fix it."""
    pack_size = Pack(rules.deck).size
    needed = players * rules.layout.cells + 2
    held = pack_size * rules.deck.packs_for(players)
    if held >= needed:
        return None
    fix = f"Set deck.packs to {-(-needed // pack_size)}." if pack_size else "Add some cards."
    return f"a deal for {players} players needs {needed} cards, but the deck has {held}. {fix}"


def check_player_count(rules: Rules, players: int) -> None:
    least, most = rules.players.min, rules.players.max
    if least <= players <= most:
        return
    problem = f"{printable(rules.name)} is for {least} to {most} players, not {players}."
    if 2 <= players <= MAX_PLAYERS:
        problem += (
            f" To allow it, add --set players.{'min' if players < least else 'max'}={players}"
        )
    raise InputError(problem)


def check_seating(rules: Rules, players: int) -> None:
    check_player_count(rules, players)
    if shortage := deck_shortage(rules, players):
        raise InputError(shortage)
