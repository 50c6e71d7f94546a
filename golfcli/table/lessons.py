"""A guided hole: each step is explained when it first comes up, and a move is suggested."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from rich.text import Text

from golfcli.bots.expert.model import Model
from golfcli.coach.plans import Planner
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import count_bits
from golfcli.engine.moves import Verb
from golfcli.engine.phases import Phase, is_setup
from golfcli.engine.rules import Rules
from golfcli.engine.view import View
from golfcli.rulefile.prose import sentence, sentences
from golfcli.rulefile.reminders import reminders

FAREWELL = (
    "That was the guided hole. From here, hint suggests a move, and review goes over your play."
)
_FEW_FACE_DOWN = 2


def introduction(rules: Rules) -> list[str]:
    return [
        f"Welcome to Golf. Each player has {rules.layout.cells} cards, dealt face down. Turn by "
        "turn you swap them for lower ones. A round is called a hole, and when it ends you add "
        "up your cards. The lowest score wins.",
        " ".join(reminders(rules)),
        "This hole is guided: each step is explained, with a move to try. Play that or any "
        "other. undo takes a move back, and rules has the rules in full.",
    ]


class Guide:
    def __init__(self, hole: int) -> None:
        self.hole = hole
        # Each lesson that has been given, and the move at which it was.
        self._given: dict[str, int] = {}

    def advice(
        self, view: View, names: Sequence[str], model: Model, is_rough: bool
    ) -> Iterator[Text]:
        """At most one new lesson, which stays up until a move is made."""
        now = view.move_count()
        for lesson in _lessons(view):
            if self._given.setdefault(lesson, now) == now:
                yield Text(lesson, "yellow")
                break
        if not is_setup(view.phase()):
            planner = Planner(model, view, names)
            best = planner.options[0]
            opening = "A first guess" if is_rough else "The expert's choice"
            yield Text(f"{opening} is to {planner.in_words(best)} ({best.effect}).", "green")


def _lessons(view: View) -> Iterator[str]:
    """The most pressing first."""
    rules, phase = view.variant.rules, view.phase()
    yield _step(view, phase)
    if phase is not Phase.TURN_START:
        return
    if view.closer() != NOBODY:
        yield "This is your last turn. Cards still face down count too, so swap out your worst."
    elif view.allowed(Verb.KNOCK):
        yield _closing(rules, "knock")
    elif view.procedure.closes_face_up and count_bits(view.face_down(view.seat)) <= _FEW_FACE_DOWN:
        yield _closing(rules, "all_face_up")
    elif rules.patterns:
        yield "Watch for matches: a high card can be worth keeping if it makes one."


def _closing(rules: Rules, how: str) -> str:
    said = [sentence(rules, "end", how), sentence(rules, "end", "last_turn")]
    return " ".join(filter(None, [*said, sentences(rules, "closer"), "Close when you are ahead."]))


def _step(view: View, phase: Phase) -> str:
    variant, rules = view.variant, view.variant.rules
    match phase:
        case Phase.SETUP_FLIP:
            return (
                "Each card has a number. You start by turning some up. Nobody has seen them, "
                "so it hardly matters which."
            )
        case Phase.SETUP_PEEK:
            return "You start with a private look at some of your cards. They stay face down."
        case Phase.TURN_START:
            taking = " Or take the top discard, which you must then keep." * rules.turn.take
            return f"A turn starts with a new card. Draw one unseen from the stock.{taking}"
        case Phase.HOLDING_DRAWN:
            mean = int(variant.pack_value) / variant.pack.size
            return (
                "Swap it for a higher card of yours, or discard it. A card that you have not seen "
                f"is worth about {mean:.0f}, and you swap it "
                "without looking."
            )
        case Phase.HOLDING_TAKEN:
            return f"The card that it replaces is discarded. {sentence(rules, 'turn', 'place')}"
        case Phase.AFTER_DISCARD:
            closer = ", but brings the end of the hole nearer" * view.procedure.closes_face_up
            return f"{sentence(rules, 'turn', 'flip_after_discard')} That tells you more{closer}."
        case Phase.POWER:
            return "You discarded a card with a power. A look is for your eyes alone."
        case Phase.TRADING:
            return "A trade shows neither card, so give a high one for one that may be low."
        case Phase.SNAP:
            return (
                "To snap is to throw a card onto a discard that it matches, which leaves you one "
                "card fewer. Pass unless you know of a match."
            )
        case Phase.GIVING:
            may = "" if view.procedure.must_give else " may"
            return f"You{may} fill the gap with a card of your own, so give your worst."
        case Phase.AFTER_TURN:
            return _closing(rules, "knock")
        case Phase.OVER:
            return FAREWELL
        case _:
            assert_never(phase)
