"""Taking a game out of golf's folders. A file of the user's is never deleted."""

from contextlib import ExitStack
from pathlib import Path

from golfcli.files import locked, replace_file
from golfcli.library.index import DamagedFile, Library, SavedGame, is_indexed
from golfcli.records.reader import game_lines
from golfcli.records.saves import as_bytes


def delete(library: Library, game: SavedGame | DamagedFile) -> list[Path]:
    """Returns the user's files that still hold it."""
    if isinstance(game, DamagedFile):
        with locked(game.path):
            game.path.unlink()
        return []
    versions = library.shelf(game.kind).versions[game.identity.id]
    own = library.shelf(game.kind).own_files(game.identity.id)
    with ExitStack() as locks:
        for path in (paths := dict.fromkeys(each.path for each in own)):
            locks.enter_context(locked(path))
        for path in paths:
            gone = {each.position for each in own if each.path == path}
            others = list(game_lines(path, gone, are_wanted=False)) if game.kind == "game" else []
            if any(map(str.strip, others)):
                replace_file(path, as_bytes(others))
            else:
                path.unlink()
    return [each.path for each in versions if not is_indexed(each.path)]
