"""What a client may ask of the room, and the check of each request."""

from collections.abc import Callable

from golfcli.engine.moves import MOVE_BY_TEXT, Move, Verb
from golfcli.errors import InputError, TooLateError
from golfcli.notation.json_types import field
from golfcli.online.messages import ClientRole, Message
from golfcli.online.server import limits
from golfcli.online.server.connection import Connection
from golfcli.online.server.dealer import Dealer
from golfcli.online.server.room import Room
from golfcli.table.parsing import NO_HINTS
from golfcli.words import listed, printable, quoted

_MOST_MOVES_IN_A_HINT = 5
_SLOWEST_REACTION = 10**12


def answer(room: Room, client: Connection, request: Message) -> bool:
    """Act on a request, and reply after all that it causes.

    True if it was a part of playing, and so does not count against the client's allowance.
    """
    reply: Message = {"type": "done"}
    is_play = False
    try:
        reply["id"] = field(request, "id", int, 0)
        kind = field(request, "type", str)
        if kind not in _REQUESTS:
            raise InputError(f"there is no request {quoted(kind)}")
        is_play = bool(_REQUESTS[kind](room, client, request))
    except InputError as error:
        reply |= {"type": "refused", "reason": str(error), "late": isinstance(error, TooLateError)}
        # A slow bot can be late once for each move that is made.
        if reply["late"] and room.dealer and client.late_at != room.dealer.position:
            client.late_at, is_play = room.dealer.position, True
    client.send(reply)
    return is_play


def _seats(room: Room, client: Connection) -> list[int]:
    if not client.seats:
        raise InputError("only a player can do that")
    return [room.table.seats.index(seat) for seat in client.seats]


def _own_seat(room: Room, client: Connection, request: Message) -> int:
    seats = _seats(room, client)
    seat = field(request, "seat", int, seats[0])
    if seat not in seats:
        raise InputError("that is not your seat")
    return seat


def _dealer(room: Room, request: Message, is_undo: bool = False) -> Dealer:
    """A request names the position that it is about, so that sending it twice does nothing."""
    if room.dealer is None:
        raise InputError("the game has not begun")
    positions = room.dealer.undo_positions if is_undo else [room.dealer.position]
    if field(request, "at", str) not in positions:
        raise TooLateError("that came too late: the game has moved on")
    return room.dealer


def _ping(room: Room, client: Connection, request: Message) -> None:
    """A page cannot send a web socket's own ping."""


def _sit(room: Room, client: Connection, request: Message) -> None:
    if client.role is ClientRole.WATCHER:
        raise InputError("this is the link to watch. Ask the host for the link to play.")
    if client.role is ClientRole.NEWCOMER:
        room.sit(client, field(request, "name", str, ""))


def _known_move(text: object) -> Move:
    if not isinstance(text, str) or text not in MOVE_BY_TEXT:
        raise InputError(f"{quoted(str(text))} is not a move")
    return MOVE_BY_TEXT[text]


def _first_moves(request: Message) -> list[Move]:
    """Only those that show no card, or else the refusal of a later one could betray it."""
    moves = list(map(_known_move, field(request, "first", list, [])))
    if any(move.verb not in (Verb.WITH, Verb.PICK) for move in moves):
        raise InputError("'first' takes only the moves with and pick")
    return moves


def _move(room: Room, client: Connection, request: Message) -> bool:
    seat = _own_seat(room, client, request)
    moves = [*_first_moves(request), _known_move(field(request, "move", str))]
    dealer, by_bot = _dealer(room, request), field(request, "auto", bool, False)
    milliseconds = field(request, "reaction", int, _SLOWEST_REACTION)
    if not 0 <= milliseconds <= _SLOWEST_REACTION:
        raise InputError(f"'reaction' must be from 0 to {_SLOWEST_REACTION:,} milliseconds")
    if not dealer.answer(seat, moves, by_bot, milliseconds / 1000):
        room.publisher.publish(only=client)
    return True


def _ready(room: Room, client: Connection, request: Message) -> bool:
    seats, dealer = _seats(room, client), _dealer(room, request)
    session = dealer.session
    if not session.is_between_holes:
        raise InputError("the hole is not over")
    if session.is_over and not room.table.has_keyboard_seat:
        raise InputError("this table closes after one game")
    if session.is_over and {*seats} <= {*session.standings.left}:
        raise InputError("you have left the game, so a rematch is without you")
    if dealer.ready.issuperset(seats):
        return False
    dealer.ready.update(seats)
    if session.is_over:
        room.audience.notify(f"{session.names[seats[0]]} wants a rematch.", is_routine=True)
    dealer.go_on()
    return True


def _undo(room: Room, client: Connection, request: Message) -> None:
    seats, dealer = _seats(room, client), _dealer(room, request, is_undo=True)
    session, votes = dealer.session, dealer.undo_votes
    name = session.names[seats[0]]
    if dealer.people.isdisjoint(seats):
        raise InputError(
            "you have left the game"
            if seats[0] in session.standings.left
            else "a bot is playing your seat. Take it back first."
        )
    if field(request, "agree", bool, True):
        dealer.undo_to = dealer.undo_in_words()
        votes.update(seats)
        if missing := [session.names[each] for each in sorted(dealer.voters - votes)]:
            asking = f"{name} wants an undo, {dealer.undo_to}. {listed(missing)} must agree."
            room.audience.notify(asking, is_routine=True)
        else:
            dealer.undo()
            room.audience.notify(f"The undo is agreed. Play goes back {dealer.undo_to}.")
            room.match_seats()
    elif votes:
        votes.clear()
        room.audience.notify(f"{name} says no to the undo.")
    else:
        raise InputError("nobody has asked for an undo")
    dealer.go_on()


def _undo_preview(room: Room, client: Connection, request: Message) -> None:
    _seats(room, client)
    dealer = _dealer(room, request, is_undo=True)
    client.send({"type": "undo-preview", "at": dealer.position, "text": dealer.undo_in_words()})


def _back(room: Room, client: Connection, request: Message) -> None:
    room.change({"event": "back", "seat": _own_seat(room, client, request), "auto": True})


def _chat(room: Room, client: Connection, request: Message) -> None:
    seat, text = _own_seat(room, client, request), field(request, "text", str).strip()
    if not 0 < len(text) <= limits.CHAT_LENGTH:
        raise InputError(f"a line of chat has 1 to {limits.CHAT_LENGTH} characters")
    name = room.name_of(room.table.seats[seat])
    line: Message = {"type": "chat", "name": name, "text": printable(text)}
    if key := field(request, "key", int, 0):
        line["key"] = key
    if not (key and any(line.items() <= said.items() for said in room.audience.talk.chat)):
        room.audience.tell_all(line)


def _hint(room: Room, client: Connection, request: Message) -> None:
    seat, dealer = _own_seat(room, client, request), _dealer(room, request)
    if not room.table.settings.hints:
        raise InputError(NO_HINTS)
    if seat not in dealer.choices:
        raise InputError("you are not being asked for a move")
    position = dealer.position
    thinking = room.bots.hint(dealer.session, seat, _first_moves(request))

    async def send() -> None:
        options, is_rough = await thinking
        moves = [
            {
                "move": each.move.text,
                "loss": round(each.loss, 2),
                "equal": each.is_equal,
                "why": each.reason,
            }
            for each in options[:_MOST_MOVES_IN_A_HINT]
        ]
        client.send({"type": "hint", "at": position, "moves": moves, "rough": is_rough})

    room.spawn(send())


_REQUESTS: dict[str, Callable[[Room, Connection, Message], bool | None]] = {
    "ping": _ping,
    "sit": _sit,
    "move": _move,
    "ready": _ready,
    "undo": _undo,
    "undo-preview": _undo_preview,
    "back": _back,
    "chat": _chat,
    "hint": _hint,
}
