"""The ways that scores are written: bare totals, explanations, or one JSON document."""

import json
import sys
from collections.abc import Sequence

from golfcli.engine.rules import Rules
from golfcli.notation.explanation import Explanation
from golfcli.notation.typed import TypedLayout
from golfcli.scoring.typed_scorer import TypedScorer
from golfcli.words import printable


class Output:
    def add(self, scorer: TypedScorer, explanation: Explanation) -> None:
        raise NotImplementedError

    def add_layout(self, scorer: TypedScorer, layout: TypedLayout) -> None:
        self.add(scorer, scorer.explained(layout))

    def add_table(self, scorer: TypedScorer, explanations: Sequence[Explanation]) -> None:
        for explanation in explanations:
            self.add(scorer, explanation)

    def flush(self) -> None:
        """Called before waiting for more input."""

    def finish(self, rules: Rules) -> None:
        pass


class Totals(Output):
    def __init__(self) -> None:
        self._lines: list[str] = []

    def _add_line(self, name: str, total: int) -> None:
        self._lines.append(f"{printable(name)}\t{total}\n" if name else f"{total}\n")

    def add(self, scorer: TypedScorer, explanation: Explanation) -> None:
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

    def add(self, scorer: TypedScorer, explanation: Explanation) -> None:
        from golfcli.display.scores import itemised

        if not self._is_first:
            print()
        self._is_first = False
        self._screen.show(itemised(self._screen, explanation, scorer.rules.layout.columns))

    def add_table(self, scorer: TypedScorer, explanations: Sequence[Explanation]) -> None:
        from golfcli.display.scores import Standings, verdict

        super().add_table(scorer, explanations)
        if len(explanations) > 1:
            names, totals = [e.name for e in explanations], [e.total for e in explanations]
            print(f"\n{verdict(Standings(names, [], totals))}")


class Json(Output):
    """Layouts wait in a temporary file, so that bad input never leaves half a document."""

    def __init__(self) -> None:
        from tempfile import SpooledTemporaryFile

        self._spool = SpooledTemporaryFile(max_size=1 << 20, mode="w+")  # noqa: SIM115
        self._count = 0
        self._last_total = 0

    def add(self, scorer: TypedScorer, explanation: Explanation) -> None:
        self._spool.write((",\n" if self._count else "\n") + json.dumps(explanation.as_data()))
        self._count += 1
        self._last_total = explanation.total

    def finish(self, rules: Rules) -> None:
        total = self._last_total if self._count == 1 else None
        sys.stdout.write(
            f'{{"rules": {json.dumps(rules.name)}, "total": {json.dumps(total)}, "layouts": ['
        )
        with self._spool as spool:
            spool.seek(0)
            sys.stdout.writelines(spool)
        sys.stdout.write("\n]}\n")
