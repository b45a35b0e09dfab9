"""``python -m benchmarks`` runs ``speed`` and then ``strength``, whose arguments it takes."""

import sys

from benchmarks import speed, strength

if __name__ == "__main__":
    arguments = sys.argv[1:]
    speed_status = speed.main(["--write"] if "--write" in arguments else [])
    strength_status = strength.main(arguments)
    sys.exit(max(speed_status, strength_status))
