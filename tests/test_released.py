"""What a release's docs promised of its output still holds, and what it stored still opens."""

import json
import re

import pytest
from support import GOLF, RELEASED
from support.transcripts import recorded, rerun

FOR_PEOPLE = re.compile(r"golf (play|replay)|--explain")
PROMISED_IN_PROSE = re.compile(r'\{"|\[exit |Hole \d+.* dealt\.|.* scored |Total |Game over\.')


def as_far_as(old, new):
    """`new` without the keys that it has gained, which JSON may."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return old if isinstance(old, float) and new == pytest.approx(old) else new


def promised(command, output):
    """The lines that a program may rely on, with JSON parsed."""
    # A sheet's CSV has gained labelled rows above its totals.
    lines = re.sub(r"(?m)^(Date|Rules|Id|Packed by golf),.*\n", "", output).splitlines()
    if FOR_PEOPLE.search(command):
        lines = filter(PROMISED_IN_PROSE.match, lines)
    return [json.loads(line) if line[:2] in ('{"', "[{") else line for line in lines]


def named(path):
    return str(path.relative_to(RELEASED))


@pytest.mark.once
@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.txt")), ids=named)
def test_a_transcript_still_holds(path):
    for (command, then), (_, now) in zip(recorded(path), rerun(path, GOLF), strict=True):
        then, now = promised(command, then), promised(command, now)
        assert as_far_as(then, now) == then, command


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/flags.json")), ids=named)
def test_every_flag_is_still_taken(golf, path):
    for command, flags in json.loads(path.read_text()).items():
        offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", golf(*command.split(), "-h").out)
        assert set(flags.split()) <= set(offered), command
