"""The coach's reasons: each is true of the position, and speaks for the move's verdict."""

import json
import re
import shlex

import pytest
from support import scaled
from support.generated import random_positions, rules_for
from support.models import random_model

from golfcli.bots.expert.judge import Judge
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.shipped import shipped_weights
from golfcli.bots.rating import rater_for
from golfcli.coach.advice import ranked_moves
from golfcli.coach.effects import Effects
from golfcli.coach.mistakes import MistakeKind
from golfcli.coach.reasons import reason_between
from golfcli.coach.scene import Scene
from golfcli.engine.cards import HIDDEN
from golfcli.engine.moves import MOVE_BY_TEXT, Verb
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.positions.typed import TypedPosition, read_position
from golfcli.rulefile.loader import load

pytestmark = pytest.mark.usefixtures("untrained")
LEARNED = shipped_weights(load("classic"), 2)
BOB = "'Bob: 5 8 ? / ? ? ?'"
HIDDEN_BOB = "'Bob: ? ? / ? ?'"
N = r"(?:about )?(-?[\d.]+)(?: points?)?"


@pytest.mark.parametrize(
    ("line", "reasons"),
    [
        (
            f"-r classic '9 3 K / ? 3 ?' {BOB} --discards 9",
            {"take": "pairs your 9", "draw": "misses the chance to pair your 9"},
        ),
        (
            f"-r classic '9 3 K / ? 3 ?' {BOB} --discards 7",
            {
                "draw": "saves about 4.7 points on average, and the 7 only 2 points",
                "take": "saves only 2 points, where a draw saves about 4.7 points on average",
            },
        ),
        (
            f"-r classic '9 3 K / ? 3 ?' {BOB} --holding A",
            {
                "swap 1": "replaces your 9, which saves 8 points",
                "swap 2": "breaks your pair",
                "swap 3": "replaces your king, which adds 1 point",
                "discard": "misses the chance to replace your 9",
            },
        ),
        (
            "-r 9card '9 9 ? / 3 ? ? / ? ? ?' '5 8 4 / ? ? ? / ? ? ?' --holding 9",
            {"swap 3": "completes your line"},
        ),
        (
            f"-r cambio '? ? / (8) (2)' {HIDDEN_BOB} --discards Q",
            {"knock": "closes too early: 2 of your cards are unseen, and failing costs 10"},
        ),
        (
            f"-r cambio '(Q) (Q) / (J) (9)' {HIDDEN_BOB} --discards Q",
            {"knock": "closes while about 17 behind Bob, and failing costs 10"},
        ),
        (
            f"-r cambio '(2) (3) / (8) (9)' {HIDDEN_BOB} --discards 8 --phase snap",
            {
                "snap 0:3": "sheds your 8",
                "pass": "misses the chance to shed your 8",
                "snap 0:1": "names a card that does not match, and a miss costs a card",
                "snap 1:1": "gambles on an unseen card, and a miss costs a card",
            },
        ),
        (
            "-r cambio '(2) (3) / (A) (9)' 'Bob: (A) (10) / (J) (Q)' --holding J",
            {"discard": "lets you trade one of your cards for another player's"},
        ),
        (
            "-r cambio '(2) (3) / (A) (9)' 'Bob: (A) (10) / (8) (Q)' --discards J --phase power",
            {"pick 0:4": "trades your 9 for Bob's ace"},
        ),
    ],
)
def test_the_reason_for_a_move(golf, line, reasons):
    moves = json.loads(golf("hint", "--json", *shlex.split(line)).out)["moves"]
    assert {each["move"]: each["why"] for each in moves if each["move"] in reasons} == reasons


def options_at(rules, *layouts, model=None, **given):
    position = read_position(TypedPosition(list(layouts), **given), Variant(load(rules)))
    options = ranked_moves(model or Model(position.view.variant), position.view, position.names)
    return {each.move.text: each for each in options}


def test_a_card_is_kept_from_the_next_player():
    model = LEARNED.model(Variant(load("classic")), 2)
    table = "9 3 K / 4 3 ?", "Bob: J 8 A / ? 8 A"
    options = options_at("classic", *table, model=model, holding="J")
    assert next(iter(options.values())).effect == "keeps the jack from Bob, who could match it"
    assert options["discard"].effect == "gives Bob the jack to match"
    assert options["discard"].mistake.deed == "gave Bob a useful jack"


@pytest.mark.parametrize(
    ("given", "move", "kind", "deed"),
    [
        ({"discards": "9"}, "draw", "MISSED_MATCH", "passed up a pair with the 9"),
        ({"discards": "2"}, "draw", "MISSED_TAKE", "passed up the 2"),
        ({"discards": "Q"}, "take", "POOR_TAKE", "took the queen"),
        ({"holding": "A"}, "discard", "POOR_DISCARD", "threw away the ace"),
        ({"holding": "A"}, "swap 2", "BROKEN_MATCH", "broke up a pair"),
        ({"holding": "A"}, "swap 3", "WRONG_CELL", "put the ace in place of the king"),
        ({"holding": "Q"}, "swap 3", "POOR_KEEP", "put the queen in place of the king"),
    ],
)
def test_a_mistake_is_named_by_what_happened(given, move, kind, deed):
    mistake = options_at("classic", "9 3 K / ? 3 ?", "Bob: 5 8 ? / ? ? ?", **given)[move].mistake
    assert (mistake.kind.name, mistake.deed) == (kind, deed)


def test_a_close_is_named_by_how_the_race_stood():
    early = options_at("cambio", "(Q) (Q) / (J) (9)", "Bob: ? ? / ? ?", discards="Q")["knock"]
    assert early.mistake.kind is MistakeKind.CLOSED_EARLY
    assert early.mistake.deed == "closed while about 17 behind Bob"


def test_a_small_part_of_a_gap_is_not_given_as_its_cause():
    position = read_position(TypedPosition(["9 3 K / ? 3 ?"], holding="8"), Variant(load("6card")))
    judge = Judge(Model(position.view.variant), position.view)
    judge.weigh(position.view)
    effects, scene = Effects(judge), Scene(judge, position.names)
    swap = effects.of(MOVE_BY_TEXT["swap 1"])
    worse = swap._replace(move=MOVE_BY_TEXT["discard"], saving=0, laid=HIDDEN)
    assert reason_between(scene, swap, worse, 1).merit == "replaces your 9, which saves 1 point"
    assert "golf cannot tell why" in reason_between(scene, swap, worse, 9).merit


class Trial:
    """What a move, with the swap that follows a take, really does in the engine."""

    def __init__(self, game, option):
        seat, self.game = game.hole.to_move, game.copy()
        self.view, scorer = View(self.game, seat), Scorer(game.variant)
        before = self.view.layout(seat)
        held = self.view.holding() or self.view.top_discard()
        swap = option.then or option.move
        self.is_swap = swap.verb in (Verb.SWAP, Verb.SWAP_UP) and not self.view.marked()
        after = list(before)
        if self.is_swap:
            after[swap.cell] = held
        self.saving = scorer.score_cards(before) - scorer.opponents
        self.matches_before = scorer.matches_used()
        self.saving -= scorer.score_cards(after) - scorer.opponents
        self.matches = scorer.matches_used()
        self.unseen = after.count(HIDDEN)
        self.may_see = self.unseen < before.count(HIDDEN) or not self.is_swap
        self.thrown = before[swap.cell] if self.is_swap else held
        self.is_match = (
            swap.verb is Verb.SNAP and self.view.snap_matches(swap.seat) >> swap.cell & 1
        )


def is_of_use_to_the_next_player(trial):
    view, card = trial.view, trial.thrown
    following, rater = view.left_of(view.seat), rater_for(view.variant)
    rater.rate(view, following)
    keys = [each.key for each in view.variant.patterns] + [
        view.variant.rank,
        view.procedure.snap_key,
    ]
    has_its_like = any(
        key[card] == key[each] for key in keys for each in view.layout(following) if each
    )
    return not trial.is_swap or has_its_like or rater.best_gain(card, view.swappable(following)) > 0


def saves(trial, points):
    """The figure is exact only where cards are worth what they show."""
    procedure = trial.view.procedure
    is_plain = trial.is_swap and not (procedure.has_redraw or procedure.swaps_many)
    return (
        not is_plain or trial.view.variant.has_sweep or "." in points or trial.saving == int(points)
    )


# Every reason must fit one of these. Each is for good moves or for bad ones, and may make a claim.
FOR_GOOD_MOVES = {
    r"(pairs|completes) your .*": lambda t, _: any(m not in t.matches_before for m in t.matches),
    rf"replaces .*, which saves {N}": lambda t, n: float(n) >= 0 and saves(t, n),
    rf"saves {N} on average, and .* only {N}": lambda _, mean, card: float(mean) >= float(card),
    rf"saves {N} on average(?:, and .* saves none)?": lambda _, mean: float(mean) >= 0,
    rf".*, which costs (?:only {N}|nothing)": None,
    r"lets you know one more of your cards": lambda t: t.may_see,
    r"(?:closes|may let you close|brings the close nearer) while about (\d+) ahead .*": None,
    r"closes before .* can gain more|may let you close while .*|plays on\b.*|avoids a draw.*": None,
    r"keeps .*|(?:may bring|lets you|shows|sets up|passes your|takes no risk).*": None,
    r"(?:trades|sheds|gives \S+ \d+ your|replaces \d+ cards)[^,]*|.*, at no risk": None,
    r"leaves (?:you one short|a better|better|together|you fewer|.* of little use).*": None,
    r"gives you (?:a better|one more).*|turns no card up.*|does not .*, which is a loss": None,
    r"does better in .*|is (?:as good as any|the only) move|.*; no move is clearly better": None,
}
FOR_BAD_MOVES = {
    r"breaks your .*": lambda t: any(m not in t.matches for m in t.matches_before),
    rf"replaces .*, which adds {N}(?: for now)?": lambda t, n: float(n) >= 0 and saves(t, f"-{n}"),
    rf"saves only {N}, where a draw saves {N} on average": lambda _, a, b: float(a) <= float(b),
    rf"saves {N} on average, where .* saves {N}": lambda _, a, b: float(a) <= float(b),
    r"closes too early: (\d+) of your cards .*": lambda t, n: t.unseen in (int(n), int(n) + 1),
    r"spends .* anyway": lambda t: (
        not t.is_swap or t.saving > 0 or t.may_see or t.view.procedure.has_redraw
    ),
    r"gives .* to (?:match|use)": is_of_use_to_the_next_player,
    r"names a card that does not match.*": lambda t: not t.is_match,
    r"closes (?:too early: \D|while about (?:level|\d+ behind)).*|may make you close.*": None,
    r"(?:leaves the hole open|puts off the close) while about \d+ ahead.*|cannot close.*": None,
    r"(?:misses|gives up|gambles|parts|wastes|saves nothing|may give|opens no).*": None,
    r"leaves (?:a poorer|poorer|one more card unseen|you more|.* time to gain more).*": None,
    r"gives you a poorer.*|.*, which is a loss(?: for now)?": None,
    r"shows no.*|tells you less.*|sets up a poorer.*|lets the rest of the power go": None,
    r"turns a card up.*|does not pass your partner.*|does worse in .*": None,
}


def claims_of(reason, wordings):
    fits = ((re.fullmatch(pattern, reason), claim) for pattern, claim in wordings.items())
    return [(found.groups(), claim) for found, claim in fits if found]


@pytest.mark.parametrize("case", ["classic", "12card", "cambio", "4card-numbers", *range(12)])
def test_no_reason_points_against_its_verdict(case):
    variant = Variant(rules_for(case)[0])
    models = Model(variant), random_model(variant, 0.1)
    for count, game in enumerate(random_positions(case, scaled(100))):
        for option in ranked_moves(models[count % 2], View(game, game.hole.to_move)):
            reason = re.sub(
                "; (with these totals )?it is the best for winning.*", "", option.effect
            )
            claims = claims_of(reason, FOR_GOOD_MOVES if option.is_equal else FOR_BAD_MOVES)
            assert claims, (option.is_equal, reason)
            if option.given_away:
                assert claims_of(option.mistake.remedy, FOR_GOOD_MOVES)
            for groups, claim in claims:
                assert claim is None or claim(Trial(game, option), *groups), reason
