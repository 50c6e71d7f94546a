"""The questions that `golf rules new` asks. Each answer becomes a `--set`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from typer import Abort

from golfcli.engine.keys import leaf_keys
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.rulefile.locate import known_names
from golfcli.rulefile.prose import value_table
from golfcli.rulefile.workshop import Draft
from golfcli.table.prompt import Prompt
from golfcli.words import listed, printable

_MATCHES = {
    "columns": "{shape: column, score: 0}",
    "rows": "{shape: row, score: 0}",
    "lines": "{shape: [row, column], score: 0, share: true}",
    "neighbours": "{shape: adjacent, score: 0}",
}


class _Question(NamedTuple):
    text: str
    current: Callable[[Rules], object]
    changes: Callable[[str, Rules], list[str]]
    choices: tuple[str, ...] = ()


def _values(answer: str, _: Rules) -> list[str]:
    pair = r"\s*([^,=:]+?)\s*[=: ]\s*([-+−]?\d+)\s*,?"
    if re.sub(pair, "", answer).strip():
        raise InputError("give cards and their points, as in K=0, J=11, QS=20")
    return [f"values.{card}={points}" for card, points in re.findall(pair, answer)]


def _matches(answer: str, rules: Rules) -> list[str]:
    chosen = [name for name in (*_MATCHES, "nothing") if name.startswith(answer.lower())]
    if len(chosen) != 1:
        raise InputError(f"answer {listed([*_MATCHES, 'nothing'], 'or')}")
    return [
        "patterns=none",
        *(f"patterns.{name}={_MATCHES[name]}" for name in chosen if name in _MATCHES),
    ]


def _knock(answer: str, _: Rules) -> list[str]:
    if answer.lower() in ("no", "n", "never"):
        return ["end.all_face_up=yes", "end.knock=never"]
    return [f"end.knock={'instead-of-turn' if answer.lower() in ('yes', 'y') else answer}"]


def _length(answer: str, _: Rules) -> list[str]:
    if answer.lower().startswith("to"):
        return [f"game.limit={answer[2:]}", "game.holes=none", "game.deals_each=none"]
    return [
        f"game.holes={answer.lower().removesuffix('holes')}",
        "game.limit=none",
        "game.deals_each=none",
    ]


def _unusual_values(rules: Rules) -> str:
    return ", ".join(
        f"{card}={points}" for card, points in value_table(rules).rows if card != str(points)
    )


_QUESTIONS = (
    _Question("Jokers in each pack?", lambda r: r.deck.jokers, lambda a, _: [f"deck.jokers={a}"]),
    _Question("Card values to change, as in K=0, J=11?", _unusual_values, _values),
    _Question(
        "Wild cards, as in JK, JS?",
        lambda r: ", ".join(r.wild) or "none",
        lambda a, _: [f"wild={a}"],
    ),
    _Question(
        f"What cancels: {listed([*_MATCHES, 'nothing'], 'or')}?",
        lambda r: listed(r.patterns) or "nothing",
        _matches,
        (*_MATCHES, "nothing"),
    ),
    _Question(
        "Cards turned up at the start?", lambda r: r.setup.flip, lambda a, _: [f"setup.flip={a}"]
    ),
    _Question(
        "May a player knock: no, instead-of-turn or after-turn?",
        lambda r: r.end.knock,
        _knock,
        ("no", "instead-of-turn", "after-turn"),
    ),
    _Question(
        "How long is a game: a number of holes, or 'to 100'?",
        lambda r: (
            f"{r.game.deals_each} deals each"
            if r.game.deals_each
            else r.game.holes or f"to {r.game.limit}"
        ),
        _length,
    ),
)


class _Interviewer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._prompt = Prompt(keeps_history=False)

    def ask(
        self,
        question: str,
        current: object,
        revise: Callable[[str], Draft],
        choices: Iterable[str] = (),
    ) -> bool:
        """Ask until the answer makes valid rules. False if it was left empty."""
        print(question)
        while answer := self._read(current, list(choices)):
            try:
                revised = revise(answer)
                revised.rules()
            except InputError as error:
                print(re.sub(r"(?m)^--set .*?: (?=\S+ )", "", str(error)))
            else:
                self.draft = revised
                return True
        return False

    def _read(self, current: object, choices: list[str]) -> str:
        answer = self._prompt.read(f"  [{printable(str(current))}] ", lambda _: choices)
        if answer is None:
            raise Abort
        return answer.strip()

    def ask_rule(self, question: _Question) -> bool:
        rules = self.draft.rules()
        return self.ask(
            question.text,
            question.current(rules),
            lambda answer: replace(
                self.draft, changes=self.draft.changes + question.changes(answer, rules)
            ),
            question.choices,
        )


def interview(draft: Draft, asks_name: bool, asks_parent: bool) -> Draft:
    draft.rules()
    asker = _Interviewer(draft)
    print("Enter keeps the answer in brackets. Tab lists the choices.")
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
    for question in _QUESTIONS:
        asker.ask_rule(question)
    keys = tuple(f"{path}=" for path, _ in leaf_keys(Rules))
    while asker.ask_rule(
        _Question("Any other rule, as KEY=VALUE?", lambda _: "no", lambda a, _: [a], keys)
    ):
        pass
    if not draft.in_user_folder and not asker.draft.is_path:
        asker.ask(
            "Keep them in your rule folder, so that their name works anywhere?",
            "no",
            lambda answer: replace(asker.draft, in_user_folder=answer.lower().startswith("y")),
        )
    return asker.draft
