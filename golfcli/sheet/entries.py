"""What is typed for one hole: totals, layouts and who closed."""

import re
from collections.abc import Callable

from golfcli.engine.aliases import NOBODY
from golfcli.engine.cards import HIDDEN
from golfcli.engine.scorer import Scorer
from golfcli.engine.variant import Variant
from golfcli.errors import InputError
from golfcli.notation.card_warnings import CardWarnings
from golfcli.notation.cards import plain_text
from golfcli.notation.fitting import Fitter
from golfcli.notation.named_cards import mark_names
from golfcli.notation.rows import NotCardsError, read_cells
from golfcli.notation.typed import TypedLayout
from golfcli.sheet.model import Entry, Sheet, SheetHole
from golfcli.words import listed, printable, quoted, suggestion

_NUMBER = r"[+-]?\d{1,7}"
_TOTAL = re.compile(rf"({_NUMBER})(?:\.0+)?(?: +gives +({_NUMBER}))?", re.IGNORECASE)
_TOTALS = re.compile(rf"{_NUMBER}(?:(?: *[,;\t] *| +){_NUMBER})+")
_CLOSED = re.compile(r"[\s,(]*\b(closed|closer|knocked)\)?$", re.IGNORECASE)
_NOBODY_WORDS = ("none", "nobody", "no one", "-")


class EntryReader:
    def __init__(self, sheet: Sheet, warn: Callable[[str], None]) -> None:
        self._names = sheet.names
        self._variant = Variant(sheet.rules)
        self._fitter = Fitter(self._variant)
        self._warn = warn
        longest_first = sorted(map(re.escape, sheet.names), key=len, reverse=True)
        self._name = re.compile(
            rf"(?:^|(?<=[,;]))\s*({'|'.join(longest_first)})(?:\s*[:=]|\s|,|$)", re.IGNORECASE
        )

    def seat(self, name: str) -> int:
        """A player by name, or by the start of it."""
        folded = [each.casefold() for each in self._names]
        wanted = name.strip().casefold()
        seats = [seat for seat, each in enumerate(folded) if wanted and each.startswith(wanted)]
        if wanted in folded or len(seats) == 1:
            return folded.index(wanted) if wanted in folded else seats[0]
        players = listed(map(printable, self._names))
        raise InputError(
            f"{quoted(name)} is not a player.{suggestion(name, self._names)} They are {players}."
        )

    def closer(self, name: str) -> int:
        is_player = name.casefold() in (each.casefold() for each in self._names)
        return NOBODY if name.lower() in _NOBODY_WORDS and not is_player else self.seat(name)

    def starts_with_a_name(self, line: str) -> bool:
        return self._name.match(line) is not None

    def read_into(self, hole: SheetHole, line: str) -> None:
        """Take `Ann 12, Bob 7`, `Ann: 3 Q 9 / 2 K A`, all totals at once, or the next player's."""
        _, *parts = self._name.split(line) if self.starts_with_a_name(line) else [""]
        named = list(zip(parts[::2], parts[1::2], strict=True))
        if not named and (found := re.fullmatch(r"([^:]+):(.*)|([^\W\d]+) +([+-]?\d+)", line)):
            named = [(found[1], found[2]) if found[1] else (found[3], found[4])]
        if len(named) == 1 and ":" not in line and self._is_layout(line):
            named = []  # Jack may be a player, but here it is the first card.
        for name, text in named:
            self._read_one(hole, self.seat(name), text, any_size=":" in line)
        if not named:
            self._read_unnamed(hole, line)

    def _read_unnamed(self, hole: SheetHole, line: str) -> None:
        waiting = [seat for seat in range(len(self._names)) if seat not in hole.entries]
        numbers = (
            re.findall(_NUMBER, plain_text(line)) if _TOTALS.fullmatch(plain_text(line)) else []
        )
        if len(numbers) == len(self._names):
            if self._is_layout(line) and not self._variant.rules.resizes_layouts:
                raise InputError(
                    "that could be everyone's totals or one layout. Put 'totals' or a name in "
                    "front."
                )
            self.read_totals(hole, line)
        elif not waiting:
            raise InputError("every player has a score for this hole. Put a name in front.")
        else:
            self._read_one(hole, waiting[0], line, any_size=False)

    def read_totals(self, hole: SheetHole, line: str) -> None:
        words = re.split(r"[\s,;]+", line.strip())
        if len(words) != len(self._names):
            raise InputError(f"give {len(self._names)} totals, one for each player in order")
        hole.entries.update({seat: self.entry(word) for seat, word in enumerate(words)})

    def _read_one(self, hole: SheetHole, seat: int, text: str, any_size: bool) -> None:
        text, closed = _CLOSED.subn("", text.strip(" \t,;"))
        if closed:
            hole.closer = seat
        if text or not closed:
            hole.entries[seat] = self.entry(text, any_size)

    def _is_layout(self, text: str) -> bool:
        try:
            self._layout(text, any_size=False)
        except InputError:
            return False
        return True

    def _layout(self, text: str, any_size: bool) -> tuple[list[str], list[int]]:
        layout, rules = TypedLayout(0), self._variant.rules
        try:
            layout.rows = read_cells(mark_names(text, rules.deck)).rows
        except NotCardsError as error:
            raise InputError(str(error)) from None
        if not layout.rows:
            raise InputError("give a total or a layout, as in 'Ann 12' or 'Ann: 3 Q 9 / 2 K A'")
        count = len(layout.cards())
        if rules.resizes_layouts and count != rules.layout.cells and not (any_size and count > 1):
            raise InputError(
                f"give one total, one for each player, or a layout. One of other than "
                f"{rules.layout.cells} cards needs a name, a colon and two cells or more, as in "
                "'Ann: 3 .'"
            )
        return self._fitter.fit(layout)

    def entry(self, text: str, any_size: bool = True) -> Entry:
        """A total or a layout. `any_size` is false where a short layout could be totals."""
        if found := _TOTAL.fullmatch(plain_text(text).strip()):
            return Entry(int(found[1]), int(found[2] or 0))
        names, cards = self._layout(text, any_size)
        if HIDDEN in cards:
            raise InputError("a hole is scored with every card face up, so ? cannot be entered")
        rules, scorer = self._variant.rules, Scorer(self._variant)
        CardWarnings(self._variant, self._warn).check(names, rules.deck.packs_for(len(self._names)))
        width = rules.layout.columns
        rows = (" ".join(names[start : start + width]) for start in range(0, len(names), width))
        return Entry(scorer.score_cards(cards), scorer.opponents, " / ".join(rows), scorer.sweep())
