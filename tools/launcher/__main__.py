"""Sets up, starts the compiler, and waits for it if the command needs speed.

Usage: python -m tools.launcher FOLDER FINGERPRINT [golf's arguments]
"""

import os
import re
import sys
import time
from pathlib import Path

from tools.launcher.build import toolchain
from tools.launcher.environment import Environment
from tools.launcher.locks import lock

# What plays or reviews many holes. `--version` waits too, so that its answer is final.
_NEEDS_SPEED = re.compile(r"(simulate|train|stats|drill|--version|rules compare)( |$)")


def needs_speed(arguments: list[str]) -> bool:
    asks_for_help = "-h" in arguments or "--help" in arguments
    return not asks_for_help and _NEEDS_SPEED.match(" ".join(arguments)) is not None


def start_compiler(environment: Environment) -> bool:
    """False if one is running already, perhaps on older sources."""
    build = environment.build
    try:
        with lock(environment.compile_lock, waits=False) as held:
            if not (build.compiled.exists() or build.has_failed):
                build.start_compiling(environment.python, held)
    except BlockingIOError:
        return False
    return True


def is_compiling(environment: Environment) -> bool:
    try:
        lock(environment.compile_lock, waits=False).close()
    except BlockingIOError:
        return True
    return False


def wait_for_compiler(environment: Environment) -> None:
    line = "golf: compiling the engine, which takes a few minutes..."
    is_terminal, start = sys.stdout.isatty(), time.monotonic()
    print(line, end="" if is_terminal else "\n", flush=True)

    def tick() -> None:
        if is_terminal:
            print(f"\r{line} {time.monotonic() - start:.0f} s", end="", flush=True)
        time.sleep(0.2)

    try:
        while not start_compiler(environment):
            tick()
        while not environment.build.compiled.exists() and is_compiling(environment):
            tick()
    finally:
        if is_terminal:
            print(f"\r{'':{len(line) + 8}}\r", end="", flush=True)


def obstacle(environment: Environment) -> str:
    compiler, header = toolchain()
    if not compiler:
        return "there is no C compiler. Once there is, golf will use it"
    if not header:
        return "Python.h is missing (on Debian, python3-dev). Once it is there, golf will compile"
    return failure(environment) if environment.build.has_failed else ""


def failure(environment: Environment) -> str:
    return f"compiling failed: see {environment.build.log}. GOLF_COMPILE=1 tries again"


def main(environment: Environment, arguments: list[str]) -> None:
    environment.prepare()
    build, wanted = environment.build, os.environ.get("GOLF_COMPILE")
    if build.compiled.exists() or wanted == "0":
        return
    if wanted == "1":
        build.forget_failure()
    waits = wanted == "1" or needs_speed(arguments)
    cause = obstacle(environment)
    if waits and not cause:
        wait_for_compiler(environment)
        environment.prepare()
        cause = "" if build.compiled.exists() else failure(environment)
    elif not cause and start_compiler(environment):
        print("golf: compiling the engine in the background.")
    # A cause is told once, and after that only to commands that suffer from it.
    told = build.folder / "told"
    if cause and (waits or not told.exists() or told.read_text() != cause):
        told.write_text(cause)
        print(f"golf: running interpreted, which is far slower, because {cause}.")


if __name__ == "__main__":
    try:
        main(Environment(Path(sys.argv[1]), sys.argv[2]), sys.argv[3:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"golf: setting up failed: {error}")
