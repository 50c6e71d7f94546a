"""Speed and memory, as Markdown tables. Name parts to run only those."""

import os
import random
import re
import sys
import tempfile
import time
import timeit
from functools import partial
from pydoc_data.topics import topics

from measure import GOLF, fastest, heading, measure, row, run_parts

SIMULATE = (GOLF, "simulate", "--seed", 1, "--json")
_IN_WORDS = "{}, {}, {} / {}, {}, {}"


def simulation() -> None:
    import golfcli

    def rate(name: str, bot: str, players: int, games: int) -> str:
        bots, rates = [bot] * players, []
        for _ in range(5):
            start = time.process_time()
            holes = golfcli.simulate(bots, name, games, seed=1, jobs=1)["holes"]
            rates.append(holes / (time.process_time() - start))
        return f"{float(f'{max(rates):.2g}'):,.0f}"

    heading("Holes a second", "Players", "All `greedy`", "All `expert`")
    for name, players in ("4card", 2), ("classic", 2), ("9card", 2), ("12card", 2), ("cambio", 3):
        rates = rate(name, "greedy", players, 30_000), rate(name, "expert", players, 500)
        row(f"`{name}`", players, *rates)


def scaling() -> None:
    heading("`classic`", "Seconds", "MB a process")
    classic = (*SIMULATE, "--rules", "classic", "--games")
    runs = [
        (150_000, 1, False),
        (150_000, 2, False),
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
        (1_000_000, "", "{} {} {} / {} {} {}"),
        (1_000_000, "name,1,2,3,4,5,6\n", "Ann,{},{},{},{},{},{}"),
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
        ("`sheet`: 999 holes for four", sheet, entries, 0),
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
        "`golf hint -r classic`": (
            *hint,
            "classic",
            "7 ? K / ? 9 ?",
            "? 4 ? / ? ? 2",
        ),
        "`golf hint -r 12card`": (
            *hint,
            "12card",
            *["7 ? 1 ? / ? 9 ? ? / ? ? ? ?"] * 2,
        ),
        '`python -c "import typer, yaml"`': (sys.executable, "-c", "import typer, yaml"),
    }.items():
        row(label, f"{fastest(*command, runs=20).seconds * 1000:.0f}")


if __name__ == "__main__":
    # The parts that import golf come last, since a child's memory counts from this process's.
    run_parts(scaling, scoring, growth, start_up, simulation, from_python)
