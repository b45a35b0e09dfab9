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
from cobblekey.server.api.express import Express
from cobblekey.server.api.guessing import Guesses
from cobblekey.server.api.middleware import Gate
from cobblekey.server.api.rate_limit import Foundings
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
        app.state.store = store = Store(database)
        steward = Scheduler(BotPool(settings.bot_limit), settings.bot_pause)
        app.state.lobby = lobby = TableRegistry(store, steward.notice)
        app.state.workshop = workshop = TaskPool()
        app.state.press = press = TaskPool(1)
        app.state.school = ClassRegistry(ClassStore(store), lobby)
        housekeeping = asyncio.create_task(keep_house(lobby, store, settings.keep_days))
        yield
        housekeeping.cancel()
        workshop.close()
        press.close()
        await steward.close()
        await store.close()

    # FastAPI's documentation pages load scripts from another site.
    app = FastAPI(
        title="Cobblekey",
        version=version("cobblekey"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings = settings
    app.state.network = network
    app.state.guesses = Guesses()
    app.state.foundings = Foundings()
    app.state.sockets = 0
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
    return Gate(GZipMiddleware(Express(app), minimum_size=1000, compresslevel=5), app)
