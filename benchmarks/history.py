"""Saved games in bulk, and the review's grades, as Markdown tables."""

import json
import os
import shutil
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from measure import GOLF, heading, measure, row, run_parts


def record(path: Path, games: int, rules: str, *bots: str) -> None:
    options = "--rules", rules, "--games", games, "--seed", 1, "--record", path, "--force"
    measure(GOLF, "simulate", *bots, *options)


def as_anns(line: str) -> str:
    """A person's game, with casual's moves."""
    return line.replace('"casual"', '"Ann"')


def resuming() -> None:
    heading("Resuming the last game of a file", "MB of file", "Seconds", "MB")
    with tempfile.TemporaryDirectory() as folder, Path(os.devnull).open("rb") as nothing:
        whole, cut = Path(folder, "whole.jsonl"), Path(folder, "cut.jsonl")
        for games in 100, 10_000:
            record(whole, games, "classic", "casual", "greedy")
            with whole.open() as lines, cut.open("w") as file:
                count = sum(1 for _ in lines)
                lines.seek(0)
                file.writelines(map(as_anns, islice(lines, count - 30)))
            run = measure(GOLF, "play", "--resume", cut, stdin=nothing)
            size = f"{cut.stat().st_size / 1e6:.0f}"
            row(f"{games:,} games", size, f"{run.seconds:.1f}", f"{run.megabytes:.0f}")


def saves() -> None:
    measure(GOLF, "train", "--rules", "classic")
    home = Path(os.environ["GOLF_HOME"])
    finished = home / "saves" / "finished"
    finished.mkdir(parents=True, exist_ok=True)
    record(home / "all.jsonl", 1000, "classic", "casual", "greedy")
    with (home / "all.jsonl").open() as lines:
        games = 0
        for line in lines:
            games += line.startswith('{"golf"')
            with (finished / f"{games}.jsonl").open("a") as file:
                file.write(as_anns(line))
    heading("1,000 saved games", "Seconds, first run", "Second run", "MB")
    for command in "games", "standings", "stats":
        shutil.rmtree(home / "cache" / "games", ignore_errors=True)
        first, second = (measure(GOLF, command, "--json") for _ in range(2))
        assert first.output == second.output, "the cache changed the result"
        times = f"{first.seconds:.1f}", f"{second.seconds:.2f}"
        row(f"`golf {command}`", *times, f"{max(first.megabytes, second.megabytes):.0f}")


def grades() -> None:
    bots = "expert:4", "expert:3", "expert:1", "greedy", "casual", "random"
    heading("Commonest grade in 20 games", *(f"`{bot}`" for bot in bots))
    path = Path(os.environ["GOLF_HOME"], "graded.jsonl")
    for rules in "classic", "6card", "9card", "4card", "12card", "cambio":
        cells = []
        for bot in bots:
            record(path, 20, rules, bot, "expert")
            games = json.loads(measure(GOLF, "replay", path, "--review", "--json").output)["games"]
            found = Counter(game["reviews"][game["players"].index(bot)]["grade"] for game in games)
            cells.append("{} ({})".format(*found.most_common(1)[0]))
        row(f"`{rules}`", *cells)


if __name__ == "__main__":
    run_parts(resuming, saves, grades)
