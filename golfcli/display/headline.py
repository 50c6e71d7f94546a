"""A hole's headline: who won it, and what a sweep, the closer's rule or a reset did."""

from collections.abc import Iterator, Sequence

from golfcli.display.scores import are_out, named
from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of, mask_of
from golfcli.engine.rules import Rules
from golfcli.engine.scorecard import Scorecard
from golfcli.engine.settlement import NO_SWEEP, CloserRank, Settlement
from golfcli.engine.standings import Standings, standings_of
from golfcli.words import YOU, listed


def hole_headline(card: Scorecard, names: Sequence[str], settled: Settlement) -> str:
    """For the hole that was added to the scorecard last."""
    standings, closer = standings_of(card, names), settled.closer
    winners, rules = standings.hole_winners[-1], card.rules
    who, score = named(standings, winners), card.sides.score(settled.scores, winners[0])
    closing = "" if closer == NOBODY or settled.is_swept else _closers_rule(rules, names, settled)
    is_shared = card.sides.among(mask_of(winners)) > 1
    said = [f"{who} {'shared' if is_shared else 'won'} it with {score}."]
    if winners == [closer] and not closing:
        said = [f"{who} closed it, and won with {score}."]
    said += _sweeps(names, settled) if settled.is_swept else _hole_resets(names, settled)
    if closing or (closer != NOBODY and winners != [closer]):
        said.append(closing or f"{names[closer]} closed it.")
    return " ".join([f"Hole {card.holes_played} is over.", *said, *_totals(card, standings)])


def _totals(card: Scorecard, standings: Standings) -> Iterator[str]:
    if standings.rules.count == "holes-lost":
        losers = bits_of(card.sides.highest(card.holes[-1], card.has_played))
        yield f"{named(standings, losers)} lost it."
    for seats, _ in standings.sides:
        if card.reset_by[seats[0]]:
            who, total = named(standings, seats), card.totals[seats[0]]
            reached = total - card.reset_by[seats[0]]
            yield f"{who} reached a total of exactly {reached}: reset to {total}."
    just_out = [seat for seat in standings.out if card.out_after[seat] == card.holes_played]
    if just_out and card.still_in():
        yield are_out(standings, just_out)


def _sweeps(names: Sequence[str], settled: Settlement) -> Iterator[str]:
    sweepers = [name for seat, name in enumerate(names) if settled.sweeps[seat] != NO_SWEEP]
    others = "each opponent" if settled.sides.has_teams else "anybody else"
    yield f"{listed(sweepers)} made a sweep, so {others} scores {max(list(settled.sweeps))}."


def _hole_resets(names: Sequence[str], settled: Settlement) -> Iterator[str]:
    for seat, name in enumerate(names):
        if (before := settled.layout_scores[seat]) != (after := settled.after_resets[seat]):
            yield f"{name} had exactly {before}: reset to {after}."


def _closers_rule(rules: Rules, names: Sequence[str], settled: Settlement) -> str:
    """Empty if the rule changed nothing."""
    name = names[settled.closer]
    before, after = settled.after_resets[settled.closer], settled.after_closer[settled.closer]
    # With 10 added to 10, nothing was doubled.
    cases = filter(None, [rules.closer.if_lowest, rules.closer.if_not_lowest])
    is_doubled = after == 2 * before and any(case.multiply == 2 for case in cases)
    changes = [f"{before} {'doubled to' if is_doubled else 'became'} {after}"] * (after != before)
    others = "each opponent" if settled.sides.has_teams else "everybody else"
    changes += [f"{others} got {settled.from_closer:+}"] * bool(settled.from_closer)
    was = "were" if name == YOU else "was"
    standing = {
        CloserRank.LOWEST: f"and {was} lowest",
        CloserRank.TIED_LOWEST: f"{'but only' if after > before else 'and'} tied for lowest",
        CloserRank.NOT_LOWEST: f"but {was} not lowest",
        CloserRank.TOO_HIGH: f"with more than {rules.closer.at_most}",
    }[settled.closer_standing]
    return f"{name} closed {standing}: {listed(changes)}." if changes else ""
