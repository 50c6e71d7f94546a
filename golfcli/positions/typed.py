"""A position as the words of `golf hint`: reading them, and writing them for a seat's view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from golfcli.engine.aliases import NOBODY
from golfcli.engine.cards import HIDDEN, HIDDEN_NAME
from golfcli.engine.phases import Phase
from golfcli.engine.places import NOWHERE
from golfcli.engine.rules import MAX_HOLES
from golfcli.engine.seating import check_teams, fewest_players
from golfcli.engine.variant import Variant
from golfcli.engine.view import View
from golfcli.errors import InputError
from golfcli.notation.cards import plain_text
from golfcli.positions.layouts import (
    card_in,
    is_face_up,
    read_cards,
    read_layout,
    read_one_card,
    secret_in,
    written_layout,
)
from golfcli.positions.rebuild import Position, position_of
from golfcli.words import is_repeated, listed, name_key, printable, quoted, suggestion


@dataclass
class TypedPosition:
    """The asker's layout is first. Every field after `layouts` is the option of that name."""

    layouts: list[str] = field(default_factory=list)
    players: int | None = None
    discards: str | None = None
    holding: str | None = None
    closer: str | None = None
    hole: int | None = None
    totals: str | None = None
    turns: str | None = None
    phase: str | None = None
    on_turn: str | None = None

    def options(self) -> dict[str, str]:
        given = {each.name.replace("_", "-"): getattr(self, each.name) for each in fields(self)[1:]}
        return {f"--{name}": str(value) for name, value in given.items() if value is not None}

    def arguments(self) -> list[str]:
        options = [word for pair in self.options().items() for word in pair]
        if any(layout.startswith("-") for layout in self.layouts):
            return [*options, "--", *self.layouts]
        return [*self.layouts, *options]


def read_position(typed: TypedPosition, variant: Variant) -> Position:
    """The asker is seat 0. Players with no layout are wholly unseen."""
    rules = variant.rules
    players = typed.players or fewest_players(rules, len(typed.layouts))
    if players < len(typed.layouts):
        raise InputError(f"--players is {players}, but there are {len(typed.layouts)} layouts")
    check_teams(rules, players)
    unseen = " ".join(HIDDEN_NAME * rules.layout.cells)
    lines = [*typed.layouts, *[unseen] * (players - len(typed.layouts))]
    names, layouts = zip(
        *(read_layout(line, seat, rules) for seat, line in enumerate(lines)), strict=True
    )
    for name in names:
        if is_repeated(name, names):
            raise InputError(f"two layouts are called {quoted(name)}")
    totals = _numbers(typed.totals, "--totals", players, rules.game.teams or players)
    turn = {
        "layouts": [[card_in(word) for word in layout] for layout in layouts],
        "face_up": [[is_face_up(word) for word in layout] for layout in layouts],
        "seen": [
            {
                "seat": seat,
                "cell": cell,
                "by": [seat],
                "swapped_in": secret.is_swapped_in,
                "kept_over": secret.kept_over,
            }
            for seat, layout in enumerate(layouts)
            for cell, word in enumerate(layout, 1)
            if (secret := secret_in(word))
        ],
        "discards": read_cards(typed.discards or "", "--discards", rules),
        "holding": None
        if typed.holding is None
        else read_one_card(typed.holding, "--holding", rules),
        "closer": None if typed.closer is None else seat_called(typed.closer, names),
        # Totals mean that a hole has been played.
        "hole": typed.hole or (2 if any(totals or []) or not all(layouts) else 1),
        "totals": totals,
        "turns": _numbers(typed.turns, "--turns", players, 1),
        "phase": typed.phase,
        "on_turn": None
        if typed.on_turn is None
        else seat_called(typed.on_turn, names, "--on-turn"),
    }
    return position_of(turn, variant, names=names)


def seat_called(name: str, names: Sequence[str], role: str = "the closer") -> int:
    folded = list(map(name_key, names))
    wanted = name_key(printable(plain_text(name)))
    if wanted not in folded:
        raise InputError(
            f"{role} {quoted(name)} is not among {listed(names)}.{suggestion(name, names)}"
        )
    return folded.index(wanted)


def _numbers(text: str | None, option: str, players: int, fewest: int) -> list[int] | None:
    """If only `fewest` are given, they are repeated round the table."""
    if text is None:
        return None
    words = re.split(r"\s*,\s*|\s+", plain_text(text).strip())
    words *= players // fewest if len(words) == fewest else 1
    if len(words) != players or not all(re.fullmatch(r"[+-]?[0-9]{1,15}", each) for each in words):
        raise InputError(
            f"{option} takes a whole number for each of the {players} players, yours first and "
            f"with commas between, not {quoted(text)}"
        )
    return [int(word) for word in words]


def written(view: View, names: Sequence[str], layouts: Sequence[Sequence[int]]) -> TypedPosition:
    """The position of the seat to move. `layouts` has the cards that it may be shown, by seat."""
    pack, phase = view.variant.pack, view.phase()
    seats = [(view.seat + step) % view.players for step in range(view.players)]
    turns, is_later_hole = [view.turns_taken(seat) for seat in seats], view.hole_number() > 1
    totals = ",".join(str(view.scorecard.totals[seat]) for seat in seats)
    return TypedPosition(
        [f"{names[seat]}: {written_layout(view, seat, layouts[seat])}" for seat in seats],
        discards=" ".join(pack.spell(view.discards())) or None,
        holding=None if view.holding() == HIDDEN else pack.names[view.holding()],
        closer=None if view.closer() == NOBODY else names[view.closer()],
        hole=view.hole_number() if is_later_hole else None,
        totals=totals if is_later_hole else None,
        turns=",".join(map(str, turns if len(set(turns)) > 1 else turns[:1])),
        phase=None if phase in (Phase.TURN_START, Phase.HOLDING_DRAWN) else phase.value,
        on_turn=None if view.on_turn() in (view.seat, NOBODY) else names[view.on_turn()],
    )


def can_be_written(view: View) -> bool:
    """Words cannot say how far a late setup, a power, a claim or a snap has got, or that a game has
    gone past the length in its rules. Only a message can."""
    if view.hole_number() > (view.variant.rules.game.holes_for(view.players) or MAX_HOLES):
        return False
    is_first_turn = view.turns_taken(view.seat) == 0
    is_under_way = view.step_number() > 0 or view.phase() is not Phase.POWER
    return not (
        view.scorecard.is_play_off()
        or view.marked()
        or (view.has_hit() and view.procedure.snaps_once)
        or (view.procedure.opens_in_turn and view.procedure.has_actions and is_first_turn)
        or view.target() != NOWHERE
        or (view.power() and is_under_way)
    )
