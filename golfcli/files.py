"""Writing files so that a crash or a second golf never costs the user anything."""

import hashlib
import os
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from golfcli import folders
from golfcli.errors import InputError
from golfcli.words import shown_path

OWNER_ONLY = stat.S_IRUSR | stat.S_IWUSR
# On these systems' usual disks, card.csv and Card.csv are one file.
_IGNORES_CASE = sys.platform in ("darwin", "win32")


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, is_private: bool = False) -> Iterator[IO[bytes]]:
    """Write a whole file in one step: it holds the old content or the new, never a part.

    A file in golf's own folders is always private: only its owner can read it.
    """
    target = Path(os.path.realpath(path))
    with naming(path):
        if not is_ordinary(target):
            with target.open("wb") as file:
                yield file
            return
        if folders.is_own(path):
            folders.make_own(path.parent)
            is_private = True
        draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}")
        try:
            draft.touch(OWNER_ONLY if is_private else 0o666)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists() and not is_private:
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name on an OSError. A failed write has none, or a temporary file's."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def blaming(source: Path | str) -> Iterator[None]:
    """Put a file's name in front of any error about its content."""
    try:
        yield
    except InputError as error:
        if not str(error).removeprefix("cannot read ").startswith(f"{shown_path(source)}:"):
            error.args = (f"{shown_path(source)}: {error}",)
        raise


def fresh_name(suffix: str) -> str:
    """A file name that sorts by time and that no other golf will pick."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}{suffix}"


def is_ordinary(path: Path) -> bool:
    """Whether it is a regular file, or does not exist yet. A device or a pipe is not."""
    return path.is_file() or not path.exists()


def holds_something(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def path_key(path: Path) -> str:
    """A short name for a file's place, by whatever links it is reached."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]


def is_same(one: Path, other: Path) -> bool:
    first, second = os.path.realpath(one), os.path.realpath(other)
    if first == second or first.casefold() != second.casefold():
        return first == second
    try:
        return one.samefile(other)
    except OSError:
        return _IGNORES_CASE


def bookmark(path: Path, holder: Path) -> dict[str, str]:
    """A file's place, for the file `holder` to remember even if both are moved together."""
    place = {"path": os.path.realpath(path)}
    with suppress(ValueError):  # Windows has no relative path to another drive.
        place["relative"] = os.path.relpath(place["path"], os.path.realpath(holder.parent))
    return place


def bookmarked(place: object, holder: Path) -> Path | None:
    """None for anything that is no bookmark. The file may be gone."""
    with suppress(OSError, ValueError):
        if isinstance(place, dict) and isinstance(place.get("path"), str):
            moved = Path(os.path.realpath(holder.parent / str(place.get("relative", ""))))
            return moved if moved.is_file() else Path(place["path"])
    return None


def typed_path(text: str) -> Path:
    """A file named at a prompt, where no shell takes off the quotes or expands the ~."""
    path = Path(os.path.expanduser(text.strip("\"'")))  # noqa: PTH111 - this one never raises
    refuse_dash(path)
    return path


def is_dash(path: Path | None) -> bool:
    """Whether a name stands for stdin or stdout."""
    return str(path) == "-"


def refuse_dash(path: Path) -> None:
    if is_dash(path):
        raise InputError("'-' would mean stdout, but this needs a file. Give a file's name.")


def claim(path: Path) -> FileLock | None:
    """Lock a file against other golfs until it is released. None means that one has it."""
    place = Path(os.path.realpath(path).casefold()) if _IGNORES_CASE else path
    lock = FileLock(folders.locks() / path_key(place), timeout=0, mode=OWNER_ONLY)
    try:
        folders.make_own(folders.locks())
        # A device such as /dev/null has nothing to lose, and is for everybody.
        if is_ordinary(path):
            lock.acquire()
    except Timeout:
        return None
    except (OSError, NotImplementedError):
        pass  # Playing matters more than locking.
    return lock


@contextmanager
def locked(path: Path) -> Iterator[None]:
    lock = claim(path)
    if lock is None:
        raise InputError(f"{shown_path(path)} is open in another golf")
    try:
        yield
    finally:
        lock.release()


def is_free(path: Path) -> bool:
    lock = claim(path)
    if lock is not None:
        lock.release()
    return lock is not None
