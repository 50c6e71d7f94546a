"""What must hold in any game, under every built-in and under generated rules."""

import random
from collections import Counter, defaultdict

import pytest
from support import BUILT_INS, scaled
from support.generated import CASES, random_positions, rules_for
from support.models import random_model
from support.plain_game import PlainGame

from golfcli.bots.names import BOTS
from golfcli.bots.roster import make_bot
from golfcli.coach.plans import Planner
from golfcli.engine import snapping
from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.game import GameState
from golfcli.engine.legality import legal_moves
from golfcli.engine.moves import MOVES
from golfcli.engine.phases import Phase
from golfcli.engine.snapshot import snapshot_of
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import IllegalMoveError
from golfcli.notation.protocol import turn_message
from golfcli.notation.rules import rules_data
from golfcli.positions.rebuild import position_of
from golfcli.records.reader import read_games
from golfcli.records.writer import header, line_of, record_lines


def cards_in_play(game):
    view = View(game, REFEREE)
    cards = [card for seat in range(game.players) for card in view.layout(seat)]
    stock = view.shuffled(view.reshuffles())[::-1][: view.stock_size()]
    return Counter(c for c in [*cards, *stock, *view.discards(), view.holding()] if c >= FIRST_CARD)


def turn_survives_a_round_trip(game):
    if game.hole.phase is Phase.OVER:
        return True
    turn = turn_message(View(game, game.hole.to_move), game.hole.move_count)
    view = position_of(turn, game.variant).view
    return turn_message(view, 0) == turn and view.scorecard.places() == game.scorecard.places()


def is_late_or_snapping(hole):
    return hole.opened or (hole.answered and hole.turns < 4) or hole.has_hit


def key_paths(data, above=()):
    for key, value in data.items():
        if above in [("patterns",), ("powers",)]:
            yield from key_paths(value, (*above, "NAME"))
        elif isinstance(value, dict) and key not in ("cards", "values", "resets", "lowest"):
            yield from key_paths(value, (*above, key))
        elif not (key in ("if_lowest", "if_not_lowest") and value is None):
            yield ".".join((*above, key)), str(value)


def test_the_generated_rules_vary_every_key():
    values = defaultdict(set)
    for case in [*BUILT_INS, *range(60)]:
        for path, value in key_paths(rules_data(rules_for(case)[0])):
            values[path].add(value)
    constant = {path for path, found in values.items() if len(found) == 1}
    assert constant == {"format", "players.min", "game.deals_each"}


def test_the_generated_games_have_seats_that_are_not_dealt_in():
    absent = [
        game.scorecard.is_play_off()
        for case in range(20)
        for game in random_positions(case, 10_000)
        if game.hole.seat_count < game.players
    ]
    assert False in absent


@pytest.mark.parametrize("case", CASES)
def test_random_legal_play(case):
    (rules, players), rng = rules_for(case), random.Random(1)
    game, lines = GameState(Variant(rules), players), [line_of(header(rules, ["x"] * players, 5))]
    game.start(5)
    while not game.scorecard.over:
        game.deal()
        while game.hole.phase is not Phase.OVER:
            snapping.cut_in(game.hole, rng.randrange(players))
            legal = legal_moves(game.hole)
            if rng.random() < 0.2:
                before = snapshot_of(game)
                with pytest.raises(IllegalMoveError, match=r"^\w+ \w+[^{}]*$"):
                    game.play(rng.choice([move for move in MOVES if move not in legal]))
                assert snapshot_of(game) == before
            game.play(rng.choice(legal))
            assert cards_in_play(game) == Counter(game.hole.cards.deck)
            assert game.hole.turns <= (rules.end.turn_limit + 1) * game.hole.seat_count
            if game.hole.seat_count < players or is_late_or_snapping(game.hole):
                assert turn_survives_a_round_trip(game)
        lines += record_lines(View(game, REFEREE))
    (replay,) = read_games(lines)
    assert replay.is_finished
    card, plain = game.scorecard, PlainGame(rules, players, lines)
    assert list(replay.game.scorecard.totals) == list(card.totals) == plain.totals
    assert (card.places(), card.winners()) == (plain.places(), plain.winners())


@pytest.mark.parametrize("case", CASES[: len(BUILT_INS) + max(8, scaled(40))])
def test_cards_that_a_seat_has_not_seen_change_neither_its_view_nor_any_bot(case):
    (rules, players), rng = rules_for(case), random.Random(2)
    variant = Variant(rules)
    model = random_model(variant)
    bots = [make_bot(name, variant, lambda: model, 1) for name in BOTS if name[-1] not in "2345"]

    def knowledge(view):
        events = [(each.type, each.seat, each.cell, each.card, each.move) for each in view.events()]
        known = turn_message(view, 0), events, view.unseen(0), view.shuffled(0)
        if view.seat != view.to_move():
            return known
        return known, [bot.choose(view) for bot in bots], Planner(model, view).hints()

    for number, game in enumerate(random_positions(case, max(4, scaled(30)))):
        for seat in rng.choice([*range(players), ONLOOKER]), game.hole.to_move:
            view = View(game, seat)
            sample = view.sample(number)
            assert knowledge(View(sample, seat)) == knowledge(view)
            assert cards_in_play(sample) == Counter(game.hole.cards.deck)
        assert {bot.choose(view) for bot in bots} <= set(view.legal_moves())
