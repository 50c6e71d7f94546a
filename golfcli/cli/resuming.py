"""Which saved game `golf play --resume` means."""

import sys
from collections.abc import Sequence
from pathlib import Path

from typer import Abort

from golfcli.bots.names import PROGRAM_PREFIX, bot_spelling, is_bot
from golfcli.bots.seats import shown_names
from golfcli.display.screen import Screen
from golfcli.errors import InputError
from golfcli.files import is_free
from golfcli.history.reports import game_list, screenful
from golfcli.history.saved_games import SavedGame, saved_games
from golfcli.progress import Reporter
from golfcli.records.saves import all_saves, record_called
from golfcli.words import counted, listed, quoted


def game_to_resume(arguments: Sequence[str], reporter: Reporter, screen: Screen | None) -> Path:
    """The arguments are a file, a number or names. With a `screen`, a person can be asked."""
    path, words = file_or_names(arguments)
    if path:
        return path
    saves = [each for each in all_saves() if not each.is_filed_as_finished and is_free(each.path)]
    games = saved_games(saves, reporter)
    waiting = [game for game in games if not game.result.is_over]
    if words:
        return _latest_of(words, waiting).save.path
    if not waiting:
        which = "sound unfinished" if len(games) < len(saves) else "unfinished"
        raise InputError(f"there is no {which} game to resume. Start one with 'golf play'.")
    if len(waiting) > 1 and screen:
        return _picked(waiting, screen).save.path
    if len(waiting) > 1:
        reporter.note(
            f"Resuming the latest of {counted(len(waiting), 'unfinished game')}. 'golf games' "
            "lists them, and --resume takes a number or the players' names."
        )
    return waiting[0].save.path


def file_or_names(arguments: Sequence[str]) -> tuple[Path | None, list[str]]:
    """A run: bot among the arguments is no name. It only allows that program."""
    words = [each.strip() for each in arguments if not each.startswith(PROGRAM_PREFIX)]
    if len(words) == 1 and (words[0].isdecimal() or _is_a_file(words[0])):
        return record_called(words[0]), []
    if any(Path(word).suffix == ".jsonl" for word in words):
        raise InputError("--resume takes one file. The players are those of the saved game.")
    return None, words


def _is_a_file(word: str) -> bool:
    """Or is plainly meant for one, so that its error should say that it cannot be read."""
    path = Path(word)
    return path.name != word or path.suffix == ".jsonl" or (path.exists() and not path.is_dir())


def _latest_of(names: list[str], waiting: list[SavedGame]) -> SavedGame:
    """All of the game's people must be named. Its bots may be."""
    wanted = {name.casefold() for name in names}
    people = {name.casefold() for name in names if not is_bot(bot_spelling(name))}
    with_them = [game for game in waiting if wanted <= set(map(str.casefold, game.result.players))]
    for game in with_them:
        if game.people == people or not people:
            return game
    problem = (
        f"there is no unfinished game of {'just ' * bool(with_them)}{listed(map(quoted, names))}"
    )
    if with_them:
        number, players = with_them[0].save.number, shown_names(with_them[0].result.players)
        raise InputError(f"{problem}. '--resume {number}' goes on with that of {listed(players)}.")
    no_file = ", and no file of that name" * (len(names) == 1)
    raise InputError(f"{problem}{no_file}. 'golf games' lists the saved games.")


def _picked(waiting: list[SavedGame], screen: Screen) -> SavedGame:
    offered = screenful(screen, waiting)
    screen.show(game_list(screen, offered))
    if older := len(waiting) - len(offered):
        screen.show(screen.wrapped(f"'golf games --all' lists {older:,} more."))
    by_number = {str(game.save.number): game for game in waiting}
    while True:
        question = f"Which game? Type its number, or Enter for {waiting[0].save.number}: "
        print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        answer = line.strip()
        if not line or answer.lower() in ("q", "quit"):
            raise Abort
        if not answer or answer in by_number:
            return by_number.get(answer, waiting[0])
        print(f"{quoted(answer)} is not the number of an unfinished game.", file=sys.stderr)
