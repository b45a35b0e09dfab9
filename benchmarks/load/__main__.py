"""``python -m benchmarks.load [PART ...]``. It exits with 1 if a target is missed."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import lesson, school, throughput
from cobblekey.server.serve import allow_many_sockets

PARTS = {
    "throughput": throughput.measure,
    "school": school.measure,
    "stored": school.measure_stored,
    "lesson": lesson.measure,
}

if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    allow_many_sockets()
    # A system's temporary folder may be in memory, where a commit would cost nothing.
    with TemporaryDirectory(dir=Path(__file__).parent) as folder:
        met = [PARTS[part](Path(folder)) for part in sys.argv[1:] or PARTS]
    sys.exit(not all(met))
