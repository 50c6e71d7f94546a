"""The command line as plain data, read from typer."""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from typer.main import get_command

from golfcli.cli.main import app


class Parameter(NamedTuple):
    """An option, or an argument if it has no flags. `value` is empty for a switch."""

    flags: list[str]
    value: str
    help: str
    repeats: bool


class Command(NamedTuple):
    words: tuple[str, ...]
    summary: str
    examples: list[str]
    notes: list[str]
    options: list[Parameter]
    arguments: list[Parameter]
    subcommands: list["Command"]


def all_commands() -> Iterator[Command]:
    """Each command before its subcommands, starting with golf itself."""
    return _flattened(_command(get_command(app), ()))


def _flattened(command: Command) -> Iterator[Command]:
    yield command
    for each in command.subcommands:
        yield from _flattened(each)


def _command(source: Any, words: tuple[str, ...]) -> Command:
    summary, examples, *notes = inspect.cleandoc(source.help).split("\n\n")
    parameters = [_parameter(each) for each in source.params]
    return Command(
        words,
        summary,
        [line.strip() for line in examples.splitlines()[2:]],
        [" ".join(note.split()) for note in notes],
        [each for each in parameters if each.flags],
        [each for each in parameters if not each.flags],
        [_command(each, (*words, name)) for name, each in getattr(source, "commands", {}).items()],
    )


def _parameter(source: Any) -> Parameter:
    flags = [flag for flag in source.opts if flag.startswith("-")]
    value = "" if getattr(source, "is_flag", False) else source.metavar
    default = f" Default: {source.default}." if flags and value and source.default else ""
    return Parameter(flags, value, source.help + default, source.multiple)
