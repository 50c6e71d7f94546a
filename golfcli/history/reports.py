"""The list of games, a person's statistics and the league table, as lines."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice

from rich.cells import cell_len
from rich.text import Text

from golfcli.bots.names import level_name
from golfcli.bots.seats import shown_names
from golfcli.display.charts import bar_chart, line_chart
from golfcli.display.screen import Lines, Screen, columns, side_by_side, widest
from golfcli.history.form import Habit
from golfcli.history.league import League
from golfcli.history.stats import GAMES_FOR_A_TREND, Stats, Trend, WinCount
from golfcli.library.index import SavedGame
from golfcli.library.results import GameResult
from golfcli.words import counted, listed, printable

_HABITS_SHOWN = 3
_GAMES_FOR_A_WIN_RATE = 10
# Two notes, or a note and a question, and then the shell's prompt.
_ROWS_UNDER_A_LIST = 3
_COLUMN_GAP = 2
_ROWS_FOR_A_TALL_CHART = 30


def game_data(number: int, game: SavedGame) -> dict[str, object]:
    result = game.result
    return {
        "number": number,
        "file": str(game.path),
        "kind": game.kind,
        "id": game.identity.id,
        "date": game.identity.as_data()["date"],
        "players": result.players,
        "rules": result.rules,
        "hole": result.hole,
        "over": result.is_over,
        "totals": result.totals,
        "winners": [result.players[seat] for seat in result.winners],
    }


def game_list(screen: Screen, numbered: Mapping[int, SavedGame]) -> Lines:
    games = numbered.values()
    rows = [
        (
            str(number),
            game.kind,
            f"{game.identity.date:%Y-%m-%d %H:%M}",
            printable(game.result.rules),
            _hole(game.result),
        )
        for number, game in numbered.items()
    ]
    if screen.sentences:
        sentence = "Number {}, a {}, played {}, under {}. Hole: {}. Totals: {}."
        return [
            Text(sentence.format(*row, ", ".join(_players(game))))
            for game, row in zip(games, rows, strict=True)
        ]
    headings = "No.", "Kind", "Played", "Rules", "Hole"
    widths = (max(map(cell_len, column)) for column in zip(headings, *rows, strict=True))
    room = screen.width - sum(width + _COLUMN_GAP for width in widths)
    table = columns(*headings, "Players and totals", left=6)
    for column in table.columns[:-1]:
        column.no_wrap = column.header != Text("Rules")
    for game, row in zip(games, rows, strict=True):
        players = _packed(_players(game), room)
        table.add_row(*map(Text, (*row, players)), style="" if game.result.is_over else "cyan")
    return screen.render(table)


def screenful(screen: Screen, numbered: Mapping[int, SavedGame]) -> dict[int, SavedGame]:
    """The first few, so that the newest is not scrolled away."""
    room = screen.console.height - _ROWS_UNDER_A_LIST
    games = dict(islice(numbered.items(), max(1, room)))
    while len(games) > 1 and len(game_list(screen, games)) > room:
        games.popitem()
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
    return [
        f"{name}: {result.totals[seat]}{' (won)' * (seat in result.winners)}"
        for seat, name in enumerate(shown_names(result.players))
    ]


def league_table(screen: Screen, league: League) -> Lines:
    unknown = "not known" if screen.sentences else "-"
    rows = [
        (
            str(place),
            printable(row["name"]),
            f"{row['games']:,}",
            _wins(row["wins"]),
            unknown if row["score_per_hole"] is None else f"{row['score_per_hole']:.1f}",
            unknown if row["best"] is None else str(row["best"]),
            f"{row['rating']:.0f}",
        )
        for place, row in zip(league.places, league.rows, strict=True)
    ]
    if screen.sentences:
        sentence = "Place {}: {}. Games {}, wins {}, score a hole {}, best total {}, rating {}."
        return [Text(sentence.format(*row)) for row in rows]
    table = columns("Place", "Player", "Games", "Wins", "Score a hole", "Best", "Rating", left=2)
    for row in rows:
        table.add_row(*map(Text, row), style="bold green" if row[0] == "1" else "")
    return screen.render(table)


def rating_chart(screen: Screen, league: League, first: datetime, last: datetime) -> Lines:
    series = {row["name"]: league.ratings[row["name"]] for row in league.rows}
    chart = line_chart(screen, series, f"{first:%Y-%m-%d}", f"{last:%Y-%m-%d}")
    return [Text(), Text("Ratings, game by game", "bold"), *chart]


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
        _bests(screen, stats),
        list(_habits(screen, stats["mistakes"])),
    ]
    return [line for part in parts if part for line in (Text(), *part)][1:]


def _beside_or_under(screen: Screen, left: Lines, right: Lines) -> Lines:
    width = widest(left) + 3 * _COLUMN_GAP
    if screen.sentences or width + widest(right) > screen.width:
        return [*left, Text(), *right]
    return side_by_side(left, right, width)


def _overview(stats: Stats) -> Text:
    games, loss = stats["games"], stats["loss_per_hole"]
    return Text.assemble(
        (printable(stats["name"]), "bold"),
        f" won {_wins(stats['wins'])} of {counted(games, 'game')}, and scored "
        f"{stats['score_per_hole']:.1f} a hole over {counted(stats['holes'], 'hole')}.\n",
        "There is no play to judge: a sheet has no moves, and those left to auto do not count."
        if loss is None
        else f"Points given away against the best moves: {loss:.1f} a hole.",
        _level(stats["level"]),
    )


def _level(level: int | None) -> str:
    if level is None:
        return ""
    like = f"like {level_name(level)}" if level else f"below {level_name(1)}, the lowest level"
    return f" Recent play is {like}."


def _win_counts(screen: Screen, heading: str, counts: Sequence[WinCount]) -> Lines:
    won = [
        (printable(each["name"]), f"{_wins(each['wins'])} of {each['games']:,}") for each in counts
    ]
    if screen.sentences:
        return [Text(f"{heading} {name}: won {share}.") for name, share in won]
    table = columns(heading, "Won", "")
    for row, each in zip(won, counts, strict=True):
        is_enough = each["games"] >= _GAMES_FOR_A_WIN_RATE
        table.add_row(*map(Text, row), f"{each['wins'] / each['games']:.0%}" * is_enough)
    return screen.render(table)


def _trend(screen: Screen, trend: Trend, has_other_rules: bool) -> Lines:
    losses, rules = trend["loss_per_hole"], printable(trend["rules"])
    if trend["direction"] == "too few games":
        finding = (
            f"A trend takes {GAMES_FOR_A_TREND} games under one rule set: {len(losses)} so far."
        )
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


def _bests(screen: Screen, stats: Stats) -> Lines:
    """Under the rules of the trend, which are those played most."""
    rules = stats["trend"] and stats["trend"]["rules"]
    bests = next((each for each in stats["bests"] if each["rules"] == rules), stats["bests"][0])
    loss, run = bests["loss_per_hole"], bests["wins_in_a_row"]
    records = [
        bests["hole"] is not None and f"a hole of {bests['hole']}",
        (bests["holes"] or 0) > 1 and f"{bests['game']} over {bests['holes']} holes",
        loss is not None and f"{loss:.1f} a hole given away",
        run > 1 and f"{run} wins in a row",
        bests["strongest_bot_beaten"] and f"a win over {bests['strongest_bot_beaten']}",
    ]
    said = listed(filter(None, records))
    title = (f"Bests at {printable(bests['rules'])}: ", "bold")
    return screen.wrapped(Text.assemble(title, f"{said}."), 2) if said else []


def _habits(screen: Screen, habits: Sequence[Habit]) -> Iterator[Text]:
    if habits:
        yield Text("What has cost most of late", "bold")
    for habit in habits[:_HABITS_SHOWN]:
        cost = f"{habit['recent_loss_per_hole']:.1f} a hole, from {counted(habit['count'], 'move')}"
        yield from screen.wrapped(f"{habit['description'].capitalize()}: {cost}.", 2)
        if habit is habits[0]:
            example = habit["example"]
            yield from screen.wrapped(
                f"  In game {example['game']}, hole {example['hole']}, with "
                f"{printable(example['layout'])}, you {example['what']}, which lost "
                f"{example['loss']:.1f}.\n  To practise: {printable(habit['command'])}",
                2,
            )
