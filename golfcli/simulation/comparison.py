"""Rule sets side by side. They play the same seeds, so each difference is a paired one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from golfcli.bots.names import LEVELS
from golfcli.bots.roster import BotSpec
from golfcli.engine.rules import Rules
from golfcli.notation.rules import rules_data
from golfcli.progress import Reporter
from golfcli.simulation import batch
from golfcli.simulation.estimates import Interval, Quantity
from golfcli.simulation.figures import Figures
from golfcli.simulation.findings import difference, findings, never_came_up
from golfcli.simulation.plan import Lineup, prepare
from golfcli.simulation.report import histogram_data
from golfcli.simulation.runner import RunResult

_EXPERT = ("game.resets", "game.resets_each", "game.at_limit", "game.tie")
# Those of a pattern stand for that key in any pattern.
_GREEDY = (
    *("turn.flip_instead", "turn.pass", "end.last_turn", "end.lock_closer"),
    *("pattern.opponents", "pattern.sweep"),
    *("closer.if_lowest", "closer.if_not_lowest", "closer.tie", "closer.at_most"),
    *("game.team_score", "game.count"),
    *("hole.resets", "hole.lowest", "hole.tied"),
    *_EXPERT,
)
_IGNORED = dict.fromkeys(("random", "casual", "greedy"), _GREEDY) | dict.fromkeys(LEVELS, _EXPERT)


class PairedDifference(Interval):
    clear: bool


class FigureRow(TypedDict):
    """One figure under each rule set, and its difference from the first."""

    key: str
    label: str
    is_share: bool
    values: list[Interval | None]
    differences: list[PairedDifference | None]


class Comparison(TypedDict):
    rules: list[str]
    seed: int
    partial: bool
    games: int
    bot: str
    players: int
    figures: list[FigureRow]
    histograms: list[dict[str, int]]
    by_chance: dict[str, float]
    # The same for each rule set, since teams change it.
    skill_by_chance: list[float]
    # For each rule set, its conclusions in words, and the keys of the rules that never came up.
    findings: list[list[str]]
    never_came_up: list[list[str]]
    # For each bot that played, the keys in which the rule sets differ and which it ignores.
    ignored: dict[str, list[str]]


class _Measure(NamedTuple):
    label: str
    quantity: Quantity | None
    is_share: bool = False


def lineups(
    rule_sets: list[Rules], table: list[BotSpec], skill_test: list[BotSpec], reporter: Reporter
) -> tuple[Lineup, ...]:
    """For each rule set, the usual table and then a stronger bot among weaker ones."""
    return tuple(
        replace(prepare(rules, each, reporter), is_watched=each is table)
        for rules in rule_sets
        for each in (table, skill_test)
    )


def comparison(outcome: RunResult, labels: list[str]) -> Comparison:
    variant = [Figures(outcome, 2 * index) for index in range(len(labels))]
    skill = [Figures(outcome, 2 * index + 1) for index in range(len(labels))]
    rule_sets = [each.rules for each in variant]
    first_moves = any(rules.setup.first != "left-of-dealer" for rules in rule_sets)
    columns = [_figures(*each, first_moves) for each in zip(variant, skill, strict=True)]
    described = {key: figure for column in columns for key, figure in column.items()}
    quantities = {
        key: [each[key].quantity if key in each else None for each in columns] for key in described
    }
    gaps = [gap for row in quantities.values() for gap in _gaps(row)]
    tests = sum(1 for gap in gaps if gap and not gap.is_exactly_zero())
    bots = [variant[0].names[0], *skill[0].names[:2]]
    rows = [_row(key, figure, quantities[key], tests) for key, figure in described.items()]
    unused = list(map(never_came_up, variant, outcome.tally.came_up))
    said = list(map(findings, variant, skill, unused))
    for index, sentences in enumerate(said[1:], 1):
        gaps_here = {row["key"]: row["differences"][index] for row in rows}
        clear = {key: gap["mean"] for key, gap in gaps_here.items() if gap and gap["clear"]}
        sentences.insert(0, difference(labels[0], clear))
    # A rule set alone is set beside the defaults, to find the keys that it uses.
    compared = rule_sets if rule_sets[1:] else [Rules(), *rule_sets]
    return {
        "rules": labels,
        "seed": outcome.plan.seed,
        "partial": outcome.is_partial,
        "games": variant[0].count(batch.GAMES),
        "bot": variant[0].names[0],
        "players": len(variant[0].names),
        "figures": rows,
        "histograms": [histogram_data(each.histogram()) for each in variant],
        "by_chance": {"skill_win_rate": variant[0].by_chance},
        "skill_by_chance": [each.by_chance for each in variant],
        "findings": said,
        "never_came_up": [list(each) for each in unused],
        "ignored": {bot: keys for bot in bots if (keys := _ignored_differences(bot, compared))},
    }


def _figures(table: Figures, skill: Figures, first_moves: bool) -> dict[str, _Measure]:
    """With `first_moves`, the first player is not always the dealer's left."""
    stronger, weaker = skill.names[:2]
    rest = list(range(1, len(skill.names)))
    figures = {
        "score_per_hole": _Measure("Points a hole", table.score()),
        "score_spread": _Measure("Spread of a score", table.spread()),
        "turns_per_hole": _Measure("Turns a hole", table.turns()),
        "holes_per_game": _Measure("Holes a game", table.holes_per_game()),
        "capped_holes": _Measure("Stopped by the turn limit", table.capped(), True),
        "closer_lowest": _Measure(
            "Closer is lowest alone", table.closer(batch.CLOSER_LOWEST), True
        ),
        "skill_win_rate": _Measure(f"Skill: {stronger} beats {weaker}", skill.win_rate(0), True),
        "skill_margin": _Measure("Skill: by points a hole", skill.score(rest) - skill.score([0])),
    }
    for position in range(len(table.names) if len(table.names) > 2 else 1):
        label = f"Edge of {_position_name(position + 1, len(table.names))}"
        figures[f"edge_{position + 1}"] = _Measure(label, table.position_edge(position))
    if first_moves:
        figures["edge_first"] = _Measure("Edge of going first", table.position_edge(0, True))
    for name, share in table.patterns().items():
        figures[f"patterns.{name}"] = _Measure(f"Layouts with {name}", share, True)
    return figures


def _position_name(from_dealer: int, players: int) -> str:
    if from_dealer == players:
        return "the dealer"
    return "the dealer's left" if from_dealer == 1 else f"{from_dealer} from the dealer"


def _gaps(quantities: list[Quantity | None]) -> list[Quantity | None]:
    first = quantities[0]
    return [None, *(each - first if each and first else None for each in quantities[1:])]


def _row(key: str, figure: _Measure, quantities: list[Quantity | None], tests: int) -> FigureRow:
    differences: list[PairedDifference | None] = [
        {**gap.interval(), "clear": gap.is_clear_among(tests)} if gap else None
        for gap in _gaps(quantities)
    ]
    return {
        "key": key,
        "label": figure.label,
        "is_share": figure.is_share,
        "values": [
            None if each is None else each.share_interval() if figure.is_share else each.interval()
            for each in quantities
        ],
        "differences": differences,
    }


def _ignored_differences(bot: str, rule_sets: Sequence[Rules]) -> list[str]:
    """The keys in which the rule sets differ, and which the bot ignores."""
    keys = [_flattened(rules_data(rules), _IGNORED.get(bot, ())) for rules in rule_sets]
    every_key = dict.fromkeys(key for each in keys for key in each)
    return [key for key in every_key if any(each.get(key) != keys[0].get(key) for each in keys)]


def _flattened(data: dict[str, Any], wanted: Sequence[str]) -> dict[str, object]:
    values = {}
    for dotted in wanted:
        section, key = dotted.split(".")
        if section != "pattern":
            values[dotted] = data[section][key]
        else:
            for name, pattern in data["patterns"].items():
                values[f"patterns.{name}.{key}"] = pattern.get(key)
    return values
