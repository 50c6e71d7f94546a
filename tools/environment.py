"""Installs this checkout in the environment that `./golf` runs.

Usage: environment.py FOLDER FINGERPRINT
"""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path) -> None:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        sys.exit(f"{result.stdout}{result.stderr}golf: setting up failed; the cause is above.")


def install(folder: Path, fingerprint: str) -> None:
    stamp, place, python = folder / "installed", folder / "place", folder / "bin" / "python"
    if python.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return  # Another golf did it while this one waited.
    # An environment does not survive a move, or the loss of its Python.
    is_new = not (python.exists() and place.exists() and place.read_text() == str(folder))
    doing = "setting up" if is_new else "the sources changed; rebuilding"
    print(f"golf: {doing} and compiling the engine, which takes a few minutes...", flush=True)
    if is_new:
        run(sys.executable, "-m", "venv", "--clear", folder)
        place.write_text(str(folder))
    stamp.unlink(missing_ok=True)
    run(python, "-m", "pip", "install", "--disable-pip-version-check", ROOT)
    stamp.write_text(fingerprint)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        install(folder, sys.argv[2])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
