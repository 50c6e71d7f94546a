"""The ways that scores are written: bare totals, explanations, or one JSON document."""

import json
import sys
from collections.abc import Sequence
from itertools import chain

from golfcli.engine.rules import Rules
from golfcli.notation.explanation import Explanation
from golfcli.notation.typed import TypedLayout
from golfcli.scoring.typed_scorer import TypedScorer
from golfcli.words import printable


class Output:
    def add(self, scorer: TypedScorer, layout: TypedLayout, explanation: Explanation) -> None:
        raise NotImplementedError

    def add_layout(self, scorer: TypedScorer, layout: TypedLayout) -> None:
        self.add(scorer, layout, scorer.explained(layout))

    def add_table(
        self,
        scorer: TypedScorer,
        layouts: Sequence[TypedLayout],
        explanations: Sequence[Explanation],
    ) -> None:
        for layout, explanation in zip(layouts, explanations, strict=True):
            self.add(scorer, layout, explanation)

    def add_refusal(self, layout: TypedLayout, problems: list[str]) -> None:
        """Called just before the problems go to stderr."""
        self.flush()

    def flush(self) -> None:
        """Called before waiting for more input."""

    def finish(self, rules: Rules) -> None:
        pass


class Totals(Output):
    def __init__(self) -> None:
        self._lines: list[str] = []

    def _add_line(self, name: str, total: int) -> None:
        self._lines.append(f"{printable(name)}\t{total}\n" if name else f"{total}\n")

    def add(self, scorer: TypedScorer, layout: TypedLayout, explanation: Explanation) -> None:
        self._add_line(explanation.name, explanation.total)

    def add_layout(self, scorer: TypedScorer, layout: TypedLayout) -> None:
        self._add_line(layout.name, scorer.total(layout))

    def flush(self) -> None:
        text, self._lines = "".join(self._lines), []
        sys.stdout.write(text)
        sys.stdout.flush()


class Explained(Output):
    def __init__(self) -> None:
        from golfcli.display.screen import Screen

        self._screen = Screen()
        self._is_first = True

    def add(self, scorer: TypedScorer, layout: TypedLayout, explanation: Explanation) -> None:
        from golfcli.display.scores import itemised

        if not self._is_first:
            print()
        self._is_first = False
        self._screen.show(itemised(self._screen, explanation, scorer.rules.layout.columns))

    def add_table(
        self,
        scorer: TypedScorer,
        layouts: Sequence[TypedLayout],
        explanations: Sequence[Explanation],
    ) -> None:
        from golfcli.display.scores import hole_verdict

        super().add_table(scorer, layouts, explanations)
        if len(explanations) > 1:
            print(f"\n{hole_verdict(scorer.rules, explanations)}")


class _JsonList:
    """Items wait in a temporary file, so that bad input never leaves half a document."""

    def __init__(self) -> None:
        from tempfile import SpooledTemporaryFile

        self._spool = SpooledTemporaryFile(max_size=1 << 20, mode="w+")  # noqa: SIM115
        self.count = 0

    def append(self, layout: TypedLayout, item: dict[str, object]) -> None:
        place = {"file": layout.source or None, "line": layout.line}
        self._spool.write((",\n" if self.count else "\n") + json.dumps(item | place))
        self.count += 1

    def write(self) -> None:
        with self._spool as spool:
            spool.seek(0)
            sys.stdout.writelines(chain("[", spool, ["\n]" if self.count else "]"]))


class Json(Output):
    def __init__(self) -> None:
        self._layouts, self._refused = _JsonList(), _JsonList()
        self._last_total = 0

    def add(self, scorer: TypedScorer, layout: TypedLayout, explanation: Explanation) -> None:
        self._layouts.append(layout, explanation.as_data())
        self._last_total = explanation.total

    def add_refusal(self, layout: TypedLayout, problems: list[str]) -> None:
        self._refused.append(layout, {"name": layout.name or None, "problems": problems})

    def finish(self, rules: Rules) -> None:
        is_alone = (self._layouts.count, self._refused.count) == (1, 0)
        total = json.dumps(self._last_total if is_alone else None)
        sys.stdout.write(f'{{"rules": {json.dumps(rules.name)}, "total": {total}, "layouts": ')
        self._layouts.write()
        sys.stdout.write(', "refused": ')
        self._refused.write()
        sys.stdout.write("}\n")
