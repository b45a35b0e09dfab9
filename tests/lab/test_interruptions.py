"""Runs that are stopped, files that are cut short, and a cluster that loses a worker."""

import json
import signal
import socket
from pathlib import Path

import psutil
import pytest

from cobblekey import BadSetup
from cobblekey.lab import runner
from cobblekey.lab.arena import tournament
from cobblekey.lab.job import plan
from cobblekey.lab.records import open_records
from cobblekey.lab.results import result_of
from tests.server.harness import until

LINE = "arena league --bots tests.lab.sample_bots:Held,easy --games 8 --timeout 600 --json"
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


def test_a_file_that_another_tool_saved_again_still_resumes():
    figures = tournament(JOB, 3, workers=1, records=FILE)
    first, second, _ = (
        json.dumps(json.loads(line), sort_keys=True, separators=(",", ":"))
        for line in FILE.read_bytes().splitlines()
    )
    for text in (f"\ufeff{first}\r\n \r\n{second}\r\n\r\n", f"{first}\n{second}"):
        FILE.write_bytes(text.encode())
        assert tournament(JOB, 3, workers=1, records=FILE) == figures
        assert FILE.read_bytes().startswith(text.encode())
        assert tournament(JOB, 3, workers=1, records=FILE) == figures


@pytest.mark.parametrize(
    "change",
    [
        {"winners": [0.0, 2.0]},
        {"winners": []},
        {"winners": [4]},
        {"scores": [1]},
        {"scores": [None] * 4},
        {"bots": ["hard"] * 4},
        {"ending": None},
        {"forfeit": {"seat": 9, "reason": "hang", "detail": ""}},
    ],
    ids=str,
)
def test_a_result_that_cannot_be_counted_is_refused_by_its_line(change):
    result = {"job": JOB.fingerprint, **result_of(JOB, 0, JOB.start(0))}
    FILE.write_text(f"\n{json.dumps({'arena': result})}\n", encoding="utf-8")
    assert tournament(JOB, 1, records=FILE)["games"] == 1
    FILE.write_text(f"\n{json.dumps({'arena': result | change})}\n", encoding="utf-8")
    with pytest.raises(BadSetup, match="Line 2"):
        tournament(JOB, 1, records=FILE)


def test_another_release_does_not_add_to_a_file(monkeypatch):
    tournament(JOB, 1, records=FILE)
    monkeypatch.setattr("cobblekey.lab.job.version", lambda _: "99")
    with pytest.raises(BadSetup, match="version of Cobblekey"):
        tournament(plan("league", ["greedy", "easy"]), 2, records=FILE)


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
    monkeypatch.setattr(runner, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(SystemExit, match=f"cluster at {address}"):
            command(f"arena league --bots easy,easy --cluster {address}")
