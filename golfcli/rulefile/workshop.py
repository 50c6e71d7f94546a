"""A new house-rule file: where it goes, and what it says."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from golfcli import folders
from golfcli.engine.rules import LABELS, Rules
from golfcli.errors import InputError
from golfcli.rulefile import locate
from golfcli.rulefile.loader import load
from golfcli.rulefile.writer import house_rule_file
from golfcli.words import quoted, shown_path

DEFAULT_NAME = "house"


@dataclass(frozen=True)
class Draft:
    name: str
    parent: str
    changes: list[str]
    in_user_folder: bool = False

    @property
    def is_path(self) -> bool:
        return Path(self.name).name != self.name

    def path(self) -> Path:
        if not Path(self.name).stem.strip(". ") or not self.name.isprintable():
            raise InputError(f"{quoted(self.name)} cannot name a file")
        if self.in_user_folder and self.is_path:
            raise InputError("--user takes a name, not a path")
        file = self.name if self.name.lower().endswith(locate.SUFFIXES) else f"{self.name}.yaml"
        return folders.user_rules() / file if self.in_user_folder else Path(file)

    def rules(self) -> Rules:
        return load(
            self.parent, [dict.fromkeys(LABELS) | {"name": self.path().stem}, *self.changes]
        )

    def text(self) -> str:
        rules = self.rules()
        if rules.name == self.path().stem:
            rules = replace(rules, name="")
        return house_rule_file(rules, load(self.parent), self._extends())

    def _extends(self) -> str:
        """The parent as the new file must name it, from its own folder."""
        parent, path = locate.find(self.parent), self.path()
        assert parent is not None
        if path.exists() and parent.samefile(path):
            raise InputError(f"{shown_path(path)} cannot extend itself. Choose another name.")
        if parent.resolve().parent in (
            locate.built_in_folder().resolve(),
            folders.user_rules().resolve(),
        ):
            return parent.stem
        if self.in_user_folder:
            return parent.resolve().as_posix()
        return Path(os.path.relpath(parent, path.parent)).as_posix()
