"""The scores that a rule set's layouts can have."""

from golfcli.engine.variant import Variant


def score_bounds(variant: Variant, players: int) -> tuple[int, int]:
    """No layout scores less than the first, or more than the second. With patterns they may not
    be reached, since the best cards and the best matches are counted together."""
    cards = variant.pack.cards(variant.rules.deck.packs_for(players))
    values, cells = sorted(variant.value[card] for card in cards), variant.capacity
    lowest, highest = values[:cells], values[-cells:]
    if variant.has_gaps or any(pattern.replaces_values for pattern in variant.patterns):
        lowest = [value for value in lowest if value < 0]
        highest = [value for value in highest if value > 0]
    for pattern in variant.patterns:
        sizes = [spot.size for spot in variant.spots if spot.pattern is pattern]
        matches = len(sizes) if pattern.shares else min(len(sizes), cells // min(sizes, default=1))
        points = -max(values[-1], 0) if pattern.minus_value else pattern.points
        (lowest if points < 0 else highest).append(matches * points)
    return sum(lowest), sum(highest)
