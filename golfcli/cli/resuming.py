"""Which saved game `--resume` means, and opening it with its files."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from typer import Abort

from golfcli.bots.names import PROGRAM_PREFIX, bot_spelling, is_bot
from golfcli.bots.seats import shown_names
from golfcli.cli.console import ask, confirm
from golfcli.display.screen import Screen
from golfcli.errors import InputError
from golfcli.history.reports import game_list, screenful
from golfcli.library.index import Library, SavedGame, changed_last, is_indexed
from golfcli.progress import Reporter
from golfcli.records import saves
from golfcli.records.reader import game_lines, last_game, read_games
from golfcli.table.recorded_session import RecordedSession
from golfcli.table.series import OpenGame
from golfcli.words import counted, listed, name_key, printable, quoted, shown_path


def game_to_resume(
    arguments: Sequence[str], library: Library, reporter: Reporter, screen: Screen | None
) -> SavedGame | Path:
    """The arguments are a file, a number or names. With a `screen`, a person can be asked."""
    source, words = file_or_names(arguments, library)
    if source:
        return source
    waiting = [game for game in library.records.games() if not game.result.is_over]
    waiting.sort(key=lambda game: game.identity.last_change, reverse=True)
    if words:
        return _latest_of(words, waiting, library)
    if len(waiting) > 1 and screen:
        return _picked(waiting, library, screen)
    latest = changed_last([*waiting, *library.records.damaged])
    if latest is None:
        raise InputError("there is no unfinished game to resume. Start one with 'golf play'.")
    if len(waiting) > 1:
        reporter.note(
            f"Resuming the latest of {counted(len(waiting), 'unfinished game')}. 'golf games' "
            "lists them, and --resume takes a number or the players' names."
        )
    return latest


def file_or_names(
    arguments: Sequence[str], library: Library
) -> tuple[SavedGame | Path | None, list[str]]:
    """A run: bot among the arguments is no name. It only allows that program."""
    words = [each.strip() for each in arguments if not each.startswith(PROGRAM_PREFIX)]
    if len(words) == 1 and (words[0].isdecimal() or _is_a_file(words[0])):
        return library.called(words[0], "game"), []
    if any(Path(word).suffix == ".jsonl" for word in words):
        raise InputError("--resume takes one file. The players are those of the saved game.")
    return None, words


def _is_a_file(word: str) -> bool:
    """Or is plainly meant for one, so that its error should say that it cannot be read."""
    path = Path(word)
    return path.name != word or path.suffix == ".jsonl" or (path.exists() and not path.is_dir())


def _latest_of(names: list[str], waiting: list[SavedGame], library: Library) -> SavedGame:
    """All of the game's people must be named. Its bots may be."""
    wanted = set(map(name_key, names))
    people = {name_key(name) for name in names if not is_bot(bot_spelling(name))}
    with_them = [game for game in waiting if wanted <= set(map(name_key, game.result.players))]
    for game in with_them:
        if not people or people == {name_key(game.result.players[at]) for at in game.result.people}:
            return game
    problem = (
        f"there is no unfinished game of {'just ' * bool(with_them)}{listed(map(quoted, names))}"
    )
    if with_them:
        number, players = library.number_of(with_them[0]), shown_names(with_them[0].result.players)
        raise InputError(f"{problem}. '--resume {number}' goes on with that of {listed(players)}.")
    no_file = ", and no file of that name" * (len(names) == 1)
    raise InputError(f"{problem}{no_file}. 'golf games' lists the saved games.")


def _picked(waiting: list[SavedGame], library: Library, screen: Screen) -> SavedGame:
    numbers = {game.identity.id: number for number, game in library.sound_games().items()}
    offered = screenful(screen, {numbers[game.identity.id]: game for game in waiting})
    screen.show(game_list(screen, offered))
    if older := len(waiting) - len(offered):
        screen.show(screen.wrapped(f"'golf games --all' lists {older:,} more."))
    by_number = {str(numbers[game.identity.id]): game for game in waiting}

    def read(answer: str) -> SavedGame:
        if answer.lower() in ("q", "quit"):
            raise Abort
        if answer and answer not in by_number:
            raise InputError(f"{quoted(answer)} is not the number of an unfinished game")
        return by_number.get(answer, waiting[0])

    return ask(f"Which game? Type its number, or Enter for {next(iter(offered))}: ", read)


def resumed(
    source: SavedGame | Path, library: Library, allowed: Sequence[str], reporter: Reporter
) -> OpenGame:
    """A file that is named is opened as it is. `allowed` has the programs that may be run."""
    path, earlier = source if isinstance(source, Path) else source.path, saves.EarlierGames()
    replay = last_game(path, reporter.warn, earlier.add)
    if isinstance(source, SavedGame) and replay.identity(path).id != source.identity.id:
        replay = next(read_games(game_lines(path, [source.position]), str(path)))
    identity, shelf = replay.identity(path), library.records
    session = RecordedSession(replay.whole_lines())
    session.identify(identity)
    known = shelf.own_files(identity.id)
    if not any(each.result.players == session.players for each in known):
        _ask_before_running(session.players, allowed)
    named = None if is_indexed(path) else saves.RecordFile(path, earlier)
    later = shelf.current(identity.id) if known else None
    if later and later.freshness > (identity.stamp, len(session.lines)):
        reporter.warn(
            f"{shown_path(later.path)} has this game as it was later. That file is kept, but a "
            "move made here is what will count."
        )
        return OpenGame(session, None, named, is_saved=len(replay.lines) == len(session.lines))
    copies = (_copy_of(identity.id, copy) for each in known for copy in each.copies)
    alone = (each.path for each in known if not any(game_lines(each.path, [each.position], False)))
    behind = None if named else next(copies, None)
    return OpenGame(session, next(alone, None), named or behind, replay.is_finished and not behind)


def _ask_before_running(players: Sequence[str], allowed: Sequence[str]) -> None:
    """A record from elsewhere could name any command."""
    for player in players:
        is_unknown = player.startswith(PROGRAM_PREFIX) and player not in allowed
        if is_unknown and not confirm(f"Run {quoted(player, 500)}?"):
            raise InputError(
                f"this game runs a program. To allow that, add {printable(shlex.quote(player))} "
                "to the command."
            )


def _copy_of(game_id: str, path: Path) -> saves.RecordFile | None:
    """The file that --record named stays in force, unless it has gone on to another game."""
    earlier = saves.EarlierGames()
    with suppress(InputError):
        if last_game(path, None, earlier.add).identity(path).id == game_id:
            return saves.RecordFile(path, earlier)
    return saves.RecordFile(path) if path.parent.is_dir() and not path.exists() else None
