"""Putting together two sets of changes to one sheet, such as golf's and a spreadsheet's."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.sheet.json_format import sheet_data, sheet_from
from golfcli.sheet.model import Sheet
from golfcli.sheet.names import pair_up
from golfcli.sheet.terms import GAME_TERMS, LABELS
from golfcli.words import name_key, printable

_PLAYERS_TERMS = [key for key in LABELS if key not in GAME_TERMS]
# A player is known by their seat in the base sheet, or if they are new by their name.
_Who = int | str


class _Field(NamedTuple):
    key: str
    who: _Who | None = None
    hole: int = 0


class MergeConflict(NamedTuple):
    """Something that both sides changed, in words."""

    what: str
    ours: str
    theirs: str


def merged(
    base: Sheet, ours: Sheet, theirs: Sheet, prefers_theirs: Callable[[MergeConflict], bool]
) -> Sheet:
    """`ours`, with each change that leads from `base` to `theirs`."""
    old, fields, new = (_fields(each, base) for each in (base, ours, theirs))
    names = {field.who: name for field, name in (old | new | fields).items() if field.key == "name"}
    for field in old | new:
        own, other = fields.get(field), new.get(field)
        if other in (old.get(field), own):
            continue
        if own == old.get(field) or prefers_theirs(_conflict(field, own, other, names)):
            fields[field] = other
    is_reseated = _people(ours, base) != _people(base, base)
    order = dict.fromkeys([*_people(ours if is_reseated else theirs, base), *names])
    return _sheet(ours, fields, [who for who in order if fields.get(_Field("name", who))])


def _people(sheet: Sheet, base: Sheet) -> list[_Who | None]:
    seats = pair_up(base.names, sheet.names)
    return [seats.get(seat, name_key(name)) for seat, name in enumerate(sheet.names)]


def _fields(sheet: Sheet, base: Sheet) -> dict[_Field, Any]:
    data, people = sheet_data(sheet), _people(sheet, base)
    fields = {_Field("date"): data["date"]}
    fields |= {_Field(key): data.get(key, [None])[0] for key in GAME_TERMS}
    for seat, who in enumerate(people):
        fields[_Field("name", who)] = sheet.names[seat]
        fields |= {_Field(key, who): data[key][seat] for key in _PLAYERS_TERMS if key in data}
    for number, hole in enumerate(data["holes"], 1):
        closer = hole["closer"]
        fields[_Field("closer", None, number)] = (
            people[closer] if isinstance(closer, int) else closer
        )
        for who, text in zip(people, hole["entries"], strict=True):
            fields[_Field("entry", who, number)] = text
    return fields


def _sheet(ours: Sheet, fields: dict[_Field, Any], people: list[_Who | None]) -> Sheet:
    def row(key: str, hole: int = 0) -> list[Any]:
        return [fields.get(_Field(key, who, hole)) for who in people]

    closers: dict[Any, Any] = {"nobody": "nobody"} | {who: at for at, who in enumerate(people)}
    last = max(field.hole for field, value in fields.items() if value is not None)
    holes = [
        {
            "entries": row("entry", hole),
            "closer": closers.get(fields.get(_Field("closer", None, hole))),
        }
        for hole in range(1, last + 1)
    ]
    data = sheet_data(ours) | {key: row(key) for key in _PLAYERS_TERMS}
    data |= {"date": fields[_Field("date")]} | {key: [fields[_Field(key)]] for key in GAME_TERMS}
    return sheet_from(data | {"players": row("name"), "holes": holes}, Path())


def _conflict(
    field: _Field, ours: Any, theirs: Any, names: dict[_Who | None, str]
) -> MergeConflict:
    def shown(value: Any) -> str:
        value = names.get(value, value) if field.key == "closer" else value
        return "blank" if value is None else printable(str(value))

    whose = f"{printable(names[field.who])}'s" if field.who in names else "the"
    where = f" in hole {field.hole}" * bool(field.hole)
    what = f"'{LABELS[field.key]}'" if field.key in LABELS else field.key
    return MergeConflict(f"{whose} {what}{where}", shown(ours), shown(theirs))
