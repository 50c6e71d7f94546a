"""The rule sets, grouped so that a newcomer can choose one."""

from collections.abc import Sequence

from rich.text import Text

from golfcli.display.screen import Lines, Screen, columns
from golfcli.rulefile.catalogue import FAMILIES, Listing
from golfcli.rulefile.locate import DEFAULT_RULES
from golfcli.words import listed, printable

_ADVICE = (
    f"{DEFAULT_RULES} is the default. 'golf rules show NAME' explains a set, and "
    "'golf play -r NAME' plays it."
)


def grouped(screen: Screen, listings: Sequence[Listing]) -> Lines:
    groups = {
        heading: [each for each in listings if each.built_in and each.family == family]
        for family, heading in FAMILIES.items()
    }
    groups["Yours"] = [each for each in listings if not each.built_in]
    width = max(len(each.name) for each in listings if each.built_in)
    lines: Lines = []
    for heading, members in groups.items():
        table = columns("", "", left=2)
        for each in members:
            table.add_row(Text(f"  {printable(each.name):<{width}}", "cyan"), _summary(each))
        if members:
            lines += [Text(heading, "bold"), *screen.render(table), Text()]
    return [*lines, *screen.wrapped(_ADVICE)]


def _summary(listing: Listing) -> Text:
    others = f" Also called {listed(listing.also_called)}." if listing.also_called else ""
    return Text.assemble(printable(listing.description), (printable(others), "cyan"))
