"""What each viewer is sent. All that depends on a card comes from that viewer's own view."""

from collections.abc import Iterator
from io import StringIO

from golfcli.display import scores
from golfcli.display.screen import Screen
from golfcli.engine.aliases import ONLOOKER
from golfcli.engine.cards import HIDDEN
from golfcli.engine.events import EventType
from golfcli.engine.moves import SPELLINGS, Move, Verb
from golfcli.engine.places import cell_at, place_of, seat_at
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.notation.places import spelled
from golfcli.notation.protocol import card_values, seat_or_none, turn_message
from golfcli.notation.rules import rules_data
from golfcli.online.messages import TABLE_PROTOCOL, Message, SeatStatus, event_data
from golfcli.online.server import limits
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.saved_table import SavedTable
from golfcli.rulefile.prose import Block, Example, chapters
from golfcli.rulefile.reminders import reminders
from golfcli.table.board import hole_title, shown_layout
from golfcli.table.hole_result import game_result, hole_ending
from golfcli.table.journal import PlayedTurn, finished_turns
from golfcli.table.narration import told
from golfcli.table.prompts import last_turn_warning, page_instruction
from golfcli.words import listed

_PILES = {Verb.DRAW: "stock", Verb.TAKE: "discard", Verb.DISCARD: "discard"}
_LABELS = {Verb.SWAP_UP: "Swap face up", Verb.WITH: "Mark a match"}
_STANDINGS_KEYS = ("places", "hole_winners", "out", "left", "winners")
_MOST_OLD_NEWS = 20
_MOST_SENTENCES_KEPT = 500
_SHOWS_A_CARD = (EventType.PEEKED, EventType.LOOKED)
# From memory, the cards that a seat was shown stay in sight through these moves of its own.
_KEEPS_LOOKING = (Verb.PEEK, Verb.LOOK, Verb.FLIP, Verb.PICK)


def welcome(table: SavedTable, variant: Variant) -> Message:
    """The first message to every client: the rules, as data and in words."""
    rules = variant.rules
    return {
        "type": "welcome",
        "protocol": TABLE_PROTOCOL,
        "rules": rules_data(rules),
        "values": card_values(variant),
        "reminders": list(reminders(rules)),
        "handbook": [
            {"title": chapter.title, "blocks": list(map(_block, chapter.blocks))}
            for chapter in chapters(rules)
        ],
        "hints": table.settings.hints,
        "memory": table.settings.memory,
        "rematch": table.has_keyboard_seat,
        "limits": {"name": limits.NAME_LENGTH, "chat": limits.CHAT_LENGTH},
    }


def _block(block: Block) -> Message:
    if isinstance(block, str):
        return {"text": block}
    if isinstance(block, Example):
        return {"example": block.rows, "text": block.sum}
    return {"values": block.rows}


class TableMessages:
    """Each `table` message has the whole position, and the events since `mark_told`."""

    def __init__(self, dealer: Dealer, game: int, from_memory: bool) -> None:
        self._dealer = dealer
        self._session = dealer.session
        self._game = game
        self._from_memory = from_memory
        self._scorer = Scorer(self._session.variant)
        self._spoken = Screen(StringIO(), sentences=True)
        self._written = Screen(StringIO())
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
            "game": self._game,
            "undos": session.undos,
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
                **{key: getattr(standings, key) for key in _STANDINGS_KEYS},
            },
            "over": session.is_over,
            "result": self._result() if session.is_between_holes else None,
        }

    def own_part(self, seat: int, is_catching_up: bool) -> Message:
        """`seat` may be ONLOOKER. One that is catching up gets all of this hole's events."""
        session, legal = self._session, self._dealer.choices.get(seat, [])
        view = session.onlooker if seat == ONLOOKER else session.views[seat]
        is_catching_up |= self._undos != session.undos or session.hole_number < self._hole
        first_event, first_turn = (0, 0) if is_catching_up else self._untold()
        events = zip(view.events(first_event), session.onlooker.events(first_event), strict=True)
        turns = finished_turns(session.onlooker if self._from_memory else view, first_turn)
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
            "news": [self._sentence(turn) for turn in turns[-_MOST_OLD_NEWS:]],
            "prompt": page_instruction(self._spoken, view, legal) if legal else waiting,
            "choices": [_choice(move, seat) for move in legal],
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
        glimpsed = _glimpsed(view) if self._from_memory else []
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

    def _result(self) -> Message:
        session, screen = self._session, self._written
        view, explained = session.onlooker, session.result.explanations
        ending = session.is_over and game_result(screen, view, session.standings, session.undos)
        return {
            "ending": " ".join(
                each.plain for each in hole_ending(screen, session.onlooker, session.result)
            ),
            "sums": [
                scores.summed(screen, explained[seat])[0].plain if seat in explained else None
                for seat in range(len(session.names))
            ],
            "verdict": ending[0].plain if ending else None,
        }


def _glimpsed(view: View) -> list[int]:
    places: list[int] = []
    for event in view.events():
        if event.type in _SHOWS_A_CARD and event.card != HIDDEN:
            places.append(place_of(event.seat, event.cell))
        elif event.move and event.seat == view.seat and event.move.verb not in _KEEPS_LOOKING:
            places.clear()
    return places


def _choice(move: Move, seat: int) -> Message:
    """A legal move as a thing to tap, so that the page need know no rules."""
    has_cell = "N" in SPELLINGS[move.verb]
    return {
        "move": move.text,
        "label": _LABELS.get(move.verb, move.verb.name.capitalize()),
        "at": spelled(place_of(move.owner(seat), move.cell)) if has_cell else _PILES.get(move.verb),
    }
