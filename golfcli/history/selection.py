"""Which games a report covers, and how the names in them are spelled."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from golfcli.errors import InputError
from golfcli.library.index import SavedGame
from golfcli.notation.dates import typed_date
from golfcli.rulefile.loader import load
from golfcli.words import name_key


class Selection:
    """`--since`, `--until` and `--rules`. Both days are included."""

    def __init__(self, since: str | None, until: str | None, rules: str | None) -> None:
        self._since = date.min if since is None else typed_date(since, "--since").date()
        self._until = date.max if until is None else typed_date(until, "--until").date()
        if self._since > self._until:
            raise InputError(f"--since {self._since} is after --until {self._until}")
        self.is_narrow = any(each is not None for each in (since, until, rules))
        # The names that its rules may go by, if it has any, and why they could not be loaded.
        self._names = set() if rules is None else {rules.casefold()}
        self._unknown: InputError | None = None
        try:
            self._names |= set() if rules is None else {load(rules).name.casefold()}
        except InputError as error:
            self._unknown = error

    def covers(self, rules_name: str) -> bool:
        return not self._names or rules_name.casefold() in self._names

    def under_its_rules(self, games: Iterable[SavedGame]) -> list[SavedGame]:
        chosen = [game for game in games if self.covers(game.result.rules)]
        # A rule file may be long gone, so this matters only if no game has the name either.
        if self._unknown and not chosen:
            raise self._unknown
        return chosen

    def in_its_days(self, games: Iterable[SavedGame]) -> list[SavedGame]:
        """The oldest first."""
        chosen = (each for each in games if self._since <= each.identity.date.date() <= self._until)
        return sorted(chosen, key=lambda game: (game.identity.date, game.identity.id))


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """By key, the spelling that a name has most often, or else last."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name in reversed(list(names)):
        counts[name_key(name)][name] += 1
    return {key: each.most_common(1)[0][0] for key, each in counts.items()}
