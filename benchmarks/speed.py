"""Speed and memory, as Markdown tables. Name parts to run only those."""

import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
import timeit
from functools import partial
from pydoc_data.topics import topics

from measure import GOLF, built_ins, fastest, heading, measure, row, run_parts

SIMULATE = (GOLF, "simulate", "--seed", 1, "--json")
_IN_WORDS = "{}, {}, {} / {}, {}, {}"


def rule_sets() -> None:
    import golfcli

    def rates(name: str) -> tuple[float, float]:
        start = time.process_time()
        report = golfcli.simulate(rules=name, games=10_000, seed=1)
        holes = report["holes"] / (time.process_time() - start)
        return holes, holes * report["turns_per_hole"]

    # Each run has one of `classic` beside it, so that a slow spell of the machine falls on both.
    rounds = [{name: (rates(name), rates("classic")) for name in built_ins()} for _ in range(7)]
    heading("Rules", "Holes a second", "Turns a second", "Against `classic`")
    for name in rounds[0]:
        pairs = [each[name] for each in rounds]
        holes, turns = sorted(own for own, _ in pairs)[len(pairs) // 2]
        share = statistics.median(own[1] / classic[1] for own, classic in pairs)
        row(f"`{name}`", f"{round(holes, -3):,.0f}", f"{round(turns, -4):,.0f}", f"{share:.2f}")


def expert() -> None:
    heading("`expert` against `greedy`", "Holes a second")
    for name in "classic", "9card":
        command = (*SIMULATE, "expert", "greedy", "--rules", name, "--jobs", 1, "--games")
        start_up, run = fastest(*command, 1, runs=2), fastest(*command, 2_000, runs=2)
        holes = json.loads(run.output)["holes"] / (run.cpu_seconds - start_up.cpu_seconds)
        row(f"`{name}`", f"{round(holes, -2):,.0f}")


def scaling() -> None:
    heading("`classic`", "Seconds", "MB a process")
    classic = (*SIMULATE, "--rules", "classic", "--games")
    runs = [
        (15_000, 1, False),
        (150_000, 1, False),
        (150_000, 2, False),
        (2_000, 2, True),
        (20_000, 2, True),
    ]
    results: dict[int, bytes] = {}
    for games, jobs, records in runs:
        run = fastest(
            *classic, games, "--jobs", jobs, *(["--record", os.devnull] * records), runs=4
        )
        assert results.setdefault(games, run.output) == run.output, "--jobs changed the result"
        recording = " --record" * records
        row(
            f"`--games {games} --jobs {jobs}{recording}`",
            f"{run.seconds:.1f}",
            f"{run.megabytes:.0f}",
        )


def scoring() -> None:
    heading("`golf score -r classic`", "Layouts a second", "MB")
    rng = random.Random(1)
    short = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "SHDC"]
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    suits = "spades", "hearts", "diamonds", "clubs"
    spoken = [f"{rank} of {suit}" for rank in ranks.split() for suit in suits]
    for count, header, form in (
        (100_000, "", "{} {} {} / {} {} {}"),
        (1_000_000, "", "{} {} {} / {} {} {}"),
        (1_000_000, "", "{} {} {}; {} {} {}"),
        (1_000_000, "c1,c2,c3,c4,c5,c6\n", "{},{},{},{},{},{}"),
        (1_000_000, "", "Ann: {} {} {} / {} {} {}"),
        (1_000_000, "name,1,2,3,4,5,6\n", "Ann,{},{},{},{},{},{}"),
        (1_000_000, "", "[{}, {}, {}], [{}, {}, {}]"),
        (1_000_000, "", '[["{}", "{}", "{}"], ["{}", "{}", "{}"]]'),
        (1_000_000, "", _IN_WORDS),
    ):
        deck = spoken if form == _IN_WORDS else short
        with tempfile.TemporaryFile() as layouts:
            layouts.write(header.encode())
            layouts.writelines(
                f"{form.format(*rng.sample(deck, 6))}\n".encode() for _ in range(count)
            )
            layouts.seek(0)
            run = measure(GOLF, "score", "-r", "classic", stdin=layouts, keep=False)
        row(
            f"{count:,} like `{form.format(*deck[::9])}`" + ", under a header" * bool(header),
            f"{round(count / run.seconds, -3):,.0f}",
            f"{run.megabytes:.0f}",
        )


def from_python() -> None:
    import golfcli

    heading("From Python", "Microseconds a call")
    rules = golfcli.load_rules("classic")
    for name, layout in ("text", "3S QH 9C / 2S KD AH"), ("a list", ["3", "Q", "9", "2", "K", "A"]):
        seconds = min(timeit.repeat(partial(golfcli.score, layout, rules), number=10_000))
        row(f"`score()` of {name}, with loaded rules", f"{seconds * 100:.0f}")


def growth() -> None:
    heading("Piped in", "Seconds", "MB")
    rng = random.Random(1)
    words = re.findall(r"\b[a-z]{2,}\b", topics["types"])
    sheet = (GOLF, "sheet", "Ann", "Bob", "Cy", "Di", "-r", "classic", "--holes", 1000)
    score = (GOLF, "score", "-r", "classic")
    entries = [str(rng.randrange(30)) for _ in range(4 * 999)]
    prose = [" ".join(rng.sample(words, 10)) for _ in range(10_000)]
    for label, command, lines, exit_code in (
        ("`sheet`: 100 holes for four, one entry a line", sheet, entries[:400], 0),
        ("`sheet`: 999 holes", sheet, entries, 0),
        ("`score`: 10,000 layouts", score, ["3 Q 9 / 2 K A"] * 10_000, 0),
        ("`score`: 10,000 lines of prose, refused", score, prose, 2),
    ):
        with tempfile.TemporaryFile(buffering=0) as text:
            text.write("\n".join(lines).encode())
            runs = []
            for _ in range(5):
                text.seek(0)
                runs.append(measure(*command, stdin=text, exit_code=exit_code))
        row(label, f"{min(runs).seconds:.2f}", f"{min(runs).megabytes:.0f}")


def start_up() -> None:
    heading("Start to exit", "Milliseconds")
    hint = (GOLF, "hint", "--holding", 9, "-r")
    for label, command in {
        "`golf score 3S QH 9C 2S KD AH`": (GOLF, "score", "3S QH 9C 2S KD AH"),
        "`golf hint -r classic`, once learned": (
            *hint,
            "classic",
            "7 ? K / ? 9 ?",
            "? 4 ? / ? ? 2",
        ),
        "`golf hint -r 12card`, once learned": (
            *hint,
            "12card",
            *["7 ? 1 ? / ? 9 ? ? / ? ? ? ?"] * 2,
        ),
        '`python -c "import typer, yaml"`': (sys.executable, "-c", "import typer, yaml"),
    }.items():
        row(label, f"{fastest(*command, runs=20).seconds * 1000:.0f}")


if __name__ == "__main__":
    # The parts that import golf come last, since a child's memory counts from this process's.
    run_parts(expert, scaling, scoring, growth, start_up, rule_sets, from_python)
