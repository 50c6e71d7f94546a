"""The file that a game is saved in after every move, and finding it again.

A game lives in the saves folder, or in the user's own file with a `.link` to it in that folder.
When it ends, its entry moves to `finished`.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import claim, fresh_name, identity, is_free, replace_file
from golfcli.notation.text import cause
from golfcli.words import printable

_FINISHED = "finished"


def _link_to(path: Path) -> Path:
    return folders.saves() / f"{identity(path)}.link"


def _games_in(folder: Path) -> list[tuple[float, Path]]:
    games = []
    with suppress(OSError):
        for entry in folder.iterdir():
            with suppress(OSError):
                path = Path(os.fsdecode(entry.read_bytes())) if entry.suffix == ".link" else entry
                if entry.suffix in (".link", ".jsonl") and path.stat().st_size:
                    games.append((path.stat().st_mtime_ns / 1e9, path))
    return games


def unfinished_games() -> list[Path]:
    """The games that no other golf is playing, the one played last first."""
    paths = [path for _, path in sorted(_games_in(folders.saves()), reverse=True)]
    return [path for path in paths if is_free(path)]


def latest_game() -> Path | None:
    games = _games_in(folders.saves()) + _games_in(folders.saves() / _FINISHED)
    return max(games)[1] if games else None


def was_played_here(path: Path) -> bool:
    return _link_to(path).exists() or path.resolve().parent == folders.saves().resolve()


class SaveFile:
    """Keeps a file equal to `earlier` games plus this game's lines. It warns rather than fails."""

    def __init__(self, path: Path | None, warn: Callable[[str], None], earlier: str = "") -> None:
        self.path = path or folders.saves() / fresh_name(".jsonl")
        self.is_current = False
        self._warn = warn
        self._earlier = earlier
        self._saved_lines = 0
        self._has_warned = False
        self._is_own = self.path.resolve().parent == folders.saves().resolve()
        lock = claim(self.path)
        if lock is None:
            raise InputError(f"{printable(str(self.path))} is being played by another golf")
        self._lock = lock

    def append(self, lines: list[str]) -> None:
        """Save the lines that are new since the last call."""
        if not self.is_current:
            self.rewrite(lines)
            return
        try:
            # Never create the file here: one that was deleted needs all its lines again.
            with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                file.write(as_bytes(lines[self._saved_lines :]))
            self._saved_lines = len(lines)
        except OSError:
            self.rewrite(lines)

    def rewrite(self, lines: list[str]) -> None:
        with suppress(OSError):
            folders.saves().mkdir(parents=True, exist_ok=True)
            if not self._is_own and not _link_to(self.path).exists():
                replace_file(_link_to(self.path), os.fsencode(self.path.resolve()))
        try:
            replace_file(self.path, self._earlier.encode() + as_bytes(lines))
        except OSError as error:
            self.is_current = False
            if not self._has_warned:
                self._warn(
                    f"cannot save the game in {printable(str(self.path))}: {cause(error)}. "
                    "Play goes on, and 'save FILE' writes it elsewhere."
                )
            self._has_warned = True
        else:
            self.is_current, self._has_warned = True, False
            self._saved_lines = len(lines)

    def retire(self) -> None:
        """Take a finished game off the list of those to resume."""
        entry = self.path if self._is_own else _link_to(self.path)
        with suppress(OSError):
            (folders.saves() / _FINISHED).mkdir(exist_ok=True)
            moved = entry.replace(folders.saves() / _FINISHED / entry.name)
            if self._is_own:
                self.path = moved

    def close(self) -> None:
        self._lock.release()
        if self._is_own:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def as_bytes(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
