"""Facts worked out from files, kept for as long as a file's content stays the same."""

import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from golfcli import __version__, folders
from golfcli.errors import InputError
from golfcli.files import replace_file
from golfcli.notation.text import cause, open_input
from golfcli.progress import Reporter
from golfcli.words import counted, shown_path

# Raise this with any change to what is kept.
_VERSION = 4


class CachedWork(NamedTuple):
    """`work` gives plain data for a file. `is_current` may reject what was kept for one.

    Progress is shown, under `title`, from `many` files on.
    """

    name: str
    title: str
    work: Callable[[Path], Any]
    many: int = 50
    is_current: Callable[[Any], bool] = lambda facts: True


def cached_facts(
    job: CachedWork, paths: Sequence[Path], reporter: Reporter
) -> tuple[dict[Path, Any], dict[Path, InputError]]:
    """The facts of each sound file, and what is wrong with each other one."""
    if not paths:
        return {}, {}
    cache_file = folders.cache() / "games" / f"{job.name}-{__version__}-{_VERSION}"
    kept = _read(cache_file)
    facts: dict[Path, Any] = {}
    errors: dict[Path, InputError] = {}
    due: dict[Path, str] = {}
    for path in paths:
        try:
            digest = _digest(path)
        except InputError as error:
            errors[path] = error
            continue
        kept_digest, kept_facts = kept.get(str(path.absolute()), ("", None))
        if kept_digest == digest and job.is_current(kept_facts):
            facts[path] = kept_facts
        else:
            due[path] = digest
    shown = reporter if len(due) >= job.many else Reporter()
    try:
        with shown.progress(f"{job.title} {counted(len(due), 'file')}", len(due)) as show:
            for done, (path, digest) in enumerate(due.items(), 1):
                try:
                    facts[path] = job.work(path)
                    kept[str(path.absolute())] = digest, facts[path]
                except InputError as error:
                    errors[path] = error
                show(done)
    finally:
        # Also after Ctrl-C, so that the next run goes on from there.
        if due.keys() & facts.keys():
            _write(cache_file, kept, shown)
    return facts, errors


def _digest(path: Path) -> str:
    """With the file's time, which dates a game that has no date of its own."""
    with open_input(path) as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()} {int(path.stat().st_mtime)}"


def _read(cache_file: Path) -> dict[str, Any]:
    """zlib's checksum catches damage."""
    with suppress(OSError, zlib.error, ValueError):
        return dict(json.loads(zlib.decompress(cache_file.read_bytes())))
    return {}


def _write(cache_file: Path, kept: dict[str, Any], reporter: Reporter) -> None:
    present = {name: entry for name, entry in kept.items() if Path(name).exists()}
    try:
        replace_file(cache_file, zlib.compress(json.dumps(present).encode()))
    except OSError as error:
        folder = shown_path(cache_file.parent)
        reporter.warn(f"cannot keep this work for next time in {folder}: {cause(error)}")
