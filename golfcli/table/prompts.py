"""Telling a player what can be done now, on the page and at the prompt."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple, assert_never

from rich.text import Text

from golfcli.display.screen import Screen
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.moves import SPELLINGS, Move, Verb, move_of
from golfcli.engine.phases import Phase, is_snapping
from golfcli.engine.steps import Step
from golfcli.engine.view import View
from golfcli.notation.places import as_typed
from golfcli.notation.powers import steps_in_words
from golfcli.table.closing_moves import marks_to_close
from golfcli.table.session import Session
from golfcli.table.typed_moves import typed_lines
from golfcli.words import counted, listed, printable

_A_NUMBER = "its number"


class _Action(NamedTuple):
    """Something to do, and what to type for it. `{card}` is the card in hand, or the discard."""

    words: str
    keys: str


class _Instruction(NamedTuple):
    lead: str
    actions: list[_Action]
    note: str = ""


def page_instruction(screen: Screen, view: View, legal: Sequence[Move]) -> str:
    lead, actions, note = _question(view, {move.verb for move in legal})
    if view.phase() is Phase.TURN_START:
        lead = "Your turn."
    if Verb.PICK in {move.verb for move in legal}:
        note = "Pick the first card."
    if view.is_race():
        note = f"The quickest wins. {note}"
    return _in_words(screen, view, lead, [each.words for each in actions], note).plain


def typed_instruction(screen: Screen, view: View, names: Sequence[str], has_keyboard: bool) -> Text:
    verbs, phase = {move.verb for move in view.legal_moves()}, view.phase()
    lead, actions, note = _question(view, verbs)
    if Verb.WITH in verbs:
        note += " Several numbers swap it for cards that match."
    if {Verb.SWAP, Verb.SWAP_UP} <= verbs:
        note += " Add 'up' to leave it face up."
    if phase in (Phase.POWER, Phase.TRADING) and Verb.DRAW not in verbs:
        example = next(line for line in typed_lines(view, names) if line != "pass")
        actions[0] = actions[0]._replace(keys=f"as in '{example}'")
    if phase is Phase.SNAP:
        others = [move for move in view.legal_moves() if move.owner(view.seat) != view.seat]
        example = f", or as in '{as_typed(others[0], view.seat, names)}'" if others else ""
        actions = _keyed(actions, _A_NUMBER + example, "Enter" if has_keyboard else "p")
    return _with_keys(screen, view, _Instruction(lead, actions, note))


def shared_snap(screen: Screen, session: Session, from_memory: bool) -> Text:
    """One question for all the people at a keyboard."""
    view = session.onlooker
    name, other = session.names[view.to_move()], session.names[view.left_of(view.to_move())]
    examples = f"'{name} 2'" + f" or '{name} snap {other} 3'" * view.procedure.snaps_others
    lead, actions, note = _question(view, ())
    note += " A name alone shows that player's cards." * (not from_memory)
    actions = _keyed(actions, f"as in {examples}", "Enter for all")
    return _with_keys(screen, view, _Instruction(lead, actions, note))


def _keyed(actions: list[_Action], *keys: str) -> list[_Action]:
    return [_Action(action.words, key) for action, key in zip(actions, keys, strict=True)]


def _with_keys(screen: Screen, view: View, question: _Instruction) -> Text:
    phrases = [
        f"{words} ({'type ' * (at == 0 and not keys.startswith('as in'))}{keys})"
        for at, (words, keys) in enumerate(question.actions)
    ]
    return _in_words(screen, view, question.lead, phrases, question.note)


def _in_words(screen: Screen, view: View, lead: str, phrases: list[str], note: str) -> Text:
    choice = ", or ".join(phrases) if len(phrases) == 2 else listed(phrases, "or")
    sentences = filter(None, [lead, f"{choice[:1].upper()}{choice[1:]}.", note.strip()])
    before, has_card, after = " ".join(sentences).partition("{card}")
    card = view.variant.pack.names[view.holding() or view.top_discard()] if has_card else None
    return Text.assemble(before, screen.card(card) if card else "", after)


def _question(view: View, verbs: Collection[Verb]) -> _Instruction:
    def offered(actions: dict[Verb, tuple[str, str]]) -> list[_Action]:
        return [_Action(*action) for verb, action in actions.items() if verb in verbs]

    phase, passing = view.phase(), _Action("pass", "p")
    match phase:
        case Phase.SETUP_FLIP | Phase.SETUP_PEEK:
            return _Instruction("", [_setup(view)])
        case Phase.TURN_START:
            starts = {
                Verb.DRAW: ("draw a card", "d"),
                Verb.TAKE: ("take {card}", "t"),
                Verb.FLIP: ("flip one of your cards", _A_NUMBER),
                Verb.KNOCK: ("knock", "k"),
                Verb.PASS: passing,
            }
            return _Instruction("", offered(starts))
        case Phase.HOLDING_DRAWN | Phase.HOLDING_TAKEN:
            which = "the last of your matching cards" if view.marked() else "one of your cards"
            power = view.power_in_hand()
            use = f" to {steps_in_words(power.steps)}" if power else ""
            uses = {Verb.SWAP: (f"swap it for {which}", _A_NUMBER)}
            if Verb.SWAP not in verbs:
                uses = {Verb.SWAP_UP: (f"swap it face up for {which}", _A_NUMBER)}
            return _Instruction(
                "You hold {card}.", offered(uses | {Verb.DISCARD: (f"discard it{use}", "d")})
            )
        case Phase.AFTER_DISCARD:
            flip = {Verb.FLIP: ("flip one of your cards", _A_NUMBER), Verb.PASS: passing}
            return _Instruction("", offered(flip), "A flip closes the hole." * _flip_closes(view))
        case Phase.POWER:
            power, step = view.power(), view.power_step()
            assert power is not None
            action = _Action(steps_in_words([step]), "d" * (step is Step.DRAW))
            return _Instruction(f"Power: {printable(power.name)}.", [action, passing])
        case Phase.TRADING:
            return _Instruction("", [_Action("pick the card to trade it for", "")])
        case Phase.SNAP:
            penalty = view.snap_penalty(view.seat if view.seat in view.seats() else view.to_move())
            cost = f"A miss costs {counted(penalty, 'card')}." * bool(penalty)
            which = "another" if view.has_hit() else "a"
            return _Instruction(
                "", [_Action(f"snap {which} match for {{card}}", ""), passing], cost
            )
        case Phase.GIVING:
            gifts = {
                Verb.GIVE: ("give one of your cards in its place", _A_NUMBER),
                Verb.PASS: ("leave the gap", "p"),
            }
            return _Instruction("A hit!", offered(gifts))
        case Phase.AFTER_TURN:
            return _Instruction(
                "", [_Action("knock to close the hole", "k"), _Action("play on", "p")]
            )
        case Phase.OVER:
            raise AssertionError("nobody is asked after the hole")
        case _:
            assert_never(phase)


def _flip_closes(view: View) -> bool:
    flips = (move_of(Verb.FLIP, cell) for cell in bits_of(view.allowed(Verb.FLIP)))
    return all(marks_to_close(view, flip) == 0 for flip in flips)


def _setup(view: View) -> _Action:
    procedure, left = view.procedure, view.setup_moves_left()
    is_flip = view.phase() is Phase.SETUP_FLIP
    among = procedure.flip_cells if is_flip else procedure.peek_cells
    where, runs_down = "", False
    if view.variant.all_cells & ~among:
        where = f" among cards {listed([cell + 1 for cell in bits_of(among)])}"
    elif is_flip and procedure.flips_apart:
        where = " in different columns"
    elif is_flip and procedure.flips_in_one_column:
        where, runs_down = " in one column", left == procedure.setup_flips
    elif is_flip and procedure.flips_one_per_row:
        where, runs_down = " in different rows", True
    cells = bits_of(view.allowed(Verb.FLIP if is_flip else Verb.PEEK))
    example = [cell + 1 for cell in cells[:: view.variant.columns if runs_down else 1][:left]]
    return _Action(
        f"{'flip' if is_flip else 'peek at'} {counted(left, 'card')}{where}",
        f"{_A_NUMBER if left == 1 else 'their numbers'}, such as {' '.join(map(str, example))}",
    )


def legal_commands(view: View) -> list[str]:
    """How each legal verb is typed, as in `look NAME N`."""
    usages = []
    for verb, moves in groupby(view.legal_moves(), lambda move: move.verb):
        are_own = {move.owner(view.seat) == view.seat for move in moves}
        name = "" if all(are_own) else "[NAME] " if any(are_own) else "NAME "
        usage = "trade S:N NAME N" if verb is Verb.PICK else SPELLINGS[verb]
        usages.append(usage.replace("S:", name))
    return usages


def after_a_hole(session: Session, is_practice: bool = False) -> str:
    if is_practice:
        return "Enter for the review"
    if session.is_ready:
        return session.waiting_status().removesuffix(".")
    if not session.is_over:
        return "Enter for the next hole" + ", or review" * (not session.is_guest)
    offers = ["review"] * (not session.is_guest) + ["rematch"] * bool(session.people)
    return f"Type {listed(offers, 'or')}, or Enter to leave" if offers else "Enter to leave"


def aim(view: View) -> Text | None:
    """The game in a line, until a player's first move."""
    has_moved = any(event.move and event.seat == view.seat for event in view.events())
    if view.hole_number() > 1 or has_moved:
        return None
    how = "Turning up all your cards" if view.procedure.closes_face_up else "A knock"
    return Text(f"Swap high cards for low ones: the lowest score wins. {how} closes the hole.")


def last_turn_warning(view: View, names: Sequence[str]) -> Text | None:
    if is_snapping(view.phase()):
        return None
    if view.closer() != NOBODY:
        return Text(f"LAST TURN: {names[view.closer()]} closed the hole.", "bold reverse")
    if view.turns_taken(view.to_move()) + 1 == view.procedure.turn_limit:
        return Text("LAST TURN, unless somebody closes: the turn limit is here.", "bold reverse")
    return None
