"""What a move does, in a few plain words."""

from golfcli.bots.expert.evaluator import BY_ME
from golfcli.bots.expert.judge import Judge
from golfcli.engine import moves
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.scorer import Scorer, UsedMatch
from golfcli.engine.view import View
from golfcli.notation.cards import spoken
from golfcli.words import printable

_GENEROUS_GAIN = 1.0


class Reasons:
    """For a judge that has just weighed this view."""

    def __init__(self, view: View, judge: Judge) -> None:
        self._view = view
        self._judge = judge
        self._evaluator = judge.evaluator
        self._scorer = Scorer(view.variant)
        self._layout = view.layout(view.seat)
        self._face_down = view.face_down(view.seat)

    def of(self, move: int) -> str:
        kind, cell, view = moves.kind_of(move), moves.cell_of(move), self._view
        if kind == moves.TAKE:
            cell = self._judge.best_cell_for(view.top_discard())
            parts = self._swapping(view.top_discard(), cell, not view.procedure.places_face_down)
            parts[0] = f"in cell {cell + 1} it {parts[0]}"
        elif kind in (moves.SWAP, moves.SWAP_UP):
            face_up = kind == moves.SWAP_UP or not view.procedure.places_face_down
            parts = self._swapping(view.holding(), cell, face_up)
        elif kind == moves.FLIP:
            parts = [
                self._closing(self._layout, self._face_down & ~(1 << cell)) or self._looking(cell)
            ]
        elif kind == moves.KNOCK:
            parts = [f"closes while you are {self._standing(self._layout)}"]
        elif kind == moves.DISCARD:
            parts = ["keeps your cards as they are", self._giving(view.holding())]
        elif kind == moves.DRAW:
            parts = [f"an unseen card is worth {self._evaluator.odds.mean_value:.1f} on average"]
        elif kind == moves.PASS:
            parts = [
                "keeps the hole open longer" if view.closer() == moves.NOBODY else "changes nothing"
            ]
        else:
            parts = [self._looking(cell)]
        return "; ".join(filter(None, parts))

    def _rank(self, card: int) -> str:
        return spoken(self._view.variant.pack.faces[card].rank)

    def _matches(self, layout: list[int]) -> list[UsedMatch]:
        self._scorer.score_cards(layout)
        return self._scorer.matches_used()

    def _swapping(self, card: int, cell: int, face_up: bool) -> list[str]:
        outgoing = self._layout[cell]
        after = [*self._layout[:cell], card, *self._layout[cell + 1 :]]
        face_down = self._face_down & ~(1 << cell) if face_up else self._face_down | 1 << cell
        return [self._change(after, cell), self._closing(after, face_down), self._giving(outgoing)]

    def _change(self, after: list[int], cell: int) -> str:
        outgoing, card = self._layout[cell], after[cell]
        before = self._matches(self._layout)
        made = [
            match for match in self._matches(after) if cell in match.cells and match not in before
        ]
        kept = self._matches(after)
        if made and len(made[0].cells) == 2:
            partner = next(each for each in made[0].cells if each != cell)
            return f"pairs your {self._rank(after[partner])}"
        if made:
            return f"completes your {printable(made[0].pattern)}"
        if broken := [match for match in before if match not in kept]:
            return f"breaks your {printable(broken[0].pattern)}"
        replaced = "an unseen card" if outgoing == HIDDEN else f"your {self._rank(outgoing)}"
        return f"replaces {replaced}{self._building(after, cell, card)}"

    def _building(self, after: list[int], cell: int, card: int) -> str:
        """Whether the card leaves a spot of three or more cells one short of a match."""
        for spot in self._view.variant.spots_through[cell]:
            key = spot.pattern.key
            agreeing = sum(key[after[each]] == key[card] >= 0 for each in spot.cells)
            if spot.size > 2 and agreeing == spot.size - 1 and not spot.pattern.is_run:
                pattern = list(self._view.variant.rules.patterns)[spot.pattern.index]
                return f", one short of a {printable(pattern)}"
        return ""

    def _looking(self, cell: int) -> str:
        if self._layout[cell] != HIDDEN:
            return f"shows your {self._rank(self._layout[cell])}"
        spots = self._view.variant.spots_through[cell]
        partners = [
            each
            for spot in spots
            if spot.size == 2
            for each in spot.cells
            if self._layout[each] >= FIRST_CARD
        ]
        if len(partners) == 1:
            return f"shows the card next to your {self._rank(self._layout[partners[0]])}"
        return "shows you an unseen card"

    def _closing(self, layout: list[int], face_down: int) -> str:
        is_setup = self._view.phase() == moves.SETUP_FLIP
        if is_setup or self._evaluator.closing(face_down, False) != BY_ME:
            return ""
        return f"closes while you are {self._standing(layout)}"

    def _standing(self, layout: list[int]) -> str:
        rating = (
            self._scorer.score_cards(layout)
            + layout.count(HIDDEN) * self._evaluator.odds.mean_value
        )
        lead = self._evaluator.leader_rating - rating
        return "about level" if abs(lead) < 1 else "ahead" if lead > 0 else "behind"

    def _giving(self, card: int) -> str:
        view = self._view
        has_turn = view.left_of(view.seat) != view.closer()
        if (
            card != HIDDEN
            and has_turn
            and self._evaluator.discard_cost.beyond_drawing(card) > _GENEROUS_GAIN
        ):
            return f"gives the next player a useful {self._rank(card)}"
        return ""
