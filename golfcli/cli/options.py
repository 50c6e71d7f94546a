"""Options that several subcommands share. A metavar also tells the shells what to complete."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

if TYPE_CHECKING:
    from golfcli.engine.rules import Rules
    from golfcli.progress import Reporter

DEFAULT_PACE = 1.0


def seconds(flag: str, help_text: str, least: float = 0.001) -> Any:
    return Option(flag, min=least, max=86_400, metavar="SECONDS", help=help_text)


RulesName = Annotated[
    str | None,
    Option(
        "--rules",
        "-r",
        metavar="RULES",
        help="A rule set's name or file. Default: $GOLF_RULES, else 6card.",
    ),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change one rule, as in values.K=0. Repeatable."),
]
Holes = Annotated[str | None, Option("--holes", metavar="N|none", help="Holes in a game.")]
Limit = Annotated[
    str | None, Option("--limit", metavar="N", help="Also end a game when a total reaches N.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Repeat a run exactly.")]
PlayerCount = Annotated[
    int | None,
    Option(
        "--players",
        min=2,
        max=16,
        metavar="N",
        help="Seats at the table. greedy fills the empty ones.",
    ),
]
Closer = Annotated[str | None, Option("--closer", metavar="NAME", help="Who closed the hole.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV, one figure a row.")]
Force = Annotated[bool, Option("--force", help="Overwrite an existing file without asking.")]
Plain = Annotated[
    bool, Option("--plain", help="Whole sentences and no drawing, for a screen reader.")
]
Blanks = Annotated[
    Literal["zero", "missed"] | None,
    Option("--blanks", metavar="BLANKS", help="What your own table's blanks mean: zero or missed."),
]
Cells = Annotated[
    Literal["scores", "running"] | None,
    Option(
        "--cells",
        metavar="CELLS",
        help="What your own table's cells are: scores, or running for running totals.",
    ),
]
Record = Annotated[
    Path | None,
    Option(
        "--record",
        metavar="FILE",
        help="Write every card and move to FILE, as JSON Lines. - is stdout.",
    ),
]
Deck = Annotated[
    str | None,
    Option(
        "--deck",
        metavar="CARDS",
        help="Stack the first deal: each seat's cards, any first discard, then the stock.",
    ),
]
Script = Annotated[Path | None, Option("--script", metavar="FILE", help="Read commands from FILE.")]
AsMessages = Annotated[
    bool, Option("--json", help="Print the bot protocol's messages, one a line.")
]
Memory = Annotated[
    bool, Option("--memory", help="Show peeked cards only once, as at a real table.")
]
Snaps = Annotated[
    Literal["auto", "always"],
    Option(
        "--snaps",
        metavar="SNAPS",
        help="always stops at every chance to snap, and auto only when one may matter.",
    ),
]
SnapTime = Annotated[float | None, seconds("--snap-time", "The countdown for a snap. Default: 5.")]
Timeout = Annotated[float, seconds("--timeout", "How long a run: bot may take for a move.")]
Games = Annotated[
    int,
    Option(
        "--games",
        min=1,
        max=4_000_000_000,
        metavar="N",
        help="Games to play, rounded up to whole rotations.",
    ),
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs", "-j", min=1, max=1024, metavar="N", help="Worker processes. Default: every core."
    ),
]
Scheduler = Annotated[
    str | None,
    Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Play on a Dask cluster. Needs the extra golfcli[cluster].",
    ),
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
