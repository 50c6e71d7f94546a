"""The files that a game is saved in after every move: golf's own, and any that the user names."""

import json
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import bookmark, claim, fresh_name, replacing
from golfcli.notation.text import cause
from golfcli.records.writer import COPY_KEY, line_of
from golfcli.words import shown_path

_MOST_BYTES_IN_MEMORY = 1 << 20


def fresh_save() -> Path:
    return folders.saves() / fresh_name(".jsonl")


class EarlierGames:
    """The lines that stand before a game in its file. There can be too many to hold in memory."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115

    def add(self, lines: Sequence[str]) -> None:
        self.file.seek(0, os.SEEK_END)
        self.file.write(as_bytes(lines))


class RecordFile:
    """A file that is kept equal to `earlier` games and then one game's lines."""

    def __init__(self, path: Path, earlier: EarlierGames | None = None) -> None:
        self.path = path
        self.earlier = earlier
        self.is_private = False
        self._line_count = 0
        self._header_start = self._header_size = self._size = 0

    def write(self, lines: Sequence[str], only_grew: bool = False) -> None:
        if not (only_grew and self._appended(lines)):
            self._line_count = 0
            with replacing(self.path, self.is_private) as file:
                if self.earlier:
                    self.earlier.file.seek(0)
                    shutil.copyfileobj(self.earlier.file, file)
                self._header_start, self._header_size = file.tell(), len(lines[0])
                file.write(as_bytes(lines))
                self._size = file.tell()
        self._line_count = len(lines)

    def _appended(self, lines: Sequence[str]) -> bool:
        """Add the new lines, and write the first again in its place for its new time stamp."""
        if not self._line_count or len(lines[0]) != self._header_size:
            return False
        with suppress(OSError), self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) == self._size:
                self._size += file.write(as_bytes(lines[self._line_count :]))
                file.seek(self._header_start)
                file.write(lines[0].encode())
                file.flush()
                return True
        return False


class SaveFile:
    """A game's files, locked against other golfs. It warns rather than fails.

    `path` is the one to tell the user of, and `is_current` says whether any has the whole game.
    """

    def __init__(self, own: Path, copy: RecordFile | None, warn: Callable[[str], None]) -> None:
        self._own, self._copy = RecordFile(own), copy
        self._bookmark = bookmark(copy.path, own) if copy else None
        self.path = copy.path if copy else own
        self.is_current = True
        self._warn = warn
        self._failing: set[Path] = set()
        with ExitStack() as locks:
            for path in dict.fromkeys([self.path, own]):
                if (lock := claim(path)) is None:
                    raise InputError(f"{shown_path(path)} is being played by another golf")
                if path == own:
                    # The lock file is removed, or one would be left behind for every game.
                    locks.callback(_remove, Path(lock.lock_file))
                locks.callback(lock.release)
            self._locks = locks.pop_all()

    def write(self, lines: list[str], only_grew: bool = False) -> None:
        own_lines = with_copy(lines, self._bookmark) if self._bookmark else lines
        self.is_current = False
        for file, its_lines in (self._own, own_lines), (self._copy, lines):
            if file and self._written(file, its_lines, only_grew):
                self.path, self.is_current = file.path, True

    def _written(self, file: RecordFile, lines: list[str], only_grew: bool) -> bool:
        try:
            file.write(lines, only_grew)
        except OSError as error:
            if file.path not in self._failing:
                self._warn(
                    f"cannot save the game in {shown_path(file.path)}: {cause(error)}. "
                    "Play goes on, and 'save FILE' writes it elsewhere."
                )
            self._failing.add(file.path)
            return False
        self._failing.discard(file.path)
        return True

    def close(self) -> None:
        self._locks.close()


def with_copy(lines: list[str], place: dict[str, str]) -> list[str]:
    """The lines for golf's own file, which remembers where the user's is."""
    return [line_of(json.loads(lines[0]) | {COPY_KEY: place}), *lines[1:]]


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def as_bytes(lines: Sequence[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()
