"""Answering a chance to snap for the people at this keyboard."""

import re
from collections.abc import Sequence

from golfcli.engine.moves import PASS, Verb
from golfcli.errors import IllegalMoveError, InputError
from golfcli.table import typed_moves
from golfcli.table.client import Client
from golfcli.words import listed


def answer_as(client: Client, seat: int, text: str) -> None:
    """Act on what follows a person's name: a snap, a pass, or nothing, which shows their cards."""
    session, text = client.session, text.strip(" \t:,")
    if not text:
        if client.options.from_memory:
            raise InputError("this game is played from memory, so the cards stay hidden")
        client.front.show_privately(client, seat, client.known_places(seat))
        return
    asked, position = client.snappers(), session.position
    if seat not in asked:
        others = listed([session.names[each] for each in asked], "or")
        raise IllegalMoveError(f"{session.names[seat]} cannot snap now: only {others} can")
    move = PASS
    if not "pass".startswith(text.lower()):
        cards = re.sub(r"(?i)^snaps?\b", "", text)
        move = typed_moves.one_move(Verb.SNAP, session.views[seat], session.names, cards)
    # This goes first, so that a slip is refused before anybody's chance is passed.
    session.submit(seat, move)
    if session.position == position:
        pass_for(client, asked[: asked.index(seat)])


def pass_for(client: Client, seats: Sequence[int], by_bot: bool = False) -> None:
    """The last seat goes first, so that the game moves on only once all have answered."""
    position = client.session.position
    for seat in reversed(seats):
        if client.session.position == position:
            client.session.submit(seat, PASS, by_bot=by_bot)
