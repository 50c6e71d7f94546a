"""What `golf rules check` finds in one rule set."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from golfcli.errors import InputError, RuleError
from golfcli.rulefile.loader import load_with_provenance
from golfcli.rulefile.warnings import warnings


class Checkup(NamedTuple):
    rules: str
    warnings: list[str]
    error: InputError | None = None

    def as_data(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "ok": self.error is None,
            "errors": self._errors(),
            "warnings": self.warnings,
        }

    def _errors(self) -> list[dict[str, Any]]:
        mistakes = self.error.mistakes if isinstance(self.error, RuleError) else ()
        if self.error and not mistakes:
            return [{"file": None, "line": None, "column": None, "message": str(self.error)}]
        return [
            {
                "file": place.source,
                "line": place.line or None,
                "column": place.column or None,
                "message": problem,
            }
            for place, problem in mistakes
        ]


def checkup(name: str, changes: Sequence[str]) -> Checkup:
    try:
        return Checkup(name, list(warnings(*load_with_provenance(name, changes))))
    except InputError as error:
        return Checkup(name, [], error)
