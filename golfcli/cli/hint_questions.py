"""Asking a person at a terminal for a position, one part at a time."""

import sys
from collections.abc import Callable
from dataclasses import replace

from typer import Abort

from golfcli.display.screen import Screen
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.positions.layouts import example_layout, read_cards, read_layout, read_one_card
from golfcli.positions.typed import TypedPosition, read_position, seat_called
from golfcli.table.prompt import Prompt
from golfcli.words import as_sentence, printable


def ask_for_position(given: TypedPosition, variant: Variant, plain: bool) -> TypedPosition:
    """Options that were given are not asked for. It asks until the position is a possible one."""
    rules = variant.rules
    seen = ", and (7) one that you have seen" if variant.procedure.has_secrets else ""
    questions = _Questions(variant, plain)
    questions.say(
        f"The game is {printable(rules.name)}. Type a layout as in 'Ann: "
        f"{example_layout(rules.layout)}'.\nThe name is optional. ? is a face-down card{seen}."
    )
    while True:
        typed = questions.position(given)
        try:
            read_position(typed, variant)
        except InputError as error:
            questions.say(f"{as_sentence(str(error))} Correct it below, or press Ctrl-C to leave.")
        else:
            return typed


class _Questions:
    def __init__(self, variant: Variant, plain: bool) -> None:
        self._variant = variant
        self._screen = Screen(sys.stderr, sentences=plain)
        self._prompt = None if plain else Prompt(keeps_history=False)
        # The last answer to each question, which is offered again for correcting.
        self._answers: dict[str, str] = {}

    def say(self, text: str) -> None:
        self._screen.show(self._screen.wrapped(text))

    def position(self, given: TypedPosition) -> TypedPosition:
        rules, typed = self._variant.rules, replace(given, layouts=[])
        names: list[str] = []

        def add_layout(line: str) -> None:
            names.append(read_layout(line, len(names), rules)[0])
            typed.layouts.append(line)

        while not names:
            self._ask("Your layout", add_layout)
        while len(names) < (given.players or rules.players.max):
            if not self._ask(f"Player {len(names) + 1}'s layout, or Enter", add_layout):
                break
        if given.discards is None:
            typed.discards = self._ask(
                "Discard pile, top last", lambda text: read_cards(text, "Pile", rules)
            )
        if given.holding is None:
            typed.holding = self._ask(
                "Card you drew, or Enter", lambda text: read_one_card(text, "Hand", rules)
            )
        if given.closer is None and len(names) > 1:
            typed.closer = self._ask("Who closed, or Enter", lambda text: seat_called(text, names))
        return typed

    def _ask(self, question: str, check: Callable[[str], object]) -> str | None:
        """An answer that passes the check, or None for a bare Enter."""
        while True:
            answer = self._answers[question] = self._read(question).strip()
            try:
                if answer:
                    check(answer)
            except InputError as error:
                self.say(as_sentence(str(error)))
            else:
                return answer or None

    def _read(self, question: str) -> str:
        if self._prompt:
            answer = self._prompt.read(f"{question}> ", default=self._answers.get(question, ""))
        else:
            print(f"{question}: ", end="", file=sys.stderr, flush=True)
            answer = sys.stdin.readline() or None
        if answer is None:
            raise Abort
        return answer
