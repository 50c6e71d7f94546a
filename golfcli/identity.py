"""What makes a game the same game in every file that holds it: its id, date and last change."""

import json
import re
import secrets
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

IDENTITY_KEYS = ("id", "date", "changed")
YEARS = range(1971, 3000)


class Identity(NamedTuple):
    """`date` is what the clock on the wall said when the game began, so it has no time zone.
    `changed` is None until a release that writes it has changed the game."""

    id: str
    date: datetime
    changed: datetime | None = None

    @property
    def last_change(self) -> datetime:
        """Not the file's time, which a copy of the file would not keep."""
        return self.changed or self.date.astimezone(UTC)

    @property
    def stamp(self) -> datetime:
        """For comparing the files of one game, where one without a stamp is the oldest."""
        return self.changed or datetime.min.replace(tzinfo=UTC)

    def touched(self) -> "Identity":
        """Changed now, and later than before even if another computer's clock was ahead."""
        now = datetime.now(UTC)
        return self._replace(changed=max(now, (self.changed or now) + timedelta(microseconds=1)))

    def as_data(self) -> dict[str, str]:
        data = {"id": self.id, "date": self.date.isoformat(timespec="seconds")}
        if self.changed:
            data["changed"] = self.changed.isoformat(timespec="microseconds")
        return data


def new_identity() -> Identity:
    # The id begins with the time, to put games of the same second in order.
    digits = f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"
    return Identity(str(uuid.UUID(digits)), datetime.now().replace(microsecond=0)).touched()


def content_id(content: object) -> str:
    """The id of a game whose file gives it none. Files keep it, so it must never change."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(content, sort_keys=True)))


def read_identity(data: Mapping[str, Any], content: object, path: Path) -> Identity:
    """What a file's `data` says. If it has no id, the game is known by its `content`."""
    written, date, changed = data.get("id"), _time(data.get("date")), _time(data.get("changed"))
    return Identity(
        written if written and isinstance(written, str) else content_id(content),
        date.replace(tzinfo=None, microsecond=0) if date else file_date(path),
        changed and changed.astimezone(UTC),
    )


def _time(text: object) -> datetime | None:
    """Another program may have used the key for something else, as the formats allow."""
    with suppress(ValueError):
        if (found := datetime.fromisoformat(str(text))).year in YEARS:
            return found
    return None


def file_date(path: Path) -> datetime:
    """The time in the name that golf gave a file, or else the file's own."""
    named = re.match(r"(\d{8})-(\d{6})-[0-9a-f]{6}", path.name)
    date = _time(f"{named[1]}T{named[2]}") if named else None
    return date or datetime.fromtimestamp(max(int(path.stat().st_mtime), 86_400))
