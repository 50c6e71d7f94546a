"""A summary of all that the expert reads from a view, so that a repeated position is noticed."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from golfcli.engine.aliases import NOBODY, Card
from golfcli.engine.cards import HIDDEN
from golfcli.engine.phases import Phase
from golfcli.engine.view import View

_LEAST_STOCK_FOR_ROUGH_ODDS: Final = 20


def uncounted_draw(view: View) -> Card:
    """The card drawn in this turn, if the odds still count it as unseen, or else HIDDEN.

    In mid-hole one card hardly moves the odds, and leaving it out lets one search serve the whole
    turn. Its effect on the chance of a match is still allowed for.
    """
    phase = view.phase()
    if phase is not Phase.HOLDING_DRAWN and phase is not Phase.AFTER_DISCARD:
        return HIDDEN
    is_mid_hole = view.closer() == NOBODY and view.stock_size() >= _LEAST_STOCK_FOR_ROUGH_ODDS
    if not is_mid_hole or view.reshuffles():
        return HIDDEN
    return view.holding() if phase is Phase.HOLDING_DRAWN else view.top_discard()


def turns_left(view: View) -> i64:
    """The most turns that the seat can have after this one."""
    turns = max(0, view.procedure.turn_limit - view.turns_taken(view.seat) - 1)
    if view.procedure.ends_on_empty_stock:
        return min(turns, view.stock_size() // view.seat_count())
    return turns


class Evidence:
    def __init__(self) -> None:
        self._facts = vec[i64]()
        self._count: i64 = 0
        self._differs = False

    def is_new(self, view: View, forgotten: vec[i64]) -> bool:
        """Whether the view differs from the one before in anything that bears on a value."""
        before, self._count = self._count, 0
        self._differs = view.reshuffles() > 0 or view.stock_size() == 0
        self._note(view.seat)
        self._note(view.on_turn())
        self._note(view.closer())
        self._note(view.turns_taken(view.seat))
        self._note(turns_left(view))
        for seat in range(view.players):
            self._note(view.size(seat))
            self._note(forgotten[seat])
            self._note(view.face_down(seat))
            self._note(view.swapped_in(seat))
            for cell in range(view.size(seat)):
                card = view.card(seat, cell)
                self._note(card if card != HIDDEN else -view.kept_over(seat, cell))
                self._note(view.seen_by(seat, cell))
        self._note_loose_cards(view)
        return self._differs or self._count != before

    def _note_loose_cards(self, view: View) -> None:
        """The pile, and then the card in hand."""
        in_pile = view.discard_count()
        count = in_pile if view.holding() == HIDDEN else in_pile + 1
        for index in range(count if uncounted_draw(view) == HIDDEN else count - 1):
            self._note(view.discard_at(index) if index < in_pile else view.holding())

    def _note(self, fact: i64) -> None:
        if self._count == len(self._facts):
            self._facts = append(self._facts, fact)
        if self._facts[self._count] != fact:
            self._facts[self._count] = fact
            self._differs = True
        self._count += 1
