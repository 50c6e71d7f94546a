"""Where golf keeps a user's files, and where it finds its own."""

import os
from pathlib import Path


def _home(kind: str) -> Path:
    if home := os.environ.get("GOLF_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("golf", appauthor=False))


def user_rules() -> Path:
    return _home("config") / "rules"


def saves() -> Path:
    return _home("data") / "saves"


def sheets() -> Path:
    return _home("data") / "sheets"


def tables() -> Path:
    return _home("data") / "tables"


def seats() -> Path:
    return _home("data") / "seats"


def history_file() -> Path:
    return _home("data") / "history"


def locks() -> Path:
    return _home("data") / "locks"


def cache() -> Path:
    return _home("cache") / "cache"


def bundled(name: str) -> Path:
    """A folder that ships with golf: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "data" / name
    return installed if installed.is_dir() else package.parent / name
