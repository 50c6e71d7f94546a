"""The table as one seat sees it."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy

from rich.text import Text

from golfcli.display.cards import (
    SIGNS,
    Panel,
    Size,
    draw_card,
    draw_panels,
    inner_width,
    labels_scores,
    marks_for,
)
from golfcli.display.screen import Lines, Screen
from golfcli.engine.bits import bits_of, has
from golfcli.engine.cards import FIRST_CARD, HIDDEN, HIDDEN_NAME
from golfcli.engine.events import EventType
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.rules import Rules
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View
from golfcli.notation.drawn import CHOSEN_SIGN, LOOKED_SIGN, TRADED_SIGN
from golfcli.table.journal import recent_turns
from golfcli.table.prompts import last_turn_warning
from golfcli.words import counted, listed, printable

# The sign that an event leaves on a cell. A sign is about a card, so it goes when the card does.
_SIGN_AFTER = {
    EventType.LOOKED: LOOKED_SIGN,
    **dict.fromkeys((EventType.TRADED, EventType.RECEIVED), TRADED_SIGN),
    **dict.fromkeys(
        (EventType.SWAPPED_OUT, EventType.SNAPPED, EventType.GAVE, EventType.REMOVED), ""
    ),
}
_CHANGES = (
    *(EventType.FLIPPED, EventType.PLACED, EventType.KEPT, EventType.PENALIZED),
    *(EventType.TRADED, EventType.GAVE, EventType.RECEIVED, EventType.SNAPPED, EventType.REMOVED),
)


class Board:
    """`card_names` has a name for each card of the pack, where those differ from its own.

    `glimpsed` places are shown even from memory, and arrows point at the `marked` ones.
    """

    def __init__(
        self,
        screen: Screen,
        view: View,
        names: Sequence[str],
        from_memory: bool = False,
        card_names: Sequence[str] = (),
        glimpsed: Sequence[int] = (),
        marked: Collection[int] = (),
    ) -> None:
        self._screen = screen
        self._names = names
        self._view = view
        self._from_memory = from_memory
        self._card_names = card_names or view.variant.pack.names
        self._glimpsed = glimpsed
        self._marked = marked
        self._signs = _signs_by_place(view)
        scorer = Scorer(view.variant)
        self._seats = view.seats_by_side()
        self._panels = [self._panel(seat, scorer) for seat in self._seats]

    def _panel(self, seat: int, scorer: Scorer) -> Panel:
        view = self._view
        cards = shown_layout(view, seat, self._from_memory)
        for place in self._glimpsed:
            if seat_at(place) == seat:
                cards[cell_at(place)] = view.card(seat, cell_at(place))
        known = [cell for cell in bits_of(view.face_down(seat)) if cards[cell] != HIDDEN]
        showing = scorer.score_cards(cards)
        marks = marks_for(scorer.matches_used())
        return Panel(
            [self._card_names[card] for card in cards],
            view.variant.columns,
            self._names[seat],
            showing,
            marks,
            frozenset(known),
            to_move=view.phase() is not Phase.OVER and seat == view.to_move(),
            signs={cell_at(at): sign for at, sign in self._signs.items() if seat_at(at) == seat},
            pointed_at=[cell_at(at) for at in self._marked if seat_at(at) == seat],
            points={
                cell: view.variant.value[card]
                for cell, card in enumerate(cards)
                if card >= FIRST_CARD
                and cell not in marks
                and view.variant.pack.faces[card].rank != str(view.variant.value[card])
            },
        )

    def on(self, screen: Screen) -> "Board":
        twin = copy(self)
        twin._screen = screen
        return twin

    def sizes(self) -> Iterator[Lines]:
        """The same board again and again, each time in fewer lines."""
        title = self._screen.wrapped(self.with_note(self.title()))
        return ([*title, *body] for body in self.bodies())

    def bodies(self) -> Iterator[Lines]:
        """Those without their title."""
        screen = self._screen
        yield self.cards()
        panels, seat = self._panels, self._view.seat
        own = self._seats.index(seat) if seat in self._seats else len(panels) - 1
        others = draw_panels(screen, panels[own + 1 :] + panels[:own], Size.FACES)
        yield [*others, *draw_panels(screen, [panels[own]]), *self._piles()]
        yield [*draw_panels(screen, panels, Size.NUMBERED), *self._piles_in_words()]
        numbered = draw_panels(screen, [panels[own]], Size.NUMBERED)
        yield [*others, *numbered, *self._piles_in_words()]

    def cards(self, size: Size = Size.FULL) -> Lines:
        return [*draw_panels(self._screen, self._panels, size), *self._piles(size), *self._legend()]

    def with_note(self, title: Text, size: Size = Size.FULL) -> Text:
        """A number beside a name could be taken for the game's total, unless it is labelled."""
        screen = self._screen
        if not screen.is_terminal or screen.sentences or labels_scores(screen, self._panels, size):
            return title
        return title + Text(" Each number is what shows.", "dim")

    def position(self) -> Lines:
        """The table with no title, for a position whose hole and dealer may be unknown."""
        warning = last_turn_warning(self._view, self._names)
        return [*self.cards(), *(self._screen.wrapped(warning) if warning else []), Text()]

    def whole(self) -> Lines:
        return next(self.sizes())

    def own_cards(self) -> Lines:
        return draw_panels(self._screen, [self._panels[self._seats.index(self._view.seat)]])

    def title(self) -> Text:
        view, names = self._view, self._names
        rules, sides = view.variant.rules, view.scorecard.sides
        said = f" The game is {printable(rules.name)}{_aim(rules)}. {names[view.dealer()]} dealt."
        if sides.has_teams:
            teams = (bits_of(sides.of(seat)) for seat in view.seats() if seat < sides.count)
            said += f" {' against '.join(listed(names[seat] for seat in team) for team in teams)}."
        if absent := [name for seat, name in enumerate(names) if seat not in self._seats]:
            said += f" Not dealt in: {listed(absent)}."
        return Text.assemble((f"{hole_title(view)}.", "bold"), said)

    def _legend(self) -> Lines:
        notes = [f"{sign} {word}." for sign, word in SIGNS.items() if sign in self._signs.values()]
        if any(panel.private for panel in self._panels):
            framed = self._screen.symbol("Dashed cards", "Cards in ( )")
            whose = (
                ", seen by you" if self._view.procedure.has_actions else ". Your own are private"
            )
            notes.insert(0, f"{framed} lie face down{whose}.")
        if self._screen.sentences or not notes:
            return []
        return self._screen.wrapped(Text(" ".join(notes), "magenta"))

    def _piles(self, size: Size = Size.FULL) -> Lines:
        screen, view = self._screen, self._view
        if screen.sentences or screen.width < 40:
            return self._piles_in_words()
        names = self._card_names
        piles = [
            (HIDDEN_NAME if view.stock_size() else " ", "stock", f"{view.stock_size()} left", ""),
            (names[view.top_discard()] if view.discard_count() else " ", "discard", "pile", ""),
        ]
        if view.holding() != HIDDEN:
            power = view.power_in_hand()
            labels = ("in hand", "power:", printable(power.name)) if power else ("in", "hand", "")
            piles.append((names[view.holding()], *labels))
        lines = [Text() for _ in range(size.value)]
        blanks = [""] * ((size.value - 3) // 2)
        for card, *words in piles:
            drawn = draw_card(screen, card, inner_width([card], size), size)
            for line, part, label in zip(lines, drawn, [*blanks, *words, *blanks], strict=True):
                line.append_text(part + f" {label:<9}")
        for line in lines:
            line.rstrip()
            line.truncate(screen.width)
        return lines

    def _piles_in_words(self) -> Lines:
        screen, view = self._screen, self._view
        names = self._card_names
        said = Text(f"The stock has {counted(view.stock_size(), 'card')}.")
        if view.discard_count():
            said += Text.assemble(" The discard is ", screen.card(names[view.top_discard()]), ".")
        if view.holding() != HIDDEN and not screen.sentences:
            said += Text.assemble(" The card in hand is ", screen.card(names[view.holding()]), ".")
        return screen.wrapped(said)


def hole_title(view: View) -> str:
    card, number = view.scorecard, view.hole_number()
    if card.has_begun_play_off and not card.is_stopped:
        return f"Hole {number}, a play-off"
    return f"Hole {number}" + (f" of {card.last_hole()}" if card.planned_holes else "")


def _aim(rules: Rules) -> str:
    game = rules.game
    if game.limit is None:
        return f", by holes {game.count.removeprefix('holes-')}" * (game.count != "points")
    limit = f"{game.limit} {game.count.replace('-', ' ')}".removesuffix(" points")
    return f", out at {limit}" if game.at_limit == "out" else f" to {limit}"


def shown_layout(view: View, seat: int, from_memory: bool) -> list[int]:
    """From memory, face-down cards show only until their owner's first turn begins."""
    if not from_memory or (seat == view.seat and is_first_look(view)):
        return view.layout(seat)
    face_down = view.face_down(seat)
    return [HIDDEN if has(face_down, cell) else card for cell, card in enumerate(view.layout(seat))]


def is_first_look(view: View) -> bool:
    """Whether the seat has yet to make a move of its first turn.

    Powers and snaps can come before that, so with those the cards are shown just once, apart.
    """
    if view.procedure.has_actions:
        return False
    is_waiting = is_setup(view.phase()) or view.phase() is Phase.TURN_START
    return view.turns_taken(view.seat) == 0 and (is_waiting or view.to_move() != view.seat)


def changed_places(view: View) -> set[int]:
    """The places whose cards have changed in the last round."""
    events = (event for turn in recent_turns(view) for event in turn.events)
    return {place_of(event.seat, event.cell) for event in events if event.type in _CHANGES}


def _signs_by_place(view: View) -> dict[int, str]:
    if not view.procedure.has_actions:
        return {}
    signs = {
        place_of(event.seat, event.cell): _SIGN_AFTER[event.type]
        for turn in recent_turns(view)
        for event in turn.events
        if event.type in _SIGN_AFTER
    }
    signs |= dict.fromkeys(view.looked(), LOOKED_SIGN)
    chosen = [view.target()] if view.phase() is Phase.TRADING else view.marked()
    signs |= dict.fromkeys(chosen, CHOSEN_SIGN)
    return {place: sign for place, sign in signs.items() if sign}
