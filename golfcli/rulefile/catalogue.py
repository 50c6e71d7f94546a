"""The rule sets that can be named."""

from pathlib import Path
from typing import NamedTuple

from golfcli import folders
from golfcli.errors import InputError
from golfcli.rulefile import locate
from golfcli.rulefile.loader import load


class Listing(NamedTuple):
    name: str
    description: str
    built_in: bool
    path: str


def catalogue() -> list[Listing]:
    return [*built_ins(), *_listings(folders.user_rules(), built_in=False)]


def built_ins() -> list[Listing]:
    return _listings(locate.built_in_folder(), built_in=True)


def _listings(folder: Path, built_in: bool) -> list[Listing]:
    files = locate.rule_files(folder)
    return [Listing(name, _description(path), built_in, str(path)) for name, path in files.items()]


def _description(path: Path) -> str:
    try:
        return load(path).description
    except InputError:
        return "Has mistakes: see 'golf rules check'."
