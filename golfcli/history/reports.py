"""The list of games, a person's statistics and the league table, as lines."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.cells import cell_len
from rich.text import Text

from golfcli.bots.seats import shown_names
from golfcli.display.charts import bar_chart
from golfcli.display.screen import Lines, Screen, columns, side_by_side, widest
from golfcli.history.league import LeagueRow
from golfcli.history.results import GameResult
from golfcli.history.saved_games import SavedGame
from golfcli.history.stats import GAMES_FOR_A_TREND, GAMES_FOR_A_WIN_RATE, Stats, Trend, WinCount
from golfcli.words import counted, printable

_KINDS_SHOWN = 3
# Two notes, or a note and a question, and then the shell's prompt.
_ROWS_UNDER_A_LIST = 3
_COLUMN_GAP = 2
_ROWS_FOR_A_TALL_CHART = 30


def game_list(screen: Screen, games: Sequence[SavedGame]) -> Lines:
    rows = [
        (
            str(game.save.number),
            f"{datetime.fromtimestamp(game.save.time):%Y-%m-%d %H:%M}",
            printable(game.result.rules),
            _hole(game.result),
        )
        for game in games
    ]
    if screen.sentences:
        sentence = "Game {}, played {}, under {}. Hole: {}. Totals: {}."
        return [
            Text(sentence.format(*row, ", ".join(_players(game))))
            for game, row in zip(games, rows, strict=True)
        ]
    headings = "Game", "Played", "Rules", "Hole"
    widths = (max(map(cell_len, column)) for column in zip(headings, *rows, strict=True))
    room = screen.width - sum(width + _COLUMN_GAP for width in widths)
    table = columns(*headings, "Players and totals", left=5)
    for column in table.columns[:-1]:
        column.no_wrap = column.header != Text("Rules")
    for game, row in zip(games, rows, strict=True):
        players = _packed(_players(game), room)
        table.add_row(*map(Text, (*row, players)), style="" if game.result.is_over else "cyan")
    return screen.render(table)


def screenful(screen: Screen, games: Sequence[SavedGame]) -> Sequence[SavedGame]:
    """The first few, so that the newest is not scrolled away."""
    room = screen.console.height - _ROWS_UNDER_A_LIST
    games = games[: max(1, room)]
    while len(games) > 1 and len(game_list(screen, games)) > room:
        games = games[:-1]
    return games


def _packed(entries: Sequence[str], width: int) -> str:
    """A line breaks between entries, so that no total is parted from its name."""
    lines = [entries[0]]
    for entry in entries[1:]:
        if cell_len(f"{lines[-1]}, {entry},") <= width:
            lines[-1] += f", {entry}"
        else:
            lines.append(entry)
    return ",\n".join(lines)


def _hole(result: GameResult) -> str:
    if result.is_over:
        return "over"
    return f"{result.hole} of {result.last_hole}" if result.last_hole else str(result.hole)


def _players(game: SavedGame) -> list[str]:
    result = game.result
    entries = [
        f"{name}: {result.totals[seat]}{' (won)' * (seat in result.winners)}"
        for seat, name in enumerate(shown_names(result.players))
    ]
    return entries + [f"the last of {game.earlier + 1:,} in its file"] * bool(game.earlier)


def league_table(screen: Screen, standings: Sequence[LeagueRow]) -> Lines:
    rows = [
        (
            printable(row["name"]),
            f"{row['games']:,}",
            _wins(row["wins"]),
            f"{row['score_per_hole']:.1f}",
        )
        for row in standings
    ]
    keys = [(row["wins"], row["score_per_hole"]) for row in standings]
    places = [str(keys.index(key) + 1) for key in keys]
    if screen.sentences:
        sentence = "Place {}: {}. Games {}, wins {}, score a hole {}."
        return [Text(sentence.format(at, *row)) for at, row in zip(places, rows, strict=True)]
    table = columns("Place", "Player", "Games", "Wins", "Score a hole", left=2)
    for place, row in zip(places, rows, strict=True):
        table.add_row(place, *map(Text, row), style="bold green" if place == "1" else "")
    return screen.render(table)


def _wins(wins: float) -> str:
    return f"{wins:,.2f}".rstrip("0").rstrip(".")


def stats_report(screen: Screen, stats: Stats) -> Lines:
    parts = [
        screen.wrapped(_overview(stats)),
        _beside_or_under(
            screen,
            _win_counts(screen, "Against", stats["by_opponent"]),
            _win_counts(screen, "Under", stats["by_rules"]),
        ),
        _trend(screen, stats["trend"], len(stats["by_rules"]) > 1) if stats["trend"] else [],
        list(_mistakes(screen, stats)),
    ]
    return [line for part in parts if part for line in (Text(), *part)][1:]


def _beside_or_under(screen: Screen, left: Lines, right: Lines) -> Lines:
    width = widest(left) + 3 * _COLUMN_GAP
    if screen.sentences or width + widest(right) > screen.width:
        return [*left, Text(), *right]
    return side_by_side(left, right, width)


def _overview(stats: Stats) -> Text:
    games, loss = stats["games"], stats["loss_per_hole"]
    text = Text.assemble(
        (printable(stats["name"]), "bold"),
        f" won {_wins(stats['wins'])} of {counted(games, 'game')}, and scored "
        f"{stats['score_per_hole']:.1f} a hole over {counted(stats['holes'], 'hole')}.\n",
        "Every move was left to auto, so there is no play to judge."
        if loss is None
        else f"Points given away against the best moves: {loss:.1f} a hole.",
    )
    if games < GAMES_FOR_A_WIN_RATE:
        text += f"\nToo few games to tell much from the wins: it takes {GAMES_FOR_A_WIN_RATE}."
    return text


def _win_counts(screen: Screen, heading: str, counts: Sequence[WinCount]) -> Lines:
    if screen.sentences:
        said = ((printable(each["name"]), _wins(each["wins"]), each["games"]) for each in counts)
        return [Text(f"{heading} {name}: won {wins} of {games}.") for name, wins, games in said]
    table = columns(heading, "Games", "Wins", "Won")
    for each in counts:
        is_enough = each["games"] >= GAMES_FOR_A_WIN_RATE
        rate = Text(f"{each['wins'] / each['games']:.0%}") if is_enough else Text("too few", "dim")
        table.add_row(
            Text(printable(each["name"])), f"{each['games']:,}", _wins(each["wins"]), rate
        )
    return screen.render(table)


def _trend(screen: Screen, trend: Trend, has_other_rules: bool) -> Lines:
    losses, rules = trend["loss_per_hole"], printable(trend["rules"])
    if trend["direction"] == "too few games":
        finding = f"Too few games to tell a trend: it takes {GAMES_FOR_A_TREND} under one rule set."
    else:
        opening = {"unclear": "No clear change yet"}.get(trend["direction"])
        finding = (
            f"{opening or trend['direction'].capitalize()}: {trend['earlier']:.1f} a hole in the "
            f"first {len(losses) // 2:,} games, and {trend['later']:.1f} in the last."
        )
    if len(losses) < 2:
        return screen.wrapped(finding)
    title = f"Points given away a hole at {rules} (lower is better)"
    height = 3 if screen.is_terminal and screen.console.height < _ROWS_FOR_A_TALL_CHART else 5
    return [
        *screen.wrapped(Text(title, "bold")),
        *bar_chart(
            screen, losses, "Game", "Points", decimals=1, higher_is_better=False, height=height
        ),
        *screen.wrapped(finding + " --rules shows another rule set." * has_other_rules),
    ]


def _mistakes(screen: Screen, stats: Stats) -> Iterator[Text]:
    if stats["mistakes"]:
        yield Text("What cost most", "bold")
    for each in stats["mistakes"][:_KINDS_SHOWN]:
        yield from screen.wrapped(
            f"{each['description'].capitalize()}: {each['loss_per_hole']:.1f} points a hole, from "
            f"{counted(each['count'], 'move')}.",
            2,
        )
