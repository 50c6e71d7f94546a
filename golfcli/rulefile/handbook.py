"""The plain-English rules laid out as text or Markdown."""

import re
import textwrap

from golfcli.engine.rules import Layout, Rules
from golfcli.engine.shapes import shape_sets
from golfcli.engine.variant import Variant
from golfcli.rulefile.examples import some_matches
from golfcli.rulefile.prose import Block, Example, ValueTable, chapters
from golfcli.words import printable

_VALUES_A_LINE = 16
# On the card, each of these chapters' paragraphs begins a line.
_LISTS = ("Powers", "Card values", "Matches")


def as_text(rules: Rules, width: int = 80) -> str:
    parts = [textwrap.fill(_title(rules), width)]
    for chapter in chapters(rules):
        body = "\n\n".join(_text_block(block, width - 2) for block in chapter.blocks)
        parts.append(f"{chapter.title}\n{textwrap.indent(body, '  ')}")
    return "\n\n".join(parts)


def as_card(rules: Rules, width: int = 80) -> str:
    """The same rules on one page to hand round, with a picture of each pattern."""
    variant, parts = Variant(rules), [textwrap.fill(_title(rules), width)]
    for chapter in chapters(rules, is_brief=True):
        lines = [f"{chapter.title.upper()}:"]
        for block in chapter.blocks:
            if isinstance(block, Example):
                lines += [f"    {line}" for line in _pictures(variant, block.pattern, width - 4)]
            elif isinstance(block, ValueTable) and all(c == str(n) for c, n in block.rows):
                lines[-1] += " Each card counts its number."
            elif isinstance(block, ValueTable):
                lines += [textwrap.indent(band, "  ") for band in _value_lines(block, width - 2)]
            elif chapter.title in _LISTS:
                said = block[:1].upper() + block[1:]
                lines.append(
                    textwrap.fill(said, width, initial_indent="  ", subsequent_indent="  ")
                )
            else:
                lines[-1] += f" {block}"
        lines[0] = textwrap.fill(lines[0], width, subsequent_indent="  ")
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def _pictures(variant: Variant, index: int, width: int) -> list[str]:
    """A layout for each of a pattern's shapes, side by side, with only the matching cards shown."""
    layout, pattern = variant.rules.layout, list(variant.rules.patterns.values())[index]
    matches = some_matches(variant, index)
    needs_suits = pattern.match == "suit" or any(
        each not in variant.pack.ranks for each in pattern.only
    )
    pictures = []
    for shape in pattern.shape:
        places = [
            sorted(each) for each in shape_sets(shape, pattern, layout) if len(each) in matches
        ]
        # Neighbours can lie across or down. The first set of `any` would look like a row.
        chosen = {
            "cells": places,
            "adjacent": places[:1] + places[1:][-1:],
            "any": places[len(places) // 2 :][:1],
        }
        for cells in chosen.get(shape, places[:1]):
            faces = [variant.pack.faces[card] for card in matches[len(cells)]]
            names = [face.name if needs_suits else face.rank for face in faces]
            pictures.append(_boxes(dict(zip(cells, names, strict=True)), layout))
    while pictures[1:] and sum(len(each[0]) + 3 for each in pictures) > width:
        pictures.pop()
    return ["   ".join(row) for row in zip(*pictures, strict=True)]


def _boxes(names: dict[int, str], layout: Layout) -> list[str]:
    size = max(2, *map(len, names.values()))
    boxes = [f"[{names.get(cell, ''):>{size}}]" for cell in range(layout.cells)]
    return [
        "".join(boxes[at : at + layout.columns]) for at in range(0, layout.cells, layout.columns)
    ]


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
