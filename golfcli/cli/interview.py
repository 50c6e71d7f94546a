"""Asking the questions of `golf rules new` at a terminal."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from golfcli.cli.console import ask, tell
from golfcli.engine.keys import leaf_keys
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.rulefile.locate import known_names
from golfcli.rulefile.questions import Question, questions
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
    for question in questions(asker.draft.rules().layout):
        asker.ask_rule(question(asker.draft.rules()))
    keys = tuple(f"{path}=" for path, _ in leaf_keys(Rules))
    other = Question("Any other rule, as KEY=VALUE, or no?", "no", lambda answer: [answer], keys)
    while asker.ask_rule(other) != other.current:
        pass
    if not draft.in_user_folder and not asker.draft.is_path:
        asker.ask(
            "Keep them in your rule folder, so that their name works anywhere: yes or no?",
            "no",
            lambda answer: replace(asker.draft, in_user_folder=answer.lower().startswith("y")),
        )
    return asker.draft
