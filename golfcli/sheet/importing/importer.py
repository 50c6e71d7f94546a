"""From a file's worksheets to its games, and from each of those to sheets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.identity import Identity, content_id, file_date
from golfcli.notation.dates import date_in, readings
from golfcli.notation.heading_words import Role, role_of
from golfcli.notation.tables import Worksheet
from golfcli.sheet.entries import EntryReader
from golfcli.sheet.importing.answers import Answers
from golfcli.sheet.importing.cells import TableCell, read_cells, scores_in
from golfcli.sheet.importing.games import GameRows, games_in
from golfcli.sheet.importing.judging import Judgement
from golfcli.sheet.importing.players import Columns
from golfcli.sheet.importing.readings import Scores, entries_in
from golfcli.sheet.importing.tables import tables_in
from golfcli.sheet.model import Origin, Player, Sheet
from golfcli.sheet.names import check_names
from golfcli.words import listed, printable, quoted


class FoundGame(NamedTuple):
    """One game, or a season with a game in each row. Its `id` is the same in any file."""

    id: str
    game: GameRows
    worksheet: Worksheet
    dates: list[str]


class Imported(NamedTuple):
    """`columns` says by heading which are players. `date_doubt` is why a date is not used."""

    sheets: list[Sheet]
    columns: dict[str, bool]
    notes: list[str]
    warnings: list[str]
    date_doubt: str


def find_games(worksheets: list[Worksheet], rules: Rules) -> Iterator[FoundGame]:
    reader, seen = EntryReader(rules, rules.players.min), Counter[str]()
    for worksheet in worksheets:
        for table in tables_in(read_cells(worksheet, reader)):
            for game in games_in(table):
                around = map(date_in, [*game.titles[::-1], worksheet.name, *game.notes])
                dates = list(filter(None, game.dates())) or list(filter(None, around))[:1]
                content = content_id([_scores(game), _day(dates[0]) if dates else ""])
                seen[content] += 1
                # A blank form is a game to come, but a table of totals alone is none.
                is_a_form = not (game.is_season() or (not game.holes and game.totals + game.others))
                if game.has_begun() or is_a_form:
                    yield FoundGame(content_id([content, seen[content]]), game, worksheet, dates)


def _scores(game: GameRows) -> list[object]:
    """All that bears on the result, the same however a spreadsheet spells it."""
    table = game.table
    rows = [*filter(table.values, game.holes), *(row for row, _ in game.others)]
    return [
        [heading.name, [_spelling(row[at]) for row in rows]]
        for at, heading in enumerate(table.header)
        if at != table.labels
        and (not rows or scores_in(game.column(at)) or role_of(heading.text) is Role.CLOSER)
    ]


def _spelling(cell: TableCell) -> object:
    """A layout's value would depend on the rules."""
    is_number = cell.value is not None and " " not in cell.text
    return cell.value if is_number else cell.name, cell.has_star


def _day(text: str) -> str:
    return next((f"{each:%Y-%m-%d}" for (each,) in readings([text])), text)


def read_game(
    found: FoundGame, path: Path, rules: Rules, answers: Answers, can_go_on: bool
) -> Imported:
    game, header = found.game, found.game.table.header
    is_season = game.is_season() and not can_go_on and (answers.for_many or not answers.cells)
    columns = Columns(game, answers)
    players, others = columns.players, dict(sorted(columns.left_out.items()))
    passed = (
        f"{header[at].name or 'a column'} ({why})".removesuffix(" ()") for at, why in others.items()
    )
    aside = printable(f" Passed over: {listed(passed)}.") * bool(others)
    if len(players) < 2:
        whom = f"only {printable(max(players.values()))}" if players else "nobody"
        raise InputError(f"found scores for {whom}.{aside} Name the players to choose them.")
    notes, warnings = [f"Players: {printable(listed(players.values()))}.{aside}"], []
    ways, doubt = readings(found.dates), ""
    if len(ways) != 1:
        why = "could have its day or its month first" if ways else "is no whole date"
        doubt = f"{quoted(found.dates[0])} {why}. Write it as in 2026-01-31."
    dates = ways[0] if found.dates and not doubt else [file_date(path)] * (len(game.holes) + 1)
    if is_season:
        notes.append("Each row is a game.")
        sheets = [
            Sheet(rules, totals, identity=Identity(content_id([repr(totals), _day(text)]), date))
            for totals, text, date in zip(
                _totals(game, players, rules), found.dates, dates, strict=False
            )
            if totals
        ]
    else:
        check_names(list(players.values()))
        judged = Judgement(Scores(game, players, rules, can_go_on), answers)
        origin = Origin(worksheet=found.worksheet.name, holes=len(judged.sheet.holes))
        sheets = [replace(judged.sheet, identity=Identity(found.id, dates[0]), origin=origin)]
        notes, warnings = [*notes, *judged.notes()], list(judged.warnings())
    ticks = {header[at].name: at in players for at in sorted({*players, *others})}
    return Imported(sheets, ticks, notes, warnings, doubt)


def _totals(game: GameRows, players: dict[int, str], rules: Rules) -> Iterator[tuple[Player, ...]]:
    """A season's row is a sheet with no holes, on which each player starts from their total."""
    reader, names = EntryReader(rules, len(players)), list(players.values())
    for row in game.holes:
        entries = entries_in(row, players, reader).items()
        totals = tuple(Player(names[seat], start=each.score) for seat, each in entries if each)
        if len(totals) == 1:
            raise InputError(f"line {row[0].line}: only {printable(totals[0].name)} has a score")
        if totals:
            check_names([each.name for each in totals])
        yield totals
