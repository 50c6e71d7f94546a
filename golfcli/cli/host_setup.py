"""What `golf host` does before it serves: planning the seats, or finding a table to resume."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from golfcli import folders
from golfcli.bots.names import DEFAULT_BOT, bot_spelling, is_bot
from golfcli.bots.seats import require_distinct
from golfcli.cli.client_setup import check_players
from golfcli.cli.console import require_writable
from golfcli.cli.resuming import file_or_names, resumed
from golfcli.engine.rules import Rules
from golfcli.engine.seating import fewest_players
from golfcli.errors import InputError
from golfcli.files import is_dash, is_same
from golfcli.library.index import Library
from golfcli.online.server.saved_table import SavedTable, read_table, table_files
from golfcli.online.server.seats import TableSeat
from golfcli.progress import Reporter
from golfcli.records.reader import last_game
from golfcli.table.series import OpenGame, is_a_stream, new_game
from golfcli.words import listed, name_key, printable, quoted


def planned_seats(
    rules: Rules,
    names: Sequence[str],
    guests: int,
    players: int | None,
    deck: str | None,
    reporter: Reporter,
) -> list[TableSeat]:
    """Whatever would stop the deal is refused now, before anybody is invited."""
    named = [bot_spelling(name.strip()) for name in names]
    require_distinct([name for name in named if not is_bot(name)])
    if players is not None and players < len(named) + guests:
        raise InputError(
            f"--players is {players}, but the names and --guests need {len(named) + guests} seats"
        )
    fillers = [DEFAULT_BOT] * ((players or 0) - len(named) - guests)
    check_players(named, reporter)
    trial = [*named, *fillers, *[DEFAULT_BOT] * guests]
    trial += [DEFAULT_BOT] * (fewest_players(rules) - len(trial))
    new_game(rules, trial, 0, deck)
    return [
        *map(TableSeat, named),
        *(TableSeat(is_guest=True) for _ in range(guests)),
        *map(TableSeat, fillers),
    ]


def table_to_resume(
    arguments: Sequence[str], reporter: Reporter
) -> tuple[SavedTable, OpenGame | None]:
    """The latest that has the file, the number or the players given, and its game if it began."""
    library = Library(reporter)
    wanted, names = file_or_names(arguments, library)
    wanted_id = (
        last_game(wanted).identity(wanted).id
        if isinstance(wanted, Path)
        else wanted and wanted.identity.id
    )
    for path in table_files():
        try:
            table = read_table(path)
        except InputError as error:
            if not (wanted or names):
                raise
            reporter.warn(str(error))
            continue
        if table.save and not table.game:
            table.game, table.save = _game_in(table.save, library), None
        seated = {name_key(seat.name) for seat in table.seats}
        if not (table.game == wanted_id if wanted else set(map(name_key, names)) <= seated):
            continue
        if table.game is None:
            return table, None
        if table.game in library.records.versions:
            game = library.records.current(table.game)
            opened = resumed(game, library, arguments, reporter)
            if table.record and not is_a_stream(Path(table.record)):
                # It may have moved with golf's folder.
                table.record = str(opened.copy.path) if opened.copy else None
            return table, opened
        if damaged := [each for each in library.records.damaged if each.identity.id == table.game]:
            raise damaged[0].error
    if wanted:
        raise InputError(
            f"no unfinished table here was hosting {printable(' '.join(arguments))}. 'golf play "
            "--resume' goes on with any saved game, at one keyboard."
        )
    whose = f" of {listed(map(quoted, names))}" * bool(names)
    raise InputError(f"there is no hosted game{whose} to resume. Start one with 'golf host'.")


def _game_in(save: str, library: Library) -> str:
    """The id of the game in the file that a table of format 1 names, though it may have moved."""
    name, moved = PureWindowsPath(save).name, folders.followed(Path(save))
    for game in library.records.games():
        for each in library.records.own_files(game.identity.id):
            if each.path.name == name or any(is_same(moved, copy) for copy in each.copies):
                return game.identity.id
    return save


def keep_record_in(record: Path, force: bool, table: SavedTable) -> None:
    """The file is checked now, though it is not written until the game begins."""
    is_in_use = table.game and table.record and is_same(record, Path(table.record))
    if not (is_in_use or is_a_stream(record)):
        require_writable(record, force)
    table.record = str(record if is_dash(record) else record.absolute())
