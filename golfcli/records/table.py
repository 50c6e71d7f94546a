"""The table of a recorded game: who has each seat, and the events that change that."""

import json
from collections.abc import Sequence
from typing import Any

from golfcli.bots.names import BOTS, DEFAULT_BOT, bot_spelling, is_bot
from golfcli.bots.seats import require_distinct, shown_names
from golfcli.engine import changes
from golfcli.engine.bits import bits_of, count_bits, has
from golfcli.engine.game import GameState
from golfcli.engine.hole import Hole
from golfcli.engine.phases import Phase
from golfcli.engine.rules import MAX_PLAYERS
from golfcli.errors import InputError
from golfcli.notation.changes import MAX_SCORE
from golfcli.notation.json_types import field
from golfcli.words import counted, listed, name_key, quoted

Change = dict[str, Any]
CHANGES = ("join", "leave", "rename", "holes", "stop", "bot", "back")


class RecordedTable:
    """A newcomer's seat takes a new `game`, so views of it must be made again after a change."""

    def __init__(self, game: GameState, players: list[str]) -> None:
        self.game = game
        self.players = list(players)
        self._stand_ins: dict[int, str] = {}
        # If the hole in hand is abandoned, the table goes back to this.
        self._last_hole = Hole(game.variant, game.scorecard.totals)

    @property
    def names(self) -> list[str]:
        return shown_names(self.players)

    @property
    def bots(self) -> dict[int, str]:
        """By seat: the players who are bots, and the bots that stand in for people."""
        for_leavers = dict.fromkeys(bits_of(self.game.scorecard.left), DEFAULT_BOT)
        own = {seat: player for seat, player in enumerate(self.players) if is_bot(player)}
        return self._stand_ins | for_leavers | own

    def deal(self, cards: list[int]) -> None:
        if self._last_hole.players != self.game.players:
            self._last_hole = Hole(self.game.variant, self.game.scorecard.totals)
        self._last_hole.copy_from(self.game.hole)
        self.game.deal(cards)

    def change(self, event: Change) -> str:
        """Make one of the `CHANGES`, and return what to say of it."""
        match event["event"]:
            case "join":
                has_total = event.get("total") is not None
                total = field(event, "total", int) if has_total else None
                said = self._join(field(event, "name", str), total)
            case "leave":
                said = self._leave(self._seat(event))
            case "rename":
                said = self._rename(self._person(event), field(event, "name", str))
            case "holes":
                said = self._set_length(field(event, "holes", int))
            case "stop":
                said = self._stop()
            case "bot":
                said = self._hand_to_bot(self._person(event), field(event, "bot", str))
            case _:
                said = self._hand_back(self._person(event))
        return said + self._abandon_if_due()

    def _seat(self, event: Change) -> int:
        seat = field(event, "seat", int)
        if seat not in range(len(self.players)):
            raise InputError(f"there is no seat {seat}")
        return seat

    def _person(self, event: Change) -> int:
        seat = self._seat(event)
        if is_bot(self.players[seat]):
            raise InputError(f"{self.names[seat]} is a bot, and {event['event']} is for people")
        return seat

    def _join(self, name: str, total: int | None) -> str:
        card = self.game.scorecard
        changes.check_join(card)
        if count_bits(card.still_in()) >= (most := card.rules.players.max):
            raise InputError(f"the table is full: these rules are for {most} players at most")
        if total is not None and abs(total) > MAX_SCORE:
            raise InputError(f"a total is {MAX_SCORE:,} at most")
        gone = [at for at in bits_of(card.left) if name_key(self.players[at]) == name_key(name)]
        if gone and total is not None:
            raise InputError(f"{self.names[gone[0]]} has a total already, and comes back with it")
        seat = gone[0] if gone else self._add_seat(name)
        card = self.game.scorecard
        is_in_hand = card.is_hole_in_hand and has(card.dealt_in, seat)
        first_hole = card.holes_played + 1 + (card.is_hole_in_hand and not is_in_hand)
        if total is not None:
            card.start_from(seat, total, first_hole)
        card.join(seat)
        self._stand_ins.pop(seat, None)
        is_owing = card.counts_points and card.holes_counted[seat] + 1 < first_hole
        owed = ", plus this hole's highest score" * is_owing
        return f"{self.names[seat]} joins at hole {first_hole}, with {card.totals[seat]}{owed}."

    def _add_seat(self, name: str) -> int:
        if len(self.players) == MAX_PLAYERS:
            raise InputError(f"a game has {MAX_PLAYERS} seats at most, with those who have left")
        require_distinct([each for each in (*self.players, name) if not is_bot(each)])
        self.players.append(name)
        smaller, self.game = self.game, GameState(self.game.variant, len(self.players))
        self.game.copy_from(smaller)
        return smaller.players

    def _leave(self, seat: int) -> str:
        card, name = self.game.scorecard, self.names[seat]
        changes.check_leave(card, seat, name)
        card.leave(seat)
        if card.is_hole_in_hand and has(card.dealt_in, seat) and not is_bot(self.players[seat]):
            return f"{name} left the game, and {DEFAULT_BOT} finishes the hole."
        return f"{name} left the game."

    def _rename(self, seat: int, name: str) -> str:
        # In a record, such a name would be a bot's, or a program to run.
        if is_bot(bot_spelling(name)):
            raise InputError(f"{quoted(name)} is a bot's name. Choose another.")
        old, renamed = self.names[seat], [*self.players[:seat], name, *self.players[seat + 1 :]]
        require_distinct([each for each in renamed if not is_bot(each)])
        self.players = renamed
        return f"The name {old} is now {self.names[seat]}."

    def _set_length(self, holes: int) -> str:
        changes.check_length(self.game.scorecard, holes)
        self.game.scorecard.set_length(holes)
        return f"The game is now {counted(holes, 'hole')} long."

    def _stop(self) -> str:
        card = self.game.scorecard
        changes.check_stop(card)
        if card.over:
            raise InputError("the game is over already")
        card.stop()
        return f"The game ends after {counted(card.holes_played, 'hole')}."

    def _abandon_if_due(self) -> str:
        game = self.game
        if game.hole.phase is Phase.OVER or game.scorecard.is_hole_in_hand:
            return ""
        game.hole.copy_from(self._last_hole)
        game.hole_number -= 1
        game.settle_if_over()
        return f" Hole {game.hole_number + 1} does not count."

    def _hand_to_bot(self, seat: int, bot: str) -> str:
        if bot not in BOTS:
            raise InputError(f"{quoted(bot)} cannot stand in. The bots are {listed(BOTS)}.")
        self._require_here(seat)
        self._stand_ins[seat] = bot
        return f"{bot} plays for {self.names[seat]}."

    def _hand_back(self, seat: int) -> str:
        self._require_here(seat)
        if not self._stand_ins.pop(seat, None):
            raise InputError(f"no bot is playing for {self.names[seat]}")
        return f"{self.names[seat]} has the seat back."

    def _require_here(self, seat: int) -> None:
        if has(self.game.scorecard.left, seat):
            raise InputError(f"{self.names[seat]} has left. join brings them back.")


def with_changes(hole: list[str], as_read: Sequence[str]) -> list[str]:
    """A hole's lines, written anew from its events, with the changes that were read among them."""
    changed = [line for line in as_read if json.loads(line)["event"] in CHANGES]
    if not changed:
        return hole
    # A newcomer had no seat yet when the cards were dealt.
    deal, seats = json.loads(hole[0]), len(json.loads(as_read[0])["layouts"])
    return [json.dumps(deal | {"layouts": deal["layouts"][:seats]}), *changed, *hole[1:]]
