"""golf replay"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter, is_interactive
from golfcli.errors import InputError
from golfcli.words import counted, printable


def replay(
    file: Annotated[
        Path | None,
        Argument(
            metavar="[FILE]",
            help="A record or saved game, or - for stdin. Default: the last game played.",
        ),
    ] = None,
    step: Annotated[
        bool, Option("--step", help="Draw the table after each turn, and wait for Enter.")
    ] = False,
    review: Annotated[
        bool, Option("--review", help="Show each hole's costliest moves, and luck against play.")
    ] = False,
    check: Annotated[bool, Option("--check", help="Only check the record.")] = False,
    plain: options.Plain = False,
) -> None:
    """Check a recorded game move by move, and show it.

    \b
    Examples:
      golf replay game.jsonl
      golf replay --step game.jsonl
      golf replay --review
    """
    from golfcli.bots.expert.training import weights_for
    from golfcli.display.screen import Screen
    from golfcli.records.reader import file_lines, read_games, record_lines
    from golfcli.records.replay import Replay
    from golfcli.records.saves import latest_game
    from golfcli.table.viewer import Viewer

    path = file or latest_game()
    if path is None:
        raise InputError(
            "no game has been played here yet. Name a record, as in 'golf replay game.jsonl'."
        )
    reporter, screen = ConsoleReporter(animates=not plain), Screen(sentences=plain)
    viewers: list[Viewer] = []

    def watch(game: Replay) -> None:
        variant = game.game.variant
        model = weights_for(variant, len(game.players), reporter).model(variant) if review else None
        viewers.append(Viewer(screen, game, model, _wait if step else None))

    lines = record_lines(sys.stdin.buffer) if str(path) == "-" else file_lines(path)
    games = 0
    for _ in read_games(lines, str(path), None if check else watch, reporter.warn):
        games += 1
        if viewers:
            viewers.pop().finish()
    reporter.note(
        f"{printable(str(path))}: {counted(games, 'game')} checked, with every move and score "
        "right."
    )


def _wait() -> None:
    if is_interactive():
        print("Enter for the next turn, q to stop> ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        if not answer or answer.strip().lower().startswith("q"):
            raise Exit
