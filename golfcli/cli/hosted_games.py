"""What `golf host` does around its games: seating, seeds, saving, and finding a table again."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath

from golfcli import folders
from golfcli.bots.names import DEFAULT_BOT, bot_spelling, is_bot
from golfcli.bots.roster import check_bot
from golfcli.bots.seats import require_distinct
from golfcli.cli import game_setup
from golfcli.cli.console import require_writable
from golfcli.cli.game_setup import Keeping, Opening
from golfcli.cli.resuming import file_or_names
from golfcli.engine.rng import SEED_BITS
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import is_dash, is_same
from golfcli.library.index import Library
from golfcli.online.server.hosting import Hosting, hosting_files, read_hosting
from golfcli.online.server.seats import Seat
from golfcli.progress import Reporter
from golfcli.records.reader import last_game
from golfcli.table.recorded_session import RecordedSession
from golfcli.words import listed, name_key, printable, quoted


def planned_seats(
    rules: Rules,
    names: Sequence[str],
    guests: int,
    players: int | None,
    deck: str | None,
    reporter: Reporter,
) -> list[Seat]:
    """Whatever would stop the deal is refused now, before anybody is invited."""
    named = [bot_spelling(name.strip()) for name in names]
    require_distinct([name for name in named if not is_bot(name)])
    if players is not None and players < len(named) + guests:
        raise InputError(
            f"--players is {players}, but the names and --guests need {len(named) + guests} seats"
        )
    fillers = [DEFAULT_BOT] * ((players or 0) - len(named) - guests)
    for name in filter(is_bot, named):
        check_bot(name)
    trial = [*named, *fillers, *[DEFAULT_BOT] * guests]
    trial += [DEFAULT_BOT] * (rules.players.min - len(trial))
    game_setup.new_game(rules, trial, 0, deck, reporter)
    return [*map(Seat, named), *(Seat(is_guest=True) for _ in range(guests)), *map(Seat, fillers)]


def table_to_resume(arguments: Sequence[str], reporter: Reporter) -> tuple[Hosting, Opening | None]:
    """The latest that has the file, the number or the players given, and its game if it began."""
    library = Library(reporter)
    wanted, names = file_or_names(arguments, library)
    wanted_id = (
        last_game(wanted).identity(wanted).id
        if isinstance(wanted, Path)
        else wanted and wanted.identity.id
    )
    for path in hosting_files():
        try:
            hosting = read_hosting(path)
        except InputError as error:
            if not (wanted or names):
                raise
            reporter.warn(str(error))
            continue
        if hosting.save and not hosting.game:
            hosting.game, hosting.save = _game_in(hosting.save, library), None
        seated = {name_key(seat.name) for seat in hosting.seats}
        if not (hosting.game == wanted_id if wanted else set(map(name_key, names)) <= seated):
            continue
        if hosting.game is None:
            return hosting, None
        if hosting.game in library.records.versions:
            game = library.records.current(hosting.game)
            opening = game_setup.resumed(game, library, arguments, reporter)
            if hosting.record and not game_setup.is_a_stream(Path(hosting.record)):
                # It may have moved with golf's folder.
                hosting.record = str(opening.copy.path) if opening.copy else None
            if opening.session.players == [seat.name for seat in hosting.seats]:
                return hosting, opening
        elif damaged := [
            each for each in library.records.damaged if each.identity.id == hosting.game
        ]:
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


def keep_record_in(record: Path, force: bool, hosting: Hosting) -> None:
    """The file is checked now, though it is not written until the game begins."""
    is_in_use = hosting.game and hosting.record and is_same(record, Path(hosting.record))
    if not (is_in_use or game_setup.is_a_stream(record)):
        require_writable(record, force)
    hosting.record = str(record if is_dash(record) else record.absolute())


class HostedGames:
    """The room's games. Each is opened and closed in the room's thread, which holds its lock."""

    def __init__(self, hosting: Hosting, keeping: Keeping, resumed: Opening | None) -> None:
        self._hosting = hosting
        self._keeping = keeping
        self._opening = resumed

    def resumed(self, warn: Callable[[str], None]) -> RecordedSession | None:
        return self._opening and self._saved(self._opening, warn)

    def begin(self, players: list[str], warn: Callable[[str], None]) -> RecordedSession:
        hosting, last = self._hosting, self._opening
        # A seed short enough to type could be worked out from a few cards.
        seed = (
            secrets.randbits(SEED_BITS)
            if hosting.seed is None
            else hosting.seed + hosting.games_begun
        )
        opening = game_setup.new_game(
            hosting.rules, players, seed, None if last else hosting.deck, Reporter()
        )
        if last:
            self.close()
            opening = game_setup.following(last, opening.session, self._keeping)
        self._opening = opening
        return self._saved(opening, warn)

    def _saved(self, opening: Opening, warn: Callable[[str], None]) -> RecordedSession:
        game_setup.start_saving(opening, self._keeping, warn)
        return opening.session

    def close(self) -> None:
        if self._opening:
            self._opening.session.close()
            game_setup.write_to_stream(self._opening.session, self._keeping)
