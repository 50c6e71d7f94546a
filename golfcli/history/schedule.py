"""When each of a person's drills is next due, by the FSRS model of memory."""

import hashlib
import json
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from fsrs import Card, Rating, Scheduler

from golfcli import folders
from golfcli.coach.mistakes import MistakeKind, kind_called
from golfcli.engine.rules import Rules
from golfcli.errors import InputError
from golfcli.files import blaming, replace_file
from golfcli.notation.protocol import Turn
from golfcli.notation.rules import rules_data
from golfcli.positions.rebuild import position_of
from golfcli.records.replay import stored_variant
from golfcli.words import name_key

_FORMAT = 1
# A drill that was missed is due again at once, and one that was solved after days.
_AT_ONCE = (timedelta(),)
_SCHEDULER = Scheduler(learning_steps=_AT_ONCE, relearning_steps=_AT_ONCE, enable_fuzzing=False)


def now() -> datetime:
    return datetime.now(UTC)


class KeptPuzzle(NamedTuple):
    rules: Rules
    turn: Turn
    kind: MistakeKind


def _puzzle(data: dict[str, Any]) -> KeptPuzzle:
    variant = stored_variant(json.dumps(data["rules"]))
    position_of(data["turn"], variant)
    return KeptPuzzle(variant.rules, data["turn"], kind_called(data["kind"]))


def _as_data(puzzle: KeptPuzzle) -> dict[str, Any]:
    return {"rules": rules_data(puzzle.rules), "turn": puzzle.turn, "kind": puzzle.kind.typed}


class Schedule:
    """By a drill's id. `puzzles` has the missed ones that no saved game holds."""

    def __init__(self, name: str) -> None:
        key = hashlib.sha256(name_key(name).encode(errors="surrogatepass")).hexdigest()[:16]
        self.path = folders.drills() / f"{key}.json"
        self._name = name
        self._cards: dict[str, Card] = {}
        self.puzzles: dict[str, KeptPuzzle] = {}
        if self.path.exists():
            with blaming(self.path):
                self._read()

    def _read(self) -> None:
        try:
            kept = json.loads(self.path.read_bytes())
            if kept["golf_drills"] != _FORMAT:
                raise InputError("a later golf wrote this schedule. Upgrade this one.")
            self._cards = {key: Card.from_dict(card) for key, card in kept["cards"].items()}
            self.puzzles = {key: _puzzle(each) for key, each in kept["puzzles"].items()}
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(
                "this schedule of drills is damaged. Delete it to start afresh."
            ) from None

    def due_at(self, drill_id: str) -> datetime | None:
        """None for one that was never tried."""
        return self._cards[drill_id].due if drill_id in self._cards else None

    def is_due(self, drill_id: str) -> bool:
        return self._cards[drill_id].due <= now()

    def note(self, drill_id: str, is_solved: bool) -> None:
        """Take an answer into account, and save."""
        card = self._cards.get(drill_id) or Card(card_id=0)
        rating = Rating.Good if is_solved else Rating.Again
        self._cards[drill_id] = _SCHEDULER.review_card(card, rating, now())[0]
        cards = {key: each.to_dict() for key, each in self._cards.items()}
        puzzles = {key: _as_data(each) for key, each in self.puzzles.items()}
        kept = {"golf_drills": _FORMAT, "name": self._name, "cards": cards, "puzzles": puzzles}
        replace_file(self.path, json.dumps(kept).encode())
