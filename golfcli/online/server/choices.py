"""The legal moves as things to tap, so that the page need know no rules."""

from collections.abc import Sequence
from typing import assert_never

from golfcli.engine.moves import SPELLINGS, Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.places import place_of
from golfcli.engine.steps import Step
from golfcli.engine.view import View
from golfcli.notation.cards import spoken
from golfcli.notation.places import spelled
from golfcli.notation.powers import steps_in_words
from golfcli.online.messages import Message
from golfcli.table.guidance import flip_closes, penalty_note, power_in_hand, setup_order
from golfcli.words import listed

_PILES = {Verb.DRAW: "stock", Verb.TAKE: "discard", Verb.DISCARD: "discard"}
_LABELS = {Verb.SWAP_UP: "Swap face up", Verb.WITH: "Mark a match"}


def choice(move: Move, seat: int) -> Message:
    has_cell = "N" in SPELLINGS[move.verb]
    return {
        "move": move.text,
        "label": _LABELS.get(move.verb, move.verb.name.capitalize()),
        "at": spelled(place_of(move.owner(seat), move.cell)) if has_cell else _PILES.get(move.verb),
    }


def prompt(view: View, legal: Sequence[Move]) -> str:
    """What the seat is asked to do, for somebody who has never played."""
    phase, verbs = view.phase(), {move.verb for move in legal}
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            return f"{setup_order(view)}."
        case Phase.TURN_START:
            others = {
                Verb.TAKE: f"take the {_spoken(view, view.top_discard())}",
                Verb.FLIP: "flip one of your cards",
                Verb.KNOCK: "knock",
            }
            open_now = [text for verb, text in others.items() if verb in verbs]
            return f"Your turn. {listed(['Draw a card', *open_now], 'or')}."
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN:
            return _holding(view, verbs)
        case Phase.AFTER_DISCARD:
            closes = ", which closes the hole" * flip_closes(view)
            return f"Flip one of your cards{closes}{', or pass' * (Verb.PASS in verbs)}."
        case Phase.POWER:
            step = view.power_step()
            first = ": pick the first card" * (step in (Step.TRADE, Step.TRADE_ANY))
            return f"You may {steps_in_words([step])}{first}."
        case Phase.TRADING:
            return "Now pick the card to trade it for."
        case Phase.SNAP:
            top = _spoken(view, view.top_discard())
            return f"Snap a match for the {top}, or pass.{penalty_note(view)}"
        case Phase.GIVING:
            return "A hit! Give one of your cards in its place."
        case Phase.AFTER_TURN:
            return "Knock to close the hole, or pass to play on."
        case Phase.OVER:
            return ""
        case _:
            assert_never(phase)


def _holding(view: View, verbs: set[Verb]) -> str:
    if Verb.SWAP not in verbs:
        options = []
    elif view.marked():
        options = ["swap it for the last of your matching cards"]
    else:
        options = ["swap it for one of your cards"]
    if Verb.DISCARD in verbs:
        power = power_in_hand(view)
        options.append("discard it" + (f" to {steps_in_words(power.steps)}" if power else ""))
    return f"You hold the {_spoken(view, view.holding())}. {', or '.join(options).capitalize()}."


def _spoken(view: View, card: int) -> str:
    return spoken(view.variant.pack.names[card])
