"""golf's own man pages as plain text, for a pipe or a system without `man`."""

import re
import textwrap

_ESCAPES = {r"\-": "-", r"\e": "\\", r"\&": "", r"\(aq": "'", r"\(ti": "~", r"\(ga": "`"}
_ESCAPE = re.compile(r"\\f[BIRP]|" + "|".join(map(re.escape, _ESCAPES)))
_INDENTS = {".SH": 0, ".SS": 2, ".PP": 4, ".TP": 4, ".EX": 6}


def roff_as_text(source: str, width: int = 80) -> str:
    """Only the few requests that the generated pages use are understood."""
    lines: list[str] = []
    request = ".PP"
    for line in source.splitlines():
        text = _ESCAPE.sub(lambda found: _ESCAPES.get(found.group(), ""), line)
        if line.startswith("."):
            name, _, text = text.partition(" ")
            if name not in _INDENTS:
                continue
            request = name
            lines += [""] if lines and lines[-1] else []
            if not text:
                continue
            text = text.strip('"')
        indent = " " * _INDENTS.get(request, 8)
        wrapped = textwrap.wrap(text, width - len(indent), break_on_hyphens=False)
        lines += [indent + each for each in ([text] if request == ".EX" else wrapped)]
        request = {".TP": "body", ".SH": ".PP", ".SS": ".PP"}.get(request, request)
    return "\n".join(lines)
