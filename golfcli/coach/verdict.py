"""What a review comes to for one player: the result, a grade, and how much was luck."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from golfcli.bots.seats import people_among, shown_names
from golfcli.coach.advice import is_mistake
from golfcli.coach.review import Decision, Reviewer
from golfcli.engine.bits import has
from golfcli.words import YOU, counted

_CHOICES_FOR_A_FIRM_GRADE = 20


class Grade(NamedTuple):
    """`most` is the largest loss that earns it, as a share of what random moves would lose."""

    letter: str
    word: str
    most: float


# Measuring against random moves lets one scale serve all rules.
GRADES = (
    Grade("A", "excellent", 0.04),
    Grade("B", "good", 0.10),
    Grade("C", "fair", 0.20),
    Grade("D", "weak", 0.50),
    Grade("F", "poor", float("inf")),
)


class Verdict:
    """Moves left to auto are not the player's, so they are no part of the grade or the mistakes."""

    def __init__(self, reviewer: Reviewer, seat: int) -> None:
        self.seat = seat
        self.names = shown_names(reviewer.replay.players)
        self.name = self.names[seat]
        self.holes = [hole[seat] for hole in reviewer.holes]
        self.leads = [hole.lead for hole in self.holes]
        self._card = reviewer.replay.game.scorecard
        every = [decision for hole in self.holes for decision in hole.decisions]
        self.decisions = [decision for decision in every if not decision.is_auto]
        self.auto_moves = len(every) - len(self.decisions)
        self.mistakes = [each for each in self.decisions if is_mistake(reviewer.model, each.loss)]
        self.loss = sum(decision.loss for decision in self.decisions)
        self.own_holes = len({decision.hole for decision in self.decisions})
        self._choices = sum(decision.random_loss > 0 for decision in self.decisions)
        self._others_loss = sum(hole.others_loss for hole in self.holes)
        self._luck = -sum(hole.luck for hole in self.holes)

    @property
    def grade(self) -> Grade | None:
        if not self._choices:
            return None
        share = self.loss / sum(decision.random_loss for decision in self.decisions)
        return next(grade for grade in GRADES if share <= grade.most)

    def mistakes_in(self, hole: int | None) -> list[Decision]:
        """None stands for every hole."""
        return [each for each in self.mistakes if hole in (None, each.hole)]

    def in_words(self) -> str:
        return " ".join([self.result(), *self._play(), self._share_of_luck()])

    def result(self) -> str:
        """In the past tense, which suits both "You" and a name."""
        card, seat = self._card, self.seat
        is_first, lead = card.place(seat) == 1, card.lead(seat)
        is_shared = is_first and card.sides.among(card.leaders()) > 1
        # Dropping out or a tie-break can place a side against its total.
        is_by_totals = lead > 0 if is_first else lead < 0
        by = f" by {counted(abs(lead), 'point' if card.counts_points else 'hole')}" * is_by_totals
        if has(card.left, seat):
            return f"{self.name} left the game."
        if card.over:
            outcome = "shared the win" if is_shared else "won" if is_first else "lost"
            how = (
                " on the tie-break" if has(card.tied, seat) and card.tied != card.contenders else by
            )
            return f"{self.name} {outcome}{how}."
        if card.out_after[seat] and not has(card.dealt_in, seat):
            return f"{self.name} went out after {counted(card.out_after[seat], 'hole')}."
        place = "shared the lead" if is_shared else f"led{by}" if is_first else f"trailed{by}"
        return f"{self.name} {place} after {counted(len(self.holes), 'hole')}."

    def grade_in_words(self) -> str:
        if not (grade := self.grade):
            return "No grade: there was no choice to judge."
        is_firm = self._choices >= _CHOICES_FOR_A_FIRM_GRADE
        caveat = "" if is_firm else f", on only {counted(self._choices, 'choice')}"
        return f"Grade {grade.letter}: {grade.word}{caveat}."

    def _play(self) -> Iterator[str]:
        others = [name for seat, name in enumerate(self.names) if seat != self.seat]
        who = _within_a_sentence(others[0]) if len(others) == 1 else "the others"
        theirs = f"{_about(self._others_loss)}{' each' * (len(others) > 1)}"
        if self.decisions:
            each = f" ({self.loss / self.own_holes:.1f} a hole)" if self.own_holes > 1 else ""
            yield (
                f"Against the best moves, {_within_a_sentence(self.name)} gave away "
                f"{_about(self.loss)}{each}, and {who} gave away {theirs}."
            )
        if self.auto_moves:
            lost = sum(hole.own_play for hole in self.holes) - self.loss
            moves = counted(self.auto_moves, "other move" if self.decisions else "move")
            yield f"Auto made {moves}, and gave away {_about(lost)}."

    def _share_of_luck(self) -> str:
        name = _within_a_sentence(self.name)
        if not round(self._luck):
            return "The luck of the cards was even."
        effect = f"{'saved' if self._luck > 0 else 'cost'} {name} {_about(abs(self._luck))}"
        if len(self.names) > 2:
            effect += " against the others' average" * (self._card.sides.count > 2)
        by_play = abs(sum(hole.own_play + hole.others_play for hole in self.holes))
        order = "more" if abs(self._luck) > by_play else "less"
        return f"The luck of the cards {effect}, which counted for {order} than the play."

    def as_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "seat": self.seat,
            "verdict": self.in_words(),
            "grade": self.grade and self.grade.letter,
            "loss": _rounded(self.loss) if self.decisions else None,
            "loss_per_hole": _rounded(self.loss / self.own_holes) if self.decisions else None,
            "auto_moves": self.auto_moves,
            "lead": self.leads,
            "mistakes": list(map(_decision_data, self.mistakes)),
            "holes": [
                {
                    "margin": _rounded(hole.margin),
                    "own_play": _rounded(hole.own_play),
                    "others_play": _rounded(hole.others_play),
                    "luck": _rounded(hole.luck),
                    "draws": _rounded(hole.draws),
                    "costliest": list(map(_decision_data, hole.costliest())),
                }
                for hole in self.holes
            ],
        }


def verdicts(reviewer: Reviewer) -> list[Verdict]:
    """For the people, or in a game of bots for all. There is none before a hole is finished."""
    players = reviewer.replay.players
    seats = people_among(players) or range(len(players))
    return [Verdict(reviewer, seat) for seat in seats if reviewer.holes]


def _within_a_sentence(name: str) -> str:
    return name.lower() if name == YOU else name


def _about(points: float) -> str:
    return f"about {counted(round(points), 'point')}" if round(points) else "next to nothing"


def _rounded(points: float) -> float:
    return round(points, 2) + 0.0


def _decision_data(decision: Decision) -> dict[str, Any]:
    return {
        "hole": decision.hole,
        "turn": decision.turn,
        "card": decision.card or None,
        "move": decision.played.move.text,
        "loss": _rounded(decision.loss),
        "better": decision.best.move.text,
        "why": decision.best.about_its_swap(decision.mistake.remedy),
        "kind": decision.mistake.kind.name.lower(),
        "what": decision.mistake.deed,
        "auto": decision.is_auto,
    }
