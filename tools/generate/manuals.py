"""The man pages: golf(1) from the command line, and golf-rules(5) from the rule reference."""

from collections.abc import Iterable, Iterator

from golfcli.bots.names import BOTS
from golfcli.sheet.commands import ENTRIES, SHEET_COMMANDS
from golfcli.table.commands import COMMANDS
from tools.generate.commands import Command, all_commands
from tools.generate.pages import Block, Example, Heading, Item, Page, Paragraph
from tools.generate.reference import rule_reference

_ENVIRONMENT = {
    "GOLF_RULES": "The rule set to use when `--rules` is not given.",
    "GOLF_HOME": "One folder for all the files below, in place of the system's usual ones.",
    "GOLF_DEBUG": "If set, an internal error shows its traceback.",
    "NO_COLOR": "If set, there is no colour.",
}
_FILES = {
    "~/.config/golf/rules/": "Your own rule sets, found by name.",
    "~/.local/share/golf/saves/": "Games, saved after every move.",
    "~/.local/share/golf/sheets/": "Score sheets.",
    "~/.local/share/golf/drills/": "When each person's drills are due.",
    "~/.local/share/golf/answers/": "What you have answered about your own tables.",
    "~/.local/share/golf/tables/": "Hosted tables that can be resumed, with their secrets.",
    "~/.local/share/golf/seats/": "The secrets of the seats that `golf join` has taken.",
    "~/.local/share/golf/locks/": "Marks of the files that a running golf has open.",
    "~/.local/share/golf/history": "What was typed at the table.",
    "~/.cache/golf/cache/": "Learned play, results and reviews. It is safe to delete.",
}
_EXIT_STATUS = {
    "0": "Success.",
    "1": "A failure, such as a bot that broke the protocol or a sheet that was not saved.",
    "2": "Bad usage or bad input.",
    "130": "Ctrl-C.",
}


def _items(items: Iterable[tuple[str, str]]) -> list[Block]:
    return [Item(term, text) for term, text in items]


def _page(name: str, section: int, summary: str, body: Iterable[Block], see_also: str) -> Page:
    title = Heading("NAME"), Paragraph(f"{name} - {summary}")
    return Page(name, section, [*title, *body, Heading("SEE ALSO"), Paragraph(see_also)])


def _command_section(command: Command) -> Iterator[Block]:
    usage = " ".join(["golf", *command.words, *(each.value for each in command.arguments)])
    yield Heading(usage, is_minor=True)
    yield from map(Paragraph, [command.summary, *command.notes])
    yield Example(command.examples)
    for each in *command.arguments, *command.options:
        yield Item(f"{', '.join(each.flags)} {each.value}".strip(), each.help)


def command_page() -> Page:
    golf, *commands = all_commands()
    at_the_table = COMMANDS.commands.values()
    body: list[Block] = [
        Heading("SYNOPSIS"),
        Paragraph("`golf` COMMAND [OPTION]... [ARGUMENT]..."),
        Heading("DESCRIPTION"),
        Paragraph(
            "In Golf each player swaps cards into a face-down grid, and the lowest score wins. "
            "Every version of the game is a short rule file, described in `golf-rules`(5). "
            "Results go to stdout, and notes and errors to stderr."
        ),
        Heading("OPTIONS"),
        *_items((", ".join(each.flags), each.help) for each in golf.options),
        Item("--help, -h", "Show the help of any command."),
        Heading("COMMANDS"),
        *(block for command in commands for block in _command_section(command)),
        Heading("AT THE TABLE"),
        *_items((each.usage, each.summary) for each in at_the_table if not each.hosted_only),
        Heading("AT A HOSTED TABLE"),
        *_items((each.usage, each.summary) for each in at_the_table if each.hosted_only),
        Heading("AT THE SCORE SHEET"),
        *_items(ENTRIES.items()),
        *_items((each.usage, each.summary) for each in SHEET_COMMANDS.commands.values()),
        Heading("BOTS"),
        *_items((name, f"{text.capitalize()}.") for name, text in BOTS.items()),
        Item("run:COMMAND", "Any program that reads JSON lines and answers with moves."),
        Heading("ENVIRONMENT"),
        *_items(_ENVIRONMENT.items()),
        Heading("FILES"),
        Paragraph("These are the places on Linux. macOS and Windows use their own usual folders."),
        *_items(_FILES.items()),
        Heading("EXIT STATUS"),
        *_items(_EXIT_STATUS.items()),
        Heading("EXAMPLES"),
        Example(golf.examples),
    ]
    summary = "play, score and simulate any version of the card game Golf"
    return _page("golf", 1, summary, body, "`golf-rules`(5)")


def rules_page() -> Page:
    parts = rule_reference().partition("# Rule files\n\n")[2].strip().split("\n\n")
    body = [Heading("DESCRIPTION"), *(block for part in parts for block in _from_markdown(part))]
    return _page("golf-rules", 5, "the rule files of golf", body, "`golf`(1)")


def _from_markdown(part: str) -> list[Block]:
    lines = part.splitlines()
    if part.startswith("## "):
        return [Heading(part[3:].upper())]
    if part.startswith("```"):
        return [Example(lines[1:-1])]
    if part.startswith("- "):
        return [Paragraph(line[2:]) for line in lines]
    if not part.startswith("|"):
        return [Paragraph(" ".join(lines))]
    headings, _, *rows = (line.strip("| ").split(" | ") for line in lines)
    return _items((row[0].replace("`", ""), _row_text(headings, row)) for row in rows)


def _row_text(headings: list[str], row: list[str]) -> str:
    details = (f"{name}: {text}." for name, text in zip(headings[1:-1], row[1:-1], strict=True))
    return " ".join([row[-1], *details])
