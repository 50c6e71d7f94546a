"""Where golf keeps a user's files, and where it finds its own."""

import os
import stat
from contextlib import suppress
from pathlib import Path, PureWindowsPath


def _home(kind: str) -> Path:
    if home := os.environ.get("GOLF_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("golf", appauthor=False))


def data() -> Path:
    return _home("data")


def user_rules() -> Path:
    return _home("config") / "rules"


def saves() -> Path:
    return data() / "saves"


def sheets() -> Path:
    return data() / "sheets"


def answers() -> Path:
    return data() / "answers"


def tables() -> Path:
    return data() / "tables"


def seats() -> Path:
    return data() / "seats"


def drills() -> Path:
    return data() / "drills"


def history_file() -> Path:
    return data() / "history"


def locks() -> Path:
    return data() / "locks"


def cache() -> Path:
    return _home("cache") / "cache"


def _own() -> list[Path]:
    """$GOLF_HOME itself is not among them, since it may hold the user's other files too."""
    data_folders = saves(), sheets(), answers(), tables(), seats(), drills(), locks()
    return [user_rules(), *data_folders, cache()]


def is_own(path: Path) -> bool:
    return any(map(path.absolute().is_relative_to, map(Path.absolute, _own())))


def make_own(folder: Path) -> None:
    """Make a folder that only its owner can read, and fix any that an earlier release left
    readable."""
    for each in *reversed(folder.parents), folder:
        if not each.is_dir():
            each.mkdir(stat.S_IRWXU, exist_ok=True)
    close_to_others()


def close_to_others() -> None:
    for path in *_own(), history_file():
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
                path.chmod(mode & stat.S_IRWXU)


def followed(path: Path) -> Path:
    """Where a file is now, if it was inside golf's folder before that was moved."""
    # The path may have been written on another kind of system.
    parts = PureWindowsPath(path).parts
    places = [path, *(data().joinpath(*parts[start:]) for start in range(1, len(parts)))]
    return next(filter(os.path.isfile, places), path)


def bundled(name: str) -> Path:
    """A folder that ships with golf: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "data" / name
    return installed if installed.is_dir() else package.parent / name
