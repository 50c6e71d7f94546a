"""Dates as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from golfcli.errors import InputError
from golfcli.identity import YEARS
from golfcli.words import quoted

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:,? \d{4}|-\d\d(?:\d\d)?)"
_DATE = re.compile(
    rf"(?<![\w/.-])(\d{{4}}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d\d(?:\d\d)?|\d\d?/\d\d?"
    rf"|{_DAY}(?:\.? | of |-){_MONTH}\b\.?{_YEAR}?|{_MONTH}\.? {_DAY}{_YEAR}?)"
    r"(?:(?:T|,? )(\d\d?):(\d\d)(?::(\d\d))?( ?[ap]m)?|(?![\w/]))",
    re.IGNORECASE,
)
_DAY_FIRST = "%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%d %m %Y", "%d %m %y"
_MONTH_FIRST = *_DAY_FIRST[:-2], "%m %d %Y", "%m %d %y"


def date_in(text: str) -> str:
    """The first date in some text, with any time after it. It may lack its year."""
    found = _DATE.search(text)
    return found[0] if found else ""


def day_in(text: str) -> str:
    """Without the time, if the date is one that can be read."""
    found = _DATE.search(text)
    return found[1] if found else text


def spelled_out(text: str) -> str:
    """A date from a column of dates as text. A spreadsheet may store it as a count of days."""
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):
        return f"{datetime(1899, 12, 30) + timedelta(float(text)):%Y-%m-%d %H:%M}"
    return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)


def readings(texts: Sequence[str]) -> list[list[datetime]]:
    """The ways to read dates that one person wrote. There are two if the day and the month can
    be swapped in all of them, and none if one has no year or does not exist."""
    found: list[list[datetime]] = []
    for formats in _DAY_FIRST, _MONTH_FIRST:
        dates = [each for text in texts if (each := _read(text, formats))]
        if len(dates) == len(texts) and dates not in found:
            found.append(dates)
    return found


@lru_cache(maxsize=4096)
def _read(text: str, formats: tuple[str, ...]) -> datetime | None:
    found = _DATE.search(text)
    if found is None:
        return None
    day, _, separator, hour, minute, second, half = found.groups()
    parts = [part[:3] if part.isalpha() else part for part in re.findall(r"\d+|[A-Za-z]{3,}", day)]
    # Nobody who writes dots puts the month first.
    for each in _DAY_FIRST if separator == "." else formats:
        with suppress(ValueError):
            hours = int(hour) % 12 + 12 * ("p" in half.lower()) if half else int(hour or 0)
            clock = time(hours, int(minute or 0), int(second or 0))
            if (read := datetime.strptime(" ".join(parts), each)).year in YEARS:
                return datetime.combine(read, clock)
    return None


def typed_date(text: str, asker: str, time_of_day: time = time.min) -> datetime:
    """`asker` is the option or command that wants it. It gets `time_of_day` if it has none."""
    text = text.strip()
    if (days_ago := {"today": 0, "yesterday": 1}.get(text.lower())) is not None:
        return datetime.combine(date.today() - timedelta(days_ago), time_of_day)
    dates = [each for (each,) in readings([text])] if date_in(text) == text else []
    if len(dates) > 1:
        raise InputError(
            f"{quoted(text)} could be {dates[0]:%Y-%m-%d} or {dates[1]:%Y-%m-%d}. Give {asker} "
            "one of those."
        )
    if not dates:
        raise InputError(f"{asker} takes a date as in 2026-01-31, not {quoted(text)}")
    return dates[0] if ":" in text else datetime.combine(dates[0], time_of_day)
