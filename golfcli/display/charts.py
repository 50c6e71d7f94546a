"""Small charts in text: bars for one series, and lines for several."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import fmean

from rich.text import Text

from golfcli.display.screen import Lines, Screen
from golfcli.words import printable

_MOST_BARS = 18
_BAR_WIDTH = 3
_LINE_COLOURS = "green", "cyan", "yellow", "magenta", "red", "blue"
_PLOT_WIDTH, _PLOT_HEIGHT = 56, 10


def bar_chart(
    screen: Screen,
    values: Sequence[float],
    step: str,
    unit: str,
    decimals: int = 0,
    higher_is_better: bool = True,
    height: int = 5,
) -> Lines:
    """Bars rise or hang from a line at 0. Where there are too many, each is a mean of several."""
    sign = "+" if min(values) < 0 else ""
    margin = max(len(step), len(unit)) + 1
    widest = max(len(f"{value:{sign}.{decimals}f}") for value in values)
    width = max(_BAR_WIDTH, widest, len(str(len(values)))) + 1
    size = ceil(len(values) / max(1, min(_MOST_BARS, (screen.width - margin) // width)))
    starts = range(0, len(values), size)
    means = [fmean(values[start : start + size]) for start in starts]
    steps = [str(min(start + size, len(values))) for start in starts]
    figures = [
        f"{round(mean, decimals) + 0.0:{sign if mean else ''}.{decimals}f}" for mean in means
    ]
    note = f"Each figure is the mean of the {size} {step.lower()}s up to that one."
    notes = screen.wrapped(Text(note, "dim")) if size > 1 else []
    if screen.sentences:
        said = (f"{step.lower()} {at}: {figure}" for at, figure in zip(steps, figures, strict=True))
        return [Text(f"{unit} at {'; '.join(said)}."), *notes]

    def row(label: str, cells: Sequence[str], style: str = "") -> Text:
        return Text(f"{label:<{margin}}" + "".join(f"{each:>{width}}" for each in cells), style)

    def bars(side: int) -> Lines:
        style = ("green" if side > 0 else "red") if higher_is_better else "cyan"
        rows = _rows(screen, [side * mean for mean in means], span / height, side > 0)
        return [row("", [each * _BAR_WIDTH for each in cells], style) for cells in rows]

    span = max(0, *means) - min(0, *means) or 1
    axis = Text(f"{0:>{margin - 1}} " + screen.symbol("─", "-") * width * len(means), "dim")
    return [*bars(1)[::-1], axis, *bars(-1), row(unit, figures), row(step, steps, "dim"), *notes]


def _rows(screen: Screen, lengths: list[float], per_row: float, rises: bool) -> list[list[str]]:
    """From the axis outward, in halves of a row. No bar is too short to see."""
    halves = [max(1, round(2 * length / per_row)) if length > 0 else 0 for length in lengths]
    parts = screen.symbol(" ▄█" if rises else " ▀█", " .#" if rises else " '#")
    return [
        [parts[min(2, max(0, each - 2 * level))] for each in halves]
        for level in range(ceil(max(halves) / 2))
    ]


def line_chart(
    screen: Screen, series: Mapping[str, Sequence[float | None]], first: str, last: str
) -> Lines:
    """The first few series, which are equally long. `first` and `last` label the two ends.

    Each line has a mark as well as a colour, and is drawn over those that come after it.
    """
    shown = list(series.items())[: len(_LINE_COLOURS)]
    values = [value for _, line in shown for value in line if value is not None]
    low, high = min(values), max(values)
    margin = max(len(f"{each:.0f}") for each in (low, high))
    width = max(2, min(_PLOT_WIDTH, screen.width - margin - 2))
    height = max(3, min(_PLOT_HEIGHT, screen.console.height // 3))
    marks = screen.symbol("●○■□▲×", "*o#+^x")
    plot = [[Text(" ")] * width for _ in range(height)]
    for index, (_, line) in reversed(list(enumerate(shown))):
        for column in range(width):
            if (value := _between(line, column / (width - 1))) is not None:
                row = round((high - value) / (high - low or 1) * (height - 1))
                plot[row][column] = Text(marks[index], _LINE_COLOURS[index])
    labels = {0: f"{high:.0f}", height - 1: f"{low:.0f}"}
    axis = screen.symbol("│", "|")
    key = [
        Text.assemble((marks[index], _LINE_COLOURS[index]), f" {printable(name)}")
        for index, (name, _) in enumerate(shown)
    ]
    key += [Text(f"({len(series) - len(shown)} more not drawn)", "dim")] * (
        len(series) > len(shown)
    )
    return [
        *(
            Text.assemble((f"{labels.get(row, ''):>{margin}} {axis}", "dim"), *cells)
            for row, cells in enumerate(plot)
        ),
        Text(f"{'':>{margin + 2}}{first} {last:>{max(0, width - len(first) - 1)}}", "dim"),
        *screen.wrapped(Text("  ").join(key)),
    ]


def _between(line: Sequence[float | None], share: float) -> float | None:
    """A line's value at some share of its length."""
    place = share * (len(line) - 1)
    before, after = line[int(place)], line[ceil(place)]
    return None if before is None or after is None else before + (after - before) * (place % 1)
