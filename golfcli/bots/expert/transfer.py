"""Starting a model from the weights of other rules, by giving each row those of its counterpart.

Cards correspond by their value and not by their name, so a king that counts 0 here starts as the
parent's lowest card.
"""

from golfcli.bots.expert import dense
from golfcli.bots.expert import features as rows
from golfcli.bots.expert.features import CELL_STATES, CLOSINGS, SpotFeature
from golfcli.bots.expert.model import Model
from golfcli.bots.expert.situations import FIRST_KEY
from golfcli.engine.cards import FIRST_CARD
from golfcli.engine.powers import NO_POWER


def transfer(parent: Model, child: Model) -> None:
    """A row with no counterpart stays as it is."""
    for row, source in _counterparts(parent, child).items():
        for closing in range(CLOSINGS):
            dense.copy(
                child.rows[closing * child.features.rows_per_closing + row],
                parent.rows[closing * parent.features.rows_per_closing + source],
            )


def _counterparts(parent: Model, child: Model) -> dict[int, int]:
    old, new, grades = parent.features, child.features, _grades(parent, child)
    sources: dict[int, int] = {row: row for row in range(int(rows.ODDS_OF_GRADE))}
    for row in range(rows.FOR_GRADE):
        sources[new.first_output_row + row] = old.first_output_row + row
    for grade, source in grades.items():
        sources[rows.ODDS_OF_GRADE + grade] = rows.ODDS_OF_GRADE + source
        sources[new.first_output_row + rows.FOR_GRADE + grade] = (
            old.first_output_row + rows.FOR_GRADE + source
        )
    in_layout = _layout_counterparts(parent, child, grades)
    for role in range(min(old.roles, new.roles)):
        for row, source in in_layout.items():
            sources[new.first_row_of_role(role) + row] = old.first_row_of_role(role) + source
    return sources


def _layout_counterparts(parent: Model, child: Model, grades: dict[int, int]) -> dict[int, int]:
    old, new = parent.features, child.features
    sources: dict[int, int] = {row: row for row in range(int(rows.FIRST_CELL_ROW))}
    spots = [float(len(each)) for each in parent.variant.spots_through]
    for cell, through in enumerate(child.variant.spots_through):
        first_source = old.first_row_of_cell[_nearest(spots, float(len(through)), cell)]
        for grade, source in grades.items():
            for state in range(CELL_STATES):
                row = new.first_row_of_cell[cell] + grade * CELL_STATES + state
                sources[row] = first_source + source * CELL_STATES + state
    for feature in new.tabulated:
        if like := _like_spot(feature, old.tabulated):
            own, its = feature.situations, like.situations
            values = list(its.value)[FIRST_KEY:]
            symbols = list(range(FIRST_KEY)) + [
                FIRST_KEY + _nearest(values, value, key)
                for key, value in enumerate(list(own.value)[FIRST_KEY:])
            ]
            for situation in range(own.count):
                source = own.counterpart(situation, its, symbols)
                sources[feature.first_row + situation] = like.first_row + source
    return sources


def _like_spot(feature: SpotFeature, others: list[SpotFeature]) -> SpotFeature | None:
    for other in others:
        if _traits(other) == _traits(feature):
            return other
    return None


def _traits(feature: SpotFeature) -> list[int]:
    pattern = feature.spot.pattern
    is_by_suit_or_colour = pattern.key_count <= 4
    return [feature.spot.size, pattern.is_run, pattern.replaces_values, is_by_suit_or_colour]


def _grades(parent: Model, child: Model) -> dict[int, int]:
    """The parent's nearest grade for each of the child's."""
    old, new = parent.kinds, child.kinds
    grades: dict[int, int] = {grade: grade for grade in range(FIRST_CARD)}
    for kind in range(FIRST_CARD, new.count):
        card = new.example[kind]
        gaps = [
            abs(old.value[other] - new.value[kind])
            + 0.1 * old.scale * float(_is_special(parent, example) != _is_special(child, card))
            - 0.01 * float(parent.variant.pack.names[example] == child.variant.pack.names[card])
            for other, example in enumerate(old.example)
        ][FIRST_CARD:]
        grades[new.grade[kind]] = old.grade[FIRST_CARD + gaps.index(min(gaps))]
    return grades


def _is_special(model: Model, card: int) -> bool:
    return model.variant.wild[card] != 0 or model.variant.procedure.power_of[card] != NO_POWER


def _nearest(values: list[float], wanted: float, preferred: int) -> int:
    """The index of the nearest value, and of those the nearest to the preferred index."""
    gaps = [(abs(value - wanted), abs(index - preferred)) for index, value in enumerate(values)]
    return gaps.index(min(gaps))
