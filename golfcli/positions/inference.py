"""What a message leaves unsaid, worked out from its cards and the rules.

A typed position says only what a player can see on the table. A message from golf says it all, and
nothing here changes one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import has, mask_of
from golfcli.engine.cards import GAP_NAME, HIDDEN_NAME, Pack
from golfcli.engine.phases import Phase, is_setup, is_snapping
from golfcli.engine.procedure import Procedure
from golfcli.engine.rules import Rules
from golfcli.engine.scorecard import Ending
from golfcli.engine.snapshot import ScorecardSnapshot
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.cards import split_name, spoken
from golfcli.notation.fitting import Fitter
from golfcli.notation.stack import cards_from_deck
from golfcli.positions.turn_reader import CellFacts, ParsedTurn


def likely_phases(message: ParsedTurn) -> list[Phase]:
    """The phases to try, the likeliest first. The rules, and `legal`, decide among them."""
    if message.phase:
        return [message.phase]
    if message.holding:
        return [Phase.HOLDING_DRAWN, Phase.HOLDING_TAKEN]
    in_turn = (
        [Phase.AFTER_DISCARD, Phase.AFTER_TURN, Phase.POWER, Phase.SNAP] if message.legal else []
    )
    return [Phase.SETUP_FLIP, Phase.SETUP_PEEK, Phase.TURN_START, *in_turn]


def scorecard(message: ParsedTurn, rules: Rules, is_between_holes: bool) -> ScorecardSnapshot:
    """A seat that is absent for no stated reason is out if the rules allow, or else has left."""
    seats, played = range(message.players), message.hole - (not is_between_holes)
    out_after, left = [hole or 0 for hole in message.out_after or []], message.left
    absent = [seat for seat in seats if not has(message.dealt_in | left | message.tied, seat)]
    if not out_after:
        is_out = rules.game.at_limit == "out" and not message.is_whole
        out_after = [max(1, played) * (is_out and seat in absent) for seat in seats]
        left |= 0 if is_out or message.is_whole else mask_of(absent)
    return ScorecardSnapshot(
        totals=message.totals,
        reset_by=[0] * message.players,
        resets_used=message.resets,
        holes_counted=[played] * message.players,
        out_after=out_after,
        holes=message.past_scores,
        holes_played=played,
        planned_holes=message.last_hole or rules.game.holes_for(message.players) or 0,
        left=left,
        has_played=mask_of(seats) if message.past_scores else message.dealt_in,
        next_dealer=message.dealer + is_between_holes,
        last_closer=message.closer if is_between_holes else message.last_closer,
        is_hole_in_hand=not is_between_holes,
        has_reached_limit=False,
        is_stopped=False,
        has_begun_play_off=message.tied != 0,
        tied=message.tied,
        contenders=message.contenders or message.dealt_in & message.tied,
        dealt_in=message.dealt_in,
        ending=Ending.HOLES if message.tied else Ending.NOT_YET,
    )


def who_has_seen(
    message: ParsedTurn, procedure: Procedure, seat: int, has_opened: bool
) -> list[int]:
    """For each of a seat's cells, a mask of the players who have seen its card."""
    everyone, owner = (1 << message.players) - 1, 1 << seat
    # After a trade, a cell that its owner peeked at can hold a card that they never saw.
    assumes_peeks = seat != message.seat and not (message.is_whole and procedure.has_actions)
    masks = []
    for number, cell in enumerate(message.layouts[seat]):
        peeker = owner if assumes_peeks and has(procedure.dealt_peeks, number) else 0
        if not cell.face_down:
            masks.append(everyone)
        elif cell.name == HIDDEN_NAME:
            masks.append(cell.seen_by | peeker)
        elif seat == message.seat or procedure.has_actions:
            masks.append(cell.seen_by or 1 << message.seat | peeker)
        else:
            # Another player's can be known only from the pile, where all saw it.
            masks.append(cell.seen_by or everyone)
    if assumes_peeks and procedure.chosen_peeks and has_opened:
        # Which cards another player chose to peek at is not said, so take the first ones.
        unseen = [number for number, mask in enumerate(masks) if not mask & owner]
        missing = procedure.setup_flips + procedure.chosen_peeks - (len(masks) - len(unseen))
        for number in [each for each in unseen if has(procedure.peek_cells, each)][
            : max(0, missing)
        ]:
            masks[number] |= owner
    return masks


def opened(message: ParsedTurn, procedure: Procedure, phase: Phase) -> int:
    """The cells of the setup in hand: as given, or all that the mover has seen by choice."""
    if message.opened is not None or not is_setup(phase):
        return message.opened or 0
    seen = who_has_seen(message, procedure, message.to_move, has_opened=False)
    return mask_of(
        number
        for number, cell in enumerate(message.layouts[message.to_move])
        if not cell.face_down or (procedure.chosen_peeks and has(seen[number], message.to_move))
    )


def answered(message: ParsedTurn, phase: Phase) -> int:
    """Who has passed or missed: as given, or those who come before the player to move."""
    if message.answered is not None or not is_snapping(phase):
        return message.answered or 0
    before = range((message.to_move - message.on_turn) % message.players)
    return message.dealt_in & mask_of((message.on_turn + step) % message.players for step in before)


def turns_taken(message: ParsedTurn, procedure: Procedure, phase: Phase) -> list[int]:
    """Each seat's turns: as given, or the fewest that the layouts, the pile and a knock need."""
    if message.turns is not None:
        return [each * has(message.dealt_in, seat) for seat, each in enumerate(message.turns)]
    needed = [
        _turns_needed(each, procedure) if _shows_its_age(each, message, procedure) else 0
        for each in message.layouts
    ]
    if message.closer != NOBODY:
        needed[message.closer] = max(1, needed[message.closer])
    if phase is Phase.AFTER_TURN:
        needed[message.to_move] -= 1
    rounds = (len(message.discards) - 1) // message.dealt_in.bit_count()
    if procedure.has_knock and not is_setup(phase):
        rounds = max(rounds, procedure.knock_from_turn - 1)
    # Those before the mover may be a turn ahead.
    least = max(0, min(rounds, procedure.turn_limit - 1), needed[message.to_move], max(needed) - 1)
    return [max(least, each) * has(message.dealt_in, seat) for seat, each in enumerate(needed)]


def _shows_its_age(layout: list[CellFacts], message: ParsedTurn, procedure: Procedure) -> bool:
    """Whether each known card in the layout took one of its owner's turns, so that they count
    turns."""
    is_face_up = not any(cell.face_down for cell in layout)
    is_revealed = procedure.reveals_on_closing or (procedure.reveals_in_turn and is_face_up)
    return not (procedure.has_actions or (message.closer != NOBODY and is_revealed))


def _turns_needed(layout: list[CellFacts], procedure: Procedure) -> int:
    face_up = sum(not cell.face_down for cell in layout)
    known = sum(cell.name != HIDDEN_NAME or cell.seen_by != 0 for cell in layout)
    return max(
        face_up - procedure.setup_flips,
        known - procedure.setup_flips - procedure.setup_peeks,
        sum(cell.swapped_in for cell in layout),
    )


class NamedCards:
    """`by_name` has a card for each time that a name is given. A rank alone gets a free suit."""

    def __init__(self, message: ParsedTurn, variant: Variant, players: Sequence[str]) -> None:
        dealt_in = message.dealt_in.bit_count()
        pack, deck = variant.pack, Counter(variant.deck_for(dealt_in))
        names = list(_names_in(message, Fitter(variant, in_play=True), players))
        cards = cards_from_deck(names, variant, dealt_in)
        if surplus := Counter(cards) - deck:
            raise InputError(_too_many(min(surplus), names, deck, pack, dealt_in))
        self.never_seen = sorted((deck - Counter(cards)).elements())
        self.by_name: dict[str, list[int]] = {}
        self.shown_as = list(pack.names)
        for name, card in zip(names, cards, strict=True):
            self.by_name.setdefault(name, []).append(card)
            self.shown_as[card] = min(self.shown_as[card], name, key=len)


def _too_many(card: int, names: list[str], deck: Counter[int], pack: Pack, players: int) -> str:
    """It blames the card if that was given too often with its suit, and else its rank."""
    face = pack.faces[card]
    name = face.name if names.count(face.name) > deck[card] else face.rank
    given = sum(name in (each, split_name(each)[0]) for each in names)
    held = sum(deck[each] for each in pack.called(name))
    return (
        f"the {spoken(name)} appears {given} times, but the deck for {players} players has {held}"
    )


def _names_in(message: ParsedTurn, fitter: Fitter, players: Sequence[str]) -> Iterator[str]:
    places = [
        *(
            (who, [cell.name for cell in each])
            for who, each in zip(players, message.layouts, strict=True)
        ),
        ("the discards", message.discards),
        ("the card in hand", [message.holding] if message.holding else []),
        *(("'reshuffles'", each) for each in message.reshuffles),
    ]
    for index, (place, names) in enumerate(places):
        for name in names:
            try:
                fitter.require_card(name)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if name not in (HIDDEN_NAME, GAP_NAME):
                yield name
            elif index >= len(players):
                raise InputError(f"{place}: only a layout can have '{name}'")
