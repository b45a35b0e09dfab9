"""The server under load: ``python -m benchmarks.load [PART ...]``."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Report
from benchmarks.load import growth, heavy, lesson, school, throughput
from cobblekey.server.serve import allow_many_sockets

PARTS = {
    "throughput": throughput.measure,
    "school": school.measure,
    "stored": school.measure_stored,
    "lesson": lesson.measure,
    "heavy": heavy.measure,
    "growth": growth.measure,
}


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.load", __doc__)
    report.parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = report.parse(arguments).parts or list(PARTS)
    if not PARTS.keys() >= set(parts):
        report.parser.error(f"the parts are: {', '.join(PARTS)}")
    allow_many_sockets()
    # A system's temporary folder may be in memory, where a commit would cost nothing.
    with TemporaryDirectory(dir=Path(__file__).parent) as folder:
        for part in parts:
            PARTS[part](report, Path(folder))
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
