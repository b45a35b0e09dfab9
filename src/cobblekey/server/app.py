"""The application: its parts, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import sqlalchemy as sa
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from cobblekey.server import pages
from cobblekey.server.api import responses, websocket
from cobblekey.server.api.dependencies import Services
from cobblekey.server.api.middleware import Gate
from cobblekey.server.api.rate_limit import CreationLimit, GuessThrottle
from cobblekey.server.api.routes import (
    cards,
    classes,
    coach,
    decks,
    health,
    invites,
    lessons,
    moves,
    practice,
    printing,
    pupils,
    puzzles,
    records,
    seats,
    tables,
)
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.housekeeping import keep_house
from cobblekey.server.network import Network
from cobblekey.server.settings import Settings
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.server.storage.store import Store
from cobblekey.server.workers.bot_pool import BotPool
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables.registry import TableRegistry
from cobblekey.tables.scheduler import Scheduler


def create_app(database: sa.Engine, settings: Settings, network: Network) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        store = Store(database)
        scheduler = Scheduler(BotPool(settings.bot_limit), settings.bot_pause)
        tables = TableRegistry(store, scheduler.notice)
        app.state.services = services = Services(
            settings=settings,
            network=network,
            store=store,
            tables=tables,
            classes=ClassRegistry(ClassStore(store), tables),
            task_pool=TaskPool(),
            pdf_pool=TaskPool(1),
            guesses=GuessThrottle(),
            creations=CreationLimit(),
        )
        housekeeping = asyncio.create_task(keep_house(tables, store, settings.keep_days))
        yield
        housekeeping.cancel()
        services.task_pool.close()
        services.pdf_pool.close()
        await scheduler.close()
        await store.close()

    # FastAPI's documentation pages load scripts from another site.
    app = FastAPI(
        title="Cobblekey",
        version=version("cobblekey"),
        lifespan=lifespan,
        default_response_class=responses.JsonResponse,
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(health.router)
    for routes in (
        moves,
        tables,
        classes,
        lessons,
        pupils,
        coach,
        seats,
        invites,
        records,
        cards,
        decks,
        practice,
        printing,
        puzzles,
        websocket,
    ):
        app.include_router(
            routes.router, prefix="/api", responses={"4XX": {"model": responses.ErrorReply}}
        )
    pages.install(app)
    responses.install(app)
    return Gate(GZipMiddleware(app, minimum_size=1000, compresslevel=5), app)
