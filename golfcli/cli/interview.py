"""Asking the questions of `golf rules new` at a terminal."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace

from golfcli.cli.console import ask, tell, text_width
from golfcli.engine.keys import leaf_keys
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.rulefile.handbook import as_card
from golfcli.rulefile.locate import known_names
from golfcli.rulefile.questions import QUESTIONS, Question
from golfcli.rulefile.scalars import FLAGS
from golfcli.rulefile.workshop import Draft
from golfcli.words import printable

_SET_OPTION = re.compile(r"(?m)^--set .*?: (?=[a-z]\S* [a-z'])")


class _Interviewer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def ask(
        self,
        question: str,
        current: str,
        revise: Callable[[str], Draft],
        choices: Iterable[str] = (),
    ) -> str:
        """Ask until the answer makes valid rules, and return it."""

        def read(answer: str) -> str:
            if answer not in ("", current):
                try:
                    revised = revise(answer)
                    revised.rules()
                except InputError as error:
                    # The answer was not typed as a --set, so its errors should not name one.
                    raise InputError(_SET_OPTION.sub("", str(error))) from None
                self.draft = revised
            return answer or current

        return ask(f"{question}\n  [{printable(current)}] ", read, True, list(choices))

    def ask_rule(self, question: Question) -> str:
        answer = self.ask(
            question.text,
            question.current,
            lambda typed: replace(self.draft, changes=self.draft.changes + question.changes(typed)),
            question.choices,
        )
        for follow_up in question.follow_ups if answer.lower().startswith("y") else ():
            self.ask_rule(follow_up(self.draft.rules()))
        return answer


def interview(draft: Draft, asks_name: bool, asks_parent: bool) -> Draft:
    draft.rules()
    asker = _Interviewer(draft)
    tell("Enter keeps the answer in brackets. Tab lists the choices.")
    if asks_name:
        asker.ask(
            "What are these rules called?", draft.name, lambda name: replace(asker.draft, name=name)
        )
    if asks_parent:
        asker.ask(
            "Which game are they closest to?",
            draft.parent,
            lambda name: replace(asker.draft, parent=name),
            known_names(),
        )
    while True:
        _ask_rules(asker)
        tell("\nHere are your rules.\n")
        print(as_card(asker.draft.rules(), text_width()), end="\n\n", file=sys.stderr)
        if _is_confirmed("Is that right", "yes"):
            break
        tell("Once more, then. Your answers so far are in brackets.")
    asks_where = not draft.in_user_folder and not asker.draft.is_path
    if asks_where and _is_confirmed("Keep them in your rule folder, to use from anywhere", "no"):
        return replace(asker.draft, in_user_folder=True)
    return asker.draft


def _ask_rules(asker: _Interviewer) -> None:
    for make in QUESTIONS:
        if question := make(asker.draft.rules()):
            asker.ask_rule(question)
    keys = tuple(f"{path}=" for path, _ in leaf_keys(Rules))
    other = Question("Any other rule, as KEY=VALUE, or no?", "no", lambda answer: [answer], keys)
    while asker.ask_rule(other) != other.current:
        pass


def _is_confirmed(question: str, usual: str) -> bool:
    def read(answer: str) -> bool:
        if (answer.lower() or usual) not in FLAGS:
            raise InputError("answer yes or no")
        return FLAGS[answer.lower() or usual]

    return ask(f"{question}: yes or no?\n  [{usual}] ", read, True, ["yes", "no"])
