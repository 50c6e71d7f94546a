"""The file that a game is saved in after every move, and finding it again.

A game lives in the saves folder, or in the user's own file with a `.link` to it in that folder.
When it ends, its entry moves to `finished`.
"""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import claim, fresh_name, path_key, replace_file, replacing
from golfcli.notation.text import cause
from golfcli.words import counted, printable, quoted

_MOST_BYTES_IN_MEMORY = 1 << 20


class Save(NamedTuple):
    """`number` is 1 for the file that was written last."""

    number: int
    path: Path
    time: float
    is_filed_as_finished: bool


def _folder(is_finished: bool) -> Path:
    return folders.saves() / "finished" if is_finished else folders.saves()


def _is_own(path: Path) -> bool:
    return path.resolve().parent in (_folder(False).resolve(), _folder(True).resolve())


def _link_to(path: Path, is_finished: bool) -> Path:
    return _folder(is_finished) / f"{path_key(path)}.link"


def all_saves() -> list[Save]:
    """Newest first."""
    found: dict[Path, tuple[int, bool]] = {}
    for is_finished in True, False:
        with suppress(OSError):
            for entry in _folder(is_finished).resolve().iterdir():
                with suppress(OSError, ValueError):
                    is_link = entry.suffix == ".link"
                    path = Path(os.fsdecode(entry.read_bytes())) if is_link else entry
                    if (is_link or entry.suffix == ".jsonl") and path.is_file():
                        status = path.stat()
                        if status.st_size:
                            found[path] = status.st_mtime_ns, is_finished
    newest_first = sorted(found, key=lambda path: (found[path][0], path), reverse=True)
    return [
        Save(number, path, found[path][0] / 1e9, found[path][1])
        for number, path in enumerate(newest_first, 1)
    ]


def record_called(name: str) -> Path:
    """A file, or where no file has that name, a saved game by its number."""
    if not name.isdecimal() or Path(name).is_file():
        return Path(name)
    saves, number = all_saves(), int(name[:20])
    if not 1 <= number <= len(saves):
        raise InputError(
            f"there is no file {quoted(name)}, and no saved game of that number: 'golf games' "
            f"lists {counted(len(saves), 'game')}"
        )
    return saves[number - 1].path


def was_played_here(path: Path) -> bool:
    return _is_own(path) or any(_link_to(path, each).exists() for each in (False, True))


class EarlierGames:
    """The lines that stand before a game in its file. There can be too many to hold in memory."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115

    def add(self, lines: Sequence[str]) -> None:
        self.file.seek(0, os.SEEK_END)
        self.file.write(as_bytes(lines))


class SaveFile:
    """Keeps a file equal to `earlier` games plus this game's lines. It warns rather than fails."""

    def __init__(
        self, path: Path | None, warn: Callable[[str], None], earlier: EarlierGames | None = None
    ) -> None:
        self.path = path or folders.saves() / fresh_name(".jsonl")
        self.is_current = False
        self._warn = warn
        self._earlier = earlier
        self._saved_lines = 0
        self._has_warned = False
        self.is_own = _is_own(self.path)
        lock = claim(self.path)
        if lock is None:
            raise InputError(f"{printable(str(self.path))} is being played by another golf")
        self._lock = lock

    def holds(self, lines: list[str]) -> None:
        """Take it that the file has these lines already, and so leave its date alone."""
        self.is_current, self._has_warned, self._saved_lines = True, False, len(lines)

    def append(self, lines: list[str]) -> None:
        """Save the lines that are new since the last call."""
        if not self.is_current:
            self.rewrite(lines)
        elif len(lines) > self._saved_lines:
            try:
                # Never create the file here: one that was deleted needs all its lines again.
                with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                    file.write(as_bytes(lines[self._saved_lines :]))
                self._saved_lines = len(lines)
            except OSError:
                self.rewrite(lines)

    def rewrite(self, lines: list[str]) -> None:
        try:
            if self.is_own:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            else:
                self._link()
            with replacing(self.path) as file:
                if self._earlier:
                    self._earlier.file.seek(0)
                    shutil.copyfileobj(self._earlier.file, file)
                file.write(as_bytes(lines))
        except OSError as error:
            self.is_current = False
            if not self._has_warned:
                self._warn(
                    f"cannot save the game in {printable(str(self.path))}: {cause(error)}. "
                    "Play goes on, and 'save FILE' writes it elsewhere."
                )
            self._has_warned = True
        else:
            self.holds(lines)

    def _link(self) -> None:
        with suppress(OSError):
            if not (link := _link_to(self.path, False)).exists():
                link.parent.mkdir(parents=True, exist_ok=True)
                replace_file(link, os.fsencode(self.path.resolve()))

    def file_as(self, is_finished: bool) -> None:
        """An undo can make a finished game unfinished again."""
        entry = self.path if self.is_own else _link_to(self.path, not is_finished)
        with suppress(OSError):
            _folder(is_finished).mkdir(exist_ok=True)
            moved = entry.replace(_folder(is_finished) / entry.name)
            if self.is_own:
                self.path = moved

    def close(self) -> None:
        self._lock.release()
        if self.is_own:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def as_bytes(lines: Sequence[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
