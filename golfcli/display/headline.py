"""A hole's headline: who won it, and what a sweep, the closer's rule or a reset did."""

from collections.abc import Iterator, Sequence

from golfcli.engine.aliases import NOBODY
from golfcli.engine.bits import bits_of
from golfcli.engine.rules import Rules
from golfcli.engine.settlement import NO_SWEEP, CloserRank, Settlement
from golfcli.words import YOU, listed


def hole_headline(
    number: int,
    rules: Rules,
    names: Sequence[str],
    settled: Settlement,
    totals: Sequence[tuple[int, int]],
) -> str:
    """`totals` has each seat's total before and after the hole."""
    winners, closer = bits_of(settled.winners()), settled.closer
    who, score = listed(names[seat] for seat in winners), settled.scores[winners[0]]
    closing = "" if closer == NOBODY or settled.is_swept else _closers_rule(rules, names, settled)
    said = [f"{who} {'shared' if winners[1:] else 'won'} it with {score}."]
    if winners == [closer] and not closing:
        said = [f"{who} closed it, and won with {score}."]
    said += _sweeps(names, settled) if settled.is_swept else _hole_resets(names, settled)
    if closing or (closer != NOBODY and winners != [closer]):
        said.append(closing or f"{names[closer]} closed it.")
    for seat, (before, after) in enumerate(totals):
        if (reached := before + settled.scores[seat]) != after:
            said.append(f"{names[seat]} reached a total of exactly {reached}: reset to {after}.")
    return " ".join([f"Hole {number} is over.", *said])


def _sweeps(names: Sequence[str], settled: Settlement) -> Iterator[str]:
    sweepers = [name for seat, name in enumerate(names) if settled.sweeps[seat] != NO_SWEEP]
    yield f"{listed(sweepers)} made a sweep, so anybody else scores {max(list(settled.sweeps))}."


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
    changes += [f"everybody else got {settled.from_closer:+}"] * bool(settled.from_closer)
    was = "were" if name == YOU else "was"
    standing = {
        CloserRank.LOWEST: f"and {was} lowest",
        CloserRank.TIED_LOWEST: f"{'but only' if after > before else 'and'} tied for lowest",
        CloserRank.NOT_LOWEST: f"but {was} not lowest",
    }[settled.closer_standing]
    return f"{name} closed {standing}: {listed(changes)}." if changes else ""
