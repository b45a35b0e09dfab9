"""A tournament from start to finish."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cobblekey.lab.job import Job
from cobblekey.lab.records import open_records
from cobblekey.lab.runner import run
from cobblekey.lab.standings import Standings, StandingsJson


def tournament(
    job: Job,
    games: int,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    records: Path | None = None,
    on_game: Callable[[], object] = lambda: None,
) -> StandingsJson:
    """The standings after ``games``. Those already in the file ``records`` are not played again."""
    standings = Standings(job)
    file = None
    with ExitStack() as stack:
        if records is not None:
            job = replace(job, keep="record")
            file = stack.enter_context(open_records(records, job))
            for result in islice(file.saved(), games):
                standings.add(result)
                on_game()
        left = range(standings.games, games)
        for result in stack.enter_context(closing(run(job, left, workers, cluster))):
            if file:
                file.add(result)
            standings.add(result)
            on_game()
    return standings.finish()
