"""What each viewer is sent. All that depends on a card comes from that viewer's own view."""

from collections.abc import Iterator
from io import StringIO

from golfcli.display import scores
from golfcli.display.screen import Screen
from golfcli.engine.aliases import NOBODY, ONLOOKER
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import EventType
from golfcli.engine.moves import Verb
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.scorer import Scorer
from golfcli.engine.view import View
from golfcli.notation.protocol import seat_or_none, turn_message
from golfcli.online.messages import Message, SeatStatus, event_data
from golfcli.online.server.choices import choices
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.results import resets, result_data, result_in_words
from golfcli.online.server.saved_table import SavedTable
from golfcli.table.board import hole_title, shown_layout
from golfcli.table.journal import PlayedTurn, finished_turns
from golfcli.table.narration import told
from golfcli.table.prompts import last_turn_warning, page_instruction
from golfcli.table.recorded_session import RecordedSession
from golfcli.words import listed

_STANDINGS_KEYS = ("places", "hole_winners", "out", "left", "winners")
_MOST_OLD_NEWS = 20
_MOST_SENTENCES_KEPT = 500
_SHOWS_A_CARD = (EventType.PEEKED, EventType.LOOKED)
_TAKES_A_CARD = (EventType.TRADED, EventType.SNAPPED, EventType.GAVE, EventType.SWAPPED_OUT)
# A turn is notable if it has one of these, or does one of the next to the viewer's own card.
_NOTABLE = (EventType.EXPOSED, EventType.TRADED, EventType.RECEIVED, EventType.CLOSED)
_TOUCHES = (EventType.LOOKED, EventType.SNAPPED)
_KEEPS_LOOKING = (Verb.PEEK, Verb.LOOK, Verb.FLIP, Verb.PICK)


class TableMessages:
    """Each `table` message has the whole position, and the events since `mark_told`."""

    def __init__(self, dealer: Dealer, table: SavedTable) -> None:
        self._dealer = dealer
        self._session = dealer.session
        self._table = table
        self._from_memory = table.settings.memory
        self._scorer = Scorer(self._session.variant)
        self._spoken = Screen(StringIO(), sentences=True)
        self._told_result = _stage(self._session)
        self._sentences: dict[object, str] = {}
        self._hole, self._undos = self._session.hole_number, self._session.undos
        # The first event that has not been sent, and the first of a turn that has not been told.
        self._next_event = self._next_turn = 0

    def mark_told(self) -> None:
        view, (_, next_turn) = self._session.onlooker, self._untold()
        self._hole, self._undos = view.hole_number(), self._session.undos
        self._next_event = view.event_count()
        self._next_turn = max([next_turn, *(each.stop for each in finished_turns(view, next_turn))])

    def _untold(self) -> tuple[int, int]:
        session = self._session
        is_same_hole = (self._hole, self._undos) == (session.hole_number, session.undos)
        return (self._next_event, self._next_turn) if is_same_hole else (0, 0)

    def public_part(self, players: list[SeatStatus]) -> Message:
        dealer, session = self._dealer, self._session
        standings, seconds = session.standings, dealer.time_left
        warning = (
            None if session.is_between_holes else last_turn_warning(session.onlooker, session.names)
        )
        return {
            "type": "table",
            "at": dealer.position,
            "game": self._table.games_begun,
            "undos": session.undos,
            "undo": dealer.undo_to if dealer.undo_votes else None,
            "next_rules": self._table.next_rules and self._table.next_rules.name,
            "players": players,
            "waiting_for": dealer.waiting_for,
            "time_left": seconds and round(seconds, 2),
            "time_allowed": dealer.time_allowed,
            "warning": warning and warning.plain,
            "scores": standings.holes,
            "last_hole": standings.last_hole,
            "title": hole_title(session.onlooker),
            "standings": {
                "sides": [side._asdict() for side in standings.sides],
                "heading": scores.TOTAL_HEADINGS[standings.rules.count],
                "notes": scores.absences(standings),
                "resets": list(resets(session)),
                **{key: getattr(standings, key) for key in _STANDINGS_KEYS},
            },
            "over": session.is_over,
            "result": result_data(session) if session.is_between_holes else None,
        }

    def own_part(self, seat: int, is_catching_up: bool) -> Message:
        """`seat` may be ONLOOKER. One that is catching up gets all of this hole's events."""
        session, legal = self._session, self._dealer.choices.get(seat, [])
        view = session.onlooker if seat == ONLOOKER else session.views[seat]
        is_catching_up |= self._undos != session.undos or session.hole_number < self._hole
        first_event, first_turn = (0, 0) if is_catching_up else self._untold()
        events = zip(view.events(first_event), session.onlooker.events(first_event), strict=True)
        told_view = session.onlooker if self._from_memory else view
        turns = finished_turns(told_view, first_turn)[-_MOST_OLD_NEWS:]
        waiting_for = listed(
            session.names[each] for each in self._dealer.waiting_for if each != seat
        )
        waiting = f"Waiting for {waiting_for}." if waiting_for else ""
        return {
            # In a countdown everybody is asked at once, so each is the one to move.
            "view": {
                **turn_message(view, view.move_count()),
                "seat": seat_or_none(seat),
                "to_move": seat if legal else view.to_move(),
                "legal": [move.text for move in legal],
            },
            "catching_up": is_catching_up,
            "first_event": first_event,
            "events": [event_data(*pair, session.variant.pack) for pair in events],
            "news": [self._sentence(turn) for turn in turns],
            "turns": [_about(turn, seat) for turn in turns],
            "prompt": page_instruction(self._spoken, view, legal) if legal else waiting,
            "choices": choices(view, legal),
            "board": list(self._board(view)),
        }

    def _sentence(self, turn: PlayedTurn) -> str:
        """Most viewers saw a turn alike, so each version of it is put in words only once."""
        session = self._session
        seen = (
            *session.names,
            *((each.type, each.seat, each.cell, each.card, each.move) for each in turn.events),
        )
        if seen not in self._sentences:
            if len(self._sentences) > _MOST_SENTENCES_KEPT:
                self._sentences.clear()
            self._sentences[seen] = told(self._spoken, session.onlooker, turn, session.names).plain
        return self._sentences[seen]

    def _board(self, view: View) -> Iterator[Message]:
        glimpsed = _glimpsed(view) if self._from_memory else set()
        for seat in range(view.players):
            cards = shown_layout(view, seat, self._from_memory)
            for cell in (cell_at(place) for place in glimpsed if seat_at(place) == seat):
                cards[cell] = view.card(seat, cell)
            yield {
                "cards": view.variant.pack.spell(cards),
                "showing": self._scorer.score_cards(cards),
                "matched": [
                    cell + 1 for each in self._scorer.matches_used() for cell in each.cells
                ],
            }

    def new_result(self) -> Message | None:
        """The line that says how a hole or the game ended, the first time that it is asked for."""
        before, self._told_result = self._told_result, _stage(self._session)
        holes, is_over = self._told_result
        if self._session.is_between_holes and (holes > before[0] or is_over > before[1]):
            return {"type": "result", "text": result_in_words(self._session), "over": is_over}
        return None


def _stage(session: RecordedSession) -> tuple[int, bool]:
    return session.holes_played, session.is_over


def _about(turn: PlayedTurn, seat: int) -> Message:
    is_notable = any(
        event.type in _NOTABLE or (event.type in _TOUCHES and event.seat == seat != turn.seat)
        for event in turn.events
    )
    return {"seat": turn.seat, "stop": turn.stop, "notable": is_notable}


def _glimpsed(view: View) -> set[int]:
    """From memory, a card that a seat was shown stays in sight until the seat plays on in a turn of
    its own, or the card moves."""
    places: set[int] = set()
    on_turn, is_snapping = NOBODY, False
    for event in view.events():
        if event.type in (EventType.SNAP_OFFERED, EventType.SNAPPING_ENDED):
            is_snapping = event.type is EventType.SNAP_OFFERED
        elif event.type in _SHOWS_A_CARD and event.card != HIDDEN:
            places.add(place_of(event.seat, event.cell))
        elif event.type in _TAKES_A_CARD:
            places.discard(place_of(event.seat, event.cell))
        elif event.move:
            on_turn = on_turn if is_snapping else event.seat
            if view.seat == event.seat == on_turn and event.move.verb not in _KEEPS_LOOKING:
                places.clear()
    return places
