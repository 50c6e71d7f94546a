"""Bringing in the games that release 1.0.0 knew only through a `.link` to a user's file."""

import os
from pathlib import Path

from golfcli import folders
from golfcli.errors import InputError
from golfcli.files import bookmark, replace_file
from golfcli.notation.text import cause
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines, read_games
from golfcli.records.saves import as_bytes, fresh_save, with_copy
from golfcli.records.writer import identified, line_of
from golfcli.words import shown_path


def replace_links(reporter: Reporter) -> None:
    """Each game gets a save of its own. The user's file is not touched, and a link waits for as
    long as its file is away."""
    for link in folders.saves().rglob("*.link"):
        try:
            record = folders.followed(Path(os.fsdecode(link.read_bytes())))
            if record.is_file() and record.stat().st_size:
                _bring_in(record)
                link.unlink(missing_ok=True)
        except (InputError, OSError, ValueError) as error:
            reporter.warn(f"the games behind {shown_path(link)} are left out: {cause(error)}")


def _bring_in(record: Path) -> None:
    # All are checked before any is written, since a failure is tried again the next time.
    count = sum(1 for _ in read_games(file_lines(record), str(record)))
    for number, game in enumerate(read_games(file_lines(record), str(record)), 1):
        own, lines = fresh_save(), game.whole_lines()
        lines[0] = line_of(identified(game.header, game.identity(record)))
        if number == count:
            lines = with_copy(lines, bookmark(record, own))
        replace_file(own, as_bytes(lines))
