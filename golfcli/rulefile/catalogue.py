"""The rule sets that can be named."""

from pathlib import Path
from typing import NamedTuple

from golfcli import folders
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.rulefile import locate
from golfcli.rulefile.loader import load

# In the order in which a newcomer meets them.
FAMILIES = {
    "face-up": "Turn your cards up as you go",
    "numbers": "With a deck of number cards",
    "memory": "Peek once, then play from memory",
    "powers": "With power cards: look, spy and trade",
}


class Listing(NamedTuple):
    """`family` is one of FAMILIES, or empty for a file with mistakes."""

    name: str
    description: str
    built_in: bool
    path: str
    also_called: tuple[str, ...] = ()
    family: str = ""


def catalogue() -> list[Listing]:
    return [*built_ins(), *_listings(folders.user_rules(), built_in=False)]


def built_ins() -> list[Listing]:
    return _listings(locate.built_in_folder(), built_in=True)


def _listings(folder: Path, built_in: bool) -> list[Listing]:
    return [_listing(name, path, built_in) for name, path in locate.rule_files(folder).items()]


def _listing(name: str, path: Path, built_in: bool) -> Listing:
    try:
        rules = load(path)
    except InputError:
        return Listing(name, "Has mistakes: see 'golf rules check'.", built_in, str(path))
    return Listing(name, rules.description, built_in, str(path), rules.also_called, _family(rules))


def _family(rules: Rules) -> str:
    if rules.powers:
        return "powers"
    if rules.deck.cards is not None:
        return "numbers"
    return "memory" if rules.setup.peek else "face-up"
