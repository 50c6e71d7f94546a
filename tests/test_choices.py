"""What the page is told of each legal move agrees with the engine."""

import random

import pytest
from support import BUILT_INS, scaled
from support.generated import rules_for

from golfcli.engine.aliases import NOBODY
from golfcli.engine.game import GameState
from golfcli.engine.moves import MOVE_BY_TEXT, Verb
from golfcli.engine.phases import Phase, is_snapping
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.online.server.choices import buttons, choices
from golfcli.rulefile.loader import load

FACE_UP = ["turn.place=face-up", "end={all_face_up: true, knock: never}", "snap.cards=never"]
# In these, marks, a trade, a late knock and a forced swap can close the hole.
MORE = {
    "marks": load("4card-numbers", FACE_UP),
    "trades": load("cambio", [*FACE_UP, "layout.rows=1", "powers.switch.cards=[A, 2, 3, 4, 5, 6]"]),
    "knock": load("4card", ["end.knock=after-turn"]),
    "locked": load("classic", ["turn.lock_face_up=true"]),
}


def offers(case):
    """Random play. Yields the game, the mover's view and its choices, and then plays one."""
    (rules, players), rng = (MORE[case], 3) if case in MORE else rules_for(case), random.Random(1)
    game = GameState(Variant(rules), players)
    game.start(3)
    for _ in range(max(150, scaled(400))):
        if game.scorecard.over:
            game.start(rng.randrange(1000))
        elif game.hole.phase is Phase.OVER:
            game.deal()
        else:
            view = View(game, game.hole.to_move)
            offered = choices(view, view.legal_moves())
            yield game, view, offered
            game.play(MOVE_BY_TEXT[rng.choice(offered)["move"]])


def after(game, *moves):
    copy = game.copy()
    for move in moves:
        copy.play(MOVE_BY_TEXT[move])
    return copy


@pytest.mark.parametrize("case", [*BUILT_INS, *MORE, *range(20)])
@pytest.mark.once
def test_a_move_that_closes_the_hole_says_so_and_every_button_has_a_place(case):
    for game, view, offered in offers(case):
        placed = {move for place in buttons(view.procedure) for move in place}
        for choice in offered:
            move, played = choice["move"], after(game, choice["move"])
            assert move in placed or " " in move
            if "then" in choice:
                picked = View(played, view.seat)
                assert choice["then"] == choices(picked, picked.legal_moves())
            if view.closer() != NOBODY or is_snapping(view.phase()) or move == "pass":
                continue
            following = next_choices(played, view.seat)
            closing = [each["move"] for each in following if each.get("closes_with") == []]
            if move.startswith("with"):
                before = {each["move"]: each.get("closes_with") for each in offered}
                assert all(before[each] in ([], [choice["at"]]) for each in closing)
            elif move in ("take", "discard") and following and len(closing) == len(following):
                assert "closes_with" in choice or not view.face_down(view.seat)
            if choice.get("closes_with") == [] and not view.marked():
                assert closes_unless_something_intervenes(played, view.seat), move
            elif played.hole.closer != NOBODY and choice.get("closes_with") != []:
                # Nothing could have warned of a turn that began with every card face up.
                assert not view.face_down(view.seat), move


def next_choices(game, seat):
    view = View(game, seat)
    goes_on = view.to_move() == seat and view.phase() not in (Phase.OVER, Phase.TURN_START)
    return choices(view, view.legal_moves()) if goes_on else []


def closes_unless_something_intervenes(game, seat):
    """A power or a snap comes before the close, and may put a card face down again."""
    view = View(game, seat)
    if view.closer() == seat or view.phase() is Phase.POWER or is_snapping(view.phase()):
        return True
    legal = view.legal_moves()
    is_forced = view.to_move() == seat and all(each.verb is not Verb.DRAW for each in legal)
    return is_forced and all(
        closes_unless_something_intervenes(after(game, each.text), seat) for each in legal
    )
