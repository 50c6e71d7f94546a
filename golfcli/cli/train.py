"""golf train"""

from typing import Annotated

from golfcli.cli import options
from golfcli.cli.console import ConsoleReporter
from golfcli.cli.options import option, seat_count
from golfcli.words import printable


def train(
    rules: options.RulesName = None,
    changes: options.Changes = None,
    players: Annotated[
        int | None, seat_count("Seats at the table. Default: the fewest that the rules allow.")
    ] = None,
    holes: Annotated[
        int | None,
        option(
            "--holes N", "Holes of self-play. Default: the usual budget.", min=1, max=1_000_000_000
        ),
    ] = None,
) -> None:
    """Let the expert learn a house rule ahead of time, or any rules for longer.

    \b
    Examples:
      golf train --rules grandma --players 3
      golf train --rules classic --holes 200000

    The built-in rules come learned, and others start from the nearest of those. The longest
    training is the one kept, and play, simulate and hint then use it.
    """
    from golfcli.bots.expert.cache import cache_path, weights_for
    from golfcli.bots.expert.shipped import shipped_weights
    from golfcli.engine.seating import check_seating, fewest_players
    from golfcli.engine.variant import Variant

    resolved = options.chosen_rules(rules, changes)
    seats, variant = players or fewest_players(resolved), Variant(resolved)
    check_seating(resolved, seats)
    weights = weights_for(variant, seats, ConsoleReporter(), holes, must_keep=True)
    print(
        f"The expert knows {printable(resolved.name)} for {seats} players from {weights.holes:,} "
        "holes."
    )
    built_in = shipped_weights(resolved, seats)
    if weights == built_in:
        print("That lesson comes with golf. To add to it, give --holes.")
        return
    if built_in:
        print(f"They add to the {built_in.holes:,} that come with golf.")
    print(f"Its lesson is kept in {cache_path(variant, seats)}")
