"""A class's name means one thing in the whole source."""

import ast
from collections import Counter

from support import ROOT


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name.lstrip("_")
        for path in (ROOT / "golfcli").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
