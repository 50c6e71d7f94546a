"""The legal moves of a position, ranked. Only the seat's own view is used."""

from collections.abc import Callable, Sequence
from math import isclose
from typing import NamedTuple

from golfcli.bots.expert.calibration import real_loss
from golfcli.bots.expert.endgame import Endgame
from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.greedy import Greedy
from golfcli.coach.effects import Effects
from golfcli.coach.mistakes import Diagnosis, mistake_in
from golfcli.coach.reasons import Cause, Reason, reason_between, without_a_rival
from golfcli.coach.scene import Scene
from golfcli.engine.moves import Move, Verb
from golfcli.engine.phases import is_holding
from golfcli.engine.view import View
from golfcli.notation.places import seat_names

# In standard deviations of a card's value, which is about 4 points with playing cards. Below the
# first, two experts that learned apart often disagree on which move is the better.
_OWN_ERROR = 0.1
_MISTAKE = 0.25
_WORTH_A_WARNING = 0.5
# Losses are alike if they differ by no more than this share.
_ALIKE_WITHIN = 0.2


class Option(NamedTuple):
    """`margin` is the judge's value, and `loss` is against the best move. One that `is_equal` loses
    no more than the advice's own error. One that `is_for_game` loses points, yet is the most likely
    to win the game.

    The rest are filled in by `Adviser.explained`. For a take, `then` is the swap that follows.
    """

    move: Move
    margin: float
    loss: float
    is_equal: bool
    is_for_game: bool
    effect: str = ""
    then: Move | None = None
    mistake: Diagnosis | None = None

    @property
    def reason(self) -> str:
        return self.about_its_swap(self.effect)

    def about_its_swap(self, words: str) -> str:
        return f"for card {self.then.cell + 1} it {words}" if self.then else words

    @property
    def given_away(self) -> float:
        """What counts against whoever makes the move."""
        return 0.0 if self.is_equal or self.is_for_game else self.loss


class Adviser:
    """For any seat of a game. Options can be `explained` until the next view is `ranked`."""

    def __init__(self, model: Model, view: View, names: Sequence[str] = ()) -> None:
        self.judge = Judge(model, view)
        self._model = model
        self._names = names or seat_names(view.players)
        self._standings = Endgame(self.judge)
        self._greedy = Greedy(model.variant)
        self._effects = Effects(self.judge)
        self._options: list[Option] = []

    def ranked(self, view: View) -> list[Option]:
        """Of the moves that are about equal, the natural one is first."""
        judge, options = self.judge, []
        judge.weigh(view)
        for_game, self._effects = self._standings.best(), Effects(judge)
        for index, move in enumerate(judge.moves):
            loss = max(0.0, real_loss(judge, index))
            is_equal = loss <= _OWN_ERROR * self._model.kinds.scale
            is_for_game = index == for_game and not is_equal
            options.append(Option(move, judge.values[index], loss, is_equal, is_for_game))
        options.sort(key=lambda option: round(option.loss, 6))
        equal = [option for option in options if option.is_equal]
        if equal[1:] and is_holding(view.phase()):
            equal.sort(key=lambda option: -round(self._effects.of(option.move).saving, 6))
        elif equal[1:]:
            natural = self.natural_move()
            equal.sort(key=lambda option: option.move is not natural)
        self._options = equal + options[len(equal) :]
        return self._options

    def natural_move(self) -> Move:
        """What a player would do who looks no further than their own cards."""
        return self._greedy.choose(self.judge.table.view)

    def with_its_swap(self, option: Option) -> Option:
        is_take = option.move.verb is Verb.TAKE
        return option._replace(then=self._effects.of(option.move).move) if is_take else option

    def explained(self, option: Option) -> Option:
        """A good move is set against the natural one, or else its best rival. Any other is set
        against the first."""
        scene, effects, first = Scene(self.judge, self._names), self._effects, self._options[0]
        option = self.with_its_swap(option)
        if option.is_equal:
            return option._replace(effect=self._merit(scene, option))
        reason = self._between(scene, first, option)
        if option.is_for_game:
            aim = "gambles" if self._standings.lead() < 0 else "plays safe"
            totals = "with these totals " * scene.view.scorecard.adds_points()
            effect = f"{reason.fault}; {totals}it is the best for winning the game, as it {aim}"
            return option._replace(effect=effect)
        mistake = mistake_in(scene, effects.of(option.move), effects.of(first.move), reason)
        return option._replace(effect=reason.fault, mistake=mistake)

    def _merit(self, scene: Scene, option: Option) -> str:
        first, effect = self._options[0], self._effects.of(option.move)
        if not self._options[1:]:
            return "is the only move"
        if is_mistake(self._model, self._effects.of(first.move).saving - effect.saving):
            # It looks worse than the first, so say what makes up for that.
            reason = self._between(scene, option, first)
            if reason.cause is not Cause.UNKNOWN:
                return reason.merit
        rivals = {each.move: each for each in self._options if not each.is_equal}
        rival = rivals.get(self.natural_move()) or next(iter(rivals.values()), None)
        if rival is None:
            return without_a_rival(scene, effect)
        return self._between(scene, option, rival).merit

    def _between(self, scene: Scene, better: Option, worse: Option) -> Reason:
        effects = self._effects.of(better.move), self._effects.of(worse.move)
        return reason_between(scene, *effects, worse.margin - better.margin)

    def advice(self, view: View) -> list[Option]:
        return list(map(self.explained, self.ranked(view)))


def ranked_moves(model: Model, view: View, names: Sequence[str] = ()) -> list[Option]:
    return Adviser(model, view, names).advice(view)


def like_moves(
    options: Sequence[Option], sequel: Callable[[Option], object] = lambda option: None
) -> list[list[Option]]:
    """In groups that differ only in which card they name, and have the same `sequel`."""
    groups: list[list[Option]] = []
    for option in options:
        like = (
            group
            for group in groups
            if (group[0].move.verb, group[0].effect) == (option.move.verb, option.effect)
            and sequel(group[0]) == sequel(option)
            and isclose(group[0].given_away, option.given_away, rel_tol=_ALIKE_WITHIN)
        )
        if group := next(like, None):
            group.append(option)
        else:
            groups.append([option])
    return groups


def matters(model: Model, points: float) -> bool:
    return points >= _WORTH_A_WARNING * model.kinds.scale


def is_mistake(model: Model, points: float) -> bool:
    return points >= _MISTAKE * model.kinds.scale
