"""Lays the figures out as one HTML page: a section for each question, with plots and tables."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from cobblekey.core.messages import say
from cobblekey.lab.balance import plots
from cobblekey.lab.balance.measures import SHARES
from cobblekey.lab.balance.readers import READERS, Json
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

    def __init__(self, figures: Json, language: str) -> None:
        self.figures, self.language = figures, language
        self.setups: dict[str, Json] = figures["setups"]
        self.reader = READERS[figures["game"]]

    def word(self, key: str, **facts: Any) -> str:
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
        if self.reader.pieces == "cards":
            yield self._pieces(("solved", "dead", "earned"))
            yield self._points()
        else:
            yield self._pieces(("cost", "holder_wins"))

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
        drawn, tables = {}, []
        for name in ("by_order", "by_seat"):
            series = {letter: setup[name] for letter, setup in self.setups.items()}
            sides, title = self.figures["sides"], self.word(name)
            names = [
                self.word("place", place=place)
                if name == "by_order"
                else self.word("seat", seats=side)
                for place, side in enumerate(sides, 1)
            ]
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

    def _pieces(self, plotted: Sequence[str]) -> Section:
        pieces = {letter: setup["pieces"] for letter, setup in self.setups.items()}
        drawn = {}
        for name in plotted:
            # Sorted by the first set-up that has the piece, so that the odd ones stand out.
            values = {
                piece: figures[name].value if figures[name] else 0
                for own in reversed(pieces.values())
                for piece, figures in own.items()
            }
            order = sorted(values, key=lambda piece: (-values[piece], piece))
            series = {
                letter: [own.get(piece, {}).get(name) for piece in order]
                for letter, own in pieces.items()
            }
            title = self.word(f"figure.{name}")
            mark = 1 / len(self.figures["sides"]) if name == "holder_wins" else None
            drawn[title] = plots.intervals(order, series, title, percent=name in SHARES, mark=mark)
        tables = [self._piece_table(letter, own) for letter, own in pieces.items()]
        return Section(self.reader.pieces, drawn, tables)

    def _piece_table(self, letter: str, pieces: Mapping[str, Json]) -> Table:
        fixed = ("title", "points", "chance") if self.reader.pieces == "cards" else ()
        names = (*fixed, *self.reader.columns)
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
                    (card[name] if name == "chance" else card[name].value, card["points"])
                    for card in setup["pieces"].values()
                    if card[name] is not None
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
        return Section(
            "points", drawn, [Table(self.word("mispriced"), columns, rows)] if rows else []
        )


def _shown(figure: object, name: str) -> str:
    form = ".1%" if name in SHARES or name == "chance" else ".2f"
    if isinstance(figure, Estimate):
        return f"{figure.value:{form}} ({figure.low:{form}}, {figure.high:{form}})"
    if isinstance(figure, float):
        return f"{figure:{form}}"
    return "–" if figure is None else str(figure)
