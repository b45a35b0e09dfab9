"""A tournament's file: a line for each game, in order, so that its length says where to go on."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from filelock import FileLock, Timeout

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.lab.job import Job
from cobblekey.lab.results import Result


class Records:
    """Each line is a game's record, with the job and the result under ``arena``."""

    def __init__(self, file: BinaryIO, name: str, job: Job) -> None:
        self._file, self._name, self._job = file, name, job
        self._opening = json.dumps({"arena": {"job": job.fingerprint}}).encode().rstrip(b"}")

    def saved(self) -> Iterator[Result]:
        """The games so far. A last line that was cut short is dropped, to be played again."""
        self._file.seek(0)
        for number, line in enumerate(self._file):
            if not (line.startswith(self._opening) or self._opening.startswith(line)):
                code = "lab_records_damaged" if number else "lab_records_other"
                raise BadSetup(code, file=self._name, line=number + 1)
            if not line.endswith(b"\n"):
                self._file.truncate(self._file.tell() - len(line))
                return
            try:
                result = json.loads(line)["arena"]
            except ValueError:
                result = {}
            if result.get("number") != number or not result.keys() >= Result.__required_keys__:
                raise BadSetup("lab_records_damaged", file=self._name, line=number + 1)
            yield cast(Result, result)

    def add(self, result: Result) -> None:
        record = result.pop("record")
        line = json.dumps({"arena": {"job": self._job.fingerprint, **result}, **record})
        self._file.write(line.encode() + b"\n")
        self._file.flush()


@contextmanager
def open_records(path: Path, job: Job) -> Iterator[Records]:
    name = excerpt(str(path), 200)
    try:
        with ExitStack() as held:
            file = held.enter_context(path.open("a+b"))
            # Two runs on one file would each write the same games.
            held.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0))
            yield Records(file, name, job)
    except Timeout:
        raise BadSetup("lab_records_in_use", file=name) from None
    except OSError as error:
        raise BadSetup("lab_unwritable", file=name, reason=error.strerror) from None
