"""Asking a person at a terminal for a position, one part at a time."""

from collections.abc import Callable
from dataclasses import replace

from golfcli.cli.console import ask, tell
from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.positions.layouts import example_layout, read_cards, read_layout, read_one_card
from golfcli.positions.typed import TypedPosition, read_position, seat_called
from golfcli.words import as_sentence, printable

# Asks a question until the answer passes a check. Returns the answer, or None for a bare Enter.
_AskChecked = Callable[[str, Callable[[str], object]], str | None]


def ask_for_position(given: TypedPosition, variant: Variant, plain: bool) -> TypedPosition:
    """Options that were given are not asked for. It asks until the position is a possible one."""
    rules = variant.rules
    seen = ", and (7) one that you have seen" if variant.procedure.has_secrets else ""
    tell(
        f"The game is {printable(rules.name)}. Type a layout as in 'Ann: "
        f"{example_layout(rules.layout)}'.\nThe name is optional. ? is a face-down card{seen}."
    )
    # The last answer to each question, which is offered again for correcting.
    answers: dict[str, str] = {}

    def checked(question: str, check: Callable[[str], object]) -> str | None:
        def read(answer: str) -> str | None:
            if answer:
                check(answer)
            answers[question] = answer
            return answer or None

        prompt = f"{question}: " if plain else f"{question}> "
        return ask(prompt, read, editor=not plain, begun=answers.get(question, ""))

    while True:
        typed = _position(given, rules, checked)
        try:
            read_position(typed, variant)
        except InputError as error:
            tell(f"{as_sentence(str(error))} Correct it below, or press Ctrl-C to leave.")
        else:
            return typed


def _position(given: TypedPosition, rules: Rules, checked: _AskChecked) -> TypedPosition:
    typed = replace(given, layouts=[])
    names: list[str] = []

    def add_layout(line: str) -> None:
        names.append(read_layout(line, len(names), rules)[0])
        typed.layouts.append(line)

    while not names:
        checked("Your layout", add_layout)
    while len(names) < (given.players or rules.players.max):
        if not checked(f"Player {len(names) + 1}'s layout, or Enter", add_layout):
            break
    if given.discards is None:
        typed.discards = checked("Discard pile, top last", lambda t: read_cards(t, "Pile", rules))
    if given.holding is None:
        typed.holding = checked(
            "Card you drew, or Enter", lambda t: read_one_card(t, "Hand", rules)
        )
    if given.closer is None and len(names) > 1:
        typed.closer = checked("Who closed, or Enter", lambda text: seat_called(text, names))
    return typed
