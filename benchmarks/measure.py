"""Running the installed `golf` and measuring it. Unix only."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

GOLF = str(Path(sys.executable).with_name("golf"))


class Measurement(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def measure(
    *command: object, stdin: IO[bytes] | None = None, keep: bool = True, exit_code: int = 0
) -> Measurement:
    """Time a command. The memory is the peak of its largest process.

    A child's peak starts at its parent's size, so a long output should not be kept.
    """
    start = time.perf_counter()
    # Its notes would otherwise come between the rows of a table.
    with tempfile.TemporaryFile("w+") as notes:
        words = [str(each) for each in command]
        process = subprocess.Popen(words, stdin=stdin, stdout=subprocess.PIPE, stderr=notes)
        assert process.stdout is not None
        output = b"".join(line for line in process.stdout if keep)
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) != exit_code:
            notes.seek(0)
            sys.exit(f"{notes.read()}failed: {command}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Measurement(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, output
    )


def fastest(*command: object, runs: int = 3) -> Measurement:
    return min(measure(*command) for _ in range(runs))


def built_ins() -> list[str]:
    listings: list[dict[str, Any]] = json.loads(measure(GOLF, "rules", "--json").output)
    return [each["name"] for each in listings if each["built_in"]]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def run_parts(*parts: Callable[[], None]) -> None:
    """Run the parts named on the command line, or all, with nothing learned or saved before."""
    by_name = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"no such part: {', '.join(sorted(unknown))}. Choose from {', '.join(by_name)}.")
    print(measure(GOLF, "--version").output.decode().strip())
    with tempfile.TemporaryDirectory() as home:
        os.environ["GOLF_HOME"] = home
        for name in sys.argv[1:] or by_name:
            by_name[name]()
