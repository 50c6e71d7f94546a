"""The links to a table, and their QR code, as the host's terminal shows them."""

from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

import segno
from rich.text import Text

from golfcli.display.screen import Lines, Screen, side_by_side, widest
from golfcli.online.server.addresses import Address
from golfcli.words import listed

_QUIET_ZONE = 2
_LEAST_WIDTH_BESIDE = 24
_GUTTER = 2


class Links(NamedTuple):
    address: Address
    play: str
    watch: str

    def lines(self) -> Lines:
        return [
            Text.assemble("To play:  ", (self.play, "bold"), no_wrap=True),
            Text.assemble("To watch: ", self.watch, no_wrap=True),
        ]

    def notes(self) -> Iterator[str]:
        if self.address.is_for_this_computer_only:
            yield "Only this computer can open these links. For phones, add --lan."
        if self.address.others:
            yield f"If the links do not open, try them with {listed(self.address.others, 'or')}."

    def qr_code(self, screen: Screen, link: str) -> Lines:
        """None where it could not be drawn, or would lead nowhere."""
        if self.address.is_for_this_computer_only or not screen.has_symbols:
            return []
        drawn = StringIO()
        segno.make_qr(link, error="l").terminal(drawn, compact=True, border=_QUIET_ZONE)
        # segno draws the light modules, so the colours must not follow the terminal's theme.
        code = [Text(row, "bright_white on black") for row in drawn.getvalue().splitlines()]
        return code if widest(code) <= screen.width else []

    def lobby(self, screen: Screen, said: list[Text], room: int) -> Lines:
        """The QR code is left out if it would not fit whole."""
        paragraphs = [*map(Text, self.notes()), *said]
        code, top = self.qr_code(screen, self.play), self.lines()
        width = screen.width - (widest(code) if code else 0) - _GUTTER
        if code and width >= _LEAST_WIDTH_BESIDE and len(top) + len(code) <= room:
            narrow = screen.narrowed(width)
            paragraphs.insert(0, Text("Point a phone's camera here to join."))
            beside = [line for each in paragraphs for line in [Text(), *narrow.wrapped(each)]]
            return [*top, *side_by_side(code, beside[: room - len(top)], widest(code) + _GUTTER)]
        if code:
            paragraphs.append(Text("The QR code needs a larger window.", "dim"))
        return [*top, Text(), *(line for each in paragraphs for line in screen.wrapped(each))]
