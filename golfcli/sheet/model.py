"""What a sheet says: its players, and what was entered. Each change makes a new sheet."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from golfcli.engine.rules import MAX_PLAYERS, Rules
from golfcli.engine.seating import check_player_count
from golfcli.engine.settlement import NO_SWEEP
from golfcli.errors import InputError
from golfcli.identity import Identity, new_identity
from golfcli.notation.spreadsheet import DASH

MAX_NAMES = 2 * MAX_PLAYERS


class Entry(NamedTuple):
    """One layout's score and its points for opponents, with the cards if they were typed."""

    score: int
    gives: int = 0
    cards: str = ""
    sweep: int = NO_SWEEP
    # The closer's rule and the like are in the score already.
    is_final: bool = False


def entry_text(entry: Entry | None) -> str:
    """An entry as it can be typed again. None is a hole that was missed."""
    if entry is None:
        return DASH
    gives = f" gives {entry.gives}" if entry.gives else ""
    return entry.cards or f"{entry.score}{gives}{' final' * entry.is_final}"


@dataclass(frozen=True)
class SheetHole:
    """A seat's entry is None if it missed the hole, and is not there until it is entered.
    `closer` is None until somebody says, and NOBODY if nobody closed."""

    entries: Mapping[int, Entry | None] = field(default_factory=dict)
    closer: int | None = None

    def with_entry(self, seat: int, entry: Entry | None) -> "SheetHole":
        return SheetHole({**self.entries, seat: entry}, self.closer)

    def was_missed_by(self, seat: int) -> bool:
        return seat in self.entries and self.entries[seat] is None


@dataclass(frozen=True)
class Player:
    name: str
    handicap: int = 0
    # A total to start from, which stands for all the holes before `first_hole`.
    start: int | None = None
    first_hole: int = 1
    # Set once the player has left.
    last_hole: int | None = None

    def is_at(self, hole: int) -> bool:
        return self.last_hole is None or hole <= self.last_hole


class Deal(NamedTuple):
    hole: int
    seat: int


class Origin(NamedTuple):
    """The files without an id whose content is in a sheet, by their fingerprints.

    For a sheet that began as a person's table, `place` is the key of that file's path, and
    `holes` is how many the table had.
    """

    fingerprints: tuple[str, ...] = ()
    place: str = ""
    worksheet: str = ""
    holes: int = 0


@dataclass(frozen=True)
class Sheet:
    """`length` is the number of holes, where it is not the rules' own. `ended_after` is set if the
    game was ended without the play-off that was due."""

    rules: Rules
    players: tuple[Player, ...]
    holes: tuple[SheetHole, ...] = ()
    length: int | None = None
    named_deal: Deal | None = None
    identity: Identity = field(default_factory=new_identity)
    origin: Origin = field(default_factory=Origin)
    ended_after: int | None = None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def planned_holes(self) -> int | None:
        return self.length or self.rules.game.holes_for(len(self.players))

    def hole(self, number: int) -> SheetHole:
        return self.holes[number - 1] if number <= len(self.holes) else SheetHole()

    def seats_at(self, number: int) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.is_at(number)]

    def check_seating(self, number: int) -> None:
        """Those who have left free their seats, but do not make the game too small."""
        if len(self.players) > MAX_NAMES:
            raise InputError(f"a sheet has {MAX_NAMES} players at most, with those who have left")
        least = min(len(self.players), self.rules.players.min)
        check_player_count(self.rules, max(least, len(self.seats_at(number))))

    def with_hole(self, number: int, hole: SheetHole) -> "Sheet":
        return replace(self, holes=(*self.holes[: number - 1], hole, *self.holes[number:]))

    def with_player(self, seat: int, player: Player) -> "Sheet":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_missed_holes(self, seat: int, before: int) -> "Sheet":
        """The holes before this one in which the seat has no entry were missed."""
        missed = [
            hole if seat in hole.entries else hole.with_entry(seat, None)
            for hole in self.holes[: before - 1]
        ]
        return replace(self, holes=(*missed, *self.holes[before - 1 :]))

    def with_seat_moved(self, seat: int, to: int) -> "Sheet":
        order = list(range(len(self.players)))
        order.insert(to, order.pop(seat))
        moved: dict[int | None, int] = {old: new for new, old in enumerate(order)}
        holes = tuple(
            SheetHole(
                {moved[old]: entry for old, entry in hole.entries.items()},
                moved.get(hole.closer, hole.closer),
            )
            for hole in self.holes
        )
        deal = self.named_deal and self.named_deal._replace(seat=moved[self.named_deal.seat])
        players = tuple(self.players[old] for old in order)
        return replace(self, players=players, holes=holes, named_deal=deal)

    def with_date(self, date: datetime) -> "Sheet":
        return replace(self, identity=self.identity._replace(date=date))

    def with_fingerprint(self, fingerprint: str) -> "Sheet":
        known = tuple(dict.fromkeys([*self.origin.fingerprints, fingerprint]))
        return replace(self, origin=self.origin._replace(fingerprints=known))

    def entry_texts(self) -> list[dict[int, str]]:
        return [
            {seat: entry_text(entry) for seat, entry in hole.entries.items()} for hole in self.holes
        ]


def entries_fingerprint(kind: str, names: list[str], holes: Iterable[Mapping[int, str]]) -> str:
    """`kind` is csv or table. Release 1.0.0 named files after this digest, so it cannot change."""
    entries = [sorted(hole.items()) for hole in holes]
    return f"{kind}:{hashlib.sha256(repr((names, entries)).encode()).hexdigest()[:12]}"
