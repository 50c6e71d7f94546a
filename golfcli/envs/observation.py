"""A seat's view as one vector of numbers from -1 to 1. Seats count from the viewer."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.expert.kinds import Kinds
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import FIRST_CARD, GAP, HIDDEN
from golfcli.engine.phases import Phase, is_holding
from golfcli.engine.places import NOWHERE, cell_at, seat_at
from golfcli.engine.rules import MAX_STEPS
from golfcli.engine.variant import Variant
from golfcli.engine.view import View

Vector = NDArray[np.float32]
_PHASES = {phase: number for number, phase in enumerate(Phase)}
# A count with no limit is scaled into 0 to 1. At these counts it becomes one half.
_USUAL_TURNS = 10
_USUAL_TOTAL = 100


def _shapes(variant: Variant, players: int, kinds: int) -> dict[str, tuple[int, ...]]:
    table, procedure = (players, variant.capacity), variant.procedure
    shapes: dict[str, tuple[int, ...]] = {
        "cards": (*table, kinds),
        "points": table,
        "face_up": table,
        "matches": table,
        **dict.fromkeys(["holding", "discard", "discards", "unseen"], (kinds,)),
        **dict.fromkeys(["holding_points", "discard_points", "stock", "hole"], (1,)),
        "phase": (len(Phase),),
        **dict.fromkeys(["to_move", "on_turn", "dealer", "closer", "turns", "totals"], (players,)),
    }
    if procedure.has_secrets or procedure.has_actions:
        shapes["seen_by"] = (*table, players)
    if procedure.has_actions:
        shapes |= dict.fromkeys(["looked", "marked", "target"], table)
    if variant.rules.powers:
        shapes |= {"power": (len(variant.rules.powers),), "step": (MAX_STEPS,)}
    return shapes


class Observer:
    def __init__(self, variant: Variant, players: int) -> None:
        kinds, cards = Kinds(variant), range(len(variant.value))
        self._kind = [int(kind) for kind in kinds.of_card]
        self.kinds = [
            variant.pack.spell(card for card in cards if self._kind[card] == kind)
            for kind in range(kinds.count)
        ]
        self.shapes = _shapes(variant, players, kinds.count)
        self.size = sum(map(math.prod, self.shapes.values()))
        values = [int(value) for value in variant.value]
        largest = max(1, *map(abs, values))
        self._points = [value / largest for value in values]
        self._match_class = [int(each) for each in variant.match_class]
        self._copies = Counter(self._kind[card] for card in variant.deck_for(players))
        self._powers = list(variant.rules.powers)
        self._vector = np.zeros(self.size, np.float32)
        self._part = self.parts(self._vector)

    def parts(self, vector: Vector) -> dict[str, Vector]:
        """Views of one observation, or of a batch along the last axis."""
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            stop = start + math.prod(shape)
            parts[name] = vector[..., start:stop].reshape(*vector.shape[:-1], *shape)
            start = stop
        return parts

    def observe(self, view: View) -> Vector:
        self._vector.fill(0)
        self._layouts(view)
        self._other_cards(view)
        self._state_of_play(view)
        if "seen_by" in self._part:
            self._secrets(view)
        if "looked" in self._part:
            self._actions(view)
        return self._vector.copy()

    def _layouts(self, view: View) -> None:
        cards, points = self._part["cards"], self._part["points"]
        face_up, matches = self._part["face_up"], self._part["matches"]
        in_play = view.holding() if is_holding(view.phase()) else view.top_discard()
        wanted = self._match_class[in_play] if in_play >= FIRST_CARD else 0
        for seat in range(view.players):
            row, face_down, layout = _from(view, seat), view.face_down(seat), view.layout(seat)
            cards[row, len(layout) :, GAP] = 1
            for cell, card in enumerate(layout):
                cards[row, cell, self._kind[card]] = 1
                if card >= FIRST_CARD:
                    points[row, cell] = self._points[card]
                    face_up[row, cell] = not face_down >> cell & 1
                    matches[row, cell] = wanted != 0 and self._match_class[card] == wanted

    def _other_cards(self, view: View) -> None:
        part = self._part
        for name, card in ("holding", view.holding()), ("discard", view.top_discard()):
            part[name][self._kind[card]] = 1
            part[f"{name}_points"][0] = 0 if card == HIDDEN else self._points[card]
        self._count(part["discards"], view.discards())
        shuffles = range(view.reshuffles() + 1)
        self._count(part["unseen"], (card for each in shuffles for card in view.unseen(each)))
        part["stock"][0] = int(view.stock_size()) / len(view.deck())

    def _count(self, shares: Vector, cards: Iterable[int]) -> None:
        for kind, count in Counter(map(self._kind.__getitem__, cards)).items():
            shares[kind] = count / self._copies[kind]

    def _state_of_play(self, view: View) -> None:
        part, scorecard = self._part, view.scorecard
        part["phase"][_PHASES[view.phase()]] = 1
        part["hole"][0] = min(1, int(view.hole_number()) / int(scorecard.last_hole()))
        for name, seat in (
            ("to_move", view.to_move()),
            ("on_turn", view.on_turn()),
            ("dealer", view.dealer()),
            ("closer", view.closer()),
        ):
            if 0 <= seat < view.players:
                part[name][_from(view, seat)] = 1
        for seat in range(view.players):
            turns, total = int(view.turns_taken(seat)), int(scorecard.totals[seat])
            part["turns"][_from(view, seat)] = turns / (turns + _USUAL_TURNS)
            part["totals"][_from(view, seat)] = total / (abs(total) + _USUAL_TOTAL)

    def _secrets(self, view: View) -> None:
        seen_by = self._part["seen_by"]
        for seat in range(view.players):
            for cell in bits_of(view.face_down(seat)):
                for viewer in bits_of(view.seen_by(seat, cell)):
                    seen_by[_from(view, seat), cell, _from(view, viewer)] = 1

    def _actions(self, view: View) -> None:
        target = [] if view.target() == NOWHERE else [view.target()]
        for name, places in (
            ("looked", view.looked()),
            ("marked", view.marked()),
            ("target", target),
        ):
            for place in places:
                self._part[name][_from(view, seat_at(place)), cell_at(place)] = 1
        if power := view.power():
            self._part["power"][self._powers.index(power.name)] = 1
            self._part["step"][min(view.step_number(), MAX_STEPS - 1)] = 1


def _from(view: View, seat: int) -> int:
    """How many seats to the viewer's left."""
    return (seat - view.seat) % view.players
