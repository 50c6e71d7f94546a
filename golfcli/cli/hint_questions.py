"""Asking a person at a terminal for a position, one part at a time, and following their play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from golfcli.cli.console import ask, confirm, tell
from golfcli.coach.plans import PlannedMove
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import has
from golfcli.engine.cards import HIDDEN_NAME
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.rules import Rules
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.positions.layouts import (
    card_in,
    example_layout,
    in_rows,
    read_cards,
    read_layout,
    read_one_card,
)
from golfcli.positions.typed import TypedPosition, read_position, seat_called
from golfcli.rulefile.loader import default_rules
from golfcli.rulefile.locate import known_names
from golfcli.words import as_sentence, printable

_Answer = TypeVar("_Answer")
_LAYOUT, _PILE, _HOLDING = "Your layout", "Discard pile, top last", "Card you drew, or Enter"


def _ask(
    question: str, read: Callable[[str], _Answer], plain: bool, begun: str = "", *words: str
) -> _Answer:
    return ask(f"{question}{': ' if plain else '> '}", read, not plain, words, begun)


def ask_for_rules(load: Callable[[str | None], Rules], plain: bool) -> Rules:
    question = f"Rules, or Enter for {printable(default_rules())}"
    return _ask(question, lambda answer: load(answer or None), plain, "", *known_names())


class TableTalk:
    """Each question offers its last answer again, so that the table is typed only once."""

    def __init__(self, given: TypedPosition, variant: Variant, plain: bool) -> None:
        self._given, self._variant, self._rules, self._plain = given, variant, variant.rules, plain
        self._answers: dict[str, str] = {}
        seen = ", and (7) one that you have seen" if variant.procedure.has_secrets else ""
        tell(
            f"The game is {printable(self._rules.name)}. Type a layout as in 'Ann: "
            f"{example_layout(self._rules.layout)}'.\n"
            f"The name is optional. ? is a face-down card{seen}."
        )

    def position(self) -> TypedPosition:
        """Options that were given are not asked for. It asks until the position is possible."""
        while True:
            typed = self._asked()
            try:
                read_position(typed, self._variant)
            except InputError as error:
                tell(f"{as_sentence(str(error))} Correct it below, or press Ctrl-C to leave.")
            else:
                return typed

    def _checked(self, question: str, check: Callable[[str], object]) -> str | None:
        """It asks until the answer passes the check. None stands for a bare Enter."""

        def read(answer: str) -> str | None:
            if answer:
                check(answer)
            self._answers[question] = answer
            return answer or None

        return _ask(question, read, self._plain, self._answers.get(question, ""))

    def _asked(self) -> TypedPosition:
        given, rules, checked = self._given, self._rules, self._checked
        typed, names = replace(given, layouts=[]), list[str]()

        def add_layout(line: str) -> None:
            names.append(read_layout(line, len(names), rules)[0])
            typed.layouts.append(line)

        while not names:
            checked(_LAYOUT, add_layout)
        while len(names) < (given.players or rules.players.max):
            if not checked(f"Player {len(names) + 1}'s layout, or Enter", add_layout):
                break
        if given.discards is None:
            typed.discards = checked(_PILE, lambda text: read_cards(text, "Pile", rules))
        if given.holding is None:
            typed.holding = checked(_HOLDING, lambda text: read_one_card(text, "Hand", rules))
        if given.closer is None and len(names) > 1:
            typed.closer = checked("Who closed, or Enter", lambda text: seat_called(text, names))
        return typed

    def following(
        self, typed: TypedPosition, view: View, steps: Sequence[PlannedMove]
    ) -> TypedPosition | None:
        """The next position to advise on, once these steps are taken. None to stop."""
        last = steps[-1]
        is_draw = last.move.verb is Verb.DRAW and last.phase is Phase.TURN_START
        if is_draw or last.move.verb in (Verb.FLIP, Verb.PEEK):
            after = self._with_the_card(typed, view, steps)
            has_a_choice = is_draw or (is_setup(last.phase) and view.setup_moves_left() > 1)
            if after is None or has_a_choice:
                return after
        else:
            after = self._played(typed, view, steps, HIDDEN_NAME)
        if view.closer() != NOBODY or not confirm("Go on to your next turn?"):
            return None
        self._given = TypedPosition(players=after.players, hole=after.hole, totals=after.totals)
        self._answers |= {_LAYOUT: after.layouts[0], _PILE: after.discards or "", _HOLDING: ""}
        # Only the line editor can offer an answer again.
        tell(f"{after.layouts[0]}. Type the table again." if self._plain else "Change what is new.")
        return self.position()

    def _with_the_card(
        self, typed: TypedPosition, view: View, steps: Sequence[PlannedMove]
    ) -> TypedPosition | None:
        def read(answer: str) -> TypedPosition | None:
            if not answer:
                return None
            after = self._played(typed, view, steps, read_one_card(answer, "Card", self._rules))
            if steps[-1].move.verb is Verb.DRAW or is_setup(steps[-1].phase):
                read_position(after, self._variant)
            return after

        move = steps[-1].move
        what = "did you draw" if move.verb is Verb.DRAW else f"is card {move.cell + 1}"
        return _ask(f"What {what}? Enter stops", read, self._plain)

    def _played(
        self, typed: TypedPosition, view: View, steps: Sequence[PlannedMove], shown: str
    ) -> TypedPosition:
        """The asker's layout, hand and pile as the steps leave them, as far as they are known.
        `shown` is the card that the last step shows."""
        rules, held = self._rules, typed.holding
        name, words = read_layout(typed.layouts[0], 0, rules)
        pile = read_cards(typed.discards or "", "Pile", rules)
        for move, _ in steps:
            face_down = view.procedure.face_down_after(move.verb, move.cell, view.face_down(0))
            form = "({})" if has(face_down, move.cell) else "{}"
            match move.verb:
                case Verb.DRAW if shown != HIDDEN_NAME:
                    held = shown
                case Verb.TAKE:
                    held = pile.pop()
                case Verb.SWAP | Verb.SWAP_UP if held:
                    pile.append(card_in(words[move.cell]))
                    words[move.cell], held = form.format(held), None
                case Verb.DISCARD if held:
                    pile.append(held)
                    held = None
                case Verb.FLIP | Verb.PEEK:
                    words[move.cell] = form.format(shown)
        layouts = [f"{name}: {in_rows(words, rules.layout.columns)}", *typed.layouts[1:]]
        discards = " ".join(card for card in pile if card != HIDDEN_NAME)
        return replace(typed, layouts=layouts, discards=discards or None, holding=held, phase=None)
