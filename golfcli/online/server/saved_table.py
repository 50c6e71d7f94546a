"""All that `--resume` needs besides the record. It is kept apart, since records get shared."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from golfcli import folders
from golfcli.bots.names import DEFAULT_TIMEOUT
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import fresh_name, replace_file
from golfcli.identity import file_date
from golfcli.notation.rules import rules_data
from golfcli.notation.text import cause
from golfcli.online.messages import Message
from golfcli.online.server.seats import FormerGuest, TableSeat, new_secret
from golfcli.rulefile.loader import load_data
from golfcli.table.client import DEFAULT_SNAP_TIME
from golfcli.words import shown_path

TABLE_FORMAT = 2


@dataclass
class Settings:
    """What the command line chose. A `port` of None is the usual one, or else any."""

    bind: str = "127.0.0.1"
    port: int | None = None
    url: str | None = None
    cert: str | None = None
    key: str | None = None
    turn_time: float | None = None
    snap_time: float = DEFAULT_SNAP_TIME
    pace: float = 1.0
    timeout: float = DEFAULT_TIMEOUT
    hints: bool = False
    memory: bool = False


@dataclass
class Votes:
    """The seats that have asked for the next hole or game, or for an undo, as of position `at`.
    `undo_to` says where the undo would go."""

    at: str = ""
    ready: list[int] = field(default_factory=list)
    undo: list[int] = field(default_factory=list)
    undo_to: str = ""


@dataclass
class SavedTable:
    """`seed`, `deck` and `record` are as they were asked for. `game` is the id of the game in
    play. Format 1 had the path of its file instead, in `save`."""

    rules: Rules
    seats: list[TableSeat]
    settings: Settings
    seed: int | None = None
    deck: str | None = None
    record: str | None = None
    game: str | None = None
    save: str | None = None
    changed: str = ""
    games_begun: int = 0
    # The host's choice for the rematch.
    next_rules: Rules | None = None
    votes: Votes = field(default_factory=Votes)
    talk: list[Message] = field(default_factory=list)
    former_guests: list[FormerGuest] = field(default_factory=list)
    # By seat, the bots that are to stand in when a game is opened. Its record keeps them then.
    stand_ins: dict[int, str] = field(default_factory=dict)
    play_secret: str = field(default_factory=new_secret)
    watch_secret: str = field(default_factory=new_secret)
    path: Path = field(default_factory=lambda: folders.tables() / fresh_name(".json"))

    @property
    def has_keyboard_seat(self) -> bool:
        return any(seat.is_at_keyboard for seat in self.seats)

    def write(self) -> None:
        self.changed = datetime.now(UTC).isoformat(timespec="microseconds")
        data = {"golf_table": TABLE_FORMAT, **vars(self)}
        del data["path"], data["stand_ins"]
        replace_file(self.path, json.dumps(data, default=_as_data).encode())


def _as_data(value: object) -> object:
    return rules_data(value) if isinstance(value, Rules) else vars(value)


def read_table(path: Path) -> SavedTable:
    try:
        data = json.loads(path.read_bytes())
        if data.pop("golf_table") > TABLE_FORMAT:
            raise InputError("it needs a newer golf")
        # An earlier golf kept these with the seats.
        stand_ins = [seat.pop("stand_in", "") for seat in data["seats"]]
        next_rules = data.pop("next_rules", None)
        return SavedTable(
            load_data(data.pop("rules"), "in its rules"),
            [TableSeat(**each) for each in data.pop("seats")],
            Settings(**data.pop("settings")),
            next_rules=next_rules and load_data(next_rules, "in its next rules"),
            votes=Votes(**data.pop("votes", {})),
            former_guests=[FormerGuest(**each) for each in data.pop("former_guests", [])],
            path=path,
            stand_ins={seat: bot for seat, bot in enumerate(stand_ins) if bot},
            **data,
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError, InputError) as error:
        raise InputError(f"cannot read the table {shown_path(path)}: {cause(error)}") from None


def table_files() -> list[Path]:
    """The table that was changed last comes first, by the stamp in it or else by its name."""

    def last_change(path: Path) -> str:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads(path.read_bytes())["changed"])
        return file_date(path).astimezone(UTC).isoformat()

    return sorted(folders.tables().glob("[!.]*.json"), key=last_change, reverse=True)
