"""Options that several subcommands share. A metavar also tells the shells what to complete."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules
    from golfcli.progress import Reporter

DEFAULT_PACE = 1.0


def option(usage: str, help_text: str, **settings: Any) -> Any:
    """`usage` is the flags and then any metavar, as in "--rules -r RULES"."""
    *flags, last = usage.split()
    if last.startswith("-"):
        return Option(*flags, last, help=help_text, **settings)
    return Option(*flags, metavar=last, help=help_text, **settings)


def argument(metavar: str, help_text: str) -> Any:
    return Argument(metavar=metavar, help=help_text)


def seconds(flag: str, help_text: str, least: float = 0.001) -> Any:
    return option(f"{flag} SECONDS", help_text, min=least, max=86_400)


def seat_count(help_text: str) -> Any:
    return option("--players N", help_text, min=2, max=16)


RulesName = Annotated[
    str | None,
    option("--rules -r RULES", "A rule set's name or file. Default: $GOLF_RULES, else 6card."),
]
Changes = Annotated[
    list[str] | None, option("--set KEY=VALUE", "Change one rule, as in values.K=0. Repeatable.")
]
Holes = Annotated[str | None, option("--holes N|none", "Holes in a game.")]
Limit = Annotated[str | None, option("--limit N", "Also end a game when a total reaches N.")]
Seed = Annotated[int | None, option("--seed N", "Repeat a run exactly.")]
PlayerCount = Annotated[int | None, seat_count("Seats at the table. greedy fills the empty ones.")]
Person = Annotated[
    str | None, argument("[NAME]", "A person. Default: whoever has finished the most games.")
]
Closer = Annotated[str | None, option("--closer NAME", "Who closed the hole.")]
AsJson = Annotated[bool, option("--json", "Print one JSON document.")]
AsCsv = Annotated[bool, option("--csv", "Print CSV, one figure a row.")]
Force = Annotated[bool, option("--force", "Overwrite an existing file without asking.")]
Plain = Annotated[bool, option("--plain", "Whole sentences and no drawing, for a screen reader.")]
Blanks = Annotated[
    Literal["zero", "missed"] | None,
    option("--blanks BLANKS", "What your own table's blanks mean: zero or missed."),
]
Cells = Annotated[
    Literal["scores", "running"] | None,
    option(
        "--cells CELLS", "What your own table's cells are: scores, or running for running totals."
    ),
]
Record = Annotated[
    Path | None,
    option("--record FILE", "Write every card and move to FILE, as JSON Lines. - is stdout."),
]
Deck = Annotated[
    str | None,
    option(
        "--deck CARDS",
        "Stack the first deal: each seat's cards, any first discard, then the stock.",
    ),
]
Script = Annotated[Path | None, option("--script FILE", "Read commands from FILE.")]
AsMessages = Annotated[bool, option("--json", "Print the bot protocol's messages, one a line.")]
Memory = Annotated[bool, option("--memory", "Show peeked cards only once, as at a real table.")]
Snaps = Annotated[
    Literal["auto", "always"],
    option(
        "--snaps SNAPS", "always stops at every chance to snap, and auto only when one may matter."
    ),
]
SnapTime = Annotated[float | None, seconds("--snap-time", "The countdown for a snap. Default: 5.")]
Timeout = Annotated[float, seconds("--timeout", "How long a run: bot may take for a move.")]
Games = Annotated[
    int,
    option("--games N", "Games to play, rounded up to whole rotations.", min=1, max=4_000_000_000),
]
Jobs = Annotated[
    int | None, option("--jobs -j N", "Worker processes. Default: every core.", min=1, max=1024)
]
Scheduler = Annotated[
    str | None,
    option("--scheduler ADDRESS", "Play on a Dask cluster. Needs the extra golfcli[cluster]."),
]


def chosen_rules(
    name: str | Path | Mapping[str, object] | None,
    changes: list[str] | None,
    holes: str | None = None,
    limit: str | None = None,
) -> "Rules":
    from golfcli.rulefile.loader import load, setting

    layers = [setting(change) for change in changes or []]
    if holes is not None:
        layers += [
            setting("game.deals_each=none", "--holes"),
            setting(f"game.holes={holes}", "--holes"),
        ]
    if limit is not None:
        layers.append(setting(f"game.limit={limit}", "--limit"))
    return load(name, layers)


def warn_of_length(rules: "Rules", players: int, reporter: "Reporter") -> None:
    from golfcli.rulefile.warnings import too_long

    if warning := too_long(rules, players):
        reporter.warn(warning)


def at_most_one(**given: object) -> None:
    """Refuse options that exclude each other. Each is named as a keyword."""
    from golfcli.errors import InputError
    from golfcli.words import listed

    named = [f"--{name}" for name, value in given.items() if value]
    if len(named) > 1:
        raise InputError(f"{listed(named)} do not go together. Choose one.")


def none_with_resume(what: str, **given: object) -> None:
    from golfcli.errors import InputError

    for name, value in given.items():
        if value is not None and value != []:
            raise InputError(
                f"a resumed {what} keeps its own rules and cards, so --{name} does not go with "
                "--resume"
            )
