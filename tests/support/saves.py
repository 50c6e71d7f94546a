"""Games in golf's own folder."""

import json
import os
from datetime import datetime

from golfcli import folders


def dated(path, day):
    noon = datetime.fromisoformat(f"{day}T12:00").timestamp()
    os.utime(path, (noon, noon))
    return path


def played(golf, *arguments, stdin=None, seed=1, day=None):
    """The file of a new game. Without `stdin`, auto plays its first hole for two people."""
    before = set(folders.saves().glob("*"))
    script = "auto hole\n" * 2 if stdin is None else stdin
    result = golf("play", *arguments, "--seed", seed, stdin=script)
    assert result.status == 0, result.err
    (path,) = set(folders.saves().glob("*")) - before
    if day:
        header, rest = path.read_text().split("\n", 1)
        path.write_text(f"{json.dumps(json.loads(header) | {'date': f'{day}T12:00:00'})}\n{rest}")
    return path


def listed(golf):
    return json.loads(golf("games", "--json").out)


def league(golf, *arguments):
    """Each player's games and wins, in the table's order."""
    result = golf("standings", *arguments, "--json")
    assert result.status == 0, result.err
    return [(row["name"], row["games"], row["wins"]) for row in json.loads(result.out)]
