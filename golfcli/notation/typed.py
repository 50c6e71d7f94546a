"""A layout as it was typed, before any rules are asked whether it fits."""

from typing import Final


class TypedLayout:
    def __init__(self, line: int, name: str = "") -> None:
        self.line: Final = line
        self.name = name
        self.rows: list[list[str]] = []
        # Text with no colon on a line above: a name if all layouts have one, else a title.
        self.label = ""
        # The word that was taken for a name although it had no colon.
        self.doubtful_name = ""
        self.has_empty_fields = False

    def cards(self) -> list[str]:
        return self.rows[0] if len(self.rows) == 1 else [card for row in self.rows for card in row]
