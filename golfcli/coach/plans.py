"""A move with the rest of its turn, in words: "take the 9 and put it in cell 4"."""

from itertools import groupby
from typing import NamedTuple, TypedDict, assert_never

from golfcli.bots.expert.bot import Expert
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.coach.advice import Option, matters, ranked_moves
from golfcli.engine.cards import JOKER, Pack
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import Phase
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.cards import spoken
from golfcli.words import listed

_MOST_CARDS_LISTED = 10
_LEAST_IN_A_RANGE = 4


class Hint(TypedDict):
    """One legal move, as `golf hint --json` lists it."""

    move: str
    loss: float
    why: str
    turn: str


class _Step(NamedTuple):
    move: Move
    phase: Phase


def require_move(view: View) -> None:
    if view.seat != view.to_move():
        raise InputError(f"this is seat {view.seat}'s view, but it is seat {view.to_move()}'s move")


def hints(model: Model, view: View) -> list[Hint]:
    """Every legal move of the seat to move, the best first."""
    return [
        {
            "move": option.move.text,
            "loss": round(option.loss, 2),
            "why": option.effect,
            "turn": _in_words(model, view, _rest_of_turn(model, view, option)),
        }
        for option in ranked_moves(model, view)
    ]


def _rest_of_turn(model: Model, view: View, option: Option) -> list[_Step]:
    """The best moves that follow, until the turn ends or shows a card that could change them."""
    game, expert = view.sample(seed=0), Expert(model)
    trial = View(game, view.seat)
    before, steps, move = _progress(trial), [], option.move
    while True:
        steps.append(_Step(move, trial.phase()))
        game.play(move)
        if _progress(trial) != before:
            return steps
        move = option.then if option.then and len(steps) == 1 else expert.choose(trial)


def _progress(view: View) -> object:
    unseen = [view.unseen(shuffle) for shuffle in range(view.reshuffles() + 1)]
    return view.to_move(), view.turns_taken(view.seat), unseen


def _in_words(model: Model, view: View, steps: list[_Step]) -> str:
    card = view.holding() or view.top_discard()
    it = f"the {spoken(view.variant.pack.faces[card].rank)}"
    return listed(_phrase(model, view, step, "it" if at else it) for at, step in enumerate(steps))


def _phrase(model: Model, view: View, step: _Step, it: str) -> str:
    verb, cell = step.move.verb, step.move.cell + 1
    match verb:
        case Verb.DRAW:
            return _drawing(model, view)
        case Verb.TAKE:
            return f"take {it}"
        case Verb.SWAP:
            return f"put {it} in cell {cell}"
        case Verb.SWAP_UP:
            return f"put {it} face up in cell {cell}"
        case Verb.DISCARD:
            return f"discard {it}"
        case Verb.FLIP:
            return f"flip cell {cell}"
        case Verb.PEEK:
            return f"peek at cell {cell}"
        case Verb.KNOCK:
            return "knock"
        case Verb.PASS:
            return "do not knock" if step.phase is Phase.AFTER_TURN else "flip nothing"
        case _:
            assert_never(verb)


def _drawing(model: Model, view: View) -> str:
    """A draw, with the cards that would clearly help, if those are few enough to list."""
    judge, pack = Judge(model, view), view.variant.pack
    judge.weigh(judge.impatience())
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
        is_range = len(run) >= _LEAST_IN_A_RANGE and {*run} <= {*pack.ranks} - {JOKER}
        parts += [f"{run[0]} to {run[-1]}"] if is_range else run
    return parts
