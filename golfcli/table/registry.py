"""Prompt commands, declared once. Parsing, help, completion and the man page all read them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from golfcli.engine.moves import Verb
from golfcli.errors import InputError
from golfcli.words import quoted

_Subject = TypeVar("_Subject")
_Handler = Callable[[_Subject, str], None]


@dataclass(frozen=True)
class Command(Generic[_Subject]):
    name: str
    arguments: str
    summary: str
    run: _Handler[_Subject]
    # The moves that it makes, and the words that can follow it.
    verbs: tuple[Verb, ...] = ()
    words: tuple[str, ...] = ()
    # When and where it is allowed. `parsing.py` enforces these.
    needs_turn: bool = False
    needs_hints: bool = False
    hosted_only: bool = False
    host_only: bool = False
    in_lobby: bool = False
    # A script at a hosted table holds it back until its turn or the end, as it does a move.
    waits: bool = False
    # A script runs it at once, even after `auto hole`.
    is_urgent: bool = False

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


class Registry(Generic[_Subject]):
    def __init__(self, aliases: dict[str, str]) -> None:
        self.commands: dict[str, Command[_Subject]] = {}
        self.aliases = aliases

    def command(
        self, usage: str, *verbs: Verb, **policy: Any
    ) -> Callable[[_Handler[_Subject]], _Handler[_Subject]]:
        """Register a function of the subject and the line's rest. Its docstring is its help."""

        def register(run: _Handler[_Subject]) -> _Handler[_Subject]:
            name, _, arguments = usage.partition(" ")
            fields: dict[str, Any] = {"needs_turn": bool(verbs)} | policy
            self.commands[name] = Command(name, arguments, run.__doc__ or "", run, verbs, **fields)
            return run

        return register

    def exactly(self, word: str) -> Command[_Subject] | None:
        return self.commands.get(self.aliases.get(word.lower(), word.lower()))


def first_word(line: str) -> tuple[str, str]:
    """A line's command and the rest. A number may follow with no space, as in `t3`."""
    found = re.match(r"([^\W\d]+|\?|\S*?(?=\s|$))(.*)", line.strip(), re.DOTALL)
    assert found is not None
    return found[1], found[2].strip()


def nothing_more(name: str, rest: str) -> None:
    if rest:
        raise InputError(f"{name} takes nothing after it, but found {quoted(rest)}")
