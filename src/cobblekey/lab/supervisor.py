"""Runs games in worker processes, and decides which bot forfeits if one crashes or hangs."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say
from cobblekey.lab.job import Job, JobJson
from cobblekey.lab.protocol import BotCall, Message
from cobblekey.lab.results import Forfeit, Result, result_of

TRIES = 3
# SIGKILL and SIGTERM come from outside, so the game is retried before a bot forfeits.
_KILLED = (-9, -15)
# Numerical libraries get one thread each, since there is a process for each core already.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_FRAME = re.compile(r'File "(.*)", line (\d+)')

Process = subprocess.Popen[str]


class Supervisor:
    """Any number of threads may call ``play``. Each gets a process, which is kept for the next."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._lock = threading.Lock()
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._closed = False

    def play(self, number: int) -> Result:
        for tries_left in reversed(range(TRIES)):
            process = self._acquire()
            result = None
            try:
                result = self._await_result(process, number, last_try=not tries_left)
            finally:
                self._release(process, healthy=result is not None)
            if result:
                return result
        raise BadSetup("lab_worker_lost", number=number)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
            while self._idle:
                _end(self._idle.pop())

    def _acquire(self) -> Process:
        with self._lock:
            if self._closed:
                raise RuntimeError("closed")
            while self._idle and self._idle[-1].poll() is not None:
                _end(self._idle.pop())
            process = self._idle.pop() if self._idle else _start(self.job)
            self._busy.add(process)
            return process

    def _release(self, process: Process, *, healthy: bool) -> None:
        with self._lock:
            self._busy.remove(process)
            if healthy and not self._closed:
                self._idle.append(process)
            else:
                _end(process)

    def _await_result(self, process: Process, number: int, *, last_try: bool) -> Result | None:
        """The game's result, or None if the process ended through no bot's fault."""
        _send(process, number)
        open_call: BotCall | None = None
        moves: list[str] = []
        stack = ""
        for line in process.stdout or ():
            # On a timeout, faulthandler writes a stack dump to the same pipe.
            if stack or line.startswith("Timeout"):
                stack += line
                continue
            if not line.endswith("\n"):
                break
            message: Message = json.loads(line)
            if message[0] == "result":
                return message[1]
            if message[0] == "refused":
                raise BadSetup(message[1]["code"], **message[1]["facts"])
            if message[0] == "calling":
                open_call = message[1]
                moves += open_call["moves"]
            else:
                open_call = None
        status = process.wait()
        if open_call is None or (status in _KILLED and not last_try):
            return None
        detail = _stuck_at(stack) if stack else say("lab.exited", {"status": status})
        if open_call["seat"] is None:
            raise BadSetup("lab_bot_not_loaded", bot=open_call["bot"], reason=detail)
        state = self.job.start(number // self.job.games_a_deal)
        for move in moves:
            state = state.play(move)
        forfeit = Forfeit(
            seat=open_call["seat"], reason="hang" if stack else "crash", detail=detail
        )
        return result_of(self.job, number, state, forfeit)


def _start(job: Job) -> Process:
    # A fixed hash seed makes a user's bot repeatable even if it iterates over a set.
    fixed = {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    # Not multiprocessing: a Dask worker is a daemon, which it forbids to have children.
    process = subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=_ONE_THREAD | dict(os.environ) | fixed,
        # Its own process group, or Ctrl+C would look like a crash of the bot.
        process_group=0,
    )
    _send(process, job.to_json())
    return process


def _send(process: Process, request: JobJson | int) -> None:
    # A process that has ended shows as the end of its output.
    with suppress(OSError):
        print(json.dumps(request), file=process.stdin, flush=True)


def _end(process: Process) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


def _stuck_at(stack: str) -> str:
    """Where the main thread was. It is the last that ``faulthandler`` lists."""
    frame = _FRAME.search(stack.rpartition("most recent call first")[2])
    return say("lab.stuck", {"place": f"{Path(frame[1]).name}:{frame[2]}" if frame else "?"})
