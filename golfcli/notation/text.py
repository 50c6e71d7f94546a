"""Bytes to lines of text, however a person's editor or spreadsheet saved them."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from golfcli.errors import InputError
from golfcli.words import shown_path

MAX_LINE = 64 * 1024
_CHUNK = 32 * 1024
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BEYOND_ASCII = re.compile(b"[\x00\x80-\xff]")


def _detected(sample: bytes) -> str:
    from chardet import detect

    return detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def read_lines(
    stream: IO[bytes],
    max_line: int = MAX_LINE,
    before_waiting: Callable[[], object] = lambda: None,
    encoding_of: Callable[[bytes], str] = _detected,
    refuses_binary: bool = True,
) -> Iterator[str]:
    """Yield lines as they arrive, in flat memory. `before_waiting` runs before each read."""
    read = getattr(stream, "read1", stream.read)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder: codecs.IncrementalDecoder | None = None
    unfinished, count = "", 0
    while chunk := read(_CHUNK):
        # A pipe cannot be read twice, so the encoding is chosen at the first bytes beyond ASCII.
        if decoder is None and _BEYOND_ASCII.search(chunk):
            chunk += b"" if chunk.rstrip(b"\0").endswith(b"\n") else stream.readline(_CHUNK)
            # Half a character at its end would make the sample look like another encoding.
            sample = chunk[: chunk.rfind(b"\r") + 1 or None] if b"\n" not in chunk else chunk
            decoder = codecs.getincrementaldecoder(encoding_of(sample))("replace")
        text = newlines.decode(decoder.decode(chunk) if decoder else chunk.decode())
        if refuses_binary and _BINARY.search(text):
            raise InputError(
                "this is binary data, not text. Save it as text or CSV, or give the name of an "
                ".xlsx file."
            )
        lines = (unfinished + text).split("\n")
        if len(lines[0]) > max_line:
            raise InputError(f"line {count + 1} is longer than {max_line // 1024} KB")
        unfinished = lines.pop()
        count += len(lines)
        yield from lines
        before_waiting()
    if unfinished:
        yield unfinished.rstrip("\x1a")


def open_input(path: Path | str) -> io.BufferedReader:
    try:
        return open(path, "rb")  # noqa: PTH123 - a str keeps the name as it was typed
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown_path(path)}: {cause(error)}") from None


def cause(error: Exception) -> str:
    """An operating-system error without its number."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
