"""Users' bots, good and bad, for the arena to load by name."""

import os
import random
import signal
import sys
import time
from pathlib import Path


class First:
    def __init__(self, *, seed):
        self.asked = 0

    def choose(self, view):
        self.asked += 1
        return self.third(view) if self.asked == 3 else self.usual(view)

    def usual(self, view):
        return next(iter(view.legal_moves()))

    third = usual


class Untidy(First):
    """Prints, answers in text, and leans on the global generator and on a set's order."""

    def choose(self, view):
        print("thinking")
        return random.choice(list({str(move) for move in view.legal_moves()}))


class Limited(First):
    def __init__(self, seed, seconds=None, effort=7):
        super().__init__(seed=seed)
        print(seconds, effort)


class Raises(First):
    def third(self, view):
        raise KeyError("oops")


class Quits(First):
    def third(self, view):
        sys.exit()


class Dies(First):
    def third(self, view):
        os._exit(7)


class Hangs(First):
    def third(self, view):
        # One call into C, which never lets go of the interpreter.
        return sum(range(10**18))


class Cheats(First):
    def third(self, view):
        return "flip z9"


class Silent(First):
    def third(self, view):
        return None


class Unseeded:
    pass


class KilledOnce(First):
    def third(self, view):
        if not Path("killed").exists():
            Path("killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return self.usual(view)


class Held(First):
    """While the file ``hold`` lasts, games wait once that many bots have been made."""

    def __init__(self, *, seed):
        super().__init__(seed=seed)
        with Path("made").open("ab") as made:
            made.write(b".")
        if Path("hold").exists() and Path("made").stat().st_size > 4:
            Path(f"held-{os.getppid()}-{os.getpid()}").touch()
            while Path("hold").exists():
                time.sleep(0.02)
