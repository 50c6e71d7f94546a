"""What must hold in any game, under every built-in and under generated rules."""

import random
from collections import Counter

import pytest
from support import BUILT_INS, scaled
from support.generated import random_rules

from golfcli.bots.expert.training import learn
from golfcli.bots.names import BOTS
from golfcli.bots.roster import make_bot
from golfcli.coach.advice import ranked_moves
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.game import GameState
from golfcli.engine.moves import HOLDING_DRAWN, OVER
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError
from golfcli.notation.moves import MOVE_TEXT
from golfcli.notation.protocol import turn_message
from golfcli.progress import Reporter
from golfcli.records.reader import read_games
from golfcli.records.writer import Recorder, header, line_of
from golfcli.rulefile.loader import load

CASES = [*BUILT_INS, *range(max(10, scaled(120)))]


def rules_for(case):
    return (
        (load(case, ["game.holes=2", "game.deals_each=none"]), 3)
        if case in BUILT_INS
        else random_rules(random.Random(case))
    )


def cards_in_play(hole):
    cards = [card for hand in hole.hands for card in hand.cards]
    cards += [*hole.stock.bottom_up(), *hole.discards.bottom_up(), hole.holding]
    return Counter(card for card in cards if card >= FIRST_CARD)


def state(game):
    views = [turn_message(View(game, seat), 0) for seat in range(game.players)]
    return views, game.hole.stock.bottom_up(), game.hole.phase


@pytest.mark.parametrize("case", CASES)
def test_random_legal_play(case):
    (rules, players), rng = rules_for(case), random.Random(1)
    game, lines = GameState(Variant(rules), players), [line_of(header(rules, ["x"] * players, 5))]
    game.listeners.append(Recorder(lines))
    game.start(5)
    while not game.scorecard.over:
        game.deal()
        while game.hole.phase != OVER:
            legal = game.hole.legal_moves()
            if rng.random() < 0.2:
                before = state(game)
                with pytest.raises(IllegalMoveError, match=r"\w+ \w+"):
                    game.play(rng.choice([move for move in MOVE_TEXT if move not in legal]))
                assert state(game) == before
            game.play(rng.choice(legal))
            assert cards_in_play(game.hole) == Counter(game.deck)
            assert game.hole.turns <= (rules.end.turn_limit + 1) * players
    (replay,) = read_games(lines)
    assert replay.is_finished
    assert list(replay.game.scorecard.totals) == list(game.scorecard.totals)


def redeal_unseen(hole, seat, rng):
    """Shuffle the cards that a seat has not seen among their places."""
    places = [(hole.stock.cards, index) for index in range(hole.stock.size)]
    for hand in hole.hands:
        places += [
            (hand.cards, cell) for cell, seen in enumerate(hand.seen_by) if not seen >> seat & 1
        ]
    is_holding_unseen = hole.phase == HOLDING_DRAWN and hole.seat != seat
    cards = [pile[index] for pile, index in places] + [hole.holding] * is_holding_unseen
    rng.shuffle(cards)
    if is_holding_unseen:
        hole.holding = cards.pop()
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card


@pytest.mark.parametrize("case", CASES[: len(BUILT_INS) + scaled(40)])
def test_cards_that_a_seat_has_not_seen_change_neither_its_view_nor_any_bot(case):
    (rules, players), rng = rules_for(case), random.Random(2)
    variant = Variant(rules)
    game, model = (
        GameState(variant, players),
        learn(variant, players, scaled(20), Reporter()).model(variant),
    )
    bots = [make_bot(name, variant, lambda: model, 1) for name in BOTS]
    views = [View(game, seat) for seat in range(players)]
    game.start(9)
    game.deal()

    def knowledge(view):
        if view.seat != game.hole.seat:
            return turn_message(view, 0)
        return turn_message(view, 0), [bot.choose(view) for bot in bots], ranked_moves(model, view)

    for _ in range(max(14, scaled(60))):
        for view in rng.choice(views), views[game.hole.seat]:
            before = knowledge(view)
            redeal_unseen(game.hole, view.seat, rng)
            assert knowledge(view) == before
        assert set(before[1]) <= set(game.hole.legal_moves())
        game.play(rng.choice(before[1]))
        if game.hole.phase == OVER:
            break
