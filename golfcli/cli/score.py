"""golf score"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit

from golfcli.cli.console import ConsoleReporter, is_interactive
from golfcli.cli.options import (
    AsJson,
    Changes,
    Closer,
    RulesName,
    argument,
    chosen_rules,
    option,
)
from golfcli.errors import InputError
from golfcli.words import as_sentence, counted, printable, quoted

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules
    from golfcli.scoring.job import ScoringJob
    from golfcli.scoring.outputs import Output


def score(
    cards: Annotated[
        list[str] | None, argument("[CARDS]...", "The layout. Default: --file, else stdin.")
    ] = None,
    rules: RulesName = None,
    changes: Changes = None,
    files: Annotated[
        list[Path] | None, option("--file -f FILE", "Read layouts from FILE. Repeatable.")
    ] = None,
    closer: Closer = None,
    explain: Annotated[
        bool, option("--explain", "Show the grid, each match and the sum, as on a terminal.")
    ] = False,
    keep_going: Annotated[
        bool, option("--keep-going", "Report bad lines, score the rest, and then exit 2.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Score layouts, however they are typed or pasted.

    \b
    Examples:
      golf score 3S QH 9C 2S KD AH
      echo '9 A K / 9 2 2' | golf score --rules two-deck
      golf score --rules 6card-knock --closer Ann --file hole.csv

    Layouts without names are scored each alone. Layouts with names, as in 'Ann: 3 Q 9 / 2 K A',
    are one table, until a name comes again.
    """
    from golfcli.notation.tables import file_lines
    from golfcli.notation.text import read_lines
    from golfcli.rulefile.locate import built_in_folder
    from golfcli.scoring import outputs
    from golfcli.scoring.job import ScoringJob

    def rules_for_size(size: int) -> "Rules":
        return chosen_rules(built_in_folder() / f"{size}card.yaml", changes)

    def lines_of(path: Path) -> Iterator[str]:
        if str(path) == "-":
            return read_lines(sys.stdin.buffer, before_waiting=output.flush)
        return file_lines(path, reporter.note, before_waiting=output.flush)

    reporter = ConsoleReporter()
    is_chosen = rules is not None or bool(os.environ.get("GOLF_RULES"))
    resolved = chosen_rules(rules, changes)
    job = ScoringJob(resolved, reporter, closer, None if is_chosen else rules_for_size, keep_going)
    explains = explain or sys.stdout.isatty()
    output = outputs.Json() if as_json else outputs.Explained() if explains else outputs.Totals()
    if cards and cards != ["-"]:
        if files:
            reporter.warn("--file is not read, since cards are given too")
        job.run(job.layouts(_argument_lines(cards, resolved)), output)
    elif not files and is_interactive():
        _ask(job, resolved, output)
    elif files and len(files) > 1:
        job.run(job.layouts_in((str(path), lines_of(path)) for path in files), output)
    else:
        job.run(job.layouts(lines_of(files[0] if files else Path("-"))), output)
    if job.refused:
        raise Exit(InputError.exit_code)


def _argument_lines(arguments: list[str], rules: "Rules") -> list[str]:
    """Arguments are words of one line, unless each is itself several cards: a row or a layout."""
    from golfcli.notation.labels import card_count, name_before_colon
    from golfcli.notation.named_cards import mark_names

    def cards_in(text: str) -> int:
        return card_count(mark_names(text, rules.deck))

    if len(arguments) == 1 and cards_in(arguments[0]) == 0 and os.path.isfile(arguments[0]):  # noqa: PTH113
        raise InputError(f"{quoted(arguments[0])} is a file. Read it with --file.")
    parts = [(name_before_colon(each) or ("", each))[1] for each in arguments]
    are_lines = all(cards_in(part) > 1 for part in parts)
    text = ("\n" if are_lines else " ").join(arguments)
    is_table = text.count(":") > 1 and "\n" not in text
    return (re.sub(r"\s+(?=\S+:(\s|$))", "\n", text) if is_table else text).splitlines()


def _ask(job: "ScoringJob", rules: "Rules", output: "Output") -> None:
    from golfcli.display.line_editor import LineEditor

    prompt, reporter = LineEditor(), ConsoleReporter()
    shape = f"{counted(rules.layout.rows, 'row')} of {rules.layout.columns}"
    reporter.note(
        f"Type the cards for {printable(rules.name)}: {shape}. With names, end with an empty line."
    )
    lines: list[str] = []
    while True:
        text = prompt.read("...... " if lines else "cards> ")
        lines += (text or "").splitlines()
        if not lines:
            return
        try:
            if not text or "\n" in text or _is_whole_layout(job, lines):
                job.run(job.layouts(lines), output)
                return
        except InputError as error:
            if text is None:
                raise
            reporter.note(as_sentence(str(error)))
            lines = []


def _is_whole_layout(job: "ScoringJob", lines: list[str]) -> bool:
    if lines[-1].rstrip().endswith(":"):
        return False
    first = next(job.layouts(lines), None)
    if first is None or first.name or first.label:
        return False
    return job.fits(first) or (len(lines) == 1 and "/" in lines[0])
