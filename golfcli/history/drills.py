"""Choosing what a person is to practise: their own mistakes, or else fresh puzzles."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from golfcli.bots.expert.model import Model
from golfcli.bots.names import EXPERT
from golfcli.bots.seats import shown_names
from golfcli.coach.mistakes import MistakeKind
from golfcli.coach.puzzles import puzzles
from golfcli.engine import snapping
from golfcli.engine.rules import Rules
from golfcli.engine.view import View
from golfcli.history.analysis import Slip
from golfcli.history.career import Appearance
from golfcli.history.schedule import KeptPuzzle, Schedule
from golfcli.history.selection import Selection
from golfcli.notation.protocol import Turn, turn_message
from golfcli.notation.rules import rules_data
from golfcli.records.reader import file_lines, read_games
from golfcli.words import printable


class Drill(NamedTuple):
    """`game` is the id of the game that it comes from, and `deed` what the person did there."""

    id: str
    rules: Rules
    turn: Turn
    kind: MistakeKind
    names: list[str]
    source: str
    game: str | None = None
    deed: str = ""

    def as_data(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "rules": rules_data(self.rules),
            "turn": self.turn,
            "kind": self.kind.name.lower(),
            "game": self.game,
        }


def due_drills(
    name: str,
    games: list[Appearance],
    schedule: Schedule,
    selection: Selection,
    kind: MistakeKind | None,
) -> Iterator[Drill]:
    """Those that have come round again, the longest overdue first. Then the mistakes that were
    never drilled, the costly and recent first."""
    makers: dict[str, Callable[[], Drill]] = {}
    slips = [(game, slip) for game in games for slip in game.play.slips if slip.is_clear]
    for game, slip in sorted(slips, key=lambda each: -each[0].weight * each[1].loss):
        if kind is None or kind.name in slip.kinds:
            drill_id = f"{game.game.identity.id}-{slip.lines}"
            makers[drill_id] = partial(_from_a_game, drill_id, game, slip, kind)
    for drill_id, puzzle in schedule.puzzles.items():
        if kind in (None, puzzle.kind) and selection.covers(puzzle.rules.name):
            makers[drill_id] = partial(_puzzle, name, *puzzle)
    times = {key: due for key in makers if (due := schedule.due_at(key))}
    again = sorted(filter(schedule.is_due, times), key=times.__getitem__)
    return (makers[key]() for key in [*again, *(key for key in makers if key not in times)])


def _from_a_game(drill_id: str, played: Appearance, slip: Slip, kind: MistakeKind | None) -> Drill:
    game = played.game
    whole = list(read_games(file_lines(game.path)))[game.position]
    replay = next(read_games(whole.lines[: slip.lines]))
    snapping.cut_in(replay.game.hole, played.seat)
    view, rules = View(replay.game, played.seat), replay.game.variant.rules
    return Drill(
        drill_id,
        rules,
        turn_message(view, view.move_count()),
        kind or MistakeKind[slip.kinds[0]],
        shown_names(replay.players),
        f"From your game of {printable(rules.name)} on {game.identity.date:%Y-%m-%d}, "
        f"hole {slip.hole}.",
        game.identity.id,
        slip.deed,
    )


def fresh_drills(
    name: str, model: Model, players: int, seed: int, kind: MistakeKind | None
) -> Iterator[Drill]:
    rules = model.variant.rules
    return (_puzzle(name, rules, *each) for each in puzzles(model, players, seed, kind))


def _puzzle(name: str, rules: Rules, turn: Turn, kind: MistakeKind) -> Drill:
    digest = hashlib.sha256(json.dumps([rules_data(rules), turn], sort_keys=True).encode())
    seats = [name if seat == turn["seat"] else EXPERT for seat in range(len(turn["layouts"]))]
    source = f"A puzzle in {printable(rules.name)}."
    return Drill(digest.hexdigest()[:16], rules, turn, kind, shown_names(seats), source)


def note_answer(schedule: Schedule, drill: Drill, is_solved: bool) -> None:
    """A puzzle that was solved at the first try is not kept."""
    if drill.game is None and not is_solved:
        schedule.puzzles[drill.id] = KeptPuzzle(drill.rules, drill.turn, drill.kind)
    if drill.game or drill.id in schedule.puzzles:
        schedule.note(drill.id, is_solved)
