"""The FastAPI application: its services, middleware and routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa
from fastapi import FastAPI
from fastapi.middleware import Middleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import Lifespan

from cobblekey.server import housekeeping, pages
from cobblekey.server.api import middleware, openapi, responses, service_routes, websocket
from cobblekey.server.api.capacity import MAX_WAITING_MOVES, LargeJson, Quota
from cobblekey.server.api.dependencies import Services
from cobblekey.server.api.rate_limit import CreationLimit, GuessThrottle
from cobblekey.server.api.routes import (
    at_home,
    class_decks,
    class_lists,
    classes,
    club,
    codes,
    course_work,
    decks,
    groups,
    homework,
    invented,
    lessons,
    misreadings,
    network,
    plans,
    printing,
    pupils,
    replay_file,
    reports,
    set_exercises,
)
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.network import Network
from cobblekey.server.settings import Settings
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.server.storage.store import Store
from cobblekey.server.storage.table_store import SqlTableStore
from cobblekey.server.workers.bot_pool import BotPool
from cobblekey.server.workers.estimate_process import EstimateProcess
from cobblekey.server.workers.executor import ServerExecutor
from cobblekey.server.workers.table_runner import TableRunner
from cobblekey.server.workers.task_pool import PDF_LIMITS, TABLE_LIMITS, TASK_LIMITS, TaskPool
from cobblekey.service.routes import all_routes
from cobblekey.service.shared_work import SharedWork
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.scheduler import Scheduler

API_MODULES = (
    replay_file,
    classes,
    class_lists,
    lessons,
    plans,
    groups,
    reports,
    misreadings,
    pupils,
    set_exercises,
    invented,
    class_decks,
    club,
    homework,
    course_work,
    at_home,
    codes,
    decks,
    printing,
    network,
)

# Outermost first.
MIDDLEWARE = (
    Middleware(middleware.SecurityHeaders),
    Middleware(middleware.UnexpectedErrors),
    Middleware(middleware.ClientTracker),
    Middleware(middleware.OriginCheck),
    Middleware(middleware.RequestLimits),
    Middleware(GZipMiddleware, minimum_size=1000, compresslevel=5),
)


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            openapi.complete(super().openapi())
        return super().openapi()


def create_app(database: sa.Engine, settings: Settings, network: Network) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = Store(database)
        table_store = SqlTableStore(store)
        bot_pool = BotPool(settings.bot_limit)
        scheduler = Scheduler(bot_pool, settings.bot_pause)
        table_pool, task_pool = TaskPool(TABLE_LIMITS), TaskPool(TASK_LIMITS)
        estimates = None if settings.plain_coach else EstimateProcess(bot_pool.compiler)
        runner = TableRunner(table_pool, task_pool)
        registry = TableRegistry(table_store, scheduler.schedule, runner)
        app.state.services = Services(
            settings=settings,
            network=network,
            store=store,
            tables=registry,
            classes=ClassRegistry(ClassStore(store), registry),
            table_pool=table_pool,
            task_pool=task_pool,
            pdf_pool=TaskPool(PDF_LIMITS),
            table_runner=runner,
            shared=SharedWork(ServerExecutor(table_pool, task_pool, estimates), runner),
            large_json=LargeJson(),
            waiting_moves=Quota(MAX_WAITING_MOVES),
            guesses=GuessThrottle(),
            creations=CreationLimit(),
        )
        # The last server may have stopped while a backup kept it from doing this.
        await store.truncate_log()
        upkeep = asyncio.create_task(housekeeping.run(registry, table_store, settings.keep_days))
        yield
        upkeep.cancel()
        stop_work(app)
        app.state.services.classes.close()
        await scheduler.close()
        if estimates:
            estimates.close()
        bot_pool.close()
        await store.close()

    app = _create_api(lifespan)
    pages.install(app)
    return app


def stop_work(app: FastAPI) -> None:
    """Refuse every request that waits in a queue or on a worker, so that shutdown need not wait."""
    services: Services = app.state.services
    for pool in (services.table_pool, services.task_pool, services.pdf_pool):
        pool.close()
    services.large_json.close()


def openapi_schema() -> dict[str, Any]:
    """What ``/openapi.json`` serves, with no need of a database."""
    return _create_api(None).openapi()


def _create_api(lifespan: Lifespan[FastAPI] | None) -> FastAPI:
    app = _Api(
        title="Cobblekey",
        version=version("cobblekey"),
        lifespan=lifespan,
        middleware=MIDDLEWARE,
        default_response_class=responses.JsonResponse,
        # FastAPI's documentation pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    responses.add_exception_handlers(app)
    app.include_router(service_routes.router(all_routes()), responses=responses.ERROR_RESPONSES)
    app.include_router(websocket.router)
    for module in API_MODULES:
        app.include_router(module.router, prefix="/api", responses=responses.ERROR_RESPONSES)
    return app
