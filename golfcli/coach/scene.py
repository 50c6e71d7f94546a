"""The facts of a position that the coach speaks of, in words."""

from collections.abc import Sequence

from golfcli.bots.expert.judge import Judge
from golfcli.coach.effects import Effect
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import FIRST_CARD, GAP, HIDDEN
from golfcli.engine.moves import Verb
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.scorer import Scorer, UsedMatch
from golfcli.engine.settlement import CloserRank
from golfcli.notation.cards import spoken
from golfcli.words import YOU, possessive, printable


class Scene:
    """For a judge that has just weighed a view."""

    def __init__(self, judge: Judge, names: Sequence[str]) -> None:
        self.view = view = judge.table.view
        self.table = judge.table
        self._endings = judge.endings
        self._names = names
        self._scorer = Scorer(view.variant)
        self.layout = view.layout(view.seat)

    def name(self, seat: int) -> str:
        return YOU.lower() if self._names[seat] == YOU else self._names[seat]

    def rank(self, card: int) -> str:
        """With its suit, where that changes what it counts."""
        pack, value = self.view.variant.pack, self.view.variant.value
        rank = pack.faces[card].rank
        values = {value[each] for each in set(pack.cards()) if pack.faces[each].rank == rank}
        return spoken(pack.names[card] if len(values) > 1 else rank)

    def card_at(self, place: int) -> str:
        """As in "your 9" or "Bob's unseen card"."""
        owner, card = seat_at(place), self.view.card(seat_at(place), cell_at(place))
        whose = "your" if owner == self.view.seat else possessive(self._names[owner])
        return f"{whose} {'unseen card' if card == HIDDEN else self.rank(card)}"

    def traded(self, trade: Effect) -> str:
        """As in "your 9 for Bob's ace"."""
        places = place_of(trade.move.seat, trade.move.cell), trade.other
        own_first = sorted(places, key=lambda each: seat_at(each) != self.view.seat)
        return " for ".join(map(self.card_at, own_first))

    def replaced(self, swap: Effect) -> str:
        card = self.layout[swap.move.cell]
        return "an unseen card" if card == HIDDEN else f"your {self.rank(card)}"

    # Matches

    def _matches(self, effect: Effect | None = None) -> list[UsedMatch]:
        layout = list(self.layout)
        if effect and effect.laid != HIDDEN:
            layout[effect.move.cell] = effect.laid
            for cell in bits_of(effect.marked):
                layout[cell] = GAP
        self._scorer.score_cards(layout)
        return self._scorer.matches_used()

    def made(self, effect: Effect) -> UsedMatch | None:
        before = self._matches()
        made = (each for each in self._matches(effect) if effect.move.cell in each.cells)
        return next((match for match in made if match not in before), None)

    def broken(self, effect: Effect) -> str:
        """The pattern of a match that the move breaks without making another, if there is one."""
        after = self._matches(effect)
        lost = [match for match in self._matches() if match not in after]
        return printable(lost[0].pattern) if lost and not self.made(effect) else ""

    def open_match(self, effect: Effect) -> str:
        """The pattern of the largest spot that a laid card leaves one card short, if any."""
        variant, card, cell = self.view.variant, effect.laid, effect.move.cell
        spots = sorted(variant.spots_through[cell], key=lambda spot: -spot.size)
        for spot in spots if card != HIDDEN else []:
            key = spot.pattern.key
            agreeing = sum(key[self.layout[at]] == key[card] for at in spot.cells if at != cell)
            if spot.size > 2 and agreeing == spot.size - 2 and not spot.pattern.is_run:
                return printable(list(variant.rules.patterns)[spot.pattern.index])
        return ""

    def neighbours(self, effect: Effect) -> list[int] | None:
        """For a move on an unseen card of the seat's own, the known cards that could match it."""
        verb, cell = effect.move.verb, effect.move.cell
        is_on_a_cell = effect.laid != HIDDEN or verb in (Verb.FLIP, Verb.PEEK)
        if not is_on_a_cell or self.layout[cell] != HIDDEN:
            return None
        cells = {at for spot in self.view.variant.spots_through[cell] for at in spot.cells}
        return [self.layout[at] for at in sorted(cells) if self.layout[at] >= FIRST_CARD]

    # The next player

    def use_to_next(self, card: int) -> tuple[float, bool]:
        """What a discard gains the next player beyond a draw, and whether they have its like."""
        if card < FIRST_CARD:
            return 0.0, False
        offers, kind = self._endings.offers, self._endings.model.kinds.of_card[card]
        procedure = self.view.procedure
        can_match = procedure.has_snap or (procedure.may_take(card) and self.view.variant.spots)
        return offers.beyond_draw[kind], bool(can_match and offers.partners[kind])

    # The race

    def lead(self, effect: Effect) -> tuple[int, str]:
        """About how far the side is ahead after a move, and of whom: the best of the others."""
        table, seat, sides = self.table, self.view.seat, self.view.scorecard.sides
        ratings = table.ratings()
        ratings[seat] -= effect.saving * (effect.move.verb is not Verb.DRAW)
        rated = {each: table.together(ratings, sides.of(each)) for each in bits_of(table.opponents)}
        rival = min(rated, key=rated.__getitem__)
        side = f"{possessive(self._names[rival])} side" if table.partners else self.name(rival)
        return round(rated[rival] - table.together(ratings, sides.of(seat))), side

    def standing(self, effect: Effect) -> str:
        """As in "about 6 ahead of Bob"."""
        lead, rival = self.lead(effect)
        if lead == 0:
            return f"about level with {rival}"
        return f"about {abs(lead)} {'ahead of' if lead > 0 else 'behind'} {rival}"

    def unseen_after(self, effect: Effect) -> int:
        """How many of its own cards the seat will not have seen."""
        return self.layout.count(HIDDEN) - round(effect.learned)

    def stake(self, seat: int) -> str:
        """What the rules take from a closer who is not lowest, as in "costs 10", if anything."""
        rule = self.view.variant.rules.closer.if_not_lowest
        if rule is None or not self.view.variant.rules.closer.matters:
            return ""
        if isinstance(rule.add, int) and rule.add > 0 and rule.set is rule.multiply is None:
            return f"costs {rule.add}"
        payoffs, score = self.view.variant.payoffs, self.table.as_read[seat].whole.rating
        cost = payoffs.closers_score(score, CloserRank.NOT_LOWEST, score, score) - score
        return f"costs about {round(cost)}" if round(cost) > 0 else ""
