"""A league table over finished games and sheets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TypedDict

from golfcli.bots.names import is_bot
from golfcli.bots.seats import shown_names
from golfcli.files import path_key
from golfcli.history.cache import Study, studied
from golfcli.history.results import GameResult, Selection, as_number, sheet_result
from golfcli.history.saved_games import every_result, results_in
from golfcli.progress import Reporter
from golfcli.records.reader import file_lines
from golfcli.records.saves import all_saves
from golfcli.rulefile.loader import load
from golfcli.sheet import storage
from golfcli.sheet.importing import import_sheet
from golfcli.sheet.tally import Tally
from golfcli.words import counted, printable

# A game, and when its file last changed.
Dated = tuple[GameResult, float]


class LeagueRow(TypedDict):
    name: str
    games: int
    wins: float
    holes: int
    score_per_hole: float


def saved_results(reporter: Reporter) -> Iterator[Dated]:
    for save, results in every_result(all_saves(), reporter):
        yield from ((result, save.time) for result in results)
    study = Study("sheets", "Reading", _saved_sheet)
    facts, errors = studied(study, storage.saved_sheets(), reporter)
    for error in errors.values():
        reporter.warn(f"a sheet is left out: {error}")
    yield from ((GameResult(*result), path.stat().st_mtime) for path, result in facts.items())


def _saved_sheet(path: Path) -> GameResult:
    return sheet_result(Tally(storage.read_sheet(path)))


def named_results(paths: Sequence[Path], rules: str | None, reporter: Reporter) -> Iterator[Dated]:
    """`rules` are those of any table, which has none in it."""
    seen: set[str] = set()
    for path in paths:
        if path_key(path) in seen:
            reporter.note(f"{printable(str(path))} is named twice, and counted once.")
            continue
        seen.add(path_key(path))
        if not storage.is_own_format(path):
            results = [_table(path, rules, reporter)]
        elif any('"golf":' in line.replace(" ", "") for line in islice(file_lines(path), 1)):
            results = results_in(path, reporter)
        else:
            results = [_saved_sheet(path)]
        if unfinished := sum(not result.is_over for result in results):
            games = counted(unfinished, "unfinished game")
            reporter.note(f"{printable(str(path))} has {games}, not counted.")
        yield from ((result, path.stat().st_mtime) for result in results)


def _table(path: Path, rules: str | None, reporter: Reporter) -> GameResult:
    """A table does not say how long its game was to be, so its whole holes are the game."""
    sheet = import_sheet(path, load(rules), [], reporter).sheet
    holes, tally = len(sheet.holes), Tally(sheet)
    ends_at_its_last_row = tally.is_over and tally.holes_played == holes
    if holes and not sheet.length and not ends_at_its_last_row:
        sheet = replace(sheet, length=holes)
        if Tally(sheet).is_over:
            reporter.note(f"{printable(str(path))} is taken as a game of {counted(holes, 'hole')}.")
    return sheet_result(Tally(sheet))


def league(games: Iterable[Dated], selection: Selection) -> list[LeagueRow]:
    """By wins, then by score a hole. A name is one player in any letter case."""
    spellings: dict[str, str] = {}
    seats: dict[str, list[tuple[GameResult, int]]] = defaultdict(list)
    for result, time in sorted(games, key=lambda game: game[1]):
        if selection.covers(result, time):
            for seat, name in enumerate(_names(result.players)):
                if result.holes[seat]:
                    spellings[name.casefold()] = name
                    seats[name.casefold()].append((result, seat))
    selection.require_known_rules()
    rows = [_standing(spellings[key], seats[key]) for key in sorted(seats)]
    return sorted(rows, key=lambda row: (-row["wins"], row["score_per_hole"]))


def _names(players: list[str]) -> list[str]:
    """The first bot of a kind keeps its plain name, so that it is one row at any size of table."""
    names = []
    for seat, player in enumerate(players):
        before = players[:seat].count(player)
        name = shown_names([player])[0] if is_bot(player) else player
        names.append(f"{name} {before + 1}" if before else name)
    return names


def _standing(name: str, seats: list[tuple[GameResult, int]]) -> LeagueRow:
    holes = sum(result.holes[seat] for result, seat in seats)
    return {
        "name": name,
        "games": len(seats),
        "wins": as_number(sum((result.win(seat) for result, seat in seats), Fraction())),
        "holes": holes,
        "score_per_hole": round(sum(result.points[seat] for result, seat in seats) / holes, 6),
    }
