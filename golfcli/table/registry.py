"""Prompt commands, declared once. Parsing, help and completion all read the registry."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from golfcli.engine.moves import Verb
from golfcli.errors import InputError
from golfcli.words import listed, quoted, suggestion

_Subject = TypeVar("_Subject")


@dataclass(frozen=True)
class Command(Generic[_Subject]):
    name: str
    arguments: str
    summary: str
    run: Callable[[_Subject, str], None]
    # The moves that it makes. A command that makes none is always open.
    verbs: tuple[Verb, ...] = ()
    words: tuple[str, ...] = ()
    # It came after another with the same first letters, and leaves those to that one.
    yields: bool = False
    # Whether help and completion offer it.
    is_listed: bool = True

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


class Registry(Generic[_Subject]):
    def __init__(self, aliases: dict[str, str]) -> None:
        self.commands: dict[str, Command[_Subject]] = {}
        self.aliases = aliases

    def command(
        self,
        usage: str,
        verbs: tuple[Verb, ...] = (),
        words: tuple[str, ...] = (),
        yields: bool = False,
    ) -> Callable[[Callable[[_Subject, str], None]], Callable[[_Subject, str], None]]:
        """Register a function of the subject and the line's rest. Its docstring is its help."""

        def register(run: Callable[[_Subject, str], None]) -> Callable[[_Subject, str], None]:
            name, _, arguments = usage.partition(" ")
            summary = run.__doc__ or ""
            self.commands[name] = Command(name, arguments, summary, run, verbs, words, yields)
            return run

        return register

    def exactly(self, word: str) -> Command[_Subject] | None:
        return self.commands.get(self.aliases.get(word.lower(), word.lower()))

    def find(self, word: str, preferred: Iterable[Iterable[str]] = ()) -> Command[_Subject]:
        """The command that a word or prefix means, looking among the preferred groups first."""
        if command := self.exactly(word):
            return command
        for group in (*preferred, self.commands):
            names = [name for name in group if name.startswith(word.lower())]
            names = [name for name in names if not self.commands[name].yields] or names
            if len(names) > 1:
                raise InputError(f"{quoted(word)} could mean {listed(names, 'or')}")
            if names:
                return self.commands[names[0]]
        hint = suggestion(word, self.commands)
        raise InputError(f"{quoted(word)} is not a command.{hint} Type help for the list.")


def first_word(line: str) -> tuple[str, str]:
    """A line's command and the rest. A number may follow with no space, as in `t3`."""
    found = re.match(r"([^\W\d]+|\?|\S*?(?=\s|$))(.*)", line.strip(), re.DOTALL)
    assert found is not None
    return found[1], found[2].strip()


def without_comment(line: str) -> str:
    return re.sub(r"(^|\s)#.*", "", line).strip()


def nothing_more(name: str, rest: str) -> None:
    if rest:
        raise InputError(f"{name} takes nothing after it, but found {quoted(rest)}")
