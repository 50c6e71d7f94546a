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
    """Let the expert learn a rule set ahead of time, or for longer.

    \b
    Examples:
      golf train --rules 9card --players 3
      golf train --rules classic --holes 200000

    The longest training is the one kept, and play, simulate and hint then use it.
    """
    from golfcli.bots.expert.training import cache_path, weights_for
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
    print(f"Its lesson is kept in {cache_path(variant, seats)}")
