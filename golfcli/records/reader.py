"""Reading a record, game after game, in flat memory."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from golfcli.errors import InputError
from golfcli.files import blaming
from golfcli.notation.text import open_input, read_lines
from golfcli.records.replay import Replay
from golfcli.words import printable

MAX_RECORD_LINE = 4 * 1024 * 1024


def record_lines(stream: IO[bytes]) -> Iterator[str]:
    """Binary damage is let through, to be named by its line."""
    return read_lines(
        stream, MAX_RECORD_LINE, encoding_of=json.detect_encoding, refuses_binary=False
    )


def file_lines(path: Path) -> Iterator[str]:
    with open_input(path) as file:
        yield from record_lines(file)


def read_games(
    lines: Iterable[str],
    source: str = "record",
    on_start: Callable[[Replay], None] | None = None,
    warn: Callable[[str], None] | None = None,
    first_line: int = 1,
) -> Iterator[Replay]:
    """Check each game and yield it as it stood at its last line. Damage is named by line.

    `on_start` sees each game before its first deal, and may add observers.
    """
    replay: Replay | None = None

    def warn_by_name(problem: str) -> None:
        if warn:
            warn(f"{printable(source)}: {problem}")

    with blaming(source):
        for number, line, event in _events(enumerate(lines, first_line), warn_by_name):
            if _is_header(event) and replay is not None:
                if not replay.is_finished:
                    warn_by_name(f"the game before line {number} is unfinished")
                yield replay
            replay = _take(replay, event, line, number, on_start)
        if replay is None:
            raise InputError("it holds no game")
    yield replay


def last_game(
    path: Path,
    warn: Callable[[str], None] | None = None,
    pass_over: Callable[[list[str]], object] = lambda lines: None,
) -> Replay:
    """A file's last game. The lines of each earlier one go to `pass_over` unchecked."""
    lines: list[str] = []
    first_line, has_begun = 1, False
    with open_input(path) as file, blaming(path):
        for number, line in enumerate(record_lines(file), 1):
            if _starts_a_game(line):
                if has_begun:
                    pass_over(lines)
                    lines, first_line = [], number
                has_begun = True
            lines.append(line)
            if not has_begun and line.strip():
                break
    return next(read_games(lines, str(path), warn=warn, first_line=first_line))


def game_lines(path: Path, positions: Collection[int], are_wanted: bool = True) -> Iterator[str]:
    """The lines of a file's games at these positions, from 0, or else of all the others."""
    position = -1
    for line in file_lines(path):
        position += _starts_a_game(line)
        if (position in positions) == are_wanted:
            yield line


def _starts_a_game(line: str) -> bool:
    return '"golf"' in line and _is_header(_parsed(line))


def _parsed(line: str) -> object:
    """None for a line that is not JSON."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_header(event: object) -> bool:
    return isinstance(event, dict) and "golf" in event and "event" not in event


def _take(
    replay: Replay | None,
    event: dict[str, Any],
    line: str,
    number: int,
    on_start: Callable[[Replay], None] | None,
) -> Replay:
    try:
        if _is_header(event):
            replay = Replay(event, line)
            if on_start:
                on_start(replay)
        elif replay is None:
            raise InputError('a golf record starts with {"golf": 1, ...}')
        else:
            replay.apply(event, line)
    except (InputError, RecursionError) as error:
        raise InputError(f"line {number}: {error}") from None
    return replay


def _events(
    lines: Iterable[tuple[int, str]], warn: Callable[[str], None]
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """A crash can cut the last line short, and a power cut can leave NUL bytes for the rest."""
    damaged_line, is_first, has_nuls = 0, True, False
    for number, raw in lines:
        if not raw.strip():
            continue
        if damaged_line:
            raise _not_json(damaged_line)
        line = raw.rstrip("\0")
        event, has_nuls = _parsed(line), line != raw
        if isinstance(event, dict):
            yield number, line, event
        elif is_first or not _is_cut_off(line.strip()):
            raise _not_json(number)
        if has_nuls or event is None:
            damaged_line = number
        is_first = False
    if damaged_line:
        how = " by NUL bytes, as after a power cut" * has_nuls
        warn(f"line {damaged_line} is cut off{how}, so the record ends with the last whole move")


def _is_cut_off(line: str) -> bool:
    return not line or (line.startswith("{") and line.count("{") > line.count("}"))


def _not_json(number: int) -> InputError:
    return InputError(f"line {number}: this is not a JSON object, so it is damaged or no record")
