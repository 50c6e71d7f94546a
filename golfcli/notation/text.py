"""Bytes to lines of text, however a person's editor or spreadsheet saved them."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from golfcli.errors import InputError
from golfcli.words import printable

MAX_LINE = 64 * 1024
_CHUNK = 32 * 1024
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("golf-cp1252", _as_windows_text)


def _decoder(head: bytes) -> codecs.IncrementalDecoder:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return codecs.getincrementaldecoder(encoding)("replace")
    even, odd = head[0:200:2].count(0), head[1:200:2].count(0)
    if max(even, odd) > len(head[:200]) / 4 and min(even, odd) == 0:
        return codecs.getincrementaldecoder("utf-16-le" if odd else "utf-16-be")("replace")
    return codecs.getincrementaldecoder("utf-8-sig")("golf-cp1252")


def read_lines(
    stream: IO[bytes], max_line: int = MAX_LINE, before_waiting: Callable[[], object] | None = None
) -> Iterator[str]:
    """Yield lines as they arrive, in flat memory. `before_waiting` runs before each read."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(_CHUNK)
    while 0 < len(chunk) < 4 and not chunk.endswith(b"\n") and (more := read(_CHUNK)):
        chunk += more
    decoder = io.IncrementalNewlineDecoder(_decoder(chunk), translate=True)
    unfinished, count = "", 0
    while True:
        text = decoder.decode(chunk, final=not chunk)
        if _BINARY.search(text):
            raise InputError("this is binary data, not text. Save it as plain text or CSV.")
        lines = (unfinished + text).split("\n")
        if len(lines[0]) > max_line:
            raise InputError(f"line {count + 1} is longer than {max_line // 1024} KB")
        unfinished = lines.pop()
        count += len(lines)
        yield from lines
        if not chunk:
            break
        if before_waiting:
            before_waiting()
        chunk = read(_CHUNK)
    if unfinished:
        yield unfinished.rstrip("\x1a")


def open_input(path: Path | str) -> IO[bytes]:
    try:
        return open(path, "rb")  # noqa: PTH123 - a str keeps the name as it was typed
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {printable(str(path))}: {cause(error)}") from None


def cause(error: Exception) -> str:
    """An operating-system error without its number."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
