"""Which saved game `golf play --resume` means."""

import sys
from collections.abc import Sequence
from pathlib import Path

from typer import Abort

from golfcli.bots.names import PROGRAM_PREFIX, bot_spelling, is_bot
from golfcli.bots.seats import shown_names
from golfcli.display.screen import Screen
from golfcli.errors import InputError
from golfcli.history.reports import game_list, screenful
from golfcli.library.index import Library, SavedGame, changed_last
from golfcli.progress import Reporter
from golfcli.words import counted, listed, name_key, quoted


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
    while True:
        question = f"Which game? Type its number, or Enter for {next(iter(offered))}: "
        print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        answer = line.strip()
        if not line or answer.lower() in ("q", "quit"):
            raise Abort
        if not answer or answer in by_number:
            return by_number.get(answer, waiting[0])
        print(f"{quoted(answer)} is not the number of an unfinished game.", file=sys.stderr)
