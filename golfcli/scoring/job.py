"""One run of `golf score`: choosing the rules, and whether the layouts are a table or a stream."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice

from golfcli.engine.rules import MAX_PLAYERS, Rules
from golfcli.engine.variant import Variant
from golfcli.errors import InputError, MisfitError
from golfcli.notation.fitting import Fitter
from golfcli.notation.layouts import read_layouts
from golfcli.notation.typed import TypedLayout
from golfcli.progress import Reporter
from golfcli.rulefile import locate
from golfcli.rulefile.loader import load
from golfcli.scoring.outputs import Output
from golfcli.scoring.typed_scorer import TypedScorer
from golfcli.words import counted, listed, name_key, printable, quoted

_GUESSED_SIZES = (4, 9)


class ScoringJob:
    """`rules_for_size` is given when nobody chose the rules, so that a layout's size may.

    With `keeps_going`, a layout that cannot be scored is reported and counted in `refused`.
    """

    def __init__(
        self,
        rules: Rules,
        reporter: Reporter,
        closer: str | None = None,
        rules_for_size: Callable[[int], Rules] | None = None,
        keeps_going: bool = False,
    ) -> None:
        self.refused = 0
        self._keeps_going = keeps_going
        self._scorer = TypedScorer(rules, reporter.warn)
        self._reporter = reporter
        self._closer = closer
        self._rules_for_size = rules_for_size

    def layouts(self, lines: Iterable[str]) -> Iterator[TypedLayout]:
        return read_layouts(lines, self._scorer.rules, self._reporter.note, self._keeps_going)

    def layouts_in(self, sources: Iterable[tuple[str, Iterable[str]]]) -> Iterator[TypedLayout]:
        """Those of several files, each given by its name and lines."""
        for name, lines in sources:
            try:
                layouts = self.layouts(lines)
                for layout in chain([_first(layouts)], layouts):
                    layout.source = name
                    yield layout
            except InputError as error:
                raise InputError(f"{printable(name)}: {error}") from None

    def fits(self, layout: TypedLayout) -> bool:
        return self._scorer.fitter.is_complete(layout)

    def run(self, layouts: Iterator[TypedLayout], output: Output) -> None:
        first = _first(layouts)
        # A line that cannot be read does not tell whether the layouts have names.
        while first.faults() and not self._is_one_table() and (later := next(layouts, None)):
            self._is_sound(first, output)
            first = later
        ahead = [first]
        if first.label or (self._rules_for_size and not self.fits(first)):
            ahead += islice(layouts, 1)
            if len(ahead) == 1:
                self._guess_rules(first)
        try:
            if first.name or (first.label and len(ahead) > 1 and (ahead[1].label or ahead[1].name)):
                self._named_layouts(self._with_names(chain(ahead, layouts), output), output)
            elif self._closer is not None:
                raise InputError("--closer needs layouts with names, as in 'Ann: 3 Q 9 / 2 K A'")
            else:
                self._stream(chain(ahead, layouts), output, named=False)
        finally:
            output.flush()
        output.finish(self._scorer.rules)
        if hidden := self._scorer.hidden:
            self._reporter.note(f"{counted(hidden, 'card')} hidden: the total is what shows.")
        if self.refused:
            self._reporter.note(f"golf: {counted(self.refused, 'layout')} could not be scored.")

    def _is_one_table(self) -> bool:
        """Whether the score of a layout with a name may depend on the others'."""
        return self._closer is not None or self._scorer.compares_players()

    def _refuse(self, layout: TypedLayout, problems: list[str], output: Output) -> None:
        if not self._keeps_going:
            raise InputError(problems[0]) from None
        self.refused += 1
        output.add_refusal(layout, problems)
        for problem in problems:
            self._reporter.note(f"golf: {problem}")

    def _is_sound(self, layout: TypedLayout, output: Output) -> bool:
        """Whether all its lines could be read. If not, it is refused."""
        faults = [_file_of(layout) + fault for fault in layout.faults()]
        if faults and len(layout.rows) > self._scorer.rules.layout.rows:
            faults.append(f"{place_of(layout)}: {len(layout.rows)} rows from here are not scored.")
        if faults:
            self._refuse(layout, faults, output)
        return not faults

    def _with_names(self, layouts: Iterable[TypedLayout], output: Output) -> Iterator[TypedLayout]:
        for layout in layouts:
            layout.name = layout.name or layout.label
            if layout.name:
                yield layout
                continue
            problems = [_file_of(layout) + fault for fault in layout.faults()] or [
                f"{place_of(layout)}: this layout has no name, but the first has one. Name all or "
                "none."
            ]
            if self._is_one_table():
                # Without its name, there is no telling where one table ends.
                raise InputError(problems[0])
            self._refuse(layout, problems, output)

    def _guess_rules(self, layout: TypedLayout) -> None:
        size = len(layout.cards())
        if self._rules_for_size and not self.fits(layout) and size in _GUESSED_SIZES:
            scorer = TypedScorer(self._rules_for_size(size), self._reporter.warn)
            # Four cards may also be six with two cells left empty.
            may_be_short = layout.has_empty_fields and size < self._scorer.rules.layout.cells
            if scorer.fitter.has_shape(layout) and not may_be_short:
                self._scorer = scorer
                self._reporter.note(
                    f"{size} cards, so scored as {scorer.rules.name}. --rules chooses otherwise."
                )

    def _stream(self, layouts: Iterable[TypedLayout], output: Output, named: bool) -> None:
        for layout in layouts:
            if self._keeps_going and not self._is_sound(layout, output):
                continue
            try:
                if layout.name and not named:
                    raise InputError(
                        f"{quoted(layout.name)} has a name, but the first layout has none. Name "
                        "all or none."
                    )
                output.add_layout(self._scorer, layout)
            except InputError as error:
                self._refuse(layout, [_located(error, layout)], output)

    def _named_layouts(self, layouts: Iterator[TypedLayout], output: Output) -> None:
        ahead = list(islice(layouts, MAX_PLAYERS + 1))
        layouts = chain(ahead, layouts)
        if self._is_one_table():
            tables = _checked_tables(layouts, has_closer=self._closer is not None)
        elif len(ahead) <= MAX_PLAYERS:
            tables = _tables_of(layouts)
        else:
            self._stream(layouts, output, named=True)
            return
        most = 0
        for table in tables:
            self._table(table, output)
            most = max(most, len(table))
        if self._closer is None and most > 1 and self._scorer.rules.closer.matters:
            self._reporter.note(
                "These rules change the closer's score. Name the closer with --closer."
            )

    def _table(self, seated: list[TypedLayout], output: Output) -> None:
        sound = [layout for layout in seated if self._can_be_scored(layout, output)]
        if len(sound) == len(seated):
            output.add_table(self._scorer, seated, self._scorer.table(seated, self._closer))
        elif self._is_one_table():
            for layout in sound:
                problem = InputError("its score depends on the rest of its table.")
                self._refuse(layout, [_located(problem, layout)], output)
        else:
            # They are not scored as a table, because that would name a winner.
            self._stream(sound, output, named=True)

    def _can_be_scored(self, layout: TypedLayout, output: Output) -> bool:
        if not self._is_sound(layout, output):
            return False
        try:
            self._scorer.fitter.fit(layout)
        except InputError as error:
            self._refuse(layout, [_located(error, layout)], output)
            return False
        return True


def _first(layouts: Iterator[TypedLayout]) -> TypedLayout:
    first = next(layouts, None)
    if first is None:
        raise InputError("found no cards. Try: golf score 3S QH 9C 2S KD AH")
    return first


def _located(error: InputError, layout: TypedLayout) -> str:
    where = place_of(layout) + (f", {quoted(layout.name)}" if layout.name else "")
    fitting = _built_ins_that_fit(layout) if isinstance(error, MisfitError) else []
    hint = f" It fits {listed(fitting)}: choose with --rules." if fitting else ""
    return f"{where}: {error}{hint}"


def _built_ins_that_fit(layout: TypedLayout) -> list[str]:
    names = []
    for name, fitter in _built_in_fitters().items():
        try:
            fitter.fit(layout, any_size=False)
        except InputError:
            continue
        names.append(name)
    return names


@cache
def _built_in_fitters() -> dict[str, Fitter]:
    files = locate.rule_files(locate.built_in_folder())
    return {name: Fitter(Variant(load(path))) for name, path in files.items()}


def _file_of(layout: TypedLayout) -> str:
    return f"{printable(layout.source)}: " if layout.source else ""


def place_of(layout: TypedLayout) -> str:
    return f"{_file_of(layout)}line {layout.line}"


def _tables_of(layouts: Iterable[TypedLayout]) -> Iterator[list[TypedLayout]]:
    """A name that comes again starts a new table."""
    table: dict[str, TypedLayout] = {}
    for layout in layouts:
        if name_key(layout.name) in table:
            yield list(table.values())
            table = {}
        table[name_key(layout.name)] = layout
        if len(table) > MAX_PLAYERS:
            raise InputError(
                f"layouts with names are one table, and a table has {MAX_PLAYERS} seats at most"
            )
    yield list(table.values())


def _checked_tables(
    layouts: Iterable[TypedLayout], has_closer: bool
) -> Iterator[list[TypedLayout]]:
    """Each table, once the next has the same names. If not, the cut between them is in doubt."""
    tables = _tables_of(layouts)
    table = next(tables)
    for following in tables:
        again = f"{place_of(following[0])}: {quoted(following[0].name)} comes again"
        if has_closer:
            raise InputError(f"{again}, but --closer is for one hole. Score each hole by itself.")
        if _names(following) != _names(table):
            raise InputError(
                f"{again}, so a new table starts, with {_listing(following)}. The one before has "
                f"{_listing(table)}, and under these rules every table needs the same players."
            )
        yield table
        table = following
    yield table


def _names(table: list[TypedLayout]) -> set[str]:
    return {name_key(layout.name) for layout in table}


def _listing(table: list[TypedLayout]) -> str:
    return listed(printable(layout.name) for layout in table)
