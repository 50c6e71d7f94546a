"""What a release printed, later ones print too, and what it stored, they open."""

import json
import re

import pytest
from support import GOLF, RELEASED
from support.transcripts import recorded, rerun


def as_far_as(old, new):
    """`new` without the keys that it has gained, which JSON may."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return old if isinstance(old, float) and new == pytest.approx(old) else new


def parsed(output):
    """Without the labelled rows that a sheet's CSV has gained above its totals."""
    lines = re.sub(r"(?m)^(Date|Rules|Id|Packed by golf),.*\n", "", output).splitlines()
    return [json.loads(line) if line[:2] in ('{"', "[{") else line for line in lines]


def named(path):
    return str(path.relative_to(RELEASED))


@pytest.mark.once
@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.txt")), ids=named)
def test_a_transcript_still_holds(path):
    for (command, then), (_, now) in zip(recorded(path), rerun(path, GOLF), strict=True):
        assert as_far_as(parsed(then), parsed(now)) == parsed(then), command


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/flags.json")), ids=named)
def test_every_flag_is_still_taken(golf, path):
    for command, flags in json.loads(path.read_text()).items():
        offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", golf(*command.split(), "-h").out)
        assert set(flags.split()) <= set(offered), command
