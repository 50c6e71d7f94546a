"""Saved games in bulk, and the review's grades, as Markdown tables."""

import json
import os
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from measure import GOLF, heading, measure, row, run_parts

import golfcli
from golfcli import Hint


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
    folder = home / "saves"
    folder.mkdir(parents=True, exist_ok=True)
    record(home / "all.jsonl", 1000, "classic", "casual", "greedy")
    with (home / "all.jsonl").open() as lines:
        games = 0
        for line in lines:
            games += line.startswith('{"golf"')
            with (folder / f"{games}.jsonl").open("a") as file:
                file.write(as_anns(line))
    heading("1,000 games", "Seconds, first run", "Second run", "MB")
    for command in "games", "standings --all", "stats":
        twice("Saved games", command)
    shutil.rmtree(folder)


def sheets() -> None:
    home, rng = Path(os.environ["GOLF_HOME"]), random.Random(1)
    games = [[[rng.randrange(30) for _ in range(4)] for _ in range(9)] for _ in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        typed, tables = Path(folder, "typed"), Path(folder, "tables")
        typed.write_text("again\n".join(map(as_lines, games)))
        with typed.open("rb") as lines:
            names = "Ann", "Bob", "Cy", "Di"
            measure(GOLF, "sheet", *names, "--csv", Path(folder, "card.csv"), stdin=lines)
        tables.mkdir()
        for number, game in enumerate(games):
            (tables / f"{number}.csv").write_text(as_lines([names, *game]))
        heading("1,000 sheets", "Seconds, first run", "Second run", "MB")
        twice("Saved, each with its CSV", "standings")
        shutil.rmtree(home / "sheets")
        twice("A folder of a person's tables", "standings --cells scores", tables)


def as_lines(rows: Iterable[Iterable[object]]) -> str:
    return "".join(",".join(map(str, each)) + "\n" for each in rows)


def twice(what: str, command: str, *paths: Path) -> None:
    shutil.rmtree(Path(os.environ["GOLF_HOME"], "cache", "games"), ignore_errors=True)
    with Path(os.devnull).open("rb") as nothing:
        first, second = (
            measure(GOLF, *command.split(), *paths, "--json", stdin=nothing) for _ in range(2)
        )
    assert first.output == second.output, "the cache changed the result"
    times = f"{first.seconds:.1f}", f"{second.seconds:.2f}"
    row(f"{what}: `golf {command}`", *times, f"{max(first.megabytes, second.megabytes):.0f}")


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


def habits() -> None:
    """Each player follows the hints, but for one planted habit."""
    planted: dict[str, Callable[[Hint], bool]] = {
        "never makes a pair": lambda hint: not hint["why"].startswith("pairs"),
        "closes as soon as it can": lambda hint: "closes" in hint["why"],
        "never takes the discard": lambda hint: hint["move"] != "take",
    }
    heading("Three games of `classic` by one who", "First habit", "Points a hole", "The next one's")
    for name, likes in planted.items():
        for seed in range(3):
            game, lines = golfcli.Game("classic", 2, seed), []
            while not game.over:
                hints = golfcli.hint(game.view(), "classic")
                liked = [each for each in hints if game.seat == 0 and likes(each)]
                lines.append([*liked, *hints][0]["move"])
                game.play(lines[-1])
            with tempfile.TemporaryFile() as script:
                script.write("\n".join(lines).encode())
                script.seek(0)
                measure(GOLF, "play", name, "Rival", "-r", "classic", "--seed", seed, stdin=script)
        first, *others = json.loads(measure(GOLF, "stats", name, "--json").output)["mistakes"]
        costs = [f"{each['recent_loss_per_hole']:.1f}" for each in [first, *others]]
        row(name, first["description"], costs[0], costs[1] if others else "none")


def levels() -> None:
    bots = *(f"expert:{level}" for level in range(1, 6)), "greedy", "random"
    heading("The level that `stats` gives 10 games of", *(f"`{bot}`" for bot in bots))
    home = Path(os.environ["GOLF_HOME"])
    (home / "saves").mkdir(exist_ok=True)
    for rules in "classic", "9card", "4card", "cambio":
        cells = []
        for bot in bots:
            record(home / "all.jsonl", 10, rules, bot, "casual")
            text = (home / "all.jsonl").read_text().replace(f'"{bot}"', '"Ann"')
            (home / "saves" / "all.jsonl").write_text(text)
            cells.append(json.loads(measure(GOLF, "stats", "Ann", "--json").output)["level"])
        row(f"`{rules}`", *cells)
    shutil.rmtree(home / "saves")


if __name__ == "__main__":
    run_parts(resuming, saves, sheets, grades, levels, habits)
