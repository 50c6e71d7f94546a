"""Which of a rule set's own rules have come into play. Patterns are counted in `batch.py`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from golfcli.engine.aliases import NOBODY
from golfcli.engine.events import Event, EventType
from golfcli.engine.moves import Verb
from golfcli.engine.rules import End, Rules
from golfcli.engine.scorer import Scorer
from golfcli.engine.settlement import CloserRank
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.words import printable


class Watched(NamedTuple):
    """`came_up` takes the referee's view of a hole that has just ended."""

    words: str
    came_up: Callable[[View], object]


def watched(rules: Rules) -> dict[str, Watched]:
    """By key, the rules that are in force and that a hole may or may not call on."""
    return dict(_of_play(rules)) | dict(_of_scores(rules))


def _has(view: View, test: Callable[[Event], object]) -> bool:
    return any(map(test, view.events()))


def _event(what: EventType) -> Callable[[View], bool]:
    return lambda view: _has(view, lambda event: event.type is what)


def _made(verb: Verb) -> Callable[[View], bool]:
    return lambda view: _has(view, lambda event: event.move and event.move.verb is verb)


def _fired(power: int) -> Callable[[View], bool]:
    def came_up(view: View) -> bool:
        procedure = view.procedure
        ways = [EventType.DISCARDED, *[EventType.SWAPPED_OUT] * procedure.fires_swapped_out]
        played = view.events_since_move(0)
        return any(each.type in ways and procedure.power_of[each.card] == power for each in played)

    return came_up


def _closed_face_up(view: View) -> bool:
    return view.closer() != NOBODY and not _made(Verb.KNOCK)(view)


def _of_play(rules: Rules) -> Iterator[tuple[str, Watched]]:
    end = rules.end
    for index, name in enumerate(rules.powers):
        yield f"powers.{name}", Watched(f"the power {printable(name)}", _fired(index))
    if rules.turn.swap_many != "never":
        yield "turn.swap_many", Watched("swapping several of a rank", _made(Verb.WITH))
    if rules.snap.cards != "never":
        yield "snap", Watched("a snap", _made(Verb.SNAP))
    if end.knock != "never":
        yield "end.knock", Watched("a knock", _made(Verb.KNOCK))
    if end.all_face_up:
        yield "end.all_face_up", Watched("closing with every card face up", _closed_face_up)
    if end.redraw:
        yield "end.redraw", Watched("replacing a card at the end", _event(EventType.WITHDRAWN))
    if end.turn_limit != End().turn_limit:
        yield "end.turn_limit", Watched("the turn limit", View.hit_turn_limit)
    if rules.deck.empty == "end":
        yield "deck.empty", Watched("an empty stock", lambda view: not view.stock_size())


def _closer_was(*ranks: CloserRank) -> Callable[[View], bool]:
    def came_up(view: View) -> bool:
        rank, payoffs = view.settlement.closer_standing, view.variant.payoffs
        return (payoffs.tie_counts_as if rank is CloserRank.TIED_LOWEST else rank) in ranks

    return came_up


def _layout_scored(points: int) -> Callable[[View], bool]:
    return lambda view: points in list(view.settlement.layout_scores)


def _total_was(total: int) -> Callable[[View], bool]:
    def came_up(view: View) -> bool:
        card = view.scorecard
        return any(
            by and now - by == total for now, by in zip(card.totals, card.reset_by, strict=True)
        )

    return came_up


def _has_equal_scores(view: View) -> bool:
    return len({view.settlement.after_closer[seat] for seat in view.seats()}) < view.seat_count()


def _reached_the_limit(view: View) -> bool:
    return view.scorecard.has_reached_limit or any(view.scorecard.out_after)


def _tied_for_first(view: View) -> bool:
    return view.scorecard.sides.among(view.scorecard.tied) > 1


class _WildCheck:
    """Whether a layout scored less than it would have with no card wild."""

    def __init__(self, rules: Rules) -> None:
        self._tame = Scorer(Variant(replace(rules, wild=())))

    def __call__(self, view: View) -> bool:
        scores = view.settlement.layout_scores
        return any(self._tame.score_cards(view.layout(s)) != scores[s] for s in view.seats())


def _of_scores(rules: Rules) -> Iterator[tuple[str, Watched]]:
    closer, game = rules.closer, rules.game
    if rules.wild:
        yield "wild", Watched("a match with a wild card", _WildCheck(rules))
    if closer.if_lowest:
        yield "closer.if_lowest", Watched("the closer's reward", _closer_was(CloserRank.LOWEST))
    if closer.if_not_lowest:
        came_up = _closer_was(CloserRank.NOT_LOWEST, CloserRank.TOO_HIGH)
        yield "closer.if_not_lowest", Watched("the closer's penalty", came_up)
    if closer.matters and closer.at_most is not None:
        words = f"a lowest closer with more than {closer.at_most}"
        yield "closer.at_most", Watched(words, _closer_was(CloserRank.TOO_HIGH))
    for score in rules.hole.resets:
        yield f"hole.resets.{score}", Watched(f"a score of exactly {score}", _layout_scored(score))
    if rules.hole.tied:
        yield "hole.tied", Watched("equal scores", _has_equal_scores)
    for total in game.resets:
        yield f"game.resets.{total}", Watched(f"a total of exactly {total}", _total_was(total))
    if game.limit is not None:
        yield "game.limit", Watched(f"the limit of {game.limit}", _reached_the_limit)
    if game.tie != "share":
        yield "game.tie", Watched("the tie-break", _tied_for_first)


class Watcher:
    """It stops looking for a rule once that has come up, so it soon costs next to nothing."""

    def __init__(self, referee: View) -> None:
        self._referee = referee
        self._awaited = watched(referee.variant.rules)
        self.seen: set[str] = set()

    def look(self) -> None:
        for key in [key for key, each in self._awaited.items() if each.came_up(self._referee)]:
            self.seen.add(key)
            del self._awaited[key]
