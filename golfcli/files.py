"""Writing files so that a crash or a second golf never costs the user anything."""

import hashlib
import os
import secrets
import time
from pathlib import Path

from filelock import FileLock, Timeout

from golfcli import folders


def replace_file(path: Path, content: bytes) -> None:
    """Write a whole file in one step: it holds the old content or the new, never a part."""
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    draft = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def fresh_name(suffix: str) -> str:
    """A file name that sorts by time and that no other golf will pick."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}{suffix}"


def holds_something(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def identity(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]


def claim(path: Path) -> FileLock | None:
    """Lock a file against other golfs until this one ends. None means that one has it."""
    lock = FileLock(folders.cache() / "locks" / identity(path), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        return None
    except (OSError, NotImplementedError):
        pass  # Playing matters more than locking.
    return lock


def is_free(path: Path) -> bool:
    lock = claim(path)
    if lock is not None:
        lock.release()
    return lock is not None
