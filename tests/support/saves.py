"""Games in the saves folder."""

import os
from datetime import datetime

from golfcli.records.saves import all_saves


def dated(path, day):
    noon = datetime.fromisoformat(f"{day}T12:00").timestamp()
    os.utime(path, (noon, noon))
    return path


def played(golf, *arguments, stdin=None, seed=1, day=None):
    """The file of a new game. Without `stdin`, auto plays its first hole for two people."""
    before = {save.path for save in all_saves()}
    script = "auto hole\n" * 2 if stdin is None else stdin
    result = golf("play", *arguments, "--seed", seed, stdin=script)
    assert result.status == 0, result.err
    (path,) = {save.path for save in all_saves()} - before
    return dated(path, day) if day else path
