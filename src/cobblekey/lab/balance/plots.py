"""The report's plots, as SVG. Each takes one series for each set-up, by its letter."""

import io
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cobblekey.lab.estimates import Estimate

# Told apart by shape as well as by colour.
_STYLES = (("#1f5fa8", "o", "-"), ("#c2570c", "s", "--"))
_WIDTH = 7.0


def intervals(
    names: Sequence[str],
    series: Mapping[str, Sequence[Estimate | None]],
    label: str,
    *,
    percent: bool,
    mark: float | None = None,
) -> str:
    """A row for each name, with a dot for the estimate and a bar for its interval."""
    axes = _axes(1.1 + len(names) * (0.1 + 0.1 * len(series)))
    for place, (letter, (colour, marker, _)) in enumerate(_styled(series)):
        shift = (place - (len(series) - 1) / 2) * 0.35
        found = [(row + shift, one) for row, one in enumerate(series[letter]) if one]
        rows = [row for row, _ in found]
        lows, highs = [one.low for _, one in found], [one.high for _, one in found]
        axes.hlines(rows, lows, highs, colour)
        axes.plot([one.value for _, one in found], rows, marker, color=colour, ms=4, label=letter)
    if mark is not None:
        axes.axvline(mark, color="#555", linestyle=":")
    axes.set_yticks(range(len(names)), names, fontsize=9)
    axes.set(ylim=(len(names) - 0.4, -0.6), xlabel=label)
    if percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _data_url(axes, legend=len(series) > 1)


def lengths(series: Mapping[str, Sequence[tuple[int, int]]], across: str, up: str) -> str:
    axes = _axes(3)
    every = [length for counts in series.values() for length, _ in counts]
    step = (max(every) - min(every)) // 40 + 1
    edges = [edge - 0.5 for edge in range(min(every), max(every) + step + 1, step)]
    for letter, (colour, _, line) in _styled(series):
        turns, games = zip(*series[letter], strict=True)
        axes.hist(
            turns, edges, weights=games, histtype="step", color=colour, ls=line, lw=2, label=letter
        )
    axes.set(xlabel=across, ylabel=up)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    return _data_url(axes, legend=len(series) > 1)


def points(series: Mapping[str, Sequence[tuple[float, float]]], across: str, up: str) -> str:
    """A dot for each card: a share across, and its points up."""
    axes = _axes(3)
    for letter, (colour, marker, _) in _styled(series):
        shares, worths = [x for x, _ in series[letter]], [y for _, y in series[letter]]
        axes.plot(shares, worths, marker, color=colour, alpha=0.5, label=letter)
    axes.set(xlabel=across, ylabel=up)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return _data_url(axes, legend=len(series) > 1)


def _styled(series: Mapping[str, object]) -> Iterator[tuple[str, tuple[str, str, str]]]:
    return zip(series, cycle(_STYLES))


def _axes(height: float) -> Axes:
    axes = Figure(figsize=(_WIDTH, height), layout="constrained").add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    return axes


def _data_url(axes: Axes, *, legend: bool) -> str:
    """The plot as a data URL, so that the report is one file."""
    figure = axes.figure
    drawn = io.BytesIO()
    assert isinstance(figure, Figure)
    if legend:
        figure.legend(loc="outside right upper", frameon=False)
    # With no date and a fixed salt, the same games give the same bytes.
    with rc_context({"svg.hashsalt": "cobblekey"}):
        figure.savefig(drawn, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(drawn.getvalue()).decode()}"
