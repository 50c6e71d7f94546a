"""Reading a record, game after game, in flat memory."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from golfcli.errors import InputError
from golfcli.notation.text import open_input, read_lines
from golfcli.records.replay import Replay
from golfcli.words import printable

MAX_RECORD_LINE = 4 * 1024 * 1024


def record_lines(stream: IO[bytes]) -> Iterator[str]:
    return read_lines(stream, MAX_RECORD_LINE, encoding_of=json.detect_encoding)


def file_lines(path: Path) -> Iterator[str]:
    with open_input(path) as file:
        yield from record_lines(file)


def read_games(
    lines: Iterable[str],
    source: str = "record",
    on_start: Callable[[Replay], None] | None = None,
    warn: Callable[[str], None] | None = None,
) -> Iterator[Replay]:
    """Check each game and yield it as it stood at its last line. Damage is named by line.

    `on_start` sees each game before its first deal, and may add observers.
    """
    replay: Replay | None = None
    try:
        for number, line, event in _events(lines, warn):
            if "golf" in event and "event" not in event and replay is not None:
                if not replay.is_finished and warn:
                    warn(f"the game before line {number} is unfinished")
                yield replay
            replay = _take(replay, event, line, number, on_start)
        if replay is None:
            raise InputError("it holds no game")
    except InputError as error:
        raise InputError(f"{printable(source)}: {error}") from None
    yield replay


def _take(
    replay: Replay | None,
    event: dict[str, Any],
    line: str,
    number: int,
    on_start: Callable[[Replay], None] | None,
) -> Replay:
    try:
        if "golf" in event and "event" not in event:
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
    lines: Iterable[str], warn: Callable[[str], None] | None
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    broken: tuple[int, str] | None = None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if broken:
            raise _not_json(broken[0])
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            broken = number, line.strip()
            continue
        if not isinstance(event, dict):
            raise _not_json(number)
        yield number, line, event
    if broken:
        number, line = broken
        if number == 1 or not line.startswith("{") or line.count("{") <= line.count("}"):
            raise _not_json(number)
        if warn:
            warn(f"line {number} is cut off, so the record ends with the line before")


def _not_json(number: int) -> InputError:
    return InputError(f"line {number}: this is not a JSON object, so it is damaged or no record")
