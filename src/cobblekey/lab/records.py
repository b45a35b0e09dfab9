"""A tournament's JSON Lines file. Games are in order, so its length says where to resume."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.lab.job import Job
from cobblekey.lab.results import Result, is_result


class Records:
    """Each line is a game's record, with the job and the result under ``arena``."""

    def __init__(self, file: BinaryIO, name: str, job: Job) -> None:
        self._file = file
        self._name = name
        self._job = job
        # How each line starts, which identifies even one that was cut short.
        self._prefix = json.dumps({"arena": {"job": job.fingerprint}}).encode().rstrip(b"}")

    def saved(self) -> Iterator[Result]:
        """The games so far. A last line that was cut short is dropped, to be played again."""
        self._file.seek(0)
        number = 0
        for place, line in enumerate(self._file, 1):
            result = _arena_entry(line)
            is_cut = not line.endswith(b"\n")
            has_prefix = line.startswith(self._prefix) or self._prefix.startswith(line)
            is_blank = not line.strip()
            if is_cut and (is_blank or (has_prefix and not result)):
                self._file.truncate(self._file.tell() - len(line))
                return
            if is_blank:
                continue
            is_ours = result.get("job") == self._job.fingerprint
            if not (is_ours or has_prefix or number):
                raise BadSetup("lab_records_other", file=self._name)
            if not is_ours or not is_result(result, self._job, number):
                raise BadSetup("lab_records_damaged", file=self._name, line=place)
            if is_cut:
                self._file.write(b"\n")
            yield result
            number += 1

    def add(self, result: Result) -> None:
        record = result.pop("record")
        line = json.dumps({"arena": {"job": self._job.fingerprint, **result}, **record})
        self._file.write(line.encode() + b"\n")
        self._file.flush()


def _arena_entry(line: bytes) -> dict[str, object]:
    try:
        entry = json.loads(line)["arena"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}


@contextmanager
def open_records(path: Path, job: Job) -> Iterator[Records]:
    name = excerpt(str(path), 200)
    try:
        # Reading a pipe or a terminal back would wait for ever.
        if path.exists() and not path.is_file():
            raise BadSetup("lab_records_not_a_file", file=name)
        with ExitStack() as stack:
            file = stack.enter_context(path.open("a+b"))
            # Two runs on one file would each write the same games.
            stack.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0))
            yield Records(file, name, job)
    except Timeout:
        raise BadSetup("lab_records_in_use", file=name) from None
    except OSError as error:
        raise BadSetup("lab_unwritable", file=name, reason=error.strerror) from None
