"""The secrets of the seats that were taken from here, so that `golf join` can return to them."""

import hashlib
import json
from contextlib import suppress

from golfcli import folders
from golfcli.files import replace_file
from golfcli.words import name_key


class SeatLinks:
    """Those of one table. Each has a file, so that two guests at one computer do not collide."""

    def __init__(self, table_secret: str) -> None:
        self._folder = folders.seats() / _digest(table_secret)

    def by_name(self) -> dict[str, str]:
        found = {}
        for path in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError, LookupError, TypeError):
                seat = json.loads(path.read_bytes())
                found[str(seat["name"])] = str(seat["secret"])
        return found

    def secret_of(self, name: str) -> str | None:
        folded = {name_key(each): secret for each, secret in self.by_name().items()}
        return folded.get(name_key(name))

    def keep(self, name: str, secret: str) -> None:
        """If it cannot be written, the guest still has the link that was printed."""
        content = json.dumps({"name": name, "secret": secret}).encode()
        with suppress(OSError):
            replace_file(self._folder / f"{_digest(name_key(name))}.json", content)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
