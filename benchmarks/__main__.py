"""Both tables of docs/performance.md: ``python -m benchmarks``. Arguments go to ``strength``."""

import sys

from benchmarks import speed, strength

if __name__ == "__main__":
    sys.exit(speed.main([]) | strength.main(sys.argv[1:]))
