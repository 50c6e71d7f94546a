"""The plain-English rules laid out as text or Markdown."""

import re
import textwrap

from golfcli.engine.rules import Rules
from golfcli.rulefile.prose import Block, Example, ValueTable, chapters
from golfcli.rulefile.reminders import values_in_brief
from golfcli.words import printable

_VALUES_A_LINE = 16


def as_text(rules: Rules, width: int = 80) -> str:
    parts = [textwrap.fill(_title(rules), width)]
    for chapter in chapters(rules):
        body = "\n\n".join(_text_block(block, width - 2) for block in chapter.blocks)
        parts.append(f"{chapter.title}\n{textwrap.indent(body, '  ')}")
    return "\n\n".join(parts)


def as_card(rules: Rules, width: int = 80) -> str:
    """The same rules as one paragraph for each chapter, with no examples: a page to hand round."""
    lines = [textwrap.fill(_title(rules), width), ""]
    for chapter in chapters(rules):
        said = [
            f"{values_in_brief(rules)}." if isinstance(block, ValueTable) else block
            for block in chapter.blocks
            if not isinstance(block, Example)
        ]
        paragraph = f"{chapter.title.upper()}: {' '.join(said)}"
        lines.append(textwrap.fill(paragraph, width, subsequent_indent="  "))
    return "\n".join(lines)


def _title(rules: Rules) -> str:
    return printable(": ".join(filter(None, [rules.name, rules.description])))


def _text_block(block: Block, width: int) -> str:
    if isinstance(block, Example):
        total = textwrap.fill(block.sum, width - 2)
        return textwrap.indent(f"{_grid(block)}\n{total}", "  ")
    if isinstance(block, ValueTable):
        return "\n\n".join(_value_lines(block, width))
    return textwrap.fill(block, width)


def _grid(example: Example) -> str:
    return "\n".join(" ".join(f"{name:>3}" for name in row) for row in example.rows)


def _value_lines(table: ValueTable, width: int) -> list[str]:
    bands = [["Card  ", "Points"]]
    for name, points in table.rows:
        size = max(len(name), len(str(points))) + 2
        if len(bands[-1][0]) + size > width:
            bands.append(["Card  ", "Points"])
        bands[-1][0] += f"{name:>{size}}"
        bands[-1][1] += f"{points:>{size}}"
    return ["\n".join(band) for band in bands]


def as_markdown(rules: Rules) -> str:
    parts = [f"# {_escaped(rules.name)}", _escaped(rules.description)]
    for chapter in chapters(rules):
        parts += [f"## {chapter.title}", *map(_markdown_block, chapter.blocks)]
    return "\n\n".join(filter(None, parts))


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#])", r"\\\1", printable(text))


def _markdown_block(block: Block) -> str:
    if isinstance(block, Example):
        return textwrap.indent(f"{_grid(block)}\n{block.sum}", "    ")
    if isinstance(block, str):
        return _escaped(block)
    variant = []
    for start in range(0, len(block.rows), _VALUES_A_LINE):
        names, points = zip(*block.rows[start : start + _VALUES_A_LINE], strict=True)
        rows = [("Card", *names), ("---",) * (len(names) + 1), ("Points", *map(str, points))]
        variant.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(variant)
