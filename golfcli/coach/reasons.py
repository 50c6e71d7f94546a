"""What a move does, in a few plain words."""

from golfcli.bots.expert.judge import Judge
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.cards import FIRST_CARD, HIDDEN
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.places import cell_at, seat_at
from golfcli.engine.scorer import Scorer, UsedMatch
from golfcli.engine.view import View
from golfcli.notation.cards import spoken
from golfcli.notation.powers import steps_in_words
from golfcli.words import printable

# How much better than a draw, in standard deviations: about a point with playing cards.
_USEFUL_GAIN = 0.25
_GAMBLE = "gambles that an unseen card matches"


class Reasons:
    """For a judge that has just weighed this view."""

    def __init__(self, view: View, judge: Judge) -> None:
        self._view = view
        self._judge = judge
        self._table = judge.table
        self._scorer = Scorer(view.variant)
        self._layout = view.layout(view.seat)
        self._face_down = view.face_down(view.seat)

    def of(self, move: Move) -> str:
        """For a take, it is the reason of the swap that would follow."""
        return "; ".join(filter(None, self._parts(move)))

    def _parts(self, move: Move) -> list[str]:
        view = self._view
        match move.verb:
            case Verb.DRAW:
                return [f"an unseen card is worth {self._table.odds.stock.mean:.1f} on average"]
            case Verb.TAKE:
                return self._swapping(view.top_discard(), self._judge.swap_after_taking())
            case Verb.SWAP | Verb.SWAP_UP if view.marked():
                return [_claiming(view, move)]
            case Verb.SWAP | Verb.SWAP_UP:
                return self._swapping(view.holding(), move)
            case Verb.DISCARD:
                return [self._discarding(), self._giving(view.holding(), move)]
            case Verb.FLIP | Verb.PEEK | Verb.KNOCK:
                return [self._closing(self._layout, move) or self._looking(move.cell)]
            case Verb.PASS if view.phase() is Phase.GIVING:
                return ["leaves them a card fewer"]
            case Verb.PASS if view.phase() is Phase.TURN_START:
                return [
                    "keeps your cards and the pile as they are",
                    self._closing(self._layout, move),
                ]
            case Verb.PASS:
                is_open = view.closer() == NOBODY and view.phase() not in (Phase.POWER, Phase.SNAP)
                return ["keeps the hole open longer" if is_open else "changes nothing"]
            case _:
                return [_power_or_snap(view, move)]

    def _discarding(self) -> str:
        power = self._view.procedure.power_for(self._view.holding())
        if power is None:
            return "keeps your cards as they are"
        return f"lets you {steps_in_words(power.steps)}"

    def _rank(self, card: int) -> str:
        return spoken(self._view.variant.pack.faces[card].rank)

    def _matches(self, layout: list[int]) -> list[UsedMatch]:
        self._scorer.score_cards(layout)
        return self._scorer.matches_used()

    def _swapping(self, card: int, move: Move) -> list[str]:
        cell = move.cell
        after = [*self._layout[:cell], card, *self._layout[cell + 1 :]]
        giving = self._giving(self._layout[cell], move)
        return [self._change(after, cell), self._closing(after, move), giving]

    def _change(self, after: list[int], cell: int) -> str:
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
        replaced = _card_in_words(self._view, self._view.seat, cell)
        return f"replaces {replaced}{self._building(after, cell, after[cell])}"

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

    def _who_closes(self, move: Move) -> int:
        view = self._view
        face_down = view.procedure.face_down_after(move.verb, move.cell, self._face_down)
        closes = view.procedure.closes(face_down, move.verb is Verb.KNOCK)
        return view.seat if closes and view.closer() == NOBODY else view.closer()

    def _closing(self, layout: list[int], move: Move) -> str:
        if is_setup(self._view.phase()) or self._who_closes(move) != self._view.seat:
            return ""
        who = "your side is" if self._table.partners else "you are"
        return f"closes while {who} {self._standing(layout)}"

    def _standing(self, layout: list[int]) -> str:
        unknown = [
            self._table.own.worth[cell] for cell, card in enumerate(layout) if card == HIDDEN
        ]
        table, seat, sides = self._table, self._view.seat, self._view.scorecard.sides
        ratings = table.ratings()
        ratings[seat] = float(self._scorer.score_cards(layout) + sum(unknown))
        rival = min(table.together(ratings, sides.of(each)) for each in bits_of(table.opponents))
        lead = rival - table.together(ratings, sides.of(seat))
        return "about level" if abs(lead) < 1 else "ahead" if lead > 0 else "behind"

    def _giving(self, card: int, move: Move) -> str:
        view, closer = self._view, self._who_closes(move)
        has_turn = closer == NOBODY or view.has_last_turn(
            view.left_of(view.seat), view.seat, closer
        )
        endings = self._judge.endings
        gain = endings.offers.beyond_draw[endings.model.kinds.of_card[card]]
        is_useful = has_turn and gain > _USEFUL_GAIN
        return f"gives the next player a useful {self._rank(card)}" if is_useful else ""


def _card_in_words(view: View, owner: int, cell: int) -> str:
    card = view.card(owner, cell)
    if card == HIDDEN:
        return "an unseen card"
    return f"{'your' if owner == view.seat else 'the'} {spoken(view.variant.pack.faces[card].rank)}"


def _claiming(view: View, move: Move) -> str:
    cards = [view.card(view.seat, cell) for cell in [*bits_of(view.marked_cells()), move.cell]]
    if len({view.variant.rank[card] for card in cards if card != HIDDEN}) > 1:
        return "is a wrong claim"
    return _GAMBLE if HIDDEN in cards else f"replaces {len(cards)} cards with one"


def _power_or_snap(view: View, move: Move) -> str:
    owner, key = move.owner(view.seat), view.procedure.snap_key
    card, named = view.card(owner, move.cell), _card_in_words(view, owner, move.cell)
    match move.verb:
        case Verb.LOOK:
            return "shows you an unseen card" if card == HIDDEN else f"shows {named} again"
        case Verb.TRADE:
            picked = _card_in_words(view, seat_at(view.target()), cell_at(view.target()))
            return f"trades {picked} for {named}"
        case Verb.SNAP if card == HIDDEN:
            return _GAMBLE
        case Verb.SNAP if key[card] != key[view.top_discard()]:
            return f"misses with {named}"
        case Verb.SNAP:
            return f"sheds {named}" if owner == view.seat else "lets you give a card away"
        case Verb.WITH:
            return f"marks {named}, to be swapped out with others of its rank"
        case _:
            return f"trades {named}" if move.verb is Verb.PICK else f"gives away {named}"
