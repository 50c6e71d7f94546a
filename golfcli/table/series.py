"""A game and its rematches: dealing each one, and choosing the files that it is saved in."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

from golfcli.engine.rules import Rules
from golfcli.engine.seating import check_seating
from golfcli.errors import InputError
from golfcli.files import is_dash, is_ordinary, is_same, replace_file
from golfcli.identity import new_identity
from golfcli.notation.stack import read_stack
from golfcli.records.saves import EarlierGames, RecordFile, SaveFile, as_bytes, fresh_save
from golfcli.records.writer import header, line_of
from golfcli.table.recorded_session import RecordedSession

Warn = Callable[[str], None]


class OpenGame(NamedTuple):
    """A game with golf's own file of it, and the user's copy. `is_saved` means that both are up to
    date, so that nothing is written until a move is made."""

    session: RecordedSession
    own: Path | None = None
    copy: RecordFile | None = None
    is_saved: bool = False

    def is_kept_in(self, path: Path) -> bool:
        files = self.own, self.copy.path if self.copy else None
        return any(file and is_same(path, file) for file in files)


def new_game(rules: Rules, players: list[str], seed: int, deck: str | None) -> RecordedSession:
    check_seating(rules, len(players))
    session = RecordedSession([line_of(header(rules, players, seed))])
    session.identify(new_identity())
    try:
        session.deal(read_stack(deck, session.variant, len(players)) if deck else None)
    except InputError as error:
        raise InputError(f"--deck: {error}") from None
    return session


def is_a_stream(record: Path) -> bool:
    return is_dash(record) or not (is_ordinary(record) or record.is_dir())


@dataclass
class GameSeries:
    """`record` is the file that --record names, and `stdout` is given if that is `-`."""

    game: OpenGame | None = None
    record: Path | None = None
    stdout: TextIO | None = None
    is_private: bool = False

    def __post_init__(self) -> None:
        self._file = self.record if self.record and not is_a_stream(self.record) else None

    def open(self, warn: Warn) -> RecordedSession:
        """Lock the files of `game`, and save it."""
        game = self.game
        assert game is not None
        if self._file and not game.is_kept_in(self._file):
            game = self.game = game._replace(copy=RecordFile(self._file), is_saved=False)
        if game.copy:
            game.copy.is_private = self.is_private
        game.session.save_file = SaveFile(game.own or fresh_save(), game.copy, warn)
        if not game.is_saved:
            game.session.save_file.write(game.session.lines)
        return game.session

    def add(self, session: RecordedSession, warn: Warn) -> RecordedSession:
        """Go on to a new game. In the file that --record names, it follows the last one."""
        last, copy = self.game, None
        if last and self._file:
            is_same_file = last.copy and is_same(last.copy.path, self._file)
            earlier = (last.copy.earlier if last.copy and is_same_file else None) or EarlierGames()
            earlier.add(last.session.lines)
            copy = RecordFile(self._file, earlier)
        self.close()
        self.game = OpenGame(session, copy=copy)
        return self.open(warn)

    def close(self) -> None:
        if not (self.game and self.game.session.save_file):
            return
        self.game.session.save_file.close()
        # A pipe or a device cannot be rewritten after an undo, so it gets the record at the end.
        if self.stdout:
            self.stdout.buffer.write(as_bytes(self.game.session.lines))
        elif self.record and not self._file:
            replace_file(self.record, as_bytes(self.game.session.lines))
