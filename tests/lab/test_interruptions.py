"""Runs that are stopped, files that are cut short, and a cluster that loses a worker."""

import json
import signal
import socket
from pathlib import Path

import psutil
import pytest

from cobblekey import BadSetup
from cobblekey.lab import running
from cobblekey.lab.arena import tournament
from cobblekey.lab.job import plan
from cobblekey.lab.records import open_records
from tests.server.harness import until

LINE = "arena league --bots tests.lab.entrants:Held,easy --games 8 --timeout 600 --json"
FILE = Path("games.jsonl")
JOB = plan("league", ["greedy", "easy"])


def held():
    """The waiting games: each one's process, by the process that started it."""
    return dict(map(int, file.name.split("-")[1:]) for file in Path().glob("held-*"))


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_as_if_undisturbed(command, printed):
    assert printed == command(f"{LINE} --workers 1 --records whole.jsonl").out
    assert FILE.read_bytes() == Path("whole.jsonl").read_bytes()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes(command, start, how):
    Path("hold").touch()
    run = start("cobblekey", *LINE.split(), "--workers", 1, "--records", FILE)
    until(lambda: held() and FILE.read_bytes().count(b"\n") == 2)
    run.send_signal(how)
    _, said = run.communicate(timeout=60)
    assert said == ("Stopped. Run the same command to go on.\n" if how == signal.SIGINT else "")
    until(lambda: ended(held()[run.pid]))
    Path("hold").unlink()
    Path("made").unlink()
    resumed = command(f"{LINE} --records {FILE}").out
    assert Path("made").stat().st_size == 6 * 2, "two seats in each of the six games left"
    assert_as_if_undisturbed(command, resumed)


def test_a_line_cut_short_is_played_again():
    figures, whole = tournament(JOB, 2, workers=1, records=FILE), FILE.read_bytes()
    for size in (5, len(whole) - 1):
        FILE.write_bytes(whole[:size])
        assert tournament(JOB, 2, workers=1, records=FILE) == figures
        assert FILE.read_bytes() == whole
    assert tournament(JOB, 1, records=FILE)["games"] == 1
    assert FILE.read_bytes() == whole


def test_a_file_that_is_not_this_runs_is_left_alone():
    tournament(JOB, 1, records=FILE)
    line, reseeded = FILE.read_bytes(), plan("league", ["greedy", "easy"], seed=1)
    for job, content, words in [
        (JOB, b"my notes", "something other"),
        (reseeded, line, "something other"),
        (JOB, line + line, "Line 2"),
        (JOB, line[:500] + b"\n" + line, "Line 1"),
    ]:
        FILE.write_bytes(content)
        with pytest.raises(BadSetup, match=words):
            tournament(job, 3, records=FILE)
        assert FILE.read_bytes() == content


def test_two_runs_cannot_share_a_file():
    with open_records(FILE, JOB), pytest.raises(BadSetup, match="Another run"):
        tournament(JOB, 1, records=FILE)


def test_a_cluster_that_loses_a_worker_gives_the_same_results(command, start):
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    found = Path("scheduler.json")
    start("distributed.cli.dask_scheduler", *local, "--port", 0, "--scheduler-file", found)
    until(lambda: found.exists() and found.read_bytes().rstrip().endswith(b"}"))
    address = json.loads(found.read_bytes())["address"]
    worker = ("distributed.cli.dask_worker", address, *local, "--no-nanny", "--nthreads", 1)
    workers = [start(*worker, "--local-directory", Path.cwd()) for _ in range(2)]
    Path("hold").touch()
    run = start("cobblekey", *LINE.split(), "--cluster", address, "--records", FILE)
    until(lambda: held().keys() == {worker.pid for worker in workers})
    workers[0].kill()
    until(lambda: ended(held()[workers[0].pid]))
    Path("hold").unlink()
    printed, said = run.communicate(timeout=120)
    assert (run.returncode, said) == (0, "")
    assert psutil.Process(workers[1].pid).children() == []
    assert_as_if_undisturbed(command, printed)
    with pytest.raises(SystemExit, match="nowhere:Bot cannot be loaded"):
        command(f"arena league --bots easy,nowhere:Bot --games 2 --cluster {address}")


def test_a_cluster_that_does_not_answer_is_named(command, monkeypatch):
    monkeypatch.setattr(running, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(SystemExit, match=f"cluster at {address}"):
            command(f"arena league --bots easy,easy --cluster {address}")
