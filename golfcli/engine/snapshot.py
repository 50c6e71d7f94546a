"""A game as plain data, which can be pickled and is the same compiled or not."""

from dataclasses import dataclass
from typing import NamedTuple

from golfcli.engine.bits import mask_of
from golfcli.engine.cards import HIDDEN
from golfcli.engine.dealt import FIRST_SERIAL, GAP_SERIAL, DealtCards
from golfcli.engine.game import GameState
from golfcli.engine.hands import Hand
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE
from golfcli.engine.powers import NO_POWER
from golfcli.engine.scorecard import Ending, Scorecard
from golfcli.engine.variant import Variant


class DealtCard(NamedTuple):
    card: int
    seen_by: int
    shuffle: int
    kept_over: int = HIDDEN


class HandSnapshot(NamedTuple):
    serials: list[int]
    face_down: int
    swapped_in: int
    turns: int
    patterns_removed: int = 0


class TurnSnapshot(NamedTuple):
    """How far a setup, a power, a claim or a snap has got."""

    power: int = NO_POWER
    step: int = 0
    looked: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()
    target: int = NOWHERE
    opened: int = 0
    answered: int = 0
    has_hit: bool = False


class ScorecardSnapshot(NamedTuple):
    """The fields of a `Scorecard` that change."""

    totals: list[int]
    reset_by: list[int]
    resets_used: list[int]
    holes_counted: list[int]
    out_after: list[int]
    holes: list[list[int | None]]
    holes_played: int
    planned_holes: int
    left: int
    has_played: int
    next_dealer: int
    last_closer: int
    is_hole_in_hand: bool
    has_reached_limit: bool
    is_stopped: bool
    has_begun_play_off: bool
    tied: int
    contenders: int
    dealt_in: int
    ending: Ending


_COLUMNS = ("totals", "reset_by", "resets_used", "holes_counted", "out_after")


@dataclass(frozen=True)
class Snapshot:
    """`cards` is in the order of their serials, from FIRST_SERIAL, and ends with the stock."""

    seed: int
    number: int
    hole_number: int
    scorecard: ScorecardSnapshot
    cards: list[DealtCard]
    stock_size: int
    reshuffles: int
    hands: list[HandSnapshot]
    discards: list[int]
    holding: int
    phase: Phase
    dealer: int
    to_move: int
    on_turn: int
    closer: int
    last_closer: int
    move_count: int
    events: list[int]
    turn: TurnSnapshot
    last_winners: int


def snapshot_of(game: GameState) -> Snapshot:
    hole, cards = game.hole, game.hole.cards
    return Snapshot(
        seed=game.seed,
        number=game.number,
        hole_number=game.hole_number,
        scorecard=_scorecard_snapshot(game.scorecard),
        cards=[_dealt_card(cards, serial) for serial in range(FIRST_SERIAL, cards.count)],
        stock_size=cards.stock_size(),
        reshuffles=cards.reshuffles,
        hands=[_hand_snapshot(hand) for hand in hole.hands],
        discards=list(hole.discards.serials[: hole.discards.size]),
        holding=hole.holding,
        phase=hole.phase,
        dealer=hole.dealer,
        to_move=hole.to_move,
        on_turn=hole.on_turn,
        closer=hole.closer,
        last_closer=hole.last_closer,
        move_count=hole.move_count,
        events=hole.events.as_packed(),
        turn=TurnSnapshot(
            hole.power,
            hole.step,
            tuple(hole.looked.as_list()),
            tuple(hole.marked.as_list()),
            hole.target,
            hole.opened,
            hole.answered,
            hole.has_hit,
        ),
        last_winners=hole.last_winners,
    )


def _scorecard_snapshot(card: Scorecard) -> ScorecardSnapshot:
    fields = {name: getattr(card, name) for name in ScorecardSnapshot._fields}
    fields |= {name: list(fields[name]) for name in _COLUMNS} | {"holes": card.scores()}
    return ScorecardSnapshot(**fields)


def _dealt_card(cards: DealtCards, serial: int) -> DealtCard:
    return DealtCard(
        cards.card(serial), cards.seen_by(serial), cards.shuffle_of(serial), cards.kept_over(serial)
    )


def _hand_snapshot(hand: Hand) -> HandSnapshot:
    serials = list(hand.serials[: hand.size])
    return HandSnapshot(serials, hand.face_down, hand.swapped_in, hand.turns, hand.patterns_removed)


def rebuilt(variant: Variant, snapshot: Snapshot) -> GameState:
    """The game of a snapshot. For one that came from outside, `plausibility` has the checks."""
    game = GameState(variant, len(snapshot.hands))
    game.start(snapshot.seed, snapshot.number)
    game.hole_number = snapshot.hole_number
    _restore_scorecard(game.scorecard, snapshot.scorecard)
    hole = game.hole
    hole.deal_in(mask_of(seat for seat, hand in enumerate(snapshot.hands) if hand.serials))
    for serial, dealt in enumerate(snapshot.cards, FIRST_SERIAL):
        hole.cards.add(dealt.card, dealt.shuffle)
        hole.cards.show(serial, dealt.seen_by)
        hole.cards.set_kept_over(serial, dealt.kept_over)
    hole.cards.stock_top = hole.cards.count - snapshot.stock_size
    hole.cards.reshuffles = snapshot.reshuffles
    for hand, saved in zip(hole.hands, snapshot.hands, strict=True):
        _restore_hand(hand, saved)
    for serial in snapshot.discards:
        hole.discards.push(serial)
    for event in snapshot.events:
        hole.events.add(event)
    hole.holding = snapshot.holding
    hole.phase = snapshot.phase
    hole.dealer = snapshot.dealer
    hole.to_move = snapshot.to_move
    hole.on_turn = snapshot.on_turn
    hole.closer = snapshot.closer
    hole.last_closer = snapshot.last_closer
    hole.last_winners = snapshot.last_winners
    _restore_turn(hole, snapshot.turn)
    hole.turns = sum(hand.turns for hand in snapshot.hands)
    hole.move_count = snapshot.move_count
    game.settle_if_over()
    return game


def _restore_scorecard(card: Scorecard, saved: ScorecardSnapshot) -> None:
    for name, value in saved._asdict().items():
        if name == "holes":
            card.set_scores(value)
        elif name in _COLUMNS:
            for seat, figure in enumerate(value):
                getattr(card, name)[seat] = figure
        else:
            setattr(card, name, value)
    card.decide()


def _restore_turn(hole: Hole, saved: TurnSnapshot) -> None:
    hole.power, hole.step, hole.target = saved.power, saved.step, saved.target
    hole.opened, hole.answered, hole.has_hit = saved.opened, saved.answered, saved.has_hit
    for place in saved.looked:
        hole.looked.add(place)
    for place in saved.marked:
        hole.marked.add(place)


def _restore_hand(hand: Hand, saved: HandSnapshot) -> None:
    for cell, serial in enumerate(saved.serials):
        hand.serials[cell] = serial
    hand.size = len(saved.serials)
    hand.present = mask_of(cell for cell, each in enumerate(saved.serials) if each != GAP_SERIAL)
    hand.face_down = saved.face_down
    hand.swapped_in = saved.swapped_in
    hand.turns = saved.turns
    hand.patterns_removed = saved.patterns_removed
