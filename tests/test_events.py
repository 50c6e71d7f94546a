"""What a move shows to whom, why one is refused, and the session that takes them."""

import pytest
from support import Rigged

from golfcli.engine.aliases import ONLOOKER, REFEREE
from golfcli.engine.moves import MOVE_BY_TEXT, MOVES, move_of
from golfcli.errors import IllegalMoveError
from golfcli.notation.protocol import turn_message
from golfcli.records.writer import header, line_of
from golfcli.rulefile.loader import load
from golfcli.table.recorded_session import RecordedSession

FOUR = "AS 2S 3S 4S  5H 6H 7H 8H  9C  KD QD JD"
OPENING = "flip 1,flip 2,flip 1,flip 2"


def told(game, viewer):
    view = game.view(viewer)
    return " ".join(
        each.move.text if each.move else f"{each.type.name}:{view.variant.pack.names[each.card]}"
        for each in view.events_since_move(0)
    ).replace(":?", "")


@pytest.mark.parametrize(
    ("viewer", "events"),
    [
        (0, "draw DREW:KD swap 1 SWAPPED_OUT:AS PLACED:KD TURN_ENDED draw DREW"),
        (1, "draw DREW swap 1 SWAPPED_OUT:AS PLACED TURN_ENDED draw DREW:QD"),
        (ONLOOKER, "draw DREW swap 1 SWAPPED_OUT:AS PLACED TURN_ENDED draw DREW"),
        (REFEREE, "draw DREW:KD swap 1 SWAPPED_OUT:AS PLACED:KD TURN_ENDED draw DREW:QD"),
    ],
)
def test_each_event_shows_its_card_to_its_audience_alone(viewer, events):
    assert told(Rigged("4card", deck=FOUR).play("draw,swap 1,draw"), viewer) == events


def test_a_card_that_is_shown_later_stays_hidden_in_the_earlier_event():
    game = Rigged("4card", ["end.last_turn=no"], FOUR).play("draw,swap 1,knock")
    assert "DREW swap 1 SWAPPED_OUT:AS PLACED TURN_ENDED knock CLOSED" in told(game, 1)
    assert "REVEALED:KD" in told(game, 1)
    assert told(game, 1).endswith("REVEALED:8H HOLE_ENDED")


def test_the_protocol_gives_each_move_the_cards_that_it_showed():
    game = Rigged("4card", deck=FOUR).play("draw,swap 1,take,swap 2,draw,discard")
    assert [each["cards"] for each in turn_message(game.view(1), 0)["moves"]] == [
        [],
        ["AS"],
        ["AS"],
        ["6H", "AS"],
        [],
        ["QD"],
    ]
    assert turn_message(game.view(0), 4)["moves"][0] == {"seat": 0, "move": "draw", "cards": ["QD"]}


def test_every_move_is_found_by_its_text_its_code_and_its_parts():
    for code, move in enumerate(MOVES):
        assert move is MOVE_BY_TEXT[move.text] is move_of(move.verb, move.cell, max(0, move.seat))
        assert move.code == code


def test_a_move_names_a_cell_of_the_movers_own_unless_it_has_a_seat():
    moves = MOVE_BY_TEXT["swap 5"], MOVE_BY_TEXT["look 2:5"]
    assert [(move.owner(3), move.cell) for move in moves] == [(3, 4), (2, 4)]


@pytest.mark.parametrize(
    ("changes", "moves", "reason"),
    [
        ([], "flip 7", "there is no card 7: the cards are 1 to 6"),
        ([], "flip 1,flip 1", "card 1 is already face up"),
        (["setup.flip_where=apart"], "flip 1,flip 4", "in different columns"),
        (["setup.flip_where=one-column"], "flip 1,flip 2", "in one column"),
        (["setup={flip: 0, peek: 2, peek_where: any}"], "peek 3,peek 3", "seen card 3"),
        ([], f"{OPENING},flip 3", "no flip in place of a turn"),
        (["turn.lock_face_up=yes"], f"{OPENING},draw,swap 1", "card 1 is face up, and these rules"),
        (["turn.place=face-down"], f"{OPENING},draw,swap 3 up", "only a card taken"),
        (["turn.flip_after_discard=always"], f"{OPENING},draw,discard,pass", "make you flip"),
        (["end.knock=after-turn"], f"{OPENING},knock", "only at the end of your turn"),
        (["end.knock=instead-of-turn"], f"{OPENING},draw,knock", "only at the start of a turn"),
        (
            ["end={knock: instead-of-turn, knock_max_hidden: 1}"],
            f"{OPENING},knock",
            "most 1 card face",
        ),
    ],
)
def test_the_reason_for_a_refusal(changes, moves, reason):
    *legal, refused = moves.split(",")
    game = Rigged(changes=changes).play(legal)
    assert refused not in game.legal()
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(refused)


def test_a_session_takes_only_the_movers_moves_and_all_of_them_or_none():
    session = RecordedSession([line_of(header(load("4card"), ["Ann", "run:no-such-program"], 1))])
    session.deal()
    draw, take, swap, discard = map(MOVE_BY_TEXT.get, ("draw", "take", "swap 1", "discard"))
    before = list(session.lines)
    with pytest.raises(IllegalMoveError, match="it is Ann's move"):
        session.submit(1, draw)
    with pytest.raises(IllegalMoveError, match="must swap"):
        session.submit(0, take, discard)
    with pytest.raises(IllegalMoveError, match="not time to deal"):
        session.deal()
    assert (session.lines, session.onlooker.move_count()) == (before, 0)
    session.submit(0, take, swap)
    session.submit(1, draw)
    assert len(session.lines) == len(before) + 3
    assert session.views[1].holding() != session.views[0].holding() == 0
