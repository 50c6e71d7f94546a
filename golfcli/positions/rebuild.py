"""A game that fits a `turn` message, with the cards that the seat has not seen dealt at random."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcli.engine.aliases import EVERYONE, NOBODY
from golfcli.engine.bits import has, mask_of
from golfcli.engine.cards import GAP_NAME, HIDDEN, HIDDEN_NAME
from golfcli.engine.dealt import FIRST_SERIAL, GAP_SERIAL, NO_SERIAL
from golfcli.engine.events import EventType, packed
from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import Move
from golfcli.engine.phases import Phase, is_holding, is_setup
from golfcli.engine.plausibility import require_possible
from golfcli.engine.powers import NO_POWER
from golfcli.engine.snapshot import DealtCard, HandSnapshot, Snapshot, TurnSnapshot, rebuilt
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import InputError, PositionError
from golfcli.notation.places import seat_names
from golfcli.positions import inference
from golfcli.positions.inference import NamedCards
from golfcli.positions.turn_reader import ParsedTurn
from golfcli.words import counted, listed, quoted


class Position(NamedTuple):
    """`card_names` has a name for each card of the pack, with no suit where none was given."""

    game: GameState
    view: View
    names: Sequence[str]
    card_names: Sequence[str]


class ObservedEvent(NamedTuple):
    """`card` is HIDDEN if the viewer saw none. A private one was not shown to everybody."""

    type: EventType
    seat: int
    cell: int = 0
    card: int = HIDDEN
    move: Move | None = None
    is_private: bool = False


def position_of(
    turn: object, variant: Variant, seed: int = 0, names: Sequence[str] = ()
) -> Position:
    """It refuses, with the cause, a message that no game under these rules could have sent."""
    message = ParsedTurn(turn, variant)
    names = names or seat_names(message.players)
    cards = NamedCards(message, variant, names)
    events = list(_events_of_moves(message, variant))
    faults = {}
    for phase in inference.likely_phases(message):
        try:
            game = rebuilt(variant, _Builder(message, variant, cards, phase, events).snapshot())
            require_possible(game, names)
            _require_same_moves(game, message)
        except PositionError as error:
            faults[phase] = error
        else:
            game.resample(message.seat, seed)
            return Position(game, View(game, message.seat), names, cards.shown_as)
    raise faults.get(Phase.TURN_START) or next(iter(faults.values()))


def observed_game(
    turn: object,
    events: Sequence[ObservedEvent],
    variant: Variant,
    viewer: int,
    scores: list[list[int | None]],
) -> GameState:
    """The game at a host's table, from a seat's or the onlooker's message, the hole's events, and
    the scores of the finished holes."""
    message = ParsedTurn(turn, variant)
    message.seat, message.past_scores = viewer, scores
    cards = NamedCards(message, variant, seat_names(message.players))
    builder = _Builder(message, variant, cards, message.phase or Phase.OVER, events)
    return rebuilt(variant, builder.snapshot())


def _require_same_moves(game: GameState, message: ParsedTurn) -> None:
    if message.legal is None or message.seat != message.to_move:
        return
    legal = [move.text for move in legal_moves(game.hole)]
    if set(message.legal) != set(legal):
        raise PositionError(f"'legal' does not fit the position: these rules allow {listed(legal)}")


def _events_of_moves(message: ParsedTurn, variant: Variant) -> Iterator[ObservedEvent]:
    for seat, move, names in message.moves:
        yield ObservedEvent(EventType.MOVED, seat, move=move)
        for name in names:
            if name not in variant.pack.by_name:
                raise InputError(f"'moves' has the card {quoted(name)}, which this deck lacks")
            card = variant.pack.by_name[name]
            yield ObservedEvent(EventType.REVEALED, seat, move.cell, card, is_private=True)


class _Builder:
    """Gives every card a serial. Unseen ones are laid down in order, to be resampled."""

    def __init__(
        self,
        message: ParsedTurn,
        variant: Variant,
        cards: NamedCards,
        phase: Phase,
        events: Sequence[ObservedEvent],
    ) -> None:
        self._events = events
        self._message = message
        self._variant = variant
        self._phase = phase
        self._named = {name: list(each) for name, each in cards.by_name.items()}
        self._unseen = [
            list(cards.never_seen),
            *([self._named[name].pop() for name in each] for each in message.reshuffles),
        ]
        self._dealt: list[DealtCard] = []

    def snapshot(self) -> Snapshot:
        message, phase, procedure = self._message, self._phase, self._variant.procedure
        turns = inference.turns_taken(message, procedure, phase)
        hands = [self._hand(seat, taken) for seat, taken in enumerate(turns)]
        discards = [self._place(name, EVERYONE) for name in message.discards]
        holding, events = self._holding(), list(map(self._packed, self._events))
        stock_size = self._stock()
        return Snapshot(
            seed=0,
            number=0,
            hole_number=message.hole,
            scorecard=inference.scorecard(message, self._variant.rules, phase is Phase.OVER),
            cards=self._dealt,
            stock_size=stock_size,
            reshuffles=len(message.reshuffles),
            hands=hands,
            discards=discards,
            holding=holding,
            phase=phase,
            dealer=message.dealer,
            to_move=message.to_move,
            on_turn=NOBODY if is_setup(phase) and procedure.opens_before_play else message.on_turn,
            closer=message.closer,
            last_closer=message.last_closer,
            move_count=sum(event.move is not None for event in self._events),
            events=events,
            turn=self._turn_so_far(discards),
            last_winners=message.last_winners,
        )

    def _turn_so_far(self, discards: list[int]) -> TurnSnapshot:
        """A power that is not named is the top discard's."""
        message, phase = self._message, self._phase
        turn = message.turn._replace(
            opened=inference.opened(message, self._variant.procedure, phase),
            answered=inference.answered(message, phase),
            has_hit=message.turn.has_hit or phase is Phase.GIVING,
        )
        if phase is Phase.POWER and turn.power == NO_POWER and discards:
            top = self._dealt[discards[-1] - FIRST_SERIAL].card
            return turn._replace(power=self._variant.procedure.power_of[top])
        return turn

    def _add(self, card: int, seen_by: int, shuffle: int) -> int:
        self._dealt.append(DealtCard(card, seen_by, shuffle))
        return FIRST_SERIAL + len(self._dealt) - 1

    def _place(self, name: str, seen_by: int, shuffle: int = 0) -> int:
        if name == GAP_NAME:
            return GAP_SERIAL
        if name != HIDDEN_NAME:
            return self._add(self._named[name].pop(), seen_by, shuffle)
        if not self._unseen[shuffle]:
            raise InputError("there are more cards on the table than the deck has")
        return self._add(self._unseen[shuffle].pop(), seen_by, shuffle)

    def _hand(self, seat: int, turns: int) -> HandSnapshot:
        message, cells = self._message, self._message.layouts[seat]
        procedure = self._variant.procedure
        has_opened = turns > 0 if procedure.opens_in_turn else not is_setup(self._phase)
        masks = inference.who_has_seen(message, procedure, seat, has_opened)
        serials = []
        for number, (cell, seen_by) in enumerate(zip(cells, masks, strict=True), 1):
            is_known = cell.name != HIDDEN_NAME
            if is_known and seen_by.bit_count() == message.players:
                seen_by = EVERYONE
            if has(seen_by, message.seat) != is_known or (cell.face_down and cell.name == GAP_NAME):
                raise InputError(
                    f"seat {seat}'s cell {number} does not agree with 'face_up' or 'seen'"
                )
            serials.append(self._place(cell.name, seen_by, cell.shuffle))
            if cell.kept_over:
                self._dealt[-1] = self._dealt[-1]._replace(kept_over=cell.kept_over)
        face_down = mask_of(number for number, cell in enumerate(cells) if cell.face_down)
        swapped_in = mask_of(number for number, cell in enumerate(cells) if cell.swapped_in)
        return HandSnapshot(serials, face_down, swapped_in, turns)

    def _holding(self) -> int:
        message, is_taken = self._message, self._phase is Phase.HOLDING_TAKEN
        seen_by = EVERYONE if is_taken else 1 << message.to_move
        if message.holding:
            return self._place(
                message.holding, seen_by | 1 << message.seat, len(message.reshuffles)
            )
        if is_holding(self._phase) and not has(seen_by, message.seat):
            return self._place(HIDDEN_NAME, seen_by, len(message.reshuffles))
        return NO_SERIAL

    def _packed(self, event: ObservedEvent) -> int:
        """Its card gets a serial that lies nowhere, since where that card is now is not said."""
        if event.move is not None:
            return packed(event.type, event.seat, 0, event.move.code, 0)
        serial = NO_SERIAL if event.card == HIDDEN else self._add(event.card, EVERYONE, 0)
        audience = 1 << self._message.seat if event.is_private else EVERYONE
        return packed(event.type, event.seat, event.cell, serial, audience)

    def _stock(self) -> int:
        *earlier, stock = self._unseen
        if any(earlier):
            raise InputError(
                "'reshuffles' has cards of an earlier reshuffle that no cell in 'seen' holds"
            )
        if self._message.stock not in (None, len(stock)):
            raise InputError(
                f"'stock' is {self._message.stock}, but the layouts and the pile leave "
                f"{counted(len(stock), 'card')} for it"
            )
        for card in stock:
            self._add(card, 0, len(earlier))
        return len(stock)
