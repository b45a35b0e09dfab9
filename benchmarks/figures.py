"""How every benchmark reports: it prints tables, and with ``--write`` updates docs/figures.md."""

import argparse
import os
import platform
import re
import shlex
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "figures.md"
PAGE_WIDTH = 100


class Section:
    """The tables of one part of the page. Rows are printed as they come, since runs are long."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def table(self, *titles: str) -> None:
        self._add("")
        self.row(*titles)
        self.row(*["---"] * len(titles))

    def row(self, *cells: object) -> None:
        self._add(f"| {' | '.join(map(str, cells))} |")

    def _add(self, line: str) -> None:
        print(line, flush=True)
        self.lines.append(line)


class Report:
    """One run of a benchmark: its command line, its sections and the limits that it broke."""

    def __init__(self, module: str, description: str | None) -> None:
        self.parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
        self.parser.add_argument("--write", action="store_true", help="update docs/figures.md")
        self.failures: list[str] = []
        self._command = self.parser.prog
        self._write = False

    def parse(self, arguments: Sequence[str]) -> argparse.Namespace:
        options = self.parser.parse_args(arguments)
        self._command = f"{self.parser.prog} {shlex.join(arguments)}"
        self._write = options.write
        return options

    @contextmanager
    def section(self, name: str, method: str, libraries: Sequence[str] = ()) -> Iterator[Section]:
        """Fill the part of the page with this name. A run that is cut short writes nothing."""
        if self._write:
            # A missing marker should fail now, and not after hours of measuring.
            _split_page(name)
        section = Section()
        yield section
        if self._write:
            write_section(name, section, self._command, method, describe_machine(libraries))

    def require(self, holds: bool, failure: str) -> None:
        """A regression limit. Breaking one changes the exit status, and never the page."""
        if not holds:
            self.failures.append(failure)

    def exit_status(self) -> int:
        for failure in self.failures:
            print(f"Failed: {failure}", file=sys.stderr)
        return 1 if self.failures else 0


def describe_machine(libraries: Sequence[str]) -> str:
    processor = platform.processor() or platform.machine()
    cpuinfo = Path("/proc/cpuinfo")
    if cpuinfo.exists() and (
        model := re.search(r"model name\s*: (.+)", cpuinfo.read_text("utf-8"))
    ):
        processor = model[1]
    versions = {"Python": platform.python_version()} | {name: version(name) for name in libraries}
    software = [f"{name} {'.'.join(full.split('.')[:2])}" for name, full in versions.items()]
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}; {', '.join(software)}"


def write_section(name: str, section: Section, command: str, method: str, machine: str) -> None:
    before, after = _split_page(name)
    notes = [
        f"- Command: `{command}`",
        f"- Machine: {machine}",
        *map(_bullet, f"Method: {method.strip()}".split("\n\n")),
    ]
    text = "\n".join([before, *section.lines, "", *notes, "", after])
    PAGE.write_text(text, encoding="utf-8", newline="\n")


def _bullet(paragraph: str) -> str:
    text = " ".join(paragraph.split())
    return textwrap.fill(
        text, PAGE_WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
    )


def _split_page(name: str) -> tuple[str, str]:
    """The page up to a section's opening marker, and from its closing one."""
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(begin)
    if end not in rest:
        sys.exit(f"{PAGE} has no section between {begin} and {end}.")
    return before + begin, rest[rest.index(end) :]
