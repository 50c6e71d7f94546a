"""One person's finished games and sheets, and whether their play is improving."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple, TypedDict

from golfcli.bots.names import bot_spelling, is_bot
from golfcli.bots.seats import shown_names
from golfcli.coach.mistakes import MistakeKind
from golfcli.errors import InputError
from golfcli.history.analysis import OwnPlay, own_play
from golfcli.history.selection import Selection, usual_spellings
from golfcli.library.index import Library
from golfcli.library.results import GameResult, as_number
from golfcli.progress import Reporter
from golfcli.simulation.estimates import student_quantile
from golfcli.words import YOU, listed, name_key, printable, quoted, suggestion

GAMES_FOR_A_TREND = 6


class WinCount(TypedDict):
    name: str
    games: int
    wins: float


class MistakeCost(TypedDict):
    kind: str
    description: str
    count: int
    loss_per_hole: float


class Trend(TypedDict):
    """Under one rule set, since what can be given away depends on the rules.

    `earlier` and `later` are the means of the first and the last half of the games.
    """

    rules: str
    loss_per_hole: list[float]
    earlier: float | None
    later: float | None
    direction: Literal["improving", "worsening", "unclear", "too few games"]


class Stats(TypedDict):
    name: str
    games: int
    wins: float
    holes: int
    score_per_hole: float | None
    loss_per_hole: float | None
    by_opponent: list[WinCount]
    by_rules: list[WinCount]
    trend: Trend | None
    mistakes: list[MistakeCost]


class _Appearance(NamedTuple):
    result: GameResult
    seat: int
    play: OwnPlay


def stats_for(name: str | None, selection: Selection, reporter: Reporter) -> Stats:
    library = Library(reporter)
    saved = list(library.sound_games().values())[::-1]
    name = _person(name, [game.result for game in saved], reporter)
    seats = [
        (game, seat)
        for game in selection.in_its_days(selection.under_its_rules(saved))
        for seat in game.result.people
        if game.result.is_over
        and game.result.took_part(seat)
        and name_key(game.result.players[seat]) == name_key(name)
    ]
    # golf's own file has just this game, where the user's copy may have thousands.
    records = {
        game.identity.id: own if own.freshness == game.freshness else game
        for game, _ in seats
        for own in library.records.own_files(game.identity.id)[:1]
    }
    play = own_play(list(dict.fromkeys(each.path for each in records.values())), reporter)
    games = []
    for game, seat in seats:
        record = records.get(game.identity.id)
        judged = (
            play[record.path][record.position][seat]
            if record and record.path in play
            else OwnPlay()
        )
        games.append(_Appearance(game.result, seat, judged))
    holes = sum(game.result.holes[game.seat] for game in games)
    own_holes = sum(game.play.holes for game in games)
    return {
        "name": name,
        "games": len(games),
        "wins": _wins(games),
        "holes": holes,
        "score_per_hole": _ratio(sum(game.result.points[game.seat] for game in games), holes),
        "loss_per_hole": _ratio(sum(game.play.loss for game in games), own_holes),
        "by_opponent": _win_counts(games, _opponents),
        "by_rules": _win_counts(games, lambda game: [game.result.rules]),
        "trend": _trend([game for game in games if game.play.holes]),
        "mistakes": _mistakes(games, own_holes),
    }


def _person(name: str | None, results: Sequence[GameResult], reporter: Reporter) -> str:
    """As most often spelled. With no name given, whoever has finished the most games."""
    played = [
        (result.players[seat], result.is_over) for result in results for seat in result.people
    ]
    spellings = usual_spellings(player for player, _ in played)
    finished: Counter[str] = Counter()
    for player, is_over in played:
        finished[name_key(player)] += is_over
    people = [spellings[key] for key, _ in finished.most_common()]
    if name is None:
        if people[1:]:
            reporter.note(
                f"Nobody has finished more games than {printable(people[0])}. 'golf stats NAME' "
                f"shows another: {printable(listed(people[1:9], 'or'))}."
            )
        return people[0] if people else YOU
    if is_bot(bot_spelling(name)) and name_key(name) not in spellings:
        raise InputError(f"{quoted(name)} is a bot. 'golf standings' has its wins.")
    if people and name_key(name) not in spellings:
        raise InputError(
            f"no saved game has a player called {quoted(name)}.{suggestion(name, people)} "
            "'golf games' lists the games and sheets."
        )
    return spellings.get(name_key(name), name)


def _ratio(points: float, holes: int) -> float | None:
    return round(points / holes, 6) if holes else None


def _wins(games: Iterable[_Appearance]) -> float:
    return as_number(sum((game.result.win(game.seat) for game in games), Fraction()))


def _opponents(game: _Appearance) -> list[str]:
    """Several bots of one kind are one opponent."""
    others = [game.result.players[seat] for seat in game.result.opponents(game.seat)]
    return shown_names(list(dict.fromkeys(others)))


def _win_counts(
    games: Sequence[_Appearance], names_of: Callable[[_Appearance], list[str]]
) -> list[WinCount]:
    spellings = usual_spellings(name for game in games for name in names_of(game))
    groups: dict[str, list[_Appearance]] = defaultdict(list)
    for game in games:
        for name in names_of(game):
            groups[name_key(name)].append(game)
    return [
        {"name": spellings[key], "games": len(group), "wins": _wins(group)}
        for key, group in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]


def _trend(games: Sequence[_Appearance]) -> Trend | None:
    if not games:
        return None
    ((rules, _),) = Counter(game.result.rules for game in reversed(games)).most_common(1)
    losses = [
        round(game.play.loss / game.play.holes, 2) for game in games if game.result.rules == rules
    ]
    trend = Trend(
        rules=rules, loss_per_hole=losses, earlier=None, later=None, direction="too few games"
    )
    if len(losses) >= GAMES_FOR_A_TREND:
        half = len(losses) // 2
        first, last = losses[:half], losses[-half:]
        trend["earlier"], trend["later"] = round(fmean(first), 2), round(fmean(last), 2)
        change = fmean(last) - fmean(first)
        noise = student_quantile(2 * half - 2) * sqrt((variance(first) + variance(last)) / half)
        trend["direction"] = (
            "improving" if change < -noise else "worsening" if change > noise else "unclear"
        )
    return trend


def _mistakes(games: Sequence[_Appearance], holes: int) -> list[MistakeCost]:
    counts: Counter[str] = Counter()
    costs: dict[str, float] = defaultdict(float)
    for game in games:
        for kind, (count, points) in (game.play.mistakes or {}).items():
            counts[kind] += count
            costs[kind] += points
    return [
        {
            "kind": kind.lower(),
            "description": MistakeKind[kind].value,
            "count": counts[kind],
            "loss_per_hole": round(costs[kind] / holes, 6),
        }
        for kind in sorted(costs, key=lambda kind: -costs[kind])
    ]
