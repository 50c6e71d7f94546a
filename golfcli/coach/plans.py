"""A move with the rest of its turn, in words: "take the 9 and swap it for card 4"."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypedDict

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Adviser, Option, like_moves, matters
from golfcli.engine.cards import JOKER, Pack
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.cards import spoken
from golfcli.notation.places import cell_in_words, or_alike, seat_names
from golfcli.words import listed

_MOST_CARDS_LISTED = 10
_LEAST_IN_A_RANGE = 4
_NAMES_THE_CARD = (Verb.TAKE, Verb.SWAP, Verb.SWAP_UP, Verb.DISCARD)
_PASSING = {
    Phase.TURN_START: "pass",
    Phase.GIVING: "give nothing",
    Phase.POWER: "let the power go",
    Phase.AFTER_DISCARD: "flip nothing",
    Phase.SNAP: "do not snap",
    Phase.AFTER_TURN: "do not knock",
}
_ON_A_CELL = {
    Verb.FLIP: "flip",
    Verb.PEEK: "peek at",
    Verb.WITH: "mark",
    Verb.LOOK: "look at",
    Verb.PICK: "pick",
    Verb.TRADE: "trade it for",
    Verb.SNAP: "snap",
    Verb.GIVE: "give",
}


class Hint(TypedDict):
    """One legal move, as `golf hint --json` lists it."""

    move: str
    loss: float
    equal: bool
    why: str
    turn: str


class PlannedMove(NamedTuple):
    move: Move
    phase: Phase


def require_move(view: View) -> None:
    if view.seat != view.to_move():
        raise InputError(f"this is seat {view.seat}'s view, but it is seat {view.to_move()}'s move")


class Planner:
    """Every legal move of the seat to move, the best first, each with its `steps`."""

    def __init__(self, model: Model, view: View, names: Sequence[str] = ()) -> None:
        self._view, self._names = view, names or seat_names(view.players)
        adviser = Adviser(model, view, names)
        self._judge = adviser.judge
        self.options = adviser.advice(view)

    def steps(self, option: Option) -> list[PlannedMove]:
        return _rest_of_turn(self._judge, self._view, option)

    def in_words(self, *like: Option) -> str:
        """One move, or several that are alike."""
        view, moves = self._view, [option.move for option in like]
        card, phrases = view.holding() or view.top_discard(), list[str]()
        it = f"the {spoken(view.variant.pack.faces[card].rank)}"
        for step in self.steps(like[0]):
            move = step.move
            cell = cell_in_words(move.owner(view.seat), move.cell, view.seat, self._names)
            if move.verb is Verb.DRAW:
                phrases.append(_drawing(self._judge, view))
            else:
                phrases.append(_phrase(step, it, cell if phrases else or_alike(cell, moves)))
            it = "it" if move.verb in _NAMES_THE_CARD else it
        return listed(phrases)

    def groups(self) -> list[list[Option]]:
        sequels = {option.move: self.steps(option)[1:] for option in self.options}
        return like_moves(self.options, lambda option: sequels[option.move])

    def hints(self) -> list[Hint]:
        return [
            {
                "move": option.move.text,
                "loss": round(option.loss, 2),
                "equal": option.is_equal,
                "why": option.effect,
                "turn": self.in_words(option),
            }
            for option in self.options
        ]


def _rest_of_turn(judge: Judge, view: View, option: Option) -> list[PlannedMove]:
    """The best moves that follow, until the turn ends or shows a card that could change them."""
    game = view.sample(seed=0)
    trial = View(game, view.seat)
    steps: list[PlannedMove] = []
    before, move = turn_and_unseen(trial), option.move
    while True:
        if not (steps and move.verb is Verb.PASS and trial.phase() is Phase.SNAP):
            steps.append(PlannedMove(move, trial.phase()))
        game.play(move)
        if turn_and_unseen(trial) != before:
            return steps
        move = judge.weigh(trial)


def turn_and_unseen(view: View) -> object:
    """It stays the same until a move ends the turn, or shows the seat a new card."""
    unseen = [view.unseen(shuffle) for shuffle in range(view.reshuffles() + 1)]
    turns = [view.turns_taken(seat) for seat in range(view.players)]
    return view.to_move(), turns, unseen


def _phrase(step: PlannedMove, it: str, cell: str) -> str:
    match verb := step.move.verb:
        case Verb.TAKE:
            return f"take {it}"
        case Verb.SWAP:
            return f"swap {it} for {cell}"
        case Verb.SWAP_UP:
            return f"swap {it} face up for {cell}"
        case Verb.DISCARD:
            return f"discard {it}"
        case Verb.KNOCK:
            return "knock"
        case Verb.PASS:
            return _PASSING[step.phase]
        case _:
            return f"{_ON_A_CELL[verb]} {cell}"


def _drawing(judge: Judge, view: View) -> str:
    """A draw, with the cards that would clearly help, if those are few enough to list."""
    model, pack = judge.endings.model, view.variant.pack
    judge.weigh(view)
    could_come = view.unseen(view.reshuffles()) if view.stock_size() else view.discards()[:-1]
    helps = {card: matters(model, judge.gain_by_keeping(card)) for card in sorted(set(could_come))}
    wanted = _as_ranges(helps, pack)
    if not wanted or all(helps.values()) or len(wanted) > _MOST_CARDS_LISTED:
        return "draw"
    return f"draw, hoping for {listed(wanted, 'or')}"


def _as_ranges(chosen: dict[int, bool], pack: Pack) -> list[str]:
    """The chosen cards, as in "A to 5", "9" or "KH". A rank stands for all of its suits."""
    by_name: dict[str, bool] = {}
    for rank, cards in groupby(chosen, key=lambda card: pack.faces[card].rank):
        suits = {pack.names[card]: chosen[card] for card in cards}
        by_name |= {rank: True} if all(suits.values()) else suits
    parts = []
    for is_chosen, names in groupby(by_name, key=by_name.__getitem__):
        run = list(names) if is_chosen else []
        is_range = len(run) >= _LEAST_IN_A_RANGE and {*run} <= {*pack.ranks} - {JOKER, *pack.named}
        parts += [f"{run[0]} to {run[-1]}"] if is_range else run
    return parts
