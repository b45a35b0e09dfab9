"""Lays the figures out as one HTML page: a section for each question, with plots and tables."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from cobblekey.core.messages import say
from cobblekey.lab.balance import plots
from cobblekey.lab.balance.json_types import BalanceJson, PieceSummary
from cobblekey.lab.balance.measures import SHARES
from cobblekey.lab.balance.readers import reader_for
from cobblekey.lab.estimates import Estimate

_TEMPLATE = Path(__file__).with_name("report.html")


class Table(NamedTuple):
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Section(NamedTuple):
    """``plots`` maps each one's description to its image."""

    name: str
    plots: Mapping[str, str]
    tables: Sequence[Table]


class Report:
    """``figures`` is what ``cobblekey balance --json`` prints."""

    def __init__(self, figures: BalanceJson, language: str) -> None:
        self.figures = figures
        self.language = language
        self.setups = figures["setups"]
        self.reader = reader_for(figures["game"])

    def word(self, key: str, **facts: object) -> str:
        return say(f"balance.{key}", facts, self.language)

    def html(self) -> str:
        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
        return template.render(
            language=self.language,
            word=self.word,
            figures=self.figures,
            sections=list(self._sections()),
        )

    def _sections(self) -> Iterator[Section]:
        yield self._overview()
        yield self._seats()
        yield self._length()
        if self.reader.section:
            yield self._pieces(self.reader.section)
        if self.reader.has_points:
            yield self._points()

    def _overview(self) -> Section:
        columns = {letter: setup["whole"] for letter, setup in self.setups.items()}
        if differences := self.figures["differences"]:
            columns["B − A"] = differences  # noqa: RUF001
        rows = [
            [self.word(f"figure.{name}"), *(_shown(one[name], name) for one in columns.values())]
            for name in columns["A"]
        ]
        table = Table("", [self.word("measure"), *columns], rows)
        return Section("comparison" if differences else "overview", {}, [table])

    def _seats(self) -> Section:
        sides = self.figures["sides"]
        places = [self.word("place", place=place) for place in range(1, len(sides) + 1)]
        seats = [self.word("seat", seats=side) for side in sides]
        by_order = {letter: setup["by_order"] for letter, setup in self.setups.items()}
        by_seat = {letter: setup["by_seat"] for letter, setup in self.setups.items()}
        drawn, tables = {}, []
        for name, names, series in (("by_order", places, by_order), ("by_seat", seats, by_seat)):
            title = self.word(name)
            drawn[title] = plots.intervals(names, series, title, percent=True, mark=1 / len(sides))
            rows = [
                [side, *(_shown(one[place], "first_wins") for one in series.values())]
                for place, side in enumerate(names)
            ]
            tables.append(Table(title, [self.word("side"), *series], rows))
        return Section("seats", drawn, tables)

    def _length(self) -> Section:
        series = {letter: setup["lengths"] for letter, setup in self.setups.items()}
        plot = plots.lengths(series, self.word("figure.turns"), self.word("games"))
        counts = [setup["endings"] for setup in self.setups.values()]
        rows = [
            [say(f"ending.{name}", {}, self.language), *(one.get(name, 0) for one in counts)]
            for name in dict.fromkeys(name for one in counts for name in one)
        ]
        table = Table("", [self.word("ending"), *series], rows)
        return Section("length", {self.word("length.title"): plot}, [table])

    def _pieces(self, section: str) -> Section:
        pieces = {letter: setup["pieces"] for letter, setup in self.setups.items()}
        drawn = {}
        for name in self.reader.plotted:
            # Sorted by the first set-up that has the piece, so that the odd ones stand out.
            values = {
                piece: _number(figures[name]) or 0
                for own in reversed(pieces.values())
                for piece, figures in own.items()
            }
            order = sorted(values, key=lambda piece: (-values[piece], piece))
            series = {
                letter: [_estimate(own.get(piece, {}), name) for piece in order]
                for letter, own in pieces.items()
            }
            title = self.word(f"figure.{name}")
            mark = 1 / len(self.figures["sides"]) if name == "holder_wins" else None
            drawn[title] = plots.intervals(order, series, title, percent=name in SHARES, mark=mark)
        tables = [self._piece_table(letter, own) for letter, own in pieces.items()]
        return Section(section, drawn, tables)

    def _piece_table(self, letter: str, pieces: Mapping[str, PieceSummary]) -> Table:
        names = (*self.reader.fixed_columns, *self.reader.columns)
        rows = [
            [piece, *(_shown(one[name], name) for name in names)] for piece, one in pieces.items()
        ]
        columns = [self.word("card"), *(self.word(f"figure.{name}") for name in names)]
        return Table(letter if len(self.setups) > 1 else "", columns, rows)

    def _points(self) -> Section:
        drawn = {}
        for name in ("chance", "dead"):
            series = {
                letter: [
                    (share, _number(card["points"]) or 0)
                    for card in setup["pieces"].values()
                    if (share := _number(card[name])) is not None
                ]
                for letter, setup in self.setups.items()
            }
            across, up = self.word(f"figure.{name}"), self.word("figure.points")
            drawn[f"{up}; {across}"] = plots.points(series, across, up)
        rows = [
            [name, letter, card["points"], card["suggested_points"]]
            for letter, setup in self.setups.items()
            for name, card in setup["pieces"].items()
            if card["suggested_points"] not in (None, card["points"])
        ]
        columns = [self.word(name) for name in ("card", "setup", "figure.points", "suggested")]
        tables = [Table(self.word("mispriced"), columns, rows)] if rows else []
        return Section("points", drawn, tables)


def _estimate(piece: PieceSummary, name: str) -> Estimate | None:
    figure = piece.get(name)
    return figure if isinstance(figure, Estimate) else None


def _number(figure: object) -> float | None:
    """An estimate's value, or a plain number."""
    if isinstance(figure, Estimate):
        return figure.value
    return figure if isinstance(figure, int | float) else None


def _shown(figure: object, name: str) -> str:
    form = ".1%" if name in SHARES or name == "chance" else ".2f"
    if isinstance(figure, Estimate):
        return f"{figure.value:{form}} ({figure.low:{form}}, {figure.high:{form}})"
    if isinstance(figure, float):
        return f"{figure:{form}}"
    return "–" if figure is None else str(figure)
