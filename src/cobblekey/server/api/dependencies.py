"""The server's long-lived parts, and what else a route can ask FastAPI for.

Each provider is ``async`` because FastAPI runs a plain function in a thread.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from cobblekey.learning.puzzles import Puzzle
from cobblekey.server.api.capacity import LargeJson, Quota
from cobblekey.server.api.rate_limit import CreationLimit, GuessThrottle, address_of
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.language import language_of
from cobblekey.server.network import Network
from cobblekey.server.settings import Settings
from cobblekey.server.storage.store import Store
from cobblekey.server.workers.table_runner import TableRunner
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.service.shared_work import SharedWork
from cobblekey.tables.registry import TableRegistry


@dataclass
class Services:
    settings: Settings
    network: Network
    store: Store
    tables: TableRegistry
    classes: ClassRegistry
    table_pool: TaskPool
    """For games in play: hints, and what is too slow for ``table_runner``'s threads."""
    task_pool: TaskPool
    """For what no game in play waits on."""
    pdf_pool: TaskPool
    table_runner: TableRunner
    shared: SharedWork
    large_json: LargeJson
    waiting_moves: Quota
    guesses: GuessThrottle
    creations: CreationLimit
    open_sockets: int = 0


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _services(connection: HTTPConnection) -> Services:
    return services_of(connection)


async def _language(connection: HTTPConnection) -> str:
    return language_of(connection)


PuzzleMaker = Callable[[str, int, int | None, str | None], Awaitable[Puzzle]]
"""From a kind, a seed, a level and a topic."""


async def puzzle_maker(connection: HTTPConnection) -> PuzzleMaker:
    return services_of(connection).shared.puzzle


MakePuzzle = Annotated[PuzzleMaker, Depends(puzzle_maker)]
ServicesDep = Annotated[Services, Depends(_services)]
Language = Annotated[str, Depends(_language)]


async def limit_creation(connection: HTTPConnection) -> None:
    """For a route that makes a table or a class."""
    services_of(connection).creations.count(address_of(connection), connection.state.body_size)
