"""The process that plays games, and that a user's bot may crash. ``supervisor`` runs it.

It reads a job and then game numbers, and answers with the messages in ``protocol``.
"""

import faulthandler
import json
import os
import queue
import random
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, TextIO

from cobblekey.bots import fallbacks
from cobblekey.bots.warm_up import warm_up
from cobblekey.core.errors import CobblekeyError, IllegalMove, TooComplex, excerpt
from cobblekey.core.move import Move
from cobblekey.lab.entrants import Factory, explain
from cobblekey.lab.job import DEFAULT_EFFORT, Job, JobJson
from cobblekey.lab.protocol import BotCall, Message
from cobblekey.lab.results import Forfeit, Result, result_of

MAX_MOVES = 10_000
SECONDS_TO_IMPORT = 120
SECONDS_IDLE = 120


class Worker:
    def __init__(self, job: Job, channel: TextIO) -> None:
        self.job = job
        self.channel = channel
        self.factories: dict[str, Factory] = {}
        self.unsent_moves: list[str] = []

    def send(self, message: Message) -> None:
        print(json.dumps(message), file=self.channel, flush=True)

    @contextmanager
    def _watchdog(self, label: str, seat: int | None, seconds: float) -> Iterator[None]:
        """Run a user's code under a timeout, first sending what the supervisor needs if it dies."""
        self.send(("calling", BotCall(bot=label, seat=seat, moves=self.unsent_moves)))
        self.unsent_moves = []
        # This timer needs no interpreter lock, so it also ends a bot that is stuck in C.
        faulthandler.dump_traceback_later(seconds, exit=True, file=self.channel)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            self.send(("returned", None))

    def load(self) -> None:
        job = self.job
        if fallbacks(job.game).keys() & {entrant.name for entrant in job.entrants.values()}:
            warm_up(job.game)
        for label, entrant in job.entrants.items():
            if entrant.is_built_in:
                self.factories[label] = entrant.load(job.limit or {"effort": DEFAULT_EFFORT})
                continue
            with self._watchdog(label, None, max(job.timeout, SECONDS_TO_IMPORT)):
                self.factories[label] = entrant.load(job.limit)

    def play(self, number: int) -> Result:
        job = self.job
        self.unsent_moves = []
        state = job.start(number // job.games_a_deal)
        labels = job.seating(number)
        _seed_globals(job.bot_seed(number, None))
        players: dict[int, Any] = {}
        for _ in range(MAX_MOVES):
            if state.is_over:
                break
            seat = state.to_move
            label = labels[seat]
            view = state.view(seat)
            built_in = job.entrants[label].is_built_in
            try:
                with nullcontext() if built_in else self._watchdog(label, seat, job.timeout):
                    if seat not in players:
                        players[seat] = self.factories[label](seed=job.bot_seed(number, seat))
                    move = players[seat].choose(view)
                    move = str(move) if isinstance(move, Move) else move
            except BaseException as error:
                crash = Forfeit(seat=seat, reason="crash", detail=explain(error))
                return result_of(job, number, state, crash)
            try:
                state = state.play(move)
            except (IllegalMove, TooComplex) as error:
                illegal = Forfeit(seat=seat, reason="illegal", detail=f"{excerpt(move)}: {error}")
                return result_of(job, number, state, illegal)
            self.unsent_moves.append(move)
        return result_of(job, number, state)


def _seed_globals(seed: int) -> None:
    """Even a bot that ignores its seed then plays a game alike in any process."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _listen(requests: TextIO, pending: queue.SimpleQueue[str]) -> None:
    for line in requests:
        pending.put(line)
    # The supervisor is gone.
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Move the pipes off stdin and stdout, so that a bot's print() and input() cannot use them.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    job: JobJson = json.loads(requests.readline())
    worker = Worker(Job(**job), channel)
    pending: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, pending), daemon=True).start()
    # Exit when idle, since on a cluster nothing closes a worker whose client was killed.
    with suppress(queue.Empty, BrokenPipeError):
        try:
            worker.load()
            while True:
                number = int(pending.get(timeout=SECONDS_IDLE))
                worker.send(("result", worker.play(number)))
        except CobblekeyError as refusal:
            worker.send(("refused", refusal.to_json()))
    os._exit(0)


if __name__ == "__main__":
    main()
