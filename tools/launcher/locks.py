"""Locks that end with their last holder, however it ends."""

import fcntl
from pathlib import Path
from typing import IO


def lock(path: Path, waits: bool = True) -> IO[str]:
    """Held until it is closed, here and in any child that it is passed to.

    Without `waits`, a lock that is taken raises `BlockingIOError`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
    except BlockingIOError:
        file.close()
        raise
    return file
