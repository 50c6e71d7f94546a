"""golf replay"""

import sys
from collections.abc import Iterable
from typing import Annotated

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive, print_json
from golfcli.cli.options import argument, option
from golfcli.errors import InputError
from golfcli.words import counted, shown_path


def replay(
    file: Annotated[
        str | None,
        argument(
            "[FILE]",
            "A record, a saved game's number, or - for stdin. Default: the last game played.",
        ),
    ] = None,
    step: Annotated[
        bool, option("--step", "Draw the table after each turn, and wait for Enter.")
    ] = False,
    review: Annotated[
        bool, option("--review", "Give a verdict and a grade, and show each mistake.")
    ] = False,
    check: Annotated[bool, option("--check", "Only check the record.")] = False,
    as_json: options.AsJson = False,
    plain: options.Plain = False,
) -> None:
    """Check a recorded game move by move, and show it.

    \b
    Examples:
      golf replay game.jsonl
      golf replay --step 2
      golf replay --review

    On a terminal, --review opens a browser of the mistakes, in which each can be tried again.
    """
    from golfcli.cli.replay_modes import Replayer
    from golfcli.display.screen import Screen
    from golfcli.files import is_dash
    from golfcli.library.index import LAST, Library, SavedGame, changed_last
    from golfcli.records.reader import file_lines, game_lines, last_game, record_lines

    options.at_most_one(json=as_json, plain=plain)
    options.at_most_one(json=as_json, step=step)
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    library = Library(reporter)
    source = library.called(file, "game") if file else changed_last(library.records.with_damaged())
    if source is None:
        raise InputError(
            "no game has been played here yet. Name a record, as in 'golf replay game.jsonl'."
        )
    lines: Iterable[str]
    if isinstance(source, SavedGame):
        path, is_last = source.path, source.position == LAST
        lines = last_game(path).lines if is_last else game_lines(path, [source.position])
    else:
        path = source
        lines = record_lines(sys.stdin.buffer) if is_dash(path) else file_lines(path)
    replayer = Replayer(lines, str(path), screen, reporter)
    if as_json:
        print_json({"games": replayer.as_data(review)})
    elif check:
        replayer.check()
    elif not review:
        replayer.tell(step)
    elif step or is_dash(path) or not (is_interactive() and screen.console.is_terminal):
        replayer.tell_with_reviews(step)
    else:
        replayer.browse()
        return
    reporter.note(
        f"{shown_path(path)}: {counted(replayer.count, 'game')} checked, with every move and "
        "score right."
    )
